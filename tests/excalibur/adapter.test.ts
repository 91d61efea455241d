import { Actor, Colliders, CollisionType, Scene, TileMap, vec } from 'excalibur';
import { expect, test } from 'vitest';
import { FormationSystem, Unit } from '../../src/excalibur/index.ts';

const RADIUS = 16;
const SPEED = 112;

function game(count, options = {}) {
  const scene = new Scene();
  const formations = new FormationSystem(scene);
  const enlist = (x, y) => {
    const actor = new Actor({ x, y }).addComponent(new Unit({ radius: RADIUS, speed: SPEED, ...options }));
    scene.add(actor);
    return actor;
  };
  const actors = Array.from({ length: count }, (_, index) =>
    enlist(64 + (index % 3) * 48, 64 + Math.floor(index / 3) * 48),
  );
  const arrived = [];
  formations.events.on('arrived', (event) => arrived.push(...event.actors));
  /** Runs the scene's own systems too, as the engine would. */
  const play = (seconds, eachFrame = () => {}, frameRate = 60) => {
    for (let frame = 0; frame < seconds * frameRate; frame++) {
      for (const map of scene.tileMaps) map.update(undefined, 0);
      for (const system of scene.world.systemManager.systems)
        if (system === formations || system.constructor.name === 'MotionSystem')
          system.onUpdate(1000 / frameRate);
      scene.world.entityManager.findEntitiesForRemoval();
      scene.world.entityManager.processComponentRemovals();
      scene.world.entityManager.processEntityRemovals();
      eachFrame();
    }
  };
  return { scene, formations, actors, arrived, enlist, play };
}

/** 20 by 12 tiles, with a wall down column 10 that has a gap in the bottom three rows. */
function walledMap() {
  const map = new TileMap({ tileWidth: 32, tileHeight: 32, columns: 20, rows: 12 });
  for (const tile of map.tiles) tile.isSolid = tile.x === 10 && tile.y < 9;
  return map;
}

test.each([30, 60, 144])(
  'actors go round solid tiles and form a line, at %i frames a second',
  (frameRate) => {
    const { scene, formations, actors, arrived, play } = game(6);
    scene.add(walledMap());
    formations.move(actors, vec(520, 160), { shape: 'line', width: 240, facing: [1, 0] });
    let before = actors.map(({ pos }) => pos.clone());
    play(
      20,
      () => {
        for (const [index, { pos }] of actors.entries()) {
          const gap = Math.hypot(Math.max(0, 320 - pos.x, pos.x - 352), Math.max(0, pos.y - 288));
          if (gap < 0.95 * RADIUS) expect.fail(`in the wall at ${pos}`);
          if (pos.distance(before[index]) * frameRate > 1.05 * SPEED) expect.fail(`jumped to ${pos}`);
        }
        before = actors.map(({ pos }) => pos.clone());
      },
      frameRate,
    );
    expect(formations.sim.tick).toBe(1200);
    expect(arrived).toHaveLength(6);
    for (const { pos, rotation } of actors) {
      expect(Math.abs(pos.x - 520)).toBeLessThan(RADIUS);
      expect(Math.cos(rotation)).toBeGreaterThan(0.99);
    }
  },
);

test('rows of tiles that were not edited still follow their map, and their colliders', () => {
  const { scene, formations } = game(1);
  const map = walledMap();
  scene.add(map);
  const wallsAfter = (edit) => {
    edit();
    formations.step(1);
    const points = [vec(336, 48), vec(336, 80), vec(400, 48), vec(400, 80)];
    return points.map(({ x, y }) => +!formations.sim.ground.terrain.isOpen(x, y)).join('');
  };
  expect(wallsAfter(() => {})).toBe('1100');
  expect(wallsAfter(() => (map.getTile(10, 1).isSolid = false))).toBe('0100');
  expect(wallsAfter(() => (map.pos.x += 64))).toBe('0001');
  expect(wallsAfter(() => (map.getTile(10, 1).isSolid = true))).toBe('0011');
  expect(wallsAfter(() => map.getTile(10, 2).addCollider(Colliders.Box(8, 8, vec(0, 0))))).toBe('0010');
});

