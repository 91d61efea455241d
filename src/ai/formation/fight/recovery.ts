import { hypot } from '../../../math/scalar.ts';
import { cos, sin, TAU } from '../../../math/trig.ts';
import { type Field, positionOf, ticksIn } from '../field.ts';
import { isClear } from '../ground/firm-units.ts';
import type { Decision } from '../member/decision.ts';
import { Mode, takeWay } from '../member/mode.ts';
import { stillHolds } from '../member/wedged.ts';
import { GIVE_UP_SECONDS, STALL_SECONDS } from '../tuning.ts';
import { Lead, NEVER, Room } from './columns.ts';
import { isNear, setCutOff, standFirm, startOver, wait } from './fighter.ts';
import { joinQueue } from './queue.ts';
import { hasOpening } from './sight.ts';

/** Radii that a unit walks back to get out of a wedge, and the directions that it tries. */
const BACK_OFF = 4;
const BACK_OFF_WAYS = 16;

/** Radii. Stalls that are this near to each other are one and the same trouble. It is well over what jostling and backing off come to. */
const SAME_PLACE = 12;
/** It steps back at one failure in this many, but not at the first few. */
const BACKS_OFF = 4;
const FIRST_FEW = 2;
/** After so many it leaves a spot unfilled, if others are in range. */
const TRIES_FOR_A_SPOT = 4;

/** For a fighter that has got no nearer for a while. The first step that applies is taken. */
export function recoverFighter(decision: Decision, gap: number, isChase: boolean): void {
  const { field, row, agent } = decision;
  const { members, clock } = field;
  const range = members.range[row];
  if (gap <= range) return isChase ? undefined : standFirm(field, row);
  const left = Math.min(gap, members.gap[row]);
  if (members.cutOffTick[row] >= 0 && (isNear(field, row, left) || members.mode[row] !== Mode.FindWay))
    return wait(field, row);
  const ahead = members.room[row] === Room.Claimed ? -1 : joinQueue(decision, true);
  if (ahead >= 0) return wait(field, row, ahead);

  if (hypot(agent.x - members.failedX[row], agent.y - members.failedY[row]) > SAME_PLACE * agent.radius) {
    members.failures[row] = 0;
    members.failedX[row] = agent.x;
    members.failedY[row] = agent.y;
  }
  const failures = ++members.failures[row];
  const hadSpot = members.room[row] === Room.Claimed || hasOpening(field, row);
  startOver(field, row);
  const hasFront = (): boolean =>
    field.groups.get(field.units.group[row])!.members.some((mate) => members.isToldInRange[mate]);
  if (hadSpot && failures > TRIES_FOR_A_SPOT && hasFront()) return giveUp(decision, false);
  if (failures * STALL_SECONDS > GIVE_UP_SECONDS) return giveUp(decision, true);
  if (failures <= FIRST_FEW || (failures + agent.id) % BACKS_OFF !== 0) return;
  backOff(decision, failures + agent.id);
  members.routeDue[row] = members.surveyDue[row] = clock.tick + ticksIn(field, STALL_SECONDS / 2);
}

/** It has a way on paper only. It waits, behind its friends or cut off, until something has changed. */
function giveUp({ field, row, agent }: Decision, isCutOff: boolean): void {
  const { members } = field;
  members.lead[row] = Lead.Way;
  members.failures[row] = 0;
  members.failedX[row] = agent.x;
  members.failedY[row] = agent.y;
  members.givenUp[row]++;
  members.routeDue[row] = NEVER;
  setCutOff(field, row, isCutOff);
  wait(field, row);
}

/** For one that has given up. Being moved off is a change too, but counts once, or two could push each other for ever. */
export function mayTryAgain(field: Field, row: number): boolean {
  const { members, units } = field;
  const moved = hypot(units.x[row] - members.failedX[row], units.y[row] - members.failedY[row]);
  return (
    (members.givenUp[row] === 1 && moved > BACK_OFF * units.radius[row]) ||
    !stillHolds(field, members.idleTick[row])
  );
}

/** Two that are wedged in a gap can be freed only by one of them walking the wrong way. */
function backOff(decision: Decision, lot: number): void {
  const { field, row, agent } = decision;
  for (let turn = 0; turn < 2 * BACK_OFF_WAYS; turn++) {
    const angle = (TAU * (lot / 2 + turn)) / BACK_OFF_WAYS;
    const reach = (turn < BACK_OFF_WAYS ? BACK_OFF : BACK_OFF / 2) * agent.radius;
    const point = { x: agent.x + reach * cos(angle), y: agent.y + reach * sin(angle) };
    const isAway =
      (point.x - agent.x) * (agent.target.x - agent.x) + (point.y - agent.y) * (agent.target.y - agent.y) < 0;
    if (isAway && isClear(field, row, agent, point))
      return takeWay(field, row, [positionOf(field, row), point], field.members.along[row]);
  }
}
