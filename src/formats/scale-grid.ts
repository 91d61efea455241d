import type { Pair } from '../math/vector.ts';
import { InputError } from '../world/input-error.ts';
import { MAX_GRID_SIDE } from '../world/terrain/grid.ts';

/** A grid at another size, as Moving AI's benchmarks scale theirs: each cell is the one under its top left corner. */
export function scaleGrid(grid: readonly string[], [width, height]: Pair): string[] {
  if (Math.max(width, height) > MAX_GRID_SIDE)
    throw new InputError(`a side of a grid has at most ${MAX_GRID_SIDE} cells`);
  const columns = Array.from({ length: width }, (_, x) => Math.floor((x * grid[0].length) / width));
  const rows = grid.map((row) => columns.map((column) => row[column]).join(''));
  return Array.from({ length: height }, (_, y) => rows[Math.floor((y * grid.length) / height)]);
}
