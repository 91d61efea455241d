import type { Vec2 } from '../../../math/vector.ts';
import { constant } from '../../../world/plain-data.ts';
import { centreOf, type Field, positionOf, without } from '../field.ts';
import { isRooted, Mode, NO_COHORT, noteChange, Outcome, setMode, standHere } from '../member/mode.ts';
import type { Order } from '../orders/order.ts';
import type { Claim } from '../plan/free-ground.ts';
import { sortIntoParties } from '../plan/parties.ts';
import type { Plan } from '../plan/plan.ts';
import { leaderOf } from '../plan/route.ts';
import { type Site, VACANT } from '../plan/site.ts';
import type * as Data from './group.ts';

// Everywhere else these are readonly.
type Writable<Shape> = { -readonly [Key in keyof Shape]: Shape[Key] };
type Party = Writable<Data.Party>;
type Leg = Writable<Data.Leg>;
type Cohort = Writable<Data.Cohort>;
type Group = Writable<Omit<Data.Group, 'leg'>> & { leg: Leg };

export function isUnderway(state: Cohort['state']): state is Data.Underway {
  return state.kind === 'marching' || state.kind === 'settling';
}

export function planOf({ state }: Cohort): Plan | undefined {
  return state.kind === 'planning' ? undefined : state.plan;
}

/** Those who are not in the shape yet. */
export function unplacedOf({ units }: Field, { rows }: Cohort): number[] {
  return rows.filter((row) => !units.idle[row]);
}

export function allHadWay({ cohorts }: Group): boolean {
  return cohorts.every(({ hadWay }) => hadWay);
}

export function siteOf(group: Group, cohort: Cohort): Site | undefined {
  return cohort.isBlocked ? cohort.refuge : partyOf(group, cohort).site;
}

export function partiesOf(leg: Leg): Data.Party[] {
  return [leg, ...leg.otherParties];
}

export function partyOf({ leg }: Group, { party }: Cohort): Data.Party {
  return party === 0 ? leg : leg.otherParties[party - 1];
}

/** All who are to stand in one shape with the cohort. */
export function partyMembers({ leg, members, cohorts }: Group, { party }: Cohort): readonly number[] {
  if (leg.otherParties.length === 0) return members;
  return cohorts.flatMap((cohort) => (cohort.party === party ? cohort.rows : [])).sort((a, b) => a - b);
}

/** The site in which the member has its place, even after its group has been stopped. */
export function siteOfMember({ members }: Field, { leg }: Group, row: number): Site | undefined {
  return (leg.otherParties.find(({ site }) => site?.holders[members.place[row]] === row) ?? leg).site;
}

export function cohortOf({ members }: Field, group: Group | undefined, row: number): Data.Cohort | undefined {
  return group?.cohorts.find(({ id }) => id === members.cohort[row]);
}

export function claimsOf({ groups }: Field): Claim[] {
  const claims: Claim[] = [];
  for (const { cohorts } of groups.values())
    for (const { state, rows } of cohorts)
      if (state.kind === 'settling' && state.claim) claims.push({ box: state.claim, rows });
  return claims;
}

/** A group with no members yet, and nowhere to go. */
export function createGroup(field: Field, id: number, order: Order): Data.Group {
  const leg = createLeg(field, { x: 0, y: 0 }, undefined, undefined);
  const group = { id, members: [], order, leg, cohorts: [], heading: undefined, nextCohortId: 0 };
  field.groups.set(id, group);
  return group;
}

/** `heading` is that of the shape in which the members stand, if the order leaves them in it. */
export function setOrder(group: Group, order: Order, heading: number | undefined): void {
  group.order = order;
  group.heading = heading;
}

/** The same order again changes nothing, except that the game is told afresh. */
export function repeatOrder({ leg }: Group): void {
  leg.end = undefined;
  for (const party of partiesOf(leg)) noteAdjustment(party, undefined);
}

export function addMembers(field: Field, group: Group, rows: readonly number[]): void {
  for (const row of rows) field.units.group[row] = group.id;
  group.members = [...group.members, ...rows].sort((a, b) => a - b);
}

