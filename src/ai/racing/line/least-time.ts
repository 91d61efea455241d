import { square } from '../../../math/scalar.ts';
import type { Limits } from '../limits.ts';
import { BarrierMethod } from './barrier-method.ts';
import type { LineDraft } from './draft.ts';
import { lapTime, speedProfile } from './speed-profile.ts';

// Each control point has two unknowns: its slide, in spacings, and the relative change in its squared speed.
// A span's terms touch the four control points about it, and the speeds at its own two ends.
const STRIDE = 2;
const WIDTH = 4 * STRIDE;
const START_SPEED = 3;
const END_SPEED = 5;
const CONSTRAINTS_PER_SPAN = 4;
/** The price of a change of curvature. It keeps the line one that a steering wheel can follow. */
const SMOOTHING = 0.02;
const SIDEWAYS = Float64Array.of(0, 0, 1, 0, 0, 0, 0, 0);
const TILT = Float64Array.of(0, 0, -1, 0, 1, 0, 0, 0);

/** A quantity of one span, with its slope against each unknown that the span touches. */
class SpanTerm {
  value = 0;
  readonly slopes = new Float64Array(WIDTH);

  /** Becomes `a × one + b × other`. */
  mix(a: number, one: SpanTerm, b: number, other: SpanTerm): this {
    this.value = a * one.value + b * other.value;
    for (let index = 0; index < WIDTH; index++)
      this.slopes[index] = a * one.slopes[index] + b * other.slopes[index];
    return this;
  }

  /** Takes slopes against slides in metres, for the control points from `first` on. */
  fromSlides(value: number, slides: Float64Array, first: number, spacing: number): void {
    this.value = value;
    this.slopes.fill(0);
    for (let index = 0; index < slides.length; index++)
      this.slopes[(first + index) * STRIDE] = slides[index] * spacing;
  }
}

/** The slope of a limit against the relative change in squared speed. */
function sensitivity(limit: (speed: number) => number, speed: number): number {
  return (limit(speed * 1.01) - limit(speed * 0.99)) / 0.04;
}

/** Moves the line and the speeds on it together, towards the shortest lap that the limits allow. */
export function leastTime(draft: LineDraft, limits: Limits): boolean {
  return new LapProblem(draft, limits).solve();
}

class LapProblem {
  private readonly method: BarrierMethod;
  private readonly speeds: Float64Array;
  /** The mean time that a span takes. Costs are counted in these. */
  private readonly spanTime: number;
  private readonly length = new SpanTerm();
  private readonly bends = [new SpanTerm(), new SpanTerm()];
  private readonly push = new SpanTerm();
  private readonly along = new SpanTerm();
  private readonly across = new SpanTerm();
  private readonly sum = new SpanTerm();
  private readonly bendSlopes = new Float64Array(3);
  private readonly spanSlopes = new Float64Array(4);

  constructor(
    private readonly draft: LineDraft,
    private readonly limits: Limits,
  ) {
    const { spline, spacing } = draft;
    const curvature = spline.x.map((_, index) => spline.bend(index, this.bendSlopes));
    this.speeds = speedProfile(curvature, spacing, () => limits).map((speed) => 0.95 * speed);
    this.spanTime = lapTime(this.speeds, spacing) / spline.count;
    this.method = new BarrierMethod(
      spline.count * STRIDE,
      WIDTH,
      spline.count * CONSTRAINTS_PER_SPAN + draft.constraints,
    );
  }

  solve(): boolean {
    const { speeds } = this;
    const { spline, spacing } = this.draft;
    const move = (step: Float64Array): void => {
      spline.slide((index) => step[index * STRIDE] * spacing);
      for (let index = 0; index < spline.count; index++)
        speeds[index] *= Math.sqrt(1 + step[index * STRIDE + 1]);
    };
    return this.method.minimise(3e-3, 1e-5, () => this.state(), move);
  }

