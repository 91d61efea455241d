import { clamp, hypot } from '../../../math/scalar.ts';
import { distanceToSegment } from '../../../math/segment.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { nextEdge, edgeSegment, triangleOf, WALL } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from './locator.ts';
import type { Mesh } from './mesh.ts';

/** Questions about the walls round a point or a straight line, answered by flooding through portals. */
export class Sight {
  /** The half-edges that the last `gatherWalls` found. */
  readonly walls: Int32Array;
  /** On a surface mesh: the pace of the ground that stopped the last ray, or 0. */
  paceMet = 0;
  private rayCost = 0;
  private readonly waiting: Int32Array;
  /** The flood that last saw each triangle. Doubles, so that the count never wraps round. */
  private readonly seen: Float64Array;
  private flood = 0;
  private rayCount = 0;

  constructor(private readonly mesh: Mesh) {
    this.walls = new Int32Array(mesh.corners.length);
    this.waiting = new Int32Array(mesh.corners.length / 3);
    this.seen = new Float64Array(mesh.corners.length / 3);
  }

  /** The triangles that a ray meets before the first wall. */
  trianglesAlong(triangle: number, from: Vec2, to: Vec2): Int32Array {
    this.castRay(triangle, from, to);
    return this.waiting.slice(0, this.rayCount);
  }

  /** Whether a disc can slide from one point to the other. It may touch walls. */
  isClear(from: Vec2, to: Vec2, radius: number, triangle: number = this.triangleAt(from)): boolean {
    if (triangle === NOWHERE) return false;
    const reach = radius - this.mesh.tolerance;
    return reach > 0
      ? this.gatherWalls(triangle, from, to, reach, 1) === 0
      : this.castRay(triangle, from, to) === 1;
  }

  triangleAt({ x, y }: Vec2): number {
    return this.mesh.locator.triangleAt(x, y);
  }

  /** It is Infinity in a wall. */
  paceAt(x: number, y: number): number {
    const { locator, paces } = this.mesh;
    const triangle = locator.triangleAt(x, y, 0);
    if (triangle === NOWHERE) return Infinity;
    return paces ? paces[triangle] : 1;
  }

  /** On a surface mesh. It is Infinity if a wall is in the way. */
  costAlong(from: Vec2, to: Vec2): number {
    const triangle = this.triangleAt(from);
    return triangle !== NOWHERE && this.castRay(triangle, from, to) === 1 ? this.rayCost : Infinity;
  }

  clearance(triangle: number, point: Vec2, max: number): number {
    let nearest = max;
    for (let index = this.gatherWalls(triangle, point, point, max) - 1; index >= 0; index--)
      nearest = Math.min(
        nearest,
        distanceToSegment(edgeSegment(this.mesh, this.walls[index]), point.x, point.y),
      );
    return nearest;
  }

  /**
   * Fills `walls` with up to `most` of those nearer than `reach` to a line that meets the triangle. It does not look
   * into the triangle `fence`.
   */
  gatherWalls(
    triangle: number,
    from: Vec2,
    to: Vec2,
    reach: number,
    most: number = Infinity,
    fence: number = NOWHERE,
  ): number {
    const { points, corners, twins, meter } = this.mesh;
    const { waiting, seen, walls } = this;
    const { x, y } = from;
    const length = hypot(to.x - x, to.y - y);
    const dx = length > 0 ? (to.x - x) / length : 1;
    const dy = length > 0 ? (to.y - y) / length : 0;
    const flood = ++this.flood;
    let count = 0;
    let queued = 1;
    if (fence !== NOWHERE) seen[fence] = flood;
    waiting[0] = triangle;
    seen[triangle] = flood;
    for (let done = 0; done < queued && count < most; done++) {
      for (let edge = 3 * waiting[done], end = edge + 3; edge < end; edge++) {
        const twin = twins[edge];
        if (twin !== WALL && seen[triangleOf(twin)] === flood) continue;
        const a = 2 * corners[edge];
        const b = 2 * corners[nextEdge(edge)];
        const aAside = (points[a + 1] - y) * dx - (points[a] - x) * dy;
        const bAside = (points[b + 1] - y) * dx - (points[b] - x) * dy;
        if ((aAside >= reach && bAside >= reach) || (aAside <= -reach && bAside <= -reach)) continue;
        const aAlong = (points[a] - x) * dx + (points[a + 1] - y) * dy;
        const bAlong = (points[b] - x) * dx + (points[b + 1] - y) * dy;
        const least = Math.min(aAlong, bAlong);
        const furthest = Math.max(aAlong, bAlong);
        if (least < 0 || furthest > length) {
          if (furthest <= -reach || least >= length + reach) continue;
          if (squaredDistanceToAxis(aAlong, aAside, bAlong, bAside, length) >= reach * reach) continue;
        }
        if (twin === WALL) walls[count++] = edge;
        else seen[(waiting[queued++] = triangleOf(twin))] = flood;
      }
    }
    meter.work += queued / 16;
    return count;
  }

