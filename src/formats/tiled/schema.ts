// Tiled's JSON format, as far as it bears on the ground. Its XML is turned into the same data.
import * as z from 'zod/mini';
import { coordinate, integer, list, number, optional, positive, withDefault } from '../../sim/fields.ts';
import { MAX_GRID_SIDE } from '../../world/terrain/grid.ts';

const MAX_POINTS = 100_000;
/** Tiled's own coordinates are 32-bit, and these keep every pixel within ours. */
const place = integer(-1e6, 1e6);
const side = integer(0, MAX_GRID_SIDE);
const extent = number(0, 1e7);
const point = z.object({ x: withDefault(coordinate, 0), y: withDefault(coordinate, 0) });
const properties = optional(
  z.union([
    z.array(z.object({ name: z.string(), value: z.optional(z.unknown()) })),
    // Before Tiled 1.2.
    z.record(z.string(), z.unknown()),
  ]),
);

/** It has no defaults, because a template fills in what it leaves out. */
const object = z.object({
  name: optional(z.string()),
  x: optional(coordinate),
  y: optional(coordinate),
  width: optional(coordinate),
  height: optional(coordinate),
  rotation: optional(coordinate),
  gid: optional(integer(0, 0xffffffff)),
  template: optional(z.string()),
  point: optional(z.boolean()),
  ellipse: optional(z.boolean()),
  polygon: optional(list(point, 0, MAX_POINTS)),
  polyline: optional(z.unknown()),
  text: optional(z.unknown()),
  properties,
});

export const ALIGNMENTS = [
  ['topleft', 'top', 'topright'],
  ['left', 'center', 'right'],
  ['bottomleft', 'bottom', 'bottomright'],
] as const;

const tile = z.object({
  id: integer(0),
  properties,
  imagewidth: optional(extent),
  imageheight: optional(extent),
  objectgroup: optional(z.object({ objects: withDefault(z.array(object), []) })),
});

export const tilesetSchema = z.object({
  tilewidth: extent,
  tileheight: extent,
  objectalignment: optional(z.enum(['unspecified', ...ALIGNMENTS.flat()])),
  grid: optional(z.object({ orientation: optional(z.string()) })),
  tiles: withDefault(z.array(tile), []),
});

/** With no `source`, the rest of it is the tileset. */
const tilesetUse = z.looseObject({ firstgid: integer(1), source: optional(z.string()) });

export const templateSchema = z.object({ tileset: optional(tilesetUse), object });

/** The numbers are checked as they are decoded, since there may be millions. */
const cells = z.custom<string | unknown[]>(
  (data) => typeof data === 'string' || Array.isArray(data),
  'expected a list of tiles, or base64 text',
);

/** Those in a group are checked one at a time, so that an error names its layer. */
export const layerSchema = z.object({
  type: z.string(),
  visible: withDefault(z.boolean(), true),
  offsetx: withDefault(coordinate, 0),
  offsety: withDefault(coordinate, 0),
  properties,
  layers: withDefault(z.array(z.unknown()), []),
  objects: withDefault(z.array(object), []),
  width: optional(integer(0)),
  height: optional(integer(0)),
  encoding: withDefault(z.enum(['csv', 'base64']), 'csv'),
  compression: withDefault(z.enum(['', 'gzip', 'zlib', 'zstd']), ''),
  data: optional(cells),
  chunks: optional(z.array(z.object({ x: place, y: place, width: side, height: side, data: cells }))),
});

export const tiledMapSchema = z.object({
  orientation: z.enum(['orthogonal', 'isometric']),
  width: integer(0),
  height: integer(0),
  tilewidth: positive,
  tileheight: positive,
  infinite: withDefault(z.boolean(), false),
  tilesets: withDefault(z.array(tilesetUse), []),
  layers: z.array(z.unknown()),
});

export type TiledMap = z.output<typeof tiledMapSchema>;
export type TiledLayer = z.output<typeof layerSchema>;
export type TiledObject = z.output<typeof object>;
export type TiledTile = z.output<typeof tile>;
export type TiledTileset = z.output<typeof tilesetSchema>;
export type TilesetUse = z.output<typeof tilesetUse>;
export type TiledTemplate = z.output<typeof templateSchema>;
export type TiledProperties = z.output<typeof properties>;
