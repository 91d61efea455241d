import {
  Actor,
  Colliders,
  CollisionType,
  CompositeCollider,
  IsometricMap,
  PolygonCollider,
  Scene,
  TileMap,
  Timer,
  vec,
} from 'excalibur';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FormationSystem, Unit } from '../../src/excalibur/index.ts';
import { Recorder, ScenarioRun, Simulation } from '../../src/index.ts';
import { playScene } from './frames.ts';

function game(...entities) {
  const scene = new Scene();
  const formations = new FormationSystem(scene);
  for (const entity of entities) scene.add(entity);
  const enlist = (pos, radius = 5) => {
    const actor = new Actor({ pos }).addComponent(new Unit({ radius, speed: 20 * radius }));
    scene.add(actor);
    return actor;
  };
  const play = playScene.bind(null, scene);
  const isOpen = ({ x, y }) => formations.sim.ground.terrain.isOpen(x, y);
  return { scene, formations, enlist, play, isOpen };
}

const isometric = (pos = vec(0, 0)) =>
  new IsometricMap({ pos, tileWidth: 64, tileHeight: 32, columns: 10, rows: 10 });
const square = (side) => new TileMap({ tileWidth: 32, tileHeight: 32, columns: side, rows: side });
const fixed = (collider) => new Actor({ x: 100, y: 100, collisionType: CollisionType.Fixed, collider });
/** A tile's colliders are measured from the top left of an image twice as tall as the tile. */
const diamond = () => Colliders.Polygon([vec(32, 32), vec(64, 48), vec(32, 64), vec(0, 48)]);

test.each([
  ['colliders', (tile) => tile.addCollider(diamond())],
  ['bare solid tiles', () => {}],
])('units ordered before the first frame go round the %s of an isometric map, and stay on it', (_, shape) => {
  const map = isometric(vec(400, 50));
  const wall = map.tiles.filter(({ x, y }) => x === 5 && y < 8);
  for (const tile of wall) {
    tile.isSolid = true;
    shape(tile);
  }
  const { formations, enlist, play, isOpen } = game(map);
  const actor = enlist(map.getTile(1, 0).center);
  formations.move(actor, map.getTile(8, 0).center);
  expect(wall.map(({ center }) => isOpen(center))).not.toContain(true);
  play(12, () => expect(map.getTileByPoint(actor.pos).isSolid).toBe(false));
  expect(actor.pos.distance(map.getTile(8, 0).center)).toBeLessThan(5);

  for (const corner of [vec(90, 60), vec(710, 60), vec(90, 360), vec(710, 360)])
    expect(isOpen(corner)).toBe(false);
  map.getTile(5, 3).isSolid = false;
  play(1 / 60);
  expect(isOpen(map.getTile(5, 3).center)).toBe(true);
});

