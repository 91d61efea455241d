import { scramble } from '../../math/hash.ts';
import { createRandom } from '../../math/random.ts';

/** How many times the basic spread each level has. */
export const NOISE_LEVELS = { none: 0, some: 1, race: 3 };
export type NoiseLevel = keyof typeof NOISE_LEVELS;

/** The standard deviation of a sum of four random bytes. */
const BYTES_SPREAD = Math.sqrt((4 * (256 * 256 - 1)) / 12);

/** The errors of one car's sensors on one tick. It keeps nothing between ticks, so reading changes nothing. */
export class Noise {
  private state: number;

  constructor(
    readonly size: number,
    seed: number,
    car: number,
    tick: number,
  ) {
    this.state = createRandom(createRandom(seed, car).state, tick).state;
  }

  /** The value with an error that is near enough Gaussian, and far cheaper for a thousand rays. */
  blur(value: number, spread: number): number {
    if (this.size === 0) return value;
    const bits = scramble((this.state = (this.state + 0x9e3779b9) | 0));
    const sum = (bits & 255) + ((bits >>> 8) & 255) + ((bits >>> 16) & 255) + (bits >>> 24);
    return value + (this.size * spread * (sum - 510)) / BYTES_SPREAD;
  }
}
