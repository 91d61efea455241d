import { hypot } from '../../../math/scalar.ts';
import { wrapAngle } from '../../../math/trig.ts';
import { distance } from '../../../math/vector.ts';
import { LARGE_COHORT, searchWork } from '../budget.ts';
import { centreOf, type Field, groundOf, positionOf } from '../field.ts';
import { findRoute } from '../ground/routes.ts';
import { locate, locateAfresh, locateFromGoal } from '../member/locate.ts';
import { Mode, setMode } from '../member/mode.ts';
import { aimBehindTarget, isChasing } from '../orders/follow.ts';
import { secondsLeft } from '../plan/corridor.ts';
import { advanceDraft, siteFor } from '../plan/draft.ts';
import type { Plan } from '../plan/plan.ts';
import { leaderOf, type PlanRequest } from '../plan/route.ts';
import { VACANT } from '../plan/site.ts';
import { allowTime } from '../recovery.ts';
import { ROUNDABOUT } from '../tuning.ts';
import { anchorAtEnd, anchorOver, headingOf } from './anchor.ts';
import type { Cohort, Group, Journey, Marching, Planning } from './group.ts';
import { letOut } from './letting-out.ts';
import { reportAdjustment } from './outcomes.ts';
import { dealFor, dealPlaces, redealPlaces, assignmentOf, tradingEnd } from './places.ts';
import { continueFit, fitPlaces, startSettling } from './settling.ts';
import {
  enter,
  isUnderway,
  noteWay,
  partyMembers,
  partyOf,
  planOf,
  replan,
  request,
  setGroupHeading,
  setSite,
  siteOf,
  split,
  takeJob,
  unplacedOf,
} from './state.ts';
import { watchOver } from './watch.ts';

/** Rough microseconds that any step costs. */
const FIXED_WORK = 10;
/** The same for each member that sets out. Among walls, locating it takes some lines of sight. */
const STARTING_WORK = 1.7;

/** Takes waiting groups through their planning, a step at a time, as far as this tick's budget goes. */
export function runPlanning(field: Field): void {
  const { budget } = field;
  const whole = budget.plans;
  let largest = 0;
  for (const id of field.toPlan) {
    const group = field.groups.get(id);
    for (let cohort; (cohort = group && nextCohort(field, group));) {
      // The next step may well be as large as an earlier one.
      if (budget.plans <= largest || budget.plans < roomFor(field, cohort, whole)) return;
      const work = takeStep(field, group!, cohort);
      budget.plans -= FIXED_WORK + work;
      largest = Math.max(largest, work);
    }
    field.toPlan.delete(id);
  }
}

/** The budget that must be left for the cohort's next step. One that is larger than any budget gets a tick to itself. */
function roomFor(field: Field, { state, fitted, rows }: Cohort, whole: number): number {
  const draft = state.kind === 'planning' ? state.draft : undefined;
  if (fitted?.fit || draft?.sorting) return 0;
  // A formation's route among surfaces or links takes several searches. Other steps take about a microsecond a member.
  const isLong = draft?.layout && !draft.plan && rows.length > 1 && groundOf(field, rows[0]).navMesh.hasCosts;
  return Math.min(whole, Math.max(rows.length, isLong ? 0.8 * whole : 0));
}

/** Nothing may come between a fit and its deal, or two could take the same places. */
function nextCohort(field: Field, { cohorts }: Group): Cohort | undefined {
  return (
    cohorts.find((each) => each.fitted && hasWork(field, each)) ??
    cohorts.find((each) => hasWork(field, each))
  );
}

/** Those who are on a link are planned for as they come off it. */
function hasWork({ units }: Field, { state, job, rows }: Cohort): boolean {
  return state.kind === 'planning' ? rows.some((row) => !units.onLink[row]) : job !== undefined;
}

function requestOf(field: Field, { order, leg, heading, members }: Group, { hadWay }: Cohort): PlanRequest {
  return {
    goal: leg.goal,
    formation: order.formation,
    facing: leg.facing,
    heading: heading ?? field.units.heading[members[0]],
    from: hadWay ? undefined : leg.from,
  };
}

