import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { edgesOf, leastClearance, readRows, yardstickLap } from '../../../bench/yardstick.ts';
import { buildTrack, carSpec, parseTrack, racingLine, Simulation } from '../../../src/index.ts';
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

/** Two 60 m straights joined by hairpins. */
function paperclip(radius, width) {
  const half = [
    ...Array.from({ length: 15 }, (_, index) => [2 * index, -radius]),
    ...ring(radius, 24)
      .slice(0, 12)
      .map(([x, y]) => [30 + y, -x]),
    ...Array.from({ length: 15 }, (_, index) => [30 - 2 * index, radius]),
  ];
  return { centre: [...half, ...half.map(([x, y]) => [-x, -y])], width };
}

/** Of the circle through each point and its two neighbours. */
function leastRadius(points) {
  const radii = points.map(([x, y], index) => {
    const [[ax, ay], [bx, by]] = [points.at(index - 1), points.at(index - 2)];
    const sides = Math.hypot(ax - x, ay - y) * Math.hypot(bx - x, by - y) * Math.hypot(bx - ax, by - ay);
    return sides / Math.abs(2 * ((ax - x) * (by - y) - (ay - y) * (bx - x)));
  });
  return Math.min(...radii);
}

test.each([
  [4, 7, {}, 3.87],
  [6.5, 12, { steeringRatio: 40 }, 8.4],
])('in a %f m hairpin on a %i m road the line keeps within the lock of %j', (radius, width, spec, least) => {
  const source = paperclip(radius, width);
  const track = buildTrack(source);
  expect(leastRadius(pointsOf(racingLine(track)))).toBeLessThan(least);
  for (const options of [
    { car: carSpec('bicycle', spec) },
    { turnRadius: least, width: 1.915, quick: true },
  ]) {
    const points = pointsOf(racingLine(track, options));
    expect(leastRadius(points)).toBeGreaterThan(least);
    expect(leastClearance(points, edges(track))).toBeGreaterThan(0.92);
  }

  const sim = new Simulation({
    track: source,
    cars: [{ model: 'bicycle', spec, skill: 1 }],
    race: { laps: 2 },
  });
  const [car] = sim.race.cars;
  const own = sim.race.driving.lineOf(car);
  while (!sim.race.finished && sim.time < 40) sim.step();
  expect(leastRadius(pointsOf(own))).toBeGreaterThan(least);
  expect(car.wallHits).toBe(0);
  expect(car.timing.bestLap / own.lapTime).toBeCloseTo(1, 1);
});

test('a bend that the car cannot take is refused, with its place', () => {
  const track = buildTrack(paperclip(4, 7));
  expect(() => racingLine(track, { turnRadius: 9 })).toThrow(
    /radius of 9 m: the bend about \d+ m into the lap/,
  );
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

test('the driver gets round a bend that is too tight for any line', () => {
  const sim = new Simulation({
    track: paperclip(4, 7),
    cars: [{ model: 'bicycle', spec: { steeringRatio: 40 } }],
    race: { laps: 1 },
  });
  expect(() => racingLine(sim.race.track, { car: sim.race.cars[0].spec })).toThrow(/too tight/);
  while (!sim.race.finished && sim.time < 30) sim.step();
  expect(sim.race.finished).toBe(true);
});
