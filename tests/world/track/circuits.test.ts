import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTrack, InputError, parseTrack } from '../../../src/index.ts';
import { distanceToSegment } from '../../../src/math/segment.ts';
import { dataPath, testWithData } from '../../public-data.ts';
import { checkTrack, loopOf, ring } from './invariants.ts';

const read = (...path) => parseTrack(readFileSync(dataPath(...path), 'utf8'));
const decks = ({ gates }) => gates.filter(({ overhead }, cell) => overhead && !gates.at(cell - 1).overhead);
const widths = ({ gates }) => gates.map(({ left, right }) => Math.hypot(right.x - left.x, right.y - left.y));

testWithData('every TUM circuit loads with its edges as published, and only Suzuka has a bridge', () => {
  for (const file of readdirSync(dataPath('circuits', 'tracks'))) {
    const source = read('circuits', 'tracks', file);
    const track = buildTrack(source);
    checkTrack(track);
    expect(widths(track)).toEqual(source.centre.map(([, , right, left]) => expect.closeTo(right + left, 9)));
    expect([file, decks(track).length, track.scale]).toEqual([file, file === 'Suzuka.csv' ? 1 : 0, 1]);
  }
});

testWithData('the F1TENTH centre lines load at a tenth of the scale, with their folds repaired', () => {
  const files = readdirSync(dataPath('f1tenth')).filter((file) => file.includes('centerline'));
  expect(files).not.toEqual([]);
  for (const file of files) {
    const track = buildTrack(read('f1tenth', file));
    checkTrack(track);
    expect(track.scale).toBeCloseTo(0.1, 6);
  }
});

test('right and left widths go to the sides that a driver sees', () => {
  const [gate] = buildTrack({ centre: ring(100, 120).map((point) => [...point, 3, 7]) }).gates;
  // With y down this ring runs clockwise on screen, so its right is the inside.
  expect([gate.right.x, gate.left.x, gate.curvature]).toEqual(
    [97, 107, 0.01].map((value) => expect.closeTo(value, 5)),
  );
});

test('a corner tighter than the road gathers its inner edge into the corner of the inside', () => {
  const track = buildTrack({
    centre: [
      [0, 0],
      [200, 0],
      [200, 80],
      [0, 80],
    ],
    width: 12,
  });
  checkTrack(track);
  const inside = track.gates.map(({ right }) => right);
  expect(Math.min(...inside.map(({ x, y }) => Math.min(x, y, 200 - x, 80 - y)))).toBeCloseTo(6, 6);
  expect(inside).toContainEqual({ x: expect.closeTo(194, 6), y: expect.closeTo(6, 6) });
});

test('a crossing becomes a bridge, with the later road on top', () => {
  const track = buildTrack({
    centre: loopOf(200, (angle) => [200 * Math.cos(angle), 90 * Math.sin(2 * angle)]),
    width: 12,
  });
  checkTrack(track);
  const [under, over] = [0.25, 0.75].map((share) =>
    track.follow({ cell: track.cellAt(share * track.length) }, 0, 0),
  );
  expect([under.height, over.height, track.sameLevel(under, over)]).toEqual([0, 5, false]);
  expect(decks(track)).toHaveLength(1);
});

test('roads that would overlap side by side are narrowed until they do not', () => {
  const waist = (angle) => [200 * Math.cos(angle), Math.sin(angle) * (4 + 150 * Math.cos(angle) ** 2)];
  const track = buildTrack({ centre: loopOf(300, waist), width: 12 });
  checkTrack(track);
  expect(track.locate(0, 0)).toBeNull();
  expect(Math.min(...widths(track))).toBeGreaterThan(9.5);
});

test.each([
  ['matching points', ring(106, 120), ring(94, 120)],
  ['different counts', ring(106, 170), ring(94, 61)],
  [
    'another start and direction',
    ring(106, 120),
    [...ring(94, 120).slice(40), ...ring(94, 120).slice(0, 40)].reverse(),
  ],
  ['their names swapped', ring(94, 120), ring(106, 120)],
])('two edges with %s give the road between them', (_, left, right) => {
  const track = buildTrack({ left, right });
  checkTrack(track);
  expect(track.length / (200 * Math.PI)).toBeCloseTo(1, 2);
  expect([93, 95, 105, 107].map((x) => track.locate(-x, 0) !== null)).toEqual([false, true, true, false]);
});

