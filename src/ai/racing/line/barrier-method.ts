import { BandSystem } from './band-system.ts';

/** No slack or multiplier shrinks further in one round. Each is limited alone, so one cannot stall the rest. */
const SHRINK = 0.15;
const LARGEST_STEP = 0.5;
const TOLERANCE = 0.002;
const MOST_ROUNDS = 120;

/**
 * A primal-dual barrier method, for unknowns on a ring. In each round the caller states the cost and the
 * constraints, always in the same order, and takes a Newton step. Every term touches `width` unknowns
 * in a row, from `first`, and gives its slope against each.
 */
export class BarrierMethod {
  private readonly system: BandSystem;
  private readonly slack: Float64Array;
  private readonly multiplier: Float64Array;
  private readonly value: Float64Array;
  private readonly first: Int32Array;
  private readonly slopes: Float64Array;
  private stated = 0;
  private barrier = 0;
  private violation = 0;

  constructor(
    size: number,
    private readonly width: number,
    constraints: number,
  ) {
    this.system = new BandSystem(size, width, 'ring');
    this.slack = new Float64Array(constraints);
    this.multiplier = new Float64Array(constraints);
    this.value = new Float64Array(constraints);
    this.first = new Int32Array(constraints);
    this.slopes = new Float64Array(constraints * width);
  }

  /**
   * Lowers the barrier, which is how hard constraints push from a distance, and stops once it is at `last`
   * with every constraint met. Returns false if that did not happen within the limit on rounds.
   */
  minimise(first: number, last: number, state: () => void, move: (step: Float64Array) => void): boolean {
    this.barrier = first;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.stated = 0;
      this.violation = 0;
      this.system.reset();
      state();
      if (this.barrier <= last && this.violation < TOLERANCE) return true;
      move(this.step());
      // Falling while far from feasible lets the next step plough through constraints that had seemed idle.
      if (this.barrier > last) this.barrier *= this.violation < 20 * TOLERANCE ? 0.55 : 0.9;
    }
    return false;
  }

  /** Adds `pull × t + stiffness × t² / 2` to the cost, where `t` is the step along `slopes`. */
  cost(first: number, slopes: Float64Array, pull: number, stiffness: number): void {
    this.system.add(first, slopes, pull, stiffness);
  }

  /** Asks that `value`, which is of the order of 1, be at most 0. Returns the constraint's multiplier. */
  constrain(first: number, slopes: Float64Array, value: number): number {
    const index = this.stated++;
    if (this.slack[index] === 0) {
      this.slack[index] = Math.max(-value, 0.1);
      this.multiplier[index] = this.barrier / this.slack[index];
    }
    this.violation = Math.max(this.violation, value);
    this.value[index] = value;
    this.first[index] = first;
    for (let column = 0; column < this.width; column++)
      this.slopes[index * this.width + column] = slopes[column];
    const slack = this.slack[index];
    const stiffness = this.multiplier[index] / slack;
    this.cost(first, slopes, this.barrier / slack + stiffness * (value + slack), stiffness);
    return this.multiplier[index];
  }

  /** The change in each unknown. */
  private step(): Float64Array {
    const { system, width, slack, multiplier } = this;
    system.solve();
    const { size, vector } = system;
    let largest = LARGEST_STEP;
    for (let index = 0; index < size; index++) largest = Math.max(largest, Math.abs(vector[index]));
    const share = LARGEST_STEP / largest;
    for (let index = 0; index < this.stated; index++) {
      let reached = this.value[index];
      for (let column = 0; column < width; column++) {
        reached += this.slopes[index * width + column] * vector[(this.first[index] + column) % size];
      }
      const wanted = (this.barrier + multiplier[index] * (reached + slack[index])) / slack[index];
      multiplier[index] += Math.max(share * (wanted - multiplier[index]), (SHRINK - 1) * multiplier[index]);
      slack[index] += Math.max(share * (-reached - slack[index]), (SHRINK - 1) * slack[index]);
    }
    for (let index = 0; index < size; index++) vector[index] *= share;
    return vector;
  }
}
