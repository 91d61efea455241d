import { expect, test } from 'vitest';
import { Simulation } from '../../../src/sim/simulation.ts';
import { randomMap } from '../../ai/navigation/random-maps.ts';

const at = (x, y) => ({ x, y });
const gated = {
  size: [100, 40],
  obstacles: [{ rect: [50, 0, 2, 18] }, { name: 'south', rect: [50, 22, 2, 18] }],
};
const shutGate = { do: 'addObstacle', name: 'gate', rect: [50, 18, 2, 4] };
const statusAcross = (sim) => sim.ground.navMesh.findPath(at(10, 20), at(90, 20), { width: 1 }).status;

/** Enough small islands that a rebuild takes several ticks. */
const thicket = () => ({ grid: randomMap('grid', 2).map.grid.flatMap((row) => [row + row, '.'.repeat(80)]) });

test('a gate is solid at once, and the navmesh knows it after the next tick', () => {
  const sim = new Simulation({ map: gated });
  sim.issue(shutGate);
  expect([sim.ground.terrain.isOpen(51, 20), sim.ground.version]).toEqual([false, 0]);
  sim.step();
  expect([statusAcross(sim), sim.ground.version]).toEqual(['cutOff', 1]);

  sim.issue({ do: 'moveObstacle', name: 'gate', by: [10, 0] });
  sim.step();
  expect(statusAcross(sim)).toBe('found');
  expect(sim.ground.changesSince(1)).toEqual([
    { box: { minX: 50, minY: 18, maxX: 52, maxY: 22 }, opened: true },
    { box: { minX: 60, minY: 18, maxX: 62, maxY: 22 }, opened: false },
  ]);
  expect(sim.ground.changesSince(0)).toHaveLength(3);
});

test('walls outline the union of obstacles and face open ground', () => {
  const sim = new Simulation({ map: gated });
  sim.issue(shutGate);
  const { terrain } = sim.ground;
  expect(terrain.walls).toHaveLength(8);
  expect(terrain.wallsNear({ minX: 49, minY: 19, maxX: 51, maxY: 21 })).toMatchObject([
    { minX: 50, minY: 0, maxY: 40, nx: -1, ny: 0 },
  ]);
});

test('the solid triangles cover the blocked ground', () => {
  const corners = new Simulation({ map: gated }).ground.terrain.solidTriangles();
  let area = 0;
  for (let index = 0; index < corners.length; index += 6) {
    const [ax, ay, bx, by, cx, cy] = corners.subarray(index, index + 6);
    area += ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
  }
  expect(area).toBeCloseTo(72, 2);
});

test('every obstacle has a name, and a bad edit changes nothing', () => {
  const sim = new Simulation({ map: gated });
  const before = sim.hash();
  expect(sim.ground.terrain.obstacles.map(({ name }) => name)).toEqual(['obstacle-1', 'south']);
  expect(() => sim.issue({ ...shutGate, name: 'south' })).toThrow('already an obstacle named "south"');
  expect(() => sim.issue({ do: 'removeObstacle', name: 'gate' })).toThrow('no obstacle is named "gate"');
  expect(() => sim.issue({ do: 'addObstacle' })).toThrow('needs either "rect" or "polygon"');
  expect(() => sim.issue({ do: 'moveObstacle', name: 'south', by: [1e7, 0] })).toThrow('at most');
  expect(() => new Simulation().issue(shutGate)).toThrow('needs a map');
  expect(sim.hash()).toBe(before);
  sim.issue({ do: 'removeObstacle', name: 'obstacle-1' });
  expect(sim.hash()).not.toBe(before);
});

test('a grid can be placed and scaled, and later patches lie on top', () => {
  const patches = [
    { surface: 'dirt', rect: [-32, 0, 64, 32] },
    {
      surface: 'ice',
      polygon: [
        [0, 0],
        [32, 0],
        [0, 32],
      ],
    },
  ];
  const { ground } = new Simulation({ map: { grid: ['.@.'], cellSize: 32, origin: [-32, 0], patches } });
  expect([-40, -10, 10, 40, 70].map((x) => ground.terrain.isOpen(x, 5))).toEqual([
    false,
    true,
    false,
    true,
    false,
  ]);
  expect([-10, 10, 40].map((x) => ground.surfaceAt(x, 5))).toEqual(['dirt', 'ice', undefined]);
});

test('a large rebuild is spread over ticks, and is done within 0.2 s', () => {
  const sim = new Simulation({ map: thicket() });
  sim.issue({ do: 'addObstacle', rect: [30, 30, 6, 6] });
  while (sim.ground.version === 0) sim.step();
  expect(sim.tick).toBeGreaterThan(2);
  expect(sim.time).toBeLessThanOrEqual(0.2);
  expect(sim.ground.navMesh.clearance(at(33, 33), 1)).toBe(0);
});

test('restoring at any tick of a rebuild equals never having stopped', () => {
  const commands = [
    { tick: 1, command: { do: 'addObstacle', name: 'a', rect: [30, 30, 6, 6] } },
    {
      tick: 3,
      command: {
        do: 'addObstacle',
        polygon: [
          [10, 10],
          [45, 31],
          [12, 20],
        ],
      },
    },
    { tick: 4, command: { do: 'moveObstacle', name: 'a', by: [7.3, 1] } },
  ];
  const sim = new Simulation({ map: thicket() });
  sim.schedule(commands);
  const observe = ({ ground }) =>
    JSON.stringify([
      ground.version,
      ground.terrain.wallsNear({ minX: 25, minY: 25, maxX: 45, maxY: 40 }),
      ground.navMesh.findPath(at(2, 3), at(70, 61), { width: 0.8, preferredWidth: 4 }),
    ]);
  const history = Array.from({ length: 30 }, () => {
    const entry = { snapshot: sim.snapshot(), seen: observe(sim) };
    sim.step();
    return entry;
  });
  expect(sim.ground.version).toBe(2);

  for (const [target, tick] of [
    [sim, 2],
    [sim, 14],
    [sim, 0],
    [new Simulation({ map: thicket() }), 5],
  ]) {
    target.restore(history[tick].snapshot);
    for (const { seen } of history.slice(tick)) {
      expect(observe(target)).toBe(seen);
      target.step();
    }
    expect(target.hash()).toBe(sim.hash());
  }
});
