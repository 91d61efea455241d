import type { Corridor, Station } from './corridor.ts';
import type { Field } from './field.ts';

const MOST_STEPS = 4;

/**
 * Updates a member's `along` and `across`, and leaves `station` beside it. The search starts from where the
 * member last was, so it never jumps to a later part of the corridor that passes close by.
 */
export function locate({ units, members }: Field, corridor: Corridor, row: number, station: Station): void {
  const x = units.x[row];
  const y = units.y[row];
  let along = members.along[row];
  for (let step = 0; step < MOST_STEPS; step++) {
    const ahead = station.moveTo(corridor, along).forwardTo(x, y);
    // Far outside a bend a full step overshoots, so later steps are halved.
    along += step === 0 ? ahead : ahead / 2;
    if (Math.abs(ahead) < corridor.step) break;
  }
  members.along[row] = along;
  members.across[row] = station.rightTo(x, y);
}

/** The same for a member that has left the corridor: it is measured from the corridor's end, in straight lines. */
export function locateFromGoal(
  { units, members }: Field,
  corridor: Corridor,
  row: number,
  station: Station,
): void {
  station.moveTo(corridor, corridor.length);
  members.along[row] = corridor.length + station.forwardTo(units.x[row], units.y[row]);
  members.across[row] = station.rightTo(units.x[row], units.y[row]);
}
