import { expect, test } from 'vitest';
import { BallComponent, Simulation } from '../../../src/index.ts';
import { createRandom, nextFloat } from '../../../src/math/random.ts';
import { coasting, run } from '../race/helpers.ts';

const TABLE = { size: [40, 20] };
const sum = (bodies, part) => bodies.reduce((total, body) => total + part(body), 0);
const momentum = (balls) => [
  sum(balls, ({ mass, vx }) => mass * vx),
  sum(balls, ({ mass, vy }) => mass * vy),
];
const energy = (balls) => sum(balls, ({ mass, vx, vy }) => (mass * (vx ** 2 + vy ** 2)) / 2);
const BREAK = [
  { at: [8, 10.1], velocity: [14, 0], mass: 1.5 },
  { at: [25, 10], count: 15, layout: 'rack' },
];

function roll(ballPhysics, seconds, ball = {}) {
  const sim = new Simulation({ ballPhysics, balls: [{ at: [0, 0], velocity: [10, 0], ...ball }] });
  run(sim, seconds);
  return sim.balls.balls[0];
}

test('equal balls swap velocities, and squash as far as the spring says', () => {
  const sim = new Simulation({ tickRate: 1000, balls: [{ at: [0, 0], velocity: [4, 0] }, { at: [2, 0] }] });
  const [a, b] = sim.balls.balls;
  let closest = Infinity;
  run(sim, 0.5, () => (closest = Math.min(closest, b.x - a.x)));
  expect([a.vx, b.vx]).toEqual([expect.closeTo(0, 2), expect.closeTo(4, 2)]);
  expect(1 - closest).toBeCloseTo(4 * Math.sqrt(0.5 / 5000), 3);
});

test('a break keeps its momentum', () => {
  const sim = new Simulation({ balls: BREAK });
  run(sim, 3);
  expect(sim.balls.balls.filter(({ vx }) => vx !== 0).length).toBeGreaterThan(10);
  expect(momentum(sim.balls.balls)).toEqual([expect.closeTo(21, 9), expect.closeTo(0, 9)]);
});

test.each([50, 60])('without friction a table keeps its energy for two minutes at %i Hz', (tickRate) => {
  const sim = new Simulation({ tickRate, map: TABLE, balls: BREAK });
  const start = energy(sim.balls.balls);
  run(sim, 119);
  // Some of it is in the springs at any one moment.
  let most = 0;
  run(sim, 1, () => (most = Math.max(most, energy(sim.balls.balls))));
  expect(Math.abs(most / start - 1)).toBeLessThan(0.02);
});

test('a joint in a flat wall is no bump', () => {
  const leaving = (y) => {
    const sim = new Simulation({ track: 'cloverleaf', balls: [{ at: [90, y], velocity: [6, 0] }] });
    run(sim, 1);
    return sim.balls.balls[0];
  };
  for (const y of [124, 124.2, 126])
    expect(leaving(y)).toMatchObject({ vx: expect.closeTo(-6, 1), vy: expect.closeTo(0, 9) });
});

test('damping takes energy out of a bounce', () => {
  const sim = new Simulation({
    map: TABLE,
    ballPhysics: { damping: 0.2 },
    balls: [{ at: [35, 10], velocity: [10, 0] }],
  });
  run(sim, 1);
  expect(sim.balls.balls[0].vx).toBeGreaterThan(-6.5);
  expect(sim.balls.balls[0].vx).toBeLessThan(-5);
});

test('dry friction slows a ball evenly, and stops it at v² / 2μg', () => {
  expect(roll({ dryFriction: 0.2 }, 2).vx).toBeCloseTo(10 - 0.2 * 9.81 * 2, 9);
  expect(roll({ dryFriction: 0.2 }, 8)).toMatchObject({ vx: 0, x: expect.closeTo(100 / (0.4 * 9.81), 3) });
});

test.each([
  ['plain', 1],
  ['mass', 4],
  ['puck', 3],
  ['ball', 9],
])('drag by the %s law follows its closed form', (dragLaw, factor) => {
  const rate = (0.02 * factor) / 4;
  const ball = roll({ drag: 0.02, dragLaw }, 5, { mass: 4, radius: 3 });
  expect(ball.vx).toBeCloseTo(10 / (1 + rate * 10 * 5), 9);
  expect(ball.x).toBeCloseTo(Math.log(1 + rate * 10 * 5) / rate, 3);
});

test('linear friction follows (1 - μ)^t', () => {
  const ball = roll({ linearFriction: 0.3 }, 4);
  expect(ball.vx).toBeCloseTo(10 * 0.7 ** 4, 9);
  expect(ball.x).toBeCloseTo((10 * (0.7 ** 4 - 1)) / Math.log(0.7), 3);
});

