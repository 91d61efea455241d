import * as z from 'zod/mini';
import { boxAround, type Box, fromPair, type Pair } from '../../math/vector.ts';
import { optional, pair, positive } from '../../sim/fields.ts';
import type { MapData } from '../../sim/ground/schema.ts';
import { validate } from '../../sim/validate.ts';
import { within } from '../../world/input-error.ts';
import { cornersOf, type Shape } from '../../world/terrain/shape.ts';
import { noFiles, type ReadFile } from '../text.ts';
import { readTiled, TiledFiles } from './files.ts';
import { type PixelOutline, TiledGround } from './ground.ts';
import { cellsOf, layersOf } from './layers.ts';
import { cornerOfCell } from './outlines.ts';
import { type TiledMap, tiledMapSchema } from './schema.ts';

export interface TiledOptions {
  /** Gives a tileset or a template, by its path from the map. */
  readFile?: ReadFile;
  /** The width of a tile. 1 by default; its width in pixels gives a map in pixels. */
  cellSize?: number;
  /** Where Tiled's 0, 0 lies. `[0, 0]` by default. */
  origin?: Pair;
}

const optionsSchema = z.object({ cellSize: optional(positive), origin: optional(pair) });

/** Drops the noise of sums and sines, which would make a file hard to read and an upright box slant. */
const tidy = (value: number): number => Math.round(value * 1e8) / 1e8 + 0;

function shapeOf(polygon: Pair[]): Shape {
  const { minX, minY, maxX, maxY } = boxAround(polygon.map(fromPair));
  const isBox =
    polygon.length === 4 &&
    polygon.every(([x, y], at) => (x === polygon[at ^ 2][0]) === (y === polygon[at ^ 2][1])) &&
    polygon.every(([x, y], at) => (x === polygon[(at + 1) % 4][0]) !== (y === polygon[(at + 1) % 4][1]));
  return isBox && maxX > minX && maxY > minY
    ? { rect: [minX, minY, tidy(maxX - minX), tidy(maxY - minY)] }
    : { polygon };
}

/** A name that two objects share cannot say which is meant, so neither keeps it. */
function described(
  pieces: readonly PixelOutline[],
  place: (point: Pair) => Pair,
): (Shape & { name?: string })[] {
  const counts = new Map<string | undefined, number>();
  for (const { name } of pieces) counts.set(name, (counts.get(name) ?? 0) + 1);
  return pieces.map(({ name, outline }) => ({
    ...(name && counts.get(name) === 1 && { name: name.slice(0, 200) }),
    ...shapeOf(outline.map(place)),
  }));
}

function gridOf(cells: Uint8Array, columns: number): string[] {
  const decoder = new TextDecoder();
  const [open, blocked] = new TextEncoder().encode('.@');
  const letters = cells.map((solid) => (solid ? blocked : open));
  return Array.from({ length: cells.length / columns }, (_, row) =>
    decoder.decode(letters.subarray(row * columns, (row + 1) * columns)),
  );
}

/** The box round the cells in pixels, and the corners of it that lie off an isometric map. */
function fieldOf(map: TiledMap, cells: Box): { box: Box; margins: PixelOutline[] } {
  const corners = cornersOf(cells).map(({ x, y }) => cornerOfCell(map, [x, y]));
  const box = boxAround(corners.map(fromPair));
  // A diamond starts at its top, and the box at its top left.
  const margins = cornersOf(box).map(({ x, y }, at): PixelOutline => ({
    outline: [[x, y], corners[at], corners.at(at - 1)!],
  }));
  return { box, margins: map.orientation === 'isometric' ? margins : [] };
}

/** Reads a Tiled map, as XML or JSON, into the `map` of a setup. It lies as Tiled draws it. */
export function parseTiledMap(text: string, { readFile = noFiles, ...options }: TiledOptions = {}): MapData {
  const { cellSize = 1, origin: [left, top] = [0, 0] } = validate(optionsSchema, options);
  const map = validate(tiledMapSchema, readTiled(text, 'map'));
  const layers = layersOf(map);
  const cells = cellsOf(map, layers);
  const ground = new TiledGround(map, cells, new TiledFiles(readFile));
  for (const layer of layers) within(layer.title, () => ground.add(layer));
  const found = ground.finish(map.orientation === 'orthogonal' && map.tilewidth === map.tileheight);

  const scale = cellSize / map.tilewidth;
  const place = ([x, y]: Pair): Pair => [tidy(left + x * scale), tidy(top + y * scale)];
  const { box, margins } = fieldOf(map, cells);
  const origin = place([box.minX, box.minY]);
  const obstacles = described([...found.obstacles, ...margins], place);
  const patches = described(found.patches, place).map((patch, at) => ({
    surface: found.patches[at].surface!,
    ...patch,
  }));
  return {
    ...(found.cells
      ? { grid: gridOf(found.cells, cells.maxX - cells.minX), ...(cellSize !== 1 && { cellSize }) }
      : { size: [tidy((box.maxX - box.minX) * scale), tidy((box.maxY - box.minY) * scale)] }),
    ...(origin.some((side) => side !== 0) && { origin }),
    ...(obstacles.length > 0 && { obstacles }),
    ...(patches.length > 0 && { patches }),
  };
}
