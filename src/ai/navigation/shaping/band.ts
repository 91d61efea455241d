import { hypot } from '../../../math/scalar.ts';
import { atan2 } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { segmentOf } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Sight } from '../mesh/sight.ts';
import { type Disc, discAt, LEFT, RIGHT } from './discs.ts';

/** A straight stretch that leaves one disc and touches the next. */
export interface Tangent {
  readonly from: Disc;
  readonly to: Disc;
  /** The unit direction. */
  readonly x: number;
  readonly y: number;
  readonly length: number;
  /** The angle through which the path turns round `from` before it. */
  wrap: number;
}

/** Where a path that heads in a direction touches a disc. */
export function touchPoint({ x, y, side, radius }: Disc, heading: Vec2): Vec2 {
  return { x: x + side * radius * heading.y, y: y - side * radius * heading.x };
}

function tangentOf(from: Disc, to: Disc): Tangent {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const shift = to.side * to.radius - from.side * from.radius;
  const length = Math.sqrt(Math.max(0, dx * dx + dy * dy - shift * shift));
  const x = length * dx + shift * dy;
  const y = length * dy - shift * dx;
  const scale = hypot(x, y) || 1;
  return { from, to, x: x / scale, y: y / scale, length, wrap: 0 };
}

const angleBetween = (a: Vec2, b: Vec2): number => atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
const centreLine = ({ from, to }: Tangent): Vec2 => ({ x: to.x - from.x, y: to.y - from.y });

/** Summed in three parts, each under half a turn, so that a hairpin is not taken for a turn the other way. */
function wrapBetween(before: Tangent, after: Tangent): number {
  const [into, outOf] = [centreLine(before), centreLine(after)];
  return (
    after.from.side * (angleBetween(before, into) + angleBetween(into, outOf) + angleBetween(outOf, after))
  );
}

const swallows = (outer: Disc, inner: Disc): boolean =>
  outer.side === inner.side && outer.side !== 0 && distance(outer, inner) <= outer.radius - inner.radius;

/**
 * An elastic band stretched between discs. It starts on the corners of the shortest path for a point, takes
 * on each disc that a stretch of it cuts into, and lets go of each that it no longer bends round.
 */
export class Band {
  constructor(
    private readonly mesh: Mesh,
    private readonly sight: Sight,
    /** As `discsOf` gives them. */
    private readonly discs: readonly Disc[],
    /** The distance that must be kept from every wall, whether beside the channel or not. */
    private readonly radius: number,
  ) {}

  /** Undefined if it does not settle, which swollen discs can cause. */
  stretch(start: Vec2, bends: readonly Disc[], goal: Vec2): Tangent[] | undefined {
    const portals = this.discs.length / 2;
    const origin = discAt(start, 0, 0, -1, -1);
    const ahead = [discAt(goal, 0, 0, portals, portals), ...bends.toReversed()];
    const settled: Tangent[] = [];
    for (let budget = 100 + 20 * portals; ahead.length > 0; budget--) {
      if (budget === 0) return undefined;
      this.mesh.meter.work += 0.5;
      const before = settled.at(-1);
      const from = before?.to ?? origin;
      const to = ahead[ahead.length - 1];
      if (swallows(from, to) || (to.side !== 0 && distance(from, to) === 0)) {
        ahead.pop();
        continue;
      }
      const tangent = tangentOf(from, to);
      if (before) tangent.wrap = wrapBetween(before, tangent);
      if (tangent.wrap < 0 || swallows(to, from)) {
        settled.pop();
        continue;
      }
      const cut = this.deepestCut(tangent) ?? this.strayCorner(tangent);
      if (cut) ahead.push(cut);
      else {
        settled.push(tangent);
        ahead.pop();
      }
    }
    return settled;
  }

  private deepestCut(tangent: Tangent): Disc | undefined {
    const { discs } = this;
    const { from, to, x, y, length } = tangent;
    const origin = touchPoint(from, tangent);
    const firstIndex = 2 * Math.max(0, Math.min(from.first, to.first));
    const endIndex = Math.min(discs.length, 2 * Math.max(from.last, to.last) + 2);
    let deepest: Disc | undefined;
    let greatest = this.mesh.tolerance / 2;
    for (let index = firstIndex; index < endIndex; index++) {
      const disc = discs[index];
      const along = (disc.x - origin.x) * x + (disc.y - origin.y) * y;
      const depth = disc.radius - disc.side * ((disc.y - origin.y) * x - (disc.x - origin.x) * y);
      if (depth <= greatest || along <= 0 || along >= length) continue;
      // A corner wholly on the wrong side was swept over, unless it belongs to the way round one of the ends.
      const isBetween = index >> 1 > from.last && index >> 1 < to.first;
      if (depth >= 2 * disc.radius && !isBetween && sideOf(tangent, disc) !== disc.side) continue;
      deepest = disc;
      greatest = depth;
    }
    this.mesh.meter.work += (endIndex - firstIndex) / 64;
    return deepest;
  }

  /** Near its ends, the path can come close to corners that are not on the channel. */
  private strayCorner(tangent: Tangent): Disc | undefined {
    const { mesh, sight, radius } = this;
    const { from, to, x, y, length } = tangent;
    const origin = touchPoint(from, tangent);
    const triangle = radius > mesh.tolerance ? sight.triangleAt(origin) : NOWHERE;
    if (triangle === NOWHERE) return undefined;
    const count = sight.gatherWalls(triangle, origin, touchPoint(to, tangent), radius - mesh.tolerance);
    let stray: Disc | undefined;
    let nearest = Infinity;
    for (let index = 0; index < count; index++) {
      const { ax, ay, bx, by } = segmentOf(mesh, sight.walls[index]);
      for (const corner of [
        { x: ax, y: ay },
        { x: bx, y: by },
      ]) {
        const along = (corner.x - origin.x) * x + (corner.y - origin.y) * y;
        const aside = (corner.y - origin.y) * x - (corner.x - origin.x) * y;
        if (along <= 0 || along >= length || Math.abs(aside) >= radius - mesh.tolerance) continue;
        const side = sideOf(tangent, corner);
        if (side * aside >= nearest) continue;
        nearest = side * aside;
        stray = discAt(corner, radius, side, from.first, to.last);
      }
    }
    return stray;
  }
}

/** By the line between the centres, which crosses no wall. */
function sideOf({ from, to }: Tangent, { x, y }: Vec2): number {
  return (to.x - from.x) * (y - from.y) > (to.y - from.y) * (x - from.x) ? RIGHT : LEFT;
}
