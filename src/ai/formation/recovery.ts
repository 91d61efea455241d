// The steps that are taken, in turn, when a unit or a cohort makes no progress.
import { distance } from '../../math/vector.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { type Field, groundOf, positionOf, secondsSince, ticksIn } from './field.ts';
import { acrossOf } from './group/anchor.ts';
import type { Cohort, Group, Underway } from './group/group.ts';
import { unlock } from './group/letting-out.ts';
import { cohortOf, enter, noteWay, siteOf, split, unplacedOf } from './group/state.ts';
import { type Decision, type MemberDecision, touches } from './member/decision.ts';
import { findWayToSpot, rejoin } from './member/find-way.ts';
import { isSeated, Mode, purposeOf, standHere, stayHere } from './member/mode.ts';
import { hasJustStalled, hasProgressed, stallsOf } from './member/progress.ts';
import { isWedged } from './member/wedged.ts';
import type { Plan } from './plan/plan.ts';
import { moveSpot } from './plan/site.ts';
import {
  GIVE_UP_SECONDS,
  INSIST_SECONDS,
  JAM_SECONDS,
  OUT_OF_SHAPE,
  PRESSED_WIDTH,
  PROGRESS,
  STALL_SECONDS,
  TOUCHING,
} from './tuning.ts';

/** Stalls running, after which a member stops waiting for others, and for ranks of other sizes to part. */
const LONG_STALLS = 3;
const PARTING_STALLS = 8;

export function recoverMember(decision: MemberDecision, left: number): void {
  const { field, row } = decision;
  if (hasProgressed(field, row, left)) decision.assignment.state.progressTick = field.clock.tick;
  const stalls = hasJustStalled(field, row) ? stallsOf(field, row) : 0;
  if (stalls === 0) return;
  const isLong = stalls >= LONG_STALLS;
  if (isLong && isCrowdedOut(decision) && (isHemmedIn(decision) || stalls >= PARTING_STALLS))
    restBesideShape(decision);
  else if (isStoppedDead(decision) || (isLong && !hasOnlyToWait(decision))) findOwnWay(decision);
}

/** An idle unit that cannot get back to its spot trades it, or else stays where it is: the sooner if that is near. */
export function recoverIdler(decision: Decision): void {
  const { field, row, agent } = decision;
  const gap = field.members.gap[row];
  const stalls = hasProgressed(field, row, gap) ? 0 : stallsOf(field, row);
  const crossed = stalls > 0 ? crossedIdler(decision) : -1;
  if (crossed >= 0) tradeSpots(decision, crossed);
  else if (stalls >= (gap < 2 * agent.radius ? 2 : 4)) stayHere(field, row);
}

/**
 * A cohort in which nobody gets anywhere pushes through whoever is in its way, and then plans again. If it jams a second
 * time, or the leg's time is up, it stops and says so.
 */
export function recoverFromJam(field: Field, group: Group, cohort: Cohort, state: Underway): void {
  const { tick } = field.clock;
  if (field.crossings.size > 0 && cohort.rows.some((row) => field.units.onLink[row]))
    state.progressTick = tick;
  if (state.wait) state.progressTick = Math.max(state.progressTick, tick - ticksIn(field, 3 * JAM_SECONDS));
  const jammed = state.wait ? 0 : secondsSince(field, state.progressTick);
  if (jammed > JAM_SECONDS) state.insistsUntil = tick + ticksIn(field, INSIST_SECONDS);
  const hasTime = tick < group.leg.limit.until;
  // A snail is not jammed just because it takes long to get anywhere.
  const slowStep = (2 * PROGRESS * state.plan.layout.largestRadius) / state.speed;
  if (jammed <= GIVE_UP_SECONDS + slowStep && hasTime) return;
  const site = siteOf(group, cohort);
  const isAtShape = (row: number): boolean =>
    state.kind === 'settling' && isBesideSpot(field, row, site!.layout.spacing);
  for (const row of unplacedOf(field, cohort).filter(isAtShape)) {
    moveSpot(site!, field.members.place[row], positionOf(field, row));
    standHere(field, row);
  }
  const going = unplacedOf(field, cohort);
  if (going.length === 0) return;
  const stuck = split(field, group, cohort, going);
  // The time limit is not enough: in a busy game, every new plan renews it.
  const { hasJammed } = field.members;
  const isFirstJam = !going.some((row) => hasJammed[row]);
  for (const row of going) hasJammed[row] = 1;
  if (hasTime && isFirstJam) return unlock(field, going);
  for (const row of going) standHere(field, row);
  noteWay(field, stuck, false);
  enter(field, group, stuck, { kind: 'done', plan: state.plan, tick });
}

/** Members can be on the move and yet go round in circles, so a leg also has a time limit. Only a change renews it. */
export function allowTime(field: Field, group: Group, plan: Plan, speed: number): void {
  const { limit } = group.leg;
  if (limit.since < field.idleCount.changeTick) limit.since = field.clock.tick;
  allowForSpeed(field, group, plan, speed);
}

/** Makes the limit long enough for the whole way at this speed, which is that of a member on slow ground. */
export function allowForSpeed(
  field: Field,
  { leg, members }: Group,
  { corridor, layout }: Plan,
  speed: number,
): void {
  const file = 2 * layout.largestRadius * members.length;
  const riding = corridor.hops.reduce((sum, { link }) => sum + link.seconds, 0);
  const seconds = 4 * (GIVE_UP_SECONDS + riding + (corridor.length + 4 * layout.extent + file) / speed);
  leg.limit.until = Math.max(leg.limit.until, leg.limit.since + ticksIn(field, seconds));
}

