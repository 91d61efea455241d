import { expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { cornersOf, run } from './helpers.ts';

/** Two rectangles are apart if one has a side with all of the other beyond it. */
function overlap(a, b) {
  const parts = (own, other) =>
    own.some((from, index) => {
      const to = own[(index + 1) % 4];
      return other.every(({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) > 0);
    });
  return !parts(cornersOf(a), cornersOf(b)) && !parts(cornersOf(b), cornersOf(a));
}
const overlaps = ({ race: { cars, track } }) =>
  cars.flatMap((a) =>
    cars.filter((b) => a.id < b.id && (track?.sameLevel(a.place, b.place) ?? true) && overlap(a, b)),
  ).length;

test.each([
  [{ track: 'meadow' }, { distance: 20 }],
  [{ track: 'meadow' }, { grid: 1 }],
  [{ track: 'pretzel' }, { distance: 300, offset: 4, turned: 1 }],
  [{ map: { size: [80, 80] } }, { at: [1, 1] }],
  [{}, { at: [0, 0], heading: 2 }],
])('a car is never put on another: %j at %j', (setup, place) => {
  const entry = { manual: true, ...place };
  const sim = new Simulation({ ...setup, cars: Array(30).fill(entry) });
  sim.issue({ do: 'addCars', ...entry, count: 5, spacing: 1 });
  expect(overlaps(sim)).toBe(0);
  run(sim, 0.1);
  for (const { id } of sim.race.cars.toReversed()) sim.issue({ do: 'placeCar', car: id, ...place });
  expect(overlaps(sim)).toBe(0);
  expect(run(sim, 0.5).filter(({ type }) => type === 'carHit')).toEqual([]);
});

test('a car that makes way goes behind, and one with room stays where it was put', () => {
  const { cars } = new Simulation({
    track: 'meadow',
    cars: [{ distance: 100 }, { distance: 101 }, { distance: 100, offset: 2.2 }],
  }).race;
  expect(cars[1].place.distance).toBeGreaterThan(90);
  expect(cars[1].place.distance).toBeLessThan(95);
  expect(cars[2].place.distance).toBeCloseTo(100, 1);
});

test('a full road refuses another car', () => {
  const setup = { track: 'pretzel', cars: [{ count: 700, distance: 0, spacing: 0.1 }] };
  expect(() => new Simulation(setup)).toThrow(/no room for a car/);
});

test.each([{ grid: 1 }, { distance: 8 }])('a car moved to %j before the start loses no lap', (place) => {
  const sim = new Simulation({ track: 'pretzel', cars: [{ grid: 9 }], race: { laps: 1, countdown: 1 } });
  sim.issue({ do: 'placeCar', car: 0, ...place });
  run(sim, 35);
  expect(sim.race.cars[0].timing.laps).toEqual([sim.race.cars[0].result.time]);
});

test('a parked car does not hold up the end of the race, and a result is fixed at the flag', () => {
  const sim = new Simulation({
    track: 'pretzel',
    cars: [{ name: 'racer' }, { name: 'idle', manual: true, grid: 5 }, { driver: 'parked', grid: 9 }],
    race: { laps: 1 },
  });
  const racer = sim.race.car('racer');
  while (!racer.result && sim.time < 60) sim.step();
  const { timing, wallHits, carHits } = racer;
  const result = { time: timing.finishTime, driver: 'flags', wallHits, carHits, lapsDown: 0 };
  expect([racer.result, sim.race.finished]).toEqual([result, false]);

  sim.issue({ do: 'setDriver', car: 'idle', driver: 'parked' });
  sim.issue({ do: 'autopilot', car: 'idle' });
  sim.issue({ do: 'drive', car: 'racer', throttle: 1 });
  expect(run(sim, 8).filter(({ type }) => type === 'raceEnd')).toHaveLength(1);
  expect(racer.wallHits).toBeGreaterThan(wallHits);
  expect([racer.result, sim.race.finished]).toEqual([result, true]);
});

test.each([
  [{ laps: 1, countdown: 0.5 }, ['raceStart', 'raceEnd']],
  [{ laps: 1 }, ['raceStart', 'raceEnd']],
  [{}, ['raceStart']],
])('with only parked cars, the race %j raises %j', (race, types) => {
  const sim = new Simulation({ track: 'meadow', cars: [{ driver: 'parked', count: 2 }], race });
  expect(sim.race.finished).toBe(false);
  expect(run(sim, 1).map(({ type }) => type)).toEqual(types);
  expect(sim.race.finished).toBe(types.includes('raceEnd'));
});
