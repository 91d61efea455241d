import type { Box } from '../../math/vector.ts';
import { EdgeList } from './edge-list.ts';

/** The cells of a Moving AI map. Warehouse maps mark their robots' stops with E. */
const OPEN_CELLS = '.GSE';
const BLOCKED_CELLS = '@OTW';
export const MAX_GRID_SIDE = 4096;

const UNKNOWN_CELL = new RegExp(`[^${OPEN_CELLS}${BLOCKED_CELLS}]`, 'i');
const OPEN_RUN = new RegExp(`[${OPEN_CELLS}]+`, 'gi');

/** What is wrong with a row of a grid, if anything. */
export function rowFault(row: string, width: number): string | undefined {
  const column = row.search(UNKNOWN_CELL);
  if (column >= 0) {
    const kinds = `open cells are ${[...OPEN_CELLS].join(' ')} and blocked ones ${[...BLOCKED_CELLS].join(' ')}`;
    return `unknown cell ${JSON.stringify(row[column])} in column ${column + 1}; ${kinds}`;
  }
  return row.length === width ? undefined : `the row has ${row.length} cells, but the map is ${width} wide`;
}

export class Grid {
  readonly columns: number;
  readonly rows: number;

  constructor(
    private readonly lines: readonly string[],
    readonly cellSize: number,
  ) {
    this.columns = lines[0].length;
    this.rows = lines.length;
  }

  isOpen(column: number, row: number): boolean {
    return OPEN_CELLS.includes(this.lines[row]?.[column]?.toUpperCase() ?? BLOCKED_CELLS);
  }

  /**
   * The outline of the open cells in a window of cells, as the longest straight runs, with open ground on
   * their right. Coordinates come out multiplied by `scale`. It gives up once it has more than `limit`.
   */
  trace(window: Box, scale: number, limit: number): EdgeList {
    const left = Math.max(0, Math.floor(window.minX));
    const top = Math.max(0, Math.floor(window.minY));
    const right = Math.min(this.columns, Math.ceil(window.maxX));
    const bottom = Math.min(this.rows, Math.ceil(window.maxY));
    const edges = new EdgeList();
    if (left >= right || top >= bottom) return edges;

    const add = (ax: number, ay: number, bx: number, by: number): void =>
      edges.add(ax * scale, ay * scale, bx * scale, by * scale);
    const columnStarts = new Int32Array(right + 1);
    let above = [Infinity];
    for (let y = top; y <= bottom && edges.length <= limit; y++) {
      const here = y < bottom ? this.flipsOf(y, left, right) : [Infinity];
      let rowStart = left;
      // Walks the flips of both rows together. After an odd number of a row's flips, its cells are open.
      for (let passedHere = 0, passedAbove = 0; ;) {
        const x = Math.min(here[passedHere], above[passedAbove]);
        if (x === Infinity) break;
        const wasHere = passedHere & 1;
        const wasAbove = passedAbove & 1;
        const stepHere = here[passedHere] === x ? (++passedHere & 1) - wasHere : 0;
        const stepAbove = above[passedAbove] === x ? (++passedAbove & 1) - wasAbove : 0;
        if (stepHere === stepAbove) continue;
        if (wasHere > wasAbove) add(rowStart, y, x, y);
        else if (wasHere < wasAbove) add(x, y, rowStart, y);
        if (stepAbove > 0) add(x, y, x, columnStarts[x]);
        else if (stepAbove < 0) add(x, columnStarts[x], x, y);
        rowStart = x;
        columnStarts[x] = y;
      }
      above = here;
    }
    return edges;
  }

  /** The columns at which a row turns open and blocked by turns, then Infinity. */
  private flipsOf(row: number, left: number, right: number): number[] {
    const cells = this.lines[row].slice(left, right);
    const flips: number[] = [];
    for (let run = OPEN_RUN.exec(cells); run; run = OPEN_RUN.exec(cells))
      flips.push(left + run.index, left + OPEN_RUN.lastIndex);
    flips.push(Infinity);
    return flips;
  }
}