/** Returns the work that it took. */
function takeStep(field: Field, group: Group, cohort: Cohort): number {
  const { state, rows } = cohort;
  if (cohort.fitted?.fit) return continueFit(field, group, cohort, cohort.fitted.fit);
  const job = takeJob(cohort);
  if (state.kind === 'planning') {
    if (rows.some((row) => field.units.onLink[row])) {
      split(
        field,
        group,
        cohort,
        rows.filter((row) => field.units.onLink[row]),
      );
      return 0;
    }
    return draftPlan(field, group, cohort, state);
  }
  if (job === 'probe') return searchWork(field, rows, probe(field, group, cohort));
  if (!isUnderway(state)) return 0;
  if (job === 'fit') {
    const work = fitPlaces(field, group, cohort, state, true)
      ? startSettling(field, group, cohort, state)
      : 0;
    if (cohort.state === state) request(field, group, cohort, job);
    return work;
  }
  redealPlaces(field, assignmentOf(state, siteOf(group, cohort)), rows);
  return 0.8 * rows.length;
}

function draftPlan(field: Field, group: Group, cohort: Cohort, state: Planning): number {
  const { task } = group.order;
  if (task.kind === 'follow' && task.unaimedGap !== undefined) return aimBehindTarget(field, group, task);
  const going = unplacedOf(field, cohort);
  const rows = going.length > 0 ? going : cohort.rows;
  const { draft, work, others, finished } = advanceDraft(
    field,
    requestOf(field, group, cohort),
    rows,
    state.draft,
  );
  const { plan } = draft;
  if (plan && going.length > 0 && !state.draft.plan && letOut(field, group, plan)) {
    enter(field, group, cohort, { ...state, draft: { layout: draft.layout } });
    return work;
  }
  // Those who are in the shape already must not be counted as blocked with the rest.
  if (plan && (going.length === 0 || (plan.route.end === 'cutOff' && going.length < cohort.rows.length))) {
    if (going.length > 0) split(field, group, cohort, going);
    enter(field, group, cohort, { kind: 'done', plan, tick: field.clock.tick });
    return work;
  }
  if (finished) return STARTING_WORK * going.length + start(field, group, cohort, state, finished, going);
  if (others) split(field, group, cohort, others);
  enter(field, group, cohort, { ...state, draft });
  return work;
}

/** Returns the work of any deal that it makes in the site. */
function start(
  field: Field,
  group: Group,
  cohort: Cohort,
  planning: Planning,
  plan: Plan,
  going: readonly number[],
): number {
  const { members, clock } = field;
  const { corridor, layout } = plan;
  noteWay(field, cohort, plan.route.end !== 'cutOff');
  allowTime(field, group, plan, layout.slowestSpeed);
  watchOver(field, cohort, plan.route.firm, plan.leader);
  if (cohort.isBlocked ? !cohort.fitted : !siteOf(group, cohort)) {
    setSite(
      group,
      cohort,
      siteFor(field, requestOf(field, group, cohort), plan, partyMembers(group, cohort)),
    );
    if (!cohort.isBlocked && distance(plan.centre, group.leg.goal) > 0)
      reportAdjustment(field, group, cohort);
  }

  // When the goal is among them, each walks straight to its place: there is no way to share.
  const spread = spreadOf(field, going);
  const isInShape = group.heading !== undefined;
  const isGathering =
    corridor.hops.length === 0 && corridor.length < spread && !(isInShape && spread < layout.extent);
  const { draft } = planning;
  let [alongSum, front, rear] = [0, -Infinity, Infinity];
  for (const row of going) {
    if (isGathering) locateFromGoal(field, corridor, row);
    else if (!draft.isLocated || hasJumped(field, plan, row)) locateAfresh(field, plan, row);
    alongSum += Math.min(members.along[row], layout.extent);
    front = Math.max(front, members.along[row]);
    rear = Math.min(rear, members.along[row]);
  }
  if (!isGathering && !draft.isLocated && !cohort.fitted && going.length >= LARGE_COHORT) {
    enter(field, group, cohort, { ...planning, draft: { ...draft, isLocated: true } });
    return 0;
  }

  const mustWheel =
    isInShape && Math.abs(wrapAngle(plan.facing - group.heading!)) * layout.extent > layout.spacing;
  const marches =
    !isGathering && keepsShape(group, cohort, going) && (corridor.length >= layout.spacing || mustWheel);
  const journey: Journey = {
    plan,
    anchor: marches ? anchorOver(plan, alongSum / going.length, group.heading) : anchorAtEnd(corridor),
    speed: layout.slowestSpeed,
    front,
    rear,
    openEnd: corridor.length,
    lane: undefined,
    wait: undefined,
    dealTick: clock.tick,
    tradesUntil: tradingEnd(field, plan),
    progressTick: clock.tick,
    insistsUntil: 0,
  };
  if (!marches && !fitPlaces(field, group, cohort, journey, isGathering)) return 0;
  if (!marches) return startSettling(field, group, cohort, journey, isGathering ? Mode.Settle : Mode.Queue);
  const state: Marching = {
    kind: 'marching',
    ...journey,
    places: layout,
    holders: new Int32Array(going.length).fill(VACANT),
  };
  const assignment = assignmentOf(state, undefined);
  const deal = dealFor(
    field,
    cohort,
    assignment,
    going,
    going.map((_, place) => place),
  );
  if (!deal) return 0;
  for (const row of going) setMode(field, row, Mode.Queue);
  enter(field, group, cohort, state);
  setGroupHeading(group, headingOf(state));
  dealPlaces(field, assignment, deal);
  return 0;
}

