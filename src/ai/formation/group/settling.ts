import { hypot } from '../../../math/scalar.ts';
import { boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { type Field, groundOf } from '../field.ts';
import { setMode } from '../member/mode.ts';
import { Station } from '../plan/corridor.ts';
import { advanceFit, beginFit, isFitted } from '../plan/fit.ts';
import type { Offsets } from '../plan/layout.ts';
import type { Plan } from '../plan/plan.ts';
import type { Fit } from '../plan/progress.ts';
import { pointOf, type Site, VACANT } from '../plan/site.ts';
import { vacanciesFor } from '../plan/vacancies.ts';
import { anchorAtEnd } from './anchor.ts';
import type { Cohort, Fitted, Group, Journey, Settling } from './group.ts';
import { reportAdjustment } from './outcomes.ts';
import { dealFor, dealPlaces, assignmentOf } from './places.ts';
import { claimsOf, enter, setFitted, setGroupHeading, setSite, siteOf, unplacedOf } from './state.ts';

/** Points of the corridor from which a shape among walls is measured. */
const STATIONS = 16;
/** Cells from the corridor's end to the farthest place. */
const CELLS_OUT = 8;
/** A shape is fitted to the ground this long before its first member gets to it. */
const NEAR_SECONDS = 1.5;
/** Rough microseconds for each place that is dealt, and for each that is only matched. */
const DEALING_WORK = 1.5;
const MATCHING_WORK = 0.7;
/** For fewer members than this, a deal is too little work to put off. */
const FEW = 400;

export function isNearGoal({ plan: { layout }, front, openEnd }: Journey): boolean {
  return openEnd - front < layout.extent + NEAR_SECONDS * layout.slowestSpeed;
}

/**
 * Chooses places in the site for those of the cohort who are still going, and starts fitting them to the ground, unless that is done.
 * Returns whether to `startSettling` in the same step. For a large cohort, each is work enough for one.
 */
export function fitPlaces(
  field: Field,
  group: Group,
  cohort: Cohort,
  journey: Journey,
  isThere: boolean,
): boolean {
  const rows = unplacedOf(field, cohort);
  const isResumed = cohort.fitted !== undefined;
  // A fit outlives those who leave meanwhile, and their places stay vacant.
  const { fit } =
    cohort.fitted && cohort.fitted.places.length >= rows.length
      ? cohort.fitted
      : setFitted(cohort, choosePlaces(field, group, cohort, journey, rows, isThere));
  return !fit && (isResumed || rows.length < FEW);
}

/** Takes the next slice of the cohort's fit. Returns the work that it took. */
export function continueFit(field: Field, group: Group, cohort: Cohort, fit: Fit): number {
  const work = advanceFit(field, fit, claimsOf(field));
  setFitted(cohort, afterSlice(group, cohort, cohort.fitted!.places, fit));
  return work;
}

function choosePlaces(
  field: Field,
  group: Group,
  cohort: Cohort,
  journey: Journey,
  rows: readonly number[],
  isThere: boolean,
): Fitted {
  const site = siteOf(group, cohort)!;
  const places = cohort.state.kind === 'settling' ? placesHeld(field, rows) : vacanciesFor(field, site, rows);
  // Even for a few, all who have no place yet are matched.
  if (cohort.state.kind !== 'settling' && rows.length < site.holders.length)
    field.budget.plans -= MATCHING_WORK * site.holders.reduce((count, row) => count + +(row === VACANT), 0);
  if (!isThere && !isNearGoal(journey)) return { places, fit: undefined, claim: undefined };
  const { plan } = journey;
  const hasFixedSpots = (other: Cohort): boolean =>
    !other.isBlocked &&
    other.party === cohort.party &&
    other.rows.some((row) => field.units.idle[row] || (other.state.kind === 'settling' && other.state.claim));
  const { fit, work } = beginFit(field, site, {
    plan,
    goal: group.leg.goal,
    places,
    own: new Set(rows),
    claims: claimsOf(field),
    mayMove: cohort.isBlocked || !group.cohorts.some(hasFixedSpots),
  });
  field.budget.plans -= work;
  return afterSlice(group, cohort, places, fit);
}

/** Members see nothing of a fit until it is done. */
function afterSlice(group: Group, cohort: Cohort, places: readonly number[], fit: Fit): Fitted {
  if (!isFitted(fit)) return { places, fit, claim: undefined };
  const { site } = fit;
  setSite(group, cohort, site);
  const spots = places.map((place) => pointOf(site.spots, place));
  return { places, fit: undefined, claim: boxAround(spots, site.layout.largestRadius) };
}

/** Deals the places that were fitted, and gives the members `mode`, if any. A host needs two calls. Returns the work that it took. */
export function startSettling(
  field: Field,
  group: Group,
  cohort: Cohort,
  journey: Journey,
  mode?: number,
): number {
  const { plan } = journey;
  const rows = unplacedOf(field, cohort);
  const site = siteOf(group, cohort)!;
  const { claim } = cohort.fitted!;
  const places = cohort.state.kind === 'settling' ? placesHeld(field, rows) : cohort.fitted!.places;
  const isAmongWalls =
    groundOf(field, plan.leader).terrain.wallsNear(claim ?? boxAround([site.centre], site.layout.extent))
      .length > 0;
  const isOffTheEnd = claim !== undefined && (isAmongWalls || journey.openEnd < plan.corridor.length);
  const state: Settling = {
    ...journey,
    kind: 'settling',
    anchor: anchorAtEnd(plan.corridor),
    places: offsetsOnCorridor(field, plan, site, isOffTheEnd),
    claim,
    isAmongWalls,
  };
  const assignment = assignmentOf(state, site);
  const deal = dealFor(field, cohort, assignment, rows, places);
  if (!deal) return DEALING_WORK * rows.length;
  if (mode !== undefined) for (const row of rows) setMode(field, row, mode);
  enter(field, group, cohort, state);
  setGroupHeading(group, site.heading);
  dealPlaces(field, assignment, deal);
  if (claim && !cohort.isBlocked) reportAdjustment(field, group, cohort);
  return DEALING_WORK * rows.length;
}

function placesHeld({ members }: Field, rows: readonly number[]): number[] {
  return rows.map((row) => members.place[row]).sort((a, b) => a - b);
}

/**
 * A shape may spill back along a winding way in. Measuring such places along the corridor gives them to the last
 * to come, so nobody walks past a place and has to push back out to it.
 */
function offsetsOnCorridor(
  field: Field,
  { corridor, leader }: Plan,
  { spots, layout }: Site,
  maySpill: boolean,
): Offsets {
  const end = new Station().moveTo(corridor, corridor.length);
  const { xs, ys } = spots;
  let furthest = 0;
  for (let place = 0; maySpill && place < xs.length; place++)
    furthest = Math.max(furthest, hypot(xs[place] - end.x, ys[place] - end.y));
  const reach = Math.min(corridor.length - (corridor.hops.at(-1)?.alongAfter ?? 0), 2 * furthest);
  const stations = Array.from({ length: maySpill ? STATIONS : 0 }, (_, at) => {
    const back = (reach * (at + 1)) / STATIONS;
    return { back, station: new Station().moveTo(corridor, corridor.length - back) };
  }).filter(({ station }) => Math.abs(end.rightTo(station.x, station.y)) > layout.spacing);
  const nearestTo = (spot: Vec2): (typeof stations)[number] => {
    let best = { back: 0, station: end };
    for (const each of stations)
      if (
        distance(each.station, spot) < distance(best.station, spot) &&
        groundOf(field, leader).navMesh.lineOfSight(each.station, spot)
      )
        best = each;
    return best;
  };

  const right = new Float64Array(xs.length);
  const forward = new Float64Array(xs.length);
  // In a host, one look serves all the places of a cell.
  const cell = furthest / CELLS_OUT;
  const looks = new Map<number, (typeof stations)[number]>();
  let nearest = { back: 0, station: end };
  for (let place = 0; place < xs.length; place++) {
    if (stations.length > 0) {
      const key =
        cell > 2 * layout.spacing
          ? Math.round((xs[place] - end.x) / cell) * 4 * CELLS_OUT + Math.round((ys[place] - end.y) / cell)
          : place;
      if (!looks.has(key)) looks.set(key, nearestTo(pointOf(spots, place)));
      nearest = looks.get(key)!;
    }
    right[place] = nearest.station.rightTo(xs[place], ys[place]);
    forward[place] = nearest.station.forwardTo(xs[place], ys[place]) - nearest.back;
  }
  return { right, forward };
}
