import { Actor, CollisionType, Scene, System, SystemType, vec } from 'excalibur';
import { expect, test } from 'vitest';
import { FormationSystem, stepScene, Unit } from '../../src/excalibur/index.ts';
import { Simulation } from '../../src/index.ts';
import { throughJson } from '../sim/saves/games.ts';

const soldier = (x = 0, y = 0, options = {}) =>
  new Actor({ x, y }).addComponent(new Unit({ radius: 10, speed: 120, ...options }));
const wall = (x) => new Actor({ x, y: 50, width: 20, height: 120, collisionType: CollisionType.Fixed });
const places = (actors) => actors.map(({ pos }) => `${pos.x} ${pos.y}`);

function level(count, options) {
  const scene = new Scene();
  const formations = new FormationSystem(scene);
  const actors = Array.from({ length: count }, (_, index) => soldier(0, 30 * index, options));
  for (const actor of [wall(150), ...actors]) scene.add(actor);
  return { scene, formations, actors };
}

function battle(options) {
  const game = level(5, options);
  const { scene, formations, actors } = game;
  formations.move(actors, vec(400, 50), { shape: 'line', width: 150 });
  formations.step(30);
  actors.splice(1, 1)[0].kill();
  scene.add(wall(220));
  formations.step(2);
  return game;
}

test("a save goes on in a new scene, with the game's own actors and data", () => {
  const first = battle();
  first.actors.forEach((actor, index) => (actor.health = 10 + index));
  const save = throughJson(first.formations.save({ dataOf: ({ health }) => ({ health }) }));

  const second = level(2);
  second.scene.add(wall(220));
  const made = [];
  second.formations.load(save, ({ data }) => made[made.push(Object.assign(soldier(), data)) - 1]);
  expect(made.map((actor) => [actor.get(Unit).id, actor.health])).toEqual([
    [0, 10],
    [2, 11],
    [3, 12],
    [4, 13],
  ]);
  expect(places(made)).toEqual(places(first.actors));
  expect(second.actors.map(({ isActive }) => isActive)).toEqual([false, false]);

  const server = Simulation.load(save);
  for (let tick = 0; tick < 200; tick++) {
    for (const { scene } of [first, second]) stepScene(scene);
    server.step();
  }
  expect([second.formations.sim.hash(), server.hash()]).toEqual(Array(2).fill(first.formations.sim.hash()));
  expect(places(made)).toEqual(places(first.actors));
});

test.each([true, false])('a quick load keeps the actors, listeners and systems, with moves: %s', (moves) => {
  const { scene, formations, actors } = battle({ moves });
  const save = formations.save();
  const [hash, saved] = [formations.sim.hash(), actors.map((actor) => actor.get(Unit).id)];
  let calls = 0;
  formations.onTick(() => calls++);
  formations.sim.world.add(
    new (class extends System {
      systemType = SystemType.Update;
      onUpdate = () => calls++;
    })(),
  );
  const later = soldier(500, 500);
  scene.add(later);
  actors[0].pos = vec(-300, 0);
  formations.step(20);
  formations.load(save);
  expect([formations.sim.hash(), later.isActive]).toEqual([hash, false]);
  expect(actors.map((actor) => actor.get(Unit).id)).toEqual(saved);
  expect(actors[0].pos.x).toBeGreaterThan(-100);
  calls = 0;
  stepScene(scene);
  expect([formations.sim.tick, calls, formations.sim.army.count]).toEqual([33, 2, 4]);
});

test('a load that fails changes nothing', () => {
  const [{ formations, actors }, control] = [battle(), battle()];
  const save = formations.save();
  for (const each of [actors, control.actors]) each[0].kill();
  const one = soldier();
  expect(() => formations.load(save)).toThrow(/\(id 0\) has no actor now; give load a function/);
  expect(() => formations.load(save, () => new Actor())).toThrow('an actor with no Unit component');
  expect(() => formations.load(save, () => one)).toThrow('(id 2) was given the same actor as id 0');
  expect(() => formations.load({ ...save, checksum: '' }, () => soldier())).toThrow('damaged');
  for (const each of [formations, control.formations]) each.step(20);
  expect(formations.sim.hash()).toBe(control.formations.sim.hash());
  expect(places(actors)).toEqual(places(control.actors));
});

test('a restore kills later actors and revives earlier ones, and no two share an id', () => {
  const { scene, formations, actors } = battle();
  const [snapshot, before] = [formations.sim.snapshot(), places(actors)];
  const [later, latest] = [soldier(500, 500), soldier(600, 600)];
  scene.add(later);
  actors[0].kill();
  stepScene(scene, 100);
  formations.sim.restore(snapshot);
  expect(places(actors)).toEqual(before);
  scene.add(latest);
  stepScene(scene, 100);
  expect([later.isActive, later.get(Unit).id, ...places([later])]).toEqual([false, undefined, '500 500']);
  const units = scene.actors.filter((actor) => actor.has(Unit));
  expect(units.map((actor) => actor.get(Unit).id).sort()).toEqual([0, 2, 3, 4, 5]);
  expect(formations.actorsOf([0, 5])).toEqual([actors[0], latest]);
});

test("after a load the scene's walls count, and obstacles that commands added stay", () => {
  const first = battle();
  first.formations.issue({ do: 'addObstacle', name: 'mine', rect: [400, 0, 20, 100] });
  const { scene, formations } = level(0);
  scene.add(wall(300));
  formations.load(first.formations.save(), () => soldier());
  formations.step();
  const isOpen = (x) => formations.sim.ground.terrain.isOpen(x, 50);
  expect([150, 220, 300, 410].map(isOpen)).toEqual([false, true, false, false]);
});

test('a snapshot before the first frame has the actors that have been added', () => {
  const { formations, actors } = level(3);
  const [start, before] = [formations.sim.snapshot(), places(actors)];
  formations.move(actors, vec(-200, 0));
  formations.step(30);
  formations.sim.restore(start);
  expect([formations.actorsOf([0, 1, 2]), places(actors)]).toEqual([actors, before]);
});