export function removeMembers(field: Field, group: Group, rows: readonly number[]): void {
  const { units, groups } = field;
  for (const row of rows) units.group[row] = -1;
  group.members = rows.length === group.members.length ? [] : without(group.members, rows);
  if (group.members.length === 0) return void groups.delete(group.id);
  leaveCohorts(field, group, rows);
  for (const cohort of group.cohorts) handOver(field, group, cohort);
}

/** Plans and watches see the ground as one member does. The row of one who has gone may pass to any kind of unit. */
function handOver(field: Field, { id }: Group, cohort: Cohort): void {
  const { state, fitted, watch, rows } = cohort;
  const hasGone = (row: number): boolean => field.units.group[row] !== id;
  const heirTo = (row: number): number => leaderOf(field, rows, positionOf(field, row));
  const ledOn = (plan: Plan): Plan => constant({ ...plan, leader: heirTo(plan.leader) });
  if (hasGone(watch.row)) watch.row = heirTo(watch.row);
  if (state.kind !== 'planning' && hasGone(state.plan.leader))
    cohort.state = { ...state, plan: ledOn(state.plan) };
  if (fitted?.fit && hasGone(fitted.fit.plan.leader))
    cohort.fitted = { ...fitted, fit: { ...fitted.fit, plan: ledOn(fitted.fit.plan) } };
}

/** Starts the group toward a new goal. The game is told afresh who has arrived. */
export function beginLeg(
  field: Field,
  group: Group,
  goal: Vec2,
  facing: number | undefined,
  from?: Vec2,
): void {
  const { outcome, freed, spotsLost, hasJammed } = field.members;
  group.leg = createLeg(field, goal, facing, from);
  for (const row of group.members) {
    if (outcome[row] === Outcome.Arrived) outcome[row] = Outcome.None;
    freed[row] = spotsLost[row] = hasJammed[row] = 0;
  }
  layOutAgain(field, group, false);
}

export function endLeg({ leg }: Group, end: Leg['end']): void {
  leg.end = end;
}

export function noteArrival(field: Field, { leg }: Group): void {
  leg.arrivalTick = field.clock.tick;
  noteChange(field);
}

export function noteAdjustment(party: Party, to: Vec2 | undefined): void {
  party.adjustedTo = to;
}

/** Starts an order under which each member goes its own way. */
export function beginFight(field: Field, group: Group): void {
  group.leg = createLeg(field, centreOf(field, group.members), undefined, undefined);
  group.cohorts = [];
  group.heading = undefined;
}

/** Takes members out of their cohorts, to fight or because they are rooted. */
export function breakOff(field: Field, group: Group, rows: readonly number[]): void {
  if (rows.length === 0) return;
  const { cohort: cohortIds, outcome } = field.members;
  leaveCohorts(field, group, rows);
  for (const row of rows) {
    cohortIds[row] = NO_COHORT;
    if (outcome[row] === Outcome.Arrived) outcome[row] = Outcome.None;
  }
  group.leg.end = undefined;
}

/** Brings them back. If any of the rest have arrived meanwhile, the shape stays as it is. */
export function regroup(field: Field, group: Group, away: readonly number[]): void {
  const rows = away.filter((row) => !isRooted(field, row));
  if (rows.length === 0) return;
  noteChange(field);
  const hasArrived = (row: number): boolean => field.members.outcome[row] === Outcome.Arrived;
  if (group.leg.otherParties.length === 0 && group.members.some(hasArrived))
    return void addCohort(field, group, rows, { party: 0, hadWay: true });
  group.heading = undefined;
  group.leg = { ...group.leg, from: undefined };
  layOutAgain(field, group, group.cohorts.length > 0 && allHadWay(group));
}

/** Ends the group's order. Its members stand where they are, and it keeps its shape for the next. */
export function stopGroup(field: Field, group: Group): void {
  group.order = { ...group.order, task: { kind: 'stop' } };
  group.cohorts = [];
  group.leg.end = 'rested';
  for (const row of group.members) {
    field.members.spotHeading[row] = field.units.heading[row];
    standHere(field, row);
  }
}

