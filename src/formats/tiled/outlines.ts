// The shapes that Excalibur's Tiled plugin gives to objects and tiles, in pixels.
import { cos, sin } from '../../math/trig.ts';
import type { Pair } from '../../math/vector.ts';
import { roundCircle } from '../../world/terrain/circle.ts';
import type { UsedTile } from './files.ts';
import { ALIGNMENTS, type TiledMap, type TiledObject } from './schema.ts';

type Transform = (point: Pair) => Pair;
export type Tiling = Pick<TiledMap, 'orientation' | 'tilewidth' | 'tileheight'>;

/** In pixels, for a rectangle or an ellipse that was placed with a click and so has no size. */
const UNSIZED = 20;
const FLIPPED = { across: 0x80000000, down: 0x40000000, diagonally: 0x20000000 };

const asItIs: Transform = (point) => point;

/** Isometric coordinates run along the tiles' edges, and a tile's height is one tile along each. */
function projection({ orientation, tilewidth, tileheight }: Tiling): Transform {
  if (orientation !== 'isometric' || tileheight === 0) return asItIs;
  return ([x, y]) => [((x - y) * tilewidth) / tileheight / 2, (x + y) / 2];
}

/** The top left corner of a cell, or the top of its diamond. */
export function cornerOfCell({ orientation, tilewidth, tileheight }: Tiling, [column, row]: Pair): Pair {
  return orientation === 'isometric'
    ? [((column - row) * tilewidth) / 2, ((column + row) * tileheight) / 2]
    : [column * tilewidth, row * tileheight];
}

function boxOf(left: number, top: number, width: number, height: number): Pair[] {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/** Turns an object's own points on the screen, and puts them where it is. */
function placing({ x = 0, y = 0, rotation = 0 }: TiledObject, project: Transform): Transform {
  const [left, top] = project([x, y]);
  const angle = (rotation * Math.PI) / 180;
  const [c, s] = [cos(angle), sin(angle)];
  return ([u, v]) => [left + c * u - s * v, top + s * u + c * v];
}

/** Points, lines and text cover nothing. An ellipse is the circle that fits in it. */
function shapeOutlines(object: TiledObject, project: Transform): Pair[][] {
  const { width, height, polygon } = object;
  if (object.point || object.polyline || object.text || (polygon && polygon.length < 3)) return [];
  const place = placing(object, project);
  if (object.ellipse) {
    if (!width || !height) return [roundCircle(place([0, 0]), UNSIZED / 2)];
    return [roundCircle(place(project([width / 2, height / 2])), Math.min(width, height) / 2)];
  }
  const points =
    polygon?.map(({ x, y }): Pair => [x, y]) ??
    (width && height ? boxOf(0, 0, width, height) : boxOf(-UNSIZED / 2, -UNSIZED / 2, UNSIZED, UNSIZED));
  return [points.map(project).map(place)];
}

const isIsometric = ({ tileset }: UsedTile): boolean => tileset.grid?.orientation === 'isometric';

function sizeOf({ imagewidth, imageheight, tileset }: UsedTile): Pair {
  return [imagewidth || tileset.tilewidth || 1, imageheight || tileset.tileheight || 1];
}

/** A tile's colliders, flipped as it is, from the top left of its picture. */
function collidersOf(tile: UsedTile, map: Tiling): Pair[][] {
  const { gid, objectgroup, tileset } = tile;
  const { tilewidth, tileheight } = tileset;
  const project = isIsometric(tile)
    ? projection({ orientation: 'isometric', tilewidth, tileheight: tileheight / 2 })
    : asItIs;
  const isDiamond = isIsometric(tile) && map.orientation === 'isometric';
  const [left, top] = isDiamond ? [map.tilewidth / 2, map.tileheight] : [0, 0];
  const size = sizeOf(tile);
  const [width, height] = gid & FLIPPED.diagonally ? [size[1], size[0]] : size;
  const flip: Transform = ([x, y]) => {
    const [u, v] = gid & FLIPPED.diagonally ? [top + y, left + x] : [left + x, top + y];
    return [gid & FLIPPED.across ? width - u : u, gid & FLIPPED.down ? height - v : v];
  };
  return (objectgroup?.objects ?? [])
    .flatMap((object) => shapeOutlines(object, project))
    .map((outline) => outline.map(flip));
}

/** The colliders of a tile in a layer, from the corner of its cell. */
export function tileOutlines(tile: UsedTile, map: Tiling): Pair[][] {
  const [left, top] = map.orientation === 'isometric' ? [map.tilewidth / 2, map.tileheight] : [0, 0];
  return collidersOf(tile, map).map((outline) => outline.map(([x, y]) => [x - left, y - top]));
}

/** The point of a tile's picture that stands where its object is, as shares of its size. */
function anchorOf({ tileset: { objectalignment } }: UsedTile, map: Tiling): Pair {
  for (const [row, names] of ALIGNMENTS.entries()) {
    const column = names.findIndex((name) => name === objectalignment);
    if (column >= 0) return [column / 2, row / 2];
  }
  return [map.orientation === 'isometric' ? 0.5 : 0, 1];
}

/** What an object covers, from its layer's origin. One that shows a `tile` has that tile's colliders. */
export function objectOutlines(object: TiledObject, tile: UsedTile | undefined, map: Tiling): Pair[][] {
  const project = projection(map);
  if (!tile) return shapeOutlines(object, project);
  const place = placing(object, project);
  const [ownWidth, ownHeight] = sizeOf(tile);
  const [width, height] = [object.width || ownWidth, object.height || ownHeight];
  const colliders = collidersOf(tile, map);
  if (colliders.length === 0 && map.orientation === 'isometric')
    return [
      boxOf(-height / 2, -height / 2, height / 2, height / 2)
        .map(project)
        .map(place),
    ];
  const [across, down] = anchorOf(tile, map);
  const stretch: Transform = ([x, y]) => [(x / ownWidth - across) * width, (y / ownHeight - down) * height];
  return (colliders.length > 0 ? colliders : [boxOf(0, 0, ownWidth, ownHeight)]).map((outline) =>
    outline.map(stretch).map(place),
  );
}
