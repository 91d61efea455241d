// Paths of a unit's width on the Moving AI maps, beside those of Detour and navcat for a point.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNavMesh, parseMovingAiMap } from '../dist/index.js';
import { crossesWall } from '../tests/ai/navigation/grid-walls.ts';
import { mean, median, target, timeEach } from './measure.ts';
import { buildDetour, buildNavcat, sceneOf } from './navigation-peers.ts';

if (!process.env.ECHELON_DATA) {
  console.log('skipped: set ECHELON_DATA to the folder of public maps and tracks');
  process.exit(0);
}
const folder = join(process.env.ECHELON_DATA, 'maps');
const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
/** navcat is slow enough that it gets only every so many queries. */
const NAVCAT_SAMPLE = 10;
const WARMING_MS = 1000;
const UNIT = { width: 1 };

function once(work) {
  const start = performance.now();
  return [work(), performance.now() - start];
}

/** The median of as many builds as take about a second, so that the first ones warm the code. */
function timeBuild(build) {
  const [result, first] = once(build);
  return [result, median([first, ...timeEach(2 * Math.min(10, Math.floor(500 / first)), build)])];
}

const flatLength = (points): number =>
  points
    .slice(1)
    .reduce((sum, { x, y }, index) => sum + Math.hypot(x - points[index].x, y - points[index].y), 0);

for (const file of readdirSync(folder).filter((name) => name.endsWith('.map'))) {
  const name = file.replace('.map', '');
  const map = parseMovingAiMap(read(file));
  const queries = read(`${name}.shortest.csv`)
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').map(Number))
    .map(([sx, sy, gx, gy, shortest]) => ({ start: { x: sx, y: sy }, goal: { x: gx, y: gy }, shortest }));
  const overShortest = (lengths: number[]): number[] =>
    lengths.map((length, index) => (queries[index].shortest > 0 ? length / queries[index].shortest : 1));

  const scene = sceneOf(map.grid);
  const [navMesh, build] = timeBuild(() => buildNavMesh(map));
  const [detour, recastBuild] = timeBuild(() => buildDetour(scene));
  const ourPass = (options?) => queries.map(({ start, goal }) => navMesh.findPath(start, goal, options));
  const detourPass = () => queries.map(({ start, goal }) => detour(start, goal));
  const paths = ourPass();
  const [detourPaths, firstPass] = once(detourPass);
  for (const start = performance.now(); performance.now() - start < WARMING_MS; detourPass()) ourPass(UNIT);
  const passes = Math.min(101, 1 + 2 * Math.ceil(400 / firstPass));
  const turns = Array.from({ length: passes }, () => [once(() => ourPass(UNIT))[1], once(detourPass)[1]]);
  const [ours, theirs] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));

  const rate = (ms: number, count = queries.length): string => `${Math.round((1000 * count) / ms)} queries/s`;
  const detourRatios = overShortest(detourPaths.map(flatLength));
  console.log(`\n${name}: ${map.grid[0].length} × ${map.grid.length}, ${queries.length} queries`);
  console.log(`  Echelon  build ${build.toFixed(0)} ms, ${rate(ours)} with ${JSON.stringify(UNIT)}`);
  for (const options of [{ width: 0 }, { width: 1, preferredWidth: 15 }])
    console.log(
      `           ${rate(median(timeEach(3, () => ourPass(options))))} with ${JSON.stringify(options)}`,
    );
  console.log(
    `  Detour   build ${recastBuild.toFixed(0)} ms, ${rate(theirs)}, length over shortest ` +
      `${mean(detourRatios).toFixed(3)} mean and ${Math.max(...detourRatios).toFixed(2)} worst`,
  );
  const [navcat, navcatBuild] = once(() => buildNavcat(scene));
  const sample = queries.filter((_, index) => index % NAVCAT_SAMPLE === 0);
  const pass = median(timeEach(3, () => sample.map(({ start, goal }) => navcat(start, goal))));
  console.log(`  navcat   build ${navcatBuild.toFixed(0)} ms, ${rate(pass, sample.length)}`);

  const sound = paths.filter(({ status, points }) => status === 'found' && !crossesWall(map.grid, points));
  const ratios = overShortest(paths.map(({ length }) => length));
  target(`${name}, share reached with no wall crossed`, sound.length / queries.length, { atLeast: 1 });
  target(`${name}, mean length over shortest`, mean(ratios), { atMost: 1.01 });
  target(`${name}, worst length over shortest`, Math.max(...ratios), { atMost: 1.15 });
  target(`${name}, build speed over Recast's`, recastBuild / build, { atLeast: recastBuild > 300 ? 3 : 1 });
  target(`${name}, query rate at a width of 1 over Detour's for a point`, theirs / ours, { atLeast: 2 });
}
