import { hypot } from '../../../math/scalar.ts';

/** A place on a spline, and how the four control points from `first` make it. */
export class SplinePoint {
  x = 0;
  y = 0;
  /** The direction of travel. */
  alongX = 0;
  alongY = 0;
  /** Metres for each unit of the parameter. */
  pace = 0;
  /** Positive to the right. */
  curvature = 0;
  first = 0;
  readonly weights = new Float64Array(4);
}

/** A closed cubic B-spline. Its parameter counts control points, each of which can slide across the curve. */
export class LoopSpline {
  readonly count: number;
  /** The direction in which each control point slides: to the right of the curve. */
  readonly acrossX: Float64Array;
  readonly acrossY: Float64Array;

  constructor(
    readonly x: Float64Array,
    readonly y: Float64Array,
  ) {
    this.count = x.length;
    this.acrossX = new Float64Array(this.count);
    this.acrossY = new Float64Array(this.count);
    this.aim();
  }

  wrap(index: number): number {
    return index < 0 ? index + this.count : index >= this.count ? index - this.count : index;
  }

  /** Fills `point` for a parameter from 0 to `count`. */
  at(parameter: number, point: SplinePoint): SplinePoint {
    const span = Math.floor(parameter);
    const t = parameter - span;
    const u = 1 - t;
    const a = this.wrap(span - 1);
    const b = this.wrap(span);
    const c = this.wrap(span + 1);
    const d = this.wrap(span + 2);
    const { x, y } = this;
    const { weights } = point;
    weights[0] = (u * u * u) / 6;
    weights[1] = 2 / 3 - t * t * (1 - t / 2);
    weights[2] = 2 / 3 - u * u * (1 - u / 2);
    weights[3] = (t * t * t) / 6;
    point.first = a;
    point.x = weights[0] * x[a] + weights[1] * x[b] + weights[2] * x[c] + weights[3] * x[d];
    point.y = weights[0] * y[a] + weights[1] * y[b] + weights[2] * y[c] + weights[3] * y[d];
    const dx = ((x[b] - x[a]) * u * u + (x[d] - x[c]) * t * t) / 2 + (x[c] - x[b]) * (0.5 + t * u);
    const dy = ((y[b] - y[a]) * u * u + (y[d] - y[c]) * t * t) / 2 + (y[c] - y[b]) * (0.5 + t * u);
    const ddx = (x[a] - 2 * x[b] + x[c]) * u + (x[b] - 2 * x[c] + x[d]) * t;
    const ddy = (y[a] - 2 * y[b] + y[c]) * u + (y[b] - 2 * y[c] + y[d]) * t;
    const pace = hypot(dx, dy);
    point.pace = pace;
    point.alongX = dx / pace;
    point.alongY = dy / pace;
    point.curvature = (dx * ddy - dy * ddx) / (pace * pace * pace);
    return point;
  }

  /** The curvature at a control point. `slopes` gets its change as that point and its two neighbours slide. */
  bend(index: number, slopes: Float64Array): number {
    const { x, y, acrossX, acrossY } = this;
    const before = this.wrap(index - 1);
    const after = this.wrap(index + 1);
    const dx = (x[after] - x[before]) / 2;
    const dy = (y[after] - y[before]) / 2;
    const ddx = x[before] - 2 * x[index] + x[after];
    const ddy = y[before] - 2 * y[index] + y[after];
    const paceSquared = dx * dx + dy * dy;
    const paceCubed = paceSquared * Math.sqrt(paceSquared);
    const curvature = (dx * ddy - dy * ddx) / paceCubed;
    for (let side = -1; side <= 1; side++) {
      const slideX = acrossX[this.wrap(index + side)];
      const slideY = acrossY[this.wrap(index + side)];
      const turn =
        (side / 2) * (slideX * ddy - slideY * ddx) + (side === 0 ? -2 : 1) * (dx * slideY - dy * slideX);
      slopes[side + 1] =
        turn / paceCubed - (1.5 * side * curvature * (dx * slideX + dy * slideY)) / paceSquared;
    }
    return curvature;
  }

  /** The length from one control point's place to the next. `slopes` gets its change as the four about it slide. */
  span(index: number, slopes: Float64Array): number {
    let chordX = 0;
    let chordY = 0;
    for (let step = 0; step < 4; step++) {
      chordX += CHORD_WEIGHTS[step] * this.x[this.wrap(index - 1 + step)];
      chordY += CHORD_WEIGHTS[step] * this.y[this.wrap(index - 1 + step)];
    }
    const length = hypot(chordX, chordY);
    for (let step = 0; step < 4; step++) {
      const control = this.wrap(index - 1 + step);
      slopes[step] =
        (CHORD_WEIGHTS[step] * (chordX * this.acrossX[control] + chordY * this.acrossY[control])) / length;
    }
    return length;
  }

  slide(distanceOf: (index: number) => number): void {
    for (let index = 0; index < this.count; index++) {
      const distance = distanceOf(index);
      this.x[index] += distance * this.acrossX[index];
      this.y[index] += distance * this.acrossY[index];
    }
    this.aim();
  }

  private aim(): void {
    for (let index = 0; index < this.count; index++) {
      const dx = this.x[this.wrap(index + 1)] - this.x[this.wrap(index - 1)];
      const dy = this.y[this.wrap(index + 1)] - this.y[this.wrap(index - 1)];
      const length = hypot(dx, dy);
      this.acrossX[index] = -dy / length;
      this.acrossY[index] = dx / length;
    }
  }
}

const CHORD_WEIGHTS = Float64Array.of(-1 / 6, -1 / 2, 1 / 2, 1 / 6);
