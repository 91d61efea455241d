import { describe, expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { poseAfter, waysBetween } from '../../../src/math/arcs.ts';
import { createRandom, nextBetween } from '../../../src/math/random.ts';
import { apart, drill } from './drill.ts';
import { driven, throughGap } from './tracks.ts';

const tanks = (more = {}) => ({ name: 'tanks', radius: 1, turnRadius: 3, speed: 4, at: [20, 30], ...more });
const move = (to, facing) => ({
  do: 'move',
  units: 'tanks',
  to,
  formation: facing && { shape: 'line', ranks: 2, facing },
});
const mapOf = (...rects) => ({ size: [90, 60], obstacles: rects.map((rect) => ({ rect })) });

function expectDriven(run) {
  expect(run.seconds).toBeLessThan(Infinity);
  expect(run.sideways).toBeLessThan(0.005);
  expect(run.overTurn).toBeLessThan(1e-9);
}

test('every way between two poses ends on the second', () => {
  const random = createRandom(1, 1);
  const anyPose = () =>
    Object.fromEntries(['x', 'y', 'heading'].map((key) => [key, nextBetween(random, -5, 5)]));
  for (let pair = 0; pair < 100; pair++) {
    const [from, to] = [anyPose(), anyPose()];
    const ways = waysBetween(from, to, 2);
    expect(ways.length).toBeGreaterThanOrEqual(4);
    const ends = ways.map((arcs) =>
      arcs.reduce((pose, arc) => poseAfter(pose, arc.curvature, arc.length), from),
    );
    const misses = ends.map((end) => apart(end, to) + Math.abs(Math.sin((end.heading - to.heading) / 2)));
    expect(Math.max(...misses)).toBeLessThan(1e-5);
  }
});

describe('a vehicle', () => {
  test('backs up to a goal close behind it, and turns round for a far one', () => {
    const near = driven({ units: [tanks()] }, [move([12, 30])]);
    expect([near.length, near.backwards, near.offHeading(0)].map((value) => +value.toFixed(2))).toEqual([
      8, 1, 0,
    ]);
    const far = driven({ units: [tanks()] }, [move([-30, 30])]);
    expect(far.backwards).toBeLessThan(0.2);
    expectDriven(far);
  });

  test.each([
    [[20, 33], 0],
    [[22, 29], 2],
    [[20, 30], Math.PI],
    [[35, 20], -2.5],
  ])('parks on %j with a heading of %f', (to, heading) => {
    const run = driven({ units: [tanks()] }, [move(to, [Math.cos(heading), Math.sin(heading)])]);
    expectDriven(run);
    expect(apart(run.centre('tanks'), { x: to[0], y: to[1] })).toBeLessThan(0.25);
    expect(run.offHeading(heading)).toBeLessThan(0.03);
  });

  test('that once had no room to turn turns when it has', () => {
    const pen = [0, 1, 2, 3, 4].map((at) => [
      20 + 1.9 * Math.cos(1.257 * at),
      30 + 1.9 * Math.sin(1.257 * at),
    ]);
    const d = drill(
      { units: [tanks({ turnRadius: 10 }), { name: 'pen', positions: pen, radius: 1, team: 1 }] },
      [{ do: 'face', units: 'tanks', facing: [-1, 0] }],
    );
    d.run(40);
    expect(Math.cos(d.of('tanks')[0].heading)).toBeGreaterThan(0);
    d.sim.issue({ do: 'kill', units: 'pen' });
    d.sim.issue({ do: 'face', units: 'tanks', facing: [0, -1] });
    d.run(12);
    expect(d.of('tanks')[0].heading).toBeCloseTo(-Math.PI / 2, 1);
  });

  test.each([
    [
      'a door',
      [
        [39, 0, 2, 28.88],
        [39, 31.12, 2, 28.88],
      ],
      [30, 15],
    ],
    [
      'a tunnel',
      [
        [36, 0, 8, 28.88],
        [36, 31.12, 8, 28.88],
      ],
      [31, 45],
    ],
    [
      'a diagonal gap',
      [
        [38, 30, 2, 30],
        [41.58, 0, 2, 28.42],
      ],
      [25, 40],
    ],
  ])('takes %s that is 12%% wider than itself, from one side, with a shunt or two', (_, rects, at) => {
    const run = driven({ map: mapOf(...rects), units: [tanks({ at, turnRadius: 5 })] }, [move([60, 40])]);
    expectDriven(run);
    expect(run.seconds).toBeLessThan(20);
    expect(run.shunts).toBeLessThan(5);
  });

  test.each([7, 17, 22])('does not go back for a tight gap that it has passed, in avenue %i', (seed) => {
    const random = createRandom(seed, 1);
    const treeAt = (x, y) => {
      const [radius, turn] = [nextBetween(random, 2.2, 2.7), nextBetween(random, 0, 1)];
      const angles = [0, 1, 2, 3, 4, 5].map((corner) => turn + (corner * Math.PI) / 3);
      return { polygon: angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]) };
    };
    const obstacles = Array.from({ length: 8 }, (_, at) => treeAt(9 + 3.3 * at, at % 2 ? 7.5 : 1.5));
    const units = [tanks({ at: [3, 4.5], radius: 0.5 })];
    const run = driven({ map: { size: [40, 9], obstacles }, units }, [move([38, 4.5])]);
    expectDriven(run);
    expect(run.seconds).toBeLessThan(16);
  });

  test('gets out of a corner, and backs out of an alley', () => {
    expectDriven(driven({ map: mapOf(), units: [tanks({ at: [1, 1], facing: [1, -1] })] }, [move([20, 20])]));
    const map = mapOf([0, 0, 30, 28.8], [0, 31.2, 30, 28.8]);
    const run = driven({ map, units: [tanks({ at: [3, 30], facing: [-1, 0] })] }, [move([45, 10])]);
    expectDriven(run);
    expect(run.shunts).toBeLessThan(4);
  });
});

