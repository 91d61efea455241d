import { clamp, hypot } from '../../../math/scalar.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { nextEdge, previousEdge, triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Channel } from '../route/cells.ts';
import { Funnel } from '../route/funnel.ts';
import type { SurfaceMesh } from './surface-mesh.ts';

/** A point of a line through a channel. */
export interface Knot extends Vec2 {
  /** How many of the channel's portals come before it. */
  place: number;
  /** The pace of the stretch that leads to it. */
  pace: number;
  isOnWall: boolean;
}

/** A knot that may slide along the border that it crosses. Any other has a border of no length. */
class Slider implements Knot {
  x = 0;
  y = 0;
  startX = 0;
  startY = 0;
  place = 0;
  pace = 0;
  isOnWall = false;
  dx = 0;
  dy = 0;
  share = 0;
  /** The share at which the corners beside it were last found. */
  pulledAt = -1;
  least = 0;
  most = 0;
  /** Its row of Newton's equations: the slope, its own curvature and that shared with the next; then the step. */
  slope = 0;
  curvature = 0;
  coupling = 0;
  step = 0;

  constructor(x: number, y: number, place: number, pace: number) {
    this.x = this.startX = x;
    this.y = this.startY = y;
    this.place = place;
    this.pace = pace;
  }

  slideTo(share: number): void {
    this.x = this.startX + share * this.dx;
    this.y = this.startY + share * this.dy;
  }
}

/** The corners and the crossings are found by turns, each for the other, up to this many times. */
const ROUNDS = 3;
/** A crossing moves on to the next piece of its border up to this many times, if that may save this share of the cost. */
const SLIPS = 3;
const LEAST_GAIN = 0.002;
const NEWTON_STEPS = 6;
const HALVINGS = 6;
/** A step that saves less than this share of the time is the last. */
const SETTLED = 1e-4;
/** The share of a stretch's stiffness that acts along it too, which keeps steps finite when it lies on a border. */
const DAMPING = 0.01;

/** Finds the quickest line through a channel: taut where the pace is even, and bent by Snell's law where it changes. */
export class Refraction {
  /** Of the last line. */
  cost = 0;
  private readonly funnel: Funnel;

  constructor(private readonly mesh: SurfaceMesh) {
    this.funnel = new Funnel(mesh);
  }

  /**
   * `shares` has a first guess, by place, of how far along each border the line crosses. Where a crossing would do
   * better on the next piece of its border, the channel is changed to go there.
   */
  pull(
    from: Vec2,
    to: Vec2,
    endPace: number,
    channel: Channel,
    shares: readonly number[],
    radius: number,
  ): Knot[] {
    let knots = this.settle(from, to, endPace, channel, shares, radius);
    for (let round = 0; round < SLIPS; round++) {
      const moved = this.slipPastCorners(knots, channel, radius);
      if (!moved) break;
      knots = this.settle(from, to, endPace, channel, moved, radius);
    }
    return knots;
  }

  /** Leads the channel round the other side of each vertex that holds a crossing back. Gives new shares if any does. */
  private slipPastCorners(knots: readonly Slider[], channel: Channel, radius: number): number[] | undefined {
    const { corners, isOnWall } = this.mesh;
    let edges: number[] | undefined;
    let shares: number[] = [];
    for (let index = knots.length - 2, free = channel.length; index > 0; index--) {
      const knot = knots[index];
      const isLeft = knot.share <= knot.least;
      if (knot.least === knot.most || !(isLeft || knot.share >= knot.most)) continue;
      const vertexAt = (place: number): number =>
        corners[isLeft ? channel.edges[place] : nextEdge(channel.edges[place])];
      const vertex = vertexAt(knot.place);
      if (isOnWall[vertex]) continue;
      let first = knot.place;
      let last = knot.place;
      while (first > 0 && vertexAt(first - 1) === vertex) first--;
      while (last + 1 < channel.length && vertexAt(last + 1) === vertex) last++;
      if (last >= free || knots[index - 1].place >= first || knots[index + 1].place <= last) continue;
      const fan = this.fanBeyond(channel.edges[first], channel.edges[last], isLeft, radius);
      const borders = fan?.filter((edge) => this.isBorder(edge));
      if (
        !fan ||
        borders?.length !== 1 ||
        !this.gainsAlong(borders[0], vertex, knots[index - 1], knot, knots[index + 1])
      )
        continue;
      if (!edges) {
        edges = Array.from(channel.edges.subarray(0, channel.length));
        shares = edges.map(() => 0.5);
        for (const { place, most, share } of knots) if (most > 0) shares[place] = share;
      }
      edges.splice(first, last + 1 - first, ...fan);
      shares.splice(first, last + 1 - first, ...fan.map(() => (isLeft ? 1 : 0)));
      free = first;
    }
    if (!edges) return undefined;
    channel.length = 0;
    for (const edge of edges) channel.push(edge);
    return shares;
  }