/** Plans for the whole group from the start, as its number has changed. */
export function layOutAgain(field: Field, group: Group, hadWay: boolean = allHadWay(group)): void {
  group.leg.site = undefined;
  group.leg.isStale = false;
  group.leg.tick = field.clock.tick;
  // Orders that come faster than plans must not keep the members waiting for ever.
  const [first] = group.cohorts;
  group.cohorts = [];
  const marchers = group.members.filter((row) => !field.members.fights[row] && !isRooted(field, row));
  for (const row of group.members) {
    if (!isRooted(field, row) || field.members.fights[row]) continue;
    field.members.cohort[row] = NO_COHORT;
    setMode(field, row, Mode.Idle);
  }
  const parties = marchers.length > 0 ? sortIntoParties(field, marchers, group.leg.goal) : [];
  group.leg.otherParties = parties.slice(1).map(() => ({ site: undefined, adjustedTo: undefined }));
  const since = first?.state.kind === 'planning' ? first.state.tick : undefined;
  parties.forEach((rows, party) => addCohort(field, group, rows, { party, hadWay }, since));
}

/** Call when a member's body has changed. A group that has not finished plans again at its next review. */
export function reconsider(group: Group): void {
  group.leg.isStale ||= group.cohorts.some(isUnfinished);
}

/** Plans for the bodies that the members have now. Once any has been reported as arrived, the shape stays as it is. */
export function refresh(field: Field, group: Group): void {
  const unfinished = group.cohorts.filter(isUnfinished);
  const hasArrived = (row: number): boolean => field.members.outcome[row] === Outcome.Arrived;
  if (unfinished.length > 0 && !group.members.some(hasArrived)) return layOutAgain(field, group);
  group.leg.isStale = false;
  group.leg.tick = field.clock.tick;
  for (const cohort of unfinished) replan(field, group, cohort);
}

function isUnfinished({ state, isBlocked }: Cohort): boolean {
  return state.kind !== 'done' || isBlocked;
}

export function closeUpAt({ leg }: Group, tick: number): void {
  leg.closesUpAt = tick;
}

/** Forms up again where it stands, even if what kept it off its goal has gone. */
export function closeUp(field: Field, group: Group): void {
  const { site, goal, otherParties } = group.leg;
  group.leg = {
    ...group.leg,
    goal: site && otherParties.length === 0 ? site.centre : goal,
    closesUpAt: Infinity,
  };
  layOutAgain(field, group);
}

/** Plans again for those of the cohort who are not in the shape yet. */
export function replan(field: Field, group: Group, cohort: Cohort): void {
  const going = cohort.isBlocked ? cohort.rows : unplacedOf(field, cohort);
  vacate(field, group, cohort, going);
  for (const row of going) setMode(field, row, Mode.Await);
  cohort.refuge = undefined;
  enter(field, group, cohort, { kind: 'planning', tick: field.clock.tick, draft: {} });
}

/** Takes the plan's word for whether the cohort has a way. */
export function noteWay(field: Field, cohort: Cohort, hasWay: boolean): void {
  if (!cohort.isBlocked) cohort.blockedTick = field.clock.tick;
  cohort.isBlocked = !hasWay;
  cohort.hadWay ||= hasWay;
}

/** Where the cohort is to stand: with the rest of its party or, if it is blocked, by itself. */
export function setSite(group: Group, cohort: Cohort, site: Site): void {
  const party: Party = partyOf(group, cohort);
  if (cohort.isBlocked) cohort.refuge = site;
  else party.site = site;
  if (!cohort.isBlocked && cohort.party === 0) group.leg.facing = site.heading;
}

