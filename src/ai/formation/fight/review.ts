import { atan2, wrapAngle } from '../../../math/trig.ts';
import { NO_TARGET, UnitState } from '../../../world/unit-columns.ts';
import { type Field, ticksIn } from '../field.ts';
import { isRooted, leaveWay, Mode, purposeOf, stayHere } from '../member/mode.ts';
import { THINK_SECONDS } from '../tuning.ts';
import { Lead, NEVER, Room } from './columns.ts';
import { fanOut } from './fan-out.ts';
import {
  closeIn,
  forgetRoom,
  isNear,
  setCutOff,
  setTarget,
  standFirm,
  standRooted,
  wait,
} from './fighter.ts';
import { feelPress, firstToMeet, hasSpots } from './front.ts';
import type { TargetSet } from './target-set.ts';
import { mayTryAgain } from './recovery.ts';
import { route } from './routes.ts';
import { canWalkAt, hasOpening } from './sight.ts';
import { survey } from './survey.ts';
import { Bearing, hasTarget, isOpponent, isStanding } from './target.ts';
import { NEAR, REVIEWS_A_LOOK, REVIEWS_IN_QUEUE, STAND_OFF } from './tuning.ts';

/** Radians. One that stands does not turn for less. */
const FACING = 0.05;

/** Rough microseconds that searches may still take in this tick. */
export interface SearchBudget {
  routes: number;
  surveys: number;
}

const bearing = new Bearing();

/** Gives each of the fighters a target, a way and a spot, as it needs them. All go for the same targets. */
export function reviewFighters(
  field: Field,
  targetSet: TargetSet,
  rows: readonly number[],
  work: SearchBudget,
): void {
  const { members, units, clock } = field;
  const turn = Math.floor(clock.tick / ticksIn(field, THINK_SECONDS));
  const due: number[] = [];
  let waiting = 0;
  for (const row of rows) if (members.mode[row] === Mode.Idle) waiting++;
  for (const row of rows) {
    members.waiting[row] = waiting;
    if (units.onLink[row]) continue;
    if (isRooted(field, row)) {
      watchFromRoot(field, targetSet, row);
      continue;
    }
    const isPressed = purposeOf(field, row) === Mode.Hold && feelPress(field, targetSet, row);
    if (!hasTarget(field, row) || !targetSet.has(row, units.target[row])) loseTarget(field, row);
    else if (purposeOf(field, row) === Mode.Hold && keepsStanding(field, row)) continue;
    const reviews = units.idle[row] && members.waitsBehind[row] >= 0 ? REVIEWS_IN_QUEUE : REVIEWS_A_LOOK;
    chooseTarget(field, targetSet, row, (row + turn) % reviews === 0);
    if (units.target[row] === NO_TARGET) {
      setCutOff(field, row, false);
      if (purposeOf(field, row) !== Mode.Idle) wait(field, row);
      continue;
    }
    if (isPressed) face(field, row, bearing.of(field, row));
    else if (units.idle[row]) stir(field, row);
    else if (members.routeDue[row] > clock.tick) fanOut(field, row);
    const needsWay = members.room[row] !== Room.Claimed && purposeOf(field, row) !== Mode.Hold;
    if (needsWay && members.routeDue[row] <= clock.tick) due.push(row);
  }
  work.routes = route(field, targetSet, due, work.routes);
  work.surveys = survey(field, targetSet, rows, work.surveys);
}

function loseTarget(field: Field, row: number): void {
  const { members } = field;
  setTarget(field, row, NO_TARGET);
  if (members.room[row] === Room.Claimed) forgetRoom(field, row);
  if (members.lead[row] !== Lead.Straight) members.routeDue[row] = 0;
}

/** One that cannot move still takes whatever is nearest, and turns to it. */
function watchFromRoot(field: Field, targetSet: TargetSet, row: number): void {
  const { units, members } = field;
  standRooted(field, row);
  if (hasTarget(field, row) && targetSet.has(row, units.target[row]) && keepsStanding(field, row)) return;
  members.routeDue[row] = 0;
  setTarget(field, row, targetSet.nearest(row, units.x[row], units.y[row]));
  if (units.target[row] !== NO_TARGET) face(field, row, bearing.of(field, row));
}