  private state(): void {
    const { method, draft, speeds } = this;
    const { spline, spacing } = draft;
    for (let index = 0; index < spline.count; index++) {
      const next = spline.wrap(index + 1);
      const first = spline.wrap(index - 1) * STRIDE;
      this.length.fromSlides(spline.span(index, this.spanSlopes), this.spanSlopes, 0, spacing);
      this.bends[0].fromSlides(spline.bend(index, this.bendSlopes), this.bendSlopes, 0, spacing);
      this.bends[1].fromSlides(spline.bend(next, this.bendSlopes), this.bendSlopes, 1, spacing);
      this.stateCost(first, speeds[index], speeds[next]);
      this.stateMotor(first, speeds[index], speeds[next]);
      this.stateGrip(first, this.bends[0], speeds[index], START_SPEED);
      this.stateGrip(first, this.bends[1], speeds[next], END_SPEED);
    }
    draft.fenceIn(method, STRIDE);
  }

  private stateCost(first: number, start: number, end: number): void {
    const { method, length, sum, bends } = this;
    const speed = (start + end) / 2;
    const time = length.value / speed / this.spanTime;
    method.cost(first, length.slopes, time / length.value, 0);
    // A span lengthens with the square of its tilt, which its slopes alone do not show.
    method.cost(first, TILT, 0, time);
    method.cost(first, SIDEWAYS, 0, 1e-4);
    sum.slopes.fill(0);
    sum.slopes[START_SPEED] = start / (start + end);
    sum.slopes[END_SPEED] = end / (start + end);
    method.cost(first, sum.slopes, -time / 2, 0.75 * time);
    const toGrip = (speed * speed) / this.limits.cornering(speed);
    sum.mix(toGrip, bends[1], -toGrip, bends[0]);
    const smoothing = SMOOTHING + time * square((this.limits.lag * speed) / length.value);
    method.cost(first, sum.slopes, smoothing * sum.value, smoothing);
  }

  /** Also works out `push`, the acceleration that the tyres must give along the span. */
  private stateMotor(first: number, start: number, end: number): void {
    const { method, limits, length, push, sum } = this;
    const gain = (end * end - start * start) / (2 * length.value);
    push.mix(-gain / length.value, length, 0, length);
    push.value = gain + limits.drag(start);
    push.slopes[START_SPEED] = sensitivity(limits.drag, start) - (start * start) / (2 * length.value);
    push.slopes[END_SPEED] = (end * end) / (2 * length.value);

    const scale = 1 / limits.traction(start);
    sum.mix(scale, push, 0, push).slopes[START_SPEED] -= scale * sensitivity(limits.motor, start);
    method.constrain(first, sum.slopes, sum.value - scale * limits.motor(start));

    const shareOfTop = (start * start) / (limits.topSpeed * limits.topSpeed);
    sum.slopes.fill(0);
    sum.slopes[START_SPEED] = shareOfTop;
    method.constrain(first, sum.slopes, shareOfTop - 1);
  }

  /** Keeps one end of the span inside the ellipse of grip. */
  private stateGrip(first: number, bend: SpanTerm, speed: number, speedUnknown: number): void {
    const { method, limits, push, along, across, sum } = this;
    const lengthwise = push.value > 0 ? limits.traction : limits.braking;
    along.mix(1 / lengthwise(speed), push, 0, push);
    along.slopes[speedUnknown] -= (along.value * sensitivity(lengthwise, speed)) / lengthwise(speed);
    const cornering = limits.cornering(speed);
    across.mix((speed * speed) / cornering, bend, 0, bend);
    across.slopes[speedUnknown] = across.value * (1 - sensitivity(limits.cornering, speed) / cornering);

    sum.mix(along.value, along, across.value, across);
    const multiplier = method.constrain(first, sum.slopes, (sum.value - 1) / 2);
    method.cost(first, along.slopes, 0, multiplier);
    method.cost(first, across.slopes, 0, multiplier);
  }
}
