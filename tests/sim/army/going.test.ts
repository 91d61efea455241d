import { expect, test } from 'vitest';
import { buildNavMesh } from '../../../src/index.ts';
import { apart, drill } from './drill.ts';

const GATED = {
  size: [50, 24],
  obstacles: [{ rect: [30, 0, 2, 10] }, { rect: [30, 14, 2, 10] }, { rect: [30, 10, 2, 4], openTo: [0] }],
};

function behindStrangers() {
  const field = drill(
    {
      map: GATED,
      units: [
        { name: 'friends', count: 9, at: [5, 5] },
        { name: 'strangers', count: 9, at: [25, 12], team: 1 },
      ],
    },
    [{ do: 'move', units: 'strangers', to: [44, 12] }],
  );
  field.run(5);
  return field;
}

test('strangers who wait at a gate that is shut to them let its owners by, and wait on', () => {
  const { sim, of, centre, arrive } = behindStrangers();
  const before = centre('strangers');
  sim.issue({ do: 'move', units: 'friends', to: [44, 12] });
  expect(arrive('friends', 20)).toBe(true);
  expect(of('strangers').every(({ x }) => x < 30)).toBe(true);
  expect(apart(centre('strangers'), before)).toBeLessThan(1);
});

test('those who hold there do not', () => {
  const { sim, of, run } = behindStrangers();
  sim.issue({ do: 'hold', units: 'strangers' });
  sim.issue({ do: 'move', units: 'friends', to: [44, 12] });
  run(12);
  expect(of('friends').every(({ x }) => x < 30)).toBe(true);
});

test('mud far from the way leaves the swing round a corner as it was', () => {
  const trailOn = (patches) => {
    const map = { size: [70, 50], obstacles: [{ rect: [30, 0, 6, 30] }], surfaces: { mud: 0.3 }, patches };
    const { centre, run } = drill({ map, units: [{ name: 'line', count: 12, at: [10, 12] }] }, [
      { do: 'move', units: 'line', to: [58, 12], formation: { shape: 'line', width: 16 } },
    ]);
    return Array.from({ length: 16 }, () => (run(1), centre('line')));
  };
  const [plain, muddy] = [[], [{ surface: 'mud', rect: [66, 46, 3, 3] }]].map(trailOn);
  expect(Math.max(...plain.map((point, at) => apart(point, muddy[at])))).toBeLessThan(0.3);
});

const STRIP = {
  size: [70, 60],
  surfaces: { mud: 0.3 },
  patches: [{ surface: 'mud', rect: [34, 12, 2, 36] }],
};

test('a deep body goes round a strip of mud that a shallow one crosses', () => {
  const navMesh = buildNavMesh(STRIP);
  const costAt = (depth) => navMesh.findPath({ x: 5, y: 30 }, { x: 65, y: 30 }, { width: 1, depth }).cost;
  expect(costAt(1)).toBeCloseTo(58 + 2 / 0.3, 1);
  expect(costAt(10)).toBeCloseTo(2 + 2 * Math.hypot(29, 18), 0);
});

test('so does a deep formation', () => {
  const { of, run, hasArrived } = drill({ map: STRIP, units: [{ name: 'ring', count: 16, at: [8, 30] }] }, [
    { do: 'move', units: 'ring', to: [62, 30], formation: { shape: 'circle', radius: 5 } },
  ]);
  let furthest = 0;
  run(30, () => {
    for (const { x, y } of of('ring'))
      if (x > 34 && x < 36) furthest = Math.max(furthest, 18 - Math.abs(y - 30));
  });
  expect(hasArrived('ring')).toBe(true);
  expect(furthest).toBeLessThan(1);
});

test('one member who brushes mud does not slow the whole shape', () => {
  const { sim, of, centre, run } = drill(
    {
      map: { size: [90, 40], surfaces: { mud: 0.1 }, patches: [{ surface: 'mud', rect: [30, 0, 30, 14] }] },
      units: [{ name: 'line', count: 9, at: [8, 20] }],
    },
    [{ do: 'move', units: 'line', to: [85, 20], formation: { shape: 'line', width: 10 } }],
  );
  run(9);
  const { x } = centre('line');
  const wing = of('line').reduce((best, { y }, at, all) => (y < all[best].y ? at : best), 0);
  sim.issue({ do: 'knock', units: [wing], by: [0, 13.5 - of('line')[wing].y] });
  run(2);
  expect(centre('line').x - x).toBeGreaterThan(4.5);
});

