/** Bits of a coordinate by which points are sorted. Those closer than that tells apart stay in their order. */
const BITS = 20;

/** Some points in order along each axis. Every part that is cut off stays so, which makes a cut one pass. */
export class Halving {
  readonly byX: Int32Array;
  readonly byY: Int32Array;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  /** By point, whether it falls in the first half of the cut in hand. */
  private readonly isFirst: Uint8Array;
  private readonly spare: Int32Array;

  constructor({ xs, ys }: { xs: Float64Array; ys: Float64Array }, points: readonly number[]) {
    this.xs = xs;
    this.ys = ys;
    this.byX = sortedBy(xs, points);
    this.byY = sortedBy(ys, points);
    this.isFirst = new Uint8Array(xs.length);
    this.spare = new Int32Array(points.length);
  }

  width(start: number, end: number): number {
    return this.xs[this.byX[end - 1]] - this.xs[this.byX[start]];
  }

  height(start: number, end: number): number {
    return this.ys[this.byY[end - 1]] - this.ys[this.byY[start]];
  }

  cut(isByX: boolean, start: number, middle: number, end: number): void {
    const { isFirst, spare } = this;
    const along = isByX ? this.byX : this.byY;
    const other = isByX ? this.byY : this.byX;
    for (let at = start; at < end; at++) isFirst[along[at]] = +(at < middle);
    // Each point is written to both halves and kept in one, since a branch here cannot be predicted.
    for (let at = start, first = start; at < end; at++) {
      const point = other[at];
      other[first] = spare[at - first] = point;
      first += isFirst[point];
    }
    for (let at = middle; at < end; at++) other[at] = spare[at - middle];
  }
}

/** A radix sort, which for 10,000 is several times as fast as the native one. */
function sortedBy(values: Float64Array, points: readonly number[]): Int32Array {
  const count = points.length;
  let [least, most] = [Infinity, -Infinity];
  for (const point of points) {
    least = Math.min(least, values[point]);
    most = Math.max(most, values[point]);
  }
  const scale = ((1 << BITS) - 1) / (most - least || 1);
  const keys = new Int32Array(values.length);
  for (const point of points) keys[point] = (values[point] - least) * scale + 0.5;

  const digit = count > 200 ? 10 : 4;
  const mask = (1 << digit) - 1;
  const starts = new Int32Array(mask + 1);
  let [order, next] = [new Int32Array(points), new Int32Array(count)];
  for (let shift = 0; shift < BITS; shift += digit, [order, next] = [next, order]) {
    starts.fill(0);
    for (let at = 0; at < count; at++) starts[(keys[order[at]] >> shift) & mask]++;
    for (let value = 1; value <= mask; value++) starts[value] += starts[value - 1];
    for (let at = count - 1; at >= 0; at--) next[--starts[(keys[order[at]] >> shift) & mask]] = order[at];
  }
  return order;
}
