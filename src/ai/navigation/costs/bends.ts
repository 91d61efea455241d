import { distance, type Vec2 } from '../../../math/vector.ts';
import type { Knot } from './refraction.ts';

/** A knot at which the line turns. */
export interface Bend extends Knot {
  /** The pace of the stretch that follows it. */
  readonly onward: number;
  /** Where the line passes once it has been moved off slower ground. */
  readonly moved: Vec2;
  /** The cost of the line as far as this. */
  readonly spent: number;
}

/** Knots nearer together than this many tolerances cut a corner by too little to count. */
const SAME_SPOT = 16;

export function bendAt(
  { x, y, place, isOnWall }: Omit<Knot, 'pace'>,
  pace: number,
  onward: number,
  spent: number = 0,
): Bend {
  return { x, y, place, isOnWall, pace, onward, moved: { x, y }, spent };
}

/** The two ends, and one bend for each spot at which the line turns. */
export function bendsOf(knots: readonly Knot[], tolerance: number): Bend[] {
  const bends: Bend[] = [];
  for (let index = 0, spent = 0; index < knots.length; index++) {
    const knot = knots[index];
    if (index > 0) spent += knot.pace * distance(knots[index - 1], knot);
    const isLast = index === knots.length - 1;
    const onward = isLast ? knot.pace : knots[index + 1].pace;
    if (bends.length > 1) {
      const last = bends[bends.length - 1];
      if (!isLast && distance(last, knot) <= SAME_SPOT * tolerance && !(last.isOnWall && knot.isOnWall)) {
        bends[bends.length - 1] = bendAt(knot.isOnWall ? knot : last, last.pace, onward, spent);
        continue;
      }
      if (isAmid(bends[bends.length - 2], last, knot, last.isOnWall ? 0 : tolerance / 4)) bends.pop();
    }
    bends.push(bendAt(knot, knot.pace, onward, spent));
  }
  return bends;
}

function isAmid(a: Vec2, { x, y }: Vec2, b: Vec2, slack: number): boolean {
  return Math.abs((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) <= slack * distance(a, b);
}
