import { clamp, hypot } from '../../../math/scalar.ts';
import { type Box, boxAround, boxesTouch, distance, type Vec2 } from '../../../math/vector.ts';
import { meet } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf, secondsSince } from '../field.ts';
import { firmAlong, firmInWay, stanceOf, standsAlone } from '../ground/firm-units.ts';
import { canReach } from '../ground/ways.ts';
import { noteChange, Outcome } from '../member/mode.ts';
import { stillHolds } from '../member/wedged.ts';
import { hopAfter, sampleAt, secondsLeft, Station } from '../plan/corridor.ts';
import { sortIntoParties } from '../plan/parties.ts';
import { ROUNDABOUT, WATCH_SECONDS } from '../tuning.ts';
import type { BlockerWatch, Cohort, Done, Group, Planning, Underway } from './group.ts';
import {
  enter,
  isUnderway,
  partiesOf,
  partyOf,
  split,
  planOf,
  reconsider,
  replan,
  request,
} from './state.ts';

interface Change {
  readonly box: Box;
  readonly opened: boolean;
  readonly of?: 'patch' | 'link';
}

const station = new Station();

export function watchOver(field: Field, cohort: Cohort, firm: readonly number[], row: number): void {
  Object.assign(cohort.watch, { row, firm, stance: stanceAround(field, cohort, firm, row) });
  if (cohort.state.kind === 'planning') cohort.watch.tick = field.clock.tick;
}

/** Looks for units that have stopped on the cohort's way, or have left it. */
export function watchUnits(field: Field, group: Group, cohort: Cohort): void {
  const { state, watch } = cohort;
  if (secondsSince(field, watch.tick) < WATCH_SECONDS || !(isUnderway(state) || cohort.isBlocked)) return;
  // One that gave up in a jam has no refuge.
  if (state.kind === 'done' && !cohort.refuge)
    return mayHaveCleared(field, group, cohort, state) ? replan(field, group, cohort) : undefined;
  const isBarred = isUnderway(state) && (isNewlyBarred(field, state, watch) || facesShutLink(field, state));
  watch.tick = field.clock.tick;
  if (isBarred) return replan(field, group, cohort);
  if (isUnderway(state)) state.openEnd = openEndOf(field, group, state);
  const { fullExit } = planOf(cohort)!.route;
  const hasRoom = fullExit !== undefined && field.roomAt(watch.row, fullExit) !== undefined;
  if (hasRoom || stanceAround(field, cohort, watch.firm, watch.row) !== watch.stance)
    request(field, group, cohort, 'probe');
}

/** A jam is worth another try once something has changed, unless another group is still trying to get through it. */
function mayHaveCleared(field: Field, group: Group, { rows }: Cohort, { tick, plan }: Done): boolean {
  if (stillHolds(field, tick)) return false;
  const { units, neighbours } = field;
  const positions = rows.map((row) => positionOf(field, row));
  let isPlugged = false;
  neighbours.forEachIn(boxAround(positions, 2 * plan.layout.spacing), (row) => {
    isPlugged ||= !units.idle[row] && units.group[row] !== group.id && meet(units, rows[0], row);
  });
  return !isPlugged;
}

/** Has only those cohorts plan again for which a change of ground can matter. */
export function watchGround(field: Field, changes: readonly Change[]): void {
  noteChange(field);
  for (const group of field.groups.values()) {
    const { members, leg } = group;
    if (sortIntoParties(field, members, leg.goal).length !== partiesOf(leg).length) reconsider(group);
    for (const cohort of group.cohorts) {
      const parted = walledOff(field, group, cohort, changes);
      if (parted.length > 0) split(field, group, cohort, parted);
    }
    for (const cohort of group.cohorts) {
      const { state, refuge } = cohort;
      if (state.kind === 'planning') {
        if (!canGoOn(field, state, changes))
          enter(field, group, cohort, { ...state, draft: { layout: state.draft.layout } });
        continue;
      }
      // By a link, a change anywhere may shorten the way.
      const hasLinks = field.ground.links.length > 0 && !field.units.flies[cohort.rows[0]];
      const waitingGround = refuge && boxAround([refuge.centre], refuge.layout.extent);
      const touches = ({ box, of, opened }: Change): boolean =>
        of === 'link'
          ? !opened &&
            isUnderway(state) &&
            state.plan.corridor.hops.some(({ from }) =>
              boxesTouch(box, boxAround([from], state.plan.layout.spacing)),
            )
          : isUnderway(state)
            ? touchesWay(state, box)
            : waitingGround !== undefined && boxesTouch(box, waitingGround);
      const mayGain = (box: Box): boolean =>
        cohort.isBlocked || (isUnderway(state) && (hasLinks || mayImprove(field, state, box)));
      if (changes.some(touches)) replan(field, group, cohort);
      else if (changes.some(({ box, opened }) => opened && mayGain(box)))
        request(field, group, cohort, 'probe');
    }
  }
}

/** Those who sit in the shape, waiting for the rest, have not arrived if a change parts them from the goal. */
function walledOff(field: Field, group: Group, cohort: Cohort, changes: readonly Change[]): number[] {
  const { units, members } = field;
  const { site } = partyOf(group, cohort);
  if (!site || cohort.isBlocked || group.leg.end) return [];
  const ground = boxAround([site.centre, group.leg.goal], 2 * site.layout.extent + site.layout.spacing);
  if (!changes.some(({ box }) => boxesTouch(box, ground))) return [];
  return cohort.rows.filter((row) => {
    if (!units.idle[row] || members.outcome[row] === Outcome.Arrived) return false;
    const { navMesh } = groundOf(field, row);
    const nearest = navMesh.nearestPoint(group.leg.goal, { width: 2 * units.radius[row] });
    return !nearest || !canReach(field, row, nearest);
  });
}