test('what blocks before the first frame is what Excalibur collides with after it, and nothing is laid twice', () => {
  const shapes = [
    () => Colliders.Box(20, 10, vec(0, 0), vec(3, 4)),
    () => Colliders.Circle(7, vec(12, 9)),
    () => new CompositeCollider([Colliders.Box(8, 8), Colliders.Box(6, 14, vec(0, 0), vec(10, 0))]),
  ];
  const tiles = fc.uniqueArray(fc.nat(99), { minLength: 1, maxLength: 12 });
  const property = fc.property(
    fc.boolean(),
    tiles,
    fc.integer({ min: -300, max: 300 }),
    (iso, indices, x) => {
      const map = iso ? isometric() : square(10);
      map.transform.pos = vec(x, 0.1 * x);
      // As the Tiled plugin marks a solid layer.
      if (iso) for (const tile of map.tiles) tile.isSolid = true;
      for (const index of indices) {
        map.tiles[index].isSolid = true;
        map.tiles[index].addCollider(shapes[index % 3]());
      }
      const { formations, play, isOpen } = game(map);
      const commands = [];
      formations.sim.commandListeners.add(({ command }) => commands.push(command));
      play(2 / 60);
      expect(commands).toEqual([]);
      const colliders = map.collider.get().getColliders();
      for (const { center } of colliders) expect(isOpen(center)).toBe(false);
      for (const { center } of map.tiles)
        if (colliders.every(({ bounds }) => !bounds.contains(center))) expect(isOpen(center)).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each([
  [
    'a part added',
    () => new CompositeCollider([Colliders.Circle(5)]),
    (it) => it.addCollider(Colliders.Box(90, 10)),
  ],
  [
    'a part moved',
    () => new CompositeCollider([Colliders.Circle(5)]),
    (it) => (it.getColliders()[0].offset = vec(40, 0)),
  ],
  ['a new radius', () => Colliders.Circle(5), (it) => (it.radius = 50)],
  ['a new offset', () => Colliders.Box(10, 10), (it) => (it.offset.x = 40)],
  [
    'new points',
    () => Colliders.Box(10, 10),
    (it) => (it.points = it.points.map((point) => point.scale(10))),
  ],
  [
    'one corner moved',
    () => new PolygonCollider({ points: [vec(0, -9), vec(9, 0), vec(0, 9)] }),
    (it) => (it.points.find(({ x }) => x > 0).x = 60),
  ],
  ['a longer edge', () => Colliders.Edge(vec(0, 0), vec(5, 0)), (it) => (it.end = vec(60, 0))],
])('a collider changed in place is followed: %s', (_, make, change) => {
  const collider = make();
  const { play, isOpen } = game(fixed(collider));
  play(0.1);
  expect(isOpen(vec(140, 100))).toBe(true);
  change(collider);
  play(1 / 60);
  expect(isOpen(vec(140, 100))).toBe(false);
});

test('tiles and their colliders are followed when only the system is stepped', () => {
  const map = square(10);
  const { formations, isOpen } = game(map);
  const post = Colliders.Circle(2, vec(16, 16));
  const after = (change) => {
    change();
    formations.onUpdate(1000 / 60);
    return isOpen(vec(90, 80));
  };
  const tile = map.getTile(2, 2);
  expect(after(() => {})).toBe(true);
  expect(after(() => (tile.isSolid = true))).toBe(false);
  expect(after(() => tile.addCollider(post))).toBe(true);
  expect(after(() => (post.radius = 14))).toBe(false);
});

test('of two walls in one place, the one that is left still blocks', () => {
  const walls = [fixed(Colliders.Box(20, 20)), fixed(Colliders.Box(20, 20))];
  const { play, isOpen } = game(
    ...walls,
    fixed(Colliders.Edge(vec(50, 0), vec(50, 0))),
    fixed(Colliders.Circle(0)),
  );
  for (const wall of walls) {
    play(0.1);
    expect(isOpen(vec(105, 105))).toBe(false);
    wall.kill();
  }
  play(0.1);
  expect(isOpen(vec(105, 105))).toBe(true);
});

test('stepScene runs timers, actions, hooks and removals', () => {
  const actor = new Actor({ radius: 3 });
  const { scene, play } = game(actor);
  let frames = 0;
  actor.onPreUpdate = () => frames++;
  actor.actions.moveTo(vec(30, 0), 60);
  scene.addTimer(new Timer({ interval: 990, action: () => actor.kill() })).start();
  play(2);
  expect([actor.pos.x, frames, scene.actors]).toEqual([30, 60, []]);
});

test.each([true, false])('a new level gets new bounds and walls, with removal deferred: %s', (deferred) => {
  const { scene, formations, enlist, play, isOpen } = game(square(10), fixed(Colliders.Box(20, 20)));
  enlist(vec(200, 200));
  play(0.1);
  scene.clear(deferred);
  scene.add(square(50));
  const [near, far] = [enlist(vec(200, 200)), enlist(vec(1000, 1000))];
  formations.move(far, [1100, 1000]);
  play(1 / 60);
  expect(far.pos.distance(vec(1000, 1000))).toBeLessThan(2);
  play(3);
  expect(far.pos.distance(vec(1100, 1000))).toBeLessThan(5);
  expect(near.pos.equals(vec(200, 200))).toBe(true);
  expect([vec(100, 100), vec(1590, 1590), vec(1610, 100)].map(isOpen)).toEqual([true, true, false]);
});

test('a map that grows or shrinks keeps its units and their orders', () => {
  const { scene, formations, enlist, play, isOpen } = game(square(10));
  const actor = enlist(vec(50, 50));
  formations.issue({ do: 'addObstacle', name: 'mine', rect: [100, 200, 20, 20] });
  formations.issue({ do: 'patrol', units: actor, points: [vec(280, 50), vec(50, 50)] });
  play(0.5);
  const annex = square(10);
  annex.pos = vec(320, 0);
  scene.add(annex);
  const xs = [];
  play(5, () => xs.push(actor.pos.x));
  expect(Math.max(...xs)).toBeGreaterThan(260);
  expect([vec(600, 50), vec(110, 210)].map(isOpen)).toEqual([true, false]);

  formations.move(actor, vec(600, 50));
  play(8);
  expect(actor.pos.distance(vec(600, 50))).toBeLessThan(5);
  annex.kill();
  play(0.1);
  expect(actor.pos.x).toBeLessThan(320);
});

test('new bounds are kept by snapshots, saves and recordings', () => {
  const { scene, formations, enlist, play } = game(square(10));
  const recorder = new Recorder(formations.sim);
  const small = formations.sim.snapshot();
  scene.add(square(30));
  scene.add(fixed(Colliders.Box(20, 20)));
  enlist(vec(600, 600));
  play(0.1);
  const hash = formations.sim.hash();
  expect(new ScenarioRun(recorder.scenario()).finish().sim.hash()).toBe(hash);
  const opens = ({ ground }) => [
    ground.terrain.isOpen(900, 900),
    ground.terrain.isOpen(100, 100),
    ground.navMesh.findPath(vec(9, 9), vec(900, 900)).status === 'found',
  ];
  for (const exact of [true, false]) {
    const loaded = Simulation.load(JSON.parse(JSON.stringify(formations.save({ exact }))));
    expect(opens(loaded)).toEqual([true, false, true]);
    if (exact) expect(loaded.hash()).toBe(hash);
  }
  formations.sim.restore(small);
  expect(opens(formations.sim)).toEqual([false, true, false]);
});

test('a Vector is taken wherever a point is', () => {
  const hashWith = (point) => {
    const { formations, enlist, play } = game();
    const units = [enlist(vec(0, 0)), enlist(vec(20, 0))];
    const parts = [{ shape: 'slots', points: [point(0, 0), point(30, 0)], offset: point(5, 5) }];
    formations.move(units, point(90, 0), { shape: 'compound', parts, facing: point(0, 1) });
    formations.issue({ do: 'knock', units, by: point(0, 9) });
    formations.issue({ do: 'addObstacle', polygon: [point(40, -9), point(50, 0), point(40, 9)] });
    formations.issue({ do: 'teleport', units: units[0], to: point(0, 50) });
    play(1);
    return formations.sim.hash();
  };
  expect(hashWith(vec)).toBe(hashWith((x, y) => [x, y]));
});
