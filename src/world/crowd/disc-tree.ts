import type { UnitColumns } from '../unit-columns.ts';

const LEAF = 8;

/** A box round the centres of `rows[from]` up to `rows[to]`. */
interface TreeNode {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  from: number;
  to: number;
  low: TreeNode | undefined;
  high: TreeNode | undefined;
}

/** A k-d tree that finds the nearest of some units, however far off and among however many others. It lasts until they move. */
export class DiscTree {
  /** From the last point asked about to the edge of the unit that was found. */
  gap = Infinity;
  private found = -1;
  private largest = 0;
  private readonly rows: Int32Array;
  private readonly root: TreeNode;

  constructor(
    private readonly units: UnitColumns,
    rows: readonly number[],
  ) {
    this.rows = new Int32Array(rows);
    for (const row of rows) this.largest = Math.max(this.largest, units.radius[row]);
    this.root = this.build(0, rows.length);
  }

  /** The row whose edge is nearest to the point, or -1 if none that `counts` is nearer than `within`. */
  nearest(x: number, y: number, within: number = Infinity, counts?: (row: number) => boolean): number {
    this.gap = within;
    this.found = -1;
    this.search(this.root, distanceTo(this.root, x, y), x, y, counts);
    return this.found;
  }

  private search(
    node: TreeNode,
    apart: number,
    x: number,
    y: number,
    counts?: (row: number) => boolean,
  ): void {
    if (apart - this.largest >= this.gap) return;
    const { low, high } = node;
    if (low && high) {
      const toLow = distanceTo(low, x, y);
      const toHigh = distanceTo(high, x, y);
      this.search(toLow < toHigh ? low : high, Math.min(toLow, toHigh), x, y, counts);
      return this.search(toLow < toHigh ? high : low, Math.max(toLow, toHigh), x, y, counts);
    }
    const { x: xs, y: ys, radius } = this.units;
    for (let at = node.from; at < node.to; at++) {
      const row = this.rows[at];
      const gap = Math.sqrt((xs[row] - x) * (xs[row] - x) + (ys[row] - y) * (ys[row] - y)) - radius[row];
      if (gap >= this.gap || counts?.(row) === false) continue;
      this.gap = gap;
      this.found = row;
    }
  }

  private build(from: number, to: number): TreeNode {
    const { rows } = this;
    const { x, y } = this.units;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = from; at < to; at++) {
      minX = Math.min(minX, x[rows[at]]);
      minY = Math.min(minY, y[rows[at]]);
      maxX = Math.max(maxX, x[rows[at]]);
      maxY = Math.max(maxY, y[rows[at]]);
    }
    const node: TreeNode = { minX, minY, maxX, maxY, from, to, low: undefined, high: undefined };
    if (to - from <= LEAF) return node;
    const axis = maxX - minX > maxY - minY ? x : y;
    const middle = axis === x ? (minX + maxX) / 2 : (minY + maxY) / 2;
    let split = from;
    for (let at = from; at < to; at++) {
      const row = rows[at];
      if (axis[row] >= middle) continue;
      rows[at] = rows[split];
      rows[split++] = row;
    }
    // Units that are not solid may all be on one point.
    if (split === from) return node;
    node.low = this.build(from, split);
    node.high = this.build(split, to);
    return node;
  }
}

function distanceTo({ minX, minY, maxX, maxY }: TreeNode, x: number, y: number): number {
  const dx = Math.max(minX - x, 0, x - maxX);
  const dy = Math.max(minY - y, 0, y - maxY);
  return Math.sqrt(dx * dx + dy * dy);
}
