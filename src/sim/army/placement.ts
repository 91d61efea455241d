import { openSpots } from '../../ai/formation/plan/free-spots.ts';
import { type Field, groundOf, type UnitGround } from '../../ai/formation/field.ts';
import { DiscMesh } from '../../ai/navigation/crowds/disc-mesh.ts';
import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import { nextBetween, type Random } from '../../math/random.ts';
import { square } from '../../math/scalar.ts';
import { distanceToSegment, nearestShare } from '../../math/segment.ts';
import { between, type Box, boxAround, type Vec2 } from '../../math/vector.ts';
import { Occupancy } from '../../world/crowd/occupancy.ts';
import type { Wall } from '../../world/terrain/outline.ts';
import { growBox } from '../../world/terrain/shape.ts';
import { CollisionLayer, layerOf, WALL_CLEARANCE } from '../../world/unit-columns.ts';
import { positionsOf } from '../positions.ts';
import type { UnitSet } from './schema.ts';

/** A unit stays exactly where it is put if it overlaps no other by more than contacts would allow. */
const TOLERATED = 0.93;
/** One that has to move keeps this many of its radii free, which makes up for what is tolerated of its neighbours. */
const ELBOW_ROOM = 1.08;
/** Radii between the spots that are tried. */
const SPREAD = 2.2;
/** Radii from a building within which enclosed ground counts as a pocket. */
const POCKET = 30;
const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export interface Footprint extends Vec2 {
  radius: number;
  /** One of `CollisionLayer`. */
  layer: number;
  ground: UnitGround;
}

/** Open spots near the disc. If it is in a pocket and that fills up, those of the ground round the pocket follow. */
function* spotsAround({ x, y, radius, ground }: Footprint): Generator<Vec2> {
  const width = 2 * radius;
  const { minX, minY, maxX, maxY } = ground.terrain.bounds ?? boxAround([{ x, y }]);
  const pitch = SPREAD * radius;
  const cellOf = (spot: Vec2): string => `${Math.round(spot.x / pitch)},${Math.round(spot.y / pitch)}`;
  const searched = new Set<string>();
  for (let reach = 0; reach <= maxX - minX + maxY - minY; reach = 2 * reach + width) {
    for (const [dx, dy] of COMPASS) {
      const origin = ground.navMesh.nearestPoint({ x: x + dx * reach, y: y + dy * reach }, { width });
      if (!origin || searched.has(cellOf(origin))) continue;
      for (const spot of openSpots(ground.navMesh, origin, { x: 1, y: 0 }, pitch, radius)) {
        searched.add(cellOf(spot));
        yield spot;
      }
    }
  }
}

/**
 * Lets spawns on one point go on with the same search, where each would otherwise pass all who came before. The spots
 * are the same as with no memory, as long as it is cleared whenever ground may have been freed.
 */
export class SpawnSearches {
  private searches?: WeakMap<UnitGround, Map<string, Iterator<Vec2>>>;

  clear(): void {
    this.searches = undefined;
  }

  readonly spotsFor = (disc: Footprint): Iterator<Vec2> => {
    const { x, y, radius, layer, ground } = disc;
    if (layer === CollisionLayer.None) return spotsAround(disc);
    this.searches ??= new WeakMap();
    if (!this.searches.has(ground)) this.searches.set(ground, new Map());
    const [known, key] = [this.searches.get(ground)!, `${x} ${y} ${radius} ${layer}`];
    if (!known.has(key)) known.set(key, spotsAround(disc));
    return known.get(key)!;
  };
}

/** The wall by which the disc would soonest leave the building. */
function exitOf(building: Box, { x, y, ground }: Footprint): Wall | undefined {
  let nearest: Wall | undefined;
  let least = Infinity;
  for (const wall of ground.terrain.wallsNear(building)) {
    const apart = distanceToSegment(wall, x, y);
    if (apart < least && apart > 0) [nearest, least] = [wall, apart];
  }
  return nearest;
}

/** Whether two discs were in sight of each other, and leave the building in about the same direction. */
export function leaveAlike(building: Box, before: NavMesh, a: Footprint, b: Footprint): boolean {
  const [first, second] = [exitOf(building, a), exitOf(building, b)];
  const isSameWay = !first || !second || first.nx * second.nx + first.ny * second.ny > 0.7;
  return isSameWay && before.lineOfSight(a, b, a.radius);
}

/** The nearest point just outside the building, if the disc could have walked straight to it. It spares searching all that is inside. */
function wayOut(building: Box, before: NavMesh, disc: Footprint): Vec2 {
  const { x, y, radius, ground } = disc;
  const wall = ground.terrain.isOpen(x, y) ? undefined : exitOf(building, disc);
  if (!wall) return disc;
  const foot = between({ x: wall.ax, y: wall.ay }, { x: wall.bx, y: wall.by }, nearestShare(wall, x, y));
  const outside = between(disc, foot, 1 + radius / distanceToSegment(wall, x, y));
  return before.lineOfSight(disc, outside, radius) ? outside : disc;
}

/** The ground round a new building, in which the pockets that it seals against this disc can be told. */
export function meshRound(box: Box, { radius, ground }: Footprint): DiscMesh {
  const window = growBox(box, POCKET * radius);
  return new DiscMesh(window, [], ground.terrain.wallsNear(window), radius, () => true);
}

