import { scramble } from '../../../math/hash.ts';
import type { Field } from '../field.ts';
import { PROGRESS, SETBACK, STALL_SECONDS, THINK_SECONDS } from '../tuning.ts';
import { isTurningRound } from '../vehicle/drive-state.ts';
import type { Decision } from './decision.ts';

const DECISIONS_A_STALL = Math.round(STALL_SECONDS / THINK_SECONDS);

/** Progress is the way left falling below the least that it has been. Jostling is not. */
export function hasProgressed(field: Field, row: number, left: number): boolean {
  const { members, units } = field;
  const least = members.leastLeft[row];
  const radius = units.radius[row];
  const hasFallen = least !== Infinity && left < least - PROGRESS * radius * Math.min(1, units.factor[row]);
  const isCarried = left > least + SETBACK * radius;
  if (hasFallen || isCarried || least === Infinity) members.leastLeft[row] = left;
  members.stalled[row] = hasFallen || isCarried ? 0 : members.stalled[row] + 1;
  // A vehicle's count pauses while it turns, but never on a whole stall, where recovery would repeat at every decision.
  const isTurning = units.turnRadius[row] > 0 && isTurningRound(field, row);
  if (isTurning && members.stalled[row] > 0 && members.stalled[row] % DECISIONS_A_STALL !== 1)
    members.stalled[row]--;
  return hasFallen;
}

/** The unit's spot has moved, which is neither progress nor a setback. */
export function shortenWay({ members }: Field, row: number, by: number): void {
  members.leastLeft[row] -= by;
  members.clearFor[row] = 0;
}

/** The unit is held up for a good reason. */
export function clearStall({ members }: Field, row: number): void {
  members.stalled[row] = 0;
}

/** It waits for as long as its neighbour has hope. Both counts still rise, so a knot of them cannot last. */
export function shareStall({ members: { stalled } }: Field, row: number, other: number): void {
  stalled[row] = Math.min(stalled[row], stalled[other]);
}

/** How many times running it has stalled. */
export function stallsOf({ members }: Field, row: number): number {
  return Math.floor(members.stalled[row] / DECISIONS_A_STALL);
}

export function hasJustStalled({ members }: Field, row: number): boolean {
  return members.stalled[row] % DECISIONS_A_STALL === 0;
}

/** A number below 32 that is drawn anew at each stall, to break ties between those who hold each other up. */
export function lotOf({ field, row, agent }: Decision): number {
  return scramble(agent.id * 8191 + stallsOf(field, row)) & 31;
}
