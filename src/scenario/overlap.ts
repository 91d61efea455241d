import { hypot } from '../math/scalar.ts';
import type { Body } from './bodies.ts';

/**
 * For each of `subjects`, its deepest overlap with any of `all` that it meets, as a share of the two radii. It keeps its own
 * grid, so that a neighbour which the engine's index missed is still seen here.
 */
export function deepestOverlaps(subjects: readonly Body[], all: readonly Body[]): number[] {
  const cell = 2 * all.reduce((largest, { radius }) => Math.max(largest, radius), 0);
  const mask = (1 << (33 - Math.clz32(all.length))) - 1;
  const bucketAt = (column: number, row: number): number => (Math.imul(row, 0x9e3779b1) + column) & mask;
  const first = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(all.length);
  all.forEach(({ x, y }, index) => {
    const bucket = bucketAt(Math.floor(x / cell), Math.floor(y / cell));
    next[index] = first[bucket];
    first[bucket] = index;
  });

  return subjects.map(({ id, x, y, radius, layer }) => {
    const column = Math.floor(x / cell);
    const row = Math.floor(y / cell);
    let deepest = 0;
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        for (let index = first[bucketAt(column + across, row + down)]; index >= 0; index = next[index]) {
          const other = all[index];
          if (other.id === id || (other.layer & layer) === 0) continue;
          deepest = Math.max(deepest, 1 - hypot(other.x - x, other.y - y) / (radius + other.radius));
        }
      }
    }
    return deepest;
  });
}
