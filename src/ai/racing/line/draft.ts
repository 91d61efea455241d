import { clamp, hypot, lerp } from '../../../math/scalar.ts';
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import type { Track } from '../../../world/track/track.ts';
import type { BarrierMethod } from './barrier-method.ts';
import { LoopSpline, SplinePoint } from './loop-spline.ts';

/** A point of an edge, which the line must pass on the proper side. */
export interface EdgePost extends Vec2 {
  /** 1 on the right, -1 on the left. */
  side: number;
  clearance: number;
  /** The spline's parameter where it passes. Tracking that, not searching, is what makes bridges work. */
  passedAt: number;
}

const FEWEST_CONTROLS = 16;
const MOST_CONTROLS = 40_000;

/** A line being worked on, and the posts that fence it in. */
export class LineDraft {
  spline!: LoopSpline;
  /** The distance between control points when they were last spread out. */
  spacing = 0;
  posts: EdgePost[] = [];
  /** The line may bend no tighter than this radius. */
  turnRadius = 0;
  /** In a bend the car's nose swings out by this times the curvature, and needs that much more room. */
  swing = 0;
  /** Roughly where the line passes each gate, as the spline's parameter. */
  gatePlaces: Float64Array;
  private readonly point = new SplinePoint();
  private readonly slides = new Float64Array(3);

  /** Starts on the centre line, or `through` a point by each gate. Where the road is too narrow for `clearance`, the line keeps to its middle. */
  constructor({ gates }: Track, clearance: number, spacing: number, through?: readonly Vec2[]) {
    const left = gates.map((gate) => gate.left);
    const right = gates.map((gate) => gate.right);
    this.gatePlaces = Float64Array.from(gates.keys());
    for (const [edge, side] of [
      [left, -1],
      [right, 1],
    ] as const) {
      edge.forEach((from, gate) => {
        const next = (gate + 1) % edge.length;
        const pieces = Math.ceil(distance(from, edge[next]) / (spacing / 2.5));
        for (let piece = 0; piece < pieces; piece++) {
          const share = piece / pieces;
          const width = lerp(distance(left[gate], right[gate]), distance(left[next], right[next]), share);
          const { x, y } = between(from, edge[next], share);
          this.posts.push({
            x,
            y,
            side,
            clearance: Math.min(clearance, 0.495 * width),
            passedAt: gate + share,
          });
        }
      });
    }
    this.spread(through ?? left.map((point, gate) => between(point, right[gate], 0.5)), 1, spacing);
  }

  /** Lays control points evenly along the line again, since sliding bunches them in bends, and doubles the posts. */
  refine(spacing: number): void {
    const fineness = 4;
    const points = Array.from({ length: this.spline.count * fineness }, (_, index) => {
      const { x, y } = this.spline.at(index / fineness, this.point);
      return { x, y };
    });
    this.spread(points, fineness, spacing);
    this.posts = this.posts.flatMap((post, index, posts) => {
      const next =
        posts[index + 1]?.side === post.side
          ? posts[index + 1]
          : posts.find(({ side }) => side === post.side)!;
      const { x, y } = between(post, next, 0.5);
      return [
        post,
        { x, y, side: post.side, clearance: (post.clearance + next.clearance) / 2, passedAt: post.passedAt },
      ];
    });
  }

  /** How many constraints `fenceIn` states. */
  get constraints(): number {
    return this.posts.length + (this.turnRadius > 0 ? 2 * this.spline.count : 0);
  }

  /** States a constraint for each post, and for each bend. Control point `i` slides by unknown `i × stride`, in spacings. */
  fenceIn(method: BarrierMethod, stride: number): void {
    const { spline, point, spacing } = this;
    const slopes = new Float64Array(4 * stride);
    for (const post of this.posts) {
      const offset = this.pass(post);
      for (let step = 0; step < 4; step++) {
        const control = spline.wrap(point.first + step);
        const across = point.alongX * spline.acrossY[control] - point.alongY * spline.acrossX[control];
        slopes[step * stride] = post.side * point.weights[step] * across;
      }
      const clearance = post.clearance + (this.swing > 0 ? this.swingAt(post, slopes, stride) : 0);
      method.constrain(point.first * stride, slopes, (clearance - post.side * offset) / spacing);
    }
    if (this.turnRadius > 0) this.limitBends(method, stride);
  }

  /** How far the nose swings toward the post just passed. Adds its change with each slide to `slopes`. */
  private swingAt({ side, passedAt }: EdgePost, slopes: Float64Array, stride: number): number {
    const { spline, point, slides, swing } = this;
    if (side * point.curvature >= 0) return 0;
    const share = passedAt - Math.floor(passedAt);
    for (const end of [0, 1]) {
      spline.bend(spline.wrap(point.first + 1 + end), slides);
      const weight = -side * swing * (end === 0 ? 1 - share : share);
      for (let step = 0; step < 3; step++) slopes[(end + step) * stride] += weight * slides[step];
    }
    return -side * swing * point.curvature;
  }

  private limitBends(method: BarrierMethod, stride: number): void {
    const { spline, spacing, turnRadius, slides } = this;
    const slopes = new Float64Array(4 * stride);
    for (let control = 0; control < spline.count; control++) {
      const curvature = spline.bend(control, slides);
      for (const side of [-1, 1]) {
        for (let step = 0; step < 3; step++)
          slopes[step * stride] = side * turnRadius * slides[step] * spacing;
        method.constrain(spline.wrap(control - 1) * stride, slopes, side * turnRadius * curvature - 1);
      }
    }
  }

  /** Finds where the line passes the post, and gives the post's distance to the right of it. */
  pass(post: EdgePost): number {
    const { spline, point } = this;
    for (let round = 0; ; round++) {
      spline.at(post.passedAt, point);
      const dx = post.x - point.x;
      const dy = post.y - point.y;
      const offset = point.alongX * dy - point.alongY * dx;
      const ahead = (point.alongX * dx + point.alongY * dy) / point.pace;
      if (Math.abs(ahead) < 0.02 || round === 8) return offset;
      const move = clamp(ahead / Math.max(0.5, 1 - offset * point.curvature), -1, 1);
      post.passedAt = spline.wrap(post.passedAt + move);
    }
  }

  /** `points` are `fineness` to each unit of the posts' present parameter. */
  private spread(points: readonly Vec2[], fineness: number, spacing: number): void {
    const reached = new Float64Array(points.length + 1);
    points.forEach((point, index) => {
      const next = points[(index + 1) % points.length];
      reached[index + 1] = reached[index] + hypot(next.x - point.x, next.y - point.y);
    });
    const length = reached[points.length];
    const count = clamp(Math.round(length / spacing), FEWEST_CONTROLS, MOST_CONTROLS);
    this.spacing = length / count;
    const x = new Float64Array(count);
    const y = new Float64Array(count);
    for (let control = 0, index = 0; control < count; control++) {
      const wanted = control * this.spacing;
      while (reached[index + 1] <= wanted) index++;
      const share = (wanted - reached[index]) / (reached[index + 1] - reached[index]);
      ({ x: x[control], y: y[control] } = between(points[index], points[(index + 1) % points.length], share));
    }
    this.spline = new LoopSpline(x, y);
    const carried = (parameter: number): number => {
      const index = Math.min(Math.floor(parameter * fineness), points.length - 1);
      return lerp(reached[index], reached[index + 1], parameter * fineness - index) / this.spacing;
    };
    for (const post of this.posts) post.passedAt = carried(post.passedAt);
    this.gatePlaces = this.gatePlaces.map(carried);
  }
}
