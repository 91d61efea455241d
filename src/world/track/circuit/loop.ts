import { hypot, lerp } from '../../../math/scalar.ts';
import { InputError } from '../../input-error.ts';
import { around } from '../gates.ts';

export const MAX_TRACK_POINTS = 200_000;

/** A point of a closed loop: x and y, then any values that vary along the loop. */
export type LoopPoint = readonly number[];

export const stepBetween = (a: LoopPoint, b: LoopPoint): number => hypot(b[0] - a[0], b[1] - a[1]);

/** The closing step may be this many times the longest of the others. */
const LONGEST_CLOSING_STEP = 2.5;

export function checkCloses(rows: readonly LoopPoint[], what: string): void {
  const gap = stepBetween(rows.at(-1)!, rows[0]);
  const longest = rows.reduce(
    (most, row, index) => Math.max(most, stepBetween(rows[index - 1] ?? row, row)),
    0,
  );
  if (gap > LONGEST_CLOSING_STEP * longest) {
    throw new InputError(
      `${what} does not close: there is a gap of ${Number(gap.toPrecision(4))} m from its last point to its ` +
        `first, and no other step is over ${Number(longest.toPrecision(3))} m`,
    );
  }
}

/** Drops points closer than `least` to the one before, repeats and a repeated first point among them. */
export function thin(rows: readonly LoopPoint[], least: number): LoopPoint[] {
  const kept = [rows[0]];
  for (const row of rows) if (stepBetween(kept.at(-1)!, row) > least) kept.push(row);
  while (kept.length > 1 && stepBetween(kept.at(-1)!, kept[0]) <= least) kept.pop();
  if (kept.length < 3) throw new InputError('a track needs at least three points that are well apart');
  return kept;
}

function sample(
  rows: readonly LoopPoint[],
  pieces: number[],
  at: (index: number, share: number) => LoopPoint,
): LoopPoint[] {
  if (pieces.reduce((sum, count) => sum + count) > MAX_TRACK_POINTS) {
    throw new InputError(
      `the track is too long for its width: it would need over ${MAX_TRACK_POINTS} points`,
    );
  }
  return rows.flatMap((row, index) =>
    pieces[index] === 1
      ? [row]
      : Array.from({ length: pieces[index] }, (_, piece) => at(index, piece / pieces[index])),
  );
}

const stepsOf = (rows: readonly LoopPoint[]): number[] =>
  rows.map((row, index) => stepBetween(row, around(rows, index + 1)));
const mix = (a: LoopPoint, b: LoopPoint, share: number): number[] =>
  a.map((value, column) => lerp(value, b[column], share));

/** Cuts each step that is longer than `most` into straight pieces no longer than half of that. */
export function subdivide(rows: readonly LoopPoint[], most: number): LoopPoint[] {
  const pieces = stepsOf(rows).map((step) => (step > most ? Math.ceil((2 * step) / most) : 1));
  return sample(rows, pieces, (index, share) => mix(rows[index], around(rows, index + 1), share));
}

/** Samples a closed cubic spline through the points, at about `spacing` or closer. */
export function spline(rows: readonly LoopPoint[], spacing: number): LoopPoint[] {
  const steps = stepsOf(rows);
  const bends = [0, 1].map((axis) =>
    secondDerivatives(
      rows.map((row) => row[axis]),
      steps,
    ),
  );
  const pieces = steps.map((step) => Math.ceil(step / spacing));
  return sample(rows, pieces, (index, share) => {
    const row = mix(rows[index], around(rows, index + 1), share);
    const weight = (steps[index] * steps[index] * share * (1 - share)) / 6;
    bends.forEach((bend, axis) => {
      row[axis] -= weight * ((2 - share) * bend[index] + (1 + share) * around(bend, index + 1));
    });
    return row;
  });
}

/** Each sweep at least halves the error, whatever the spacing. */
function secondDerivatives(values: readonly number[], steps: readonly number[]): number[] {
  const bends = values.map(() => 0);
  for (let sweep = 0; sweep < 30; sweep++) {
    values.forEach((value, index) => {
      const [before, after] = [around(steps, index - 1), steps[index]];
      const kink = (around(values, index + 1) - value) / after - (value - around(values, index - 1)) / before;
      const neighbours = before * around(bends, index - 1) + after * around(bends, index + 1);
      bends[index] = (6 * kink - neighbours) / (2 * (before + after));
    });
  }
  return bends;
}