/** Slides the goal and the whole site, for a group that keeps up with something. */
export function moveSite({ members }: Field, { leg, members: rows }: Group, dx: number, dy: number): void {
  leg.goal = { x: leg.goal.x + dx, y: leg.goal.y + dy };
  for (const party of partiesOf(leg) as Party[]) {
    const site = party.site!;
    const spots = { xs: site.spots.xs.map((x) => x + dx), ys: site.spots.ys.map((y) => y + dy) };
    party.site = { ...site, centre: { x: site.centre.x + dx, y: site.centre.y + dy }, spots };
  }
  for (const row of rows) {
    members.spotX[row] += dx;
    members.spotY[row] += dy;
  }
}

export function setFitted(cohort: Cohort, fitted: Data.Fitted): Data.Fitted {
  return (cohort.fitted = fitted);
}

export function setDeal(cohort: Cohort, deal: Data.Deal): void {
  cohort.deal = deal;
}

export function setGroupHeading(group: Group, heading: number): void {
  group.heading = heading;
}

/** Makes a new cohort of some of another's members. */
export function split(field: Field, group: Group, cohort: Cohort, rows: readonly number[]): Data.Cohort {
  leave(field, group, cohort, rows);
  // They have been without a way for as long as the rest, and the game must hear of it in time.
  const { isBlocked, blockedTick } = cohort;
  return Object.assign(addCohort(field, group, rows, cohort), { isBlocked, blockedTick });
}

function leaveCohorts(field: Field, group: Group, rows: readonly number[]): void {
  for (const cohort of group.cohorts)
    leave(
      field,
      group,
      cohort,
      rows.filter((row) => field.members.cohort[row] === cohort.id),
    );
}

function leave(field: Field, group: Group, cohort: Cohort, rows: readonly number[]): void {
  vacate(field, group, cohort, rows);
  cohort.rows = without(cohort.rows, rows);
  if (cohort.rows.length === 0) group.cohorts = group.cohorts.filter((other) => other !== cohort);
}

export function enter(field: Field, group: Group, cohort: Cohort, state: Cohort['state']): void {
  cohort.state = state;
  cohort.job = cohort.fitted = cohort.deal = undefined;
  if (state.kind !== 'planning') return;
  field.toPlan.add(group.id);
  group.leg.end = undefined;
}

/** A fit cannot wait, so no other job takes its place. */
export function request(field: Field, group: Group, cohort: Cohort, job: Cohort['job']): void {
  if (cohort.job !== 'fit') cohort.job = job;
  field.toPlan.add(group.id);
}

export function takeJob(cohort: Cohort): Cohort['job'] {
  const { job } = cohort;
  cohort.job = undefined;
  return job;
}

function createLeg(
  { clock: { tick } }: Field,
  goal: Vec2,
  facing: number | undefined,
  from: Vec2 | undefined,
): Leg {
  return {
    goal,
    from,
    tick,
    facing,
    limit: { until: 0, since: -1 },
    site: undefined,
    adjustedTo: undefined,
    otherParties: [],
    arrivalTick: tick,
    closesUpAt: Infinity,
    isStale: false,
    end: undefined,
  };
}

function addCohort(
  field: Field,
  group: Group,
  rows: readonly number[],
  { party, hadWay }: Pick<Cohort, 'party' | 'hadWay'>,
  tick: number = field.clock.tick,
): Cohort {
  const state: Data.Planning = { kind: 'planning', tick, draft: {} };
  const cohort: Cohort = {
    id: group.nextCohortId++,
    rows,
    party,
    state,
    hadWay,
    isBlocked: false,
    blockedTick: 0,
    refuge: undefined,
    watch: { tick: 0, row: rows[0], firm: [], stance: 0 },
    job: undefined,
    fitted: undefined,
    deal: undefined,
  };
  for (const row of rows) {
    field.members.cohort[row] = cohort.id;
    setMode(field, row, Mode.Await);
  }
  group.cohorts = [...group.cohorts, cohort];
  enter(field, group, cohort, state);
  return cohort;
}

function vacate({ members }: Field, group: Group, cohort: Cohort, rows: readonly number[]): void {
  const holders = cohort.state.kind === 'marching' ? cohort.state.holders : siteOf(group, cohort)?.holders;
  for (const row of rows) if (holders?.[members.place[row]] === row) holders[members.place[row]] = VACANT;
}
