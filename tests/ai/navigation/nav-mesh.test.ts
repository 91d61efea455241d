import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildNavMesh, parseMovingAiMap } from '../../../src/api/navigation.ts';
import { distance } from '../../../src/math/vector.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { InputError } from '../../../src/world/input-error.ts';
import { dataPath, testWithData } from '../../public-data.ts';
import { BruteForce } from './brute-force.ts';
import { crossesWall } from './grid-walls.ts';
import { meshFaults } from './invariants.ts';
import { randomMap, seeds } from './random-maps.ts';

const at = (x, y) => ({ x, y });
const square = (x, y, side) => [at(x, y), at(x + side, y), at(x + side, y + side), at(x, y + side)];
const mapOf = (size, ...rects) => ({ size, obstacles: rects.map((rect) => ({ rect })) });

/** A wall down x = 50 to 52, with gaps given as [top, height]. */
function walled(height, ...gaps) {
  const edges = [0, ...gaps.flatMap(([top, size]) => [top, top + size]), height];
  const rects = gaps
    .concat([[]])
    .map((_, part) => [50, edges[2 * part], 2, edges[2 * part + 1] - edges[2 * part]]);
  return mapOf([100, height], ...rects);
}

/** Where a path crosses the wall of `walled`. */
function crossingOf({ points }) {
  const index = points.findIndex(({ x }) => x > 51);
  const [a, b] = [points[index - 1], points[index]];
  return a.y + ((b.y - a.y) * (51 - a.x)) / (b.x - a.x);
}

describe('width', () => {
  test('a point bends exactly at the corners', () => {
    const path = buildNavMesh(mapOf([20, 20], [8, 0, 4, 15])).findPath(at(2, 7), at(18, 7));
    expect(path).toMatchObject({
      status: 'found',
      length: 24,
      points: [at(2, 7), at(8, 15), at(12, 15), at(18, 7)],
    });
  });

  test('one mesh sends a small body through the near gap and a large one through the far', () => {
    const navMesh = buildNavMesh(walled(60, [10, 2], [40, 5]));
    const through = (width) => navMesh.findPath(at(30, 11), at(70, 11), { width });
    expect(crossingOf(through(2))).toBeCloseTo(11);
    expect(crossingOf(through(2.01))).toBeGreaterThan(41);
    expect(crossingOf(through(5))).toBeCloseTo(42.5);
    expect(through(5.01).status).toBe('cutOff');
  });

  test('the gap between a spike and the middle of a long wall counts, though no corner faces it', () => {
    const navMesh = buildNavMesh({
      size: [100, 30],
      obstacles: [
        {
          polygon: [
            [40, 0],
            [60, 0],
            [47, 28],
          ],
        },
      ],
    });
    expect(navMesh.findPath(at(10, 10), at(90, 10), { width: 1.99 }).status).toBe('found');
    expect(navMesh.findPath(at(10, 10), at(90, 10), { width: 2.01 }).status).toBe('cutOff');
  });

  test('corners are rounded, not squared off', () => {
    const { points, length } = buildNavMesh(mapOf([40, 40], [10, 10, 30, 30])).findPath(
      at(6, 30),
      at(30, 6),
      { width: 8 },
    );
    expect(points.length).toBeGreaterThan(4);
    expect(length / (40 + 2 * Math.PI)).toBeCloseTo(1, 2);
  });

  test('nothing passes between cells that touch at a corner', () => {
    const navMesh = buildNavMesh({ grid: ['.@', '@.'] });
    expect(navMesh.findPath(at(0.5, 0.5), at(1.5, 1.5)).status).toBe('cutOff');
    expect(navMesh.castRay(at(0.5, 0.5), at(1.5, 1.5))).toBeCloseTo(0.5);
    expect(crossesWall(['.@', '@.'], [at(0.5, 0.5), at(1.5, 1.5)])).toBe(true);
    expect(buildNavMesh({ grid: ['.@', '..'] }).lineOfSight(at(0.5, 0.5), at(1.5, 1.5))).toBe(true);
  });

  test('slanted obstacles that abut leave no crack', () => {
    for (let angle = 0.05; angle < 0.7; angle += 0.05) {
      const turned = (x, y) => [
        20 + x * Math.cos(angle) - y * Math.sin(angle),
        20 + x * Math.sin(angle) + y * Math.cos(angle),
      ];
      const slab = (half, y) => ({
        polygon: [turned(-half, 0), turned(half, 0), turned(half, y), turned(-half, y)],
      });
      const navMesh = buildNavMesh({ size: [40, 40], obstacles: [slab(3, -50), slab(1, 50)] });
      expect(navMesh.isReachable(at(2, 20), at(38, 20))).toBe(false);
    }
  });
});