test.each([1e-3, 5000, 1e12])(
  'a wild mouse and a stiffness of %f leave every ball on the table',
  (stiffness) => {
    const map = {
      ...TABLE,
      obstacles: [
        {
          polygon: [
            [40, 0],
            [20, 0],
            [40, 3],
          ],
        },
        { rect: [15, 5, 0.05, 10] },
      ],
    };
    const sim = new Simulation({
      map,
      ballPhysics: { stiffness, drag: 0.02 },
      balls: [...BREAK, { at: [5, 5], count: 4, radius: 0.2, mass: 0.01 }],
    });
    const random = createRandom(1);
    const isOn = ({ x, y }) => sim.ground.terrain.isOpen(x, y);
    run(sim, 10, () => {
      if (sim.tick % 5 === 0)
        sim.issue({
          do: 'mouseBall',
          to: [60 * nextFloat(random) - 10, 40 * nextFloat(random) - 10],
          radius: 2,
        });
      expect(sim.balls.balls.every(isOn)).toBe(true);
    });
    sim.issue({ do: 'mouseBall', to: null });
    run(sim, 10);
    expect(Math.max(...sim.balls.balls.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(20);
  },
);

test('balls dropped on one point, or in a wall, come apart on open ground', () => {
  const map = { ...TABLE, obstacles: [{ rect: [15, 5, 10, 10] }] };
  const positions = Array.from({ length: 12 }, () => [20, 10]);
  const sim = new Simulation({ map, ballPhysics: { linearFriction: 0.9 }, balls: [{ positions }] });
  run(sim, 4);
  sim.issue({ do: 'addObstacle', rect: [0, 0, 20, 20] });
  run(sim, 4);
  const { balls } = sim.balls;
  expect(balls.every(({ x, y }) => sim.ground.terrain.isOpen(x, y))).toBe(true);
  expect(balls.every((a) => balls.every((b) => a === b || Math.hypot(a.x - b.x, a.y - b.y) > 0.99))).toBe(
    true,
  );
});

test('the mouse ball hits what lies in the way of a jump, and shoves a car no further than the wall', () => {
  const sim = new Simulation({
    map: { size: [100, 20] },
    balls: [{ at: [30, 5] }],
    cars: [{ at: [90, 15], heading: Math.PI / 2 }],
  });
  const sweep = (y) => {
    sim.issue({ do: 'mouseBall', to: null });
    sim.issue({ do: 'mouseBall', to: [0, y] });
    sim.issue({ do: 'mouseBall', to: [99, y] });
    run(sim, 1);
  };
  sweep(5);
  expect(Math.abs(sim.balls.balls[0].vx)).toBeGreaterThan(10);
  sweep(15);
  expect(sim.race.cars[0].x).toBeGreaterThan(95);
  expect(sim.race.cars[0].x).toBeLessThan(100 - 1.915 / 2);
});

test('a car and a ball share their momentum', () => {
  const sim = new Simulation({
    cars: [coasting('arcade', { at: [0, 0], speed: 20 })],
    balls: [{ at: [10, 0], mass: 200 }],
  });
  run(sim, 1);
  const [[car], [ball]] = [sim.race.cars, sim.balls.balls];
  expect(ball.vx).toBeGreaterThan(car.vx);
  expect(1400 * car.vx + 200 * ball.vx).toBeCloseTo(1400 * 20, 6);
});

test('commands add, place, change and remove balls, and a restored run repeats them exactly', () => {
  const setup = {
    map: TABLE,
    balls: [...BREAK, { name: 'gas', at: [10, 4], count: 30, columns: 10, scatter: 8 }],
  };
  const sim = new Simulation(setup);
  sim.schedule([
    { tick: 20, command: { do: 'mouseBall', to: [2, 2] } },
    { tick: 55, command: { do: 'mouseBall', to: [38, 18] } },
    { tick: 70, command: { do: 'removeBall', ball: 'gas' } },
    { tick: 80, command: { do: 'addBalls', name: 'big', at: [5, 15], radius: 2 } },
    { tick: 90, command: { do: 'placeBall', ball: 0, at: [3, 3], velocity: [5, 5] } },
    { tick: 99, command: { do: 'tuneBalls', ball: 'big', mass: 9, physics: { drag: 0.01 } } },
  ]);
  run(sim, 1);
  const saved = sim.snapshot();
  run(sim, 3);
  expect([sim.balls.ball('big').mass, sim.balls.physics.drag, sim.balls.balls.length]).toEqual([9, 0.01, 17]);
  const hash = sim.hash();
  for (const each of [sim, new Simulation(setup)]) {
    each.restore(saved);
    run(each, 3);
    expect([each.hash(), each.world.query([BallComponent]).getEntities().length]).toEqual([hash, 17]);
  }
});

test.each([
  [{ balls: [{ at: [0, 0], radius: -1 }] }, /balls\[0\].radius/],
  [{ balls: [{ count: 3 }] }, /needs either "positions" or "at"/],
  [{ balls: [{ at: [0, 0], count: 100_001 }] }, /at most 100000/],
  [{ map: TABLE, balls: [{ at: [5, 5], radius: 11 }] }, /no room for a ball of radius 11/],
  [{ map: TABLE, balls: [{ at: [5, 5], count: 90_000 }] }, /off the map/],
  [
    { balls: [{ positions: Array.from({ length: 200 }, () => [1, 2]) }] },
    /over 100 balls would lie on each other/,
  ],
  [{ ballPhysics: { drag: NaN } }, /ballPhysics.drag/],
])('a bad setup says why: %#', (setup, message) => {
  expect(() => new Simulation(setup)).toThrow(message);
});

test('the mouse ball clears a way through units, and a light ball bounces off one', () => {
  const sim = new Simulation({
    units: [{ at: [20, 0], count: 25 }, { positions: [[20, 30]] }],
    balls: [{ at: [15, 30], velocity: [8, 0] }],
  });
  sim.issue({ do: 'hold', units: 25 });
  sim.issue({ do: 'mouseBall', to: [0, 0.1], radius: 2 });
  sim.issue({ do: 'mouseBall', to: [20, 0.1] });
  run(sim, 1.5);
  const { x, y } = sim.army.units;
  for (let row = 0; row < 25; row++) expect(Math.hypot(x[row] - 20, y[row] - 0.1)).toBeGreaterThan(2.3);
  expect(sim.balls.balls[0].vx).toBeLessThan(-3);
});
