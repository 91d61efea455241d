// Generated maps at two sizes, the second with about ten times the area: time, memory and the cost of edits.
import { execFileSync } from 'node:child_process';
import { buildNavMesh, Simulation } from '../dist/index.js';
import { maze, queriesOn, rooms, scatter, wilds } from './generated-maps.ts';
import { median, target, timeEach } from './measure.ts';

const FRAME_MS = 16;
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

/** The slowest tick of each of several placings of a building, the command's own time included. */
function placeBuildings(map, side: number): number[] {
  const sim = new Simulation({ map });
  return Array.from({ length: 7 }, (_, index) => {
    const { version, navMesh } = sim.ground;
    const { x, y } = navMesh.nearestPoint({ x: (side * (index + 1)) / 8, y: side / 2 });
    const [command] = timeEach(1, () => sim.issue({ do: 'addObstacle', rect: [x, y, 8, 8] }));
    const ticks: number[] = [];
    while (sim.ground.version === version) ticks.push(...timeEach(1, () => sim.step()));
    return Math.max(command + ticks[0], ...ticks);
  });
}

const town = queriesOn(wilds(512), 2000).map(({ start: { x, y } }, index) => ({
  rect: [x, y, 2 + (index % 7), 2 + (index % 5)],
}));
const sites = {
  wilds: { grid: wilds(512) },
  rooms: { grid: rooms(512) },
  maze: { grid: maze(512) },
  '2,000 boxes on': { size: [512, 512], obstacles: town },
};
for (const [name, map] of Object.entries(sites)) {
  // The first building on a map meets code that has not been compiled yet.
  const [first, ...later] = placeBuildings(map, 512);
  target(`${name} 512², slowest tick after the first building, ms`, first, { atMost: FRAME_MS });
  target(`${name} 512², slowest tick after six more, ms`, Math.max(...later), { atMost: FRAME_MS });
}

for (const [name, make] of Object.entries(KINDS)) {
  const [small, large] = [324, 1024].map((side) => measure(name, make(side)));
  target(`${name}, growth of build time for each triangle`, large / small, { atMost: 2 });
  target(`${name} 1024², peak memory of the process, MB`, peakMegabytes(make(1024)), { atMost: 300 });
}
