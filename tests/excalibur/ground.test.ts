import {
  Actor,
  CollisionGroup,
  CollisionType,
  Component,
  IsometricMap,
  Scene,
  TileMap,
  vec,
} from 'excalibur';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FormationSystem, Surface, Unit } from '../../src/excalibur/index.ts';
import { playScene } from './frames.ts';

function game(entities, options = {}) {
  const scene = new Scene();
  const formations = new FormationSystem(scene, options);
  for (const entity of entities) scene.add(entity);
  const enlist = (x, y, { collisionGroup, ...keys } = {}) => {
    const actor = new Actor({ x, y, collisionGroup }).addComponent(
      new Unit({ radius: 5, speed: 150, ...keys }),
    );
    scene.add(actor);
    return actor;
  };
  const play = playScene.bind(null, scene);
  return { scene, formations, enlist, play };
}

const tiles = (side = 10) => new TileMap({ tileWidth: 32, tileHeight: 32, columns: side, rows: side });
const wall = (collisionGroup) =>
  new Actor({ x: 160, y: 160, width: 20, height: 400, collisionType: CollisionType.Fixed, collisionGroup });
const isPast = ({ pos }) => pos.x > 175;

test('a wall lets through just those whose collision group does not collide with it, whatever their team', () => {
  const GATE = new CollisionGroup('gate', 1, ~2);
  const groups = [
    CollisionGroup.All,
    new CollisionGroup('masked by the gate', 2, -1),
    new CollisionGroup('masks the gate', 4, ~1),
    new CollisionGroup('neither', 8, ~8),
  ];
  const { formations, enlist, play } = game([tiles(), wall(GATE)]);
  const actors = groups.map((collisionGroup, index) => enlist(100, 100 + 30 * index, { collisionGroup }));
  for (const actor of actors) formations.move(actor, actor.pos.add(vec(120, 0)));
  play(2);
  expect(actors.map(isPast)).toEqual(groups.map((group) => !group.canCollide(GATE)));
  expect(actors.map(isPast)).toEqual([false, true, true, false]);

  actors[0].body.group = groups[1];
  actors[1].body.group = CollisionGroup.All;
  formations.move(actors[1], vec(50, 50));
  play(3);
  expect(actors.map(isPast)).toEqual([true, true, true, false]);
});

test('a gate follows its own group, and a unit may start inside it, also after a load', () => {
  const FRIENDS = new CollisionGroup('friends', 2, ~2);
  const gate = wall(FRIENDS);
  const { formations, enlist, play } = game([tiles(), gate]);
  play(0.1);
  const friend = enlist(160, 100, { collisionGroup: FRIENDS });
  play(0.2);
  const saved = JSON.parse(JSON.stringify(formations.save()));
  play(0.2);
  const hash = formations.sim.hash();
  formations.load(saved);
  play(0.2);
  expect([friend.pos.x, formations.sim.hash()]).toEqual([160, hash]);
  gate.body.group = CollisionGroup.All;
  play(0.5);
  expect(Math.abs(friend.pos.x - 160)).toBeGreaterThan(14.5);
});

test.each([
  ['square', tiles],
  ['isometric', () => new IsometricMap({ tileWidth: 64, tileHeight: 32, columns: 10, rows: 10 })],
])(
  'a river of %s tiles carries boats, stops walkers until it is bridged, and is nothing to flyers',
  (_, make) => {
    const map = make();
    const at = (x, y) =>
      map instanceof TileMap ? vec(32 * x + 16, 32 * y + 16) : map.tileToWorld(vec(x, y)).add(vec(0, 16));
    // It bends, so that it is made of several patches, whose seams must not stop a boat.
    const isRiver = ({ x, y }) => x >= 4 && x <= 5 + (y % 2);
    for (const tile of map.tiles.filter(isRiver)) tile.data.set('surface', 'water');
    const { formations, enlist, play } = game([map], { surfaces: { water: 0 } });
    const trips = [
      [at(2, 4), at(8, 4), {}],
      [at(4, 1), at(5, 8), { surfaces: { water: 1, ground: 0 } }],
      [at(2, 6), at(8, 6), { flies: true }],
    ];
    const actors = trips.map(([from, , keys]) => enlist(from.x, from.y, keys));
    actors.forEach((actor, index) => formations.move(actor, trips[index][1]));
    const arrivals = () => actors.map(({ pos }, index) => pos.distance(trips[index][1]) < 3);
    play(3.5, () => expect(isRiver(map.getTileByPoint(actors[0].pos))).toBe(false));
    expect(arrivals()).toEqual([false, true, true]);
    for (const x of [4, 5]) map.getTile(x, 4).data.delete('surface');
    play(3);
    expect(arrivals()).toEqual([true, true, true]);
  },
);

