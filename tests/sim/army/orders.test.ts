import { expect, test } from 'vitest';
import { UnitComponent } from '../../../src/index.ts';
import { createRandom, nextBetween } from '../../../src/math/random.ts';
import { apart, drill, span } from './drill.ts';

const block = (name, count, at, more = {}) => ({ name, count, at, ...more });
const move = (units, to, more = {}) => ({ do: 'move', units, to, ...more });
const line = (width, facing = [1, 0], more = {}) => ({
  formation: { shape: 'line', width, facing, ...more },
});
const WALL = { size: [60, 30], obstacles: [{ rect: [29, 0, 2, 13] }, { rect: [29, 17, 2, 13] }] };

test('a move without a formation keeps the shape, size and facing', () => {
  const field = drill({ units: [block('a', 12, [0, 0])] }, [move('a', [10, 0], line(18, [0, 1]))]);
  field.arrive('a');
  field.sim.issue(move('a', [-40, 30]));
  expect(field.arrive('a')).toBe(true);
  expect(span(field.of('a').map((unit) => unit.x))).toBeCloseTo(18, 0);
  expect(field.of('a').map((unit) => unit.heading)).toEqual(Array(12).fill(Math.PI / 2));
});

test('a line wheels to face its way, and takes the ordered facing at the goal', () => {
  const field = drill({ units: [block('a', 10, [0, 0])] }, [move('a', [0, 0], line(14))]);
  field.arrive('a');
  field.sim.issue(move('a', [0, 90]));
  field.run(14);
  expect(span(field.of('a').map((unit) => unit.y))).toBeLessThan(1);
  field.arrive('a');
  expect(span(field.of('a').map((unit) => unit.x))).toBeLessThan(0.1);
});

test('marching keeps to the slowest pace, and rushing lets each go at its own', () => {
  const lead = (pace) => {
    const units = [block('slow', 6, [0, -3], { speed: 2 }), block('fast', 6, [0, 3], { speed: 6 })];
    const field = drill({ units }, [move(['slow', 'fast'], [80, 0], { ...line(17), pace })]);
    field.run(10);
    const ahead = field.centre('fast').x - field.centre('slow').x;
    expect(field.arrive(['slow', 'fast'])).toBe(true);
    return ahead;
  };
  expect(lead('march')).toBeLessThan(1);
  expect(lead('rush')).toBeGreaterThan(35);
});

test.each([
  { shape: 'line', width: 30 },
  { shape: 'circle', radius: 15 },
])('a loose $shape opens out only as it nears the goal', (shape) => {
  const field = drill({ units: [block('a', 20, [0, 0])] }, [
    move('a', [150, 0], { formation: { ...shape, loose: true } }),
  ]);
  field.run(10);
  expect(span(field.of('a').map((unit) => unit.y))).toBeLessThan(15);
  expect(field.arrive('a')).toBe(true);
  expect(span(field.of('a').map((unit) => unit.y))).toBeGreaterThan(29);
});

test('queued orders run in turn, wait for all their units, and are dropped by a direct order', () => {
  const field = drill({ units: [block('a', 4, [0, 0]), block('b', 4, [0, 20])] }, [
    move('a', [5, 0]),
    move('b', [30, 20]),
    move(['a', 'b'], [5, 10], { queue: true }),
    move(['a', 'b'], [99, 99], { queue: true }),
  ]);
  field.run(7);
  expect(apart(field.centre('a'), { x: 5, y: 0 })).toBeLessThan(0.5);
  expect(field.hasArrived('a')).toBe(false);
  expect(field.run(20, () => field.heard().length === 3)).toBe(true);
  expect(apart(field.centre(['a', 'b']), { x: 5, y: 10 })).toBeLessThan(0.5);
  field.sim.issue({ do: 'stop', units: ['a', 'b'] });
  field.run(3);
  expect(apart(field.centre(['a', 'b']), { x: 5, y: 10 })).toBeLessThan(1);
});

