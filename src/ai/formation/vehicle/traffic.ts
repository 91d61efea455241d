import { hypot } from '../../../math/scalar.ts';
import { wrapAngle } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { standsFirm, UnitState } from '../../../world/unit-columns.ts';
import type { DriveState } from '../member/member.ts';
import { BERTH } from '../tuning.ts';
import type { Field } from '../field.ts';
import type { Decision } from '../member/decision.ts';
import { Clearance, unitsAround } from './clearance.ts';

/** It closes up on what is ahead in this time. */
export const VEHICLE_HEADWAY_SECONDS = 0.3;
/** It leaves to one with the right of way what that will cross in this time, and this many radii to manoeuvre in. */
const GIVE_WAY_SECONDS = 0.7;
const ELBOW_ROOM = 0.6;
/** Within this share of that room, it backs away from one that is stuck. */
const CROWDING = 0.7;
/** It waits this long behind others before it takes them for something to go round. */
export const QUEUE_SECONDS = 1.5;

/** The length of the sum of two directions, above which they are the same way. They are then under 135° and 70° apart. */
const SAME_WAY = { mates: 0.77, strangers: 1.64 };

/** Radians between the headings of two that turn alike. */
const ALIKE = 0.45;

/** What is round a vehicle that is under way. Those on foot are left to steering and contacts, unless they stand firm. */
export interface Traffic {
  /** What it must go round, and the same with the idle vehicles that would make way if they had to. */
  readonly obstacles: Clearance;
  readonly parked: Clearance;
  readonly idlers: readonly number[];
  /** The vehicles ahead, which it may edge up to, and those with the right of way, which it waits for. */
  readonly ahead: Clearance;
  readonly senior: Clearance;
  readonly vehicles: Clearance;
  /** The way out of the reach of those of them who are stuck, or zero. */
  readonly retreat: Vec2;
}

export function surveyTraffic(
  { field, row, agent }: Decision,
  driveState: DriveState,
  way: Vec2,
  look: number,
): Traffic {
  const { units, driveStates } = field;
  const obstacles = new Clearance(field, row).addWalls(look);
  const [parked, ahead, senior, vehicles] = [0, 1, 2, 3].map(() => new Clearance(field, row));
  const idlers: number[] = [];
  const retreat = { x: 0, y: 0 };
  for (const other of unitsAround(field, row, look + ELBOW_ROOM * agent.radius)) {
    const [dx, dy] = [units.x[other] - agent.x, units.y[other] - agent.y];
    const isVehicle = units.turnRadius[other] > 0;
    const isOncoming = units.desiredX[other] * way.x + units.desiredY[other] * way.y < 0;
    if (units.idle[other] && standsFirm(units, other, row)) obstacles.addUnit(other);
    else if (!units.idle[other] && driveState.heldFor > QUEUE_SECONDS) obstacles.addUnit(other);
    if (!isVehicle || turnAlike(field, row, other)) continue;
    vehicles.addUnit(other, 0, VEHICLE_HEADWAY_SECONDS);
    if (units.idle[other] && !standsFirm(units, other, row)) idlers.push(other);
    const isStranger = units.group[other] !== units.group[row];
    const theirs = driveStates.get(other);
    // One that has long been giving way may be waiting for this very vehicle, so it is gone round and not waited for.
    const isStanding = units.idle[other] || (isStranger && !!theirs && theirs.waitedFor > QUEUE_SECONDS);
    if (isStanding || (isOncoming && isStranger)) parked.addUnit(other);
    if (isStanding || !goesFirst(field, other, row)) {
      if (dx * way.x + dy * way.y > 0) ahead.addUnit(other, VEHICLE_HEADWAY_SECONDS, VEHICLE_HEADWAY_SECONDS);
      continue;
    }
    senior.addUnit(other, VEHICLE_HEADWAY_SECONDS, GIVE_WAY_SECONDS, ELBOW_ROOM);
    const apart = hypot(dx, dy);
    const lack = 1 - (apart - agent.radius - units.radius[other]) / (CROWDING * ELBOW_ROOM * agent.radius);
    if (lack <= 0 || !theirs || (theirs.heldFor === 0 && theirs.move !== 'shunt')) continue;
    retreat.x -= dx / apart;
    retreat.y -= dy / apart;
  }
  return { obstacles, parked: parked.addAll(obstacles), idlers, vehicles, ahead, senior, retreat };
}

/** A vehicle needs more warning to make way than neighbour lists give. */
export function wakeThoseAhead(
  { field: { units }, agent }: Decision,
  idlers: readonly number[],
  way: Vec2,
): void {
  for (const other of idlers) {
    const [dx, dy] = [units.x[other] - agent.x, units.y[other] - agent.y];
    const berth = BERTH * (agent.radius + units.radius[other]);
    if (dx * way.x + dy * way.y > 0 && Math.abs(dy * way.x - dx * way.y) < berth * hypot(way.x, way.y))
      units.state[other] = UnitState.Moving;
  }
}

/** Two that are side by side in the same turn keep their distance, though each crosses where the other was. */
function turnAlike({ driveStates, units: { heading } }: Field, row: number, other: number): boolean {
  const [own, theirs] = [driveStates.get(row)!, driveStates.get(other)];
  return (
    own.swing !== 0 &&
    own.swing === theirs?.swing &&
    own.gear === theirs.gear &&
    theirs.heldFor === 0 &&
    Math.abs(wrapAngle(heading[row] - heading[other])) < ALIKE
  );
}

/**
 * Of two that are going the same way it is the one in front, which is the only one that can get on. Otherwise it is the
 * one with the earlier order. Neither changes while they wait, as priorities do.
 */
function goesFirst(
  { units: { x, y, group }, members: { aimX, aimY } }: Field,
  row: number,
  other: number,
): boolean {
  const own = hypot(aimX[row] - x[row], aimY[row] - y[row]);
  const theirs = hypot(aimX[other] - x[other], aimY[other] - y[other]);
  const wayX = (aimX[row] - x[row]) / own + (aimX[other] - x[other]) / theirs;
  const wayY = (aimY[row] - y[row]) / own + (aimY[other] - y[other]) / theirs;
  const isSameWay = hypot(wayX, wayY) > (group[row] === group[other] ? SAME_WAY.mates : SAME_WAY.strangers);
  const lead = isSameWay
    ? (x[row] - x[other]) * wayX + (y[row] - y[other]) * wayY
    : group[other] - group[row];
  return lead > 0 || (lead === 0 && row < other);
}
