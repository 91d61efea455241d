import { hypot } from '../../../math/scalar.ts';
import { type Field, secondsSince } from '../field.ts';
import { RETRY_SECONDS, THINK_SECONDS, WEDGED_SECONDS } from '../tuning.ts';
import type { Decision } from './decision.ts';

const DECISIONS = Math.round(WEDGED_SECONDS / THINK_SECONDS);

/** Call at each decision of an idle unit. Being hemmed in counts against it, and moving freely wipes the count. */
export function notePinning({ field, row, agent, seesFirm }: Decision, isMakingWay: boolean): void {
  const { members, idleCount, clock, neighbours } = field;
  if (hypot(agent.vx, agent.vy) > agent.speed / 2) members.pinned[row] = 0;
  else if (isMakingWay && (seesFirm || neighbours.lists.wallCount[row] > 0)) members.pinned[row]++;
  if (!isMakingWay || members.pinned[row] < DECISIONS) return;
  members.pinnedTick[row] = idleCount.wedgeTick = clock.tick;
  if (members.pinned[row] === DECISIONS) members.idleTick[row] = idleCount.idleTick = clock.tick;
}

/** An idle unit that cannot make way is an obstacle to its friends too, until something changes that may free it. */
export function isWedged(field: Field, row: number): boolean {
  return field.members.pinned[row] >= DECISIONS && stillHolds(field, field.members.pinnedTick[row]);
}

export function hasWedged(field: Field): boolean {
  return stillHolds(field, field.idleCount.wedgeTick);
}

/** Whether what was found at that tick can be taken as still so. */
export function stillHolds(field: Field, tick: number): boolean {
  return tick >= field.idleCount.changeTick || secondsSince(field, tick) < RETRY_SECONDS;
}