test('stopping some members leaves the rest to finish', () => {
  const field = drill({ units: [block('a', 8, [0, 0]), block('b', 8, [0, 5])] }, [
    move(['a', 'b'], [40, 0], line(12)),
  ]);
  field.run(3);
  field.sim.issue({ do: 'stop', units: 'b' });
  expect(field.arrive('a')).toBe(true);
  expect(apart(field.centre('a'), { x: 40, y: 0 })).toBeLessThan(0.1);
  expect(field.centre('b').x).toBeLessThan(13);
});

test('a patrol goes there and back until told otherwise', () => {
  const field = drill({ units: [block('a', 6, [0, 0])] }, [{ do: 'patrol', units: 'a', points: [[15, 0]] }]);
  for (const x of [15, 0, 15, 0])
    expect(field.run(8, () => Math.abs(field.centre('a').x - x) < 0.3)).toBe(true);
});

test('followers keep near their target, rest when it rests, and stop when it dies', () => {
  const field = drill(
    { map: WALL, units: [block('chief', 1, [15, 15], { speed: 2.5 }), block('a', 9, [5, 15])] },
    [{ do: 'follow', units: 'a', target: 'chief', distance: 5 }, move('chief', [52, 5])],
  );
  field.run(25, () => void expect(apart(field.centre('a'), field.centre('chief'))).toBeLessThan(12));
  expect(apart(field.centre('a'), field.centre('chief'))).toBeLessThan(8);
  expect(field.of('a').every((unit) => unit.speed === 0)).toBe(true);
  field.sim.issue({ do: 'kill', units: 'chief' });
  field.sim.issue(move('a', [40, 20], { queue: true }));
  expect(field.run(15, () => apart(field.centre('a'), { x: 40, y: 20 }) < 0.5)).toBe(true);
});

test('units join, die and teleport mid-order, and the line closes up', () => {
  const field = drill({ map: WALL, units: [block('a', 12, [8, 15]), block('late', 3, [5, 3])] }, [
    move('a', [50, 15], line(18)),
  ]);
  field.run(2);
  field.sim.issue({ do: 'join', units: 'late', target: 'a' });
  field.sim.issue({ do: 'kill', units: [0, 1] });
  field.run(2);
  field.sim.issue({ do: 'teleport', units: 2, to: [3, 27] });
  expect(field.arrive(['a', 'late'])).toBe(true);
  const files = field
    .of(['a', 'late'])
    .map((unit) => unit.y)
    .sort((a, b) => a - b);
  expect(files.map((y) => Math.round(y * 2) / 2)).toEqual(
    Array.from({ length: 13 }, (_, at) => 6 + 1.5 * at),
  );
  expect(field.sim.world.query([UnitComponent]).entities).toHaveLength(13);
});

test('a unit selected from beyond a wall finds its way to the group', () => {
  const field = drill({ map: WALL, units: [block('a', 12, [40, 22]), block('a', 1, [27, 2])] }, [
    move('a', [52, 6], line(6)),
  ]);
  expect(field.arrive('a', 20)).toBe(true);
});

test('idle strangers do not make way, and a group that they shut in says so and goes on when they leave', () => {
  const guards = {
    name: 'guards',
    team: 1,
    positions: [
      [30, 13.7],
      [30, 15],
      [30, 16.3],
    ],
  };
  const field = drill({ map: WALL, units: [block('a', 9, [10, 15]), guards] }, [move('a', [50, 15])]);
  field.run(12);
  expect(field.heard()).toEqual(['blocked']);
  expect(field.of('guards').map(({ x, y }) => [x, y])).toEqual(guards.positions);
  field.sim.issue(move('guards', [40, 4]));
  expect(field.arrive('a', 20)).toBe(true);
  expect(field.heard()).toContain('resumed');
});

