import { hypot } from '../../../math/scalar.ts';
import { atan2 } from '../../../math/trig.ts';
import { distance } from '../../../math/vector.ts';
import { nextEdge, triangleOf } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import type { Sight } from '../mesh/sight.ts';
import type { Channel } from '../route/cells.ts';
import type { Funnel } from '../route/funnel.ts';
import { type ChannelCorners, type RoundCorner, LEFT, OFF_CHANNEL, RIGHT } from './corners.ts';

/** A straight stretch that leaves the circle round one corner and touches that round the next. */
export class Tangent {
  from!: RoundCorner;
  to!: RoundCorner;
  readonly start = { x: 0, y: 0 };
  readonly end = { x: 0, y: 0 };
  /** The unit direction. */
  dx = 0;
  dy = 0;
  length = 0;
  /** The angle through which the path turns round `from` before it. */
  wrap = 0;

  join(from: RoundCorner, to: RoundCorner, before: Tangent | undefined): void {
    this.from = from;
    this.to = to;
    const spanX = to.x - from.x;
    const spanY = to.y - from.y;
    const squared = spanX * spanX + spanY * spanY;
    const shift = to.side * to.radius - from.side * from.radius;
    const length = Math.sqrt(Math.max(0, squared - shift * shift));
    const dx = length * spanX + shift * spanY;
    const dy = length * spanY - shift * spanX;
    const scale = (length > 0 ? squared : hypot(dx, dy)) || 1;
    this.dx = dx / scale;
    this.dy = dy / scale;
    this.start.x = from.x + from.side * from.radius * this.dy;
    this.start.y = from.y - from.side * from.radius * this.dx;
    this.end.x = to.x + to.side * to.radius * this.dy;
    this.end.y = to.y - to.side * to.radius * this.dx;
    this.length = length;
    this.wrap = before ? from.side * turnBetween(before, this) : 0;
  }
}

const angleBetween = (ax: number, ay: number, bx: number, by: number): number =>
  atan2(ax * by - ay * bx, ax * bx + ay * by);

/** A sharp turn is summed in three parts, each under half a turn, so that a hairpin is not taken for a turn the other way. */
function turnBetween(before: Tangent, after: Tangent): number {
  const inX = before.to.x - before.from.x;
  const inY = before.to.y - before.from.y;
  const outX = after.to.x - after.from.x;
  const outY = after.to.y - after.from.y;
  if (inX * outX + inY * outY > 0 && before.dx * after.dx + before.dy * after.dy > 0)
    return angleBetween(before.dx, before.dy, after.dx, after.dy);
  return (
    angleBetween(before.dx, before.dy, inX, inY) +
    angleBetween(inX, inY, outX, outY) +
    angleBetween(outX, outY, after.dx, after.dy)
  );
}

const swallows = (outer: RoundCorner, inner: RoundCorner): boolean =>
  outer.radius > inner.radius &&
  outer.side === inner.side &&
  distance(outer, inner) <= outer.radius - inner.radius;

/**
 * A line stretched between circles round the corners of a channel. It starts on the corners of the shortest path for
 * a point, takes on each circle that a stretch of it cuts into, and lets go of each that it no longer bends round.
 */
export class ElasticBand {
  /** Reused from path to path, like the corners. */
  private readonly tangents: Tangent[] = [];
  private start!: MeshPoint;
  private goal!: MeshPoint;
  private channel!: Channel;
  /** The distance that must be kept from every wall, whether beside the channel or not. */
  private radius = 0;
  /** Of the corners beside the last stretch, the last that lies behind it and the first that lies beyond it. */
  private lastBehind = 0;
  private firstBeyond = 0;

  constructor(
    private readonly mesh: Mesh,
    private readonly sight: Sight,
    private readonly corners: ChannelCorners,
  ) {}

  /** The corners and the funnel must have been through the channel. Undefined if it does not settle, which swelling can cause. */
  stretch(
    start: MeshPoint,
    goal: MeshPoint,
    channel: Channel,
    funnel: Funnel,
    radius: number,
  ): Tangent[] | undefined {
    this.start = start;
    this.goal = goal;
    this.channel = channel;
    this.radius = radius;
    const origin = this.corners.make(start.x, start.y, 0, 0, -1, -1);
    const ahead = [this.corners.make(goal.x, goal.y, 0, 0, channel.length, channel.length)];
    for (let bend = funnel.bendCount - 1; bend >= 0; bend--)
      ahead.push(this.corners.at(funnel.bends[bend] && (funnel.bends[bend] >> 1) + 1));
    const { tangents } = this;
    let settled = 0;
    for (let budget = 100 + 20 * channel.length; ahead.length > 0; budget--) {
      if (budget === 0) return undefined;
      this.mesh.meter.work += 0.25;
      const before = settled > 0 ? tangents[settled - 1] : undefined;
      const from = before?.to ?? origin;
      const to = ahead[ahead.length - 1];
      if (swallows(from, to) || (to.side !== 0 && from.x === to.x && from.y === to.y)) {
        ahead.pop();
        continue;
      }
      if (settled === tangents.length) tangents.push(new Tangent());
      const tangent = tangents[settled];
      tangent.join(from, to, before);
      if (tangent.wrap < 0 || swallows(to, from)) {
        settled--;
        continue;
      }
      const cut = this.deepestCut(tangent) ?? this.strayCorner(tangent);
      if (cut) ahead.push(cut);
      else {
        settled++;
        ahead.pop();
      }
    }
    return tangents.slice(0, settled);
  }

