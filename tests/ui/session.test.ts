import { expect, test } from 'vitest';
import { Checkpoints } from '../../src/ui/session/checkpoints.ts';
import { Pace } from '../../src/ui/session/pace.ts';
import { benchOf, goTo, hashAt } from './bench-of.ts';

const SCENE = {
  version: 1,
  duration: 10,
  map: { size: [60, 40], obstacles: [{ rect: [28, 10, 4, 20] }] },
  units: [{ name: 'blue', count: 30, at: [10, 20] }],
  cars: [{ at: [45, 5], manual: true }],
  commands: [{ time: 0.5, do: 'move', units: 'blue', to: [50, 20] }],
};

test('a refused command keeps the future that a scrub left ahead', () => {
  const bench = benchOf(SCENE);
  goTo(bench, 20);
  bench.issue({ do: 'hold', units: 'blue' });
  goTo(bench, 5);
  const { document } = bench.session;
  expect(() => bench.issue({ do: 'removeObstacle', name: 'nothing' })).toThrow(/nothing/);
  expect(() => bench.issue({ do: 'stop', units: ['blue', 'nobody'] })).toThrow(/nobody/);
  expect([bench.session.document === document, bench.session.furthest]).toEqual([true, 20]);
});

test("a watched session stops at the server's tick, plays back, and takes no commands of its own", () => {
  const bench = benchOf({ ...SCENE, duration: 0.1, commands: [] });
  const { session } = bench;
  session.receive([{ tick: 0, command: { do: 'drive', car: 30, throttle: 1 } }], 10);
  for (let tick = 0; tick < 20; tick++) session.step();
  expect(session.sim.tick).toBe(10);
  expect(session.sim.race.cars[0].speed).toBeGreaterThan(1);
  session.receive(
    [10, 15].map((tick) => ({ tick, command: { do: 'drive', car: 30, steer: tick / 20 } })),
    30,
  );
  goTo(bench, 30);
  const hash = session.sim.hash();
  goTo(bench, 0);
  goTo(bench, 30);
  expect([session.sim.hash(), hashAt(session.document.text, 30)]).toEqual([hash, hash]);
  expect(session.scenario.duration).toBeGreaterThan(0.5);
  expect(() => bench.issue({ do: 'stop', units: 'blue' })).toThrow(/only be watched/);
});

test('checkpoints stay few over a long run, and a scrub lands near its tick within its budget', () => {
  const checkpoints = new Checkpoints(0);
  for (let tick = 1; tick <= 100_000; tick++) checkpoints.passed(tick, 5, 50, () => tick);
  const used = new Set();
  for (let wanted = 0; wanted < 95_000; wanted += 97) {
    const landed = checkpoints.withinReach(wanted, 50);
    const { state } = checkpoints.atOrBefore(landed);
    used.add(state);
    expect((landed - state) * 5).toBeLessThanOrEqual(50);
    expect(Math.abs(landed - wanted)).toBeLessThan(100_000 / 50);
  }
  expect(used.size).toBeLessThanOrEqual(50);
});

test.each([30, 60, 144])('at %i frames a second, a second is 60 ticks', (rate) => {
  const pace = new Pace(() => 0);
  let ticks = 0;
  for (let frame = 0; frame < 10 * rate; frame++) pace.advance(1 / rate, 1 / 60, () => ticks++);
  expect(Math.abs(ticks - 600)).toBeLessThanOrEqual(1);
});

test('a tab that slept for 30 s catches up a tenth of a second and no more', () => {
  const pace = new Pace(() => 0);
  let ticks = 0;
  pace.advance(30, 1 / 60, () => ticks++);
  pace.advance(1 / 60, 1 / 60, () => ticks++);
  expect(ticks).toBe(7);
});

test('when ticks are too slow, time slows and each frame still ends', () => {
  let now = 0;
  const pace = new Pace(() => now);
  pace.speed = 16;
  for (let frame = 0; frame < 200; frame++) pace.advance(0.05, 1 / 60, () => (now += 40));
  expect(now).toBe(200 * 40);
  expect(pace.achieved).toBeCloseTo(1 / 3, 2);
});