test('a spline passes through its points, and rounds the way between them', () => {
  const track = buildTrack({ centre: ring(100, 8), width: 10, smooth: true });
  for (const { x, y } of track.gates) expect(Math.hypot(x, y)).toBeCloseTo(100, 0);
});

test('flags follow curvature: all through the bends, and only at the ends of the straights', () => {
  const { sections } = buildTrack('meadow');
  const kinds = sections
    .map(({ turn, flagged }) => (turn ? (flagged ? 'b' : '?') : flagged ? 'F' : '-'))
    .join('');
  expect(kinds).toMatch(/^-+(Fb+F-*)+$/);
  expect(sections.filter(({ turn }) => turn < 0).length).toBeGreaterThan(0);
});

test('the nearest edges agree with a search of them all', () => {
  const track = buildTrack('quarry');
  const edges = track.gates.flatMap(({ leftEdge, rightEdge }) => [leftEdge, rightEdge]);
  const coordinate = fc.integer({ min: -500, max: 1200 });
  const agrees = (x, y, count) => {
    const gaps = (list) => list.map((edge) => distanceToSegment(edge, x, y));
    expect(gaps(track.nearestEdges(x, y, count))).toEqual(
      gaps(edges)
        .sort((a, b) => a - b)
        .slice(0, count),
    );
  };
  fc.assert(fc.property(coordinate, coordinate, fc.integer({ min: 1, max: 12 }), agrees), {
    seed: 1,
    numRuns: 50,
  });
});

test.each([
  [{ centre: ring(100, 120).slice(0, 100), width: 10 }, /does not close: there is a gap of 104.5 m/],
  [{ left: ring(106, 120), right: ring(94, 120).slice(0, 90) }, /the right edge does not close/],
  [{ centre: ring(100, 120) }, /point 1 has no widths/],
  [
    { centre: ring(100, 120).map((point, index) => [...point, index === 6 ? -1 : 5, 5]) },
    /point 7: the widths/,
  ],
  [{ centre: [...ring(100, 120), ...ring(100, 120)], width: 10 }, /point \d+/],
  [{ centre: ring(3, 30), width: 10 }, /too short for a road 10.0 m wide/],
  [
    {
      centre: [
        [0, 0],
        [0, 0],
        [0, 0],
      ],
      width: 10,
    },
    /three points/,
  ],
  [{ centre: ring(1e6, 4), width: 0.001 }, /too long for its width/],
  [
    {
      centre: [
        [0, NaN],
        [1, 1],
        [2, 0],
      ],
      width: 1,
    },
    /centre\[0\]\[1\]/,
  ],
  [{ centre: ring(100, 120), width: 10, sectors: [300, 900] }, /sectors: .* inside the lap of 628/],
  [{ width: 10, generate: 'tiles' }, /width: goes with "centre"/],
  ['nowhere', /"meadow"/],
])('a bad circuit is refused with its cause: %#', (source, message) => {
  expect(() => buildTrack(source)).toThrow(message);
});

test('any scribble is either refused or a sound track', () => {
  const point = fc.tuple(fc.integer({ min: 0, max: 400 }), fc.integer({ min: 0, max: 400 }));
  const points = fc.array(point, { minLength: 3, maxLength: 9 });
  let built = 0;
  const soundOrRefused = (centre, width, smooth) => {
    let track;
    try {
      track = buildTrack({ centre, width, smooth });
    } catch (error) {
      return expect(error).toBeInstanceOf(InputError);
    }
    checkTrack(track);
    built++;
  };
  const property = fc.property(
    points,
    fc.integer({ min: 6, max: 25 }),
    fc.boolean(),
    (...input) => void soundOrRefused(...input),
  );
  fc.assert(property, { seed: 1, numRuns: 300, unbiased: true });
  expect(built).toBeGreaterThan(100);
});

test.each([false, true])(
  'an open road is refused with smooth %s, unless its first point is repeated',
  (smooth) => {
    const centre = ring(100, 40).slice(0, 30);
    expect(() => buildTrack({ centre, width: 10, smooth })).toThrow(/does not close: there is a gap of 152/);
    expect(buildTrack({ centre: [...centre, centre[0]], width: 10, smooth }).length).toBeGreaterThan(590);
  },
);

test('a circuit that the page of 0.1.0 stored with a long closing step still opens', () => {
  const drawn = { name: 'My circuit', centre: ring(100, 40).slice(0, 30), width: 10, scale: 1, smooth: true };
  expect(buildTrack(drawn).length).toBeGreaterThan(590);
});