  private deepestCut(tangent: Tangent): RoundCorner | undefined {
    const { corners } = this;
    const { xs, ys, radii, sides, portals } = corners;
    const { from, to, dx, dy, length } = tangent;
    const { x, y } = tangent.start;
    const first = Math.max(0, Math.min(from.first, to.first));
    const last = Math.min(portals - 1, Math.max(from.last, to.last));
    let deepest = OFF_CHANNEL;
    let greatest = this.mesh.tolerance / 2;
    let lastBehind = 0;
    let firstBeyond = portals;
    for (
      let next = first + 1, index = first > last ? portals + 1 : corners.across(next);
      index <= last + 1;
      index = next++
    ) {
      const along = (xs[index] - x) * dx + (ys[index] - y) * dy;
      if (along <= 0) lastBehind = index;
      else if (along >= length) firstBeyond = Math.min(firstBeyond, index);
      else {
        const depth = radii[index] - sides[index] * ((ys[index] - y) * dx - (xs[index] - x) * dy);
        if (depth <= greatest) continue;
        // A corner wholly on the wrong side was swept over, unless it belongs to the way round one of the ends.
        if (depth >= 2 * radii[index] && sideOf(tangent, xs[index], ys[index]) !== sides[index]) {
          const between = Math.max(index - 1, from.last + 1);
          if (between >= to.first || between > corners.lastPortalOf(index)) continue;
        }
        deepest = index;
        greatest = depth;
      }
    }
    this.lastBehind = lastBehind;
    this.firstBeyond = firstBeyond;
    this.mesh.meter.work += (last - first + 1) / 128;
    return deepest === OFF_CHANNEL ? undefined : corners.at(deepest);
  }

  /**
   * A corner that is not on the channel, and that a stretch comes too close to. Because the mesh is refined, there is
   * none between two of the channel's own corners at the body's radius. From an end of the path there can be one,
   * as far as the first portal that lies wholly beside the stretch.
   */
  private strayCorner(tangent: Tangent): RoundCorner | undefined {
    const { start, goal, radius, corners, mesh } = this;
    const { from, to } = tangent;
    const { edges, length } = this.channel;
    if (radius <= mesh.tolerance) return undefined;
    if (!this.isUsual(from) || !this.isUsual(to))
      return this.strayFrom(tangent, this.sight.triangleAt(tangent.start), NOWHERE);
    let stray: RoundCorner | undefined;
    if (from.side === 0) {
      const portal = length > 0 ? corners.lastPortalOf(this.lastBehind) + 1 : Infinity;
      const fence = portal < to.first ? triangleOf(mesh.twins[edges[portal]]) : NOWHERE;
      stray = this.strayFrom(tangent, start.triangle, fence);
      if (fence === NOWHERE) return stray;
    }
    if (stray || to.side !== 0) return stray;
    const portal = this.firstBeyond - 2;
    return this.strayFrom(tangent, goal.triangle, portal > from.last ? triangleOf(edges[portal]) : NOWHERE);
  }

  private isUsual({ side, index, radius }: RoundCorner): boolean {
    return side === 0 || (index !== OFF_CHANNEL && radius === this.radius);
  }

  /** Looks from the triangle at one end of a stretch, and no further than the triangle `fence`. */
  private strayFrom(tangent: Tangent, triangle: number, fence: number): RoundCorner | undefined {
    if (triangle === NOWHERE) return undefined;
    const { sight, radius } = this;
    const { points, corners, tolerance } = this.mesh;
    const { from, to, dx, dy, length } = tangent;
    const { x, y } = tangent.start;
    const count = sight.gatherWalls(
      triangle,
      tangent.start,
      tangent.end,
      radius - tolerance,
      Infinity,
      fence,
    );
    let stray: RoundCorner | undefined;
    let nearest = Infinity;
    for (let index = 0; index < 2 * count; index++) {
      const wall = sight.walls[index >> 1];
      const vertex = 2 * corners[index & 1 ? nextEdge(wall) : wall];
      const along = (points[vertex] - x) * dx + (points[vertex + 1] - y) * dy;
      const aside = (points[vertex + 1] - y) * dx - (points[vertex] - x) * dy;
      if (along <= 0 || along >= length || Math.abs(aside) >= radius - tolerance) continue;
      const side = sideOf(tangent, points[vertex], points[vertex + 1]);
      if (side * aside >= nearest) continue;
      nearest = side * aside;
      stray = this.corners.make(points[vertex], points[vertex + 1], radius, side, from.first, to.last);
    }
    return stray;
  }
}

/** By the line between the centres, which crosses no wall. */
function sideOf({ from, to }: Tangent, x: number, y: number): number {
  return (to.x - from.x) * (y - from.y) > (to.y - from.y) * (x - from.x) ? RIGHT : LEFT;
}
