import { Actor, CollisionType, Scene, TileMap, vec } from 'excalibur';
import { expect, test } from 'vitest';
import { FormationSystem, Unit } from '../../src/excalibur/index.ts';
import { playScene } from './frames.ts';

const RADIUS = 10;

function game() {
  const scene = new Scene();
  const formations = new FormationSystem(scene, { bounds: [0, 0, 800, 400] });
  const add = (actor) => (scene.add(actor), actor);
  const soldier = (x, y, options = {}) =>
    add(new Actor({ x, y }).addComponent(new Unit({ radius: RADIUS, speed: 140, ...options })));
  const building = (x, y) =>
    add(new Actor({ x, y, width: 60, height: 60, collisionType: CollisionType.Fixed }));
  const play = playScene.bind(null, scene);
  return { formations, add, soldier, building, play, squad: [100, 130, 160].map((y) => soldier(50, y)) };
}

function gapTo({ pos, scale }, actor) {
  const [x, y] = [actor.pos.x - pos.x, actor.pos.y - pos.y].map((offset) => Math.abs(offset) - 30 * scale.x);
  return Math.hypot(Math.max(x, 0), Math.max(y, 0)) - RADIUS;
}

test('actors approach an actor, are told of range, and go on to the next of a set', () => {
  const { formations, soldier, squad, play } = game();
  const [near, far] = [250, 500].map((x) => soldier(x, 130, { name: 'red', team: 1 }));
  const heard = { inRange: new Set(), outOfRange: new Set() };
  for (const type in heard)
    formations.events.on(type, ({ actors }) => actors.forEach((a) => heard[type].add(a)));
  formations.issue({ do: 'approach', units: squad, target: 'red', range: 5 });
  play(3);
  expect(heard.inRange).toEqual(new Set(squad));
  for (const actor of squad) {
    const gap = actor.pos.distance(near.pos) - 2 * RADIUS;
    expect(gap).toBeLessThanOrEqual(5);
    expect(formations.targetOf(actor)).toEqual({
      actor: near,
      unit: near,
      gap: expect.closeTo(gap),
      inRange: true,
    });
  }
  near.kill();
  expect(formations.targetOf(squad[0])).toBeUndefined();
  play(0.5);
  expect(heard.outOfRange).toEqual(new Set(squad));
  expect(formations.targetOf(squad[0]).actor).toBe(far);
  expect(formations.targetOf(near)).toBeUndefined();
});

test.each(['target', 'obstacle'])('fixed actors are approached as the %s, one after another', (key) => {
  const { formations, building, squad, play } = game();
  const [hut, keep] = [building(250, 130), building(500, 130)];
  formations.issue({ do: 'approach', units: squad, [key]: [keep, hut], range: 5 });
  for (const next of [hut, keep]) {
    play(3.5);
    for (const actor of squad) expect(gapTo(next, actor)).toBeLessThanOrEqual(5);
    expect(formations.targetOf(squad[0]).actor).toBe(next);
    expect([formations.targetOf(squad[0]).unit, formations.isIdle(squad[0])]).toEqual([undefined, false]);
    next.kill();
    expect(formations.targetOf(squad[0])).toBeUndefined();
  }
  play(0.5);
  expect(formations.isIdle(squad[0])).toBe(true);
  formations.issue({ do: 'approach', units: squad, [key]: keep });
  expect(squad[0].get(Unit).order).toBeUndefined();
});

test('a building that moves and grows stays the target, and the queue is kept', () => {
  const { formations, building, squad, play } = game();
  const keep = building(250, 130);
  formations.issue({ do: 'approach', units: squad, target: keep, range: 5 });
  formations.issue({ do: 'move', units: squad, to: vec(300, 60), queue: true });
  play(1);
  [keep.pos, keep.scale] = [vec(300, 280), vec(1.5, 1.5)];
  play(3);
  for (const actor of squad) expect(gapTo(keep, actor)).toBeLessThanOrEqual(5);
  keep.kill();
  play(1);
  expect(formations.isIdle(squad[0])).toBe(false);
  play(4);
  for (const actor of squad) expect(actor.pos.distance(vec(300, 60))).toBeLessThan(50);
  expect(formations.isIdle(squad[0])).toBe(true);
});

test('what cannot be approached is refused by name', () => {
  const { formations, add, building, squad } = game();
  const approach = (aim) => () => formations.issue({ do: 'approach', units: squad[0], ...aim });
  expect(approach({ target: [squad[1], building(250, 130)] })).toThrow(/either units or fixed actors/);
  expect(approach({ obstacle: add(new Actor({ name: 'flag' })) })).toThrow(/"flag" has no fixed collider/);
  expect(approach({ target: add(new Actor({ name: 'tree' })) })).toThrow(/"tree" has no Unit/);
  expect(
    approach({ obstacle: add(new TileMap({ tileWidth: 8, tileHeight: 8, rows: 2, columns: 2 })) }),
  ).toThrow(/has no fixed collider/);
});

test.each([true, false])('a siege, an attack-move and a turn go on after a load, with exact: %s', (exact) => {
  const first = game();
  const [hut] = [first.building(250, 130), first.building(450, 130)].map((actor, _, both) => {
    first.formations.issue({
      do: 'approach',
      units: first.squad[0],
      target: actor,
      queue: actor !== both[0],
    });
    return actor;
  });
  first.soldier(400, 340, { team: 1 });
  first.formations.issue({ do: 'move', units: first.squad[1], to: vec(700, 340), engage: { sight: 150 } });
  first.formations.issue({ do: 'face', units: first.squad[2], toward: vec(50, 390) });
  first.play(0.1);
  hut.kill();
  const save = JSON.parse(JSON.stringify(first.formations.save({ exact })));

  const { formations, soldier, building, squad, play } = game();
  const [keep, foe] = [building(450, 130), soldier(0, 0)];
  formations.load(save, ({ id }) => [...squad, foe][id]);
  play(5);
  expect(gapTo(keep, squad[0])).toBeLessThanOrEqual(4);
  expect(formations.targetOf(squad[0]).actor).toBe(keep);
  expect(squad[1].pos.distance(foe.pos)).toBeLessThanOrEqual(24);
  expect(squad[2].rotation).toBeCloseTo(Math.PI / 2, 1);
});
