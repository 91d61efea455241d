import { BandSystem } from '../line/band-system.ts';

interface Range {
  first: number;
  slopes: Float64Array;
  low: number;
  high: number;
  weight: number;
  /** -1 while it is held to `low`, 1 to `high`, and 0 while it is free. */
  held: number;
}

const ROUNDS = 8;
/** Nothing is let go in the last rounds, so that the answer cannot go round in circles. */
const SETTLING_ROUNDS = 3;

/** Weighted wishes about a row of unknowns. Each is about a sum: those from `first` on, times `slopes`. */
export class Wishes {
  private readonly always: BandSystem;
  private readonly trial: BandSystem;
  private ranges: Range[] = [];

  constructor(size: number, reach: number) {
    this.always = new BandSystem(size, reach, 'row');
    this.trial = new BandSystem(size, reach, 'row');
  }

  clear(): void {
    this.always.reset();
    this.ranges = [];
  }

  equal(first: number, slopes: Float64Array, value: number, weight: number): void {
    this.always.add(first, slopes, -weight * value, weight);
  }

  between(first: number, slopes: Float64Array, low: number, high: number, weight: number): void {
    this.ranges.push({ first, slopes, low, high, weight, held: 0 });
  }

  /** Least squares, over and over, each time holding to the ranges that the last answer left. */
  grant(): number[] {
    const { trial, ranges } = this;
    const { vector } = trial;
    for (let round = 0, changed = true; changed && round < ROUNDS; round++) {
      trial.reset(this.always);
      for (const { first, slopes, low, high, held, weight } of ranges) {
        if (held !== 0) trial.add(first, slopes, -weight * (held < 0 ? low : high), weight);
      }
      trial.solve();
      changed = false;
      for (const range of ranges) {
        const { first, slopes } = range;
        let sum = 0;
        for (let index = 0; index < slopes.length; index++) sum += slopes[index] * vector[first + index];
        const held =
          sum < range.low ? -1 : sum > range.high ? 1 : round < ROUNDS - SETTLING_ROUNDS ? 0 : range.held;
        changed ||= held !== range.held;
        range.held = held;
      }
    }
    return Array.from(vector);
  }
}
