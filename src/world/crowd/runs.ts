import RBush from 'rbush';
import { HILBERT_SIDE, hilbertIndex } from '../../math/hilbert.ts';
import type { Box } from '../../math/vector.ts';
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
  readonly tree: RBush<RunBox>;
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

/** Each box covers its units' `reach`, and as far as they can walk in `seconds`. */
export function indexRuns(runs: Runs, units: UnitColumns, reach: Float64Array, seconds: number): RunIndex {
  const { rows, starts } = runs;
  const { x, y, topSpeed } = units;
  const boxes: RunBox[] = [];
  for (let run = 0; run + 1 < starts.length; run++) {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      const margin = reach[row] + topSpeed[row] * seconds;
      minX = Math.min(minX, x[row] - margin);
      minY = Math.min(minY, y[row] - margin);
      maxX = Math.max(maxX, x[row] + margin);
      maxY = Math.max(maxY, y[row] + margin);
    }
    boxes.push({ minX, minY, maxX, maxY, run });
  }
  return { rows, starts, tree: new RBush<RunBox>().load(boxes) };
}
