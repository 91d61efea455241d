import { cos, sin, TAU } from '../../math/trig.ts';

/** Rays from one point, evenly spread clockwise, with the distance at which each ends. */
export class Fan {
  x = 0;
  y = 0;
  /** The direction of the first ray. */
  start = 0;
  /** The angle from one ray to the next. */
  readonly step: number;
  readonly dx: Float64Array;
  readonly dy: Float64Array;
  readonly ranges: Float64Array;
  private readonly cosines: Float64Array;
  private readonly sines: Float64Array;

  /** `spread` is the angle from the first ray to the last, less than a full turn. */
  constructor(
    readonly count: number,
    private readonly spread: number,
    readonly range: number,
  ) {
    this.step = count > 1 ? spread / (count - 1) : 0;
    this.dx = new Float64Array(count);
    this.dy = new Float64Array(count);
    this.ranges = new Float64Array(count);
    this.cosines = this.dx.map((_, ray) => cos(ray * this.step));
    this.sines = this.dx.map((_, ray) => sin(ray * this.step));
  }

  /** Puts the middle of the fan along `direction`, with every ray at its full range. */
  point(x: number, y: number, direction: number): this {
    const { dx, dy, cosines, sines, count } = this;
    this.x = x;
    this.y = y;
    this.start = count > 1 ? direction - this.spread / 2 : direction;
    const startX = cos(this.start);
    const startY = sin(this.start);
    for (let ray = 0; ray < count; ray++) {
      dx[ray] = startX * cosines[ray] - startY * sines[ray];
      dy[ray] = startY * cosines[ray] + startX * sines[ray];
    }
    this.ranges.fill(this.range);
    return this;
  }

  /** Visits the runs of rays that lie in the wedge which starts in the direction `from` and sweeps clockwise. */
  within(from: number, sweep: number, visit: (first: number, last: number) => void): void {
    const { step, count } = this;
    if (step === 0) return visit(0, count - 1);
    const turned = from - this.start - TAU * Math.floor((from - this.start) / TAU);
    visit(Math.ceil(turned / step), Math.min(count - 1, Math.floor((turned + sweep) / step)));
    if (turned + sweep >= TAU) visit(0, Math.min(count - 1, Math.floor((turned + sweep - TAU) / step)));
  }
}
