import type { Pair } from '../../math/vector.ts';

/** A rectangle of cells of one kind, from one column and row up to another. */
export interface CellBlock<Kind> {
  kind: Kind;
  from: Pair;
  to: [number, number];
}

/**
 * Covers the cells that have a kind with few rectangles: runs along the rows, joined where one lies exactly under
 * another. `kinds` is row by row. It gives up once it has more than `limit`.
 */
export function blocksOf<Kind>(
  kinds: ArrayLike<Kind>,
  columns: number,
  limit: number = Infinity,
): CellBlock<NonNullable<Kind>>[] {
  const blocks: CellBlock<NonNullable<Kind>>[] = [];
  const lastFrom: (CellBlock<NonNullable<Kind>> | undefined)[] = Array.from({ length: columns });
  for (let row = 0; row * columns < kinds.length && blocks.length <= limit; row++) {
    for (let start = 0, end = 1; start < columns; start = end++) {
      const kind = kinds[row * columns + start];
      while (end < columns && kinds[row * columns + end] === kind) end++;
      if (!kind) continue;
      const above = lastFrom[start];
      if (above?.kind === kind && above.to[0] === end && above.to[1] === row) above.to[1]++;
      else blocks.push((lastFrom[start] = { kind, from: [start, row], to: [end, row + 1] }));
    }
  }
  return blocks;
}
