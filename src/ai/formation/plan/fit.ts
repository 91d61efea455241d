import { clamp } from '../../../math/scalar.ts';
import { cos, sin } from '../../../math/trig.ts';
import { between, boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { Occupancy } from '../../../world/crowd/occupancy.ts';
import { WALL_CLEARANCE } from '../../../world/unit-columns.ts';
import type { NavMesh } from '../../navigation/nav-mesh.ts';
import { PLAN_SLICE } from '../budget.ts';
import { type Field, groundOf } from '../field.ts';
import type { Band } from '../shapes/shape.ts';
import { CLUSTER_SPACING, LONGEST_WALK_TO_PLACE } from '../tuning.ts';
import { chooseCentre } from './centre.ts';
import { type Claim, FreeGround } from './free-ground.ts';
import { beginSpotSearch, nextSpot } from './free-spots.ts';
import { beginPacking, packNext } from './pack.ts';
import type { Plan } from './plan.ts';
import type { Fit } from './progress.ts';
import { createSite, moveSpot, pointOf, type Site } from './site.ts';

/** About this many places of a band get a search of their own: for a way there, and in a ring for a spot nearby. */
const SEARCHES = 40;
/** Spacings. One look this far for walls serves the next few places too. */
const FAR_LOOK = 6;
/** Inside a ring of firm units, a search for room would otherwise cover the map. */
const MOST_MISSES = 200;
/** A search that has tried this many spots goes on, since a new one would cover the same crowd again. */
const CROWDED = 100;

export interface Fitting {
  /** The plan that brings the members there, and what it was aimed at. */
  readonly plan: Plan;
  readonly goal: Vec2;
  /** The places to fit, in order. */
  readonly places: readonly number[];
  /** The units whose present spots are free to take. */
  readonly own: ReadonlySet<number>;
  readonly claims: readonly Claim[];
  /** Nobody else has a fixed spot in the shape, so all of it may move off a covered goal. */
  readonly mayMove: boolean;
}

/** What a fit keeps at hand between slices. It follows from the fit, so it is made again after a restore. */
const caches = new WeakMap<Fit, { own: ReadonlySet<number>; taken: Occupancy }>();

/**
 * Starts moving those of the places that fall in a wall, beyond one, or on another unit to the nearest open ground.
 * It chooses the centre, and takes the first slice.
 */
export function beginFit(field: Field, before: Site, fitting: Fitting): { fit: Fit; work: number } {
  const { plan, places, own, claims, mayMove } = fitting;
  const goal = plan.route.end === 'cutOff' ? plan.route.points.at(-1)! : fitting.goal;
  const { navMesh, terrain, slowest } = groundOf(field, plan.leader);
  const { layout, heading } = before;
  const middle = mayMove ? goal : before.centre;
  const taken = new Occupancy(2 * layout.spacing);
  const ground = new FreeGround(field, plan, claims, own, middle, taken);
  const centre = mayMove
    ? chooseCentre(navMesh.onFoot, before, plan, goal, ground.isFree.bind(ground))
    : before.centre;
  // Those whom firm units part from the rest of the shape stand where their route ends.
  const entry = distance(centre, goal) > 0 && ground.canGetTo(centre) ? centre : plan.route.points.at(-1)!;
  const box = boxAround([centre, entry], layout.extent + layout.largestRadius);
  const { bands, bandOfPlace } = layout;
  const fit: Fit = {
    plan,
    site: mayMove ? { ...createSite(layout, centre, heading), holders: before.holders } : copyOf(before),
    own: [...own],
    middle,
    entry,
    slowest,
    hasWalls: terrain.wallsNear(box).length > 0,
    standing: [],
    untested: (bands.length > 1
      ? places.toSorted((a, b) => bandOfPlace[a] - bandOfPlace[b])
      : places
    ).toReversed(),
    last: undefined,
    misfits: bands.map(() => []),
    origins: bands.map(() => undefined),
    surplus: 0,
    packing: undefined,
    spare: undefined,
  };
  caches.set(fit, { own, taken });
  // For a host, to have come this far is work enough.
  const work = places.length / 4;
  return { fit, work: work + (work < PLAN_SLICE ? takeSlice(field, fit, ground) : ground.work) };
}

export function isFitted({ untested, misfits }: Fit): boolean {
  return untested.length === 0 && misfits.every((places) => places.length === 0);
}

/** Takes the next slice, among the other units as they stand now. Returns the work that it took. */
export function advanceFit(field: Field, fit: Fit, claims: readonly Claim[]): number {
  const { layout, spots } = fit.site;
  if (!caches.has(fit)) {
    const taken = new Occupancy(2 * layout.spacing);
    for (const place of fit.standing)
      taken.add(spots.xs[place], spots.ys[place], layout.bands[layout.bandOfPlace[place]].radius);
    caches.set(fit, { own: new Set(fit.own), taken });
  }
  const { own, taken } = caches.get(fit)!;
  return takeSlice(field, fit, new FreeGround(field, fit.plan, claims, own, fit.middle, taken));
}

function takeSlice(field: Field, fit: Fit, ground: FreeGround): number {
  const navMesh = groundOf(field, fit.plan.leader).navMesh.onFoot;
  for (const until = ground.work + PLAN_SLICE; ground.work < until && !isFitted(fit);) {
    if (fit.untested.length > 0) testPlace(navMesh, ground, fit);
    else if (fit.packing) packNext(field, navMesh, ground, fit);
    else moveMisfit(navMesh, ground, fit);
  }
  return ground.work;
}

function copyOf(site: Site): Site {
  const { spots, ranks } = site;
  return {
    ...site,
    spots: { xs: spots.xs.slice(), ys: spots.ys.slice() },
    ranks: { first: ranks.first.slice(), last: ranks.last.slice() },
  };
}

function testPlace(navMesh: NavMesh, ground: FreeGround, fit: Fit): void {
  const { layout, spots, centre } = fit.site;
  const place = fit.untested.pop()!;
  const band = layout.bands[layout.bandOfPlace[place]];
  const spot = pointOf(spots, place);
  const isKept = canStand(navMesh, ground, fit, band, spot);
  fit.surplus += isKept ? 1 : -1;
  if (isKept && !ground.isTaken(spot, band.radius)) {
    ground.take(spot, band.radius);
    fit.standing.push(place);
    const origin = fit.origins[band.id];
    if (!origin || distance(spot, centre) < distance(origin, centre)) fit.origins[band.id] = spot;
  } else fit.misfits[band.id].push(place);
  if (fit.untested.length > 0) return;

  const isPacked = fit.surplus < 0 && fit.hasWalls && layout.bands.length > 1;
  if (isPacked) {
    for (const each of fit.standing) fit.misfits[layout.bandOfPlace[each]].push(each);
    fit.standing = [];
    fit.origins.fill(undefined);
    ground.release();
  }
  for (const places of fit.misfits) places.sort((a, b) => b - a);
  if (isPacked) fit.packing = beginPacking(navMesh, fit);
}

/** Places come in order along their ranks, so a look at the one before settles most without a search. */
function canReach(navMesh: NavMesh, ground: FreeGround, fit: Fit, band: Band, spot: Vec2): boolean {
  const { entry, site } = fit;
  const { id, radius, spacing } = band;
  if (fit.last?.band !== id) fit.last = { band: id, spot: entry, room: 0, isReached: true, count: 0 };
  const { last } = fit;
  const width = 2 * radius * WALL_CLEARANCE;
  const apart = distance(last.spot, spot);
  const isInTheOpen = last.room - apart >= radius;
  const room = isInTheOpen
    ? last.room - apart
    : navMesh.clearance(spot, last.room > radius ? FAR_LOOK * spacing : spacing);
  if (!isInTheOpen) ground.work += 1.5;
  if (room < width / 2) return false;
  if (
    ++last.count % Math.ceil(band.count / SEARCHES) === 0 ||
    apart > 2 * spacing ||
    !(isInTheOpen || navMesh.lineOfSight(last.spot, spot, width))
  ) {
    const longest =
      LONGEST_WALK_TO_PLACE * distance(site.centre, spot) + 2 * spacing + 4 * distance(site.centre, entry);
    const path = navMesh.findPath(entry, spot, { width, maxCost: longest / fit.slowest });
    last.isReached = path.status !== 'cutOff' && path.length <= longest;
    ground.work += path.work;
  }
  last.spot = spot;
  last.room = room;
  return last.isReached;
}

/** Tries one spot for the next misfit. Where the ground is too small for the usual spacing, the rest close up shoulder to shoulder. */
function moveMisfit(navMesh: NavMesh, ground: FreeGround, fit: Fit): void {
  const { site } = fit;
  const band = site.layout.bands[fit.misfits.findIndex((places) => places.length > 0)];
  const { radius } = band;
  const misfits = fit.misfits[band.id];
  const { flattens } = site.layout;
  // A lattice through one of the places that were kept carries their ranks on.
  const kept = fit.origins[band.id] ?? fit.entry;
  // With no ranks to carry on, it is better to stand close.
  const spacing =
    flattens || fit.surplus < 0 ? Math.min(band.spacing, CLUSTER_SPACING * radius) : band.spacing;
  const searchBy = (isTight: boolean): NonNullable<Fit['spare']> => {
    const way = { x: cos(site.heading), y: sin(site.heading) };
    // A ring has no middle to build on, so it flattens against what is in the way.
    const origin = flattens ? drawIn(navMesh, ground, fit, band, pointOf(site.spots, misfits.at(-1)!)) : kept;
    const search = beginSpotSearch(navMesh, origin, way, isTight ? radius / 2 : spacing, radius);
    return { search, isTight, misses: 0 };
  };
  const spare = (fit.spare ??= searchBy(false));
  const { work } = spare.search;
  const spot = nextSpot(navMesh, spare.search);
  ground.work += spare.search.work - work;
  spare.misses = spot && ground.canGetTo(spot) ? 0 : spare.misses + 1;
  if (spot && spare.misses <= MOST_MISSES) {
    if (!ground.isFree(spot, spare.isTight ? radius : Math.max(spacing * 0.85 - radius, radius))) return;
    ground.take(spot, radius);
    fit.standing.push(misfits.at(-1)!);
    moveSpot(site, misfits.pop()!, spot);
    const isNear = spare.search.reached.size < CROWDED;
    if (flattens && isNear && misfits.length % Math.ceil(band.count / SEARCHES) === 0) fit.spare = undefined;
  } else if (!spare.isTight) fit.spare = searchBy(true);
  else for (const place of misfits.splice(0)) moveSpot(site, place, kept);
  if (misfits.length === 0) fit.spare = undefined;
}

/** The first point on the way from a lost place to the entry that would have been kept. */
function drawIn(navMesh: NavMesh, ground: FreeGround, fit: Fit, band: Band, place: Vec2): Vec2 {
  const step = clamp(band.radius / distance(place, fit.entry), 1 / SEARCHES, 1);
  const standsAt = (share: number): boolean =>
    share >= 1 || canStand(navMesh, ground, fit, band, between(place, fit.entry, share));
  let share = step;
  while (!standsAt(share)) share += step;
  // Whole steps would leave a ragged rank along a wall.
  for (const back of [step / 2, step / 4, step / 8]) if (standsAt(share - back)) share -= back;
  return share >= 1 ? fit.entry : between(place, fit.entry, share);
}

function canStand(navMesh: NavMesh, ground: FreeGround, fit: Fit, band: Band, spot: Vec2): boolean {
  return (
    (!fit.hasWalls || canReach(navMesh, ground, fit, band, spot)) && ground.isLeftFree(spot, band.radius)
  );
}
