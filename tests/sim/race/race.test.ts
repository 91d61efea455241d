import { expect, test } from 'vitest';
import { CarComponent, Simulation } from '../../../src/index.ts';
import { ring } from '../../world/track/invariants.ts';
import { coasting, run, withCar } from './helpers.ts';

const entityIds = (sim) =>
  sim.world
    .query([CarComponent])
    .getEntities()
    .map((entity) => entity.get(CarComponent).car.id);

test('a race runs from the countdown to the flag', () => {
  const sim = new Simulation({ track: 'pretzel', cars: [{ count: 4 }], race: { laps: 2, countdown: 1 } });
  const { race } = sim;
  const grid = race.cars.map(({ x, y }) => [x, y]);
  expect(race.standings.map(({ id }) => id)).toEqual([0, 1, 2, 3]);
  expect(run(sim, 1)).toEqual([]);
  expect(race.cars.map(({ x, y }) => [x, y])).toEqual(grid);

  const types = run(sim, 70).map(({ type }) => type);
  const count = (wanted) => types.filter((type) => type === wanted).length;
  expect(['raceStart', 'sector', 'lap', 'finish', 'raceEnd'].map(count)).toEqual([1, 24, 8, 4, 1]);
  const times = race.standings.map(({ timing }) => timing.finishTime);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  for (const { timing } of race.cars)
    expect(timing.laps[0] + timing.laps[1]).toBeCloseTo(timing.finishTime, 9);
});

test('the grid fills round the places that entries ask for', () => {
  const { race } = new Simulation({
    track: 'meadow',
    cars: [
      { name: 'red', count: 2 },
      { name: 'blue', grid: 2 },
    ],
  });
  expect(race.standings.map(({ name }) => name)).toEqual(['red 1', 'blue', 'red 2']);
});

test('a narrow track gets a car of its scale', () => {
  const [, car] = withCar({ track: { centre: ring(20, 200), width: 2.2 } }, { model: 'bicycle' });
  expect([car.spec.length, car.spec.mass]).toEqual([expect.closeTo(0.4529, 6), expect.closeTo(1.4, 6)]);
});

test('patches on a track and on a map change the surface under a car', () => {
  const surfacesMet = (setup, entry) => {
    const [sim, car] = withCar(setup, coasting('bicycle', { speed: 30, ...entry }));
    const met = new Set();
    run(sim, 3, () => met.add(car.surface));
    return [...met];
  };
  const patches = [
    { surface: 'ice', from: 1030, to: 10 },
    { surface: 'dirt', from: 20, to: 40, across: [0, 1] },
  ];
  const track = { shipped: 'meadow', patches };
  expect(surfacesMet({ track }, { distance: -40, offset: -3 })).toEqual(['asphalt', 'ice']);
  expect(surfacesMet({ track }, { distance: -40, offset: 3 })).toEqual(['asphalt', 'ice', 'dirt']);
  const map = { size: [200, 20], patches: [{ surface: 'dirt', rect: [50, 0, 10, 20] }] };
  expect(surfacesMet({ map }, { at: [10, 10] })).toEqual(['asphalt', 'dirt']);
});

test('a hand takes a car over and gives it back', () => {
  const [sim, car] = withCar({ track: 'meadow' }, { model: 'bicycle', driver: 'flags' });
  sim.issue({ do: 'drive', car: 0, wheel: -360 });
  run(sim, 1);
  expect([car.speed, car.steerAngle]).toEqual([0, expect.closeTo(-Math.PI / 10, 12)]);
  sim.issue({ do: 'autopilot', car: 0 });
  run(sim, 2);
  expect(car.speed).toBeGreaterThan(10);
});

test('with assistance a held key corners at the grip, and the brake stops and then reverses', () => {
  const [sim, car] = withCar({}, { model: 'bicycle', at: [0, 0], speed: 50 });
  sim.issue({ do: 'drive', car: 0, steer: 1, assist: true });
  run(sim, 2);
  expect(car.gLat).toBeGreaterThan(12.5);
  sim.issue({ do: 'drive', car: 0, brake: 1, assist: true });
  run(sim, 6);
  expect(car.speed).toBeLessThan(-5);
  sim.issue({ do: 'drive', car: 0, throttle: 1, assist: true });
  run(sim, 2);
  expect(car.speed).toBeGreaterThan(5);
});

