import type { Column } from '../world/columns.ts';

const COLUMN_TYPES = [Float64Array, Float32Array, Int32Array, Uint8Array];
/** A shorter list gains nothing by being packed. */
const LONG_LIST = 16;
/** Every column starts at a multiple of the widest number. */
const ALIGNMENT = 8;

/** Which kind of column it is, and where its bytes start. With `endsAt`, it has one value for each run of equal numbers. */
export type Span = [type: number, at: number, count: number, endsAt?: number];

/** Lays columns end to end in one buffer. Bytes are many times quicker to write than digits, and one buffer than many. */
export class ColumnWriter {
  private readonly pieces: [at: number, column: Column][] = [];
  private size = 0;

  /** Takes the value if it is a column. */
  addColumn(value: unknown): Span | undefined {
    const type = ArrayBuffer.isView(value) ? COLUMN_TYPES.findIndex((Type) => value instanceof Type) : -1;
    if (type < 0) return undefined;
    const column = value as Column;
    const ends = endsOfRuns(column);
    if (!ends) return [type, this.append(column), column.length];
    const values = new COLUMN_TYPES[type](ends.length);
    for (let run = 0; run < ends.length; run++) values[run] = column[ends[run] - 1];
    return [type, this.append(values), ends.length, this.append(new Int32Array(ends))];
  }

  /** Takes the value if it is a long list of numbers. */
  addList(list: unknown): Span | undefined {
    if (!Array.isArray(list) || list.length < LONG_LIST) return undefined;
    let areWhole = true;
    for (let index = 0; index < list.length; index++) {
      if (typeof list[index] !== 'number') return undefined;
      areWhole &&= Object.is(list[index], list[index] | 0);
    }
    return this.addColumn(areWhole ? new Int32Array(list) : new Float64Array(list));
  }

  finish(): ArrayBuffer {
    const bytes = new Uint8Array(this.size);
    for (const [at, { buffer, byteOffset, byteLength }] of this.pieces)
      bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    return bytes.buffer;
  }

  private append(column: Column): number {
    const at = this.size;
    this.pieces.push([at, column]);
    this.size += Math.ceil(column.byteLength / ALIGNMENT) * ALIGNMENT;
    return at;
  }
}

export function readColumn(buffer: ArrayBuffer, span: Span): Column {
  const column = viewOf(buffer, span);
  return column.buffer === buffer ? column.slice() : column;
}

export function readList(buffer: ArrayBuffer, span: Span): number[] {
  const column = viewOf(buffer, span);
  const list: number[] = [];
  list.length = column.length;
  for (let index = 0; index < column.length; index++) list[index] = column[index];
  return list;
}

function viewOf(buffer: ArrayBuffer, [type, at, count, endsAt]: Span): Column {
  const values = new COLUMN_TYPES[type](buffer, at, count);
  if (endsAt === undefined) return values;
  const ends = new Int32Array(buffer, endsAt, count);
  const column = new COLUMN_TYPES[type](ends[count - 1]);
  for (let run = 0, start = 0; run < count; start = ends[run++]) column.fill(values[run], start, ends[run]);
  return column;
}

/** Nothing if the runs are too short to pay. */
function endsOfRuns(column: Column): number[] | undefined {
  if (column.length < LONG_LIST) return undefined;
  const ends: number[] = [];
  for (let end = 1; end < column.length; end++) {
    if (Object.is(column[end], column[end - 1])) continue;
    if (3 * ends.push(end) > column.length) return undefined;
  }
  ends.push(column.length);
  return ends;
}
