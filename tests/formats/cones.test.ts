import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTrack, parseTrack, Simulation } from '../../src/index.ts';
import { createRandom, nextFloat } from '../../src/math/random.ts';
import { shareAccepted } from '../fuzz.ts';
import { dataPath, testWithData } from '../public-data.ts';

const HEADER = 'cone_type,X,Y,Z,std_X,std_Y,std_Z,right,left';
const trackOf = (...lines) => buildTrack(parseTrack(lines.flat().join('\n')));
const row = (type, { x, y }, side) => [
  type,
  x.toFixed(4),
  (-y).toFixed(4),
  0,
  0,
  0,
  0,
  +(side > 0),
  +(side < 0),
];

/** A 3.5 m road along a track shrunk to a third, with cones about 4 m apart and the start a tenth of the way round. */
function layOut(source) {
  const model = buildTrack(source);
  const at = (distance, side) => {
    const { x, y } = model.pointAt(distance, side * 5.25);
    return { x: x / 3, y: y / 3 };
  };
  const along = (type, side, step) => {
    const count = Math.round(model.length / step);
    return Array.from({ length: count }, (_, index) =>
      row(type, at((index * model.length) / count, side), side),
    );
  };
  const start = model.length / 10;
  const orange = [-1, 1].flatMap((side) =>
    [-2, 2].map((step) => row('big_orange', at(start + step, side), side)),
  );
  return { model, start, rows: [...along('blue', -1, 12), ...along('yellow', 1, 11), ...orange] };
}

const shuffled = (rows, random = createRandom(1)) =>
  rows
    .map((cells) => [nextFloat(random), cells])
    .sort(([a], [b]) => a - b)
    .map(([, cells]) => cells);
const lines = (rows, separator = ',') => rows.map((cells) => cells.join(separator));
const { rows: ROWS } = layOut('meadow');

test.each(['meadow', 'quarry'])(
  'the cones of %s, in any order, give its road, its direction and its start',
  (name) => {
    const { model, start, rows } = layOut(name);
    for (const listed of [rows, rows.toReversed(), shuffled(rows)]) {
      const track = trackOf(HEADER, lines(listed));
      expect(track.width).toBeCloseTo(3.5, 0.5);
      for (const share of [0, 0.2, 0.5, 0.9]) {
        const [found, wanted] = [
          track.pointAt(share * track.length),
          model.pointAt(start + share * model.length),
        ];
        expect(Math.hypot(found.x - wanted.x / 3, found.y - wanted.y / 3)).toBeLessThan(
          share === 0 ? 0.2 : 2,
        );
      }
    }
  },
);

test.each([
  ['capitals and spaces', [HEADER, ...lines(ROWS)].map((line) => line.toUpperCase().replace('G_O', 'G O'))],
  ['semicolons', ['Blue and yellow, 2024', HEADER.replaceAll(',', ';'), ...lines(ROWS, ';')]],
  ['no header, as for FSDS', lines(ROWS.map((cells) => cells.slice(0, 7)))],
  [
    'the columns of EUFS',
    ['tag,x,y,direction', 'car_start,5,5,0', ...lines(ROWS.map((cells) => cells.slice(0, 4)))],
  ],
  ['the type last', ['y,x,colour', ...lines(ROWS.map(([type, x, y]) => [y, x, type]))]],
  [
    'cones off the track',
    [HEADER, 'small_orange,900,0,0,0,0,0,1,0', 'blue,-900,0,0,0,0,0,0,1', ...lines(ROWS)],
  ],
])('a cone file with %s reads as the clean one does', (_, text) => {
  expect(trackOf(text).gates).toEqual(trackOf(HEADER, lines(ROWS)).gates);
});

test('two stretches that run close keep their own cones', () => {
  const edge = (type, corners, shift) =>
    corners.flatMap(([x, y], index) => {
      const [toX, toY] = corners[(index + 1) % 4];
      const count = Math.ceil(Math.hypot(toX - x, toY - y) / 5);
      return Array.from({ length: count }, (_, step) => {
        const share = (step + (index === 2 && step > 0 ? shift : 0)) / count;
        return `${type},${x + share * (toX - x)},${y + share * (toY - y)}`;
      });
    });
  const box = (reach) => [
    [-reach, -reach],
    [50 + reach, -reach],
    [50 + reach, 1 + reach],
    [-reach, 1 + reach],
  ];
  const { left } = parseTrack([...edge('blue', box(0), -0.5), ...edge('yellow', box(3), 0)].join('\n'));
  expect(left.filter(([, y], index) => y !== left.at(index - 1)[1])).toHaveLength(2);
});

