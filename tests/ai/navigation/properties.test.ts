import { describe, expect, test } from 'vitest';
import { buildNavMesh } from '../../../src/api/navigation.ts';
import { rayToSegment } from '../../../src/math/segment.ts';
import { between, distance } from '../../../src/math/vector.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { BruteForce } from './brute-force.ts';
import { meshFaults } from './invariants.ts';
import { KINDS, randomMap, seeds } from './random-maps.ts';

const SCALES = [1, 32, 0.1, 1000];
/** Seeds that once failed: a needle lost its tip to rounding, and a wall traced again crossed its neighbour. */
const FINDS = { slivers: [23, 54, 87] };

/** Runs `check` on seeded maps of a kind, at each scale in turn. */
function forMaps(kind, count, check) {
  for (const seed of [...seeds(count), ...(FINDS[kind] ?? [])]) {
    const scale = SCALES[(seed >> 1) % SCALES.length];
    const made = randomMap(kind, seed, scale);
    try {
      const navMesh = buildNavMesh(made.map);
      check({ ...made, navMesh, truth: new BruteForce(made.map), scale, slack: 2e-5 * scale });
    } catch (error) {
      throw new Error(`seed ${seed}: ${error.message}`, { cause: error });
    }
  }
}

/** The widest body that the navmesh lets from one point to the other. */
function widestWay(navMesh, start, goal, scale) {
  let [low, high] = [0, 40 * scale];
  while (high - low > 1e-9 * scale) {
    const middle = (low + high) / 2;
    if (navMesh.isReachable(start, goal, middle)) low = middle;
    else high = middle;
  }
  return low;
}

describe.each(KINDS)('on random %s', (kind) => {
  test('the mesh is sound', () =>
    forMaps(kind, 16, ({ map, navMesh, point }) => {
      expect(meshFaults(navMesh, map, Array.from({ length: 50 }, point))).toEqual([]);
    }));

  test('the mesh stays sound as obstacles come, move and go', () =>
    forMaps(kind, 4, ({ map, obstacle, point, real, scale }) => {
      const sim = new Simulation({ map });
      for (let round = 0; round < 8; round++) {
        const { version, terrain } = sim.ground;
        for (let edits = real(0, 3); edits > 0; edits--) {
          const { name } = terrain.obstacles[Math.floor(real(0, terrain.obstacles.length))] ?? {};
          const by = [Math.round(real(-3, 3)) * scale, Math.round(real(-3, 3)) * scale];
          if (!name || real(0, 1) < 0.5) sim.issue({ do: 'addObstacle', ...obstacle() });
          else
            sim.issue(real(0, 1) < 0.5 ? { do: 'removeObstacle', name } : { do: 'moveObstacle', name, by });
        }
        while (sim.ground.version === version) sim.step();
        const now = { ...map, obstacles: terrain.obstacles.map(({ shape }) => shape) };
        expect(meshFaults(sim.ground.navMesh, now, Array.from({ length: 20 }, point))).toEqual([]);
      }
    }));

  test('every path keeps its width, even through the tightest way that there is', () =>
    forMaps(kind, 8, ({ navMesh, truth, point, real, scale, slack }) => {
      for (let query = 0; query < 12; query++) {
        const [start, goal] = [point(), point()];
        const tightest = Math.max(0, widestWay(navMesh, start, goal, scale) - slack);
        for (const width of [0, scale, real(0, 4) * scale, tightest]) {
          const wide = {
            width,
            preferredWidth: real(1, 20) * scale,
            straddle: Math.max(0, real(-4, 4)) * scale,
          };
          for (const options of [{ width }, wide]) {
            const { status, points } = navMesh.findPath(start, goal, options);
            const label = JSON.stringify([start, goal, options]);
            expect(status === 'found', label).toBe(navMesh.isReachable(start, goal, width));
            if (status === 'found') expect([points[0], points.at(-1)], label).toEqual([start, goal]);
            if (status !== 'noRoom')
              expect(truth.clearanceOfPath(points), label).toBeGreaterThan(width / 2 - slack);
          }
        }
      }
    }));

  test('a way that exists is found, and no place that fits is nearer than the nearest point', () =>
    forMaps(kind, 2, ({ navMesh, truth, point, real, scale, slack }) => {
      const { samples, flood } = truth.sample(100);
      for (let query = 0; query < 20; query++) {
        const width = real(0, 3) * scale;
        const first = Math.floor(real(0, samples.length));
        if (samples[first].clearance <= width / 2 + slack) continue;
        const reached = flood(first, width / 2);
        expect(reached.filter((goal) => !navMesh.isReachable(samples[first], goal, width))).toEqual([]);

        const wanted = between(point(), point(), 1.3);
        const nearest = navMesh.nearestPoint(wanted, { width, reachableFrom: samples[first] });
        expect(navMesh.findPath(samples[first], nearest, { width }).status).toBe('found');
        const best = Math.min(...reached.map((sample) => distance(sample, wanted)));
        expect(distance(nearest, wanted)).toBeLessThan(best + slack);
      }
    }));

  test('rays and lines of sight agree with brute force', () =>
    forMaps(kind, 4, ({ navMesh, truth, point, real, scale, slack }) => {
      for (let query = 0; query < 100; query++) {
        const from = point();
        const to = between(from, point(), real(0, 0.5));
        const width = real(0.01, 2) * scale;
        const spare = truth.clearanceAlong(from, to) - width / 2;
        if (Math.abs(spare) > slack) expect(navMesh.lineOfSight(from, to, width)).toBe(spare > 0);
        if (truth.clearance(from) < slack) continue;

        const free = navMesh.castRay(from, to);
        const stop = between(from, to, free);
        const hits = truth.edges.map((edge) =>
          rayToSegment(edge, from.x, from.y, to.x - from.x, to.y - from.y),
        );
        if (free < 1) expect(Math.abs(truth.clearance(stop))).toBeLessThan(slack);
        if (free > Math.min(...hits)) expect(truth.clearanceAlong(from, stop)).toBeGreaterThan(-slack);
      }
    }));

  test('the room that a path reports is really there', () =>
    forMaps(kind, 4, ({ navMesh, truth, point, scale, slack }) => {
      const { points, left, right } = navMesh.findPath(point(), point(), {
        width: scale,
        preferredWidth: 6 * scale,
      });
      for (let index = 1; index < points.length; index++) {
        const [a, b] = [points[index - 1], points[index]];
        const length = distance(a, b);
        if (length < 100 * slack) continue;
        const at = between(a, b, 0.37);
        for (const [rooms, side] of [
          [left, -1],
          [right, 1],
        ]) {
          const reach = (side * Math.max(rooms[index - 1], rooms[index])) / length;
          const edge = { x: at.x - (b.y - a.y) * reach, y: at.y + (b.x - a.x) * reach };
          expect(truth.clearanceAlong(at, edge)).toBeGreaterThan(-slack);
        }
      }
    }));
});
