import { hypot } from '../../../math/scalar.ts';
import { distance } from '../../../math/vector.ts';
import { acrossOf, alongOf } from '../group/anchor.ts';
import type { Settling } from '../group/group.ts';
import { hopAfter, isNarrowBetween, sampleAt } from '../plan/corridor.ts';
import { makeForLink } from './crossing.ts';
import { easyLook, skirtSlowGround } from './easy-look.ts';
import { clearStall, lotOf, stallsOf } from './progress.ts';
import { CATCH_UP, LOOK_RADII, LOOK_SECONDS, OFF_CENTRE } from '../tuning.ts';
import type { MemberDecision } from './decision.ts';
import { followWay } from './find-way.ts';
import { locate } from './locate.ts';
import { march } from './march.ts';
import { leaveWay, Mode, purposeOf, setManner, setMode } from './mode.ts';
import { catchUp, funnel, standAside } from './queue.ts';
import { settle } from './settle.ts';

/** Steps of priority, far above any length. Of two jammed groups, the one that was ordered first goes first. */
const WAITING = -1e8;
const INSISTING = 2e9;
const SENIORITY = 1e6;
const SENIORITIES = 1024;

/** Aims a member whose cohort is under way, by its mode. Returns the way that it has left. */
export function guide(decision: MemberDecision): number {
  const { field, row, agent, group, assignment } = decision;
  const { members } = field;
  const { state, layout, site } = assignment;
  if (group.order.pace === 'march') {
    const allowance = !site || members.mode[row] === Mode.Settle || group.cohorts.length > 1 ? CATCH_UP : 1;
    agent.speed = Math.min(agent.speed, allowance * state.speed * field.units.factor[row]);
  }
  agent.personalSpace = layout.bands[layout.bandOfPlace[members.place[row]]].spacing - 2 * agent.radius;
  agent.looseness = group.order.formation?.style === 'ranked' ? 0 : 1;
  decision.look = Math.max(LOOK_RADII * agent.radius, LOOK_SECONDS * agent.speed);

  if (members.mode[row] === Mode.FindWay && leadsPastSpot(decision)) setMode(field, row, Mode.Settle);
  if (members.mode[row] === Mode.FindWay && isInOthersTurn(decision)) leaveWay(field, row);
  let left = members.mode[row] === Mode.FindWay ? followWay(decision) : 0;
  if (members.mode[row] === Mode.March || members.mode[row] === Mode.Queue) left = followCorridor(decision);
  if (members.mode[row] === Mode.Settle) left = settle(decision);
  field.units.priority[row] = priorityOf(decision);
  return members.mode[row] === Mode.FindWay ? members.gap[row] : left;
}

/** Once it has a spot, there is no point in getting back to a part of the corridor that is no nearer. */
function leadsPastSpot({ field, row, assignment: { state } }: MemberDecision): boolean {
  if (state.kind !== 'settling' || !state.claim || purposeOf(field, row) === Mode.Settle) return false;
  const along = field.members.rejoinedAt[row];
  if (hopAfter(state.plan.corridor, along)) return false;
  return along >= Math.min(alongOf(state, field.members.place[row]), state.plan.corridor.length);
}

/** A way of its own would take it on through a passage that its cohort has to clear. */
function isInOthersTurn({ field, row, assignment: { state } }: MemberDecision): boolean {
  if (!state.wait || purposeOf(field, row) === Mode.Settle) return false;
  const along = field.members.along[row];
  return along > state.wait.line && along < state.wait.exit;
}

function followCorridor(decision: MemberDecision): number {
  const { field, row, agent, look } = decision;
  const { members } = field;
  const { state } = decision.assignment;
  const { corridor } = state.plan;
  const { wait } = state;
  locate(field, corridor, row);
  const along = members.along[row];
  const placeAlong = alongOf(state, members.place[row]);
  members.gap[row] = hypot(placeAlong - along, acrossOf(state, members.place[row]) - members.across[row]);
  members.slide[row] = 0;
  if (corridor.factor.length > 0 && members.mode[row] === Mode.Queue) decision.look = easyLook(decision);
  setManner(field, row, Mode.Queue);

  const hop = hopAfter(corridor, along);
  if (wait && along < wait.exit && along + look > wait.line) {
    standAside(decision, wait.line);
    clearStall(field, row);
  } else if (hop && hop.along - along < decision.look) makeForLink(decision, hop);
  else if (hop && state.kind === 'settling') funnel(decision);
  else if (state.kind === 'settling') approachSite(decision, state, Math.min(placeAlong, corridor.length));
  else if (isNarrowBetween(corridor, along, Math.max(placeAlong, along + look / 2))) funnel(decision);
  else if (placeAlong - along > look) catchUp(decision);
  else {
    setManner(field, row, Mode.March);
    march(decision);
    if (members.mode[row] === Mode.March && members.gap[row] < 2 * agent.radius) clearStall(field, row);
  }
  const isStreaming = members.mode[row] === Mode.Queue && !agent.stopsAtTarget;
  if (corridor.factor.length > 0 && isStreaming && field.units.turnRadius[row] === 0)
    skirtSlowGround(decision);
  return corridor.length - along;
}

function approachSite(
  decision: MemberDecision,
  { plan, lane, claim, isAmongWalls }: Settling,
  last: number,
): void {
  const { field, row, look } = decision;
  const along = field.members.along[row];
  // From how far off it may walk straight to its place.
  const beeline =
    plan.corridor.factor.length > 0 ? look : 2 * look + (isAmongWalls ? 0 : 2 * plan.layout.extent);
  const isHemmedIn =
    (lane && along < lane.to && last > lane.from) || isNarrowBetween(plan.corridor, along, last);
  if (isHemmedIn && last - along > look) funnel(decision);
  else if (!claim || last - along > beeline) catchUp(decision);
  else setMode(field, row, Mode.Settle);
}

/**
 * Near a gap, whoever is furthest through goes first, whichever group it is in. In the open, whoever is most
 * out of place does, so that one group cannot carry another off.
 */
function priorityOf(decision: MemberDecision): number {
  const { field, row, agent, group } = decision;
  const { state } = decision.assignment;
  const { members } = field;
  const { corridor, layout } = state.plan;
  const along = members.along[row];
  const insists = field.clock.tick < state.insistsUntil && members.gap[row] > agent.radius;
  // Of two that are wedged in a gap, the one with the right of way may be the only one that can back off.
  const drawsLots = (insists || members.mode[row] === Mode.FindWay) && stallsOf(field, row) > 0;
  const lot = drawsLots ? lotOf(decision) * agent.radius : 0;
  const standing = (insists ? INSISTING - (group.id % SENIORITIES) * SENIORITY : 0) - lot;
  const isWaiting = state.wait && along < state.wait.exit;
  if (members.mode[row] === Mode.FindWay)
    return (isWaiting ? WAITING - lot : standing) - distance(agent, agent.target);
  if (
    !state.wait &&
    !isNarrowBetween(corridor, along - layout.extent, Math.max(along, state.anchor.along) + layout.extent)
  )
    return standing + members.gap[row] + (alongOf(state, members.place[row]) - state.anchor.along) / 10;
  const pastThroat = along - corridor.throat[sampleAt(corridor, along)];
  const offCentre = pastThroat < 0 ? OFF_CENTRE * Math.abs(members.across[row]) : 0;
  return (isWaiting ? WAITING : standing) + pastThroat - offCentre;
}
