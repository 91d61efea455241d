import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineDriver, parseTrack, Simulation } from '../../../src/index.ts';
import { dataPath, testWithData } from '../../public-data.ts';

function race(setup, extensions) {
  const sim = new Simulation(setup, extensions);
  while (!sim.race.finished && sim.time < 600) sim.step();
  expect(sim.race.finished).toBe(true);
  return sim.race;
}
const total = ({ cars }, key) => cars.reduce((sum, car) => sum + car[key], 0);
const advance = (sim, ticks) => {
  for (let tick = 0; tick < ticks; tick++) sim.step();
  return sim.hash();
};

const pairings = ['flags', 'line', 'lidar'].flatMap((driver) =>
  ['arcade', 'bicycle'].map((model) => [driver, model]),
);
test.each(pairings)('%s laps cleanly in the %s car, on both kinds of track', (driver, model) => {
  for (const track of ['meadow', { generate: 'tiles', seed: 11 }]) {
    expect(total(race({ track, cars: [{ model, driver }], race: { laps: 1 } }), 'wallHits')).toBe(0);
  }
});

test.each([
  {},
  { gripAlong: 0.8, gripAcross: 0.8 },
  { mass: 2400, yawInertia: 4000 },
  { rearWeight: 0.45, peakTorque: 3000 },
])('line keeps to the speed profile of a car with %j', (spec) => {
  const { cars, driving } = race({
    track: { generate: 'circuit', seed: 7 },
    cars: [{ model: 'bicycle', skill: 1, spec }],
    race: { laps: 2 },
  });
  expect(cars[0].wallHits).toBe(0);
  expect(cars[0].timing.bestLap / driving.lineOf(cars[0]).lapTime).toBeCloseTo(1, 1);
});

test.each(['flags', 'line'])('%s slows for a bend that is iced over', (driver) => {
  const lap = (patches) =>
    race({
      track: { shipped: 'meadow', patches },
      cars: [{ model: 'bicycle', driver, skill: 1 }],
      race: { laps: 1 },
    }).cars[0];
  const icy = lap([{ surface: 'ice', from: 200, to: 500 }]);
  expect(icy.wallHits).toBe(0);
  expect(icy.timing.bestLap).toBeGreaterThan(lap([]).timing.bestLap + 5);
});

test('twelve cars race cleanly, places change, and another seed gives another result', () => {
  const orders = [1, 2].map((seed) => {
    const result = race({
      seed,
      track: 'estuary',
      cars: [{ count: 12, model: 'bicycle' }],
      race: { laps: 2 },
    });
    expect(total(result, 'wallHits')).toBe(0);
    expect(total(result, 'carHits')).toBeLessThanOrEqual(2);
    expect(result.cars.filter(({ id, timing }) => timing.position !== id + 1).length).toBeGreaterThan(3);
    return result.standings.map(({ id }) => id);
  });
  expect(orders[0]).not.toEqual(orders[1]);
});

test('a snapshot in the thick of a mixed race carries on as if never taken', () => {
  const setup = {
    track: 'pretzel',
    cars: pairings.map(([driver, model]) => ({ driver, model, sensors: { noise: 'race' } })),
  };
  const sim = new Simulation(setup);
  advance(sim, 301);
  const snapshot = sim.snapshot();
  for (const car of sim.race.cars)
    for (const view of ['readings', 'intentOf', 'lineOf']) sim.race.driving[view](car);
  const hash = advance(sim, 300);
  expect(advance(new Simulation(setup), 601)).toBe(hash);
  sim.issue({ do: 'setDriver', car: 0, driver: 'line', skill: 0 });
  for (const other of [sim, sim, new Simulation(setup)]) {
    other.restore(snapshot);
    expect(advance(other, 300)).toBe(hash);
  }
});

test("a user's driver has a memory for each car, which hashes and snapshots cover", () => {
  const counter = defineDriver({
    start: ({ car }) => ({ ticks: 100 * car.id }),
    drive: (_, memory) => ({ throttle: ++memory.ticks > 100 ? 1 : 0 }),
  });
  const sim = new Simulation(
    { cars: [{ count: 2, at: [0, 0], driver: 'counter' }] },
    { drivers: { counter } },
  );
  const snapshot = sim.snapshot();
  advance(sim, 1);
  expect(sim.race.cars.map(({ controls }) => controls.throttle)).toEqual([0, 1]);
  const hash = advance(sim, 5);
  sim.restore(snapshot);
  expect(advance(sim, 6)).toBe(hash);

  const idleWith = (secret) =>
    new Simulation(
      { cars: [{ at: [0, 0], driver: 'idle' }] },
      { drivers: { idle: { start: () => ({ secret }), drive: () => ({}) } } },
    );
  expect(advance(idleWith(1), 1)).not.toBe(advance(idleWith(2), 1));
});

test('a driver that is unknown, or lacks a track, is refused and changes nothing', () => {
  const sim = new Simulation({ cars: [{ at: [0, 0] }] });
  expect(() => sim.issue({ do: 'setDriver', car: 0, driver: 'constructor' })).toThrow(
    /choose from flags, line/,
  );
  expect(() => sim.issue({ do: 'addCars', at: [9, 9], driver: 'line' })).toThrow(/needs a track/);
  expect(sim.race.cars.map((car) => sim.race.driving.driverOf(car))).toEqual(['parked']);
});

testWithData(
  "six cars on flags finish three laps of each public tile track, and beat the original game's best",
  () => {
    for (const [name, original] of Object.entries({
      'training-grounds': 25.74,
      'winding-heights': 46.02,
      'maelstrom-speedway': 103.26,
    })) {
      const track = parseTrack(readFileSync(dataPath('tile-tracks', `${name}.json`), 'utf8'));
      const { cars } = race({ track, cars: [{ count: 6 }], race: { laps: 3 } });
      expect(Math.min(...cars.map(({ timing }) => timing.bestLap))).toBeLessThan(original);
    }
  },
);
