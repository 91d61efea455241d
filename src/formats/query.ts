import type { Pair, Vec2 } from '../math/vector.ts';
import { InputError } from '../world/input-error.ts';
import { readTable } from './table.ts';

export interface PathQuery {
  start: Vec2;
  goal: Vec2;
}

export interface QueryFile {
  queries: PathQuery[];
  /** The width and height of the map that a `.scen` file is for. */
  mapSize?: Pair;
}

const MAX_QUERIES = 1_000_000;
const MAX_COORDINATE = 1e9;

const COLUMNS = ['start_x', 'start_y', 'goal_x', 'goal_y'].map((name) => ({ names: [name] }));
const SCEN_FIELDS = 'bucket, map, width, height, start x, start y, goal x, goal y, length';
/** The numbers that follow the map's path, which may itself hold spaces. */
const SCEN_NUMBERS = 7;
const VERSION = /^version[\s:=,;]*\d[\d.,]*[\s,;]*$/i;

function queryOf(line: number, values: readonly number[]): PathQuery {
  if (values.some((value) => Math.abs(value) > MAX_COORDINATE))
    throw new InputError(`line ${line}: a coordinate is beyond the limit of ±${MAX_COORDINATE}`);
  return { start: { x: values[0], y: values[1] }, goal: { x: values[2], y: values[3] } };
}

function parseScen(lines: readonly string[], first: number): QueryFile {
  const queries: PathQuery[] = [];
  let size: Pair | undefined;
  for (let index = first; index < lines.length; index++) {
    const fields = lines[index].split(/[\s;]+/).filter((field) => field !== '');
    if (fields.length === 0 || fields[0].startsWith('#')) continue;
    const place = `line ${index + 1}`;
    if (queries.length === MAX_QUERIES)
      throw new InputError(`${place}: more rows than the limit of ${MAX_QUERIES}`);
    if (fields.length < SCEN_NUMBERS + 2)
      throw new InputError(`${place}: ${fields.length} values, but a .scen row has 9: ${SCEN_FIELDS}`);
    const wholes = fields.slice(-SCEN_NUMBERS, -1);
    const wrong = wholes.find((field) => !/^[-+]?\d+$/.test(field));
    if (wrong !== undefined)
      throw new InputError(
        `${place}: ${JSON.stringify(wrong.slice(0, 40))} is not a whole number; a .scen row is ${SCEN_FIELDS}`,
      );
    // A number before the width would mean an extra column, and every other would be read one place out.
    if (fields.length > SCEN_NUMBERS + 2 && /^\d+$/.test(fields.at(-SCEN_NUMBERS - 1)!))
      throw new InputError(`${place}: ${fields.length} values, but a .scen row has 9: ${SCEN_FIELDS}`);
    const [width, height] = wholes.map(Number);
    size ??= [width, height];
    if (width !== size[0] || height !== size[1])
      throw new InputError(
        `${place}: this row is for a map of ${width} × ${height}, and those above for one of ${size.join(' × ')}`,
      );
    queries.push(
      queryOf(
        index + 1,
        wholes.slice(2).map((field) => Number(field) + 0.5),
      ),
    );
  }
  // Some writers leave the size at 0.
  return { queries, mapSize: size && Math.min(...size) > 0 ? size : undefined };
}

/** Reads a Moving AI `.scen` file, as cell centres, or a table with `start_x,start_y,goal_x,goal_y`. */
export function parseQueryFile(text: string): QueryFile {
  const lines = text.split(/\r\n?|\n/);
  const top = lines.slice(0, 100).map((line) => line.trim());
  if (!top.some((line) => /start.?x/i.test(line))) {
    const version = top.findIndex((line) => VERSION.test(line));
    if (version >= 0) return parseScen(lines, version + 1);
    const firstRow = top.findIndex((line) => /^\d+\s.*\.map\s/i.test(line));
    if (firstRow >= 0) return parseScen(lines, firstRow);
  }
  return { queries: readTable(text, COLUMNS, MAX_QUERIES).map(({ line, values }) => queryOf(line, values)) };
}
