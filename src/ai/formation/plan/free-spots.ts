import { hypot } from '../../../math/scalar.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import type { NavMesh } from '../../navigation/nav-mesh.ts';

const RIGHT = [0, 1, -1, 0];
const FORWARD = [-1, 0, 0, 1];
const KEY_RANGE = 1 << 15;
/** Pitches by which a node may slide off a wall: half a diagonal, so that the lattice finds its way down a slanting passage. */
const SLIDE = 0.72;
/** Pitches. In the open, one look this far for walls serves the next few nodes too. */
const FAR_LOOK = 8;

/** A step to a node of the lattice, which is yet to be tried. */
interface LatticeStep {
  readonly right: number;
  readonly forward: number;
  readonly walk: number;
  readonly from: Vec2;
  /** No wall is nearer than this to `from`. */
  readonly room: number;
}

/**
 * A search for spots where a unit of `radius` can stand, on a lattice that spreads through open ground, nearest first,
 * and never through a wall. It is plain data, so it can be left between two spots and taken up in a later tick.
 */
export interface SpotSearch {
  readonly origin: Vec2;
  /** The lattice's forward direction. */
  readonly way: Vec2;
  readonly pitch: number;
  readonly radius: number;
  readonly reached: Set<number>;
  /** Fitting a node among walls is most of the cost, so it is done once, and only when the node's turn comes. */
  readonly fits: Map<number, Vec2 | undefined>;
  /** One list for each whole number of pitches walked from the origin, which makes the spread round. */
  readonly rings: LatticeStep[][];
  ring: number;
  next: number;
  /** Rough microseconds spent so far. */
  work: number;
}

export function beginSpotSearch(
  navMesh: NavMesh,
  near: Vec2,
  way: Vec2,
  pitch: number,
  radius: number,
): SpotSearch {
  const origin = navMesh.nearestPoint(near, { width: 2 * radius });
  return {
    origin: origin ?? near,
    way,
    pitch,
    radius,
    reached: new Set(),
    fits: new Map(),
    rings: origin ? [[{ right: 0, forward: 0, walk: 0, from: origin, room: 0 }]] : [],
    ring: 0,
    next: 0,
    work: 0,
  };
}

/** Undefined once all the ground that joins the origin has been covered. */
export function nextSpot(navMesh: NavMesh, search: SpotSearch): Vec2 | undefined {
  const { rings, reached, origin, way, pitch, radius } = search;
  const open = 1.9 * pitch + radius;
  for (; search.ring < rings.length; search.next = 0, rings[search.ring++] = []) {
    while (search.next < rings[search.ring].length) {
      const step = rings[search.ring][search.next++];
      const { right, forward, from } = step;
      const key = right * KEY_RANGE + forward;
      if (reached.has(key)) continue;
      const node = {
        x: origin.x + (way.x * forward - way.y * right) * pitch,
        y: origin.y + (way.y * forward + way.x * right) * pitch,
      };
      const isInTheOpen = step.room > open || reached.size === 0;
      const spot = isInTheOpen ? node : fitted(navMesh, search, key, node);
      search.work += isInTheOpen ? 0.4 : 1.5;
      if (!spot || !(isInTheOpen || navMesh.lineOfSight(from, spot, 1.5 * radius))) continue;
      reached.add(key);
      let room = step.room - distance(from, spot);
      if (room <= open) room = navMesh.clearance(spot, (step.room > open ? FAR_LOOK : 2) * pitch + radius);
      spread(search, step, spot, room);
      return spot;
    }
  }
  return undefined;
}

export function* openSpots(
  navMesh: NavMesh,
  origin: Vec2,
  way: Vec2,
  pitch: number,
  radius: number,
): Generator<Vec2> {
  const search = beginSpotSearch(navMesh, origin, way, pitch, radius);
  for (let spot; (spot = nextSpot(navMesh, search));) yield spot;
}

function fitted(navMesh: NavMesh, search: SpotSearch, key: number, node: Vec2): Vec2 | undefined {
  const { fits, pitch, radius } = search;
  if (!fits.has(key)) {
    const spot = navMesh.nearestWithin(node, 2 * radius, SLIDE * pitch);
    search.work += spot && distance(spot, node) === 0 ? 0.5 : 6;
    fits.set(key, spot);
  }
  return fits.get(key);
}

function spread({ rings, reached }: SpotSearch, step: LatticeStep, from: Vec2, room: number): void {
  const out = hypot(step.right, step.forward);
  for (let side = 0; side < RIGHT.length; side++) {
    const right = step.right + RIGHT[side];
    const forward = step.forward + FORWARD[side];
    if (reached.has(right * KEY_RANGE + forward)) continue;
    // A step back toward the origin, round the end of a wall, lengthens the walk too.
    const walk = step.walk + Math.abs(hypot(right, forward) - out);
    while (rings.length <= Math.round(walk)) rings.push([]);
    rings[Math.round(walk)].push({ right, forward, walk, from, room });
  }
}
