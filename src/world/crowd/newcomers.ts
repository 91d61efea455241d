import type { Box } from '../../math/vector.ts';
import { BoxTree } from '../box-tree.ts';
import type { UnitColumns } from '../unit-columns.ts';

/** Units that have appeared, jumped or grown since the runs were boxed, and so may lie outside those boxes. */
export class Newcomers {
  readonly rows = new Set<number>();
  private tree = new BoxTree<Box & { row: number }>();
  /** They go into the tree together, when it is next searched. */
  private unboxed: number[] = [];

  constructor(
    private readonly units: UnitColumns,
    private readonly lists: { readonly reach: Float64Array },
  ) {}

  add(row: number): void {
    this.rows.add(row);
    this.unboxed.push(row);
  }

  clear(): void {
    this.rows.clear();
    this.tree = new BoxTree();
    this.unboxed = [];
  }

  /** All that the unit can reach before the next tick. */
  boxOf(row: number): Box & { row: number } {
    const [x, y, reach] = [this.units.x[row], this.units.y[row], this.lists.reach[row]];
    return { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach, row };
  }

  /** Those that may touch the box, in order of row, since the tree's order depends on who has searched it. */
  near(box: Box): Iterable<number> {
    if (this.unboxed.length > 0) this.tree.load(this.unboxed.splice(0).map((row) => this.boxOf(row)));
    const rows = this.tree.search(box).map(({ row }) => row);
    return rows.length > 1 ? new Set(rows.sort((a, b) => a - b)) : rows;
  }
}
