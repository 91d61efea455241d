// A fighter is closing in (`Approach`), stands in range (`Hold`), or waits (`Idle`). Only this file changes which.
import type { Vec2 } from '../../../math/vector.ts';
import { NO_TARGET } from '../../../world/unit-columns.ts';
import { type Field, idsOf } from '../field.ts';
import { leaveWay, Mode, NO_COHORT, purposeOf, putToRest, setMode, standHere } from '../member/mode.ts';
import { Lead, Room } from './columns.ts';
import { LEAST_RANGE, MOST_SLACK, NEAR, SLACK_SHARE, USUAL_RANGE } from './tuning.ts';

/** Makes the unit a fighter with no target yet. One that is fighting already goes on as it is until its next review. */
export function enterFight(field: Field, row: number): void {
  const { members, units } = field;
  members.routeDue[row] = 0;
  members.cutOffTick[row] = -1;
  if (members.fights[row]) return;
  members.fights[row] = 1;
  members.cohort[row] = NO_COHORT;
  members.lead[row] = Lead.Straight;
  units.target[row] = NO_TARGET;
  members.surveyDue[row] = members.failures[row] = members.givenUp[row] = 0;
  members.room[row] = Room.Unknown;
  closeIn(field, row);
}

/** Ends the fighting of those that were, and leaves them idle. The game is told of those who were in range. */
export function leaveFight(field: Field, rows: readonly number[]): void {
  const { members, units } = field;
  if (!rows.some((row) => members.fights[row])) return;
  const lost = new Map<number, number[]>();
  for (const row of rows) {
    if (!members.fights[row]) continue;
    if (members.isToldInRange[row] && !lost.get(units.group[row])?.push(row))
      lost.set(units.group[row], [row]);
    forgetFight(field, row);
    wait(field, row);
  }
  for (const [group, told] of lost) field.emit({ type: 'outOfRange', group, units: idsOf(field, told) });
}

/** For the dead, of whom nothing is told. */
export function forgetFight({ members, units }: Field, row: number): void {
  members.fights[row] = members.isToldInRange[row] = 0;
  members.room[row] = Room.Unknown;
  units.target[row] = NO_TARGET;
}

export function setTarget({ members, units }: Field, row: number, target: number): void {
  units.target[row] = target;
  if (target >= 0) members.targetId[row] = units.id[target];
}

export function setCutOff({ members: { cutOffTick }, clock }: Field, row: number, isCutOff: boolean): void {
  if (isCutOff !== cutOffTick[row] >= 0) cutOffTick[row] = isCutOff ? clock.tick : -1;
}

export function closeIn(field: Field, row: number): void {
  if (purposeOf(field, row) === Mode.Approach) return;
  setMode(field, row, Mode.Approach);
  field.members.sidled[row] = 0;
}

export function standFirm(field: Field, row: number): void {
  field.members.room[row] = Room.Unknown;
  field.members.lead[row] = Lead.Straight;
  field.members.givenUp[row] = 0;
  setCutOff(field, row, false);
  field.members.spotHeading[row] = field.units.heading[row];
  standHere(field, row, Mode.Hold);
  putToRest(field, row);
}

/** For one that is rooted, which may be out of range and may have no way. */
export function standRooted(field: Field, row: number): void {
  if (purposeOf(field, row) === Mode.Hold) return;
  field.members.room[row] = Room.Unknown;
  standHere(field, row, Mode.Hold);
}

export function wait(field: Field, row: number, behind: number = -1): void {
  const { members, units } = field;
  if (members.room[row] === Room.Claimed) members.room[row] = Room.Unknown;
  if (behind >= 0 && members.cutOffTick[row] < 0) members.room[row] = Room.Full;
  members.waitsBehind[row] = behind;
  members.spotHeading[row] = units.heading[row];
  standHere(field, row);
  putToRest(field, row);
}

export function claim({ members }: Field, row: number, spot: Vec2): void {
  members.room[row] = Room.Claimed;
  members.lead[row] = Lead.Straight;
  members.spotX[row] = spot.x;
  members.spotY[row] = spot.y;
}

/** What it knew of the room no longer holds. */
export function forgetRoom(field: Field, row: number): void {
  const { members } = field;
  if (members.room[row] === Room.Claimed) leaveWay(field, row);
  members.room[row] = Room.Unknown;
}

/** Call when a fighter has jumped, or is getting nowhere. */
export function startOver(field: Field, row: number): void {
  forgetRoom(field, row);
  field.members.routeDue[row] = field.members.surveyDue[row] = 0;
  setMode(field, row, Mode.Approach);
}

export function rangeFor(asked: number | undefined, { radius, range }: Field['units'], row: number): number {
  return Math.max(asked ?? (range[row] || USUAL_RANGE * radius[row]), LEAST_RANGE * radius[row]);
}

/** Whether a gap is small enough for the fighter to be given a spot. */
export function isNear({ members, units }: Field, row: number, gap: number): boolean {
  return gap < members.range[row] + NEAR * units.radius[row];
}

/** The gap between the unit and its target at which its spots are. */
export function depthOf({ members, units }: Field, row: number): number {
  return members.range[row] - Math.min(SLACK_SHARE * members.range[row], MOST_SLACK * units.radius[row]);
}
