import { log } from '../../math/exponential.ts';
import type { Disc } from '../../world/balls/ball.ts';
import { InputError } from '../../world/input-error.ts';
import { MAX_BALLS } from './schema.ts';

/** Every ball in a heap touches every other, so the work grows with the square of the heap. */
const LARGEST_HEAP = 100;

export function checkCount(count: number): void {
  if (count > MAX_BALLS) throw new InputError(`there may be at most ${MAX_BALLS} balls, not ${count}`);
}

export function checkHeaps(balls: readonly Pick<Disc, 'x' | 'y' | 'radius'>[]): void {
  const heaps = new Map<string, number>();
  const sizes = new Map<number, number>();
  for (const { x, y, radius } of balls) {
    const sizeClass = Math.floor(log(radius));
    const size = sizes.get(sizeClass) ?? 2 * radius;
    sizes.set(sizeClass, size);
    const key = `${sizeClass} ${Math.floor(x / size)} ${Math.floor(y / size)}`;
    heaps.set(key, (heaps.get(key) ?? 0) + 1);
    if (heaps.get(key)! > LARGEST_HEAP)
      throw new InputError(`over ${LARGEST_HEAP} balls would lie on each other at (${x}, ${y})`);
  }
}
