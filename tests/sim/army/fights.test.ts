import { expect, test } from 'vitest';
import { Simulation, UnitComponent } from '../../../src/index.ts';
import { apart, drill } from './drill.ts';
import { war } from './war/war.ts';

const size = [60, 30];
const blue = (count, more = {}) => ({ name: 'blue', count, at: [10, 15], ...more });
const red = (...positions) => ({ name: 'red', team: 1, positions });
const attack = { do: 'approach', units: 'blue', target: 'red', range: 0.2 };
const engage = { sight: 6, range: 0.2 };

/** A drill that can count those in range, from positions. */
function fight(setup, commands) {
  const game = drill(setup, commands);
  const inRange = (of = 'red', range = 0.2) =>
    game.of('blue').filter((own) => game.of(of).some((other) => apart(own, other) <= 1 + range));
  return { ...game, inRange, isStill: () => game.of('blue').every(({ speed }) => speed === 0) };
}

test.each([
  [1, 60],
  [32, 60],
  [1, 20],
])(
  'six surround a friend without moving it, and face it, at scale %i and %i ticks a second',
  (scale, tickRate) => {
    const body = { radius: 0.5 * scale, speed: 3.5 * scale };
    const middle = { x: 20 * scale, y: 0 };
    const units = [
      blue(12, { ...body, at: [10 * scale, 0] }),
      { name: 'red', ...body, positions: [[middle.x, 0]] },
    ];
    const { of, run } = drill({ tickRate, units }, [{ ...attack, range: 0.2 * scale }]);
    run(8);
    const ring = of('blue').filter((own) => apart(own, middle) <= 1.2 * scale);
    expect(ring).toHaveLength(6);
    for (const { x, y, heading } of ring)
      expect(Math.cos(heading - Math.atan2(-y, middle.x - x))).toBeGreaterThan(0.99);
    expect(of('red')[0]).toMatchObject(middle);
  },
);

test('those who wait step in when a spot opens, and the rest of the ring does not stir', () => {
  const { sim, of, run, inRange } = fight({ units: [blue(12), red([20, 15])] }, [attack]);
  run(8);
  const ring = sim.army.rowsOf('blue').filter((row) => sim.army.targetOf(row).inRange);
  const farthest = ring.toSorted((a, b) => sim.army.units.x[b] - sim.army.units.x[a])[0];
  const others = ring.filter((row) => row !== farthest);
  const before = of(others);
  sim.issue({ do: 'kill', units: farthest });
  run(4);
  expect(inRange()).toHaveLength(6);
  expect(of(others)).toEqual(before);
});

test('a dead target is replaced by the next, then by one that its set gains, and the queue waits for the last', () => {
  const { sim, run, heard, inRange, arrive } = fight({ units: [blue(1), red([15, 15], [25, 15])] }, [attack]);
  const unit = sim.world.query([UnitComponent]).entities[0].get(UnitComponent);
  run(3);
  expect(unit.target).toMatchObject({ unit: 1, inRange: true });
  sim.issue({ do: 'kill', units: 1 });
  run(4);
  expect(unit.target).toMatchObject({ unit: 2, inRange: true });
  sim.issue({ do: 'kill', units: 2 });
  run(1);
  expect(unit.target).toBeUndefined();
  sim.issue({ do: 'spawn', ...red([25, 22]) });
  run(0.2);
  sim.issue({ do: 'move', units: 'blue', to: [10, 15], queue: true });
  run(4);
  expect(inRange()).toHaveLength(1);
  sim.issue({ do: 'kill', units: 'red' });
  expect(arrive('blue', 8)).toBe(true);
  expect(heard().filter((type) => type !== 'arrived')).toEqual(
    [1, 2, 3].flatMap(() => ['inRange', 'outOfRange']),
  );
});

test('the nearest target is the one with the shortest walk', () => {
  const map = { size, obstacles: [{ rect: [14, 0, 1, 28] }] };
  const { run, inRange } = fight({ map, units: [blue(3, { at: [10, 5] }), red([17, 5], [4, 20])] }, [attack]);
  run(7);
  expect(inRange(4)).toHaveLength(3);
});

test.each([
  ['a wall', { rect: [20, 0, 1, 30] }, { do: 'removeObstacle', name: 'wall' }],
  ['guards', { rect: [0, 0, 1, 1] }, { do: 'kill', units: 'guards' }],
])('a target behind %s gives blocked, and resumed when the way opens', (what, wall, opening) => {
  const positions = [0, 1, 2, 3, 4, 5].map((at) => [
    25 + 1.3 * Math.cos(at * 1.047),
    15 + 1.3 * Math.sin(at * 1.047),
  ]);
  const guards = what === 'guards' ? [{ name: 'guards', team: 1, positions }] : [];
  const setup = {
    map: { size, obstacles: [{ name: 'wall', ...wall }] },
    units: [blue(4), red([25, 15]), ...guards],
  };
  const { sim, run, heard, inRange, isStill } = fight(setup, [attack]);
  run(5);
  expect(heard()).toEqual(['blocked']);
  run(3);
  expect(isStill()).toBe(true);
  sim.issue(opening);
  run(7);
  expect(heard()).toContain('resumed');
  expect(inRange()).toHaveLength(4);
});

