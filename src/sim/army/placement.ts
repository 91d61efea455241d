import { openSpots } from '../../ai/formation/free-spots.ts';
import type { Field } from '../../ai/formation/field.ts';
import { nextBetween, type Random } from '../../math/random.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { boxAround, fromPair, type Vec2 } from '../../math/vector.ts';
import { Occupancy } from '../../world/crowd/occupancy.ts';
import { WALL_CLEARANCE } from '../../world/unit-columns.ts';
import type { UnitSet } from './schema.ts';

/** A unit stays exactly where it is put if it overlaps no other by more than contacts would allow. */
const TOLERATED = 0.93;
const SPREAD = 2.2;
const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export interface Disc extends Vec2 {
  radius: number;
}

/** Open spots near the disc. If it is in a pocket and that fills up, those of the ground round the pocket follow. */
function* spotsAround({ ground }: Field, { x, y, radius }: Disc): Generator<Vec2> {
  const width = 2 * radius;
  const { minX, minY, maxX, maxY } = ground.terrain.bounds ?? boxAround([{ x, y }]);
  const searched: Vec2[] = [];
  for (let reach = 0; reach <= maxX - minX + maxY - minY; reach = 2 * reach + width) {
    for (const [dx, dy] of COMPASS) {
      const origin = ground.navMesh.nearestPoint({ x: x + dx * reach, y: y + dy * reach }, { width });
      if (
        !origin ||
        searched.some((earlier) => ground.navMesh.isReachable(earlier, origin, width * WALL_CLEARANCE))
      )
        continue;
      searched.push(origin);
      yield* openSpots(ground.navMesh, origin, { x: 1, y: 0 }, SPREAD * radius, radius);
    }
  }
}

export function sizeOf(set: UnitSet): number {
  return set.positions?.length ?? set.count ?? 1;
}

/** Where a set of units asks to stand. */
export function discsOf(set: UnitSet, random: Random): Disc[] {
  const count = sizeOf(set);
  const columns = Math.min(count, set.columns ?? Math.ceil(Math.sqrt(count)));
  const rows = Math.ceil(count / columns);
  const spacing = set.spacing ?? 3 * set.radius;
  const shake = (): number => (set.jitter ? nextBetween(random, -set.jitter, set.jitter) : 0);
  return Array.from({ length: count }, (_, at) => {
    const { x, y } = set.positions
      ? fromPair(set.positions[at])
      : {
          x: set.at![0] + ((at % columns) - (columns - 1) / 2) * spacing,
          y: set.at![1] + (Math.floor(at / columns) - (rows - 1) / 2) * spacing,
        };
    return { x: x + shake(), y: y + shake(), radius: set.radius };
  });
}

/**
 * Moves those of the discs that are in a wall or on another unit to the nearest free ground, so that no tick
 * ever starts from an overlap. `isLeaving` names units whose present spots do not count. Returns the
 * first for which there is no room, if any.
 */
export function makeRoom(
  field: Field,
  discs: Disc[],
  isLeaving: (row: number) => boolean = () => false,
): Disc | undefined {
  if (discs.length === 0) return undefined;
  const { terrain } = field.ground;
  const { x, y, radius } = field.units;
  const largest = discs.reduce((most, disc) => Math.max(most, disc.radius), 0);
  const taken = new Occupancy(4 * discs[0].radius + largest);
  const known = new Set<number>();
  const learnUnitsNear = (points: readonly Vec2[]): void =>
    field.neighbours.forEachIn(boxAround(points, largest), (row) => {
      if (!known.has(row) && !isLeaving(row)) taken.add(x[row], y[row], radius[row] * TOLERATED);
      known.add(row);
    });
  // The terrain takes an edit at once, and the mesh a few ticks later.
  const isOpen = (spot: Vec2, size: number): boolean =>
    terrain.isOpen(spot.x, spot.y) &&
    terrain
      .wallsNear(boxAround([spot], size))
      .every((wall) => distanceToSegment(wall, spot.x, spot.y) >= size * WALL_CLEARANCE);

  learnUnitsNear(discs);
  const misfits = discs.filter((disc) => {
    if (!taken.isFree(disc.x, disc.y, disc.radius * TOLERATED) || !isOpen(disc, disc.radius)) return true;
    taken.add(disc.x, disc.y, disc.radius * TOLERATED);
    return false;
  });
  if (misfits.length === 0) return undefined;

  learnUnitsNear([
    { x: -Infinity, y: -Infinity },
    { x: Infinity, y: Infinity },
  ]);
  // Misfits close together share one search, or a thousand on one point would cost a million steps.
  const searches = new Map<string, Iterator<Vec2>>();
  const cellRadii = Math.max(2, Math.sqrt(misfits.length) / 2);
  for (const disc of misfits) {
    const cell = cellRadii * disc.radius;
    const key = `${Math.round(disc.x / cell)},${Math.round(disc.y / cell)},${disc.radius}`;
    if (!searches.has(key)) searches.set(key, spotsAround(field, { ...disc }));
    let spot: Vec2 | undefined;
    do spot = searches.get(key)!.next().value;
    while (spot && !(taken.isFree(spot.x, spot.y, disc.radius * 1.08) && isOpen(spot, disc.radius)));
    if (!spot) return disc;
    disc.x = spot.x;
    disc.y = spot.y;
    taken.add(disc.x, disc.y, disc.radius * TOLERATED);
  }
  return undefined;
}
