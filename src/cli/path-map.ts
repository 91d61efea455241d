import { isTiled, parseMapFile } from '../formats/map-file.ts';
import { scaleGrid } from '../formats/scale-grid.ts';
import type { Pair } from '../math/vector.ts';
import type { MapData } from '../sim/ground/schema.ts';
import { InputError, within } from '../world/input-error.ts';
import { readText } from './files.ts';
import { printable } from './progress.ts';
import { loadScenario } from './scenario-files.ts';

export interface PathMap {
  file: string;
  map: MapData;
  isMovingAi: boolean;
}

export function loadMap(file: string, cellSize?: number): PathMap {
  const text = readText(file);
  const tiled = isTiled(file, text);
  if (tiled || !/\.jsonc?$/i.test(file)) {
    const map = parseMapFile(file, text, readText, cellSize === undefined ? {} : { cellSize });
    return { file, map, isMovingAi: !tiled };
  }
  if (cellSize !== undefined)
    throw new InputError(`${file}: --cell-size is for a map's file, not a scenario`);
  const { map } = loadScenario(file);
  if (!map) throw new InputError(`${file}: the scenario has no "map"`);
  return { file, map, isMovingAi: false };
}

/** The map that the queries of a `.scen` file mean, which says that it is for a map of this size. */
export function mapAtSize({ file, map, isMovingAi }: PathMap, size: Pair, queryFile: string): MapData {
  const { grid, cellSize = 1 } = map;
  const own = map.size ?? [grid![0].length * cellSize, grid!.length * cellSize];
  if (own[0] === size[0] && own[1] === size[1]) return map;
  const mismatch = `${queryFile} is for a map of ${size.join(' × ')}, and ${file} is ${own.join(' × ')}`;
  if (own[0] === size[1] && own[1] === size[0])
    throw new InputError(`${mismatch}; are its width and height the wrong way round?`);
  if (!isMovingAi || cellSize !== 1)
    throw new InputError(`${mismatch}; only a Moving AI map at its own cell size is scaled to fit`);
  const scaled = within(mismatch, () => scaleGrid(grid!, size));
  console.error(printable(`${mismatch}, so the map is scaled to fit.`));
  return { ...map, grid: scaled };
}
