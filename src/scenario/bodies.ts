import { hypot } from '../math/scalar.ts';
import { atan2 } from '../math/trig.ts';
import type { SimulationCore } from '../sim/core.ts';
import type { CommandInput, Setup } from '../sim/schema.ts';
import type { Simulation } from '../sim/simulation.ts';
import { CollisionLayer, UnitState } from '../world/unit-columns.ts';

/** A simulation, or that of a game which has no cars or balls. */
export type AnySimulation = SimulationCore<Pick<Setup, 'seed' | 'tickRate'>, CommandInput> &
  Pick<Simulation, 'ground' | 'army'> &
  Partial<Pick<Simulation, 'race' | 'balls'>>;

/** What units, cars and balls have in common, copied out at one tick. */
export interface Body {
  kind: 'unit' | 'car' | 'ball';
  id: number;
  /** The name of its set. */
  set: string;
  /** A car's or a ball's own name. A unit goes by the name of their set. */
  name: string;
  /** Its row among the units, or its index among the cars or balls. */
  index: number;
  x: number;
  y: number;
  heading: number;
  speed: number;
  /** For a car, half its length. */
  radius: number;
  /** One of `CollisionLayer`. Bodies of different layers pass through each other. */
  layer: number;
}

/** Everything that moves, in the order of ids. */
export function bodiesOf({ army, race, balls }: AnySimulation): Body[] {
  const bodies: Body[] = [];
  const { units } = army;
  for (let row = 0; row < units.rows; row++) {
    if (units.state[row] === UnitState.Gone) continue;
    bodies.push({
      kind: 'unit',
      id: units.id[row],
      set: army.nameOf(row),
      name: army.nameOf(row),
      index: row,
      x: units.x[row],
      y: units.y[row],
      heading: units.heading[row],
      speed: hypot(units.vx[row], units.vy[row]),
      radius: units.radius[row],
      layer: units.layer[row],
    });
  }
  race?.cars.forEach(({ id, set, name, x, y, heading, vx, vy, spec }, index) => {
    bodies.push({
      kind: 'car',
      id,
      set,
      name,
      index,
      x,
      y,
      heading,
      speed: hypot(vx, vy),
      radius: spec.length / 2,
      layer: CollisionLayer.Ground,
    });
  });
  balls?.balls.forEach(({ id, set, name, x, y, vx, vy, radius }, index) => {
    bodies.push({
      kind: 'ball',
      id,
      set,
      name,
      index,
      x,
      y,
      heading: atan2(vy, vx),
      speed: hypot(vx, vy),
      radius,
      layer: CollisionLayer.Ground,
    });
  });
  return bodies.sort((a, b) => a.id - b.id);
}