/** Only units keep it from its spot, and that is so near that it would still stand in the shape. */
function isBesideSpot(field: Field, row: number, spacing: number): boolean {
  const { members, units } = field;
  const [own, spot] = [positionOf(field, row), { x: members.spotX[row], y: members.spotY[row] }];
  return (
    purposeOf(field, row) === Mode.Settle &&
    distance(own, spot) < OUT_OF_SHAPE * spacing &&
    groundOf(field, row).navMesh.lineOfSight(own, spot, PRESSED_WIDTH * units.radius[row])
  );
}

/** No amount of waiting will move what it is up against. */
function isStoppedDead(decision: MemberDecision): boolean {
  return isAgainstFirm(decision) || (isAtWall(decision) && !touches(decision));
}

function hasOnlyToWait(decision: MemberDecision): boolean {
  return !isAtWall(decision) && (isInQueue(decision) || isAtRank(decision));
}

function isAgainstFirm(decision: Decision): boolean {
  const { field, agent, neighbourRows } = decision;
  return touches(
    decision,
    (at) => agent.neighbours[at].kind === 'firm' || isWedged(field, neighbourRows[at]),
  );
}

/** It is among others, and its cohort is getting on, so it has only to wait its turn. */
function isInQueue(decision: MemberDecision): boolean {
  return (
    touches(decision) && secondsSince(decision.field, decision.assignment.state.progressTick) < STALL_SECONDS
  );
}

/** Otherwise it is crossing the ranks of other sizes in the open, which part for it given time. */
function isHemmedIn(decision: MemberDecision): boolean {
  const { state } = decision.assignment;
  return (
    decision.seesFirm ||
    (state.kind === 'settling' && state.isAmongWalls) ||
    decision.assignment.layout.bands.length === 1
  );
}

function isAtRank({ field, row, agent, assignment }: MemberDecision): boolean {
  return (
    field.members.mode[row] === Mode.Settle && distance(agent, agent.target) < 2 * assignment.layout.spacing
  );
}

function isAtWall({ field, row }: Decision): boolean {
  return field.neighbours.lists.wallCount[row] > 0;
}

/** It has come up to the shape, and those at rest there can make no more room. */
function isCrowdedOut(decision: MemberDecision): boolean {
  const { field, row, neighbourRows, assignment, group } = decision;
  const { units, members } = field;
  if (assignment.state.kind !== 'settling' || !assignment.state.claim) return false;
  const isNear =
    purposeOf(field, row) === Mode.Settle &&
    members.gap[row] < assignment.layout.extent + OUT_OF_SHAPE * assignment.layout.spacing;
  // A mate that has stopped short is no part of the shape at the goal.
  const isBlocked = (each: number): boolean => cohortOf(field, group, each)?.isBlocked ?? false;
  const isInTheWay = (other: number): boolean =>
    (isNear && units.idle[other] > 0) ||
    (units.group[other] === units.group[row] &&
      isBlocked(other) === isBlocked(row) &&
      isSeated(members, other));
  return touches(decision, (at) => isInTheWay(neighbourRows[at]));
}

/** Its place in the shape stays what it was, and distance from the shape is still measured from that. */
function restBesideShape(decision: MemberDecision): void {
  const { field, row, assignment } = decision;
  if (!isAtRank(decision)) moveSpot(assignment.site!, field.members.place[row], positionOf(field, row));
  standHere(field, row);
}

function findOwnWay(decision: MemberDecision): void {
  const { field, row, assignment, look } = decision;
  const { members } = field;
  if (purposeOf(field, row) === Mode.Settle) return findWayToSpot(decision, assignment.site);
  const file = members.mode[row] === Mode.March ? acrossOf(assignment.state, members.place[row]) : undefined;
  rejoin(decision, members.along[row] + look, file);
}

/** Those who come back into a passage in the wrong order cannot pass each other. Returns such a one's row, or -1. */
function crossedIdler({ field: { units, members }, row, agent, neighbourRows }: Decision): number {
  const { spotX, spotY, mode } = members;
  for (let at = 0; at < agent.neighbourCount && mode[row] === Mode.Idle; at++) {
    const other = neighbourRows[at];
    const { dx, dy, distance: apart, radius, kind } = agent.neighbours[at];
    const isAlike =
      kind === 'idle' &&
      radius === agent.radius &&
      units.group[other] === units.group[row] &&
      units.role[other] === units.role[row];
    const isCrossed = dx * (spotX[row] - spotX[other]) + dy * (spotY[row] - spotY[other]) > apart * radius;
    if (isAlike && isCrossed && mode[other] === Mode.Idle && apart < 2 * TOUCHING * radius) return other;
  }
  return -1;
}

function tradeSpots({ field, row }: Decision, other: number): void {
  const { spotX, spotY, leastLeft } = field.members;
  [spotX[row], spotX[other]] = [spotX[other], spotX[row]];
  [spotY[row], spotY[other]] = [spotY[other], spotY[row]];
  leastLeft[row] = leastLeft[other] = Infinity;
  field.units.state[other] = UnitState.Moving;
}
