import { clamp, hypot } from '../../../math/scalar.ts';
import type { Agent } from '../../steering/agent.ts';
import { acrossOf, alongOf } from '../group/anchor.ts';
import type { Underway } from '../group/group.ts';
import { hopAfter, isNarrowBetween, sampleAt, withinWalk } from '../plan/corridor.ts';
import { AHEAD, CLOSE_ORDER, CREEP, HEADWAY_SECONDS, PRESSING_RADII } from '../tuning.ts';
import type { MemberDecision } from './decision.ts';
import { canSee, isWayClear, rejoin } from './find-way.ts';
import { Strip } from './strip.ts';

const here = new Strip();
const there = new Strip();
const beyond = new Strip();

/** The share of a bend's radius by which a member may aim inside it. */
const INSIDE_BEND = 0.15;
/** Turning radii beyond its aim at which a vehicle looks at the strip. */
const LINING_UP = [0.5, 1, 1.5, 2];

/** From far behind, with open ground all the way, a member makes steadily for the file that its place is on. */
export function catchUp(decision: MemberDecision): void {
  const { field, row, agent, assignment, look } = decision;
  const { along, place } = field.members;
  there.place(assignment.state, along[row] + look);
  const wanted = towardPlace(decision, look);
  const across = assignment.state.plan.corridor.factor.length > 0 ? roundBend(decision, wanted) : wanted;
  there.offset(clamp(across, there.low, there.high), 0, agent.target);
  agent.stopsAtTarget = false;
  if (!isWayClear(decision)) rejoin(decision, along[row] + look, acrossOf(assignment.state, place[row]));
}

/**
 * A path among surfaces bends where no wall keeps a member from the inside. A line beside it folds back there,
 * and one who kept to that would go in circles.
 */
function roundBend(
  { field: { members }, row, assignment: { state }, look }: MemberDecision,
  across: number,
): number {
  here.moveTo(state.plan.corridor, members.along[row]);
  const side = Math.sign(here.wayX * there.wayY - here.wayY * there.wayX);
  const turn = hypot(there.wayX - here.wayX, there.wayY - here.wayY);
  const file = there.squeeze(acrossOf(state, members.place[row]));
  const most = Math.max(side * file, (INSIDE_BEND * look) / turn);
  return side * across > most ? side * most : across;
}

/** Through narrows it keeps its share of a strip that is closing in, so that nobody crosses the stream. */
export function funnel(decision: MemberDecision): void {
  const { field, row, agent, look } = decision;
  const { state } = decision.assignment;
  const along = field.members.along[row];
  const across = field.members.across[row];
  const turnRadius = field.units.turnRadius[row];
  here.place(state, along);
  const share = here.shareOf(across);
  const outside = Math.max(0, here.start - across, across - here.start - here.width);
  const { lane } = state;
  const isOnWrongSide = lane !== undefined && outside > 0 && lane.side * (across - lane.edge) < agent.radius;
  // One in the other side's lane aims short, which takes it sharply across.
  const wantedReach = isOnWrongSide
    ? 0.4 * look
    : (turnRadius > 0 ? Math.min(turnRadius + 2 * agent.radius, 1.2 * look) : 1.2 * look) + 0.3 * outside;
  const furthest = Math.min(wantedReach, (hopAfter(state.plan.corridor, along)?.along ?? Infinity) - along);
  agent.stopsAtTarget = false;

  // Beside a jamb the furthest aim is out of sight, and a nearer one serves.
  for (let reach = furthest; ; reach = reach > agent.radius ? reach / 2 : 0) {
    there.place(state, along + reach);
    const wanted =
      there.width > here.width ? towardPlace(decision, reach) : there.start + share * there.width;
    const lined = turnRadius > 0 ? lineUp(state, wanted, along + reach, turnRadius) : wanted;
    there.offset(clamp(lined, there.start, there.start + there.width), 0, agent.target);
    if (reach === 0 && outside < agent.radius / 2) break;
    if (reach === furthest ? isWayClear(decision) : canSee(decision, agent.target))
      return keepOrder(decision);
    if (reach === 0) break;
  }
  rejoin(decision, along + furthest);
}

/** A vehicle cannot sidle into a gap, so it keeps to the strip as that will be some way on, and comes at it straight. */
function lineUp(state: Underway, across: number, along: number, turnRadius: number): number {
  return LINING_UP.reduceRight((lined, turns) => {
    beyond.place(state, along + turns * turnRadius);
    return clamp(lined, beyond.start, beyond.start + beyond.width);
  }, across);
}

/** It waits its turn on its own side, short of a stretch where only one fits. */
export function standAside({ field, row, agent, assignment: { state } }: MemberDecision, line: number): void {
  const { along, across } = field.members;
  there.place(
    state,
    withinWalk(state.plan.corridor, along[row], Math.max(line, along[row] - 4 * agent.radius)),
  );
  const aside = Math.max(across[row], 2.5 * state.plan.layout.largestRadius);
  there.offset(clamp(aside, there.low, there.high), 0, agent.target);
  agent.looseness = 0;
  if (along[row] <= line && across[row] > 2 * agent.radius) keepHeadway(agent, 0);
}

/** The `across` to have `reach` further on, to be on its own file by the time that it gets to its place. */
function towardPlace({ field, row, assignment: { state } }: MemberDecision, reach: number): number {
  const { along, across, place } = field.members;
  const behind = alongOf(state, place[row]) - along[row];
  const file = there.squeeze(acrossOf(state, place[row]));
  return across[row] + (file - across[row]) * (reach < behind ? reach / behind : 1);
}

function keepOrder({ field, row, agent, assignment, look }: MemberDecision): void {
  const { corridor } = assignment.state.plan;
  const along = field.members.along[row];
  const throat = corridor.throat[sampleAt(corridor, along)];
  const beside = Math.abs(field.members.across[row]) - corridor.room[sampleAt(corridor, throat)] / 2;
  const radiiAway = hypot(Math.max(0, throat - along), Math.max(0, beside)) / agent.radius;
  const pressing = clamp(2 - (2 * radiiAway) / PRESSING_RADII, 0, 1);
  if (isNarrowBetween(corridor, along - look, along + look)) {
    agent.personalSpace = Math.min(agent.personalSpace, agent.radius * CLOSE_ORDER);
    if (along < throat) agent.looseness *= 1 - pressing;
  }
  if (pressing < 1) keepHeadway(agent, CREEP + pressing);
}

/** Holds the agent to the speed of whoever is just ahead, plus `extra` of its own. */
function keepHeadway(agent: Agent, extra: number): void {
  const toTarget = hypot(agent.target.x - agent.x, agent.target.y - agent.y) || 1;
  const wayX = (agent.target.x - agent.x) / toTarget;
  const wayY = (agent.target.y - agent.y) / toTarget;
  let allowed = Infinity;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    const theirSpeed = other.vx * wayX + other.vy * wayY;
    const isInQueue = other.kind === 'mate' || (other.kind === 'traffic' && theirSpeed > -agent.speed / 4);
    if (!isInQueue || other.dx * wayX + other.dy * wayY < AHEAD * other.distance) continue;
    const gap = other.distance - other.radius - agent.radius;
    allowed = Math.min(allowed, Math.max(0, theirSpeed) + Math.max(0, gap) / HEADWAY_SECONDS);
  }
  agent.speed = Math.min(agent.speed, allowed + extra * agent.speed);
}
