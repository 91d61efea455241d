import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTrack, formatTrack, InputError, parseTrack, TRACK_NAMES } from '../../src/index.ts';
import { ring } from '../world/track/invariants.ts';

const ROWS = ring(100, 60).map(([x, y]) => [x.toFixed(4), (y + 20).toFixed(4), '4.5', '6.25']);
const HEADER = ['# x_m', 'y_m', 'w_tr_right_m', 'w_tr_left_m'];
const table = (rows, separator = ',') => rows.map((row) => row.join(separator)).join('\n');
const CLEAN = table([HEADER, ...ROWS]);
const TILES = '[0.5, 0, 0, 0, 0, 2, 0, 2, 2, 0, 0, 2, 0, 2, 2, 0]';
const gatesOf = (text) => buildTrack(parseTrack(text)).gates;

test('y is turned over, so that a circuit is not mirrored', () => {
  const gates = gatesOf(CLEAN);
  // Anticlockwise with y up is a left turn, with the right-hand edge outside.
  expect(gates[0]).toMatchObject({
    y: -20,
    right: { x: expect.closeTo(104.5, 3) },
    curvature: expect.closeTo(-0.01, 4),
  });
});

test.each([
  ['a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}\r\n`],
  ['semicolons and decimal commas', table([HEADER, ...ROWS], ';').replaceAll('.', ',')],
  ['tabs', table([HEADER, ...ROWS], '\t')],
  ['a title and empty rows', `[Test ring]\n\n${CLEAN.replaceAll('\n', '\n,,,\n')}`],
  ['capitals', CLEAN.toUpperCase()],
  ['reordered columns', table([HEADER, ...ROWS].map((row) => row.toReversed()))],
  ['a column of colours', table([[...HEADER, 'colour'], ...ROWS.map((row) => [...row, 'blue'])])],
  ['no header', table(ROWS)],
  ['a repeated closing point', table([HEADER, ...ROWS, ROWS[0]])],
  ['a repeated row', table([HEADER, ROWS[0], ...ROWS])],
])('a circuit with %s reads as the clean file does', (_, text) => {
  expect(gatesOf(text)).toEqual(gatesOf(CLEAN));
});

test('a table of two edges is read by its column names', () => {
  const rows = gatesOf(CLEAN).map(({ left, right }) => [right.x, -right.y, left.x, -left.y]);
  const gates = gatesOf(table([['Right X', 'Right Y', 'Left X', 'Left Y'], ...rows]));
  expect(table(gates.map(({ left, right }) => [right.x, -right.y, left.x, -left.y]))).toBe(table(rows));
});

test('a tile description may have a BOM, comments and a trailing comma, and takes its name from the file', () => {
  const typed = `\uFEFF// An oval\r\n/* by hand */ ${TILES.replace(']', ',\r\n]')}`;
  expect(parseTrack(typed, 'C:\\tracks\\oval.json')).toEqual({ name: 'oval', tiles: JSON.parse(TILES) });
});

test.each(TRACK_NAMES)('%s survives being written and read', (name) => {
  expect(gatesOf(formatTrack(name))).toEqual(buildTrack(name).gates);
});

test.each([
  ['', /empty/],
  [CLEAN.replace('4.5', 'wide'), /line 2: w_tr_right_m must be a number, not "wide"/],
  [CLEAN.replace('4.5', '-4.5'), /line 2: the widths cannot be negative/],
  ['[null, 0, 0, 0]', /line 1, column 2: .*expected a number/],
  ['# s_m; x_m; y_m\n0; 0; 0', /no column is named w_tr_right_m/],
  ['[0.5, 0, 0, 0,\n "left"]', /line 2, column 2: .*expected a number/],
  ['{\n "center": [] }', /line 2, column 2: .*unknown key "center"/],
])('a bad file names the place and the cause: %#', (text, message) => {
  expect(() => gatesOf(text)).toThrow(message);
});

test('damaged files are read or refused, and never crash', () => {
  const junk = fc.constantFrom('', '-', ',', '\n', '0', '9e9', '1e-300', '"', '[', ']', '.', '77', ';');
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), junk), { minLength: 1, maxLength: 4 });
  const survives = (sample, changes) => {
    const text = changes.reduce(
      (sofar, [at, cut, put]) =>
        sofar.slice(0, at % sofar.length) + put + sofar.slice((at % sofar.length) + cut),
      sample,
    );
    let gates = [];
    try {
      gates = gatesOf(text);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(gates.every(({ x, curvature, forwardX }) => Number.isFinite(x + curvature + forwardX))).toBe(true);
  };
  fc.assert(fc.property(fc.constantFrom(CLEAN, TILES, formatTrack('pretzel')), edits, survives), {
    seed: 3,
    numRuns: 400,
  });
});
