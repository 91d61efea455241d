import type { Pair } from '../math/vector.ts';
import { InputError } from '../world/input-error.ts';
import { type Cone, edgesFromCones } from '../world/track/circuit/cones.ts';
import type { TableColumn, TableRow } from './table.ts';

const MAX_CONES = 5000;

const TYPES = [
  'blue',
  'yellow',
  'big_orange',
  'small_orange',
  'orange',
  'unknown',
  'car_start',
  'midpoint',
] as const;
/** What simulators list among the cones, though it stands on the road. */
const NOT_CONES = ['car_start', 'midpoint'];

/** With no header, a file is in the order of the FSDS simulator, whose columns 4 to 7 say nothing of the shape. */
export const CONE_COLUMNS: TableColumn[] = [
  { names: ['cone_type', 'tag', 'type', 'color', 'colour', 'cone_color', 'cone_colour'], words: TYPES },
  { names: ['x', 'x_m'] },
  { names: ['y', 'y_m'] },
  ...['column 4', 'column 5', 'column 6', 'column 7', 'right', 'left'].map((name) => ({
    names: [name],
    optional: true,
  })),
];

const WIDTHS = /\b(?:w(?:_tr|idth)?[ _]right|right[ _]width)/i;
/** A cell that is a cone's colour and nothing else. */
const COLOUR = /(?:^|[,;|\s])"?(?:blue|yellow)"?(?=[,;|\s]|$)/i;

/** Whether a table is one of cones: it has no widths, and rows with a colour. A title may name one too. */
export function listsCones(text: string): boolean {
  const top = text.slice(0, 1 << 16).split(/[\r\n]+/);
  if (top.some((line) => WIDTHS.test(line))) return false;
  return top.filter((line) => !line.startsWith('#') && COLOUR.test(line) && /\d/.test(line)).length >= 3;
}

function sideOf(right: number, left: number): Cone['side'] {
  return right === 1 && left === 0 ? 'right' : left === 1 && right === 0 ? 'left' : null;
}

function edgesOf(cones: readonly Cone[], start: readonly Cone[]): { left: Pair[]; right: Pair[] } {
  if (cones.length > MAX_CONES) throw new InputError(`there may be at most ${MAX_CONES} cones`);
  return edgesFromCones(cones, start);
}

/** From rows of `CONE_COLUMNS`. Blue is on the left and yellow on the right, unless the flags say otherwise. */
export function edgesFromTypes(rows: readonly TableRow[]): { left: Pair[]; right: Pair[] } {
  const marks = rows.map(({ line, values }) => {
    const [type, [x, y], [right, left]] = [TYPES[values[0]], values.slice(1), values.slice(-2)];
    const usual = type === 'blue' ? 'left' : type === 'yellow' ? 'right' : null;
    // Orange cones also mark lanes off the track, so their flags do not put them in an edge.
    const side = usual || type === 'unknown' ? (sideOf(right, left) ?? usual) : null;
    return { type, x, y, side, line } as const;
  });
  const start = ['big_orange', 'car_start'].map((wanted) => marks.filter(({ type }) => type === wanted));
  return edgesOf(
    marks.filter(({ type }) => !NOT_CONES.includes(type)),
    start.find(({ length }) => length > 0) ?? [],
  );
}

/** From rows of x, y and the flags for right and left. */
export function edgesFromFlags(rows: readonly TableRow[]): { left: Pair[]; right: Pair[] } {
  const cones = rows.map(({ line, values: [x, y, right, left] }) => ({
    x,
    y,
    side: sideOf(right, left),
    line,
  }));
  return edgesOf(cones, []);
}
