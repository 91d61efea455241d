import {
  type Collider,
  type Entity,
  IsometricMap,
  type IsometricTile,
  Tile,
  TileMap,
  TransformComponent,
  vec,
  type Vector,
} from 'excalibur';
import { type Pair, toPair } from '../math/vector.ts';
import { outlinesOf, collidersOf, signCollider } from './outlines.ts';
import type { Signature } from './signature.ts';

export type AnyMap = TileMap | IsometricMap;
type AnyTile = Tile | IsometricTile;

export function isMap(entity: Entity): entity is AnyMap {
  return entity instanceof TileMap || entity instanceof IsometricMap;
}

/** The world outline of the tiles from one column and row up to another. */
export function outlineOfTiles(map: AnyMap, [left, top]: Pair, [right, bottom]: Pair): Pair[] {
  const { tileWidth, tileHeight } = map;
  const corner = (column: number, row: number): Pair => {
    const local =
      map instanceof TileMap
        ? vec(column * tileWidth, row * tileHeight)
        : vec(((column - row) * tileWidth) / 2, ((column + row) * tileHeight) / 2);
    return toPair(map.get(TransformComponent).apply(local));
  };
  return [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
}

/** What a map's solid tiles cover. It reads the tiles, because Excalibur gathers their colliders only when it updates. */
export function solidOutlines(map: AnyMap): Pair[][] {
  const rows = map instanceof TileMap ? watchedRows(map) : readRows(map, []);
  const outlines = rows.flatMap(({ shaped }) => shaped.flatMap((tile) => colliderOutlines(map, tile)));
  // Excalibur gives a bare isometric tile no collider, so a map that has colliders marks even its floor as solid.
  if (map instanceof IsometricMap && map.tiles.some((tile) => tile.getColliders().length > 0))
    return outlines;
  return outlines.concat(rows.flatMap(({ runs }) => runs));
}

/** Notes all that `solidOutlines` depends on, but for the map's transform. */
export function signTiles(map: AnyMap, signature: Signature): void {
  // An isometric tile does not tell its map when it turns solid.
  const watch = map instanceof TileMap ? watchOf(map) : undefined;
  signature.add(watch?.edits ?? 0);
  if (watch) watch.shaped ??= watchedRows(map as TileMap).flatMap(({ shaped }) => shaped);
  for (const tile of watch?.shaped ?? map.tiles) {
    signature.add(Number(tile.isSolid));
    for (const collider of tile.getColliders()) signCollider(collider, signature);
  }
}

interface SolidRow {
  /** Solid tiles that have colliders. */
  shaped: AnyTile[];
  /** The outlines of those that have none. */
  runs: Pair[][];
}

/** Fills in the rows that `known` lacks. */
function readRows(map: AnyMap, known: readonly (SolidRow | undefined)[]): SolidRow[] {
  return Array.from({ length: map.rows }, (_, row) => known[row] ?? readRow(map, row));
}

function readRow(map: AnyMap, row: number): SolidRow {
  const { columns, tiles } = map;
  const solids: SolidRow = { shaped: [], runs: [] };
  for (let column = 0, start = 0; column <= columns; column++) {
    const tile = tiles[row * columns + column];
    if (column < columns && tile.isSolid) {
      if (tile.getColliders().length === 0) continue;
      solids.shaped.push(tile);
    }
    if (column > start) solids.runs.push(outlineOfTiles(map, [start, row], [column, row + 1]));
    start = column + 1;
  }
  return solids;
}

interface TileWatch {
  edits: number;
  /** Those that no edit has touched since they were read, and where the map lay then. */
  rows: (SolidRow | undefined)[];
  place?: string;
  shaped?: AnyTile[];
}

const watches = new WeakMap<TileMap, TileWatch>();

/** A large map has too many tiles to read on every tick, or even at every edit, so they report their edits. */
function watchOf(map: TileMap): TileWatch {
  if (!watches.has(map)) {
    const watch: TileWatch = { edits: 0, rows: [] };
    let setting: Tile | undefined;
    const flag = map.flagCollidersDirty.bind(map);
    map.flagCollidersDirty = () => {
      watch.edits++;
      watch.shaped = undefined;
      if (setting) watch.rows[setting.y] = undefined;
      else watch.rows = [];
      flag();
    };
    // A tile calls that without saying which it is.
    const set = (tile: Tile, isSolid: boolean): void => {
      setting = tile;
      Reflect.set(Tile.prototype, 'isSolid', isSolid, tile);
      setting = undefined;
    };
    class WatchedTile extends Tile {
      override get isSolid(): boolean {
        return super.isSolid;
      }
      override set isSolid(isSolid: boolean) {
        if (isSolid !== super.isSolid) set(this, isSolid);
      }
    }
    for (const tile of map.tiles) Object.setPrototypeOf(tile, WatchedTile.prototype);
    watches.set(map, watch);
  }
  return watches.get(map)!;
}

function watchedRows(map: TileMap): SolidRow[] {
  const watch = watchOf(map);
  const place = outlineOfTiles(map, [0, 0], [1, 1]).join();
  const rows = readRows(map, place === watch.place ? watch.rows : []);
  Object.assign(watch, { place, rows });
  return rows;
}

function colliderOutlines(map: AnyMap, tile: AnyTile): Pair[][] {
  const transform = map.get(TransformComponent).get();
  return tile.getColliders().flatMap((collider) => {
    // Once the map owns a collider, the collider's offset includes the place of its tile.
    const placed = collider.owner === map ? [collider] : copiesAt(collider, offsetOn(map, tile, collider));
    return placed.flatMap((part) => outlinesOf(part, transform));
  });
}

/** The offset that Excalibur will give a tile's collider, summed in its order so that the two agree to the last bit. */
function offsetOn(map: AnyMap, { x, y }: AnyTile, { offset }: Collider): Vector {
  const { tileWidth, tileHeight, transform } = map;
  if (map instanceof TileMap)
    return vec(x * tileWidth * map.scale.x, y * tileHeight * map.scale.y).add(offset);
  const top = map.tileToWorld(vec(x, y)).sub(transform.pos);
  return top.add(offset).sub(vec(tileWidth / 2, tileHeight));
}

function copiesAt(collider: Collider, offset: Vector): Collider[] {
  return collidersOf(collider).map((part) => {
    const copy = part.clone();
    copy.offset = part === collider ? offset : part.offset.add(offset);
    return copy;
  });
}