/** For a cohort that waits, being knocked out of where it was shut in is a change too. */
function stanceAround(field: Field, { state }: Cohort, firm: readonly number[], row: number): number {
  return (
    stanceOf(field, firm, row) +
    (state.kind === 'done' ? field.members.spotX[row] + field.members.spotY[row] : 0)
  );
}

function isNewlyBarred(field: Field, { plan, rear }: Underway, { tick, row }: BlockerWatch): boolean {
  if (field.idleCount.idleTick < tick) return false;
  const { points, length, links } = plan.route;
  const radius = plan.layout.largestRadius;
  const bars = (firm: number): boolean =>
    Math.max(field.members.idleTick[firm], field.members.restTick[firm]) >= tick &&
    !standsAlone(field, firm, row, radius);
  // Within the shape each finds its own way, but not over a link.
  if (rear > length - plan.layout.extent && !hopAfter(plan.corridor, rear)) return false;
  for (let at = 1, passed = 0; at < points.length; at++) {
    if (links?.some(({ index }) => index === at - 1)) continue;
    passed += distance(points[at - 1], points[at]);
    if (passed > rear && firmAlong(field, row, points[at - 1], points[at], radius).some(bars)) return true;
  }
  return false;
}

function facesShutLink(field: Field, { plan: { corridor, leader }, rear }: Underway): boolean {
  const isCovered = (end: Vec2): boolean =>
    firmInWay(field, leader, end, end, field.units.radius[leader]).length > 0;
  return corridor.hops.some(
    ({ along, from, to }) => rear <= along && (isCovered(from) || !field.roomAt(leader, to)),
  );
}

/** How far the corridor runs before the idle units, if any, that cover its end. */
function openEndOf(
  { neighbours, units }: Field,
  group: Group,
  { plan: { corridor, layout, leader }, front }: Underway,
): number {
  let along = corridor.length;
  for (let isCovered = true; isCovered && along > front;) {
    isCovered = false;
    const box = boxAround([station.moveTo(corridor, along)], layout.spacing);
    neighbours.forEachIn(
      box,
      (row) =>
        (isCovered ||= units.idle[row] > 0 && units.group[row] !== group.id && meet(units, leader, row)),
    );
    if (isCovered) along -= 2 * layout.spacing;
  }
  return along;
}

/** A plan, from where its last member is. */
type WayLeft = Pick<Underway, 'plan' | 'rear'>;

/** Whether ground that has opened in the box could give a much better way. */
function mayImprove(field: Field, way: WayLeft, box: Box): boolean {
  const { fastest, isUniform } = groundOf(field, way.plan.leader);
  return isUniform ? mayShorten(way, box) : mayHasten(way, box, fastest);
}

function mayShorten({ plan: { corridor, route }, rear }: WayLeft, box: Box): boolean {
  const here = station.moveTo(corridor, Math.max(0, rear));
  const end = route.points.at(-1)!;
  const left = corridor.length - Math.max(0, rear);
  const nearest = { x: clamp(here.x, box.minX, box.maxX), y: clamp(here.y, box.minY, box.maxY) };
  const middle = { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
  return (
    left > ROUNDABOUT * distance(here, end) &&
    distance(here, nearest) + distance(middle, end) < left + distance(middle, nearest)
  );
}

/** Whether a way through the box could be much quicker, if all of it were on the fastest ground. */
function mayHasten({ plan: { corridor, route }, rear }: WayLeft, box: Box, fastest: number): boolean {
  const toBox = ({ x, y }: Vec2): number =>
    hypot(x - clamp(x, box.minX, box.maxX), y - clamp(y, box.minY, box.maxY));
  const least = toBox(station.moveTo(corridor, Math.max(0, rear))) + toBox(route.points.at(-1)!);
  return (ROUNDABOUT * least) / fastest < secondsLeft(corridor, rear, 1);
}

function touchesWay({ plan: { corridor, layout }, rear }: WayLeft, box: Box): boolean {
  const { x, y, step, hops } = corridor;
  const gapAt = (at: number): number =>
    Math.max(box.minX - x[at], x[at] - box.maxX, box.minY - y[at], y[at] - box.maxY) -
    2 * layout.largestRadius;
  const [first, last] = [sampleAt(corridor, rear), x.length - 1];
  if (Math.min(gapAt(first), gapAt(last)) <= layout.extent) return true;
  const aside = Math.max(-layout.minRight, layout.maxRight);
  for (let at = first + 1; at < last; at++) {
    const gap = gapAt(at) - aside;
    if (gap <= 0) return true;
    // Smoothing may stretch a step, but only a link jumps.
    if (hops.length === 0) at += Math.floor(gap / (2 * step));
  }
  return false;
}

/** A host may take a second to plan, and must not start again at every edit that is nowhere near its way. */
function canGoOn(field: Field, { draft }: Planning, changes: readonly Change[]): boolean {
  const plan = draft.plan ?? draft.routing?.best;
  if (!plan || plan.route.end === 'cutOff') return false;
  const way = { plan, rear: 0 };
  return !changes.some(
    ({ box, of, opened }) => of === 'link' || touchesWay(way, box) || (opened && mayImprove(field, way, box)),
  );
}
