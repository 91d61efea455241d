import { expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { future, throughJson } from '../saves/games.ts';
import { apart, drill } from './drill.ts';

const GOAL = { x: 34, y: 10 };

/** A squad that is sent over a wall by a ferry, run until its first member is half way over. */
function midway(set = {}, obstacles = []) {
  const map = {
    size: [40, 20],
    obstacles: [{ rect: [15, 0, 6, 20] }, ...obstacles],
    links: [{ name: 'ferry', from: [12, 10], to: [24, 10], seconds: 3 }],
  };
  const game = drill({ map, units: [{ name: 'blue', count: 6, at: [6, 10], ...set }] }, [
    { do: 'move', units: 'blue', to: [GOAL.x, GOAL.y] },
  ]);
  const { army } = game.sim;
  const isHalfWay = (row) => army.crossingOf(row)?.share >= 0.5;
  expect(game.run(20, () => army.rowsOf('blue').some(isHalfWay))).toBe(true);
  const tally = (type) => game.heard().filter((each) => each === type).length;
  return { ...game, tally, rider: army.rowsOf('blue').find(isHalfWay) };
}

test('a unit glides from end to end, and nothing moves it meanwhile', () => {
  const { sim, of, rider, arrive, tally } = midway();
  expect(sim.army.crossingOf(rider).link).toBe('ferry');
  sim.issue({ do: 'knock', units: rider, by: [0, 5] });
  sim.step();
  expect(apart(of(rider)[0], { x: 18, y: 10 })).toBeLessThan(0.6);
  expect(arrive('blue', 15)).toBe(true);
  expect([tally('linkEntered'), tally('linkLeft')]).toEqual([6, 6]);
});

test('those on a link that is removed finish the crossing, and the rest are blocked', () => {
  const { sim, of, run, tally } = midway({ count: 12, columns: 12, at: [7, 10], spacing: 1.1, speed: 1.5 });
  sim.issue({ do: 'removeLink', name: 'ferry' });
  const boarded = tally('linkEntered');
  run(16);
  expect(boarded).toBeLessThan(12);
  expect(of('blue').filter((unit) => apart(unit, GOAL) < 4)).toHaveLength(boarded);
  expect([tally('linkEntered'), tally('linkLeft'), tally('blocked')]).toEqual([boarded, boarded, 1]);
});

test('a new order waits until the unit is off, and may bring it back', () => {
  const { sim, of, arrive, rider, run } = midway();
  sim.issue({ do: 'move', units: 'blue', to: [5, 10] });
  expect(run(2, () => of(rider)[0].x > 23)).toBe(true);
  expect(arrive('blue', 20)).toBe(true);
  for (const unit of of('blue')) expect(apart(unit, { x: 5, y: 10 })).toBeLessThan(3);
});

test.each(['stop', 'hold'])('those told to %s stand at the far end, apart', (verb) => {
  const { sim, of, run } = midway();
  sim.issue({ do: verb, units: 'blue' });
  run(5);
  const units = of('blue');
  for (const unit of units) {
    expect(apart(unit, { x: 24, y: 10 })).toBeLessThan(3);
    expect(unit.speed).toBe(0);
    expect(units.filter((other) => apart(unit, other) < 0.99)).toEqual([unit]);
  }
});

test.each([
  [{ do: 'kill' }, 5],
  [{ do: 'teleport', to: [30, 3] }, 6],
])('the rest arrive after %o of one on a link', (command, left) => {
  const { sim, arrive, rider, tally } = midway();
  sim.issue({ ...command, units: rider });
  expect(sim.army.crossingOf(rider)).toBeUndefined();
  expect(arrive('blue', 15)).toBe(true);
  expect(tally('linkLeft')).toBe(left);
});

test('those whose exit is built over are set down where they got on, and report blocked', () => {
  const { sim, of, run, tally } = midway();
  sim.issue({ do: 'addObstacle', rect: [21, 0, 9, 20] });
  run(8);
  for (const { x } of of('blue')) expect(x).toBeLessThan(15);
  expect(tally('blocked')).toBeGreaterThan(0);
});

test('vehicles take a link', () => {
  const { arrive } = midway({ count: 4, turnRadius: 3, spacing: 2.5 });
  expect(arrive('blue', 40)).toBe(true);
});

test('a save in mid-link goes on identically, and its lasting part finishes the crossing', () => {
  const { sim, rider } = midway();
  const lasting = Simulation.load(throughJson(sim.save({ exact: false })));
  expect(lasting.army.crossingOf(rider)).toEqual(sim.army.crossingOf(rider));
  expect(future(Simulation.load(throughJson(sim.save())), 300)).toEqual(future(sim, 300));
  while (lasting.time < 20) lasting.step();
  expect(lasting.army.arrivedShare(lasting.army.rowsOf('blue'))).toBe(1);
});

/** A squad that is sent over a wall, by a link that strangers may be in the way of. */
function pastStrangers(strangers, map = {}) {
  const links = [{ from: [12, 10], to: [26, 10], seconds: 1 }];
  return drill(
    {
      map: { size: [40, 20], obstacles: [{ rect: [15, 0, 6, 20] }], links, ...map },
      units: [
        { name: 'blue', count: 4, at: [6, 10] },
        { name: 'red', team: 1, ...strangers },
      ],
    },
    [{ do: 'move', units: 'blue', to: [GOAL.x, GOAL.y] }],
  );
}

const ISLAND = {
  surfaces: { water: 0 },
  patches: [
    { surface: 'water', rect: [21, 0, 19, 20] },
    { surface: 'ground', rect: [32.5, 8.5, 3, 3] },
  ],
  links: [{ from: [12, 10], to: [34, 10], seconds: 1 }],
};

test.each([
  ['one stands on its near end', { positions: [[12, 10]] }, {}],
  ['they fill the island at its far end', { count: 9, spacing: 1, at: [34, 10] }, ISLAND],
])('a link is shut while %s', (_, strangers, map) => {
  const { sim, run, heard, arrive } = pastStrangers(strangers, map);
  run(5);
  expect(heard()).toEqual(['blocked']);
  sim.issue({ do: 'kill', units: 'red' });
  expect(arrive('blue', 10)).toBe(true);
  expect(heard()[1]).toBe('resumed');
});

test('a link is shut by one who steps onto its near end, however short the way and wide the shape', () => {
  const { sim, run, heard } = drill(
    {
      map: {
        size: [40, 40],
        obstacles: [{ rect: [15, 0, 6, 40] }],
        links: [{ from: [12, 20], to: [24, 20], seconds: 1 }],
      },
      units: [
        { name: 'blue', count: 6, at: [8, 20], speed: 1 },
        { name: 'red', positions: [[12, 10]], team: 1 },
      ],
    },
    [{ do: 'move', units: 'blue', to: [25, 20], formation: { shape: 'line', width: 24 } }],
  );
  run(0.5);
  sim.issue({ do: 'teleport', units: 'red', to: [12.6, 20] });
  run(5);
  expect(heard()).toEqual(['blocked']);
});

test('those for whom their friends leave no room beyond a link come to rest, and say so', () => {
  const { sim, run, of } = drill(
    { map: { size: [40, 20], ...ISLAND }, units: [{ count: 16, at: [6, 10] }] },
    [{ do: 'move', units: 'units', to: [GOAL.x, GOAL.y] }],
  );
  const blocked = new Set();
  run(15, () =>
    sim.events.forEach((event) => event.type === 'blocked' && event.units.forEach((id) => blocked.add(id))),
  );
  expect(of('units').filter(({ speed }) => speed > 0)).toEqual([]);
  expect(blocked.size).toBeGreaterThan(6);
  expect(of('units').filter(({ x }) => x < 21)).toHaveLength(blocked.size);
});

// At the wider spacing a rider would fit between four of them, and never get out.
test.each([1.1, 1.6])('strangers %s m apart on the far end do not shut a link', (spacing) => {
  const { heard, arrive } = pastStrangers({ count: 16, spacing, at: [26, 10] });
  expect(arrive('blue', 15)).toBe(true);
  expect(heard()).not.toContain('blocked');
});

test('nor does a block of them that is far wider than a rider can step', () => {
  const { heard, arrive } = pastStrangers({ count: 64, spacing: 1.1, at: [26, 10] });
  expect(arrive('blue', 20)).toBe(true);
  expect(heard()).not.toContain('blocked');
});

test('a slow ladder with its ends on the wall is taken when a stranger holds the door', () => {
  const { heard, arrive } = pastStrangers(
    { positions: [[18, 10]] },
    {
      obstacles: [{ rect: [17, 0, 2, 9.2] }, { rect: [17, 10.8, 2, 9.2] }],
      links: [{ from: [17, 3], to: [19, 3], seconds: 4 }],
    },
  );
  expect(arrive('blue', 20)).toBe(true);
  expect(heard()).not.toContain('blocked');
});
