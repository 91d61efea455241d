import { clamp, hypot } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { nextEdge, triangleOf, WALL } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from './locator.ts';
import type { Mesh } from './mesh.ts';

/** Questions about the walls round a point or a straight line, answered by flooding through portals. */
export class Sight {
  /** The half-edges that the last `gatherWalls` found. */
  readonly walls: Int32Array;
  /** The squared distance to the nearest of them. */
  private nearestSquared = 0;
  private readonly waiting: Int32Array;
  /** The flood that last saw each triangle. Doubles, so that the count never wraps round. */
  private readonly seen: Float64Array;
  private flood = 0;

  constructor(private readonly mesh: Mesh) {
    this.walls = new Int32Array(mesh.corners.length);
    this.waiting = new Int32Array(mesh.corners.length / 3);
    this.seen = new Float64Array(mesh.corners.length / 3);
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

  clearance(triangle: number, point: Vec2, max: number): number {
    return this.gatherWalls(triangle, point, point, max) > 0 ? Math.sqrt(this.nearestSquared) : max;
  }

  /** Fills `walls` with up to `most` of those nearer than `reach` to a line that starts in the triangle. */
  gatherWalls(triangle: number, from: Vec2, to: Vec2, reach: number, most: number = Infinity): number {
    const { points, corners, twins, meter } = this.mesh;
    const { waiting, seen, walls } = this;
    const { x, y } = from;
    const length = hypot(to.x - x, to.y - y);
    const dx = length > 0 ? (to.x - x) / length : 1;
    const dy = length > 0 ? (to.y - y) / length : 0;
    const flood = ++this.flood;
    let count = 0;
    let queued = 1;
    let nearestSquared = Infinity;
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
        const squared = squaredDistanceToAxis(aAlong, aAside, bAlong, bAside, length);
        if (squared >= reach * reach) continue;
        if (twin === WALL) {
          walls[count++] = edge;
          nearestSquared = Math.min(nearestSquared, squared);
        } else seen[(waiting[queued++] = triangleOf(twin))] = flood;
      }
    }
    this.nearestSquared = nearestSquared;
    meter.work += queued / 16;
    return count;
  }

  /** The share of the way that is free. A ray may graze a corner, but not slip between two that touch. */
  castRay(triangle: number, from: Vec2, to: Vec2): number {
    const { points, corners, twins, meter, tolerance } = this.mesh;
    const { waiting, seen } = this;
    const { x, y } = from;
    const length = hypot(to.x - x, to.y - y);
    const graze = tolerance / 64;
    if (length <= graze) return 1;
    const dx = (to.x - x) / length;
    const dy = (to.y - y) / length;
    const flood = ++this.flood;
    let free = 0;
    let queued = 1;
    waiting[0] = triangle;
    seen[triangle] = flood;
    for (let done = 0; done < queued && free < length - tolerance; done++) {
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
    }
    meter.work += queued / 32;
    return free < length - tolerance ? free / length : 1;
  }
}

/** Between the segment from a to b and the one that runs along the x axis from 0 to `length`. */
function squaredDistanceToAxis(ax: number, ay: number, bx: number, by: number, length: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  if (ay * by < 0) {
    const crossing = ax - (dx * ay) / dy;
    if (crossing >= 0 && crossing <= length) return 0;
  }
  // The nearest point of ab is at one of its ends, or is the foot of one end of the axis.
  const scale = 1 / (dx * dx + dy * dy);
  const first = clamp(-(ax * dx + ay * dy) * scale, 0, 1);
  const second = clamp(((length - ax) * dx - ay * dy) * scale, 0, 1);
  return Math.min(
    squaredFromAxis(ax, ay, length),
    squaredFromAxis(bx, by, length),
    squaredFromAxis(ax + dx * first, ay + dy * first, length),
    squaredFromAxis(ax + dx * second, ay + dy * second, length),
  );
}

function squaredFromAxis(x: number, y: number, length: number): number {
  const beyond = x < 0 ? x : x > length ? x - length : 0;
  return beyond * beyond + y * y;
}