describe('a formation', () => {
  const group = { width: 1, preferredWidth: 20 };

  test('takes a wide gap that is near, and a narrow one if the wide is far', () => {
    const crossing = (wideAt) =>
      crossingOf(buildNavMesh(walled(250, [20, 3], [wideAt, 25])).findPath(at(20, 21), at(80, 21), group));
    expect(crossing(40)).toBeGreaterThan(49.9);
    expect(crossing(100)).toBeCloseTo(21.5);
  });

  test('is told of a gap before it gets there, and walks through its middle', () => {
    const { points, left, right } = buildNavMesh(walled(100, [48, 4])).findPath(
      at(21, 30),
      at(80, 50),
      group,
    );
    const beyond = points.findIndex(({ x }) => x > 51);
    for (const index of [beyond - 1, beyond])
      for (const side of [left, right]) expect(side[index]).toBeCloseTo(2, 1);
    expect([left.at(-1), right.at(-1)]).toEqual([20, 20]);
  });

  test('has its left and right as a walker sees them with y down', () => {
    const { left, right } = buildNavMesh({ size: [100, 20] }).findPath(at(10, 12), at(90, 12), {
      preferredWidth: 15,
    });
    expect([left[0], right[0]]).toEqual([12, 8]);
  });

  test('swings half its frontage clear of a corner', () => {
    const map = mapOf([100, 100], [50, 0, 2, 50]);
    const { points } = buildNavMesh(map).findPath(at(20, 30), at(80, 30), group);
    expect(new BruteForce(map).clearanceOfPath(points)).toBeCloseTo(10, 3);
  });

  test('flows round a pillar that it can straddle', () => {
    const navMesh = buildNavMesh(mapOf([100, 100], [49, 51, 2, 2]));
    const path = navMesh.findPath(at(25, 50), at(75, 50), { ...group, straddle: 10 });
    expect(path.length).toBeCloseTo(50);
    expect(Math.min(...path.left, ...path.right)).toBe(20);
    expect(navMesh.findPath(at(25, 50), at(75, 50), group).length).toBeGreaterThan(52);
  });

  test('has its portals cropped by its width', () => {
    const { raw, cropped } = buildNavMesh(walled(100, [48, 4])).portals(at(20, 20), at(80, 20), { width: 3 });
    const lengthOf = ({ ax, ay, bx, by }) => Math.hypot(bx - ax, by - ay);
    expect(Math.min(...raw.map(lengthOf))).toBe(4);
    raw.forEach((portal, index) => expect(lengthOf(cropped[index])).toBeCloseTo(lengthOf(portal) - 3));
  });
});

describe('ends that cannot be joined', () => {
  const navMesh = buildNavMesh(mapOf([100, 40], [20, 10, 10, 20], [70, 0, 2, 40]));

  test.each([
    ['goalInWall', at(5, 20), at(28, 20), at(5, 20), at(31, 20)],
    ['goalInWall', at(5, 20), at(19.5, 20), at(5, 20), at(19, 20)],
    ['goalOffMap', at(5, 20), at(-1e6, -1e6), at(5, 20), at(1, 1)],
    ['startInWall', at(21, 20), at(5, 20), at(19, 20), at(5, 20)],
    ['startOffMap', at(10, 55), at(5, 20), at(10, 39), at(5, 20)],
    ['cutOff', at(5, 20), at(90, 25), at(5, 20), at(69, 25)],
  ])('%s', (status, start, goal, first, last) => {
    const path = navMesh.findPath(start, goal, { width: 2 });
    expect(path.status).toBe(status);
    expect(distance(path.points[0], first) + distance(path.points.at(-1), last)).toBeLessThan(1e-3);
  });

  test('a body that fits nowhere stays where it is', () => {
    expect(navMesh.findPath(at(5, 5), at(9, 9), { width: 50 })).toMatchObject({
      status: 'noRoom',
      points: [at(5, 5)],
    });
    expect(navMesh.nearestPoint(at(5, 5), { width: 50 })).toBeUndefined();
    expect(buildNavMesh({ grid: ['@@'] }).findPath(at(0, 0), at(1, 1)).status).toBe('noRoom');
  });
});

test('obstacles to avoid count for one query only', () => {
  const navMesh = buildNavMesh(walled(60, [10, 2], [40, 5]));
  const cross = (avoid) => navMesh.findPath(at(30, 11), at(70, 11), { width: 1, avoid });
  expect(crossingOf(cross([square(49, 9, 4)]))).toBeGreaterThan(40);
  expect(cross([square(49, 9, 4), square(48, 39, 7)]).status).toBe('cutOff');
  expect(cross([]).length).toBe(40);
});

test('ground with no map is open everywhere, but for what a query avoids', () => {
  const { navMesh } = new Simulation().ground;
  expect(navMesh.findPath(at(-1e6, 0), at(1e6, 0), { width: 5 })).toMatchObject({
    status: 'found',
    length: 2e6,
  });
  expect(
    navMesh.findPath(at(0, 0), at(10, 0), { avoid: [square(3, -4, 8).map(({ x, y }) => at((x + 3) / 2, y))] })
      .length,
  ).toBeCloseTo(14);
});

