import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Actor, CollisionType, Scene, Timer, vec } from 'excalibur';
import { expect, test, vi } from 'vitest';
import { FormationSystem, Unit } from '../../src/excalibur/index.ts';
import { ScenarioRun, Simulation } from '../../src/index.ts';
import { watch } from '../../src/vitest/index.ts';
import { workspace } from '../cli/echelon.ts';
import { march } from '../scenario/samples.ts';

const arrivingBy = (by) => march({ expect: [{ metric: 'arrived', atLeast: 1, by }] });

test('toPassScenario takes data or a path, and names the seed that fails', () => {
  expect(join(workspace({ 'a.json': arrivingBy(12) }).folder, 'a.json')).toPassScenario({ seeds: [1, 2] });
  expect(arrivingBy(1)).not.toPassScenario();
  expect(() => expect(arrivingBy(1)).toPassScenario({ seeds: [7] })).toThrow(
    /seed 7:\n.*arrived at least 1 by 1 s: 0 at tick 60.*ids 0, 1/,
  );
  expect(() => expect(arrivingBy(12)).not.toPassScenario()).toThrow('to fail');
});

test('toMeet steps only as far as it must', () => {
  const run = new ScenarioRun(march());
  expect(run).toMeet({ metric: 'count', atLeast: 6 });
  expect(run.sim.tick).toBe(0);
  expect(run).toMeet(
    { metric: 'moving', atLeast: 1, at: 2 },
    { metric: 'overlap', atMost: 0.1, always: true, until: 3 },
  );
  expect(run.sim.tick).toBe(180);
  expect(() => expect(run).toMeet({ metric: 'arrived', atLeast: 1 })).toThrow(
    'arrived at least 1 now: 0 at tick 180',
  );
  expect(() => expect(run).toMeet({ metric: 'moving', atLeast: 1, by: 2 })).toThrow('its time has gone by');
  expect(run.finish()).toMeet({ metric: 'events', event: 'arrived', atLeast: 1 });
});

test('a failure leaves its trails and recording where it is asked to', () => {
  const { folder } = workspace();
  vi.stubEnv('ECHELON_FAILURES', folder);
  expect(() => expect(arrivingBy(1)).toPassScenario()).toThrow(folder);
  vi.unstubAllEnvs();
  expect(readdirSync(folder).map((name) => name.split('seed-1')[1])).toEqual(['.recording.json', '.svg']);
});

test('toPassScenario refuses to check nothing, even under not', () => {
  expect(() => expect(march()).toPassScenario()).toThrow('no expectations');
  expect(() => expect(march()).not.toPassScenario()).toThrow('no expectations');
});

function marching() {
  const { map, units, commands } = march();
  const sim = new Simulation({ map, units });
  sim.issue(commands[0]);
  return sim;
}

test('toMeet steps a live simulation, and an always lasts as long as the others', () => {
  const sim = marching();
  const arrived = { metric: 'arrived', atLeast: 1, by: 12 };
  expect(() => expect(sim).toMeet({ metric: 'overlap', atMost: 0.1, always: true })).toThrow('needs "until"');
  expect(() => expect(sim).toMeet({ ...arrived, of: 'bleu' })).toThrow('no unit is named "bleu"');
  expect(sim).toMeet(arrived, { metric: 'overlap', atMost: 0.1, always: true });
  expect(sim.tick).toBe(new ScenarioRun(march()).check(arrived)[0].tick);
  expect(() =>
    expect(marching()).toMeet(arrived, { metric: 'displacement', atMost: 10, always: true }),
  ).toThrow(/displacement at most 10 always: 10.*\n.*was at \(/);
});

test('a live simulation is not judged on a past that was not seen', () => {
  const [watched, unwatched] = [marching(), marching()];
  const start = watched.snapshot();
  watch(watched);
  for (const sim of [watched, unwatched]) while (sim.time < 2) sim.step();
  expect(unwatched).not.toMeet({ metric: 'moving', atMost: 0 });
  const none = { metric: 'events', event: 'arrived', atMost: 0 };
  expect(() => expect(unwatched).toMeet(none)).toThrow('events before 2 s were not seen');
  expect(unwatched).toMeet({ ...none, from: 2 });
  while (watched.time < 12) watched.step();
  expect(watched).not.toMeet(none);
  watched.restore(start);
  expect(watched).toMeet(none);
});

function gatedGame() {
  const scene = new Scene();
  const formations = new FormationSystem(scene, { bounds: [0, 0, 400, 100] });
  const gate = new Actor({ x: 200, y: 50, width: 20, height: 100, collisionType: CollisionType.Fixed });
  const scout = new Actor({ x: 50, y: 50 }).addComponent(new Unit({ name: 'scout', radius: 10, speed: 100 }));
  scene.add(scout);
  formations.move(scout, vec(350, 50));
  formations.onUpdate(50);
  scene.add(gate);
  return { scene, formations, gate, scout };
}

const across = { metric: 'inside', of: 'scout', region: { rect: [340, 0, 60, 100] }, atLeast: 1, by: 10 };

test("toMeet steps an adapter with the game's handlers, and a failure leaves its trails", () => {
  const { folder } = workspace();
  vi.stubEnv('ECHELON_FAILURES', folder);
  expect(() => expect(gatedGame().formations).toMeet(across)).toThrow(
    /id 0 \(scout\) was at \(1\d\d[^]*"blocked" at/,
  );
  vi.unstubAllEnvs();
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/\.svg$/)]);

  const { formations, gate, scout } = gatedGame();
  formations.events.on('blocked', () => gate.kill());
  expect(formations).toMeet(across);
  expect(scout.pos.x).toBeGreaterThan(335);
});

test('toMeet steps a whole scene, and a paused one is an error and no hang', () => {
  const { scene, gate } = gatedGame();
  scene.addTimer(new Timer({ interval: 3000, action: () => gate.kill() })).start();
  expect(scene).toMeet({ ...across, atLeast: 0, atMost: 0, by: undefined, always: true, until: 3 }, across);
  scene.pause();
  expect(() => expect(scene).toMeet({ metric: 'count', atLeast: 1, at: 20 })).toThrow('paused');
});

test('a live simulation is judged as it is now, after a kill or a restore within the tick', () => {
  const sim = new Simulation({ units: [{ count: 4, at: [0, 0] }] });
  const [whole, three] = [sim.snapshot(), { metric: 'count', atMost: 3 }];
  expect(sim).not.toMeet(three);
  sim.entityOf(0).kill();
  expect(sim).toMeet(three);
  sim.restore(whole);
  expect(sim).not.toMeet(three);
});
