import { fromPair, type Pair, type Vec2 } from '../math/vector.ts';

/** Where a set of units or balls asks to be: at `positions`, or in a block round `at`. */
interface Placed {
  readonly positions?: readonly Pair[];
  readonly at?: Pair;
  readonly count?: number;
  readonly columns?: number;
  readonly spacing?: number;
  readonly radius: number;
}

export function countOf({
  positions,
  count = 1,
}: {
  positions?: readonly unknown[];
  count?: number;
}): number {
  return positions?.length ?? count;
}

/** A block is square by default, with three radii between centres. */
export function positionsOf(set: Placed): Vec2[] {
  if (set.positions) return set.positions.map(fromPair);
  const { at, count = 1, spacing = 3 * set.radius } = set;
  const columns = Math.min(count, set.columns ?? Math.ceil(Math.sqrt(count)));
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => ({
    x: at![0] + ((index % columns) - (columns - 1) / 2) * spacing,
    y: at![1] + (Math.floor(index / columns) - (rows - 1) / 2) * spacing,
  }));
}
