import { Actor, CollisionType, Scene, System, SystemPriority, SystemType, Timer, vec } from 'excalibur';
import { expect, test, vi } from 'vitest';
import {
  FormationControls,
  FormationSystem,
  Racer,
  RaceSystem,
  stepScene,
  Unit,
} from '../../src/excalibur/index.ts';
import { Simulation } from '../../src/index.ts';
import { playScene } from './frames.ts';

const soldier = (x = 0, y = 0) =>
  new Actor({ x, y }).addComponent(new Unit({ name: 'blue', radius: 10, speed: 90 }));

function game(options) {
  const scene = new Scene();
  const formations = new FormationSystem(scene, options);
  const actors = [soldier(50, 50), soldier(50, 90)];
  for (const actor of actors) scene.add(actor);
  return { scene, formations, actors };
}

function circuit() {
  const scene = new Scene();
  const centre = Array.from({ length: 24 }, (_, index) => vec(300, 0).rotate((index * Math.PI) / 12));
  const race = new RaceSystem(scene, { track: { centre, width: 120 }, countdown: 0 });
  const car = new Actor().addComponent(new Racer({ player: true }));
  scene.add(car);
  return { scene, race, car };
}

test('a system that the game also adds to the world keeps its speed', () => {
  const { scene, formations } = game();
  scene.world.add(formations);
  playScene(scene, 1);
  expect(formations.sim.tick).toBe(60);
});

test("a new system for a new level takes the old one's place", () => {
  const { scene, formations, actors } = game();
  const controls = new FormationControls(formations);
  controls.selected = actors;
  formations.move(actors, vec(-500, 0));
  playScene(scene, 0.5);
  const next = new FormationSystem(scene);
  const recruit = soldier(0, 300);
  scene.add(recruit);
  next.move('blue', vec(200, 200));
  playScene(scene, 6);
  for (const { pos } of [...actors, recruit]) expect(pos.distance(vec(200, 200))).toBeLessThan(50);
  expect(controls.selected).toEqual([]);
  expect(() => formations.move(actors, vec(0, 0))).toThrow(/a later system/);
});

test.each([
  ['killed', (_scene, actor) => actor.kill()],
  ['removed', (scene, actor) => scene.remove(actor)],
  ['cleared away', (scene) => scene.clear()],
])('an actor that is %s and added again in one frame has no old order', (_how, drop) => {
  const { scene, formations, actors } = game();
  formations.move(actors, vec(900, 0));
  playScene(scene, 0.5);
  drop(scene, actors[0]);
  actors[0].pos = vec(0, 500);
  scene.add(actors[0]);
  playScene(scene, 1);
  expect(actors[0].pos.distance(vec(0, 500))).toBe(0);
  formations.move(actors[0], vec(50, 500));
  playScene(scene, 2);
  expect(actors[0].pos.distance(vec(50, 500))).toBeLessThan(2);
});

test.each([SystemPriority.Higher, SystemPriority.Average])(
  "a tick's system of priority %i reads and moves actors alike at any frame rate",
  (priority) => {
    const runs = [60, 20, 144].map((frameRate) => {
      const { scene, formations, actors } = game();
      const seen = [];
      class Wind extends System {
        static priority = priority;
        systemType = SystemType.Update;
        onUpdate() {
          seen.push(actors[0].pos.x);
          if (seen.length % 10 === 0) actors[0].pos = actors[0].pos.add(vec(30, 0));
        }
      }
      formations.sim.world.add(new Wind());
      formations.move(actors[0], vec(2000, 50));
      playScene(scene, 1.1, undefined, frameRate);
      return seen.slice(0, 60);
    });
    expect(runs[0].at(-1)).toBeGreaterThan(50 + 5 * 30 + 45);
    expect(runs[1]).toEqual(runs[0]);
    expect(runs[2]).toEqual(runs[0]);
  },
);