test("takes the surfaces of the Tiled plugin's tiles, layers and objects", () => {
  class FromTiled extends Component {
    constructor(data) {
      super();
      Object.assign(this, data);
    }
  }
  const named = (value) => ({ properties: [{ name: 'Surface', type: 'string', value }] });
  const map = tiles().addComponent(new FromTiled({ tiledTileLayer: named('road') }));
  map.getTile(0, 0).data.set('ex-tiled', undefined);
  map.getTile(1, 0).data.set('ex-tiled', { tiledTile: named('Mud') });
  const pond = new Actor({ x: 112, y: 16, radius: 9 });
  pond.addComponent(new FromTiled({ tiledObject: { tiledObject: named('water') } }));
  const { ground } = game([map, pond]).formations.sim;
  expect([16, 48, 80, 112].map((x) => ground.surfaceAt(x, 16))).toEqual(['road', 'Mud', undefined, 'water']);
});

test("after any edits, each point has the surface of what is on top: the game's patch, an actor or a tile", () => {
  const cell = fc.nat(5);
  const edit = fc.tuple(fc.nat(6), cell, cell, fc.constantFrom('mud', 'road', undefined));
  const check = (rounds) => {
    const [low, high] = [tiles(6), tiles(6)];
    high.z = 2;
    const puddle = new Actor({ x: 16, y: 16, z: 1, width: 32, height: 32 }).addComponent(new Surface('oil'));
    const { formations } = game([high, low, puddle]);
    const own = new Map();
    for (const edits of rounds) {
      for (const [what, x, y, surface] of edits) {
        const name = `${x} ${y}`;
        if (what < 4) [low, high][what % 2].getTile(x, y).data.set('surface', surface);
        else if (what === 4) puddle.pos = vec(32 * x + 16, 32 * y + 16);
        else if (what === 5) low.removeComponent(Surface, true).addComponent(new Surface(surface ?? 'sand'));
        else if (own.delete(name)) formations.issue({ do: 'removePatch', name });
        else {
          own.set(name, 'ice');
          formations.issue({ do: 'addPatch', name, surface: 'ice', rect: [32 * x, 32 * y, 32, 32] });
        }
      }
      formations.step(1);
      const centre = ({ x, y }) => vec(32 * x + 16, 32 * y + 16);
      const wanted = low.tiles.map(
        (tile, index) =>
          own.get(`${tile.x} ${tile.y}`) ??
          high.tiles[index].data.get('surface') ??
          (puddle.pos.equals(centre(tile)) ? 'oil' : (tile.data.get('surface') ?? low.get(Surface)?.name)),
      );
      const { ground } = formations.sim;
      expect(low.tiles.map(centre).map(({ x, y }) => ground.surfaceAt(x, y))).toEqual(wanted);
    }
  };
  const rounds = fc.array(fc.array(edit, { maxLength: 6 }), { minLength: 6, maxLength: 6 });
  fc.assert(fc.property(rounds, check), { seed: 1, numRuns: 15 * Number(process.env.FUZZ ?? 1) });
});

test.each([
  [0, true],
  [0, false],
  [0.5, false],
])('a link of %f s carries an actor (moves: %s), and its events give the actor', (seconds, moves) => {
  const links = [{ name: 'ferry', from: vec(120, 100), to: vec(220, 200), seconds }];
  const { formations, enlist, play } = game([tiles(), wall()], { links });
  const actor = enlist(80, 100, { moves });
  const heard = [];
  for (const type of ['linkEntered', 'linkLeft'])
    formations.events.on(type, ({ link, actors }) => heard.push([type, link, actors.map(isPast)]));
  formations.move(actor, vec(280, 200));
  play(3, () => {
    if (!moves) actor.pos = actor.pos.add(actor.get(Unit).velocity.scale(1 / 60));
  });
  expect(heard).toEqual([
    // With no time between them, both come at the end of one tick.
    ['linkEntered', 'ferry', [seconds === 0]],
    ['linkLeft', 'ferry', [true]],
  ]);
  expect(actor.pos.distance(vec(280, 200))).toBeLessThan(3);
});

test('a patch that is lifted between two maps lies between them', () => {
  const [low, high] = [tiles(2), tiles(2)];
  high.z = 2;
  low.getTile(0, 0).data.set('surface', 'mud');
  high.getTile(1, 0).data.set('surface', 'road');
  const oil = new Actor({ x: 32, y: 16, z: 3, width: 64, height: 32 }).addComponent(new Surface('oil'));
  const { formations, play } = game([low, high, oil]);
  play(0.1);
  oil.z = 1;
  play(0.1);
  expect([16, 48].map((x) => formations.sim.ground.surfaceAt(x, 16))).toEqual(['oil', 'road']);
});
