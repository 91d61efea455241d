import { distance } from '../../../math/vector.ts';
import type { Field } from '../field.ts';
import type { Decision } from '../member/decision.ts';
import { Mode } from '../member/mode.ts';
import { AHEAD, THINK_SECONDS } from '../tuning.ts';
import { Room } from './columns.ts';
import { hasOpening } from './sight.ts';
import { CROWD_DEPTH, STAND_OFF, WAITING_GAP } from './tuning.ts';

/** It goes round those who wait at this many steps aside for each step on. */
const SKIRTING = 2;

/**
 * The row of a friend to wait behind, or -1. With open ground to one side it is aimed round instead, unless it is stuck,
 * so that a stream gathers into a crowd and does not stop as a string.
 */
export function joinQueue({ field, row, agent, neighbourRows }: Decision, isStuck: boolean): number {
  const { members, units, neighbours } = field;
  const length = distance(agent, agent.target);
  const [wayX, wayY] = [(agent.target.x - agent.x) / length, (agent.target.y - agent.y) / length];
  const isCutOff = members.cutOffTick[row] >= 0;
  const close = (1 + WAITING_GAP) * agent.radius + agent.speed * THINK_SECONDS;
  let blocker = -1;
  let lean = 0;
  let [isLeftShut, isRightShut] = [false, false];
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const seen = agent.neighbours[at];
    const ahead = seen.dx * wayX + seen.dy * wayY;
    if (ahead <= 0 || !members.fights[other] || units.team[other] !== units.team[row]) continue;
    const aside = seen.dy * wayX - seen.dx * wayY;
    isLeftShut ||= aside < -agent.radius;
    isRightShut ||= aside > agent.radius;
    const isInQueue = isCutOff
      ? members.cutOffTick[other] >= 0
      : members.room[row] === Room.Full ||
        (members.room[other] === Room.Full && areInOneQueue(field, row, other));
    if (!units.idle[other] || !isInQueue) continue;
    lean += aside / seen.distance;
    if (seen.distance - seen.radius < close && (isStuck || ahead > AHEAD * seen.distance)) blocker = other;
  }
  if (blocker < 0 || (members.mode[blocker] === Mode.Hold && hasOpening(field, row))) return -1;
  if (isStuck) return blocker;
  const crowd = CROWD_DEPTH * Math.sqrt(members.waiting[row]) + STAND_OFF;
  const isInCrowd = members.gap[row] - (isCutOff ? 0 : members.range[row]) < crowd * agent.radius;
  if ((isInCrowd && isLeftShut && isRightShut) || neighbours.lists.wallCount[row] > 0) return blocker;
  const aside = lean > 0 ? -SKIRTING : SKIRTING;
  agent.target.x = agent.x + (wayX - wayY * aside) * agent.radius;
  agent.target.y = agent.y + (wayY + wayX * aside) * agent.radius;
  agent.stopsAtTarget = false;
  return -1;
}

/** Whether their orders send them at the same targets. */
function areInOneQueue({ groups, units: { group } }: Field, row: number, other: number): boolean {
  if (group[row] === group[other]) return true;
  const [own, theirs] = [row, other].map((each) => groups.get(group[each])!.order.task);
  return own.kind === 'approach'
    ? theirs.kind === 'approach' && own.key === theirs.key
    : theirs.kind !== 'approach';
}
