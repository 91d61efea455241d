import { hypot } from '../../../math/scalar.ts';
import { distanceToSegment } from '../../../math/segment.ts';
import type { Pair, Vec2 } from '../../../math/vector.ts';
import { InputError } from '../../input-error.ts';
import { around, median } from '../gates.ts';
import type { CrossLine } from '../parts.ts';
import { checkCloses, type LoopPoint, spline, stepBetween, subdivide, thin } from './loop.ts';

/** A cross line that remembers which of the user's points it came from, for error messages. */
export interface Rung extends CrossLine {
  point: number;
}

/** Points closer than this share of the road's width add cost and noise, and no shape. */
const FINEST_STEP = 1 / 16;

function rung(x: number, y: number, left: Vec2, right: Vec2, point: number): Rung {
  return { x, y, left, right, height: 0, overhead: false, point: Math.floor(point) };
}

/** From rows of x, y, the width to the right and the width to the left. */
export function rungsFromCentre(centre: readonly LoopPoint[], smooth: boolean): Rung[] {
  const closed = centre.findIndex(([, , right, left]) => !(right >= 0 && left >= 0 && right + left > 0));
  if (closed >= 0) throw new InputError(`point ${closed + 1}: the widths cannot be negative, or both 0`);
  checkCloses(centre, 'the track');
  const width = median(centre.map(([, , right, left]) => right + left));
  const points = thin(
    centre.map((row, index) => [...row, index + 1]),
    FINEST_STEP * width,
  );
  const rows = smooth ? spline(points, width / 3) : subdivide(points, width);
  return rows.map(([x, y, right, left, point], index) => {
    const [before, after] = [around(rows, index - 1), around(rows, index + 1)];
    const chord = stepBetween(before, after);
    if (chord === 0) throw new InputError(`the road doubles back at point ${Math.floor(point)}`);
    const [rightX, rightY] = [(before[1] - after[1]) / chord, (after[0] - before[0]) / chord];
    const leftPoint = { x: x - left * rightX, y: y - left * rightY };
    return rung(x, y, leftPoint, { x: x + right * rightX, y: y + right * rightY }, point);
  });
}

/** The left edge gives the start and the direction. The two edges need not have matching points. */
export function rungsFromEdges(left: readonly Pair[], right: readonly Pair[]): Rung[] {
  checkCloses(left, 'the left edge');
  checkCloses(right, 'the right edge');
  const numbered = left.map(([x, y], index) => [x, y, index + 1]);
  const matched = left.length === right.length ? numbered.map((row, index) => joined(row, right[index])) : [];
  const rows = crossSquarely(matched) ? matched : zip(numbered, right);
  const width = median(rows.map(([, , ax, ay, bx, by]) => hypot(bx - ax, by - ay)));
  const even = subdivide(thin(rows, FINEST_STEP * width), width);
  // Which side is which follows from the direction, whatever the file calls them.
  const swapped = median(even.map((_, index) => squareness(even, index))) < 0;
  return even.map(([x, y, ax, ay, bx, by, point]) => {
    const [a, b] = [
      { x: ax, y: ay },
      { x: bx, y: by },
    ];
    return swapped ? rung(x, y, b, a, point) : rung(x, y, a, b, point);
  });
}

function joined([ax, ay, point]: LoopPoint, [bx, by]: LoopPoint): LoopPoint {
  return [(ax + bx) / 2, (ay + by) / 2, ax, ay, bx, by, point];
}

/** The sine of the angle from the road's direction to a joined row's line across it. */
function squareness(rows: readonly LoopPoint[], index: number): number {
  const [, , ax, ay, bx, by] = rows[index];
  const [before, after] = [around(rows, index - 1), around(rows, index + 1)];
  const cross = (after[0] - before[0]) * (by - ay) - (after[1] - before[1]) * (bx - ax);
  return cross / (stepBetween(before, after) * hypot(bx - ax, by - ay)) || 0;
}

/** Whether nearly all the pairs of points face each other across the road, with both edges running one way. */
function crossSquarely(rows: readonly LoopPoint[]): boolean {
  const facing = rows.filter((row, index) => {
    const [, , ax, ay, bx, by] = around(rows, index + 1).map((value, column) => value - row[column]);
    return Math.abs(squareness(rows, index)) > 0.9 && ax * bx + ay * by >= 0;
  });
  return facing.length > 0.9 * rows.length;
}

/** Walks along both edges at once, always taking the step that leaves the shortest line between them. */
function zip(leftPoints: readonly LoopPoint[], rightPoints: readonly LoopPoint[]): LoopPoint[] {
  const gapAt = ([x, y]: LoopPoint): number =>
    rightPoints.reduce((least, [ax, ay], index) => {
      const [bx, by] = around(rightPoints, index + 1);
      return Math.min(least, distanceToSegment({ ax, ay, bx, by }, x, y));
    }, Infinity);
  const width = median(
    [0, 1, 2, 3, 4].map((fifth) => gapAt(leftPoints[Math.floor((fifth * leftPoints.length) / 5)])),
  );
  if (width === 0) throw new InputError('the left and right edges lie on each other');
  const [left, unaligned] = [leftPoints, rightPoints].map((edge) =>
    subdivide(thin(edge, width / 50), width / 2),
  );
  const right = alignWith(left, unaligned);

  const rows: LoopPoint[] = [];
  const span = (i: number, j: number): number =>
    i > left.length || j > right.length ? Infinity : stepBetween(around(left, i), around(right, j));
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    rows.push(joined(around(left, i), around(right, j)));
    const [both, leftOnly, rightOnly] = [span(i + 1, j + 1), span(i + 1, j), span(i, j + 1)];
    if (Math.min(both, leftOnly) <= rightOnly) i++;
    if (both <= leftOnly || rightOnly < leftOnly) j++;
  }
  return rows;
}

/** The same loop, starting beside the start of `guide` and running its way. */
function alignWith(guide: readonly LoopPoint[], edge: readonly LoopPoint[]): LoopPoint[] {
  const gaps = edge.map((row) => stepBetween(row, guide[0]));
  const start = gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)));
  const [before, after] = [around(edge, start - 1), around(edge, start + 1)];
  const agreement = [0, 1].map(
    (axis) => (after[axis] - before[axis]) * (guide[1][axis] - guide.at(-1)![axis]),
  );
  const way = agreement[0] + agreement[1] < 0 ? -1 : 1;
  return edge.map((_, index) => around(edge, start + way * index));
}
