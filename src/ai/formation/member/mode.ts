import { distance, type Vec2 } from '../../../math/vector.ts';
import { createColumns } from '../../../world/columns.ts';
import { IDLE_PRIORITY, Idleness, UnitState } from '../../../world/unit-columns.ts';
import type { Field } from '../field.ts';
import { type IdleCount, MEMBER_COLUMNS, type MemberColumns } from './member.ts';

/** What a unit is doing. Only this file changes it. */
export const Mode = {
  /** A free row. */
  None: 0,
  /** It has nowhere to go. It makes way for friends, and walks back to its spot. */
  Idle: 1,
  /** Idle, and making way for nobody. */
  Hold: 2,
  /** It waits for a plan: its cohort's, or one of its own if the cohort's is no good to it. */
  Await: 3,
  /** It keeps its place in the shape as that moves. */
  March: 4,
  /** It streams along the corridor, through narrows or from far behind. */
  Queue: 5,
  /** It follows a way of its own, and then goes back to the mode that it was in. */
  FindWay: 6,
  /** It has left the corridor, and walks into the shape at the goal. */
  Settle: 7,
  /** It is in no cohort, and closes in on a target. */
  Approach: 8,
} as const;

/** The last that the game has been told of a member under its order. `StillBlocked` is to be told again. */
export const Outcome = { None: 0, Blocked: 1, Arrived: 2, StillBlocked: 3 } as const;

export const NO_COHORT = -1;

export function isBlockedOutcome(outcome: number): boolean {
  return outcome === Outcome.Blocked || outcome === Outcome.StillBlocked;
}

export function createMemberColumns(): MemberColumns {
  return createColumns(MEMBER_COLUMNS);
}

export function createIdleCount(): IdleCount {
  return {
    idlers: 0,
    holders: 0,
    idlersByTeam: new Int32Array(256),
    idleTick: -1,
    wedgeTick: -Infinity,
    changeTick: 0,
  };
}

/** Call when an order, an arrival or new ground may have cleared a jam. */
export function noteChange({ idleCount, clock }: Field): void {
  idleCount.changeTick = clock.tick + 1;
}

/** The unit's mode or, if it is finding its way, the one that it will go back to. */
export function purposeOf({ members, ways }: Field, row: number): number {
  return members.mode[row] === Mode.FindWay ? ways.get(row)!.resumes : members.mode[row];
}

export function isOnCorridor(field: Field, row: number): boolean {
  const purpose = purposeOf(field, row);
  return purpose === Mode.March || purpose === Mode.Queue;
}

/** Whether a member of a settling cohort has got into the shape, even if its rank is still evening out. */
export function isSeated({ mode, isCalm }: MemberColumns, row: number): boolean {
  return mode[row] === Mode.Idle || (mode[row] === Mode.Settle && isCalm[row] === 1);
}

export function isRooted({ units }: Field, row: number): boolean {
  return units.speed[row] === 0;
}

/** Gives the unit a new purpose, toward which it has made no progress yet. One that is rooted stays idle. */
export function setMode(field: Field, row: number, asked: number): void {
  const { units, members, idleCount, clock } = field;
  const isStuck = isRooted(field, row) && asked !== Mode.None;
  const mode = isStuck && asked !== Mode.Hold ? Mode.Idle : asked;
  count(field, row, -1);
  leaveWay(field, row);
  members.mode[row] = mode;
  members.rejoinedAt[row] = -Infinity;
  members.stalled[row] =
    members.waysTried[row] =
    members.pinned[row] =
    members.slide[row] =
    members.isCalm[row] =
    members.isTurning[row] =
      0;
  units.idle[row] = isStuck || mode === Mode.Hold ? Idleness.Holding : mode === Mode.Idle ? Idleness.Firm : 0;
  if (units.idle[row]) members.idleTick[row] = idleCount.idleTick = clock.tick;
  else units.state[row] = mode === Mode.None ? UnitState.Gone : UnitState.Moving;
  if (units.idle[row] === Idleness.Firm && units.state[row] === UnitState.Holding)
    units.state[row] = UnitState.Resting;
  count(field, row, 1);
}

