// The first build and the first passes of queries in a fresh process, before the engine has optimised anything.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LOADER, median, target } from './measure.ts';

if (!process.env.ECHELON_DATA) {
  console.log('skipped: set ECHELON_DATA to the folder of public maps and tracks');
  process.exit(0);
}
/** The maps that are small enough for a cold start to matter. */
const MAPS = ['arena', 'gardenofwar', 'brc202d'];
const CLI = fileURLToPath(import.meta.resolve('../dist/cli.js'));
const PEER = fileURLToPath(import.meta.resolve('./navigation-cold-peer.ts'));

const run = (...args: string[]) =>
  JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity }));

for (const name of MAPS) {
  const [map, queries] = ['map', 'shortest.csv'].map((ending) =>
    join(process.env.ECHELON_DATA!, 'maps', `${name}.${ending}`),
  );
  const turns = Array.from({ length: 3 }, () => [
    run(CLI, 'path', map, '--queries', queries, '--width', '1', '--repeat', '3', '--json'),
    run(...LOADER, PEER, map, queries),
  ]);
  const medians = (key: string): number[] =>
    [0, 1].map((side) => median(turns.map((turn) => turn[side][key])));
  const [build, recastBuild] = medians('buildMs');
  const [pass, detourPass] = medians('queryMs');
  console.log(`\n${name}: cold build ${build.toFixed(0)} ms, Recast's ${recastBuild.toFixed(0)} ms`);
  target(`${name}, cold build speed over Recast's`, recastBuild / build, {
    atLeast: recastBuild > 300 ? 3 : 1,
  });
  target(`${name}, cold query rate at a width of 1 over Detour's for a point`, detourPass / pass, {
    atLeast: 2,
  });
}
