import { type MapData, mapSchema } from '../sim/ground/schema.ts';
import { validate } from '../sim/validate.ts';
import { within } from '../world/input-error.ts';
import { parseMovingAiMap } from './map.ts';
import type { ReadFile } from './text.ts';
import { pathBeside } from './tiled/files.ts';
import { parseTiledMap } from './tiled/map.ts';

/** Tiled's JSON is often saved as `.json`, so the text decides. A scenario has no such key. */
export function isTiled(path: string, text: string): boolean {
  if (/\.(tmx|tmj|tsx|tsj|tx|tj)$/i.test(path)) return true;
  return /^\s*<(\?xml|!--|map\b)/.test(text) || (/^\s*\{/.test(text) && /"tile(width|sets)"\s*:/.test(text));
}

export function isMapFile(path: string, text: string): boolean {
  return /\.map$/i.test(path) || /^\s*type\s+octile/i.test(text) || isTiled(path, text);
}

/**
 * A Moving AI or Tiled file as the `map` of a setup, with the keys of `extra` added. Its obstacles and patches stand
 * with the file's own. Errors in the file name it.
 */
export function parseMapFile(path: string, text: string, readFile: ReadFile, extra: MapData = {}): MapData {
  if (!isTiled(path, text)) return { ...within(path, () => parseMovingAiMap(text)), ...extra };
  const { cellSize, origin, ...rest } = extra;
  // Checked apart, so that a fault is reported at its own place in its own list.
  validate(mapSchema, { grid: ['.'], ...extra }, ['map']);
  const beside: ReadFile = (other) => readFile(pathBeside(path, other));
  const map = within(path, () => parseTiledMap(text, { readFile: beside, cellSize, origin }));
  return {
    ...map,
    ...rest,
    ...(map.obstacles && rest.obstacles && { obstacles: [...rest.obstacles, ...map.obstacles] }),
    ...(map.patches && rest.patches && { patches: [...map.patches, ...rest.patches] }),
  };
}
