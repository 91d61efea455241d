import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { defineDriver, Simulation } from '../../../src/index.ts';
import { future, race, run, skirmish, throughJson } from './games.ts';

const GAMES = { skirmish: () => skirmish(1), race };

test.each([
  ['skirmish', 3],
  ['race', 45],
])('a %s that is saved and loaded again and again goes on as if it never had been', (name, every) => {
  const straight = future(GAMES[name](), 270);
  let sim = GAMES[name]();
  const broken = [];
  while (broken.length < straight.length) {
    const hash = sim.hash();
    sim = Simulation.load(throughJson(sim.save()));
    expect(sim.hash()).toBe(hash);
    broken.push(...future(sim, every));
  }
  expect(broken).toEqual(straight);
});

test('saves go on in another process, and saving changes nothing', () => {
  const sims = Object.values(GAMES).map((make) => run(make(), 103));
  const input = JSON.stringify({ saves: sims.map((sim) => sim.save()), ticks: 150 });
  const printed = execFileSync(process.execPath, ['--import', 'tsx', 'tests/sim/saves/go-on.ts'], { input });
  const unsaved = Object.values(GAMES).map((make) => future(run(make(), 103), 150));
  expect(JSON.parse(printed)).toEqual(unsaved);
  expect(sims.map((sim) => future(sim, 150))).toEqual(unsaved);
});

test('a load goes on from the midst of a slow rebuild of the navmesh, with the same triangles', () => {
  const grid = Array.from({ length: 90 }, (_, y) => (y % 3 === 1 ? '.@.'.repeat(30) : '.'.repeat(90)));
  const sim = new Simulation({ map: { grid } });
  const wall = (tick) => ({
    do: 'addObstacle',
    polygon: [
      [10.3 + tick, 9.1],
      [30.7, 12.9 + tick],
      [14.2, 21.4],
    ],
  });
  sim.schedule([0, 2, 3].map((tick) => ({ tick, command: wall(tick) })));
  const saves = [];
  while (sim.ground.version < 2) saves.push((sim.step(), sim.save()));
  expect(saves.length).toBeGreaterThan(6);
  for (const save of saves.filter((_, index) => index % 4 === 0)) {
    const loaded = Simulation.load(throughJson(save));
    run(loaded, sim.tick - loaded.tick);
    expect(loaded.hash()).toBe(sim.hash());
    expect(loaded.ground.navMesh.triangles().join()).toBe(sim.ground.navMesh.triangles().join());
  }
});

test('a save is the same after JSON, shares nothing with its game, and loads many times', () => {
  const sim = run(GAMES.skirmish(), 60);
  const save = sim.save();
  const text = JSON.stringify(save);
  expect(JSON.parse(text)).toStrictEqual(save);
  const expected = future(sim, 60);
  expect(future(Simulation.load(save), 60)).toEqual(expected);
  expect(future(Simulation.load(structuredClone(save)), 60)).toEqual(expected);
  expect(JSON.stringify(save)).toBe(text);
});

test.each([structuredClone, throughJson])('a snapshot can be restored after %o', (copy) => {
  const sim = run(GAMES.skirmish(), 60);
  const snapshot = copy(sim.snapshot());
  const expected = future(sim, 60);
  for (const target of [sim, GAMES.skirmish()]) {
    target.restore(snapshot);
    expect(future(target, 60)).toEqual(expected);
  }
});

test("a driver's memory keeps what JSON would lose, and what is not data is refused by its place", () => {
  const withMemory = (start, drive) => ({ drivers: { mine: defineDriver({ start, drive }) } });
  const setup = { cars: [{ at: [0, 0], driver: 'mine' }] };
  const extensions = withMemory(
    () => {
      const shared = { count: 0, least: Infinity, unknown: NaN, past: new Float32Array(4) };
      return { seen: new Map([[1, shared]]), shared: Object.assign(shared, { self: shared }) };
    },
    (_, { seen, shared }) => {
      seen.get(1).count++;
      const isWhole = shared.self === shared && Number.isNaN(shared.unknown) && shared.least === Infinity;
      return { throttle: +isWhole, steer: (shared.past[shared.count % 4] += 0.01) };
    },
  );
  const sim = run(new Simulation(setup, extensions), 10);
  expect(future(Simulation.load(throughJson(sim.save()), extensions), 30)).toEqual(future(sim, 30));
  expect(sim.race.cars[0].speed).toBeGreaterThan(1);
  expect(() => Simulation.load(sim.save())).toThrow('the saved game: driver: there is none called "mine"');

  const careless = withMemory(
    () => ({ plan: () => 1 }),
    () => ({}),
  );
  expect(() => run(new Simulation(setup, careless), 1).save()).toThrow(/memory\.plan is not plain data/);
});

test('a save that is made just after a new map goes on alike, although units stand in its walls', () => {
  const sim = new Simulation({
    map: { size: [40, 40], obstacles: [{ rect: [0, 12, 40, 1] }] },
    units: [{ count: 9, at: [10, 10] }],
  });
  run(sim, 1).issue({ do: 'setMap', size: [40, 40], obstacles: [{ rect: [2, 2, 16, 11] }] });
  expect(future(Simulation.load(throughJson(sim.save())), 5)).toEqual(future(sim, 5));
});
