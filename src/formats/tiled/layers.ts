import type { Box, Pair } from '../../math/vector.ts';
import { quote, validate } from '../../sim/validate.ts';
import { InputError, within } from '../../world/input-error.ts';
import { MAX_GRID_SIDE } from '../../world/terrain/grid.ts';
import { layerSchema, type TiledLayer, type TiledMap } from './schema.ts';

/** In all layers together: four of the largest size, or 64 of 1,024 × 1,024. */
const MAX_TILES = 4 * MAX_GRID_SIDE * MAX_GRID_SIDE;

type Chunk = NonNullable<TiledLayer['chunks']>[number];

export interface FlatLayer extends Omit<TiledLayer, 'chunks'> {
  /** What errors call it. */
  title: string;
  /** In pixels, with that of the groups it is in. */
  offset: Pair;
  /** A layer of a finite map is one chunk. */
  chunks: Chunk[];
}

export function checkTileCount(tiles: number): void {
  if (tiles > MAX_TILES)
    throw new InputError(`its layers together have more tiles than the limit of ${MAX_TILES}`);
}

function chunksOf({ type, chunks, data, width, height }: TiledLayer, map: TiledMap): Chunk[] {
  if (type !== 'tilelayer') return [];
  if (chunks || map.infinite) return chunks ?? [];
  if (data === undefined) throw new InputError('it has no "data"');
  if ((width ?? map.width) > map.width || (height ?? map.height) > map.height)
    throw new InputError(`it is ${width} × ${height} tiles, but the map is ${map.width} × ${map.height}`);
  return [{ x: 0, y: 0, width: width ?? map.width, height: height ?? map.height, data }];
}

/** From the bottom up, with groups opened out. */
export function layersOf(
  map: TiledMap,
  list: readonly unknown[] = map.layers,
  [x, y]: Pair = [0, 0],
): FlatLayer[] {
  return list.flatMap((data, index) => {
    const title = `layer ${quote(Object(data).name || index + 1)}`;
    const layer = within(title, (): FlatLayer => {
      const checked = validate(layerSchema, data);
      const offset: Pair = [x + checked.offsetx, y + checked.offsety];
      return { ...checked, title, offset, chunks: chunksOf(checked, map) };
    });
    return layer.type === 'group' ? layersOf(map, layer.layers, layer.offset) : [layer];
  });
}

/** The map's cells. An infinite one reaches as far as its chunks. It is refused here if it is too large to decode. */
export function cellsOf(map: TiledMap, layers: readonly FlatLayer[]): Box {
  const chunks = layers.flatMap((layer) => layer.chunks);
  const box =
    map.infinite && chunks.length > 0
      ? { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity }
      : { minX: 0, minY: 0, maxX: map.width, maxY: map.height };
  let tiles = 0;
  for (const { x, y, width, height } of chunks) {
    box.minX = Math.min(box.minX, x);
    box.minY = Math.min(box.minY, y);
    box.maxX = Math.max(box.maxX, x + width);
    box.maxY = Math.max(box.maxY, y + height);
    tiles += width * height;
  }
  const sides = [box.maxX - box.minX, box.maxY - box.minY];
  if (sides.some((side) => side < 1 || side > MAX_GRID_SIDE))
    throw new InputError(`the map is ${sides.join(' × ')} tiles, and a side must have 1 to ${MAX_GRID_SIDE}`);
  checkTileCount(tiles);
  return box;
}