/** Follows a member that was located a step ago, and says whether it is too far from there for that to be trusted. */
function hasJumped(field: Field, { corridor, layout }: Plan, row: number): boolean {
  const { along, across } = field.members;
  const wasAlong = along[row];
  const wasAcross = across[row];
  locate(field, corridor, row);
  return hypot(along[row] - wasAlong, across[row] - wasAcross) > 2 * layout.spacing;
}

/** Only the main body marches in shape. Those who are to meet it, or who chase something, make haste. */
function keepsShape(group: Group, cohort: Cohort, going: readonly number[]): boolean {
  const { order } = group;
  const isHurried = order.pace === 'rush' || order.formation?.loose || isChasing(group);
  const isMainBody = going.length > 1 && 2 * going.length > partyMembers(group, cohort).length;
  return !isHurried && isMainBody && !partyOf(group, cohort).site?.holders.some((row) => row !== VACANT);
}

/** Something that barred the way has changed. Plans again only if there is now a better one, so as not to stir anyone. */
function probe(field: Field, group: Group, cohort: Cohort): number {
  const { state, isBlocked } = cohort;
  const { route, layout, corridor } = planOf(cohort)!;
  const speed = layout.slowestSpeed;
  const rows = cohort.rows.filter((row) => (isBlocked || !field.units.idle[row]) && !field.units.onLink[row]);
  if (rows.length === 0) return 0;
  const leader = leaderOf(field, rows, centreOf(field, rows));
  const { goal } = group.leg;
  const way = findRoute(field, leader, positionOf(field, leader), goal, {
    width: 2 * field.units.radius[leader],
    speed,
  });
  const left = isUnderway(state) ? secondsLeft(corridor, field.members.along[leader], speed) : 0;
  const gain = distance(route.points.at(-1)!, goal) - distance(way.points.at(-1)!, goal);
  const isShorter = ROUNDABOUT * way.cost + (layout.extent + 2 * layout.spacing) / speed < left;
  if ((way.end === 'cutOff') !== isBlocked || gain > 2 * layout.spacing || isShorter)
    replan(field, group, cohort);
  else watchOver(field, cohort, way.firm, leader);
  return way.work;
}

function spreadOf(field: Field, rows: readonly number[]): number {
  const { x, y } = field.units;
  const centre = centreOf(field, rows);
  return rows.reduce((sum, row) => sum + hypot(x[row] - centre.x, y[row] - centre.y), 0) / rows.length;
}