test('cars come, go, move and change while it runs, each with an entity', () => {
  const sim = new Simulation({ track: 'meadow', cars: [{ name: 'red', count: 2 }] });
  sim.issue({ do: 'addCars', name: 'blue', model: 'bicycle' });
  sim.issue({ do: 'removeCar', car: 'red 1' });
  sim.issue({ do: 'placeCar', car: 'blue', distance: -100, offset: 2, speed: 5 });
  sim.issue({ do: 'tuneCar', spec: { alignment: 2, mass: 900 } });
  sim.issue({ do: 'setRace', laps: 4, walls: 'stop' });
  const { race } = sim;
  expect(entityIds(sim)).toEqual([1, 2]);
  expect(race.cars.map(({ spec }) => [spec.alignment, spec.mass])).toEqual([
    [2, 900],
    [undefined, 900],
  ]);
  expect(race.car('blue')).toMatchObject({
    speed: 5,
    place: { offset: expect.closeTo(2, 9) },
    timing: { position: 2 },
  });
  expect([race.laps, race.walls]).toEqual([4, 'stop']);
});

test.each([
  [{ do: 'drive', car: 'green' }, /no car "green"; expected an id or one of "red"/],
  [{ do: 'drive', car: 0, steer: 1, wheel: 1 }, /not both/],
  [{ do: 'addCars', count: 400 }, /room for 192 cars/],
  [{ do: 'addCars', at: [0, 0] }, /\(0, 0\) is not on the track/],
  [{ do: 'addCars', driver: 'nobody' }, /nobody/],
  [{ do: 'addCars', spec: { wheelbase: 3 } }, /spec.wheelbase: the arcade model has no such/],
  [{ do: 'placeCar', car: 'red', distance: 5 }, /means 2 of them/],
  [{ do: 'placeCar', car: 0, distance: 5, offset: 30 }, /off the road/],
  [{ do: 'placeCar', car: 0, distance: 5, grid: 3 }, /cannot go with/],
  [{ do: 'tuneCar', spec: { width: 40, length: 40 } }, /no room to be 40 × 40 m/],
  [{ do: 'tuneCar', spec: { mass: Infinity } }, /spec.mass/],
])('a bad command says why and changes nothing: %j', (command, message) => {
  const sim = new Simulation({ track: 'meadow', cars: [{ name: 'red', count: 2 }] });
  const before = sim.snapshot();
  expect(() => sim.issue(command)).toThrow(message);
  expect(sim.snapshot()).toEqual(before);
});

test.each([
  [{ cars: [{}] }, /cars\[0\]: a car needs a track, or a place "at"/],
  [{ cars: [{ distance: 4 }] }, /"distance" needs a track/],
  [{ cars: [{ at: [0, 0], count: 2000 }, { at: [0, 9] }] }, /at most 2000 cars/],
  [{ track: 'meadow', map: { size: [100, 100] } }, /track: .* off the map/],
])('a bad setup says why: %#', (setup, message) => {
  expect(() => new Simulation(setup)).toThrow(message);
});

test('restoring a snapshot and running on equals never having stopped', () => {
  const setup = {
    track: 'pretzel',
    cars: [{ count: 5 }, { count: 3, model: 'bicycle', driver: 'flags' }],
    race: { laps: 1 },
  };
  const sim = new Simulation(setup);
  sim.schedule([
    { tick: 30, command: { do: 'drive', car: 0, throttle: 1, steer: 0.3, assist: true } },
    { tick: 200, command: { do: 'removeCar', car: 2 } },
    { tick: 220, command: { do: 'addCars', distance: 100 } },
    { tick: 240, command: { do: 'tuneCar', spec: { mass: 700 } } },
  ]);
  run(sim, 2);
  const saved = sim.snapshot();
  const ending = (each) => ({
    events: run(each, 30),
    hash: each.hash(),
    cars: structuredClone(each.race.standings),
    entities: entityIds(each).sort(),
  });
  const straight = ending(sim);
  expect(straight.events.map(({ type }) => type)).toEqual(expect.arrayContaining(['wallHit', 'finish']));
  for (const each of [sim, new Simulation(setup)]) {
    each.restore(saved);
    expect(ending(each)).toEqual(straight);
  }
});
