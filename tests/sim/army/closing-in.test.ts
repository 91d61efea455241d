import { expect, test } from 'vitest';
import { apart, drill } from './drill.ts';

const attack = { do: 'approach', units: 'blue', target: 'red', range: 0.2 };

test.each([
  ['one on foot', { count: 1 }],
  ['three on foot', { count: 3 }],
  ['a tank', { count: 1, radius: 1, turnRadius: 3 }],
])('a unit keeps to its way with %s running beside it', (_, chasers) => {
  const units = [
    { name: 'blue', at: [15, 10], speed: 7, ...chasers },
    { name: 'red', team: 1, positions: [[30, 30]] },
  ];
  const { of, run } = drill({ units }, [attack, { do: 'move', units: 'red', to: [90, 30] }]);
  run(12);
  const [[chaser], [target]] = [of('blue'), of('red')];
  expect(apart(chaser, target)).toBeLessThan(3);
  expect(Math.abs(target.y - 30)).toBeLessThan(1);
});

test('chasers go round their own front, and close on a slower target', () => {
  const units = [
    { name: 'blue', count: 12, at: [12, 30], speed: 7 },
    { name: 'red', team: 1, positions: [[23, 30]] },
  ];
  const { of, run } = drill({ units }, [attack, { do: 'move', units: 'red', to: [130, 30] }]);
  run(18);
  const [target] = of('red');
  expect(of('blue').filter((own) => apart(own, target) <= 1.2).length).toBeGreaterThanOrEqual(4);
  expect(of('blue').some(({ x }) => x > target.x + 0.5)).toBe(true);
});

test.each([1, 32])('archers do not stop in a door that friends have yet to pass, at scale %i', (scale) => {
  const times = (lengths) => lengths.map((length) => length * scale);
  const body = { radius: 0.5 * scale, speed: 3.5 * scale };
  const obstacles = [0, 16].map((y) => ({ rect: times([20, y, 2, 14]) }));
  const units = [
    { name: 'blue', count: 16, at: times([10, 15]), ...body },
    { name: 'red', team: 1, positions: [times([28, 15])], ...body },
  ];
  const map = { size: times([40, 30]), obstacles };
  const { of, run } = drill({ map, units }, [{ ...attack, range: 5 * scale }]);
  run(15);
  const [target] = of('red');
  expect(of('blue').filter((own) => apart(own, target) <= 6 * scale).length).toBeGreaterThanOrEqual(14);
});

test.each([1, 32])(
  'fighters in a canyon stop an army that wants to pass, and all come to rest, at scale %i',
  (scale) => {
    const times = (lengths) => lengths.map((length) => length * scale);
    const army = { count: 30, columns: 5, radius: 0.5 * scale, speed: 3.5 * scale };
    const units = [
      { name: 'blue', at: times([15, 4]), ...army },
      { name: 'red', team: 1, at: times([38, 4]), ...army },
    ];
    const { of, run, heard } = drill({ map: { size: times([50, 8]) }, units }, [
      { ...attack, range: 0.2 * scale },
      { do: 'move', units: 'red', to: times([5, 4]) },
    ]);
    run(16);
    const [blue, red] = ['blue', 'red'].map((name) => of(name).map(({ x }) => x / scale));
    expect(Math.min(...red)).toBeGreaterThan(Math.max(...blue) - 3);
    expect(heard()).toContain('blocked');
    expect(heard()).not.toContain('arrived');
    expect(of(['blue', 'red']).filter(({ speed }) => speed > 0)).toEqual([]);
  },
);

test.each([2, 19])(
  'a halted army does not make for a gap that attackers are closing, with seed %i',
  (seed) => {
    const army = { count: 60, columns: 7 + (seed % 4), jitter: 0.2 };
    const units = [
      { name: 'blue', at: [20, 7], ...army },
      { name: 'red', team: 1, at: [50, 7], ...army },
    ];
    const { sim, of, run, heard, arrive } = drill({ seed, map: { size: [70, 14] }, units }, [
      attack,
      { do: 'move', units: 'red', to: [6, 7] },
    ]);
    run(24);
    expect(heard()).toContain('blocked');
    expect(of('red').filter(({ x }) => x < 30 || x > 47)).toEqual([]);
    sim.issue({ do: 'kill', units: 'blue' });
    expect(arrive('red')).toBe(true);
  },
);

