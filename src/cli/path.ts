import type { Path } from '../ai/navigation/path.ts';
import { parseMovingAiMap } from '../formats/map.ts';
import { parseQueries } from '../formats/query.ts';
import { toPair } from '../math/vector.ts';
import { buildNavMesh } from '../sim/ground/build-nav-mesh.ts';
import type { MapData } from '../sim/ground/schema.ts';
import { InputError, within } from '../world/input-error.ts';
import { readText } from './files.ts';
import { loadScenario } from './scenario-files.ts';

interface PathCommandOptions {
  queries: string;
  width: number;
  preferredWidth?: number;
  repeat: number;
  json?: boolean;
}

function loadMap(file: string): MapData {
  if (/\.jsonc?$/i.test(file)) {
    const { map } = loadScenario(file);
    if (!map) throw new InputError(`${file}: the scenario has no "map"`);
    return map;
  }
  const text = readText(file);
  return within(file, () => parseMovingAiMap(text));
}

function timed<Result>(work: () => Result): [result: Result, milliseconds: number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

export function pathCommand(mapFile: string, options: PathCommandOptions): void {
  const map = loadMap(mapFile);
  const queryText = readText(options.queries);
  const queries = within(options.queries, () => parseQueries(queryText));
  const [navMesh, buildMs] = timed(() => within(mapFile, () => buildNavMesh(map)));

  const body = { width: options.width, preferredWidth: options.preferredWidth };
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
    paths.forEach(({ status, length, points, left, right }, index) => {
      const entry = JSON.stringify({ status, length, points: points.map(toPair), left, right });
      process.stdout.write(index === 0 ? entry : `,${entry}`);
    });
    console.log(']}');
    return;
  }
  console.log('query  status        length  points');
  paths.forEach(({ status, length, points }, index) => {
    const figures = `${length.toFixed(2).padStart(8)}  ${String(points.length).padStart(6)}`;
    console.log(`${String(index + 1).padStart(5)}  ${status.padEnd(12)}${figures}`);
  });
  const found = paths.filter(({ status }) => status === 'found').length;
  console.log(
    `${found} of ${paths.length} found; built in ${buildMs.toFixed(1)} ms, queried in ${queryMs.toFixed(1)} ms`,
  );
}
