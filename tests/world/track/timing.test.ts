import { expect, test } from 'vitest';
import { buildTrack } from '../../../src/index.ts';
import { createTiming, Timekeeper } from '../../../src/world/track/timing.ts';

const DT = 1 / 60;

/** Cars that slide along the lap at given speeds, with no physics. */
function session(starts, { laps = null, sectors } = {}) {
  const track = buildTrack({ shipped: 'meadow', sectors });
  const events = [];
  const keeper = new Timekeeper(track, laps, (event) => events.push(event));
  const cars = starts.map((distance, id) => ({ id, place: { distance }, timing: createTiming() }));
  for (const { timing, place } of cars)
    keeper.enter(timing, track.wrap(place.distance), 4.5, 0, place.distance <= 0);
  const standings = [...cars];
  let tick = 0;
  const go = (seconds, ...speeds) => {
    for (const end = tick + Math.round(seconds / DT); tick < end; tick++) {
      for (const { id, place } of cars) place.distance = track.wrap(place.distance + (speeds[id] ?? 0) * DT);
      keeper.advance(standings, (tick + 1) * DT, DT);
    }
  };
  return { length: track.length, keeper, cars, timings: cars.map(({ timing }) => timing), events, go };
}
const near = (values) => values.map((value) => expect.closeTo(value, 8));

test('each lap and sector has its own time, exact between ticks', () => {
  const {
    length,
    timings: [timing],
    events,
    go,
  } = session([-10], { laps: 3, sectors: [100, 400] });
  go(120, 37);
  expect(timing.laps).toEqual(near([(length + 10) / 37, length / 37, length / 37]));
  expect(timing.bestSectors).toEqual(near([100 / 37, 300 / 37, (length - 400) / 37]));
  expect([timing.bestLap, timing.finishTime]).toEqual(near([length / 37, (3 * length + 10) / 37]));
  expect(events.map(({ type }) => type[0]).join('')).toBe('ssslssslssslf');
});

test('a car that leaps many marks in a tick still gets its lap', () => {
  const {
    length,
    timings: [timing],
    go,
  } = session([0]);
  go(0.1, 12_000);
  expect(timing.laps).toEqual(near([length / 12_000]));
});

test('gaps are times, and positions follow progress and then the order of finishing', () => {
  const { timings, go } = session([-30, -10], { laps: 1 });
  go(10, 40, 40);
  expect(timings.map(({ gap }) => gap)).toEqual(near([0.5, 0]));
  expect(timings.map(({ position }) => position)).toEqual([2, 1]);
  go(15, 50, 40);
  go(30, 0, 60);
  expect(timings.map(({ position, laps }) => [position, laps.length])).toEqual([
    [1, 1],
    [2, 1],
  ]);
});

test('crossing the line again, or lapping backwards, earns no lap and no place', () => {
  const { timings, events, go } = session([-5, -10, -1]);
  for (let again = 0; again < 3; again++) {
    go(2, 15, -200, 16);
    go(2, -15, -200, 0);
  }
  expect(timings.map(({ laps, position }) => [laps.length, position])).toEqual([
    [0, 2],
    [0, 3],
    [0, 1],
  ]);
  expect(events.filter(({ car }) => car === 1)).toEqual([{ type: 'wrongWay', car: 1 }]);
  go(1, 10, 10);
  expect(timings[1].wrongWay).toBe(false);
});

test('a car that starts part of the way round is timed from the line', () => {
  const {
    length,
    timings: [timing],
    go,
  } = session([700]);
  go(40, 50);
  expect(timing.laps).toEqual(near([length / 50]));
});

test('a car lifted ahead has to drive the distance all the same', () => {
  const {
    length,
    keeper,
    cars: [car],
    go,
  } = session([0]);
  go(2, 50);
  keeper.lift(car.timing, (car.place.distance = length - 20), 5);
  go(2, 50);
  expect(car.timing.laps).toEqual([]);
  go(length / 50, 50);
  expect(car.timing.laps).toHaveLength(1);
});

test.each([
  [1, true],
  [30, false],
])('a car that starts %i m past the line is on its first lap', (start, setsBest) => {
  const { length, timings, go } = session([-5, start], { laps: 1 });
  go(1, 40, 40);
  expect(timings.map(({ position }) => position)).toEqual([2, 1]);
  go(30, 40, 40);
  expect(timings.map(({ finishTime }) => finishTime)).toEqual(
    near([(length + 5) / 40, (length - start) / 40]),
  );
  expect(timings[1].bestLap !== null).toBe(setsBest);
});

test('cars that finish in one tick are announced, and given gaps, in the order that they crossed', () => {
  const { timings, events, go } = session([-0.3, -0.2, -0.1], { laps: 1 });
  go(30, 40, 40, 40);
  const finishes = events.filter(({ type }) => type === 'finish');
  expect(new Set(finishes.map(({ seconds }) => Math.ceil(seconds / DT))).size).toBe(1);
  expect(finishes.map(({ car }) => car)).toEqual([2, 1, 0]);
  expect(timings.map(({ gap }) => gap)).toEqual(near([0.005, 0.0025, 0]));
});

test("a standing car's gap grows, and the winner's cool-down laps put it no further down", () => {
  const { length, timings, go } = session([-5, -45], { laps: 3 });
  go(5, 40, 40);
  go(40, 40, 0);
  // The leader passed the spot 41 s ago, and the next mark under half a second later.
  expect(timings[1].gap).toBeGreaterThan(40.5);
  expect(timings[1].gap).toBeLessThanOrEqual(41);
  expect(timings[1].lapsDown).toBe(1);
  go(200, 40, 0);
  expect(timings.map(({ lapsDown }) => lapsDown)).toEqual([0, 2]);
  go((3 * length) / 40, 40, 40);
  expect(timings[1].lapsDown).toBe(2);
  expect(timings[1].gap).toBeCloseTo(timings[1].finishTime - timings[0].finishTime, 8);
});