test.each([
  [4, true],
  [80, false],
])('%i units take a link that saves one of them 2 s: %s', (count, takes) => {
  const map = { size: [60, 30], links: [{ from: [24, 15], to: [34, 15], seconds: 1 }] };
  const { arrive, heard } = drill({ map, units: [{ name: 'all', count, at: [10, 15], speed: 3.5 }] }, [
    { do: 'move', units: 'all', to: [50, 15] },
  ]);
  expect(arrive('all', 15)).toBe(true);
  expect(heard().includes('linkEntered')).toBe(takes);
});

test('a lone unit takes a sharp bend off a road in its stride', () => {
  const map = {
    size: [80, 50],
    surfaces: { mud: 0.3, road: 1.6, water: 0, sand: 0.6 },
    patches: [
      {
        surface: 'mud',
        polygon: [
          [42.2, 17.4],
          [43.3, 23.9],
          [44, 33.7],
          [34.4, 31.8],
          [28.6, 27],
          [27.8, 18.7],
          [35.6, 17],
        ],
      },
      { surface: 'road', rect: [9.8, 4.6, 33.9, 2.3] },
      {
        surface: 'mud',
        polygon: [
          [42.4, 15],
          [41.2, 4.3],
          [38.1, -3],
          [45.7, -6.6],
          [53.9, -5],
          [59.5, 3.6],
          [50.1, 7.5],
        ],
      },
      {
        surface: 'water',
        polygon: [
          [33.6, 0.1],
          [36.6, -0.9],
          [40.8, 1.6],
          [37.7, 5.5],
          [34.3, 5.3],
          [32.2, 4.1],
          [29.2, 0.9],
        ],
      },
      { surface: 'road', rect: [14.6, 30.3, 51.1, 4.6] },
      {
        surface: 'sand',
        polygon: [
          [52, 20.3],
          [57.3, 25.7],
          [58.3, 30.4],
          [59.2, 39.2],
          [49.4, 41],
          [43.7, 33.4],
          [43, 23.7],
        ],
      },
    ],
    obstacles: [
      { rect: [50, 20.5, 4.5, 7.7] },
      { rect: [61.9, 15.1, 5, 12.3] },
      { rect: [13.7, 31.3, 4.3, 7.6] },
    ],
  };
  const [from, to] = [
    { x: 3.125, y: 6.125 },
    { x: 76.125, y: 20.125 },
  ];
  const { sim, arrive } = drill(
    { map, units: [{ positions: [[from.x, from.y]], radius: 0.3, speed: 3.5 }] },
    [{ do: 'move', units: [0], to: [to.x, to.y] }],
  );
  const { cost } = sim.ground.navMesh.findPath(from, to, { width: 0.6, speed: 3.5 });
  expect(arrive([0], 1.08 * cost)).toBe(true);
});

test('with no map a patch still slows units, and one that would bar them is refused whole', () => {
  const { sim, run, centre, arrive } = drill(
    { units: [{ name: 'blue', count: 9, at: [0, 0], surfaces: { mud: 0.5, water: 0 } }] },
    [
      { do: 'addPatch', surface: 'mud', rect: [5, -50, 30, 100] },
      { do: 'move', units: 'blue', to: [45, 0] },
    ],
  );
  run(6);
  const { x } = centre('blue');
  run(4);
  expect((centre('blue').x - x) / 4).toBeCloseTo(3.5 / 2, 0);
  const hash = sim.hash();
  for (const command of [
    { do: 'addPatch', surface: 'water', rect: [36, -50, 2, 100] },
    { do: 'tuneUnits', units: 'blue', surfaces: { mud: 0 } },
    { do: 'spawn', at: [0, 9], surfaces: { mud: 0 } },
  ])
    expect(() => sim.issue(command)).toThrow(/to bar "\w+" needs a map/);
  expect(sim.hash()).toBe(hash);
  expect(arrive('blue', 30)).toBe(true);
});
