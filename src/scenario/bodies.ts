import { hypot } from '../math/scalar.ts';
import { atan2 } from '../math/trig.ts';
import type { Simulation } from '../sim/simulation.ts';
import { UnitState } from '../world/unit-columns.ts';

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
}

/** Everything that moves, in the order of ids. */
export function bodiesOf({ army, race, balls }: Simulation): Body[] {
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
    });
  }
  race.cars.forEach(({ id, set, name, x, y, heading, vx, vy, spec }, index) => {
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
    });
  });
  balls.balls.forEach(({ id, set, name, x, y, vx, vy, radius }, index) => {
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
    });
  });
  return bodies.sort((a, b) => a.id - b.id);
}
