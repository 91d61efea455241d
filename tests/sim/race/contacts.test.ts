import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { collideCars } from '../../../src/vehicles/contact/cars.ts';
import { coasting, cornersOf, run, withCar } from './helpers.ts';
import { storm, stormPlace } from './storm.ts';

const THIN_WALL = { size: [200, 200], obstacles: [{ rect: [100, 0, 0.05, 200] }] };

describe.each(['arcade', 'bicycle'])('the %s car', (model) => {
  test.each([10, 50, 60])('bounces squarely off a thin wall from 150 m/s at %i Hz', (tickRate) => {
    const [sim, car] = withCar({ map: THIN_WALL, tickRate }, coasting(model, { at: [60, 100], speed: 150 }));
    const events = run(sim, 1, () =>
      expect(Math.max(...cornersOf(car).map(({ x }) => x))).toBeLessThanOrEqual(100),
    );
    expect(car.vx).toBeCloseTo(-0.3 * 150, 3);
    expect(car.yawRate).toBeCloseTo(0, 6);
    expect(events).toMatchObject([{ type: 'wallHit', car: 0, speed: expect.closeTo(150, 3) }]);
  });

  test('stops dead at a wall when the race says so, and can back away', () => {
    const [sim, car] = withCar(
      { map: THIN_WALL, race: { walls: 'stop' } },
      coasting(model, { at: [90, 50], heading: 1, speed: 40 }),
    );
    run(sim, 1);
    expect([car.vx, car.vy, car.yawRate, car.wallHits]).toEqual([0, 0, 0, 1]);
    expect(Math.max(...cornersOf(car).map(({ x }) => x))).toBeCloseTo(100, 2);
    sim.issue({ do: 'drive', car: 0, throttle: 1, reverse: true });
    run(sim, 1);
    expect(car.speed).toBeLessThan(-3);
  });

  test.each([
    [0.05, 0],
    [-0.05, 1],
  ])('with %f m to spare beside a post it has %i hits', (gap, hits) => {
    const map = {
      size: [200, 100],
      obstacles: [
        {
          polygon: [
            [100, 50],
            [99, 40],
            [101, 40],
          ],
        },
      ],
    };
    const [sim, car] = withCar({ map }, coasting(model, { at: [50, 50 + 1.915 / 2 + gap], speed: 70 }));
    run(sim, 1);
    expect(car.wallHits).toBe(hits);
  });

  test('glances along a barrier without catching on its joints', () => {
    const [sim, car] = withCar(
      { track: 'estuary' },
      coasting(model, { distance: -300, offset: 5, turned: 0.03, speed: 50 }),
    );
    run(sim, 5);
    expect(car.wallHits).toBeGreaterThan(0);
    expect(car.speed).toBeGreaterThan(48);
  });

  test('cannot pass through another car, however fast they close', () => {
    const cars = [
      coasting(model, { at: [0, 0], speed: 200 }),
      coasting(model, { at: [47, 0.2], heading: Math.PI, speed: 200 }),
    ];
    const sim = new Simulation({ cars, tickRate: 20 });
    const [a, b] = sim.race.cars;
    expect(run(sim, 0.3)).toMatchObject([{ type: 'carHit', car: 0, other: 1 }]);
    expect([a.vx < 0, b.vx > 0, b.x - a.x > 4.5, a.carHits, b.carHits]).toEqual([true, true, true, 1, 1]);
  });

  test('passes under a car on a bridge, and hits one on its own road', () => {
    const hitsWithCarAt = (distance) => {
      const cars = [coasting(model, { distance: 5, speed: 20 }), coasting(model, { distance })];
      const sim = new Simulation({ track: 'cloverleaf', cars });
      const { x, y } = sim.race.cars[1];
      run(sim, 1.5);
      return [Math.round(x), Math.round(y), sim.race.cars[0].carHits];
    };
    const { sections } = new Simulation({ track: 'cloverleaf' }).race.track;
    const [under, over] = sections
      .filter(({ tile }) => `${tile}` === `${sections[1].tile}`)
      .map(({ distance }) => distance + 8);
    expect([hitsWithCarAt(under), hitsWithCarAt(over)]).toEqual([
      [88, 104, 1],
      [88, 104, 0],
    ]);
  });
});