describe('vehicles', () => {
  test('take a gap nearly as fast as walkers, and form up beyond it', () => {
    const run = throughGap({});
    expectDriven(run);
    expect(run.seconds / throughGap({ turnRadius: 0 }).seconds).toBeLessThan(1.5);
    expect(run.offHeading(0)).toBeLessThan(0.05);
    expect(run.sim.army.shapeQuality(run.sim.army.rowsOf('tanks')).distance).toBeLessThan(0.3);
  });

  test('turn about as one', () => {
    const run = driven({ units: [tanks({ count: 12, facing: [-1, 0] })] }, [move([70, 30])]);
    expectDriven(run);
    expect(run.shunts).toBeLessThan(3);
  });

  test('make way for friends, and go back', () => {
    const run = driven(
      { units: [tanks({ count: 4 }), tanks({ name: 'idle', count: 16, at: [40, 30], facing: [0, 1] })] },
      [move([65, 30])],
    );
    expectDriven(run);
    run.run(10);
    expect(apart(run.centre('idle'), { x: 40, y: 30 })).toBeLessThan(0.3);
    expect(
      run.of('idle').every(({ speed, heading }) => speed === 0 && Math.abs(heading - Math.PI / 2) < 0.05),
    ).toBe(true);
  });

  test('go wide round their own front, and turn in to face a building', () => {
    const map = { size: [90, 60], obstacles: [{ name: 'keep', rect: [50, 26, 8, 8] }] };
    const d = drill({ map, units: [tanks({ count: 12 })] }, [
      { do: 'approach', units: 'tanks', obstacle: 'keep', range: 0.4 },
    ]);
    d.run(20);
    for (const { x, y, heading, speed } of d.of('tanks')) {
      const [dx, dy] = [Math.min(58, Math.max(50, x)) - x, Math.min(34, Math.max(26, y)) - y];
      expect(Math.hypot(dx, dy) + speed).toBeLessThan(1.4);
      expect(Math.cos(heading - Math.atan2(dy, dx))).toBeGreaterThan(0.85);
    }
  });

  test('keep their speed while their turning radius is tuned', () => {
    const d = drill({ units: [tanks()] }, [move([60, 45])]);
    d.run(13, () => d.sim.issue({ do: 'tuneUnits', units: 'tanks', turnRadius: 3 + d.sim.time / 10 }));
    expect(apart(d.centre('tanks'), { x: 60, y: 45 })).toBeLessThan(0.3);
  });

  test('go on identically from a save in mid-manoeuvre', () => {
    const { sim, run } = drill({ units: [tanks({ count: 6 })] }, [move([24, 34], [-1, 0])]);
    run(1.5);
    const loaded = Simulation.load(JSON.parse(JSON.stringify(sim.save())));
    for (let tick = 0; tick < 300; tick++) for (const each of [sim, loaded]) each.step();
    expect(loaded.hash()).toBe(sim.hash());
  });
});

describe.each([0, 3])('face, with a turning radius of %i', (turnRadius) => {
  const units = [tanks({ count: 6, turnRadius })];

  test('turns each to a point where it stands, even if repeated on every tick', () => {
    const d = drill({ units });
    const before = d.of('tanks');
    d.run(10, () => d.sim.issue({ do: 'face', units: 'tanks', toward: [0, 50] }));
    for (const [at, unit] of d.of('tanks').entries()) {
      expect(apart(unit, before[at])).toBeLessThan(0.5);
      expect(unit.heading).toBeCloseTo(Math.atan2(50 - unit.y, -unit.x), 1);
      expect(unit.speed).toBe(0);
    }
  });

  test('waits its turn in the queue, and makes the next order wait', () => {
    const d = drill({ units }, [
      move([35, 30]),
      { do: 'face', units: 'tanks', facing: [0, -1], queue: true },
      { ...move([50, 30]), queue: true },
    ]);
    const isNorth = ({ heading }) => Math.abs(heading + Math.PI / 2) < 0.05;
    expect(d.run(20, () => d.of('tanks').every(isNorth))).toBe(true);
    expect(d.centre('tanks').x).toBeCloseTo(35, 0);
    expect(d.arrive('tanks', 20)).toBe(true);
    expect(d.centre('tanks').x).toBeCloseTo(50, 0);
  });

  test('leaves holders holding, and is kept by the lasting part of a save', () => {
    const { sim } = drill({ units }, [
      { do: 'hold', units: 'tanks' },
      { do: 'face', units: 'tanks', facing: [0, 1] },
    ]);
    const loaded = Simulation.load(JSON.parse(JSON.stringify(sim.save({ exact: false }))));
    while (loaded.time < 8) loaded.step();
    expect(loaded.army.units.heading[0]).toBeCloseTo(Math.PI / 2, 1);
    expect(loaded.army.orderOf(0)).toEqual({ do: 'hold' });
  });
});

test('a column that stands waiting at a passage makes way for the one that comes out of it', () => {
  const column = (name, at, team) => ({ name, at, team, count: 8, turnRadius: 1.25 });
  const { arrive } = drill(
    {
      map: { size: [50, 24], obstacles: [{ rect: [22, 0, 6, 11] }, { rect: [22, 13, 6, 11] }] },
      units: [column('a', [15, 12], 0), column('b', [36, 15], 1)],
    },
    [
      { do: 'move', units: 'a', to: [44, 12] },
      { do: 'move', units: 'b', to: [6, 12] },
    ],
  );
  expect(arrive(['a', 'b'], 80)).toBe(true);
});