function keepsStanding(field: Field, row: number): boolean {
  if (!bearing.of(field, row).staysWithin(field.members.range[row])) return false;
  face(field, row, bearing);
  return true;
}

function face({ members, units }: Field, row: number, { outX, outY }: Bearing): void {
  const heading = atan2(-outY, -outX);
  if (Math.abs(wrapAngle(heading - members.spotHeading[row])) > FACING) members.spotHeading[row] = heading;
  if (units.state[row] !== UnitState.Moving) units.desiredHeading[row] = members.spotHeading[row];
}

/** Takes the nearest that it can walk straight at. One with a spot, or on a way, changes only for one that is in range. */
function chooseTarget(field: Field, targetSet: TargetSet, row: number, isItsTurn: boolean): void {
  const { members, units } = field;
  const had = units.target[row];
  const range = members.range[row];
  const gap = had === NO_TARGET ? Infinity : bearing.of(field, row).gap;
  if (members.room[row] === Room.Claimed) {
    if (hasSpots(field, row, had)) return;
    forgetRoom(field, row);
  }
  const isAboutToMeet = members.room[row] === Room.Unknown && isNear(field, row, gap);
  if (!isItsTurn && !isAboutToMeet && had !== NO_TARGET) return;
  const isLed = members.lead[row] !== Lead.Straight && had !== NO_TARGET;
  const nearest = isLed
    ? targetSet.nearest(row, units.x[row], units.y[row], range)
    : firstToMeet(field, targetSet, row);
  if (nearest === NO_TARGET) {
    // It has come to the end of its way, and its target has gone round a corner.
    const isAstray =
      isLed &&
      members.mode[row] === Mode.Approach &&
      members.lead[row] === Lead.Way &&
      members.cutOffTick[row] < 0;
    if (isAstray && isItsTurn && !canWalkAt(field, row, had)) members.routeDue[row] = 0;
    return;
  }
  if (isLed && !units.idle[row] && nearest !== had) leaveWay(field, row);
  // The search that is due will tell whether there is a wall in the way.
  if (had === NO_TARGET && members.routeDue[row] <= field.clock.tick) return setTarget(field, row, nearest);
  const isOpen = units.idle[row] && members.room[row] === Room.Full ? true : canWalkAt(field, row, nearest);
  if (isOpen || had === NO_TARGET) setTarget(field, row, nearest);
  if (!isOpen && (nearest === had || had === NO_TARGET)) members.routeDue[row] = 0;
}

/** One that stands or waits goes on when its reason has gone. */
function stir(field: Field, row: number): void {
  const { members, units } = field;
  const range = members.range[row];
  const isWaiting = purposeOf(field, row) === Mode.Idle;
  if (bearing.of(field, row).staysWithin(range)) {
    if (isWaiting) standFirm(field, row);
    return face(field, row, bearing);
  }
  // One place in a queue is as good as the next, so one that is pushed does not walk back.
  if (units.state[row] === UnitState.Moving) stayHere(field, row);
  const isMoving = !isStanding(field, units.target[row]);
  if (members.routeDue[row] === NEVER && (isMoving || mayTryAgain(field, row))) members.routeDue[row] = 0;
  // A target that only shuffles at the front is no reason to leave the queue.
  if (isMoving && !isOpponent(field, row, units.target[row])) forgetRoom(field, row);
  if (
    isWaiting &&
    (members.cutOffTick[row] >= 0 || members.routeDue[row] === NEVER || isQueueing(field, row))
  )
    return face(field, row, bearing);
  closeIn(field, row);
  if (members.lead[row] !== Lead.Straight) members.routeDue[row] = 0;
}

/** Whether it is still just behind the front, or behind one who is in the same queue. Call after taking its bearing. */
function isQueueing(field: Field, row: number): boolean {
  const { members, units } = field;
  const ahead = members.waitsBehind[row];
  const radiiOff = (bearing.gap - members.range[row]) / units.radius[row];
  if (members.room[row] !== Room.Full) return false;
  if (ahead < 0) return radiiOff < STAND_OFF + 2 && !hasOpening(field, row);
  // One that has stopped since may be waiting behind this one.
  if (!units.idle[ahead] || members.idleTick[ahead] > members.idleTick[row]) return false;
  return members.room[ahead] === Room.Full || (radiiOff < NEAR && !hasOpening(field, row));
}
