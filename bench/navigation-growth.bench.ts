// Generated maps at two sizes, the second with about ten times the area: time and memory.
import { execFileSync } from 'node:child_process';
import { buildNavMesh } from '../dist/index.js';
import { maze, queriesOn, rooms, scatter, wilds } from './generated-maps.ts';
import { median, target, timeEach } from './measure.ts';

const KINDS = { wilds, rooms, maze, scatter };

/** In a process of its own, so that the figure is for this map alone. */
function peakMegabytes(grid: string[]): number {
  const program = `
    import { readFileSync } from 'node:fs';
    import { buildNavMesh } from ${JSON.stringify(import.meta.resolve('../dist/index.js'))};
    const { grid, queries } = JSON.parse(readFileSync(0, 'utf8'));
    const navMesh = buildNavMesh({ grid });
    for (const { start, goal } of queries) navMesh.findPath(start, goal, { width: 1 });
    console.log(process.resourceUsage().maxRSS);`;
  const input = JSON.stringify({ grid, queries: queriesOn(grid, 100) });
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', program], { input })) / 1024;
}

function measure(name: string, grid: string[]): number {
  let navMesh;
  const [build] = timeEach(1, () => (navMesh = buildNavMesh({ grid })));
  const queries = queriesOn(grid, 200);
  const pass = median(timeEach(3, () => queries.map(({ start, goal }) => navMesh.findPath(start, goal))));
  const triangles = navMesh.triangles().length / 6;
  const each = ((1000 * pass) / queries.length).toFixed(0);
  console.log(
    `${name} ${grid.length}²: ${triangles} triangles, build ${build.toFixed(0)} ms, ${each} µs a query`,
  );
  return build / triangles;
}

for (const [name, make] of Object.entries(KINDS)) {
  const [small, large] = [324, 1024].map((side) => measure(name, make(side)));
  target(`${name}, growth of build time for each triangle`, large / small, { atMost: 2 });
  target(`${name} 1024², peak memory of the process, MB`, peakMegabytes(make(1024)), { atMost: 300 });
}
