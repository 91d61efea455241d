import Table from 'cli-table3';
import type { Simulation } from '../sim/simulation.ts';
import { printable } from './progress.ts';

interface ResultRow {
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
  cars: ResultRow[];
}

export function resultsOf(sim: Simulation): RaceResults {
  const { race } = sim;
  return {
    ticks: sim.tick,
    hash: sim.hash(),
    cars: race.cars.map((car) => {
      const { position, laps, bestLap, finishTime } = car.timing;
      const { wallHits, carHits } = car.result ?? car;
      const driver = car.result?.driver ?? race.driverName(car);
      return { id: car.id, driver, position, laps, bestLap, finishTime, wallHits, carHits };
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