test('a target that never had a way does not stall the queue', () => {
  const map = { size, obstacles: [{ rect: [15, 0, 1, 30] }] };
  const back = { do: 'move', units: 'blue', to: [5, 5], queue: true };
  expect(fight({ map, units: [blue(4), red([25, 15])] }, [attack, back]).arrive('blue', 12)).toBe(true);
});

test('archers spread into an arc at their range, and shoot over a wall', () => {
  const map = {
    size,
    obstacles: [
      { rect: [27, 12, 6, 1] },
      { rect: [27, 17, 6, 1] },
      { rect: [27, 12, 1, 6] },
      { rect: [32, 12, 1, 6] },
    ],
  };
  const { of, run } = fight({ map, units: [blue(16), red([30, 15])] }, [{ ...attack, range: 7 }]);
  run(10);
  for (const own of of('blue'))
    expect(apart(own, { x: 30, y: 15 })).toSatisfy((away) => away > 7 && away <= 8);
});

test('they take a link to a target, after a queued move, and follow a building that is moved', () => {
  const obstacles = [{ rect: [20, 0, 1, 30] }, { name: 'hut', rect: [30, 14, 2, 2] }];
  const map = { size, obstacles, links: [{ from: [16, 8], to: [24, 8], seconds: 0.5 }] };
  const { sim, of, run, heard } = drill({ map, units: [blue(3)] }, [
    { do: 'move', units: 'blue', to: [12, 10] },
    { do: 'approach', units: 'blue', obstacle: 'hut', queue: true },
  ]);
  run(10);
  expect(heard()[0]).toBe('arrived');
  sim.issue({ do: 'moveObstacle', name: 'hut', by: [10, 0] });
  run(7);
  for (const own of of('blue')) expect(apart(own, { x: 41, y: 15 })).toBeLessThan(2.2);
  sim.issue({ do: 'removeObstacle', name: 'hut' });
  run(1);
  expect(heard().at(-1)).toBe('outOfRange');
  expect(sim.army.orderOf(0)).toBeUndefined();
});

test.each(['move', 'patrol'])(
  'a %s with engage passes an enemy out of sight, fights one in sight, and goes on',
  (verb) => {
    const aim = verb === 'move' ? { to: [40, 15] } : { points: [[40, 15]] };
    const { sim, run, heard, inRange, centre } = fight({ units: [blue(6), red([18, 28], [28, 20])] }, [
      { do: verb, units: 'blue', engage, ...aim },
    ]);
    run(12);
    expect(inRange(7)).toHaveLength(6);
    expect(heard()).not.toContain('arrived');
    sim.issue({ do: 'kill', units: 7 });
    expect(run(8, () => heard().includes('arrived'))).toBe(true);
    expect(apart(centre('blue'), { x: 40, y: 15 })).toBeLessThan(2);
  },
);

test('an attack-move that has arrived fights those who come into sight, and goes back to its place', () => {
  const { sim, run, heard, inRange, centre, isStill } = fight({ units: [blue(4), red([30, 15])] }, [
    { do: 'move', units: 'blue', to: [14, 15], engage },
  ]);
  run(5);
  expect(heard()).toEqual(['arrived']);
  sim.issue({ do: 'move', units: 'red', to: [20, 15] });
  run(8);
  expect(inRange()).toHaveLength(4);
  expect(sim.army.arrivedShare(sim.army.rowsOf('blue'))).toBe(0);
  sim.issue({ do: 'kill', units: 'red' });
  run(6);
  expect(sim.army.arrivedShare(sim.army.rowsOf('blue'))).toBe(1);
  expect(apart(centre('blue'), { x: 14, y: 15 })).toBeLessThan(0.3);
  expect(isStill()).toBe(true);
});

const HUT = { size, obstacles: [{ name: 'hut', rect: [26, 12, 6, 6] }] };
const SIEGE = { do: 'approach', units: 'blue', obstacle: 'hut' };
const gapToHut = ({ x, y }) =>
  Math.hypot(Math.max(0, Math.abs(x - 29) - 3), Math.max(0, Math.abs(y - 15) - 3));

test('workers from one point spread along a building', () => {
  const { of, run } = drill({ map: HUT, units: [blue(6, { solid: false, spacing: 0.01 })] }, [SIEGE]);
  run(7);
  for (const [at, own] of of('blue').entries()) {
    expect(gapToHut(own)).toBeLessThan(0.7);
    for (const other of of('blue').slice(0, at)) expect(apart(own, other)).toBeGreaterThan(0.4);
  }
});

test.each([
  [0, 'inRange', 3],
  [1, 'blocked', 0],
])('a gate that is open to team %i gives %s', (team, outcome, count) => {
  const obstacles = [{ rect: [15, 0, 1, 20] }, { rect: [15, 20, 1, 10], openTo: [team] }];
  const { run, heard, inRange } = fight({ map: { size, obstacles }, units: [blue(3), red([21, 15])] }, [
    attack,
  ]);
  run(8);
  expect([...new Set(heard())]).toEqual([outcome]);
  expect(inRange()).toHaveLength(count);
});

