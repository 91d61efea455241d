import type { Path } from '../ai/navigation/path.ts';
import { parseQueryFile } from '../formats/query.ts';
import { toPair } from '../math/vector.ts';
import { buildNavMesh } from '../sim/ground/build-nav-mesh.ts';
import { withCellSurfaces } from '../sim/ground/cell-surfaces.ts';
import { type MapData, mapSchema } from '../sim/ground/schema.ts';
import { validate } from '../sim/validate.ts';
import { within } from '../world/input-error.ts';
import { BARE_SURFACE, foldedName } from '../world/terrain/surfaces.ts';
import { readText } from './files.ts';
import { loadMap, mapAtSize } from './path-map.ts';

interface PathCommandOptions {
  queries: string;
  cellSize?: number;
  width: number;
  preferredWidth?: number;
  surfaces?: Record<string, number>;
  team?: number;
  flies?: boolean;
  speed: number;
  repeat: number;
  json?: boolean;
}

function timed<Result>(work: () => Result): [result: Result, milliseconds: number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

/** A slip in a name would otherwise change nothing, and say nothing. */
function checkSurfaces(names: readonly string[], map: MapData): void {
  if (names.length === 0) return;
  const known = new Set([
    BARE_SURFACE,
    ...(withCellSurfaces(validate(mapSchema, map)).patches ?? []).map(({ surface }) => surface),
  ]);
  const folded = new Set([...known].map(foldedName));
  for (const name of names.filter((other) => !folded.has(foldedName(other))))
    console.error(`--surfaces: the map has no "${name}", only ${[...known].join(', ')}`);
}

export function pathCommand(mapFile: string, options: PathCommandOptions): void {
  const loaded = loadMap(mapFile, options.cellSize);
  const queryText = readText(options.queries);
  const { queries, mapSize } = within(options.queries, () => parseQueryFile(queryText));
  const map = mapSize ? mapAtSize(loaded, mapSize, options.queries) : loaded.map;
  const { surfaces, team, flies, width, preferredWidth, speed } = options;
  const [navMesh, buildMs] = timed(() => within(mapFile, () => buildNavMesh(map, { surfaces, team, flies })));

  checkSurfaces(Object.keys(surfaces ?? {}), map);

  const body = { width, preferredWidth, speed };
  let paths: Path[] = [];
  const passes = Array.from({ length: options.repeat }, () => {
    const [found, milliseconds] = timed(() =>
      queries.map(({ start, goal }) => navMesh.findPath(start, goal, body)),
    );
    paths = found;
    return milliseconds;
  }).sort((a, b) => a - b);
  const queryMs = (passes[(passes.length - 1) >> 1] + passes[passes.length >> 1]) / 2;

  if (options.json) {
    // Path by path, because all of them together can be longer than a string may be.
    process.stdout.write(`{"buildMs":${buildMs},"queryMs":${queryMs},"paths":[`);
    paths.forEach(({ status, length, cost, points, links: taken, left, right }, index) => {
      const links = taken?.map(({ index: at, link: { name, seconds } }) => ({ index: at, name, seconds }));
      const entry = JSON.stringify({ status, length, cost, points: points.map(toPair), links, left, right });
      process.stdout.write(index === 0 ? entry : `,${entry}`);
    });
    console.log(']}');
    return;
  }
  console.log('query  status        length      cost  points  links');
  paths.forEach(({ status, length, cost, points, links = [] }, index) => {
    const figures = `${length.toFixed(2).padStart(8)}  ${cost.toFixed(2).padStart(8)}  ${String(points.length).padStart(6)}`;
    const taken = links.map(({ link }) => `  ${link.name}`).join('');
    console.log(`${String(index + 1).padStart(5)}  ${status.padEnd(12)}${figures}${taken}`);
  });
  const found = paths.filter(({ status }) => status === 'found').length;
  console.log(
    `${found} of ${paths.length} found; built in ${buildMs.toFixed(1)} ms, queried in ${queryMs.toFixed(1)} ms`,
  );
}
