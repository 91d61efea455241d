import Papa from 'papaparse';
import { InputError } from '../world/input-error.ts';

export interface TableColumn {
  /** The name that messages use, then any others that a header may give it. */
  names: readonly string[];
  optional?: boolean;
  /** It holds one of these words in place of a number. Its value is the word's place in the list. */
  words?: readonly string[];
}

export interface TableRow {
  line: number;
  /** In the order of the columns asked for; NaN for an optional column that the file lacks. */
  values: number[];
}

interface TableLine {
  number: number;
  cells: string[];
}

/** A space stands for any run of blanks. */
const SEPARATORS = [';', '\t', ',', '|', ' '];
/** A header, or the first row of a table without one, is looked for this far down. */
const TOP_LINES = 100;
const NUMBER = /^[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?$/i;
/** Spreadsheets write their errors with a `#` too: #N/A, #DIV/0!, #NAME?. Those are no comments. */
const COMMENT = /^#(?!(?:N\/?[AVD]|[A-Z/0]+[!?])$)|^```/;
/** What a row of units under the header holds. */
const UNIT = /^[[(]?(?:-|m|met(?:er|re)s?|px|cells?|s|rad(?:pm)?|1\/m|mps2?|m\/s.{0,2})?[\])]?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

/** "# X (m)" and "x_m" are the same name. */
const plainName = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');
const shown = (cell: string): string => JSON.stringify(cell.length > 40 ? `${cell.slice(0, 40)}…` : cell);

/** Visits the lines that hold anything, until `visit` returns false. */
function forEachLine(text: string, separator: string, visit: (line: TableLine) => boolean | void): void {
  const source = separator === ' ' ? text.replaceAll(/[ \t]+/g, ' ').replaceAll(/^ (?=.)/gm, '') : text;
  let next = 1;
  Papa.parse<string[]>(source, {
    delimiter: separator,
    newline: '\n',
    step: ({ data }, parser) => {
      const number = next++;
      for (const cell of data) if (cell.includes('\n')) next += cell.split('\n').length - 1;
      const cells = data.map((cell) => cell.trim().replaceAll('\u2212', '-'));
      while (cells.at(-1) === '') cells.pop();
      if (separator === ' ' && cells[0] === '#') cells.splice(0, 2, `#${cells[1] ?? ''}`);
      if (cells.length > 0 && visit({ number, cells }) === false) parser.abort();
    },
  });
}

interface TableLayout {
  separator: string;
  /** The last line above the data. */
  top: number;
  /** Where each column is in a row, or -1. */
  places: number[];
  /** No row has more cells. */
  width: number;
}

const numbersIn = ({ cells }: TableLine): number => cells.filter((cell) => NUMBER.test(cell)).length;

function findLayout(text: string, columns: readonly TableColumn[]): TableLayout {
  const required = columns.filter(({ optional }) => !optional);
  const numeric = required.filter(({ words }) => !words).length;
  const wanted = required.map(({ names }) => names[0]).join(', ');
  const readings = SEPARATORS.map((separator) => {
    const lines: TableLine[] = [];
    forEachLine(text.slice(0, 1 << 18), separator, (line) => lines.push(line) < TOP_LINES);
    return { separator, lines };
  });

  let closest: { line: TableLine; found: number; missing: string } | undefined;
  for (const { separator, lines } of readings) {
    for (const line of lines) {
      const names = line.cells.map(plainName);
      const matches = (column: TableColumn, name: string): boolean =>
        column.names.map(plainName).includes(name);
      const places = columns.map((column) => names.findIndex((name) => matches(column, name)));
      const missing = columns.find((column, index) => !column.optional && places[index] < 0);
      const found = places.filter((place) => place >= 0).length;
      if (missing) {
        if (found > (closest?.found ?? 0)) closest = { line, found, missing: missing.names[0] };
        continue;
      }
      const twice = places.find((place) => place >= 0 && names.lastIndexOf(names[place]) !== place);
      if (twice !== undefined)
        throw new InputError(`line ${line.number}: two columns are named ${shown(line.cells[twice])}`);
      return { separator, top: line.number, places, width: line.cells.length };
    }
  }
  if (closest)
    throw new InputError(
      `line ${closest.line.number}: no column is named ${closest.missing}; expected ${wanted}`,
    );

  for (const { separator, lines } of readings) {
    const index = lines.findIndex((line) => numbersIn(line) >= Math.min(2, numeric));
    if (index < 0 || numbersIn(lines[index]) < numeric) continue;
    const { number, cells } = lines[index];
    const above = lines[index - 1];
    // Columns under unknown names could be in any order.
    if (above?.cells.length === cells.length && !above.cells[0].startsWith('#'))
      throw new InputError(`line ${above.number}: unknown column names; expected ${wanted}`);
    if (cells.length > columns.length)
      throw new InputError(
        `line ${number}: ${cells.length} columns and no header; name the columns ${wanted}`,
      );
    const places = columns.map((_, place) => (place < cells.length ? place : -1));
    return { separator, top: number - 1, places, width: cells.length };
  }
  throw new InputError(`no table found; expected a header with the columns ${wanted}, then rows of numbers`);
}

function placeOfWord(cell: string, words: readonly string[], where: () => string): number {
  const name = plainName(cell);
  const place = words.findIndex((word) => plainName(word) === name);
  if (place < 0) throw new InputError(`${where()} must be one of ${words.join(', ')}, not ${shown(cell)}`);
  return place;
}

/**
 * Reads a table of numbers as people and spreadsheets save it. Columns are found by name, or by order if
 * there is no header. Titles above the table, empty rows and lines that start with `#` are passed over.
 */
export function readTable(source: string, columns: readonly TableColumn[], maxRows: number): TableRow[] {
  const text = source.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
  const { separator, top, places, width } = findLayout(text, columns);
  const rows: TableRow[] = [];
  // The first number written with each mark, and the first in which it cannot be a thousands separator.
  const marks = new Map<string, { first: string; isDecimal: boolean }>();

  forEachLine(text, separator, ({ number, cells }) => {
    if (number <= top || COMMENT.test(cells[0])) return;
    if (rows.length === 0 && cells.every((cell) => UNIT.test(cell))) return;
    if (rows.length === maxRows)
      throw new InputError(`line ${number}: more rows than the limit of ${maxRows}`);
    if (cells.length > width) {
      const hint = separator === ',' ? '; with decimal commas, separate the columns by semicolons' : '';
      throw new InputError(
        `line ${number}: ${cells.length} values, but the table has ${width} columns${hint}`,
      );
    }
    const values = places.map((place, index) => {
      if (place < 0) return NaN;
      const cell = cells[place] ?? '';
      const where = (): string => `line ${number}: ${columns[index].names[0]}`;
      const { words } = columns[index];
      if (words) return placeOfWord(cell, words, where);
      const value = NUMBER.test(cell) ? Number(cell.replace(',', '.')) : NaN;
      if (!Number.isFinite(value))
        throw new InputError(
          `${where()} ${cell === '' ? 'is missing' : `must be a number, not ${shown(cell)}`}`,
        );
      const mark = cell.includes(',') ? ',' : cell.includes('.') ? '.' : undefined;
      if (mark) {
        if (!marks.has(mark)) marks.set(mark, { first: `${where()} is ${shown(cell)}`, isDecimal: false });
        marks.get(mark)!.isDecimal ||= !GROUPED.test(cell);
      }
      return value;
    });
    rows.push({ line: number, values });
  });

  const [comma, point] = [marks.get(','), marks.get('.')];
  const doubtful = [comma, comma && point].find((mark) => mark && !mark.isDecimal);
  // Semicolons are how spreadsheets with decimal commas save, so there a lone comma is no doubt.
  if (doubtful && (point || separator !== ';'))
    throw new InputError(`${doubtful.first}, which may have a thousands separator; save numbers without one`);
  return rows;
}
