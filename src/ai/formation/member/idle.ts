import { hypot } from '../../../math/scalar.ts';
import { IDLE_PRIORITY, standsFirm, UnitState } from '../../../world/unit-columns.ts';
import { clearStall, shareStall } from './progress.ts';
import { notePinning } from './wedged.ts';
import { AT_SPOT, BERTH, ON_SPOT, SETBACK, WALKING } from '../tuning.ts';
import { makeWay } from '../vehicle/make-way.ts';
import type { Decision } from './decision.ts';
import { findWayToSpot, followWay, isWayClear } from './find-way.ts';
import { leaveWay, Mode, stayHere } from './mode.ts';

/** Among idle units, those who are stepping aside go first. */
const MAKING_WAY = 1000;
/** Above the priority of any member but one that is jammed. */
const STANDING_UP = 1e7;
/** Radii of the way back to its spot that it keeps clear of passers. A far spot may be clear of one who is in between. */
const NEXT_STEPS = 3;

/** Aims a unit with no order out of its friends' way, or back to its spot. Returns whether it is making way. */
export function idle(decision: Decision): boolean {
  const { field, row, agent, neighbourRows } = decision;
  const { units, members } = field;
  agent.looseness = 0;
  const isMakingWay = units.turnRadius[row] > 0 ? makeWay(decision) : stepAside(decision);
  if (isMakingWay) {
    leaveWay(field, row);
    members.waysTried[row] = 0;
  }
  if (members.mode[row] !== Mode.FindWay || followWay(decision) === 0) {
    members.gap[row] = hypot(members.spotX[row] - agent.x, members.spotY[row] - agent.y);
    if (!isMakingWay && members.gap[row] > 2 * agent.radius && !isWayClear(decision)) findWayToSpot(decision);
  }
  // The further one has been pushed the more it may push in turn, so a shove spreads through a block.
  // In the open, one that a crowd is carrying off stands up for itself, and the crowd flows round it.
  const isCarried =
    isMakingWay && members.gap[row] > SETBACK * agent.radius && field.neighbours.lists.wallCount[row] === 0;
  units.priority[row] = isCarried
    ? STANDING_UP
    : IDLE_PRIORITY + members.gap[row] / agent.radius + (isMakingWay ? MAKING_WAY : 0);

  // One that traffic keeps from its spot is not failing to get there.
  if (isMakingWay || units.borrowedPriority[row] > IDLE_PRIORITY / 2) clearStall(field, row);
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    if (!units.idle[other]) clearStall(field, row);
    else if (units.state[other] === UnitState.Moving && members.gap[other] > members.gap[row] + agent.radius)
      shareStall(field, row, other);
  }
  return isMakingWay;
}

/** Wakes the idle friends that stand in the agent's way, so that they step aside before it gets there. */
export function warnIdlers({ field: { units }, agent, neighbourRows }: Decision): void {
  const toTargetX = agent.target.x - agent.x;
  const toTargetY = agent.target.y - agent.y;
  const toTarget = hypot(toTargetX, toTargetY);
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.kind !== 'idle' || units.state[neighbourRows[at]] !== UnitState.Resting) continue;
    const ahead = (other.dx * toTargetX + other.dy * toTargetY) / toTarget;
    const aside = Math.abs(other.dy * toTargetX - other.dx * toTargetY) / toTarget;
    if (ahead > 0 && ahead < toTarget && aside < agent.radius + other.radius)
      units.state[neighbourRows[at]] = UnitState.Moving;
  }
}

/** Aims an idle agent at its spot, but out of the way of friends who are bearing down on it, and returns whether any are. */
function stepAside(decision: Decision): boolean {
  const { field, row, agent, neighbourRows } = decision;
  const { units, members } = field;
  let isInTheWay = false;
  let x = members.spotX[row] - agent.x;
  let y = members.spotY[row] - agent.y;
  const share = Math.min(1, (NEXT_STEPS * agent.radius) / hypot(x, y));
  x *= share;
  y *= share;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    if (units.idle[other] || standsFirm(units, row, other)) continue;
    const speed = hypot(units.desiredX[other], units.desiredY[other]);
    const { dx, dy, radius } = agent.neighbours[at];
    const berth = BERTH * (agent.radius + radius);
    if (speed < WALKING * units.topSpeed[other]) continue;
    const wayX = units.desiredX[other] / speed;
    const wayY = units.desiredY[other] / speed;
    const ahead = -dx * wayX - dy * wayY;
    if (ahead < -berth / 2 || (members.mode[other] === Mode.Settle && ahead > members.gap[other] + berth / 2))
      continue;
    // It keeps to the side that it is on, and goes no nearer its spot than the passer allows.
    const side = dx * wayY - dy * wayX >= 0 ? 1 : -1;
    const shortfall = berth - side * ((y - dy) * wayX - (x - dx) * wayY);
    if (shortfall <= 0) continue;
    x -= wayY * side * shortfall;
    y += wayX * side * shortfall;
    isInTheWay = true;
  }
  if (!isInTheWay && sharesSpot(decision)) stayHere(field, row);
  agent.target.x = isInTheWay ? agent.x + x : members.spotX[row];
  agent.target.y = isInTheWay ? agent.y + y : members.spotY[row];
  notePinning(decision, isInTheWay);
  return isInTheWay;
}

/** Those who stopped while they leant on each other have spots that overlap, and would jostle for them. Near is enough. */
function sharesSpot({ field: { units, members }, row, agent, neighbourRows }: Decision): boolean {
  const { spotX, spotY } = members;
  if (hypot(spotX[row] - agent.x, spotY[row] - agent.y) > AT_SPOT * agent.radius) return false;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const apart = hypot(spotX[other] - spotX[row], spotY[other] - spotY[row]);
    if (units.idle[other] && apart < (1 - ON_SPOT) * agent.radius + units.radius[other]) return true;
  }
  return false;
}
