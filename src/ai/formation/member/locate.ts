import { hypot } from '../../../math/scalar.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { Station, withinWalk } from '../plan/corridor.ts';
import type { Corridor, Plan } from '../plan/plan.ts';
import { FURTHEST_JOIN } from '../tuning.ts';

const MOST_STEPS = 4;
const GUESSES = 16;

const station = new Station();

/**
 * Updates a member's `along` and `across`. The search starts from where the member last was, so it never jumps
 * to a later part of the corridor that passes close by.
 */
export function locate({ units, members }: Field, corridor: Corridor, row: number): void {
  const x = units.x[row];
  const y = units.y[row];
  let along = members.along[row];
  for (let step = 0; step < MOST_STEPS; step++) {
    const ahead = station.moveTo(corridor, along).forwardTo(x, y);
    // Far outside a bend a full step overshoots, so later steps are halved.
    along = withinWalk(corridor, along, along + (step === 0 ? ahead : ahead / 2));
    if (Math.abs(ahead) < corridor.step) break;
  }
  members.along[row] = along;
  members.across[row] = station.rightTo(x, y);
}

/** The same on a new corridor, starting from the nearest part of it that is in sight. */
export function locateAfresh(field: Field, { corridor }: Plan, row: number): void {
  const own = positionOf(field, row);
  let least = hypot(own.x - corridor.x[0], own.y - corridor.y[0]);
  const last = Math.min(
    corridor.x.length - 1,
    withinWalk(corridor, 0, FURTHEST_JOIN * least) / corridor.step,
  );
  let nearest = 0;
  for (let at = 0; at <= last; at += Math.max(1, Math.floor(last / GUESSES))) {
    const apart = hypot(own.x - corridor.x[at], own.y - corridor.y[at]);
    if (apart >= least) continue;
    const isBent =
      hypot(corridor.x[at] - corridor.x[0], corridor.y[at] - corridor.y[0]) < 0.98 * at * corridor.step;
    if (isBent && !groundOf(field, row).navMesh.lineOfSight(own, { x: corridor.x[at], y: corridor.y[at] }))
      continue;
    nearest = at;
    least = apart;
  }
  field.members.along[row] = withinWalk(corridor, 0, nearest * corridor.step);
  locate(field, corridor, row);
}

/** The same for a member that has left the corridor: it is measured from the corridor's end, in straight lines. */
export function locateFromGoal({ units, members }: Field, corridor: Corridor, row: number): void {
  station.moveTo(corridor, corridor.length);
  members.along[row] = corridor.length + station.forwardTo(units.x[row], units.y[row]);
  members.across[row] = station.rightTo(units.x[row], units.y[row]);
}
