import { expect, test } from 'vitest';
import { buildTrack } from '../../../src/index.ts';
import { createTiming, rank, Timekeeper } from '../../../src/world/track/timing.ts';

const DT = 1 / 60;

/** Cars that slide along the lap at given speeds, with no physics. */
function session(starts, { laps = null, sectors } = {}) {
  const track = buildTrack({ shipped: 'meadow', sectors });
  const events = [];
  const keeper = new Timekeeper(track, laps, (event) => events.push(event));
  const cars = starts.map((distance, id) => ({ id, distance, timing: createTiming() }));
  for (const { timing, distance } of cars)
    keeper.enter(timing, track.wrap(distance), distance <= 0 ? 0 : null);
  const standings = [...cars];
  let tick = 0;
  const go = (seconds, ...speeds) => {
    for (const end = tick + Math.round(seconds / DT); tick < end; tick++) {
      for (const car of cars)
        keeper.advance(car, track.wrap((car.distance += (speeds[car.id] ?? 0) * DT)), (tick + 1) * DT, DT);
      rank(standings);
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
  keeper.lift(car.timing, (car.distance = length - 20), 5);
  go(2, 50);
  expect(car.timing.laps).toEqual([]);
  go(length / 50, 50);
  expect(car.timing.laps).toHaveLength(1);
});
