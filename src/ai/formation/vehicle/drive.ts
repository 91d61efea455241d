import { hypot } from '../../../math/scalar.ts';
import { cos, sin, wrapAngle } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { CLOSING_SECONDS } from '../../steering/arrive.ts';
import type { Decision } from '../member/decision.ts';
import { stayHere } from '../member/mode.ts';
import { clearStall, stallsOf } from '../member/progress.ts';
import { THINK_SECONDS } from '../tuning.ts';
import { begin, driveStateOf, lockOf } from './drive-state.ts';
import { enterGap } from './gap.ts';
import { park } from './park.ts';
import { travel } from './travel.ts';
import { isWorthBacking, ON_HEADING, PARKED } from './tuning.ts';

/** It plans its way on to its spot from this many turning radii off, and this many of its own. */
const PARKING = { locks: 3, radii: 3 };
/** Below this share of the speed that it asked for, it is being held. */
const HELD = 0.15;

/** One that has stalled this many times running has no room to turn, and stays as it is. */
const MOST_STALLS = 8;

/** Call before steering. A vehicle closes on a moving place over a length that it can turn in, and not in a stride. */
export function easeAim({ field, row, agent }: Decision): void {
  const { target, targetVelocity } = agent;
  const speed = hypot(targetVelocity.x, targetVelocity.y);
  if (!agent.stopsAtTarget || speed === 0) return;
  const [wayX, wayY] = [targetVelocity.x / speed, targetVelocity.y / speed];
  const aside = (target.y - agent.y) * wayX - (target.x - agent.x) * wayY;
  const spare = aside * Math.max(0, 1 - (CLOSING_SECONDS * speed) / lockOf(field, row));
  target.x += wayY * spare;
  target.y -= wayX * spare;
}

/** Whether an idle vehicle is as near to its spot and its heading as it is going to get. They are then where it is. */
export function hasParked({ field, row, agent }: Decision): boolean {
  const { members, units } = field;
  const driveState = driveStateOf(field, row);
  const isTurned = Math.abs(wrapAngle(members.spotHeading[row] - units.heading[row])) < 2 * ON_HEADING;
  const spot = { x: members.spotX[row], y: members.spotY[row] };
  const hasRelented =
    driveState.move === 'parked' &&
    !!driveState.goal &&
    distance(driveState.goal, spot) < PARKED * agent.radius;
  const isOnSpot = members.gap[row] < PARKED * agent.radius || hasRelented;
  if (!(isTurned && isOnSpot && driveState.arcs.length === 0) && stallsOf(field, row) < MOST_STALLS)
    return false;
  if (members.gap[row] >= PARKED * agent.radius) stayHere(field, row);
  if (!isTurned) members.spotHeading[row] = units.heading[row];
  clearStall(field, row);
  begin(driveState, 'parked', []);
  return true;
}

/**
 * Turns what steering asks of a unit into a course that a vehicle can drive. `facing` is its heading at the end, which
 * is `left` away. It is undefined while the vehicle is only fleeing a hazard.
 */
export function drive(decision: Decision, velocity: Vec2, facing: number | undefined, left: number): void {
  const { field, row, agent } = decision;
  const { target, targetVelocity } = agent;
  const driveState = driveStateOf(field, row);
  const lock = lockOf(field, row);
  const isHeld =
    driveState.arcs.length > 0 && Math.abs(driveState.gained) < HELD * driveState.pace * THINK_SECONDS;
  driveState.gained = 0;
  driveState.heldFor = isHeld ? driveState.heldFor + THINK_SECONDS : 0;

  if (
    driveState.move === 'aside' &&
    (field.units.idle[row] || !field.members.fights[row]) &&
    facing !== undefined
  )
    return;

  const isStop = agent.stopsAtTarget && targetVelocity.x === 0 && targetVelocity.y === 0;
  const isNear = distance(agent, target) < PARKING.locks * lock + PARKING.radii * agent.radius;
  if (isStop && isNear && facing !== undefined && park(decision, driveState, { ...target, heading: facing }))
    return;

  if (facing !== undefined && enterGap(decision, driveState)) return;

  const { heading } = field.units;
  const isBehind = (angle: number): boolean => velocity.x * cos(angle) + velocity.y * sin(angle) < 0;
  const backs = isBehind(heading[row]) && isBehind(facing ?? heading[row]) && isWorthBacking(left, lock);
  // One that is ahead of a moving place waits for it, and does not turn round.
  const isAhead = facing !== undefined && velocity.x * targetVelocity.x + velocity.y * targetVelocity.y < 0;
  travel(decision, driveState, {
    velocity: isAhead ? { x: 0, y: 0 } : velocity,
    backs,
    isExact: isStop && facing !== undefined,
  });
}
