import { createColumns, reserveRows } from '../columns.ts';

/** Halvings of a limit that cannot be met. One that is wedged in a bend backs out along the wall, and gains very little by each step. */
const RELAXATIONS = 7;
/** A step at full stretch is aimed this much beyond its reach, so that glancing off something costs no speed. */
const EAGERNESS = 1.5;

/**
 * Finds the step nearest to a wanted one, no longer than a limit, that satisfies a few half-planes
 * `normal · step ≥ least`. They are taken in one at a time, as in Seidel's linear programming.
 */
export class StepLimits {
  x = NaN;
  y = NaN;
  private wantedX = NaN;
  private wantedY = NaN;
  private longest = NaN;
  private count = 0;
  private readonly planes = createColumns({ nx: Float64Array, ny: Float64Array, least: Float64Array });

  start(wantedX: number, wantedY: number, longest: number): void {
    this.x = wantedX;
    this.y = wantedY;
    const isHurrying = wantedX * wantedX + wantedY * wantedY > 0.7 * longest * longest;
    this.wantedX = isHurrying ? wantedX * EAGERNESS : wantedX;
    this.wantedY = isHurrying ? wantedY * EAGERNESS : wantedY;
    this.longest = longest;
    this.count = 0;
  }

  /**
   * Earlier limits always hold. One that cannot be met beside them is met in part, so add first those that
   * must hold; standing still satisfies all with `least` ≤ 0.
   */
  add(nx: number, ny: number, least: number): void {
    const reached = nx * this.x + ny * this.y;
    let bound = Math.min(least, this.longest);
    for (let tries = 0; bound > reached && !this.moveOnto(nx, ny, bound); tries++) {
      if (tries === RELAXATIONS) bound = reached;
      else bound = (bound + reached) / 2;
    }
    if (this.count === this.planes.nx.length) reserveRows(this.planes, this.count + 16);
    this.planes.nx[this.count] = nx;
    this.planes.ny[this.count] = ny;
    this.planes.least[this.count++] = bound;
  }

  /** Moves the answer to the best point of the line `normal · step = bound`, if the line has any. */
  private moveOnto(nx: number, ny: number, bound: number): boolean {
    const { nx: earlierX, ny: earlierY, least } = this.planes;
    const slack = this.longest * 1e-9;
    let high = Math.sqrt(Math.max(0, this.longest * this.longest - bound * bound));
    let low = -high;
    for (let plane = 0; plane < this.count; plane++) {
      const slope = earlierY[plane] * nx - earlierX[plane] * ny;
      const shortfall = least[plane] - slack - bound * (earlierX[plane] * nx + earlierY[plane] * ny);
      if (slope > 0) low = Math.max(low, shortfall / slope);
      else if (slope < 0) high = Math.min(high, shortfall / slope);
      else if (shortfall > 0) return false;
    }
    if (low > high) return false;
    const along = Math.min(high, Math.max(low, this.wantedY * nx - this.wantedX * ny));
    this.x = nx * bound - ny * along;
    this.y = ny * bound + nx * along;
    return true;
  }
}