test('obstacles follow fixed colliders and tiles as they come, move and go', () => {
  const { scene, formations, play } = game(1);
  const map = walledMap();
  map.pos = vec(0, -32);
  map.getTile(15, 2).isSolid = true;
  map.getTile(15, 2).addCollider(Colliders.Box(8, 8, vec(0, 0)));
  const fixed = (options) => new Actor({ collisionType: CollisionType.Fixed, ...options });
  const tower = fixed({ x: 500, y: 200, radius: 30 });
  const beam = fixed({ x: 200, y: 250, width: 100, height: 10, rotation: Math.PI / 2 });
  const fence = fixed({ x: 400, y: 300, collider: Colliders.Edge(vec(0, 0), vec(50, 0)) });
  for (const entity of [map, tower, beam, fence, new Actor({ x: 600, y: 100, radius: 20 })])
    scene.add(entity);
  const open = (...points) => points.map(([x, y]) => formations.sim.ground.terrain.isOpen(x, y));

  for (const seconds of [0, 0.1]) {
    play(seconds);
    expect(open([336, 250], [484, 36], [529, 200], [200, 295], [420, 300], [-5, 5])).not.toContain(true);
    expect(open([336, 260], [500, 50], [535, 200], [240, 250], [600, 100])).not.toContain(false);
  }
  tower.pos = vec(500, 120);
  beam.kill();
  map.getTile(10, 2).isSolid = false;
  play(0.1);
  expect(open([500, 200], [500, 120], [200, 295], [336, 48], [336, 80])).toEqual([
    true,
    false,
    true,
    true,
    false,
  ]);
});

test('the game can spawn, kill, teleport and knock back in the middle of an order', () => {
  const { formations, actors, arrived, enlist, play } = game(5);
  const [killed, slain, dismissed, moved, knocked] = actors;
  formations.move(actors, vec(900, 100));
  play(1);
  killed.kill();
  formations.issue({ do: 'kill', units: slain });
  dismissed.removeComponent(Unit);
  moved.pos = vec(300, 500);
  const { y } = knocked.pos;
  formations.issue({ do: 'knock', units: [knocked, killed], by: [0, -80] });
  const recruit = enlist(0, 0);
  formations.issue({ do: 'join', units: recruit, target: knocked });
  play(0.2);
  expect(slain.isActive).toBe(false);
  expect(moved.pos.distance(vec(300, 500))).toBeLessThan(30);
  expect(knocked.pos.y).toBeLessThan(y - 30);
  const left = dismissed.pos.clone();
  play(25);
  expect(new Set(arrived)).toEqual(new Set([moved, knocked, recruit]));
  expect(dismissed.pos.equals(left)).toBe(true);
  expect(() => formations.move(dismissed, vec(0, 0))).toThrow('has no Unit component');
});

test('a game that takes only the velocity moves its actors itself', () => {
  const { formations, actors, arrived, play } = game(3, { moves: false });
  formations.move(actors, vec(500, 64), { shape: 'line', width: 120, facing: [1, 0] });
  play(8);
  expect(actors.map(({ pos }) => pos.x)).toEqual([64, 112, 160]);
  expect(arrived).toEqual([]);
  play(12, () => actors.forEach((actor) => (actor.vel = actor.get(Unit).velocity)));
  expect(arrived).toHaveLength(3);
  for (const { pos, vel } of actors)
    expect([Math.abs(pos.x - 500) < RADIUS, vel.magnitude]).toEqual([true, 0]);
});

test('a long sleep or a pause makes nobody jump', () => {
  const { scene, formations, actors, play } = game(1);
  formations.move(actors, vec(5000, 64));
  formations.onUpdate(30_000);
  expect(formations.sim.tick).toBe(4);
  scene.emit('pause');
  play(1);
  scene.emit('resume');
  play(1);
  expect(formations.sim.tick).toBe(64);
});

test('a bad unit is refused by the name of its actor, and the others carry on', () => {
  const { scene, formations, actors, play } = game(2);
  scene.add(new Actor({ name: 'ghost' }).addComponent(new Unit({ radius: NaN, speed: 1 })));
  expect(() => play(0.1)).toThrow('the actor "ghost": radius: expected a number, not NaN');
  formations.move(actors, vec(500, 64));
  play(1);
  expect(actors[0].pos.x).toBeGreaterThan(100);
});

test('an actor that was once moved by its globalPos is still followed when the game moves it again', () => {
  const scene = new Scene();
  const formations = new FormationSystem(scene);
  const actor = new Actor().addComponent(new Unit({ radius: 10, speed: 100 }));
  scene.add(actor);
  formations.step();
  actor.transform.globalPos = vec(100, 0);
  formations.step();
  actor.pos = vec(200, 0);
  formations.step();
  expect([formations.sim.army.units.x[0], actor.pos.x]).toEqual([200, 200]);
});
