import type { Race } from '../../sim/race/race.ts';
import type { Car } from '../../vehicles/car.ts';
import { clock, formatLapTime, plural } from './format.ts';

/** How far a car is behind the leader. From its flag on, that never changes. */
export function gapOf(car: Car, { standings }: Race): string {
  const { timing, result } = car;
  const [leader] = standings;
  if (!result && timing.wrongWay) return 'wrong way';
  if (car === leader) return 'leader';
  if (result) return `+${clock(result.time - leader.result!.time, 2)}`;
  if (timing.lapsDown > 0) return `+${plural(timing.lapsDown, 'lap')}`;
  // Gaps are taken at timing marks, so a car that has just been passed would show less than the one ahead.
  const ahead = standings.slice(0, timing.position).map((other) => other.timing.gap);
  return `+${clock(Math.max(...ahead), 2)}`;
}

export function fastestLap({ cars }: Race): number {
  return cars.reduce((best, { timing }) => Math.min(best, timing.bestLap ?? Infinity), Infinity);
}

/** A row for each car that has taken the flag, as things stood at that flag. */
export function classification(race: Race): { car: Car; cells: string[] }[] {
  return race.standings
    .filter(({ result }) => result)
    .map((car, index) => {
      const { time, driver, wallHits, carHits } = car.result!;
      const shown = index === 0 ? formatLapTime(time) : gapOf(car, race);
      const cells = [
        index + 1,
        car.name,
        driver,
        shown,
        formatLapTime(car.timing.bestLap),
        wallHits + carHits,
      ];
      return { car, cells: cells.map(String) };
    });
}

/** The leading cars, with the chosen one in the last row if it is not among them. */
export function towerRows({ standings }: Race, chosen: Car, most: number): Car[] {
  const leaders = standings.slice(0, most);
  return leaders.includes(chosen) ? leaders : leaders.with(-1, chosen);
}
