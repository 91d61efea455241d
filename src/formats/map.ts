import { InputError } from '../world/input-error.ts';
import { MAX_GRID_SIDE, rowFault } from '../world/terrain/grid.ts';

interface MapLine {
  number: number;
  text: string;
}

const HEADER_LINES = 50;

function readSide(header: readonly MapLine[], name: string): number {
  const pattern = new RegExp(`^${name}\\b[\\s:=]*(.*)$`, 'i');
  const line = header.findLast(({ text }) => pattern.test(text));
  if (!line) throw new InputError(`line ${header.at(-1)!.number}: no "${name}" line comes before "map"`);
  const [, value] = pattern.exec(line.text)!;
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= MAX_GRID_SIDE) return Number(value);
  throw new InputError(
    `line ${line.number}: the ${name} must be a whole number from 1 to ${MAX_GRID_SIDE}, not ${JSON.stringify(value.slice(0, 40))}`,
  );
}

/** Reads a Moving AI `.map` file into the `map` of a setup, at one metre a cell. */
export function parseMovingAiMap(source: string): { grid: string[] } {
  const lines: MapLine[] = [];
  let number = 0;
  for (const [, raw] of source.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const text = raw.trim();
    number++;
    if (text !== '' && lines.push({ number, text }) > HEADER_LINES + MAX_GRID_SIDE + 1) break;
  }
  const headerLength = lines.slice(0, HEADER_LINES).findIndex(({ text }) => /^map$/i.test(text)) + 1;
  if (headerLength === 0) {
    const wanted = 'a Moving AI map starts with the lines "type octile", "height H", "width W" and "map"';
    throw new InputError(lines.length === 0 ? `the file is empty; ${wanted}` : `line 1: ${wanted}`);
  }
  const header = lines.slice(0, headerLength);
  const height = readSide(header, 'height');
  const width = readSide(header, 'width');

  const rows = lines.slice(headerLength);
  for (const row of rows.slice(0, height)) {
    const fault = rowFault(row.text, width);
    if (fault) throw new InputError(`line ${row.number}: ${fault}`);
  }
  if (rows.length > height)
    throw new InputError(`line ${rows[height].number}: the map has more rows than its height of ${height}`);
  if (rows.length < height)
    throw new InputError(
      `line ${lines.at(-1)!.number}: the map ends after ${rows.length} rows, but its height is ${height}`,
    );
  return { grid: rows.map(({ text }) => text.toUpperCase()) };
}
