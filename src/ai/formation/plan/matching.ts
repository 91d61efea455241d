import { hypot } from '../../../math/scalar.ts';
import { Halving } from './halving.ts';

/** Up to this many, every pair is tried. Beyond it, neighbours finish the job by swapping as they walk. */
const POLISH_LIMIT = 160;
const POLISH_PASSES = 4;
const MOST_MISSES = 0.2;

/** Not `x` and `y`: V8 would share their layout with every `Vec2`, and then box all of its numbers. */
export interface Points {
  readonly xs: Float64Array;
  readonly ys: Float64Array;
}

/**
 * Pairs each of `from` with one of `to`, keeping the sum of squared distances low. When no swap lowers that
 * sum, units that walk straight and arrive together never run into each other. It halves both sets along
 * the same axis, again and again, so it takes n log n.
 */
export function match(from: Points, to: Points, near: number): Int32Array {
  const count = from.xs.length;
  if (count < 2) return new Int32Array(count);
  const chosen = matchThoseInPlace(from, to, near);
  const isTaken = new Uint8Array(count);
  const sources: number[] = [];
  const targets: number[] = [];
  for (let source = 0; source < count; source++) {
    if (chosen[source] < 0) sources.push(source);
    else isTaken[chosen[source]] = 1;
  }
  for (let target = 0; target < count; target++) if (!isTaken[target]) targets.push(target);

  const [own, theirs] = [new Halving(from, sources), new Halving(to, targets)];
  const halve = (start: number, end: number): void => {
    const isByX =
      own.width(start, end) * theirs.width(start, end) >= own.height(start, end) * theirs.height(start, end);
    if (end - start <= 3) {
      const first = isByX ? own.byX : own.byY;
      const second = isByX ? theirs.byX : theirs.byY;
      for (let at = start; at < end; at++) chosen[first[at]] = second[at];
      return;
    }
    const middle = (start + end) >> 1;
    own.cut(isByX, start, middle, end);
    theirs.cut(isByX, start, middle, end);
    halve(start, middle);
    halve(middle, end);
  };
  if (sources.length > 0) halve(0, sources.length);

  for (let pass = 0; count <= POLISH_LIMIT && pass < POLISH_PASSES && swapPairs(from, to, chosen); pass++);
  return chosen;
}

/**
 * If the two sets are much the same shape, pairs those that are within `near` of each other once both are
 * centred. Halving alone would cut through ranks, and reshuffle a formation that is already in order.
 */
function matchThoseInPlace(from: Points, to: Points, near: number): Int32Array {
  const count = from.xs.length;
  const chosen = new Int32Array(count).fill(-1);
  const [shiftX, shiftY] = (['xs', 'ys'] as const).map((axis) => (sum(to[axis]) - sum(from[axis])) / count);
  // A hash table of cells, each with a chain of targets. A Map of 10,000 would cost as much as the halving.
  const shift = Math.clz32(count) - 1;
  const slotOf = (x: number, y: number): number =>
    Math.imul(Math.floor(x / (2 * near)) * 0x4000 + Math.floor(y / (2 * near)), 0x2c1b3c6d) >>> shift;
  const firsts = new Int32Array(1 << (32 - shift)).fill(-1);
  const nexts = new Int32Array(count);
  const isTaken = new Uint8Array(count);
  for (let target = 0; target < count; target++) {
    const slot = slotOf(to.xs[target], to.ys[target]);
    nexts[target] = firsts[slot];
    firsts[slot] = target;
  }

  for (let source = 0, misses = 0; source < count; source++) {
    const x = from.xs[source] + shiftX;
    const y = from.ys[source] + shiftY;
    for (let corner = 0; corner < 4 && chosen[source] < 0; corner++) {
      let target = firsts[slotOf(corner & 1 ? x + near : x - near, corner & 2 ? y + near : y - near)];
      while (target >= 0 && (isTaken[target] || hypot(to.xs[target] - x, to.ys[target] - y) > near))
        target = nexts[target];
      if (target < 0) continue;
      chosen[source] = target;
      isTaken[target] = 1;
    }
    if (chosen[source] < 0 && ++misses > count * MOST_MISSES) return chosen.fill(-1);
  }
  return chosen;
}

function sum(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

function swapPairs(from: Points, to: Points, chosen: Int32Array): boolean {
  let swapped = false;
  for (let a = 0; a < chosen.length; a++) {
    for (let b = a + 1; b < chosen.length; b++) {
      const first = chosen[a];
      const second = chosen[b];
      const agreement =
        (from.xs[a] - from.xs[b]) * (to.xs[first] - to.xs[second]) +
        (from.ys[a] - from.ys[b]) * (to.ys[first] - to.ys[second]);
      if (agreement >= 0) continue;
      chosen[a] = second;
      chosen[b] = first;
      swapped = true;
    }
  }
  return swapped;
}