test('many orders at once read the walls once, and one given as a door opens goes through it', () => {
  const { scene, formations, actors } = game({ bounds: [0, 0, 600, 200] });
  const door = new Actor({ x: 300, y: 100, width: 40, height: 200, collisionType: CollisionType.Fixed });
  scene.add(door);
  formations.step(1);
  const heard = [];
  for (const type of ['blocked', 'goalAdjusted', 'resumed'])
    formations.events.on(type, () => heard.push(type));
  const reads = vi.spyOn(door.collider, 'get');
  for (let order = 0; order < 20; order++) formations.move(actors[0], vec(60 + order, 50));
  expect(reads).toHaveBeenCalledTimes(1);
  door.kill();
  formations.move(actors[0], vec(300, 50));
  formations.move(actors[1], vec(500, 150));
  formations.step(480);
  expect(heard).toEqual([]);
  expect(actors[0].pos.distance(vec(300, 50))).toBeLessThan(2);
  expect(actors[1].pos.distance(vec(500, 150))).toBeLessThan(2);
});

test('time that is no time is refused, and the clock goes on', () => {
  const { formations } = game();
  for (const time of [NaN, -5, undefined]) expect(() => formations.onUpdate(time)).toThrow(/milliseconds/);
  expect(() => formations.step(NaN)).toThrow(/ticks/);
  formations.onUpdate(100);
  expect(formations.sim.tick).toBe(6);
});

test('units that a command has spawned are loaded, and later ones go', () => {
  const { scene, formations } = game();
  formations.issue({ do: 'spawn', at: vec(0, 300), count: 2, radius: 10 });
  const save = formations.save();
  const hash = formations.sim.hash();
  formations.issue({ do: 'spawn', at: vec(0, 600), count: 3, radius: 10 });
  formations.load(save);
  expect(formations.sim.hash()).toBe(hash);
  stepScene(scene);
  expect(scene.entities).toHaveLength(4);
});

test('a save comes back from a server that has gone on with it', () => {
  const { formations, actors } = game();
  formations.move(actors, vec(400, 0));
  const server = Simulation.load(formations.save());
  for (let tick = 0; tick < 30; tick++) server.step();
  formations.load(JSON.parse(JSON.stringify(server.save())));
  formations.step(30);
  for (let tick = 0; tick < 30; tick++) server.step();
  expect(formations.sim.hash()).toBe(server.hash());
  expect(actors[0].pos.x).toBeGreaterThan(100);
});

test('each system refuses the save of the other, and changes nothing', () => {
  const { race, car } = circuit();
  const { formations, actors } = game();
  expect(() => race.load(formations.save(), () => car)).toThrow(/not of a race/);
  expect(() => formations.load(race.save(), () => actors[0])).toThrow(/cars/);
  expect([car, ...actors].every(({ isActive }) => isActive)).toBe(true);
});

test('keys and a stick that add up to more than full lock are full lock', () => {
  const [full, over] = [1, 1.4].map((amount) => {
    const { race, car } = circuit();
    race.drive(car, { throttle: amount, steer: -amount, brake: 1 - amount });
    race.step(30);
    return car.pos;
  });
  expect(over.distance(full)).toBe(0);
});

test("stepScene starts the game's systems once, and stops a timer that is cancelled", () => {
  const scene = new Scene();
  const calls = [];
  class Own extends System {
    systemType = SystemType.Update;
    onInitialize(world) {
      calls.push(world === scene.world);
    }
    onUpdate() {}
  }
  scene.world.add(Own);
  const timer = new Timer({ interval: 100, repeats: true, action: () => calls.push('timer') });
  scene.add(timer);
  timer.start();
  stepScene(scene, 100);
  scene.cancelTimer(timer);
  playScene(scene, 1);
  expect(calls).toEqual([true, 'timer']);
});

