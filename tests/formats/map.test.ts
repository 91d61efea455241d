import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMovingAiMap } from '../../src/formats/map.ts';
import { parseQueryFile } from '../../src/formats/query.ts';
import { InputError } from '../../src/world/input-error.ts';

const MAP = 'type octile\nheight 2\nwidth 3\nmap\n.GS\n@TW\n';
const SCEN = 'version 1\n0\tmaps/a.map\t9\t9\t1\t2\t3\t4\t2.83\n';
const CSV = 'start_x,start_y,goal_x,goal_y\n1.5,2.5,3.5,4.5\n';

const parseQueries = (text) => parseQueryFile(text).queries;

describe('a Moving AI map', () => {
  test.each([
    ['clean', MAP],
    ['with a BOM and CRLF', `\uFEFF${MAP.replaceAll('\n', '\r\n')}`],
    ['in lower case', MAP.toLowerCase()],
    ['in upper case', MAP.toUpperCase()],
    ['with a title, empty lines and trailing blanks', `My map\n${MAP.replaceAll('\n', ' \n\n')}`],
    ['with its header reordered', 'width 3\nheight 2\ntype octile\nmap\n.GS\n@TW'],
  ])('is read %s', (_, text) => expect(parseMovingAiMap(text)).toEqual({ grid: ['.GS', '@TW'] }));

  test.each([
    ['', 'the file is empty'],
    [MAP.replace('width 3\n', ''), 'line 3: no "width" line'],
    [MAP.replace('height 2', 'height 99999'), 'line 2: the height must be a whole number from 1 to 4096'],
    [MAP.replace('@TW', '@x@'), 'line 6: unknown cell "x" in column 2'],
    [MAP.replace('.GS', '.G'), 'line 5: the row has 2 cells, but the map is 3 wide'],
    [MAP.replace('@TW\n', ''), 'line 5: the map ends after 1 rows'],
    [`${MAP}...`, 'line 7: the map has more rows'],
  ])('is refused with the place and cause: %#', (text, message) =>
    expect(() => parseMovingAiMap(text)).toThrow(message),
  );
});

describe('queries', () => {
  test.each([
    SCEN,
    '\uFEFFVersion 1.0\r\n\r\n0 my maps/a b.map 9 9 1 2 3 4 2,83\r\n',
    SCEN.replace('version 1\n', ''),
    CSV,
    'Trips\n\nGoal X;Goal Y;note;Start X;Start Y\n3,5;4,5;far;1,5;2,5\n;;;;\n',
  ])('are read from %j', (text) =>
    expect(parseQueries(text)).toEqual([{ start: { x: 1.5, y: 2.5 }, goal: { x: 3.5, y: 4.5 } }]),
  );

  test.each([
    [SCEN.replace('\t2.83', ''), 'line 2: 8 values'],
    [SCEN.replace('2.83', '2\t7'), 'line 2: 10 values'],
    [SCEN.replace('\t3\t', '\tthree\t'), 'line 2: "three" is not a whole number'],
    [CSV.replace('goal_y', 'goal_z'), 'line 1: no column is named goal_y'],
    [CSV.replace('4.5', '1e300'), 'line 2: a coordinate is beyond the limit'],
  ])('are refused with the place and cause: %#', (text, message) =>
    expect(() => parseQueries(text)).toThrow(message),
  );
});

test.each([
  ['map', MAP, parseMovingAiMap],
  ['.scen file', SCEN, parseQueries],
  ['query table', CSV, parseQueries],
])('a damaged %s is read or refused, and never crashes the reader', (_, clean, parse) => {
  const insert = fc.oneof(
    fc.string({ maxLength: 4 }),
    fc.constantFrom('\n', '"', ';', '\t', '#', ',', '1e999'),
  );
  const edits = fc.array(fc.tuple(fc.nat(clean.length), fc.nat(6), insert), { maxLength: 4 });
  const survives = (changes) => {
    const text = changes.reduce(
      (old, [at, cut, added]) => old.slice(0, at) + added + old.slice(at + cut),
      clean,
    );
    try {
      return !JSON.stringify(parse(text)).includes('null');
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(edits, survives), { seed: 1, numRuns: 1000 });
});
