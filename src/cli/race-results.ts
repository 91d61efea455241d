import Table from 'cli-table3';
import type { Simulation } from '../sim/simulation.ts';
import { printable } from './progress.ts';

interface CarResult {
  id: number;
  driver: string;
  position: number;
  laps: readonly number[];
  bestLap: number | null;
  finishTime: number | null;
  wallHits: number;
  carHits: number;
}

export interface RaceResults {
  ticks: number;
  hash: string;
  /** In order of id. */
  cars: CarResult[];
}

export function resultsOf(sim: Simulation): RaceResults {
  const { cars, driving } = sim.race;
  return {
    ticks: sim.tick,
    hash: sim.hash(),
    cars: cars.map((car) => {
      const { position, laps, bestLap, finishTime } = car.timing;
      const { id, wallHits, carHits } = car;
      return {
        id,
        driver: car.manual ? 'outside' : driving.driverOf(car),
        position,
        laps,
        bestLap,
        finishTime,
        wallHits,
        carHits,
      };
    }),
  };
}

export function resultsTable({ cars }: RaceResults): string {
  const table = new Table({
    head: ['Place', 'Car', 'Driver', 'Laps', 'Time', 'Best lap', 'Wall hits', 'Car hits'],
    colAligns: ['right', 'right', 'left', 'right', 'right', 'right', 'right', 'right'],
    style: { head: [], border: [], compact: true },
  });
  for (const car of cars.toSorted((a, b) => a.position - b.position)) {
    const times = [car.finishTime, car.bestLap].map((seconds) => seconds?.toFixed(3) ?? '-');
    table.push([
      car.position,
      car.id,
      printable(car.driver),
      car.laps.length,
      ...times,
      car.wallHits,
      car.carHits,
    ]);
  }
  return table.toString();
}
