import { expect, test } from 'vitest';
import { buildNavMesh } from '../../../src/sim/ground/build-nav-mesh.ts';
import { BruteForce } from './brute-force.ts';
import { FineGrid, trials } from './fine-grid.ts';
import { meshFaults } from './invariants.ts';
import { KINDS, randomGround, seeds } from './random-maps.ts';

const at = (x, y) => ({ x, y });
const field = (more) => buildNavMesh({ size: [100, 60], ...more });
const road = { patches: [{ surface: 'road', rect: [0, 10, 100, 4] }], surfaces: { road: 2 } };
const wall = { rect: [49, 0, 2, 60] };

test("a path bends by Snell's law where the surface changes", () => {
  const navMesh = field({ patches: [{ surface: 'mud', rect: [50, 0, 50, 60] }], surfaces: { mud: 0.5 } });
  const { points, cost } = navMesh.findPath(at(10, 5), at(90, 55));
  const [a, b, c] = points;
  const [first, second] = [Math.hypot(b.x - a.x, b.y - a.y), Math.hypot(c.x - b.x, c.y - b.y)];
  expect(points).toHaveLength(3);
  expect((b.y - a.y) / first / ((c.y - b.y) / second)).toBeCloseTo(2, 1);
  expect(cost).toBeCloseTo(first + 2 * second, 3);
});

test('it skirts mud, and wades when that is quicker or the kind does not mind', () => {
  const navMesh = field({ patches: [{ surface: 'mud', rect: [40, 20, 20, 20] }], surfaces: { mud: 0.3 } });
  const across = (options) => navMesh.findPath(at(10, 30), at(90, 30), options);
  expect(across().cost).toBeCloseTo(20 + 2 * Math.hypot(30, 10), 2);
  expect(across({ speed: 4 }).cost).toBeCloseTo(across().cost / 4);
  expect(across({ surfaces: { mud: 0.95 } })).toMatchObject({
    length: 80,
    cost: expect.closeTo(60 + 20 / 0.95),
  });
  expect(navMesh.costAlong(at(10, 30), at(90, 30))).toBeCloseTo(60 + 20 / 0.3);
});

test('a formation takes the middle of a road and narrows to it, but not when it only crosses one', () => {
  const navMesh = field(road);
  const group = { width: 1, preferredWidth: 16 };
  const { points, left, right } = navMesh.findPath(at(5, 25), at(95, 25), group);
  const middle = points.findIndex(({ x }) => x > 40);
  expect(points[middle].y).toBeCloseTo(12, 0);
  expect(left[middle] + right[middle]).toBeCloseTo(4, 1);
  expect(
    Math.min(...navMesh.findPath(at(5, 25), at(95, 25), { ...group, narrowToSurfaces: false }).right),
  ).toBeGreaterThan(4);
  const crossing = navMesh.findPath(at(50, 3), at(50, 50), group);
  expect(Math.min(...crossing.left, ...crossing.right)).toBe(16);
});

test('walkers, boats, flyers and teams each have their own walls', () => {
  const navMesh = field({
    obstacles: [{ rect: [20, 0, 2, 60], openTo: [1, 'key'] }],
    patches: [
      { surface: 'water', rect: [45, 0, 10, 60] },
      { surface: 'ford', rect: [45, 40, 10, 3] },
    ],
    surfaces: { water: 0 },
  });
  const status = (from, to, options) => navMesh.findPath(from, to, options).status;
  expect([2, 4].map((width) => status(at(30, 5), at(70, 5), { width }))).toEqual(['found', 'cutOff']);
  const kinds = [{}, { team: 0 }, { team: 1 }, { pass: 'key' }, { flies: true }];
  expect(kinds.map((kind) => status(at(5, 5), at(30, 5), kind))).toEqual([
    'cutOff',
    'cutOff',
    'found',
    'found',
    'found',
  ]);
  const boat = { surfaces: { water: 1, ground: 0 }, width: 2 };
  expect([status(at(50, 5), at(50, 55), boat), status(at(50, 5), at(70, 5), boat)]).toEqual([
    'found',
    'goalInWall',
  ]);
  expect(navMesh.forKind({ team: 0 })).toBe(navMesh);
  expect(() => navMesh.findPath(at(0, 0), at(1, 1), { surfaces: { mud: -1 } })).toThrow(/surfaces.mud/);
  expect(() => navMesh.findPath(at(0, 0), at(1, 1), { speed: 0 })).toThrow(/speed/);
});

test('a link is taken when it is quicker at the speed given', () => {
  const navMesh = field({ links: [{ name: 'ferry', from: [20, 30], to: [80, 30], seconds: 20 }] });
  const across = (options) => navMesh.findPath(at(90, 30), at(10, 30), options);
  expect(across({ speed: 2 })).toMatchObject({
    points: [at(90, 30), at(80, 30), at(20, 30), at(10, 30)],
    links: [{ index: 1, link: { name: 'ferry' } }],
    length: 20,
    cost: 30,
  });
  for (const options of [{ speed: 4 }, { links: false }, { links: ({ name }) => name !== 'ferry' }])
    expect(across(options).links).toBeUndefined();
});

