import { clamp } from '../../../math/scalar.ts';
import { nearestShare, rayToSegment } from '../../../math/segment.ts';
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { InputError } from '../../input-error.ts';
import { around, segmentOf } from '../gates.ts';
import type { Rung } from './rungs.ts';

type RoadSide = 'left' | 'right';

/** A fold is looked for this many road widths each way. */
const REACH = 2.5;
const MOST_STEPS = 64;
const MOST_ROUNDS = 40;

/**
 * Where a bend is tighter than the road is wide, the inner edge runs backwards and loops over itself. This
 * gathers each such loop into the point where it crosses, and leaves every other edge point as it was.
 * Returns whether there were any.
 */
export function repairFolds(rungs: Rung[]): boolean {
  const moved = new Set<Rung>();
  for (let round = 0; ; round++) {
    let folded: Rung | undefined;
    for (let index = 0; index < rungs.length; index++) {
      for (const side of ['left', 'right'] as const) {
        if (runsForward(rungs[index], around(rungs, index + 1), side)) continue;
        folded = rungs[index];
        const { first, last, point } = findLoop(rungs, index, side) ?? mergeEnds(rungs, index, side);
        for (let at = first; at <= last; at++) {
          around(rungs, at)[side] = point;
          moved.add(around(rungs, at));
        }
      }
    }
    if (!folded) break;
    if (round === MOST_ROUNDS) throw tooTight(folded);
  }
  const centre = rungs.map(({ x, y }) => ({ x, y }));
  rungs.forEach((rung, index) => {
    if (moved.has(rung))
      Object.assign(rung, between(rung.left, rung.right, centreShare(rung, index, centre)));
  });
  const pinched = rungs.find((rung, index) => !(lead(rung, around(rungs, index + 1)) > 0));
  if (pinched) throw tooTight(pinched);
  return moved.size > 0;
}

/** How far across a rung that has swung round the centre line now passes. */
function centreShare({ left, right, x, y }: Rung, index: number, centre: readonly Vec2[]): number {
  for (let step = 0; step < 2 * MOST_STEPS; step++) {
    const at = index + (step & 1 ? -(step + 1) / 2 : step / 2);
    const piece = segmentOf(around(centre, at), around(centre, at + 1));
    const share = rayToSegment(piece, left.x, left.y, right.x - left.x, right.y - left.y);
    if (share > 0.05 && share < 0.95) return share;
  }
  return clamp(nearestShare(segmentOf(left, right), x, y), 0.05, 0.95);
}

function tooTight({ point }: Rung): InputError {
  return new InputError(`the road doubles back, or bends too tightly for its width, near point ${point}`);
}

/** Positive if the point is ahead of the rung. */
function lead({ left, right }: Rung, { x, y }: Vec2): number {
  return (x - left.x) * (right.y - left.y) - (y - left.y) * (right.x - left.x);
}

/** If this holds for both sides, the cell between the rungs is convex. */
function runsForward(from: Rung, to: Rung, side: RoadSide): boolean {
  return distance(from[side], to[side]) === 0 || (lead(from, to[side]) > 0 && lead(to, from[side]) < 0);
}

interface FoldedEdge {
  first: number;
  last: number;
  point: Vec2;
}

/** The smallest loop of the edge round the segment that starts at `index`. */
function findLoop(rungs: readonly Rung[], index: number, side: RoadSide): FoldedEdge | undefined {
  const [back, ahead] = [-1, 1].map((way) => stepsInReach(rungs, index, way));
  const edge = (at: number): Vec2 => around(rungs, at)[side];
  for (let size = 2; size <= back + ahead; size++) {
    for (
      let from = Math.max(index - back, index - size);
      from <= Math.min(index, index + ahead - size);
      from++
    ) {
      const [a, b, c, d] = [edge(from), edge(from + 1), edge(from + size), edge(from + size + 1)];
      const share = b === c ? Infinity : rayToSegment(segmentOf(c, d), a.x, a.y, b.x - a.x, b.y - a.y);
      if (share <= 1) return { first: from + 1, last: from + size, point: between(a, b, share) };
    }
  }
  return undefined;
}

function stepsInReach(rungs: readonly Rung[], index: number, way: number): number {
  let left = REACH * distance(rungs[index].left, rungs[index].right);
  let steps = 0;
  for (; left > 0 && steps < Math.min(MOST_STEPS, rungs.length / 4); steps++) {
    left -= distance(around(rungs, index + way * steps), around(rungs, index + way * (steps + 1)));
  }
  return steps;
}

/** For an edge that steps back without crossing itself: joins the two ends, with all that were joined to them. */
function mergeEnds(rungs: readonly Rung[], index: number, side: RoadSide): FoldedEdge {
  const [a, b] = [rungs[index][side], around(rungs, index + 1)[side]];
  let [first, last] = [index, index + 1];
  while (around(rungs, first - 1)[side] === a) first--;
  while (around(rungs, last + 1)[side] === b) last++;
  return { first, last, point: between(a, b, (last - index) / (last - first + 1)) };
}