test('two charges whose files do not line up fill the width of a canyon', () => {
  const units = [
    { name: 'blue', count: 36, columns: 4, at: [10, 7], spacing: 1.4 },
    { name: 'red', team: 1, count: 36, columns: 4, at: [30, 7.2], spacing: 1.5 },
  ];
  const { of, run } = drill({ map: { size: [40, 14] }, units }, [
    attack,
    { ...attack, units: 'red', target: 'blue' },
  ]);
  run(12);
  const front = (own, other) => of(own).filter((one) => of(other).some((each) => apart(one, each) <= 1.2));
  expect(front('blue', 'red').length).toBeGreaterThanOrEqual(12);
  expect(front('red', 'blue').length).toBeGreaterThanOrEqual(12);
});

test.each([
  [50, 0.3, 4, 1],
  [40, 0.4, 3, 1.2],
])(
  '%i small ones surround a slow giant that wants to pass, and do not drive it off',
  (count, radius, size, speed) => {
    const units = [
      { name: 'blue', count, radius, at: [12, 30] },
      { name: 'red', team: 1, positions: [[50, 30]], radius: size, speed },
    ];
    const { of, run, heard } = drill({ map: { size: [120, 60] }, units }, [
      attack,
      { do: 'move', units: 'red', to: [10, 20] },
    ]);
    run(30);
    expect(of('red')[0].x).toBeLessThan(53);
    expect(heard()).toContain('blocked');
  },
);

test('the first into a courtyard go furthest in, and so leave room for the rest', () => {
  const polygon = [
    [17, 12],
    [23.5, 12],
    [23.5, 18],
    [21.5, 18],
    [21.5, 14],
    [19, 14],
    [19, 18],
    [17, 18],
  ];
  const map = { size: [40, 40], obstacles: [{ name: 'keep', polygon }] };
  const { of, run } = drill({ map, units: [{ name: 'blue', count: 40, at: [20, 30] }] }, [
    { do: 'approach', units: 'blue', obstacle: 'keep', range: 0.2 },
  ]);
  run(10);
  const isInside = ({ x, y }) => x > 19 && x < 21.5 && y > 14 && y < 18;
  expect(of('blue').filter(isInside).length).toBeGreaterThanOrEqual(6);
});

test('the first through a gap in a ring of guards does not stop in it', () => {
  const positions = Array.from({ length: 14 }, (_, at) => 0.46 + 0.4125 * at).map((angle) => [
    2.6 * Math.cos(angle),
    2.6 * Math.sin(angle),
  ]);
  const units = [
    { name: 'blue', count: 10, at: [12, 3] },
    { name: 'red', team: 1, positions: [[0, 0]] },
    { name: 'guards', team: 1, positions },
  ];
  const { of, run } = drill({ units }, [attack]);
  run(8);
  expect(of('blue').filter((own) => apart(own, { x: 0, y: 0 }) <= 1.2).length).toBeGreaterThanOrEqual(5);
});

test('a chase of one second takes little longer than the ideal', () => {
  const units = [
    { name: 'blue', positions: [[0, 0]], speed: 7 },
    { name: 'red', team: 1, positions: [[4.7, 0]] },
  ];
  const { of, run } = drill({ units }, [{ do: 'move', units: 'red', to: [90, 0] }, attack]);
  expect(run(1.15, () => apart(of('blue')[0], of('red')[0]) <= 1.2)).toBe(true);
});

test('spreading out costs workers few trips between buildings that stand corner to corner', () => {
  const obstacles = [
    { name: 'base', rect: [10, 20, 6, 6] },
    { name: 'mine', rect: [24, 12, 3, 3] },
  ];
  const fewestLegs = (count) => {
    const units = [{ name: 'blue', count, at: [20, 18], spacing: 0.1, solid: false }];
    const { sim, run } = drill({ map: { size: [40, 40], obstacles }, units });
    const legs = Array(count).fill(0);
    const send = (id) => sim.issue({ do: 'approach', units: id, obstacle: obstacles[legs[id]++ % 2].name });
    legs.forEach((_, id) => send(id));
    run(30, () => sim.events.flatMap((event) => (event.type === 'inRange' ? event.units : [])).forEach(send));
    return Math.min(...legs);
  };
  expect(fewestLegs(10)).toBeGreaterThanOrEqual(0.85 * fewestLegs(1));
});
