import { describe, expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { apart, drill, mean } from './drill.ts';

const wall = (gap) => [{ rect: [29, 0, 2, 20 - gap / 2] }, { rect: [29, 20 + gap / 2, 2, 20 - gap / 2] }];
const closest = (units) => Math.min(...units.flatMap((a, at) => units.slice(0, at).map((b) => apart(a, b))));

/** Runs, and gives the longest step that any took, as a speed. */
function fastestOver({ of, run }, name, seconds) {
  let [last, fastest] = [of(name), 0];
  run(seconds, () => {
    const now = of(name);
    fastest = Math.max(fastest, ...now.map((unit, at) => 60 * apart(unit, last[at])));
    last = now;
  });
  return fastest;
}

describe('tuneUnits', () => {
  test('slows and hastens a marching formation at once, and keeps its order', () => {
    const d = drill({ units: [{ name: 'a', count: 12, at: [0, 0] }] }, [
      { do: 'move', units: 'a', to: [60, 0], formation: { shape: 'line', ranks: 2 } },
    ]);
    d.run(4);
    d.sim.issue({ do: 'tuneUnits', units: 'a', speed: 1 });
    expect(fastestOver(d, 'a', 2)).toBeLessThan(1.0001);
    d.sim.issue({ do: 'tuneUnits', units: 'a', speed: 7 });
    d.run(0.5);
    expect(mean(d.of('a').map(({ speed }) => speed))).toBeGreaterThan(6.3);
    d.sim.issue({ do: 'tuneUnits', units: 3, speed: 2 });
    d.run(1);
    expect(mean(d.of('a').map(({ speed }) => speed))).toBeLessThan(2.2);
    expect(d.arrive('a')).toBe(true);
    d.run(1);
    expect(d.heard()).toEqual(['arrived']);
  });

  test('does not take a long slow for a jam', () => {
    const d = drill({ tickRate: 10, units: [{ name: 'a', count: 2, at: [0, 0], speed: 20 }] }, [
      { do: 'move', units: 'a', to: [90, 0] },
    ]);
    d.run(0.5);
    d.sim.issue({ do: 'tuneUnits', units: 'a', speed: 0.4 });
    expect(d.arrive('a', 300)).toBe(true);
    expect(d.heard()).not.toContain('blocked');
  });

  test.each([
    ['grow in a block', { count: 64, at: [20, 20] }, { radius: 1 }, 2],
    ['grow in a corner', { count: 9, at: [2, 2] }, { radius: 1.2 }, 2.4],
    ['outgrow a door', { at: [30, 20.1] }, { radius: 1 }, 2, wall(1.4)],
    ['turn solid on one spot', { positions: Array(20).fill([20, 20]), solid: false }, { solid: true }, 1],
  ])('those that %s walk apart and rest', (_, set, change, width, obstacles = []) => {
    const d = drill({ map: { size: [40, 40], obstacles }, units: [{ name: 'a', ...set }] });
    d.run(0.1);
    d.sim.issue({ do: 'tuneUnits', units: 'a', ...change });
    expect(fastestOver(d, 'a', 6)).toBeLessThan(3.5001);
    expect(closest(d.of('a'))).toBeGreaterThan(0.98 * width);
    expect(Math.min(...d.of('a').flatMap(({ x, y }) => [x, y]))).toBeGreaterThan(0.49 * width);
    expect(fastestOver(d, 'a', 1)).toBe(0);
  });

  test('a unit that outgrows its door is blocked, and resumes when it shrinks', () => {
    const d = drill({ map: { size: [60, 40], obstacles: wall(2) }, units: [{ name: 'a', at: [5, 20] }] }, [
      { do: 'move', units: 'a', to: [50, 20] },
    ]);
    d.run(2);
    d.sim.issue({ do: 'tuneUnits', units: 'a', radius: 1.5 });
    d.run(1);
    expect(d.heard()).toEqual(['blocked']);
    d.run(8);
    d.sim.issue({ do: 'tuneUnits', units: 'a', radius: 0.5 });
    d.run(12);
    expect(d.heard()).toEqual(['blocked', 'resumed', 'arrived']);
  });

  test.each([[{ team: 0 }], [{ solid: false }]])(
    'a stranger in the door lets others by after %j',
    (change) => {
      const units = [
        { name: 'a', at: [20, 20] },
        { name: 'guard', at: [30, 20], team: 1 },
      ];
      const d = drill({ map: { size: [60, 40], obstacles: wall(2.4) }, units }, [
        { do: 'move', units: 'a', to: [50, 20] },
      ]);
      d.run(6);
      d.sim.issue({ do: 'tuneUnits', units: 'guard', ...change });
      d.run(14);
      expect(d.heard()).toEqual(['blocked', 'resumed', 'arrived']);
    },
  );

  test('is kept by saves, in the middle of spreading', () => {
    const { sim, run } = drill({ units: [{ name: 'a', count: 16, at: [0, 0] }] });
    sim.issue({ do: 'tuneUnits', units: [0, 1, 2, 5], radius: 1, name: 'big', role: 'heavy' });
    sim.issue({ do: 'tuneUnits', units: 15, solid: false, speed: 9 });
    run(0.1);
    const [exact, lasting] = [true, false].map((isExact) =>
      Simulation.load(JSON.parse(JSON.stringify(sim.save({ exact: isExact })))),
    );
    for (let tick = 0; tick < 180; tick++) for (const each of [sim, exact, lasting]) each.step();
    expect(exact.hash()).toBe(sim.hash());
    const { units } = lasting.army;
    const big = lasting.army.rowsOf('big').map((row) => ({ x: units.x[row], y: units.y[row] }));
    expect(big).toHaveLength(4);
    expect(closest(big)).toBeGreaterThan(1.96);
    expect([units.solid[15], units.topSpeed[15], units.role[5]]).toEqual([0, 9, 0]);
  });

  test('refuses what spawning would, and changes nothing', () => {
    const { sim } = drill({ map: { size: [10, 10] }, units: [{ count: 2, at: [5, 5] }] });
    const before = sim.hash();
    expect(() => sim.issue({ do: 'tuneUnits', units: 'units', team: 2, speed: 500 })).toThrow(/200 radii/);
    expect(() => sim.issue({ do: 'tuneUnits', units: 'units', radius: 6 })).toThrow(/no room/);
    expect(sim.hash()).toBe(before);
  });
});

describe.each([0, 2])('a speed of 0, with a turning radius of %i', (turnRadius) => {
  const units = [{ name: 'a', count: 6, at: [0, 0], turnRadius }];
  const tuned = (speed, which = 'a') => ({ do: 'tuneUnits', units: which, speed });
  const march = { do: 'move', units: 'a', to: [20, 0] };

  test('stops a group dead and in silence, and it goes on afterwards, even from a save', () => {
    const d = drill({ tickRate: 20, units }, [march, { ...march, to: [20, 15], queue: true }]);
    d.run(2);
    d.sim.issue(tuned(0));
    expect(fastestOver(d, 'a', 150)).toBe(0);
    expect(d.heard()).toEqual([]);
    expect(d.sim.army.orderOf(0)).toMatchObject({ do: 'move', to: [20, 0] });
    const loaded = Simulation.load(JSON.parse(JSON.stringify(d.sim.save({ exact: false }))));
    for (const sim of [d.sim, loaded]) sim.issue(tuned(3.5));
    d.run(25, () => void loaded.step());
    expect(d.heard()).toEqual(['arrived', 'arrived']);
    expect(d.hasArrived('a')).toBe(true);
    expect(loaded.army.arrivedShare(loaded.army.rowsOf('a'))).toBe(1);
  });

  test('does not hold up the rest or their queue, and it follows them when it can', () => {
    const d = drill({ units }, [march, { ...march, to: [20, 15], queue: true }]);
    d.run(2);
    d.sim.issue(tuned(0, 2));
    const [before] = d.of(2);
    expect(d.arrive([0, 1, 3, 4, 5], 30)).toBe(true);
    expect(d.of(2)[0]).toMatchObject({ x: before.x, y: before.y });
    expect(d.hasArrived(2)).toBe(false);
    d.sim.issue(tuned(3.5, 2));
    expect(d.arrive('a', 20)).toBe(true);
    expect(d.centre('a').y).toBeCloseTo(15, 0);
    expect(d.heard()).not.toContain('blocked');
  });

  test('leaves a fighter able to meet what comes to it, and to go after it later', () => {
    const d = drill(
      {
        units: [
          { ...units[0], count: 1 },
          { name: 'b', team: 1, at: [9, 0] },
        ],
      },
      [
        tuned(0),
        { do: 'approach', units: 'a', target: 'b', range: 1 },
        { do: 'move', units: 'b', to: [1.5, 0] },
      ],
    );
    d.run(4);
    expect(d.sim.army.targetOf(0)).toMatchObject({ unit: 1, inRange: true });
    d.sim.issue({ do: 'move', units: 'b', to: [9, 0] });
    expect(fastestOver(d, 'a', 4)).toBe(0);
    d.sim.issue(tuned(3.5));
    d.run(4);
    expect(d.heard().filter((type) => type !== 'arrived')).toEqual(['inRange', 'outOfRange', 'inRange']);
  });
});

describe('units that are not solid', () => {
  test('go straight through a wall of holders that blocks the rest of their order', () => {
    const units = [
      { name: 'ghost', at: [20, 20], solid: false },
      { name: 'man', at: [20, 20] },
      { name: 'guards', count: 4, columns: 1, spacing: 1, at: [30, 20], team: 1 },
    ];
    const d = drill({ map: { size: [60, 40], obstacles: wall(4) }, units }, [
      { do: 'hold', units: 'guards' },
      { do: 'move', units: ['ghost', 'man'], to: [50, 20] },
    ]);
    expect(d.of('man')).toEqual(d.of('ghost'));
    const guards = d.of('guards');
    d.run(10);
    expect(d.hasArrived('ghost')).toBe(true);
    expect(d.heard()).toEqual(['blocked', 'arrived']);
    expect(d.centre('man').x).toBeLessThan(30);
    expect(d.of('guards')).toEqual(guards);
  });
});
