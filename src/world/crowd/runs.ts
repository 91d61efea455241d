import { HILBERT_SIDE, hilbertIndex } from '../../math/hilbert.ts';
import type { Box } from '../../math/vector.ts';
import { BoxTree } from '../box-tree.ts';
import { type UnitColumns, UnitState } from '../unit-columns.ts';

const RUN_LENGTH = 16;
/** A run ends early rather than stretch over empty ground wider than this many radii. */
const RUN_SPAN = 28;
const ROW_RANGE = 1 << 24;

/** Units sorted by place and cut into short runs. Run `n` is `rows[starts[n]]` up to `rows[starts[n + 1]]`. */
export interface Runs {
  readonly rows: Int32Array;
  readonly starts: readonly number[];
}

export interface RunBox extends Box {
  readonly run: number;
}

/** The runs in an rbush. One box for sixteen units makes loading and searching several times cheaper. */
export interface RunIndex extends Runs {
  readonly boxes: readonly RunBox[];
  readonly tree: BoxTree<RunBox>;
}

/** An index without its tree, which the same boxes in the same order give again. */
export interface RunIndexState extends Runs {
  readonly boxes: Float64Array;
}

export function sortIntoRuns(units: UnitColumns): Runs {
  const rows = rowsAlongCurve(units);
  const { x, y, radius } = units;
  const starts = [0];
  for (let at = 1, start = 0; at < rows.length; at++) {
    const first = rows[start];
    const span = Math.max(Math.abs(x[rows[at]] - x[first]), Math.abs(y[rows[at]] - y[first]));
    if (at - start < RUN_LENGTH && span < RUN_SPAN * radius[first]) continue;
    starts.push(at);
    start = at;
  }
  if (rows.length > 0) starts.push(rows.length);
  return { rows, starts };
}

/** Gives each of the newcomers a run of its own, unless it is still in the box of the one that it has. Runs keep their numbers. */
export function withNewcomers(
  index: RunIndex,
  newcomers: ReadonlySet<number>,
  { x, y, rows: count }: UnitColumns,
): Runs {
  const isHomeless = new Uint8Array(count);
  for (const row of newcomers) isHomeless[row] = 1;
  const rows = new Int32Array(index.rows.length + newcomers.size);
  const starts = [0];
  let used = 0;
  for (const { minX, minY, maxX, maxY, run } of index.boxes) {
    for (let at = index.starts[run], end = index.starts[run + 1]; at < end; at++) {
      const row = index.rows[at];
      if (isHomeless[row]) {
        const isLast = at === end - 1 && used === starts[run];
        if (!isLast && (x[row] < minX || x[row] > maxX || y[row] < minY || y[row] > maxY)) continue;
        isHomeless[row] = 0;
      }
      rows[used++] = row;
    }
    starts.push(used);
  }
  for (const row of newcomers) {
    if (!isHomeless[row]) continue;
    rows[used++] = row;
    starts.push(used);
  }
  return { rows: rows.slice(0, used), starts };
}

function rowsAlongCurve({ rows: count, state, x, y }: UnitColumns): Int32Array {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let row = 0; row < count; row++) {
    if (state[row] === UnitState.Gone) continue;
    minX = Math.min(minX, x[row]);
    minY = Math.min(minY, y[row]);
    maxX = Math.max(maxX, x[row]);
    maxY = Math.max(maxY, y[row]);
  }
  const scale = (HILBERT_SIDE - 1) / (Math.max(maxX - minX, maxY - minY) || 1);
  // The place and the row share one number, so that the native numeric sort does the work.
  const keys = new Float64Array(count);
  let living = 0;
  for (let row = 0; row < count; row++) {
    if (state[row] === UnitState.Gone) continue;
    keys[living++] =
      hilbertIndex(((x[row] - minX) * scale) | 0, ((y[row] - minY) * scale) | 0) * ROW_RANGE + row;
  }
  const sorted = keys.subarray(0, living).sort();
  const rows = new Int32Array(living);
  for (let at = 0; at < living; at++) rows[at] = sorted[at] & (ROW_RANGE - 1);
  return rows;
}

/** Each box covers its units' `reach`, and as far as they can walk in `seconds`. It takes over the boxes and the tree of `spent`. */
export function indexRuns(
  runs: Runs,
  units: UnitColumns,
  reach: Float64Array,
  seconds: number,
  spent?: RunIndex,
): RunIndex {
  const { rows, starts } = runs;
  const { x, y, peakSpeed } = units;
  const boxes: RunBox[] = [];
  for (let run = 0; run + 1 < starts.length; run++) {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      const margin = reach[row] + peakSpeed[row] * seconds;
      minX = Math.min(minX, x[row] - margin);
      minY = Math.min(minY, y[row] - margin);
      maxX = Math.max(maxX, x[row] + margin);
      maxY = Math.max(maxY, y[row] + margin);
    }
    const box = spent?.boxes[run] ?? { minX, minY, maxX, maxY, run };
    box.minX = minX;
    box.minY = minY;
    box.maxX = maxX;
    box.maxY = maxY;
    boxes.push(box);
  }
  return withTree(runs, boxes, spent?.tree);
}

export function stateOfIndex({ rows, starts, boxes }: RunIndex): RunIndexState {
  const packed = new Float64Array(4 * boxes.length);
  for (const { minX, minY, maxX, maxY, run } of boxes) packed.set([minX, minY, maxX, maxY], 4 * run);
  return { rows, starts, boxes: packed };
}

export function indexFromState(state: RunIndexState): RunIndex {
  const boxes = Array.from({ length: state.boxes.length / 4 }, (_, run) => {
    const [minX, minY, maxX, maxY] = state.boxes.subarray(4 * run, 4 * run + 4);
    return { minX, minY, maxX, maxY, run };
  });
  return withTree(state, boxes);
}

function withTree({ rows, starts }: Runs, boxes: RunBox[], tree = new BoxTree<RunBox>()): RunIndex {
  tree.reload(boxes);
  return { rows, starts, boxes, tree };
}