test('two groups sent to one spot both come to rest, apart', () => {
  const field = drill({ units: [block('a', 30, [0, 0]), block('b', 30, [40, 3])] }, [
    move('a', [20, 0]),
    move('b', [20, 0]),
  ]);
  expect(field.arrive(['a', 'b'], 30)).toBe(true);
  for (const a of field.of('a'))
    expect(Math.min(...field.of('b').map((b) => apart(a, b)))).toBeGreaterThan(0.97);
});

test('sixty lone units take turns through a gap that fits one', () => {
  const map = { size: [60, 30], obstacles: [{ rect: [25, 0, 10, 14.25] }, { rect: [25, 15.75, 10, 14.25] }] };
  const field = drill({ map, units: [block('a', 30, [12, 15]), block('b', 30, [48, 15])] });
  field.of(['a', 'b']).forEach(({ x, y }, id) => field.sim.issue(move(id, [60 - x, y])));
  expect(field.arrive(['a', 'b'], 90)).toBe(true);
  expect(field.of('a').every((unit) => unit.x > 35) && field.of('b').every((unit) => unit.x < 25)).toBe(true);
});

test('a building lifts out the units under it, and only the group that it hinders plans again', () => {
  const field = drill(
    { map: { size: [80, 80] }, units: [block('a', 9, [10, 10]), block('b', 9, [10, 70])] },
    [move('a', [70, 10]), move('b', [70, 70])],
  );
  field.run(2);
  const plans = field.sim.army.groups.map((group) => group.plan);
  field.sim.issue({ do: 'addObstacle', rect: [14, 5, 8, 10] });
  field.run(0.3);
  expect(field.of('a').every(({ x, y }) => field.sim.ground.terrain.isOpen(x, y))).toBe(true);
  expect(field.sim.army.groups.map((group, at) => group.plan === plans[at])).toEqual([false, true]);
  expect(field.arrive(['a', 'b'])).toBe(true);
});

test('a knocked unit stops at a wall, and a holder walks back to its post', () => {
  const field = drill({ map: WALL, units: [block('a', 1, [26, 5])] }, [
    { do: 'hold', units: 'a' },
    { do: 'knock', units: 'a', by: [20, 0] },
  ]);
  field.run(0.1);
  expect(field.centre('a').x).toBeGreaterThan(28);
  field.run(3, () => void expect(field.centre('a').x).toBeLessThanOrEqual(28.5));
  expect(field.centre('a').x).toBeCloseTo(26, 1);
});

test('a bad command names its cause and changes nothing', () => {
  const { sim } = drill({ map: { size: [6, 6] }, units: [block('a', 4, [3, 3])] });
  const before = sim.hash();
  expect(() => sim.issue(move('b', [1, 1]))).toThrow('no units are named "b"');
  expect(() => sim.issue(move('a', [NaN, 1]))).toThrow('to[0]');
  expect(() => sim.issue({ do: 'spawn', count: 99, at: [3, 3] })).toThrow('no room');
  expect(() => sim.issue({ do: 'spawn', count: 200_000, at: [3, 3] })).toThrow('limit');
  expect(() => sim.issue({ do: 'spawn', at: [3, 3], speed: 101 })).toThrow('speed: is over the limit');
  expect(() => sim.issue({ do: 'setSteering', weights: { speed: 1 } })).toThrow(
    'no behaviour is named "speed"',
  );
  expect(sim.hash()).toBe(before);
});

test.each([20, 50, 240])('orders finish at %i ticks a second', (tickRate) => {
  const field = drill({ tickRate, map: WALL, units: [block('a', 30, [10, 15])] }, [
    move('a', [48, 15], line(14)),
  ]);
  expect(field.arrive('a', 25)).toBe(true);
});

test('after a bend, all are still within 3 s of the first reaching its place', () => {
  const map = { size: [48, 60], obstacles: [{ rect: [0, 8, 40, 52] }] };
  const field = drill({ map, units: [block('a', 40, [10, 4], { columns: 10 })] }, [
    move('a', [44, 42], line(6, [0, 1])),
  ]);
  expect(field.run(30, () => field.of('a').some((unit) => unit.y > 46.5))).toBe(true);
  expect(field.arrive('a', 3)).toBe(true);
});

