import { distance, type Vec2 } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Car } from '../../vehicles/car.ts';
import type { Workbench } from '../workbench.ts';

export function carAt({ race }: Simulation, at: Vec2, slack: number): Car | undefined {
  return race.cars
    .filter((car) => distance(car, at) < car.spec.length / 2 + slack)
    .sort((a, b) => distance(a, at) - distance(b, at))[0];
}

/** Rounds a point to the decimals that matter at this precision, so that saved files read well. */
export function tidy({ x, y }: Vec2, precision: number): [number, number] {
  const decimals = Math.max(0, Math.ceil(-Math.log10(precision)));
  return [Number(x.toFixed(decimals)), Number(y.toFixed(decimals))];
}

/** A name such as "wall 3" that nothing in the document has. */
export function freshName({ session }: Workbench, kind: string): string {
  const { map, units, cars, balls, commands } = session.scenario;
  const named = [map?.obstacles ?? [], map?.patches ?? [], map?.links ?? [], units, cars, balls, commands];
  const taken = new Set(named.flat().map((item) => ('name' in item ? item.name : undefined)));
  let number = 1;
  while (taken.has(`${kind} ${number}`)) number++;
  return `${kind} ${number}`;
}
