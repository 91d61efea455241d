import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { edgesOf, leastClearance, readRows, yardstickLap } from '../../../bench/yardstick.ts';
import { buildTrack, carSpec, parseTrack, racingLine } from '../../../src/index.ts';
import { dataPath, testWithData } from '../../public-data.ts';

const pointsOf = ({ course }) => Array.from(course.x, (x, index) => [x, course.y[index]]);
const edges = ({ gates }) =>
  ['left', 'right'].map((side) => gates.map((gate) => [gate[side].x, gate[side].y]));
const ring = (radius, count = 120) =>
  Array.from({ length: count }, (_, index) =>
    [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * index) / count)),
  );

test('on a ring the fastest line hugs the inside, and the smoothest the outside', () => {
  const track = buildTrack({ centre: ring(100), width: 12 });
  expect(racingLine(track).lapTime).toBeCloseTo(2 * Math.PI * Math.sqrt(94.75 / 12), 1);
  expect(racingLine(track, { quick: true }).course.length / (2 * Math.PI)).toBeGreaterThan(103);
});

test.each(
  [1, 2, 3, 4].flatMap((seed) => [
    ['circuit', seed],
    ['tiles', seed],
  ]),
)('on generated %s %i the line keeps its width and gains on least curvature', (generate, seed) => {
  const track = buildTrack({ generate, seed });
  const line = racingLine(track, { width: 2 });
  expect(leastClearance(pointsOf(line), edges(track))).toBeGreaterThan(0.97);
  expect(line.lapTime / yardstickLap(pointsOf(line))).toBeCloseTo(1, 1);
  expect(yardstickLap(pointsOf(line))).toBeLessThan(
    0.995 * yardstickLap(pointsOf(racingLine(track, { width: 2, quick: true }))),
  );
});

test('a mirror image, and a copy 32 times the size, give the same lap', () => {
  const { gates } = buildTrack('quarry');
  const lap = (x, y) => {
    const track = buildTrack({
      centre: gates.map((gate) => [x * gate.x, y * gate.y]),
      width: 11 * x,
      scale: x,
    });
    return racingLine(track, { grip: 12 * x, drive: 6 * x, topSpeed: 70 * x }).lapTime;
  };
  expect(lap(1, -1)).toBeCloseTo(lap(1, 1), 2);
  expect(lap(32, 32)).toBeCloseTo(lap(1, 1), 2);
});

test("a car's own limits set the speeds", () => {
  const track = buildTrack('meadow');
  const lap = (changes) => racingLine(track, { car: carSpec('bicycle', changes) }).lapTime;
  expect(lap({ gripAcross: 0.75, gripAlong: 0.75 })).toBeGreaterThan(1.3 * lap({}));
});

test('bad options are refused with their cause', () => {
  const track = buildTrack('meadow');
  expect(() => racingLine(track, { width: 40 })).toThrow(/40 m does not fit/);
  expect(() => racingLine(track, { grip: NaN })).toThrow(/grip/);
  expect(() => racingLine(track, { car: carSpec('bicycle'), grip: 9 })).toThrow(/either/);
});

testWithData('the yardstick gives the known laps, and our line beats the published ones', () => {
  for (const [name, known] of Object.entries({ Norisring: 54.12, Suzuka: 133.22 })) {
    const file = dataPath('circuits', 'tracks', `${name}.csv`);
    const points = pointsOf(racingLine(buildTrack(parseTrack(readFileSync(file, 'utf8'))))).map(([x, y]) => [
      x,
      -y,
    ]);
    expect(yardstickLap(readRows(dataPath('circuits', 'racelines', `${name}.csv`)))).toBeCloseTo(known, 1);
    expect(yardstickLap(points)).toBeLessThan(0.99 * known);
    expect(leastClearance(points, edgesOf(readRows(file)))).toBeGreaterThan(0.7);
  }
});
