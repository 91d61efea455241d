import { hypot } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { nextEdge } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { type Channel, NONE } from './cells.ts';

/**
 * Pulls a string tight through a channel, in time linear in its length. The corners in play lie in one array:
 * the left side runs down from the apex, and the right side up from it.
 */
export class Funnel {
  /** The corners that the string bends round, each as twice its portal's place, plus 1 if on the right. */
  readonly bends: number[] = [];
  /** How many of `bends` are in use. */
  bendCount = 0;
  private xs = new Float64Array(0);
  private ys = new Float64Array(0);
  private marks = new Int32Array(0);
  private left = 0;
  private apex = 0;
  private right = 0;
  private lengthToApex = 0;
  /** How many of the channel's portals the string has been through, and the left end of the last. */
  private passed = 0;
  private leftVertex = NONE;

  constructor(private readonly mesh: Mesh) {}

  /** Goes through the portals from `first` up to `end`. */
  pull(
    fromX: number,
    fromY: number,
    channel: Channel,
    first: number = 0,
    end: number = channel.length,
  ): void {
    this.reserve(end - first);
    this.left = this.apex = this.right = end - first + 2;
    this.xs[this.apex] = fromX;
    this.ys[this.apex] = fromY;
    this.lengthToApex = 0;
    this.leftVertex = NONE;
    this.advance(channel.edges, first, end);
  }

  /** Goes on from where another funnel got to, through the rest of a channel that has grown since. It gives lengths only. */
  branchFrom(trunk: Funnel, channel: Channel): void {
    this.reserve(channel.length);
    const shift = channel.length - trunk.passed;
    for (let at = trunk.left; at <= trunk.right; at++) {
      this.xs[at + shift] = trunk.xs[at];
      this.ys[at + shift] = trunk.ys[at];
    }
    this.left = trunk.left + shift;
    this.apex = trunk.apex + shift;
    this.right = trunk.right + shift;
    this.lengthToApex = trunk.lengthToApex;
    this.leftVertex = trunk.leftVertex;
    this.advance(channel.edges, trunk.passed, channel.length);
  }

  private advance(edges: Int32Array, first: number, end: number): void {
    const { points, corners, meter } = this.mesh;
    const { xs, ys, marks, bends } = this;
    let { left, apex, right, lengthToApex, leftVertex } = this;
    let bendCount = 0;
    let place = first;
    if (leftVertex === NONE && place < end) {
      leftVertex = corners[edges[place]];
      const rightVertex = corners[nextEdge(edges[place])];
      xs[--left] = points[2 * leftVertex];
      ys[left] = points[2 * leftVertex + 1];
      marks[left] = 2 * place;
      xs[++right] = points[2 * rightVertex];
      ys[right] = points[2 * rightVertex + 1];
      marks[right] = 2 * place++ + 1;
    }
    // Each further portal shares one end with the one before, and so brings one new corner.
    for (; place < end; place++) {
      const isLeft = corners[edges[place]] !== leftVertex;
      const vertex = corners[isLeft ? edges[place] : nextEdge(edges[place])];
      const x = points[2 * vertex];
      const y = points[2 * vertex + 1];
      let tip: number;
      if (isLeft) {
        leftVertex = vertex;
        while (left < apex && turn(xs, ys, left + 1, left, x, y) >= 0) left++;
        if (left === apex) while (left < right && turn(xs, ys, left, left + 1, x, y) > 0) left++;
        for (; apex < left; bends[bendCount++] = marks[++apex]) lengthToApex += this.span(apex);
        tip = --left;
      } else {
        while (right > apex && turn(xs, ys, right - 1, right, x, y) <= 0) right--;
        if (right === apex) while (right > left && turn(xs, ys, right, right - 1, x, y) < 0) right--;
        for (; apex > right; bends[bendCount++] = marks[--apex]) lengthToApex += this.span(apex - 1);
        tip = ++right;
      }
      xs[tip] = x;
      ys[tip] = y;
      marks[tip] = isLeft ? 2 * place : 2 * place + 1;
    }
    this.bendCount = bendCount;
    this.left = left;
    this.apex = apex;
    this.right = right;
    this.lengthToApex = lengthToApex;
    this.leftVertex = leftVertex;
    this.passed = end;
    meter.work += (end - first) / 32;
  }

  /** The length of the string to a point on the last portal or in the triangle beyond it. */
  lengthTo(x: number, y: number): number {
    const last = this.lastBendBefore(x, y);
    let length = this.lengthToApex + hypot(x - this.xs[last], y - this.ys[last]);
    for (let at = Math.min(last, this.apex); at < Math.max(last, this.apex); at++) length += this.span(at);
    return length;
  }

  /** Completes `bends` for a string that ends at the point. */
  tieOff({ x, y }: Vec2): void {
    const last = this.lastBendBefore(x, y);
    const step = last > this.apex ? 1 : -1;
    for (let at = this.apex; at !== last; at += step) this.bends[this.bendCount++] = this.marks[at + step];
  }

  private lastBendBefore(x: number, y: number): number {
    const { xs, ys, left, apex, right } = this;
    let at = apex;
    while (at > left && turn(xs, ys, at, at - 1, x, y) < -this.noise(at - 1)) at--;
    if (at === apex) while (at < right && turn(xs, ys, at, at + 1, x, y) > this.noise(at)) at++;
    return at;
  }

  /** When the apex and the point both lie on the last portal, rounding must not send the string via its end. */
  private noise(at: number): number {
    const { xs, ys } = this;
    return (this.mesh.tolerance / 64) * (Math.abs(xs[at + 1] - xs[at]) + Math.abs(ys[at + 1] - ys[at]));
  }

  private span(at: number): number {
    return hypot(this.xs[at + 1] - this.xs[at], this.ys[at + 1] - this.ys[at]);
  }

  private reserve(portals: number): void {
    if (this.xs.length >= 2 * portals + 5) return;
    const size = 4 * portals + 64;
    this.xs = new Float64Array(size);
    this.ys = new Float64Array(size);
    this.marks = new Int32Array(size);
  }
}

/** Positive if (x, y) is to the right of the line from corner `a` to corner `b`. */
function turn(xs: Float64Array, ys: Float64Array, a: number, b: number, x: number, y: number): number {
  return (xs[b] - xs[a]) * (y - ys[a]) - (ys[b] - ys[a]) * (x - xs[a]);
}