test('flags never pass for widths, but widths of 1 do', () => {
  const flagged = ROWS.map(([, x, y, , , , , right, left]) => [x, y, right, left]);
  for (const header of ['x,y,right,left', '# x_m,y_m,w_tr_right_m,w_tr_left_m', []])
    expect(trackOf(header, lines(flagged)).width).toBeCloseTo(3.5, 0.5);
  const blue = flagged.filter((_, index) => ROWS[index][0] === 'blue');
  expect(() => trackOf('x,y,right,left', lines(blue))).toThrow(/three cones on the right/);
  expect(() => trackOf(lines(blue.map(([x, y], index) => [x, y, index % 2, 2])))).toThrow(
    /flags and not widths/,
  );
  expect(trackOf(lines(blue.map(([x, y]) => [x, y, 1, 1]))).width).toBeCloseTo(2, 6);
});

test.each([
  [ROWS.filter(([, x]) => x < 60), /does not close.* gap of \d+/],
  [ROWS.filter(([, x, y]) => x < 60 || x > 90 || y < -30), /does not close.* gap of \d+/],
  [ROWS.with(3, row('green', { x: 0, y: 0 }, 1)), /line 5: cone_type must be one of blue, .* not "green"/],
  [[...ROWS, ...ROWS.map((cells) => cells.with(1, +cells[1] + 500))], /do not mark out one loop/],
  [[0, 1, 2, 3, 4, 5].map((x) => row(x % 2 ? 'blue' : 'yellow', { x, y: 0 }, 0)), /one line/],
])('cones that make no track are refused with the cause: %#', (rows, message) => {
  expect(() => trackOf(HEADER, lines(rows))).toThrow(message);
});

testWithData('a public cone file gives the same road as its centre line, and a car laps it', () => {
  const [cones, centre] = ['cones', 'center_line'].map((kind) =>
    parseTrack(readFileSync(dataPath('cones', `fsds_competition_2_${kind}.csv`), 'utf8')),
  );
  const [track, known] = [cones, centre].map(buildTrack);
  expect(track.length / known.length).toBeCloseTo(1, 2);
  for (const { x, y, distance } of track.gates) {
    const place = known.locate(x, y);
    expect(Math.abs(place.offset)).toBeLessThan(0.25);
    expect(Math.abs(known.ahead(distance, place.distance))).toBeLessThan(2);
  }
  const sim = new Simulation({ track: cones, cars: [{ model: 'bicycle' }], race: { laps: 1 } });
  while (!sim.race.finished && sim.time < 100) sim.step();
  expect(sim.race.cars[0].result).toMatchObject({ wallHits: 0 });
});

test('with cones lost, doubled, moved or of the wrong colour, a file gives a sound track or is refused', () => {
  const FAULTS = [
    () => [],
    (cone) => [cone, cone],
    ([type, x, y, ...rest], by) => [[type, +x + by, y - by / 2, ...rest]],
    ([, x, y], by) => [row(by > 0 ? 'yellow' : 'blue', { x: +x, y: -y }, by)],
    ([, ...rest]) => [['big_orange', ...rest]],
    ([type, , ...rest], by) => [[type, ['', 'NaN', '1e300', '0'][by & 3], ...rest]],
  ];
  const fault = fc.tuple(
    fc.nat(ROWS.length - 9),
    fc.integer({ min: 1, max: 8 }),
    fc.nat(5),
    fc.integer({ min: -30, max: 30 }),
  );
  const share = shareAccepted(fc.array(fault, { minLength: 1, maxLength: 3 }), 60, (faults) => {
    let rows = ROWS;
    for (const [from, count, kind, by] of faults)
      rows = rows.flatMap((cone, at) => (at >= from && at < from + count ? FAULTS[kind](cone, by) : [cone]));
    const track = trackOf(HEADER, lines(rows));
    for (let distance = 0; distance < track.length; distance += 7) {
      const { x, y } = track.pointAt(distance);
      expect(track.locate(x, y)).not.toBeNull();
    }
  });
  expect(share).toBeGreaterThan(0.1);
});
