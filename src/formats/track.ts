import type { Pair } from '../math/vector.ts';
import { MAX_MAGNITUDE } from '../sim/fields.ts';
import { trackObject, type TrackInput, trackSchema } from '../sim/race/track-schema.ts';
import { DataError, validate } from '../sim/validate.ts';
import { InputError } from '../world/input-error.ts';
import { MAX_TRACK_POINTS } from '../world/track/circuit/loop.ts';
import type { TrackShape } from '../world/track/shape.ts';
import { trackShapeOf } from '../world/track/source.ts';
import { CONE_COLUMNS, edgesFromFlags, edgesFromTypes, listsCones } from './cones.ts';
import { parseJson, placeInJson } from './json.ts';
import { type TableColumn, readTable, type TableRow } from './table.ts';

const CENTRE_COLUMNS: TableColumn[] = [
  { names: ['x_m', 'x'] },
  { names: ['y_m', 'y'] },
  { names: ['w_tr_right_m', 'w_tr_right', 'w_right', 'width_right', 'right_width', 'right'] },
  { names: ['w_tr_left_m', 'w_tr_left', 'w_left', 'width_left', 'left_width', 'left'] },
];
const EDGE_COLUMNS: TableColumn[] = ['left', 'right'].flatMap((side) =>
  ['x', 'y'].map((axis) => ({
    names: [`${side}_${axis}_m`, `${side}_${axis}`, `${axis}_${side}_m`, `${axis}_${side}`],
  })),
);
const NAMES_AN_EDGE = /left[ _-]?x|(?<![a-z])x[ _-]?left/i;
/** After any comments, JSON opens with a brace, or a bracket that holds no title. */
const STARTS_AS_JSON =
  /^(?:\s|\/\/.*[\r\n]|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/)*(?:\{|\[(?!\s*\p{L}[^,\]]*\])|$)/u;

/** Files have y up, and the simulation has y down. Tile descriptions have y up in both. */
function flipped<Shape extends Pick<TrackShape, 'centre' | 'left' | 'right'>>(shape: Shape): Shape {
  const { centre, left, right } = shape;
  const flip = (edge: readonly Pair[]): Pair[] => edge.map(([x, y]) => [x, 0 - y]);
  return {
    ...shape,
    ...(centre && { centre: centre.map(([x, y, ...widths]) => [x, 0 - y, ...widths]) }),
    ...(left && right && { left: flip(left), right: flip(right) }),
  };
}

function readPoints(text: string, columns: readonly TableColumn[]): TableRow[] {
  const rows = readTable(text, columns, MAX_TRACK_POINTS);
  if (rows.length < 3)
    throw new InputError(`a track needs at least three points, and the file has ${rows.length}`);
  const huge = rows.find(({ values }) => values.some((value) => Math.abs(value) > MAX_MAGNITUDE));
  if (huge) throw new InputError(`line ${huge.line}: no number may be beyond ±${MAX_MAGNITUDE}`);
  return rows;
}

/** Only 0 and 1, and some of each. All 1 is the half width of many a small road. */
function holdsFlags(rows: readonly TableRow[], column: number): boolean {
  const found = new Set(rows.map(({ values }) => values[column]));
  return found.size === 2 && found.has(0) && found.has(1);
}

function parseTable(text: string): TrackShape {
  if (listsCones(text)) return edgesFromTypes(readPoints(text, CONE_COLUMNS));
  if (NAMES_AN_EDGE.test(text.slice(0, 10_000))) {
    const rows = readPoints(text, EDGE_COLUMNS).map(({ values }) => values);
    return { left: rows.map(([x, y]) => [x, y]), right: rows.map(([, , x, y]) => [x, y]) };
  }
  const rows = readPoints(text, CENTRE_COLUMNS);
  const flags = [2, 3].filter((column) => holdsFlags(rows, column));
  const oneSided = rows.every(({ values: [, , right, left] }) => right + left === 1 && right * left === 0);
  if (flags.length === 2 || oneSided) return edgesFromFlags(rows);
  if (flags.length === 1)
    throw new InputError(
      `${CENTRE_COLUMNS[flags[0]].names[0]} holds only 0 and 1, which are flags and not widths`,
    );
  const closed = rows.find(({ values: [, , right, left] }) => right < 0 || left < 0 || right + left === 0);
  if (closed) throw new InputError(`line ${closed.line}: the widths cannot be negative, or both 0`);
  return { centre: rows.map(({ values }) => values) };
}

function parseDescription(text: string): TrackShape {
  const data = parseJson(text);
  try {
    return Array.isArray(data)
      ? { tiles: validate(trackObject.shape.tiles, data) }
      : validate(trackObject, data);
  } catch (error) {
    throw error instanceof DataError
      ? new InputError(`${placeInJson(text, error.path)}: ${error.message}`)
      : error;
  }
}

/**
 * Reads a track file: a CSV of a centre line, two edges or cones, a tile description, or a JSON object like a
 * scenario's `track`. The result is what a setup's `track` and `buildTrack` take.
 */
export function parseTrack(text: string, fileName?: string): TrackShape {
  const isJson = /\.jsonc?$/i.test(fileName ?? '') || STARTS_AS_JSON.test(text.slice(0, 10_000));
  const shape = isJson ? parseDescription(text) : parseTable(text);
  const name = fileName
    ?.split(/[\\/]/)
    .at(-1)!
    .replace(/\.[^.]*$/, '')
    .slice(0, 200);
  return flipped(name ? { name, ...shape } : shape);
}

/** Writes a track as a JSON file that `parseTrack` reads back. */
export function formatTrack(source: TrackInput): string {
  const entries = Object.entries(flipped(trackShapeOf(validate(trackSchema, source))));
  return `{\n${entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
}