test('an approach that is given on a link is carried out at its end', () => {
  const map = {
    size,
    obstacles: [{ rect: [14, 0, 1, 30] }],
    links: [{ from: [12, 15], to: [17, 15], seconds: 2 }],
  };
  const { sim, run, inRange } = fight({ map, units: [blue(1), red([25, 15])] }, [
    { do: 'move', units: 0, to: [20, 5] },
  ]);
  expect(run(3, () => sim.army.units.onLink[0] === 1)).toBe(true);
  sim.issue({ ...attack, target: 1 });
  run(6);
  expect(inRange()).toHaveLength(1);
});

test('nobody is reported blocked from a target that is dead', () => {
  const map = { size, obstacles: [{ rect: [15, 0, 1, 30] }] };
  const { sim, run, heard } = fight({ map, units: [blue(2), red([25, 15])] }, [attack]);
  run(0.5);
  sim.issue({ do: 'kill', units: 'red' });
  run(3);
  expect(heard()).toEqual([]);
});

test('a host that loses one on every tick still gets its plan', () => {
  const { sim, run } = drill({ units: [blue(2000)] }, [{ do: 'move', units: 'blue', to: [200, 15] }]);
  let dead = 0;
  run(0.5, () => void sim.issue({ do: 'kill', units: dead++ }));
  expect(sim.army.groups[0].cohorts.map(({ state }) => state)).toEqual(['marching']);
});

test('a save from any step of planning for a host goes on identically', () => {
  const { sim } = drill({ units: [blue(500)] }, [{ do: 'move', units: 'blue', to: [12, 15] }]);
  const copies = [];
  for (let tick = 0; tick < 8; tick++) {
    for (const each of [sim, ...copies]) each.step();
    if (tick < 5) copies.push(Simulation.load(JSON.parse(JSON.stringify(sim.save()))));
  }
  expect(sim.army.groups[0].cohorts[0].state).toBe('settling');
  for (const copy of copies) expect(copy.hash()).toBe(sim.hash());
});

const ARMIES = {
  map: { size: [40, 12] },
  units: [blue(20, { at: [10, 6] }), { name: 'red', team: 1, count: 20, at: [28, 6] }],
};
const CHARGE = [attack, { do: 'move', units: 'red', to: [4, 6], engage }];

test('repeating the orders on every tick changes nothing', () => {
  const [once, always] = [fight(ARMIES, CHARGE), fight(ARMIES, CHARGE)];
  once.run(5);
  always.run(5, () => CHARGE.forEach((order) => always.sim.issue(order)));
  expect(once.inRange().length).toBeGreaterThan(5);
  expect(always.of(['blue', 'red'])).toEqual(once.of(['blue', 'red']));
  expect(always.heard()).toEqual(once.heard());
});

test('a save from mid-battle goes on identically, and its lasting part alone fights on', () => {
  const { sim, run } = fight(ARMIES, CHARGE);
  run(2.5);
  const [exact, lasting] = [{}, { exact: false }].map((options) =>
    Simulation.load(JSON.parse(JSON.stringify(sim.save(options)))),
  );
  for (const each of [sim, exact, lasting]) {
    each.issue({ do: 'kill', units: [4, 9, 20, 25] });
    for (let tick = 0; tick < 240; tick++) each.step();
  }
  expect(exact.hash()).toBe(sim.hash());
  for (const name of ['blue', 'red'])
    expect(
      lasting.army.rowsOf(name).filter((row) => lasting.army.targetOf(row)?.inRange).length,
    ).toBeGreaterThan(6);
});

test('a save opens though its orders name a building that has fallen', () => {
  const map = {
    size,
    obstacles: ['hut', 'barn'].map((name, at) => ({ name, rect: [20 + 10 * at, 14, 2, 2] })),
  };
  const { sim, run } = drill({ map, units: [blue(2)] }, [
    { do: 'approach', units: 'blue', obstacle: ['hut', 'barn'] },
  ]);
  sim.issue({ do: 'removeObstacle', name: 'hut' });
  run(1);
  const loaded = Simulation.load(sim.save({ exact: false }));
  for (let tick = 0; tick < 480; tick++) loaded.step();
  expect(loaded.army.targetOf(0)).toMatchObject({ obstacle: 'barn', inRange: true });
});

test('a faulty approach is refused by name', () => {
  const { sim } = drill({ map: { size }, units: [blue(1)] });
  expect(() => sim.issue({ do: 'approach', units: 'blue' })).toThrow('either "target" or "obstacle"');
  expect(() => sim.issue({ do: 'approach', units: 'blue', obstacle: 'keep' })).toThrow(
    'no obstacle is named "keep"',
  );
  expect(() => sim.issue(attack)).toThrow('no units are named "red"');
});

test('in a random war, all come to rest and every report is true', () => {
  const { faults, attacks } = war(Simulation, 5, { seconds: 20, largest: 40 });
  expect(faults.map(({ line }) => line)).toEqual([]);
  expect(attacks).toBeGreaterThan(8);
});