  /**
   * The share of the way that is free. A ray may graze a corner, but not slip between two that touch. On a surface
   * mesh, ground with a pace over `slowest` stops it too.
   */
  castRay(triangle: number, from: Vec2, to: Vec2, slowest: number = Infinity): number {
    const { points, corners, twins, meter, tolerance, paces } = this.mesh;
    const { waiting, seen } = this;
    const { x, y } = from;
    const length = hypot(to.x - x, to.y - y);
    const graze = tolerance / 64;
    this.rayCost = this.paceMet = this.rayCount = 0;
    if (length <= graze) return 1;
    const dx = (to.x - x) / length;
    const dy = (to.y - y) / length;
    const flood = ++this.flood;
    let free = 0;
    let cost = 0;
    let queued = 1;
    waiting[0] = triangle;
    seen[triangle] = flood;
    for (let done = 0; done < queued && free < length - tolerance; done++) {
      const before = free;
      if (paces !== undefined && paces[waiting[done]] > slowest) {
        this.paceMet = paces[waiting[done]];
        continue;
      }
      for (let edge = 3 * waiting[done], end = edge + 3; edge < end; edge++) {
        const twin = twins[edge];
        if (twin !== WALL && seen[triangleOf(twin)] === flood) continue;
        const a = 2 * corners[edge];
        const b = 2 * corners[nextEdge(edge)];
        const aAside = (points[a + 1] - y) * dx - (points[a] - x) * dy;
        const bAside = (points[b + 1] - y) * dx - (points[b] - x) * dy;
        if ((aAside > graze && bAside > graze) || (aAside < -graze && bAside < -graze)) continue;
        const aAlong = (points[a] - x) * dx + (points[a + 1] - y) * dy;
        const bAlong = (points[b] - x) * dx + (points[b + 1] - y) * dy;
        const met =
          Math.abs(aAside - bAside) <= 2 * graze
            ? Math.max(aAlong, bAlong)
            : aAlong + (bAlong - aAlong) * clamp(aAside / (aAside - bAside), 0, 1);
        free = Math.max(free, met);
        if (twin !== WALL && met >= -graze) seen[(waiting[queued++] = triangleOf(twin))] = flood;
      }
      if (paces !== undefined) cost += paces[waiting[done]] * (Math.min(free, length) - before);
    }
    this.rayCost = cost;
    this.rayCount = queued;
    meter.work += queued / 32;
    return free < length - tolerance ? free / length : 1;
  }
}

/** Between the segment from a to b and the one that runs along the x axis from 0 to `length`. */
function squaredDistanceToAxis(ax: number, ay: number, bx: number, by: number, length: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  // Along the line through a and b, the distance is least where it crosses the axis, or at the foot of the nearer end.
  const crossing = dy === 0 ? ax : ax - (dx * ay) / dy;
  const share = clamp(((clamp(crossing, 0, length) - ax) * dx - ay * dy) / (dx * dx + dy * dy), 0, 1);
  const x = ax + dx * share;
  const y = ay + dy * share;
  const beyond = x - clamp(x, 0, length);
  return beyond * beyond + y * y;
}