  /** The portals the other way round the vertex that a run of portals shares, if the body fits them. */
  private fanBeyond(first: number, last: number, isLeft: boolean, radius: number): number[] | undefined {
    const { twins, widths } = this.mesh;
    const fan: number[] = [];
    for (
      let edge = first;
      fan.length === 0 || triangleOf(edge) !== triangleOf(twins[last]);
      edge = twins[edge]
    ) {
      edge = isLeft ? previousEdge(edge) : nextEdge(edge);
      if (widths[edge] < 2 * radius) return undefined;
      fan.push(edge);
    }
    return fan;
  }

  /** Whether the line gets enough quicker as its crossing leaves a vertex along a border. */
  private gainsAlong(border: number, vertex: number, before: Knot, knot: Knot, after: Knot): boolean {
    const { points, corners } = this.mesh;
    const far = 2 * (corners[border] + corners[nextEdge(border)] - vertex);
    const dx = points[far] - knot.x;
    const dy = points[far + 1] - knot.y;
    const pullOf = (other: Vec2): number =>
      ((other.x - knot.x) * dx + (other.y - knot.y) * dy) / distance(other, knot);
    const pull = (knot.pace * pullOf(before) + after.pace * pullOf(after)) / hypot(dx, dy);
    const reach = Math.min(hypot(dx, dy), distance(before, knot), distance(knot, after));
    return (pull * reach) / 2 > LEAST_GAIN * this.cost;
  }

  private isBorder(edge: number): boolean {
    const { twins, paces } = this.mesh;
    return paces[triangleOf(edge)] !== paces[triangleOf(twins[edge])];
  }

  private settle(
    from: Vec2,
    to: Vec2,
    endPace: number,
    channel: Channel,
    shares: readonly number[],
    radius: number,
  ): Slider[] {
    const { meter } = this.mesh;
    const ends = [new Slider(from.x, from.y, -1, 0)];
    for (let place = 0; place < channel.length; place++) {
      const edge = channel.edges[place];
      if (this.isBorder(edge)) ends.push(this.crossingOf(edge, place, shares[place], radius));
    }
    ends.push(new Slider(to.x, to.y, channel.length, endPace));

    let knots = this.withCorners(ends, channel, []);
    for (let round = 0; round < ROUNDS && ends.length > 2; round++) {
      meter.work += knots.length / 4;
      slideAll(knots, this.mesh.tolerance);
      const before = knots;
      knots = this.withCorners(ends, channel, before);
      if (knots.length === before.length && knots.every(({ place }, index) => place === before[index].place))
        break;
    }
    this.cost = costOf(knots);
    return knots;
  }

  private crossingOf(edge: number, place: number, share: number, radius: number): Slider {
    const { points, corners, paces, isOnWall, tolerance } = this.mesh;
    const a = corners[edge];
    const b = corners[nextEdge(edge)];
    const slider = new Slider(points[2 * a], points[2 * a + 1], place, paces[triangleOf(edge)]);
    slider.dx = points[2 * b] - slider.x;
    slider.dy = points[2 * b + 1] - slider.y;
    const length = hypot(slider.dx, slider.dy);
    const margin = (vertex: number): number => (isOnWall[vertex] * radius + tolerance / 16) / length;
    const squeeze = Math.max(1, margin(a) + margin(b));
    slider.least = margin(a) / squeeze;
    slider.most = Math.max(slider.least, 1 - margin(b) / squeeze);
    slider.slideTo((slider.share = clamp(share, slider.least, slider.most)));
    return slider;
  }