/** Has an idle unit make way for other teams too, or stand firm against them again. */
export function setYielding({ units, members, idleCount, clock }: Field, row: number, yields: boolean): void {
  if (!units.idle[row] || units.idle[row] === Idleness.Holding) return;
  units.idle[row] = yields ? Idleness.Yielding : Idleness.Firm;
  if (!yields) members.idleTick[row] = idleCount.idleTick = clock.tick;
}

export function setTeam(field: Field, row: number, team: number): void {
  count(field, row, -1);
  field.units.team[row] = team;
  count(field, row, 1);
}

/** Call when a unit's body or team has changed. If it is idle, it may bar ways that it did not. */
export function noteBodyChange(field: Field, row: number): void {
  noteChange(field);
  if (field.units.idle[row]) field.members.idleTick[row] = field.idleCount.idleTick = field.clock.tick;
}

/** Marching and queueing are two manners of the same walk, so progress carries over. */
export function setManner(
  { members }: Field,
  row: number,
  mode: typeof Mode.March | typeof Mode.Queue,
): void {
  members.mode[row] = mode;
}

export function takeWay(field: Field, row: number, points: readonly Vec2[], along: number): void {
  leaveWay(field, row);
  field.members.rejoinedAt[row] = along;
  const packed: number[] = [];
  for (const { x, y } of points) packed.push(x, y, 0);
  for (let at = points.length - 2; at >= 0; at--)
    packed[3 * at + 2] = packed[3 * at + 5] + distance(points[at], points[at + 1]);
  field.ways.set(row, {
    points: packed,
    next: Math.min(1, points.length - 1),
    decisions: 0,
    resumes: field.members.mode[row],
  });
  field.members.mode[row] = Mode.FindWay;
  field.members.slide[row] = field.members.isCalm[row] = 0;
}

/** Back to what it was doing. The way left is measured afresh, but time spent stalled still counts. */
export function leaveWay(field: Field, row: number): void {
  const { members } = field;
  members.leastLeft[row] = Infinity;
  members.clearFor[row] = 0;
  if (members.mode[row] !== Mode.FindWay) return;
  members.mode[row] = purposeOf(field, row);
  field.ways.delete(row);
}

/** Makes the unit idle, with the spot where it is as its own. */
export function standHere(field: Field, row: number, mode: number = Mode.Idle): void {
  setMode(field, row, mode);
  stayHere(field, row);
}

/** Has an idle unit turn to a heading. */
export function turnOnSpot({ units, members }: Field, row: number, heading: number): void {
  if (members.spotHeading[row] === heading) return;
  members.spotHeading[row] = heading;
  members.isTurning[row] = 1;
  units.state[row] = UnitState.Moving;
}

/** An idle unit gives up getting back to its spot. */
export function stayHere(field: Field, row: number): void {
  const { units, members } = field;
  members.spotX[row] = units.x[row];
  members.spotY[row] = units.y[row];
  members.gap[row] = 0;
  leaveWay(field, row);
}

/** Stops an idle unit dead, and takes it out of every phase. */
export function putToRest(field: Field, row: number): void {
  const { units } = field;
  leaveWay(field, row);
  field.members.waysTried[row] = field.members.isTurning[row] = 0;
  field.members.restTick[row] = field.idleCount.idleTick = field.clock.tick;
  units.state[row] = units.idle[row] === Idleness.Holding ? UnitState.Holding : UnitState.Resting;
  units.priority[row] = units.borrowedPriority[row] = IDLE_PRIORITY;
  units.vx[row] = units.vy[row] = units.drivenX[row] = units.drivenY[row] = 0;
  units.desiredX[row] = units.desiredY[row] = 0;
  units.desiredHeading[row] = units.heading[row];
  units.previousX[row] = units.x[row];
  units.previousY[row] = units.y[row];
}

function count(field: Field, row: number, change: number): void {
  const { idleCount, units } = field;
  if (!units.idle[row]) return;
  idleCount.idlers += change;
  idleCount.idlersByTeam[units.team[row]] += change;
  if (units.idle[row] === Idleness.Holding) idleCount.holders += change;
}
