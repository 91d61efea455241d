import type { Segment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';

/** The cells of a Moving AI map. */
export const OPEN_CELLS = '.GS';
export const BLOCKED_CELLS = '@OTW';
export const MAX_GRID_SIDE = 4096;

const UNKNOWN_CELL = new RegExp(`[^${OPEN_CELLS}${BLOCKED_CELLS}]`, 'i');
const IS_OPEN = new Uint8Array(128);
for (const cell of OPEN_CELLS + OPEN_CELLS.toLowerCase()) IS_OPEN[cell.charCodeAt(0)] = 1;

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
  private readonly open: Uint8Array;

  constructor(
    lines: readonly string[],
    readonly cellSize: number,
  ) {
    const columns = lines[0].length;
    const open = new Uint8Array(columns * lines.length);
    lines.forEach((line, row) => {
      for (let column = 0; column < columns; column++)
        open[row * columns + column] = IS_OPEN[line.charCodeAt(column)];
    });
    this.columns = columns;
    this.rows = lines.length;
    this.open = open;
  }

  isOpen(column: number, row: number): boolean {
    return column < this.columns && this.open[row * this.columns + column] === 1;
  }

  /**
   * The outline of the open cells in a window of cells, as the longest straight runs, with open ground on
   * their right. Coordinates come out multiplied by `scale`. It gives up once it has more than `limit`.
   */
  trace(window: Box, scale: number, limit: number): Segment[] {
    const left = Math.max(0, Math.floor(window.minX));
    const top = Math.max(0, Math.floor(window.minY));
    const right = Math.min(this.columns, Math.ceil(window.maxX));
    const bottom = Math.min(this.rows, Math.ceil(window.maxY));
    const edges: Segment[] = [];
    if (left >= right || top >= bottom) return edges;

    const add = (ax: number, ay: number, bx: number, by: number): unknown =>
      edges.push({ ax: ax * scale, ay: ay * scale, bx: bx * scale, by: by * scale });
    // A run's kind is the cell after it less the cell before it: 0 where both are alike.
    const columnKind = new Int8Array(right + 1);
    const columnStart = new Int32Array(right + 1);
    const { open, columns } = this;
    for (let y = top; y <= bottom && edges.length <= limit; y++) {
      let rowKind = 0;
      let rowStart = left;
      let before = 0;
      for (let x = left; x <= right; x++) {
        const here = x < right && y < bottom ? open[y * columns + x] : 0;
        const above = x < right && y > top ? open[(y - 1) * columns + x] : 0;
        if (here - above !== rowKind) {
          if (rowKind > 0) add(rowStart, y, x, y);
          else if (rowKind < 0) add(x, y, rowStart, y);
          rowKind = here - above;
          rowStart = x;
        }
        if (here - before !== columnKind[x]) {
          if (columnKind[x] > 0) add(x, y, x, columnStart[x]);
          else if (columnKind[x] < 0) add(x, columnStart[x], x, y);
          columnKind[x] = here - before;
          columnStart[x] = y;
        }
        before = here;
      }
    }
    return edges;
  }
}