test('a crash keeps momentum, and gains no energy', () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  const entry = fc.record({
    model: fc.constantFrom('arcade', 'bicycle'),
    heading: number(-3, 3),
    speed: number(-30, 60),
    mass: number(500, 5000),
  });
  const totals = (cars) => {
    const sum = (part) => cars.reduce((total, car) => total + part(car, car.spec), 0);
    return {
      x: sum(({ vx }, { mass }) => mass * vx),
      y: sum(({ vy }, { mass }) => mass * vy),
      energy: sum(
        ({ vx, vy, yawRate }, { mass, yawInertia = 0 }) =>
          mass * (vx ** 2 + vy ** 2) + yawInertia * yawRate ** 2,
      ),
    };
  };
  let crashes = 0;
  const conserves = (first, second, x, y) => {
    const entries = [first, second].map(({ mass, ...rest }, index) => ({
      ...rest,
      spec: { mass },
      at: [index * 100, 0],
    }));
    const { cars } = new Simulation({ cars: entries }).race;
    // No command would put one car on another.
    Object.assign(cars[1], { x, y, previousX: x, previousY: y });
    const before = totals(cars);
    if (collideCars(...cars) > 0) crashes++;
    const after = totals(cars);
    expect([after.x, after.y]).toEqual([expect.closeTo(before.x, 6), expect.closeTo(before.y, 6)]);
    expect(after.energy).toBeLessThanOrEqual(before.energy * (1 + 1e-12));
  };
  fc.assert(fc.property(entry, entry, number(-3, 3), number(-2, 2), conserves), { seed: 2, numRuns: 200 });
  expect(crashes).toBeGreaterThan(40);
});

test('a blow on the tail swings a bicycle car round the right way', () => {
  const cars = [
    coasting('bicycle', { at: [0, 0] }),
    coasting('bicycle', { at: [-1.8, -6], heading: Math.PI / 2, speed: 20 }),
  ];
  const sim = new Simulation({ cars });
  run(sim, 0.3);
  expect(sim.race.cars[0].heading).toBeLessThan(-0.2);
});

test('a car moves out from under an obstacle that is put down on it', () => {
  const [sim, car] = withCar({ map: { size: [100, 100] } }, { at: [50, 50] });
  sim.issue({ do: 'addObstacle', rect: [40, 45, 20, 30] });
  sim.step();
  expect(cornersOf(car).every(({ x, y }) => sim.ground.terrain.isOpen(x, y))).toBe(true);
  expect(Math.hypot(car.x - 50, car.y - 50)).toBeLessThan(8);
});

test('random controls never give NaN or put a car through a wall', () => {
  const results = Array.from({ length: 40 }, (_, seed) => storm(Simulation, seed, 8, stormPlace(seed)));
  expect(results.flatMap(({ fault }) => fault ?? [])).toEqual([]);
  expect(results.filter(({ hits }) => hits > 0).length).toBeGreaterThan(35);
});

test('a car throws a unit aside once, and is slowed by its weight', () => {
  const [sim, car] = withCar(
    {
      units: [
        {
          positions: [
            [30, 0.2],
            [30, 4],
          ],
        },
      ],
    },
    coasting('arcade', { at: [0, 0], speed: 30 }),
  );
  sim.issue({ do: 'hold', units: 'units' });
  const { units } = sim.army;
  let furthest = 0;
  const events = run(sim, 2, () => (furthest = Math.max(furthest, units.y[0])));
  expect(events.filter(({ type }) => type === 'unitHit')).toMatchObject([{ car: 2, unit: 0, speed: 30 }]);
  expect(car.vx).toBeCloseTo((30 * 1400) / 1480, 6);
  expect(furthest).toBeGreaterThan(1.915 / 2 + 0.5);
  expect([units.x[1], units.y[1]]).toEqual([30, 4]);
});

test('a car on a bridge passes over the units beneath it', () => {
  const hitsFrom = (distance) => {
    const [sim] = withCar(
      { track: 'cloverleaf', units: [{ positions: [[88, 104]] }] },
      coasting('arcade', { distance, speed: 20 }),
    );
    sim.issue({ do: 'hold', units: 'units' });
    return run(sim, 1.2).filter(({ type }) => type === 'unitHit').length;
  };
  const { track } = new Simulation({ track: 'cloverleaf' }).race;
  expect(track.sectionsOnTile(5, -7).map((index) => hitsFrom(track.sections[index].distance - 8))).toEqual([
    1, 0,
  ]);
});

test('where walls stop cars, even a graze does, and the car can then drive off', () => {
  const setup = { track: 'estuary', race: { walls: 'stop' } };
  const [sim, car] = withCar(
    setup,
    coasting('bicycle', { distance: -300, offset: 5.9, turned: 0.004, speed: 50 }),
  );
  run(sim, 2);
  expect([car.speed, car.wallHits]).toEqual([0, 1]);
  sim.issue({ do: 'drive', car: 0, throttle: 0.5, steer: -0.05 });
  run(sim, 3);
  expect(car.speed).toBeGreaterThan(8);
});