  /** A stretch whose ends have not moved keeps the corners that it had `before`. */
  private withCorners(ends: readonly Slider[], channel: Channel, before: readonly Slider[]): Slider[] {
    const { funnel } = this;
    const { edges } = channel;
    const { points, corners, isOnWall } = this.mesh;
    const knots = [ends[0]];
    for (let index = 1, old = 1; index < ends.length; index++, old++) {
      const from = ends[index - 1];
      const to = ends[index];
      const first = from.place + 1;
      const isStill = from.share === from.pulledAt && to.share === to.pulledAt;
      for (; old < before.length && before[old] !== to; old++) if (isStill) knots.push(before[old]);
      if (to.place > first && !isStill) {
        funnel.pull(from.x, from.y, channel, first, to.place);
        funnel.tieOff(to);
        for (let bend = 0; bend < funnel.bendCount; bend++) {
          const place = funnel.bends[bend] >> 1;
          const vertex = corners[funnel.bends[bend] & 1 ? nextEdge(edges[place]) : edges[place]];
          const corner = new Slider(points[2 * vertex], points[2 * vertex + 1], place, to.pace);
          corner.isOnWall = isOnWall[vertex] === 1;
          knots.push(corner);
        }
      }
      knots.push(to);
    }
    for (const end of ends) end.pulledAt = end.share;
    return knots;
  }
}

function costOf(knots: readonly Knot[]): number {
  let cost = 0;
  for (let index = 1; index < knots.length; index++)
    cost +=
      knots[index].pace * hypot(knots[index].x - knots[index - 1].x, knots[index].y - knots[index - 1].y);
  return cost;
}

/** Crossings pull on each other only as far as the next corner, so each run of them is solved alone. */
function slideAll(knots: readonly Slider[], tolerance: number): void {
  for (let first = 0, last = 1; last < knots.length; last++) {
    if (knots[last].least < knots[last].most) continue;
    if (last > first + 1) slide(knots.slice(first, last + 1), tolerance);
    first = last;
  }
}

/** Newton's method. Sliding one crossing at a time would take hundreds of sweeps to get across a narrow road. */
function slide(knots: readonly Slider[], tolerance: number): void {
  let cost = costOf(knots);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    solveSteps(knots, tolerance);
    let next = Infinity;
    let size = 2;
    for (let halving = 0; halving < HALVINGS && !(next <= cost); halving++) {
      size /= 2;
      for (const knot of knots) knot.slideTo(clamp(knot.share + size * knot.step, knot.least, knot.most));
      next = costOf(knots);
    }
    if (!(next <= cost)) size = 0;
    for (const knot of knots)
      knot.slideTo((knot.share = clamp(knot.share + (size && size * knot.step), knot.least, knot.most)));
    if (!(cost - next > SETTLED * cost)) return;
    cost = next;
  }
}

function solveSteps(knots: readonly Slider[], tolerance: number): void {
  knots[0].slope = knots[0].curvature = 0;
  for (let index = 1; index < knots.length; index++) {
    const a = knots[index - 1];
    const b = knots[index];
    const length = hypot(b.x - a.x, b.y - a.y) + tolerance / 64;
    const ux = (b.x - a.x) / length;
    const uy = (b.y - a.y) / length;
    const aAlong = a.dx * ux + a.dy * uy;
    const bAlong = b.dx * ux + b.dy * uy;
    const stiffness = b.pace / length;
    const slack = 1 - DAMPING;
    a.slope -= b.pace * aAlong;
    b.slope = b.pace * bAlong;
    a.curvature += stiffness * (a.dx * a.dx + a.dy * a.dy - slack * aAlong * aAlong);
    b.curvature = stiffness * (b.dx * b.dx + b.dy * b.dy - slack * bAlong * bAlong);
    a.coupling = -stiffness * (a.dx * b.dx + a.dy * b.dy - slack * aAlong * bAlong);
  }
  // The equations are tridiagonal. A knot that is held, or is pressed against an end of its border, drops out.
  for (let index = 0; index < knots.length; index++) {
    const knot = knots[index];
    if (knot.slope > 0 ? knot.share <= knot.least : knot.share >= knot.most) {
      knot.curvature = Infinity;
      continue;
    }
    const before = knots[index - 1];
    knot.curvature -= (before.coupling * before.coupling) / before.curvature;
    knot.slope -= (before.coupling * before.slope) / before.curvature;
  }
  for (let index = knots.length - 2; index > 0; index--) {
    const knot = knots[index];
    knot.step = -(knot.slope + knot.coupling * knots[index + 1].step) / knot.curvature;
  }
}
