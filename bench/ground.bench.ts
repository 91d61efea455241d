// Least-time paths: beside Detour with area costs, and judged by a search of a fine grid.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNavMesh, parseMovingAiMap } from '../dist/index.js';
import { BruteForce } from '../tests/ai/navigation/brute-force.ts';
import { FineGrid, trials } from '../tests/ai/navigation/fine-grid.ts';
import { KINDS, randomGround } from '../tests/ai/navigation/random-maps.ts';
import { queriesOn, wilds } from './generated-maps.ts';
import { patchesOn, SURFACES } from './ground-maps.ts';
import { buildDetourWithCosts } from './ground-peer.ts';
import { mean, median, quantile, target } from './measure.ts';

const QUERIES = 400;

/** Milliseconds of CPU. */
function timed(work): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function* grids() {
  const field = Array.from({ length: 256 }, () => '.'.repeat(256));
  yield { name: 'open field', grid: field, queries: queriesOn(field, QUERIES) };
  const country = wilds(512);
  yield { name: 'open country', grid: country, queries: queriesOn(country, QUERIES) };
  if (!process.env.ECHELON_DATA) return console.log('public maps skipped: set ECHELON_DATA to their folder');
  const folder = join(process.env.ECHELON_DATA, 'maps');
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.map'))) {
    const name = file.replace('.map', '');
    const rows = readFileSync(join(folder, `${name}.shortest.csv`), 'utf8')
      .trim()
      .split('\n')
      .slice(1);
    const queries = rows
      .filter((_, index) => index % Math.ceil(rows.length / QUERIES) === 0)
      .map((row) => row.split(',').map(Number))
      .map(([sx, sy, gx, gy]) => ({ start: { x: sx, y: sy }, goal: { x: gx, y: gy } }));
    const { grid } = parseMovingAiMap(readFileSync(join(folder, file), 'utf8'));
    yield { name, grid: grid.map((row) => row.replaceAll('W', '@').replaceAll('S', '.')), queries };
  }
}

for (const { name, grid, queries: asked } of grids()) {
  const [width, height] = [grid[0].length, grid.length];
  const patches = patchesOn(width, height, Math.ceil(Math.min(width, height) / 10), 4);
  const map = { grid, patches, surfaces: SURFACES };
  let navMesh, detour;
  const build = median([0, 1, 2].map(() => timed(() => (navMesh = buildNavMesh(map)))));
  const recastBuild = timed(() => (detour = buildDetourWithCosts(map)));
  const queries = asked.filter(({ start, goal }) => navMesh.isReachable(start, goal));
  const ourPass = (options?) => queries.map(({ start, goal }) => navMesh.findPath(start, goal, options));
  const detourPass = () => queries.map(({ start, goal }) => detour(start, goal));
  // The CPU clock is coarse, so a turn is enough passes to take some 50 ms.
  const passes = Math.ceil(50 / Math.max(4, timed(detourPass)));
  const eachPass = (pass): number => timed(() => Array.from({ length: passes }, () => pass())) / passes;
  const turns = Array.from({ length: 9 }, () =>
    [ourPass, detourPass, () => ourPass({ width: 1 })].map(eachPass),
  );
  const [ours, theirs, wide] = [0, 1, 2].map((side) => median(turns.map((turn) => turn[side])));
  const group = median([0, 1, 2].map(() => timed(() => ourPass({ width: 1, preferredWidth: 15 }))));

  const truth = new BruteForce({ size: [width, height], patches, surfaces: SURFACES });
  const detourPaths = detourPass();
  const ratios = ourPass().flatMap((path, index) => {
    const [points, { goal }] = [detourPaths[index], queries[index]];
    const arrives = points.length > 1 && Math.hypot(points.at(-1).x - goal.x, points.at(-1).y - goal.y) < 0.1;
    return arrives ? [truth.timeOfPath(path) / truth.timeOfPath({ points })] : [];
  });
  const each = (ms: number): string => `${((1000 * ms) / queries.length).toFixed(0)} µs`;
  console.log(`\n${name}: ${width} × ${height}, ${patches.length} patches, ${queries.length} queries`);
  console.log(
    `  Echelon  build ${build.toFixed(0)} ms, ${each(ours)} a query, ${each(wide)} at width 1, ${each(group)} for a group`,
  );
  console.log(`  Detour   build ${recastBuild.toFixed(0)} ms, ${each(theirs)} a query`);
  console.log(
    `  Our time over Detour's: ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(3)}`,
  );
  target(`${name}, query rate over Detour's`, theirs / ours, { atLeast: 1 });
  target(`${name}, mean time of a path over Detour's`, mean(ratios), { atMost: 1 });
}

const country = wilds(512);
const errands = queriesOn(country, 1020);
const links = errands
  .slice(20)
  .map(({ start, goal }) => ({ from: [start.x, start.y], to: [goal.x, goal.y] }));
const linked = buildNavMesh({ grid: country, links });
const linkPasses = [0, 1, 2].map(() =>
  timed(() => errands.slice(0, 20).forEach(({ start, goal }) => linked.findPath(start, goal))),
);
console.log(
  `\nOpen country with ${links.length} links: ${(median(linkPasses) / 20).toFixed(1)} ms a query\n`,
);

for (const width of [0, 1]) {
  const ratios: number[] = [];
  for (const kind of KINDS)
    for (let seed = 100; seed < 112; seed++) {
      const ground = randomGround(kind, seed);
      const truth = new BruteForce(ground.map, ground.unit);
      const grid = new FineGrid(truth, 240, width / 2);
      for (const { path, quickest } of trials(ground, buildNavMesh(ground.map), grid, width, 40))
        if (quickest < Infinity)
          ratios.push(path.status === 'found' ? truth.timeOfPath(path) / quickest : Infinity);
    }
  console.log(
    `Width ${width}: ${ratios.length} paths on random maps, 99% within ${quantile(ratios, 0.99).toFixed(3)}`,
  );
  target(`width ${width}, mean time over the fine grid's`, mean(ratios), { atMost: 1.06 });
  target(`width ${width}, worst time over the fine grid's`, Math.max(...ratios), { atMost: 1.18 });
}