/**
 * Spots for a disc that has been built on, spreading over the ground that it could reach `before`. Pockets that the
 * building has sealed come only after all else, largest first. `mesh` is from `meshRound`.
 */
export function* spotsOutside(
  building: Box,
  mesh: DiscMesh,
  before: NavMesh,
  disc: Footprint,
): Generator<Vec2> {
  const sealed: { spot: Vec2; size: number }[] = [];
  for (const spot of openSpots(
    before,
    wayOut(building, before, disc),
    { x: 1, y: 0 },
    SPREAD * disc.radius,
    disc.radius,
  )) {
    if (!disc.ground.terrain.isOpen(spot.x, spot.y)) continue;
    const region = mesh.contains(spot) ? mesh.regionAt(spot) : undefined;
    if (region?.isEnclosed) sealed.push({ spot, size: region.area });
    else yield spot;
  }
  for (const { spot } of sealed.sort((a, b) => b.size - a.size)) yield spot;
  yield* spotsAround(disc);
}

/** Whether the disc would be clear of walls there. The terrain takes an edit at once, and the mesh a few ticks later. */
export function isOpenAt({ ground: { terrain }, radius }: Footprint, spot: Vec2): boolean {
  return (
    terrain.isOpen(spot.x, spot.y) &&
    terrain
      .wallsNear(boxAround([spot], radius))
      .every((wall) => distanceToSegment(wall, spot.x, spot.y) >= radius * WALL_CLEARANCE)
  );
}

/** The unit as it would be on the ground at a point, even if it is on a link now. */
export function footprintAt(field: Field, row: number, x: number, y: number): Footprint {
  const { radius, solid, flies } = field.units;
  const layer = layerOf({ solid: solid[row] === 1, flies: flies[row] === 1 });
  return { x, y, radius: radius[row], layer, ground: groundOf(field, row) };
}

/** Where a set of units asks to stand. */
export function footprintsOf(set: UnitSet, ground: UnitGround, random: Random): Footprint[] {
  const shake = (): number => (set.jitter ? nextBetween(random, -set.jitter, set.jitter) : 0);
  return positionsOf(set).map(({ x, y }) => ({
    x: x + shake(),
    y: y + shake(),
    radius: set.radius,
    layer: layerOf(set),
    ground,
  }));
}

/**
 * Moves those of the discs that are in a wall or on another unit to the nearest free ground, so that no tick
 * ever starts from an overlap. `isLeaving` names units whose present spots do not count. Returns the
 * first for which there is no room, if any.
 */
export function makeRoom(
  field: Field,
  discs: Footprint[],
  isLeaving: (row: number) => boolean = () => false,
  spotsFor: (disc: Footprint) => Iterator<Vec2> = spotsAround,
  goAlike?: (a: Footprint, b: Footprint) => boolean,
): Footprint | undefined {
  if (discs.length === 0) return undefined;

  const { x, y, radius, layer } = field.units;
  const largest = discs.reduce((most, disc) => Math.max(most, disc.radius), 0);
  const taken = Object.values(CollisionLayer).map(() => new Occupancy(4 * discs[0].radius + largest));
  const take = (disc: Footprint): void => {
    if (disc.layer !== CollisionLayer.None) taken[disc.layer].add(disc.x, disc.y, disc.radius * TOLERATED);
  };
  const isFreeAt = (disc: Footprint, spot: Vec2, room: number): boolean => {
    if (disc.layer === CollisionLayer.None) return isOpenAt(disc, spot);
    let isFree = taken[disc.layer].isFree(spot.x, spot.y, room);
    if (isFree)
      field.neighbours.forEachIn(boxAround([spot], room), (row) => {
        const isClear =
          square(x[row] - spot.x) + square(y[row] - spot.y) >= square(radius[row] * TOLERATED + room);
        isFree &&= isClear || layer[row] !== disc.layer || isLeaving(row);
      });
    return isFree && isOpenAt(disc, spot);
  };

  const misfits = discs.filter((disc) => {
    if (!isFreeAt(disc, disc, disc.radius * TOLERATED)) return true;
    take(disc);
    return false;
  });

  // Misfits close together share one search, or a thousand on one point would cost a million steps.
  // Where it is known which way each will go, those further apart can share too.
  const searches = new Map<string, { first: Footprint; spots: Iterator<Vec2> }[]>();
  const grounds = [...new Set(misfits.map(({ ground }) => ground))];
  const cellRadii = Math.max(2, Math.sqrt(misfits.length) * (goAlike ? 2 : 0.5));
  for (const disc of misfits) {
    const cell = cellRadii * disc.radius;
    const key = `${Math.round(disc.x / cell)},${Math.round(disc.y / cell)},${disc.radius},${disc.layer},${grounds.indexOf(disc.ground)}`;
    if (!searches.has(key)) searches.set(key, []);
    const near = searches.get(key)!;
    let search = near.find(({ first }) => goAlike?.(first, disc) ?? true);
    if (!search) near.push((search = { first: { ...disc }, spots: spotsFor({ ...disc }) }));
    let spot: Vec2 | undefined;
    do spot = search.spots.next().value;
    while (spot && !isFreeAt(disc, spot, ELBOW_ROOM * disc.radius));
    if (!spot) return disc;
    disc.x = spot.x;
    disc.y = spot.y;
    take(disc);
  }
  return undefined;
}
