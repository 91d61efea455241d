import { boxOfSegment } from './lattice.ts';
import type { Wall } from './outline.ts';

const NUMBERS = 7;

/** Walls as state, which takes far less time to hash, copy and save than their objects do. */
export function packWalls(walls: readonly Wall[]): Float64Array {
  const packed = new Float64Array(NUMBERS * walls.length);
  walls.forEach(({ ax, ay, bx, by, nx, ny, id }, index) =>
    packed.set([ax, ay, bx, by, nx, ny, id], NUMBERS * index),
  );
  return packed;
}

export function unpackWalls(packed: Float64Array): Wall[] {
  return Array.from({ length: packed.length / NUMBERS }, (_, index) => {
    const [ax, ay, bx, by, nx, ny, id] = packed.subarray(NUMBERS * index, NUMBERS * (index + 1));
    const { minX, minY, maxX, maxY } = boxOfSegment({ ax, ay, bx, by });
    return { ax, ay, bx, by, nx, ny, minX, minY, maxX, maxY, id: id | 0 };
  });
}
