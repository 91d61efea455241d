import { expect, test } from 'vitest';
import { parseQueryFile } from '../../src/formats/query.ts';
import { buildNavMesh, parseMovingAiMap, parseScenario, Simulation } from '../../src/index.ts';

const LAKE = parseMovingAiMap('type octile\nheight 4\nwidth 6\nmap\n..WW..\n..WW..\n.SSSS.\nE....E\n');
const at = (x, y) => ({ x: x + 0.5, y: y + 0.5 });

test.each([
  ['alone', (map, kind) => buildNavMesh(map, kind)],
  ['in a simulation', (map, kind) => new Simulation({ map }).ground.layerFor(kind).navMesh],
])('water is a wall and swamp is ground, until surfaces say otherwise: %s', (_, meshOf) => {
  const lengthOf = (map, kind = {}) => meshOf(map, kind).findPath(at(1, 0), at(4, 0)).length;
  const round = (rows) => 2 + 2 * Math.hypot(0.5, rows - 0.5);
  expect(lengthOf(LAKE)).toBeCloseTo(round(2));
  expect(lengthOf({ ...LAKE, surfaces: { swamp: 0.9999 } })).toBeCloseTo(round(2), 1);
  expect(lengthOf({ ...LAKE, surfaces: { swamp: 0 } })).toBeGreaterThan(round(3));
  expect(lengthOf(LAKE, { surfaces: { water: 1 } })).toBeCloseTo(3);
  expect(lengthOf({ ...LAKE, patches: [{ surface: 'bridge', rect: [2, 0, 2, 1] }] })).toBeCloseTo(3);

  const boat = meshOf(LAKE, { surfaces: { water: 1, ground: 0, swamp: 0 } });
  expect([at(3, 1), at(4, 0)].map((goal) => boat.findPath(at(2, 0), goal).status)).toEqual([
    'found',
    'goalInWall',
  ]);
});

test("cells' surfaces scale and move with their grid, and leave the names of the map's own patches alone", () => {
  const map = { ...LAKE, cellSize: 10, origin: [-20, 5], patches: [{ surface: 'road', rect: [0, 5, 5, 5] }] };
  const sim = new Simulation({ map });
  const surfaces = () =>
    [
      [1, 6],
      [19, 24],
      [19, 26],
      [21, 24],
    ].map(([x, y]) => sim.ground.surfaceAt(x, y));
  expect(surfaces()).toEqual(['road', 'water', 'swamp', undefined]);
  sim.issue({ do: 'removePatch', name: 'patch-1' });
  expect(surfaces()).toEqual(['water', 'water', 'swamp', undefined]);
});

test.each([
  ['the W of a grid', { grid: Array(20).fill('.'.repeat(30) + 'W'.repeat(30)) }],
  ['a pond that is laid later', { size: [60, 20], surfaces: { pond: 0 } }],
])('%s stops cars and balls', (_, map) => {
  const sim = new Simulation({ map, cars: [{ at: [20, 5] }], balls: [{ at: [20, 15], velocity: [15, 0] }] });
  if (map.size) sim.issue({ do: 'addPatch', surface: 'pond', rect: [30, 0, 30, 20] });
  sim.issue({ do: 'drive', car: sim.race.cars[0].id, throttle: 1 });
  const furthest = [0, 0];
  for (let tick = 0; tick < 180; tick++) {
    sim.step();
    [sim.race.cars[0], sim.balls.balls[0]].forEach(({ x }, at) => (furthest[at] = Math.max(furthest[at], x)));
  }
  expect(furthest.map((x) => x > 27 && x < 30)).toEqual([true, true]);
  expect([sim.ground.terrain.isOpen(31, 5), sim.ground.bareTerrain.isOpen(31, 5)]).toEqual([false, true]);
});

test('"Ice" is read as the ice that tyres know, unless it has a factor under that spelling', () => {
  const patches = ['Ice', 'Dirt'].map((surface) => ({ surface, rect: [0, 0, 2, 2] }));
  const map = { size: [9, 9], patches, surfaces: { Ice: 1.5 } };
  const scenario = parseScenario(JSON.stringify({ version: 1, duration: 1, map }));
  expect(scenario.map.patches.map(({ surface }) => surface)).toEqual(['Ice', 'dirt']);
});

test('a .scen file that changes its mind about the size is refused', () => {
  expect(() => parseQueryFile('version 1\n0 a.map 5 3 0 0 1 1 1\n0 b.map 6 3 0 0 1 1 1\n')).toThrow(
    /line 3: this row is for a map of 6 × 3/,
  );
});