test('pooled actors and walls, and the children of a dead parent, play alike at any frame rate', () => {
  const runs = [60, 20, 10].map((frameRate) => {
    const { scene, formations, actors } = game();
    const wall = (y) => new Actor({ x: 300, y, width: 20, height: 50, collisionType: CollisionType.Fixed });
    const pool = [...actors, wall(0), wall(90)];
    const barracks = new Actor();
    barracks.addChild(soldier(0, 400)).addChild(wall(300));
    for (const actor of [...pool, barracks]) scene.add(actor);
    const hashes = [];
    formations.onTick((tick) => {
      if (tick === 1) for (const actor of pool) actor.kill();
      if (tick === 2) for (const actor of [soldier(0, 200), ...pool.toReversed()]) scene.add(actor);
      if (tick === 7) barracks.kill();
      hashes.push(formations.sim.hash());
    });
    playScene(scene, 0.5, undefined, frameRate);
    expect(formations.sim.army.count).toBe(3);
    return hashes;
  });
  expect(runs[1]).toEqual(runs[0]);
  expect(runs[2]).toEqual(runs[0]);
});

test('a unit is put where a wall has just been, even among other commands', () => {
  const { scene, formations, actors } = game();
  const keep = new Actor({ x: 500, y: 500, width: 200, height: 200, collisionType: CollisionType.Fixed });
  scene.add(keep);
  formations.move(actors[0], vec(50, 200));
  keep.kill();
  formations.issue({ do: 'teleport', units: actors[1], to: vec(500, 500) });
  formations.step();
  expect(actors[1].pos.distance(vec(500, 500))).toBe(0);
});

test('a pause holds from the tick that asks for it, or from before the system was made', () => {
  const { scene, formations } = game();
  formations.onTick((tick) => tick === 4 && scene.pause());
  playScene(scene, 1, undefined, 20);
  expect(formations.sim.tick).toBe(4);
  const next = new FormationSystem(scene);
  playScene(scene, 1, undefined, 20);
  expect(next.sim.tick).toBe(0);
  scene.resume();
  playScene(scene, 1, undefined, 20);
  expect(next.sim.tick).toBe(60);
});

test('an actor that cannot be a unit is named, and its fellows join', () => {
  const { scene, formations, actors } = game();
  const stray = soldier(2e7, 0);
  stray.name = 'stray';
  const later = soldier(50, 130);
  for (const actor of [stray, later]) scene.add(actor);
  expect(() => formations.step()).toThrow(/the actor "stray"/);
  formations.move([...actors, later], vec(200, 90));
  playScene(scene, 4);
  for (const { pos } of [...actors, later]) expect(pos.distance(vec(200, 90))).toBeLessThan(60);
});

test('a save goes on alike among walls that are turned anticlockwise, which a frame rounds', () => {
  const [first, second] = [game(), game()];
  for (const { scene } of [first, second]) {
    for (const turn of [1, 2, 3, 4, 5, 6]) {
      const place = { x: 100 * turn, y: 100, rotation: -0.47 * turn };
      scene.add(new Actor({ ...place, width: 60, height: 20, collisionType: CollisionType.Fixed }));
    }
  }
  first.formations.move(first.actors, vec(700, 100));
  playScene(first.scene, 0.5);
  second.formations.load(JSON.parse(JSON.stringify(first.formations.save())));
  for (const { formations } of [first, second]) formations.step(60);
  expect(second.formations.sim.hash()).toBe(first.formations.sim.hash());
});

test("a listener reads the same rotation whether or not a frame has passed since the unit's last turn", () => {
  const [quick, slow] = [60, 10].map((frameRate) => {
    const { scene, formations, actors } = game();
    const seen = [];
    formations.onTick((tick) => {
      if (tick % 20 === 1) formations.move(actors[0], actors[0].pos.add(vec(tick - 90, -200)));
      if (tick % 20 === 8) formations.issue({ do: 'stop', units: actors[0] });
      seen.push(actors[0].rotation);
    });
    playScene(scene, 3, undefined, frameRate);
    return seen;
  });
  expect(slow).toEqual(quick);
});