test('units on all sides of the goal each walk straight in', () => {
  const corners = [
    [-40, -30],
    [40, -30],
    [-40, 30],
    [42, 30],
  ];
  const field = drill({ units: corners.map((at) => block('a', 25, at)) }, [move('a', [0, 0], line(14))]);
  expect(field.arrive('a', 16)).toBe(true);
});

test('idle friends in a single-file passage are pushed out of it, and walk back', () => {
  const map = { size: [60, 30], obstacles: [{ rect: [15, 0, 30, 14.2] }, { rect: [15, 15.8, 30, 15] }] };
  const field = drill({ map, units: [block('idle', 5, [30, 15], { columns: 5 }), block('a', 6, [6, 15])] }, [
    move('a', [54, 15]),
  ]);
  expect(field.arrive('a', 30)).toBe(true);
  field.run(15);
  expect(apart(field.centre('idle'), { x: 30, y: 15 })).toBeLessThan(0.3);
});

test('an order onto a block of strangers ends at its edge, and the next one starts', () => {
  const field = drill({ units: [block('a', 6, [0, 0]), block('b', 100, [30, 0], { team: 1 })] }, [
    move('a', [30, 0]),
    move('a', [0, 10], { queue: true }),
  ]);
  expect(field.arrive('a', 30)).toBe(true);
  field.run(0.5);
  expect(field.heard()).toEqual(['goalAdjusted', 'arrived', 'arrived']);
});

test.each([1, 2, 3])('two groups get through forest %i from opposite sides', (seed) => {
  const random = createRandom(seed);
  const obstacles = Array.from({ length: 110 }, () => ({
    rect: [nextBetween(random, 25, 65), nextBetween(random, 0, 39), 1.5, 1.5],
  }));
  const field = drill(
    {
      map: { size: [90, 40], obstacles },
      units: [block('a', 30, [10, 20]), block('b', 30, [80, 20], { team: 1 })],
    },
    [move('a', [80, 20], line(20)), move('b', [10, 20], line(20, [-1, 0]))],
  );
  expect(field.arrive(['a', 'b'], 70)).toBe(true);
});

test('a unit stands on its goal if whoever was there has left by the time that it comes', () => {
  const field = drill({ units: [block('a', 1, [0, 0]), block('b', 1, [40, 0])] }, [move('a', [40, 0])]);
  field.run(2);
  field.sim.issue(move('b', [40, 20]));
  expect(field.arrive(['a', 'b'], 15)).toBe(true);
  expect(apart(field.centre('a'), { x: 40, y: 0 })).toBeLessThan(0.05);
});

test('forty units sent one by one to the same point all come to rest round it', () => {
  const field = drill(
    { units: [block('a', 40, [0, 0])] },
    Array.from({ length: 40 }, (_, id) => move(id, [40, 0])),
  );
  expect(field.arrive('a', 25)).toBe(true);
  expect(Math.max(...field.of('a').map((unit) => apart(unit, { x: 40, y: 0 })))).toBeLessThan(6);
});

test('a group that was cut off is blocked, arrives when the way opens, and its queue goes on', () => {
  const map = { ...WALL, obstacles: [...WALL.obstacles, { name: 'gate', rect: [29, 13, 2, 4] }] };
  const field = drill({ map, units: [block('a', 4, [10, 15])] }, [move('a', [50, 15])]);
  field.run(10);
  field.sim.issue({ do: 'removeObstacle', name: 'gate' });
  field.run(1);
  field.sim.issue(move('a', [50, 25], { queue: true }));
  field.run(20);
  expect(field.heard()).toEqual(['blocked', 'resumed', 'arrived', 'arrived']);
  expect(apart(field.centre('a'), { x: 50, y: 25 })).toBeLessThan(0.5);
});
