import { distanceToSegment, type Segment } from '../../../math/segment.ts';

/** Squares are numbered row by row, with this many in a row. */
const ROW = 65_536;

/**
 * Gives at least the segments that are within `reach` of a point. A search asks about the same few places thousands
 * of times, so each square of this `side` is sifted once.
 */
export function nearby(
  segments: readonly Segment[],
  reach: number,
  side: number,
): (x: number, y: number) => readonly Segment[] {
  const squares = new Map<number, Segment[]>();
  const radius = reach + side * Math.SQRT1_2;
  return (x, y) => {
    const column = Math.round(x / side);
    const row = Math.round(y / side);
    let found = squares.get(row * ROW + column);
    if (!found) {
      found = segments.filter((segment) => distanceToSegment(segment, column * side, row * side) < radius);
      squares.set(row * ROW + column, found);
    }
    return found;
  };
}
