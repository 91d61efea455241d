import { scramble } from '../../math/hash.ts';
import { createRandom } from '../../math/random.ts';
import { clamp } from '../../math/scalar.ts';

/** How many times the basic spread each level has. */
export const NOISE_LEVELS = { none: 0, some: 1, race: 3 };
export type NoiseLevel = keyof typeof NOISE_LEVELS;

/** One over the standard deviation of a sum of four random bytes. */
const PER_BYTES_SPREAD = 1 / Math.sqrt((4 * (256 * 256 - 1)) / 12);

/** Near enough Gaussian, with a spread of 1, and far cheaper for a thousand rays. */
function errorAt(count: number): number {
  const bits = scramble(Math.imul(count, 0x9e3779b9));
  return (
    ((bits & 255) + ((bits >>> 8) & 255) + ((bits >>> 16) & 255) + (bits >>> 24) - 510) * PER_BYTES_SPREAD
  );
}

/** The errors of one car's sensors on one tick. It keeps nothing between ticks, so reading changes nothing. */
export class Noise {
  private readonly key: number;
  private drawn = 0;

  constructor(
    private readonly size: number,
    seed: number,
    car: number,
    tick: number,
  ) {
    this.key = createRandom(createRandom(seed, car).state, tick).state;
  }

  blur(value: number, spread: number): number {
    return this.size === 0 ? value : value + this.size * spread * errorAt(this.key + this.drawn++);
  }

  /** The spread is `floor` and a `share` of each range. Rays that met nothing still read `most`. */
  blurRanges(ranges: Float64Array, most: number, floor: number, share: number): void {
    const { size } = this;
    const first = (this.key + this.drawn) | 0;
    for (let ray = 0; size > 0 && ray < ranges.length; ray++) {
      const range = ranges[ray];
      if (range < most)
        ranges[ray] = clamp(range + size * (floor + share * range) * errorAt((first + ray) | 0), 0, most);
    }
    this.drawn += ranges.length;
  }
}