test('a one-way link joins two regions in one direction', () => {
  const navMesh = field({
    obstacles: [wall, { rect: [80, 0, 2, 60] }],
    links: [{ from: [49, 30], to: [55, 30], oneWay: true }],
  });
  const [west, east, beyond] = [at(10, 10), at(70, 10), at(90, 10)];
  expect([navMesh.isReachable(west, east, 2), navMesh.isReachable(east, west, 2)]).toEqual([true, false]);
  expect(navMesh.onFoot.isReachable(west, east)).toBe(false);
  expect(navMesh.nearestPoint(beyond, { width: 2, reachableFrom: west }).x).toBeCloseTo(79);
  const path = navMesh.findPath(west, beyond, { width: 2 });
  expect([path.status, path.links.length, path.points.at(-1).x]).toEqual(['cutOff', 1, expect.closeTo(79)]);
});

test.each(KINDS)('on random %s with surfaces, gates and links, meshes are sound and paths clear', (kind) => {
  for (const seed of seeds(4)) {
    const { map, unit, point, real } = randomGround(kind, seed);
    const navMesh = buildNavMesh(map, unit);
    const truth = new BruteForce(map, unit);
    expect(meshFaults(navMesh, map, Array.from({ length: 10 }, point), unit), `seed ${seed}`).toEqual([]);
    for (let query = 0; query < 9; query++) {
      const [start, goal, width] = [point(), point(), query % 3 === 0 ? 0 : real(0.1, 3)];
      const path = navMesh.findPath(start, goal, { width, preferredWidth: query % 2 ? real(2, 10) : 0 });
      const about = `seed ${seed}, query ${query}`;
      expect(navMesh.isReachable(start, goal, width), about).toBe(path.status === 'found');
      if (path.status === 'noRoom') continue;
      expect(truth.clearanceOfPath(path.points, path.links), about).toBeGreaterThan(width / 2 - 2e-5);
      expect(Math.abs(truth.timeOfPath(path) - path.cost), about).toBeLessThan(0.03 * path.cost + 1e-3);
    }
  }
});

test.each([0, 1])('paths of width %d are about as quick as the best on a fine grid', (width) => {
  const ratios = ['boxes', 'polygons'].flatMap((kind) =>
    seeds(1).flatMap((seed) => {
      const ground = randomGround(kind, 2 * seed + 4 + width);
      const truth = new BruteForce(ground.map, ground.unit);
      return [...trials(ground, buildNavMesh(ground.map), new FineGrid(truth, 100, width / 2), width, 30)]
        .filter(({ quickest }) => quickest < Infinity)
        .map(({ path, quickest }) =>
          path.status === 'found' ? truth.timeOfPath(path) / quickest : Infinity,
        );
    }),
  );
  expect(ratios.length).toBeGreaterThan(20);
  expect(Math.max(...ratios)).toBeLessThan(1.18);
});

test('a body takes the other side of a block that would push it off a road', () => {
  const navMesh = field({
    obstacles: [{ rect: [48, 29.2, 4, 2.8] }],
    patches: [{ surface: 'road', rect: [0, 28.6, 100, 8] }],
    surfaces: { ground: 0.2 },
  });
  const { length, cost } = navMesh.findPath(at(42, 30), at(58, 30), { width: 2 });
  expect(cost).toBeCloseTo(length);
});

test('a body that a wall pushes onto a corner of mud soon leaves it again', () => {
  const polygon = [
    [50, 0.1],
    [90, 12],
    [90, 60],
    [10, 60],
    [10, 12],
  ];
  const navMesh = field({ patches: [{ surface: 'mud', polygon }], surfaces: { mud: 0.2 } });
  const { length, cost } = navMesh.findPath(at(9, 12), at(91, 12), { width: 0.6 });
  expect(cost / length).toBeLessThan(1.18);
});

test('among blocks beside a road, the path of a formation has no loops or hooks', () => {
  const { map, unit } = randomGround('grid', 113);
  const group = { width: 1, preferredWidth: 8, links: false };
  const { points } = buildNavMesh(map, unit).findPath(at(36.1, 10.6), at(14.4, 29.6), group);
  const headings = points
    .slice(1)
    .map(({ x, y }, index) => Math.atan2(y - points[index].y, x - points[index].x));
  const turns = headings.slice(1).map((heading, index) => Math.acos(Math.cos(heading - headings[index])));
  expect(turns.reduce((a, b) => a + b)).toBeLessThan(3 * Math.PI);
});

test('of many links, those of the quickest way are taken', () => {
  const { real } = randomGround('boxes', 2);
  const links = Array.from({ length: 60 }, () => {
    const [from, to] = [0, 1].map(() => [real(0, 100), real(0, 60)]);
    return { from, to, seconds: real(0, 8), oneWay: true };
  });
  const navMesh = field({ links });
  const walk = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
  for (let query = 0; query < 10; query++) {
    const [start, goal] = [0, 1].map(() => [real(0, 100), real(0, 60)]);
    let times = links.map(() => Infinity);
    const timeTo = (end) =>
      Math.min(walk(start, end), ...links.map(({ to }, index) => times[index] + walk(to, end)));
    for (let hop = 0; hop < 12; hop++) times = links.map(({ from, seconds }) => timeTo(from) + seconds);
    expect(navMesh.findPath(at(...start), at(...goal)).cost).toBeCloseTo(timeTo(goal), 6);
  }
});

test('ground 32 times the size gives the same paths at 32 times the speed', () => {
  const [small, large] = [1, 32].map((scale) => {
    const { map, unit, point } = randomGround('mixed', 2, scale);
    const navMesh = buildNavMesh(map, unit);
    return Array.from(
      { length: 20 },
      () => navMesh.findPath(point(), point(), { width: scale, speed: scale }).cost,
    );
  });
  expect(large).toEqual(small.map((cost) => expect.closeTo(cost, 6)));
});
