import { hypot } from '../../math/scalar.ts';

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
  const chosen = matchThoseInPlace(from, to, near);
  const isTaken = new Uint8Array(count);
  for (const target of chosen) if (target >= 0) isTaken[target] = 1;
  const all = chosen.map((_, index) => index);
  const sources = all.filter((index) => chosen[index] < 0);
  const targets = all.filter((index) => !isTaken[index]);

  const halve = (start: number, end: number): void => {
    if (end - start < 2) return;
    const overX = spread(from.xs, sources, start, end) * spread(to.xs, targets, start, end);
    const overY = spread(from.ys, sources, start, end) * spread(to.ys, targets, start, end);
    const middle = (start + end) >> 1;
    partition(overX >= overY ? from.xs : from.ys, sources, start, end - 1, middle);
    partition(overX >= overY ? to.xs : to.ys, targets, start, end - 1, middle);
    halve(start, middle);
    halve(middle, end);
  };
  halve(0, sources.length);

  for (let at = 0; at < sources.length; at++) chosen[sources[at]] = targets[at];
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
  const cellOf = (x: number, y: number): number =>
    (Math.floor(x / (2 * near)) & 0x3fff) * 0x4000 + (Math.floor(y / (2 * near)) & 0x3fff);
  const free = new Map<number, number>();
  for (let target = 0; target < count; target++) free.set(cellOf(to.xs[target], to.ys[target]), target);

  for (let source = 0, misses = 0; source < count; source++) {
    const x = from.xs[source] + shiftX;
    const y = from.ys[source] + shiftY;
    for (let corner = 0; corner < 4 && chosen[source] < 0; corner++) {
      const cell = cellOf(corner & 1 ? x + near : x - near, corner & 2 ? y + near : y - near);
      const target = free.get(cell);
      if (target === undefined || hypot(to.xs[target] - x, to.ys[target] - y) > near) continue;
      chosen[source] = target;
      free.delete(cell);
    }
    if (chosen[source] < 0 && ++misses > count * MOST_MISSES) return chosen.fill(-1);
  }
  return chosen;
}

function sum(values: Float64Array): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function spread(values: Float64Array, order: Int32Array, start: number, end: number): number {
  let least = values[order[start]];
  let most = least;
  for (let at = start + 1; at < end; at++) {
    const value = values[order[at]];
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return most - least;
}

/** Hoare's selection: afterwards nothing before `middle` is greater than anything from it on. */
function partition(values: Float64Array, order: Int32Array, low: number, high: number, middle: number): void {
  while (low < high) {
    const pivot = values[order[middle]];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[order[left]] < pivot) left++;
      while (values[order[right]] > pivot) right--;
      if (left > right) break;
      const kept = order[left];
      order[left++] = order[right];
      order[right--] = kept;
    }
    if (right < middle) low = left;
    if (middle < left) high = right;
  }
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