test('a map 32 times the size gives the same paths, 32 times the size', () => {
  for (const seed of [1, 2, 4, 5]) {
    const [small, large] = [1, 32].map((scale) => {
      const { map, point } = randomMap('mixed', seed, scale);
      const { points } = buildNavMesh(map).findPath(point(), point(), {
        width: scale,
        preferredWidth: 5 * scale,
      });
      return points.map(({ x, y }) => at(x / scale, y / scale));
    });
    expect(large).toEqual(small);
  }
});

test('paths are close to the shortest that a search of all corners finds', () => {
  for (const seed of seeds(3)) {
    const { map, point } = randomMap('polygons', seed);
    const navMesh = buildNavMesh(map);
    const corners = navMesh.built.outline.walls.map(({ ax, ay }) => at(ax, ay));
    const start = navMesh.nearestPoint(point());
    const lengthVia = (to, from) =>
      navMesh.lineOfSight(from, to) ? from.length + distance(from, to) : Infinity;
    const settled = [{ ...start, length: 0 }];
    const waiting = corners.map((corner) => ({ ...corner, length: Infinity }));
    while (waiting.length > 0) {
      for (const corner of waiting)
        corner.length = Math.min(corner.length, lengthVia(corner, settled.at(-1)));
      settled.push(waiting.sort((a, b) => a.length - b.length).shift());
    }
    for (const goal of Array.from({ length: 30 }, point).filter((end) => navMesh.isReachable(start, end)))
      expect(navMesh.findPath(start, goal).length).toBeLessThan(
        1.15 * Math.min(...settled.map((from) => lengthVia(goal, from))),
      );
  }
});

test('among ways of equal length, the choice does not depend on the queries before', () => {
  const grid = Array.from({ length: 25 }, (_, y) => (y % 4 === 2 ? '..@.' : '....').repeat(6) + '.');
  const ends = Array.from({ length: 49 }, (_, at) => ({
    x: 4 * (at % 7) + 0.5,
    y: 4 * Math.floor(at / 7) + 0.5,
  }));
  const queries = ends.flatMap((start, at) => ends.slice(0, at).map((goal) => [start, goal]));
  const pathsOf = (list) => {
    const navMesh = buildNavMesh({ grid });
    return list.map(([start, goal]) => navMesh.findPath(start, goal, { width: 1 }));
  };
  expect(pathsOf(queries.toReversed()).toReversed()).toEqual(pathsOf(queries));
});

test.each([[[]], [[{ surface: 'mud', rect: [0, 0, 10, 10] }]]])(
  'a search gives up past its greatest cost',
  (patches) => {
    const obstacles = [{ rect: [50, 5, 2, 90] }];
    const navMesh = buildNavMesh({ size: [100, 100], obstacles, patches, surfaces: { mud: 0.5 } });
    const within = (maxCost) =>
      navMesh.findPath({ x: 45, y: 50 }, { x: 57, y: 50 }, { width: 1, speed: 2, maxCost });
    const whole = within(undefined);
    expect(within(whole.cost).points).toEqual(whole.points);
    expect(within(whole.cost / 2)).toMatchObject({ status: 'cutOff', points: [{ x: 45, y: 50 }] });
  },
);

test('bad numbers and maps are refused', () => {
  const navMesh = buildNavMesh({ size: [10, 10] });
  expect(() => navMesh.findPath(at(NaN, 1), at(2, 2))).toThrow('start must be a point with finite x and y');
  expect(() => navMesh.findPath(at(1, 1), at(2, 2), { width: -1 })).toThrow(
    'width must be finite and at least 0',
  );
  expect(() => navMesh.nearestPoint(at(1, Infinity))).toThrow(InputError);
  expect(() => buildNavMesh({ size: [10, -1] })).toThrow('size[1]');
  expect(() => buildNavMesh({ grid: ['..', '.'] })).toThrow('grid[1]: the row has 1 cells');
  const scribble = Array.from({ length: 5000 }, (_, index) => [
    5 + 5 * Math.cos(2.4 * index),
    5 + 5 * Math.sin(2.4 * index),
  ]);
  expect(() => buildNavMesh({ size: [10, 10], obstacles: [{ polygon: scribble }] })).toThrow('the limit');
});

testWithData('on the Moving AI maps, every path is sound and close to the shortest', () => {
  for (const file of readdirSync(dataPath('maps')).filter((name) => name.endsWith('.map'))) {
    const read = (name) => readFileSync(dataPath('maps', name), 'utf8');
    const map = parseMovingAiMap(read(file));
    const navMesh = buildNavMesh(map);
    expect(meshFaults(navMesh, map), file).toEqual([]);
    const rows = read(file.replace('.map', '.shortest.csv')).trim().split('\n').slice(1);
    const ratios = rows.map((row, index) => {
      const [startX, startY, goalX, goalY, shortest] = row.split(',').map(Number);
      const { status, points, length } = navMesh.findPath(at(startX, startY), at(goalX, goalY));
      if (status !== 'found' || (index % 10 === 0 && crossesWall(map.grid, points))) return Infinity;
      return shortest > 0 ? length / shortest : 1;
    });
    expect(Math.max(...ratios), file).toBeLessThanOrEqual(1.15);
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length, file).toBeLessThanOrEqual(1.01);
  }
});
