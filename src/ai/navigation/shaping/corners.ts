import { hypot } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { nextEdge, previousEdge, WALL } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Channel } from '../route/cells.ts';

export const LEFT = -1;
export const RIGHT = 1;
/** The index of an end of the path, or of a corner that is not on the channel. */
export const OFF_CHANNEL = -1;

/** How fast the distance kept may change along the way. Below 1, so that no circle swallows the next. */
const TAPER = 0.6;

/** A corner that a path goes round, and the distance that it keeps. */
export class RoundCorner implements Vec2 {
  x = 0;
  y = 0;
  radius = 0;
  /** `LEFT` or `RIGHT`; 0 for the two ends of the path. */
  side = 0;
  /** The first and last of the channel's portals that end at it. */
  first = 0;
  last = 0;
  /** Its place among the `ChannelCorners`. */
  index = OFF_CHANNEL;
}

/**
 * The corners along both sides of a channel, in order: the left end of the first portal, and then the one new end
 * that each portal has. A path bends round few of them, so they are kept in columns that each query reuses.
 */
export class ChannelCorners {
  portals = 0;
  xs = new Float64Array();
  ys = new Float64Array();
  radii = new Float64Array();
  sides = new Int8Array();
  /** A half-edge that starts at each. */
  private spokes = new Int32Array();
  private readonly made: RoundCorner[] = [];
  private madeCount = 0;

  constructor(private readonly mesh: Mesh) {}

  read({ edges, length }: Channel, radius: number): void {
    const { points, corners, meter } = this.mesh;
    if (this.xs.length <= length) this.reserve(2 * length + 64);
    const { xs, ys, radii, sides, spokes } = this;
    this.portals = length;
    this.madeCount = 0;
    for (let index = 0, leftVertex = -1; index <= length && length > 0; index++) {
      const edge = edges[Math.max(0, index - 1)];
      // The side is as good as random, so it is worked out and not branched on.
      const isRight = +(corners[edge] === leftVertex);
      const spoke = edge + isRight * (nextEdge(edge) - edge);
      leftVertex = corners[edge];
      sides[index] = 2 * isRight - 1;
      spokes[index] = spoke;
      xs[index] = points[2 * corners[spoke]];
      ys[index] = points[2 * corners[spoke] + 1];
      radii[index] = radius;
    }
    meter.work += length / 64;
  }

  at(index: number): RoundCorner {
    const { xs, ys, radii, sides } = this;
    const corner = this.make(
      xs[index],
      ys[index],
      radii[index],
      sides[index],
      Math.max(0, index - 1),
      this.lastPortalOf(index),
    );
    corner.index = index;
    return corner;
  }

  /** The next `read` takes it back. */
  make(x: number, y: number, radius: number, side: number, first: number, last: number): RoundCorner {
    if (this.madeCount === this.made.length) this.made.push(new RoundCorner());
    const corner = this.made[this.madeCount++];
    corner.x = x;
    corner.y = y;
    corner.radius = radius;
    corner.side = side;
    corner.first = first;
    corner.last = last;
    corner.index = OFF_CHANNEL;
    return corner;
  }

  lastPortalOf(index: number): number {
    const { sides, portals } = this;
    let next = index + 1;
    while (next <= portals && sides[next] !== sides[index]) next++;
    return next - 2;
  }

  /** The corner at the other end of a corner's first portal. */
  across(index: number): number {
    let other = index - 1;
    while (other >= 0 && this.sides[other] === this.sides[index]) other--;
    return other < 0 ? 1 : other;
  }

  /** The left and right corner of a portal. */
  endsOf(portal: number): [left: RoundCorner, right: RoundCorner] {
    const [own, other] = [this.at(portal + 1), this.at(this.across(portal + 1))];
    return own.side === LEFT ? [own, other] : [other, own];
  }

  /** The narrowest portal that ends at a corner, whether the channel crosses it or not. */
  roomAt(index: number): number {
    const { twins, widths } = this.mesh;
    const spoke = this.spokes[index];
    let room = Infinity;
    for (let edge = spoke; twins[edge] !== WALL; edge = nextEdge(twins[edge]))
      room = Math.min(room, widths[edge]);
    for (let edge = previousEdge(spoke); twins[edge] !== WALL; edge = previousEdge(twins[edge]))
      room = Math.min(room, widths[edge]);
    return room;
  }

  /**
   * Swells the radii toward `swing`. Each takes at most half the gap to the other side, so the path runs through
   * the middle of narrow gaps, and stays clear of the path's ends. Small islands keep the least radius.
   */
  swell(start: Vec2, goal: Vec2, least: number, swing: number, straddle: number): void {
    const { xs, ys, radii, sides, spokes, portals } = this;
    const { islandSizes, corners, meter } = this.mesh;
    const isLarge = (index: number): boolean => islandSizes[corners[spokes[index]]] > straddle;
    const gapTo = (index: number, x: number, y: number): number => hypot(xs[index] - x, ys[index] - y);
    for (const side of portals > 0 ? [LEFT, RIGHT] : []) {
      const chain: number[] = [];
      for (let index = 0; index <= portals; index++)
        if (sides[index] === side && isLarge(index)) chain.push(index);
      for (const index of chain) {
        const last = this.lastPortalOf(index);
        let radius = Math.min(
          swing,
          TAPER * gapTo(index, start.x, start.y),
          TAPER * gapTo(index, goal.x, goal.y),
        );
        for (let step = -1; step <= 1; step += 2)
          for (let other = this.across(index); other >= 0 && other <= portals; other += step) {
            if (sides[other] === side) continue;
            const gap = gapTo(index, xs[other], ys[other]);
            radius = Math.min(radius, isLarge(other) ? gap / 2 : gap - least);
            if (gap > 4 * radius && (step < 0 || this.lastPortalOf(other) > last)) break;
          }
        radii[index] = Math.max(least, radius);
      }
      for (let pass = 0; pass < 2; pass++, chain.reverse())
        for (let at = 1; at < chain.length; at++) {
          const before = chain[at - 1];
          const most = radii[before] + TAPER * gapTo(chain[at], xs[before], ys[before]);
          radii[chain[at]] = Math.min(radii[chain[at]], most);
        }
    }
    meter.work += portals / 16;
  }

  private reserve(size: number): void {
    this.xs = new Float64Array(size);
    this.ys = new Float64Array(size);
    this.radii = new Float64Array(size);
    this.sides = new Int8Array(size);
    this.spokes = new Int32Array(size);
  }
}
