import type { Box, Pair } from '../../math/vector.ts';
import { MAX_OBSTACLES } from '../../sim/ground/schema.ts';
import { InputError } from '../../world/input-error.ts';
import { blocksOf } from '../../world/terrain/blocks.ts';
import { decodeCells } from './cells.ts';
import type { TiledFiles, TileFinder } from './files.ts';
import { checkTileCount, type FlatLayer } from './layers.ts';
import { cornerOfCell, objectOutlines, tileOutlines } from './outlines.ts';
import { propertyIn, surfaceIn } from './properties.ts';
import type { TiledMap, TiledObject } from './schema.ts';

const MAX_SURFACES = 255;
/** In all shapes together. A few tiles with many corners, laid many times, would otherwise fill the memory. */
const MAX_CORNERS = 2_000_000;

/** An outline in pixels. */
export interface PixelOutline {
  outline: Pair[];
  name?: string;
  surface?: string;
}

/** A number for each cell of the map, from the layers that have one offset. 0 is none. */
interface Sheet {
  offset: Pair;
  cells: Uint8Array;
}

/** What a tile is in one layer. */
interface Meaning {
  surface: number;
  colliders: Pair[][];
}

const shifted = (outline: readonly Pair[], [dx, dy]: Pair): Pair[] =>
  outline.map(([x, y]) => [x + dx, y + dy]);

/** Gathers a map's layers, from the bottom up, into what is solid and what lies on the ground. */
export class TiledGround {
  private readonly obstacles: PixelOutline[] = [];
  private readonly patches: PixelOutline[] = [];
  private readonly surfaces: string[] = [];
  private readonly solids = new Map<string, Sheet>();
  /** The surfaces of the last layers. They are gathered so that what is covered makes no patch. */
  private floor?: Sheet;
  private corners = 0;
  private sheetCells = 0;
  private readonly columns: number;
  private readonly tileOf: TileFinder;

  constructor(
    private readonly map: TiledMap,
    private readonly box: Box,
    private readonly files: TiledFiles,
  ) {
    this.columns = box.maxX - box.minX;
    this.tileOf = files.tileFinder(map.tilesets);
  }

  add(layer: FlatLayer): void {
    if (layer.type === 'tilelayer') this.addTiles(layer);
    for (const object of layer.objects) this.addObject(object, layer);
  }

  /** With `wantsGrid`, the whole solid tiles of layers with no offset are given as `cells`, and not as obstacles. */
  finish(wantsGrid: boolean): { obstacles: PixelOutline[]; patches: PixelOutline[]; cells?: Uint8Array } {
    const grid = wantsGrid ? this.solids.get('0,0') : undefined;
    for (const sheet of this.solids.values()) if (sheet !== grid) this.addBlocks(sheet, this.obstacles);
    this.layFloor();
    return { obstacles: this.obstacles, patches: this.patches, cells: grid?.cells };
  }

  private addTiles(layer: FlatLayer): void {
    const { map, box, columns } = this;
    const isIsometric = map.orientation === 'isometric';
    const isSolid = Boolean(propertyIn([layer.properties], 'solid')) && (layer.visible || isIsometric);
    const meanings = new Map<number, Meaning>();
    const chunks = layer.chunks.map((chunk) => {
      const gids = decodeCells(chunk.data, layer, chunk.width * chunk.height);
      for (const gid of gids)
        if (gid !== 0 && !meanings.has(gid)) meanings.set(gid, this.meaningOf(gid, layer, isSolid));
      return { ...chunk, gids };
    });
    const used = [...meanings.values()];
    // Excalibur gives a bare isometric tile no collider, so a layer that has colliders marks even its floor as solid.
    const isWhole = isSolid && !(isIsometric && used.some(({ colliders }) => colliders.length > 0));
    const solid = isWhole ? this.solidSheet(layer.offset) : undefined;
    const floor = used.some(({ surface }) => surface > 0) ? this.floorSheet(layer.offset) : undefined;
    if (!isSolid && !floor) return;

    for (const { x, y, width, gids } of chunks) {
      gids.forEach((gid, index) => {
        if (gid === 0) return;
        const { surface, colliders } = meanings.get(gid)!;
        const column = x + (index % width);
        const row = y + Math.floor(index / width);
        const cell = (row - box.minY) * columns + column - box.minX;
        if (surface > 0) floor![cell] = surface;
        if (solid && colliders.length === 0) solid[cell] = 1;
        for (const collider of colliders)
          this.put(this.obstacles, { outline: shifted(collider, cornerOfCell(map, [column, row])) });
      });
    }
  }

  private meaningOf(gid: number, layer: FlatLayer, isSolid: boolean): Meaning {
    const tile = this.tileOf(gid);
    const name = surfaceIn([tile.properties, layer.properties]);
    if (name && !this.surfaces.includes(name) && this.surfaces.push(name) > MAX_SURFACES)
      throw new InputError(`a map's tiles have at most ${MAX_SURFACES} surfaces`);
    return {
      surface: name ? this.surfaces.indexOf(name) + 1 : 0,
      colliders: isSolid ? tileOutlines(tile, this.map).map((each) => shifted(each, layer.offset)) : [],
    };
  }

  private addObject(own: TiledObject, layer: FlatLayer): void {
    const template = own.template ? this.files.template(own.template) : undefined;
    const given = Object.entries(own).filter(([, value]) => value !== undefined);
    const object: TiledObject = { ...template?.object, ...Object.fromEntries(given) };
    const tile = object.gid ? (own.gid ? this.tileOf : template!.tileOf)(object.gid) : undefined;
    const lists = [own.properties, template?.object.properties, tile?.properties];
    const isFixed = String(propertyIn(lists, 'collisiontype')).toLowerCase() === 'fixed';
    const surface = surfaceIn([...lists, layer.properties]);
    if (!isFixed && !surface) return;
    const outlines = objectOutlines(object, tile, this.map);
    const name = (outlines.length === 1 && object.name) || undefined;
    for (const outline of outlines.map((each) => shifted(each, layer.offset))) {
      if (isFixed) this.put(this.obstacles, { outline, name });
      else {
        this.layFloor();
        this.put(this.patches, { outline, name, surface });
      }
    }
  }

  private newSheet(offset: Pair): Sheet {
    const size = this.columns * (this.box.maxY - this.box.minY);
    // However few tiles its layers have, it is as large as the map.
    checkTileCount((this.sheetCells += size));
    return { offset, cells: new Uint8Array(size) };
  }

  private solidSheet(offset: Pair): Uint8Array {
    if (!this.solids.has(`${offset}`)) this.solids.set(`${offset}`, this.newSheet(offset));
    return this.solids.get(`${offset}`)!.cells;
  }

  private floorSheet(offset: Pair): Uint8Array {
    if (`${this.floor?.offset}` !== `${offset}`) this.layFloor();
    return (this.floor ??= this.newSheet(offset)).cells;
  }

  private layFloor(): void {
    const { floor, patches, surfaces } = this;
    if (!floor) return;
    // Plain ground needs a patch only to cover another.
    const plain = patches.length === 0 ? surfaces.indexOf('ground') + 1 : 0;
    if (plain > 0) floor.cells = floor.cells.map((kind) => (kind === plain ? 0 : kind));
    this.addBlocks(floor, patches, surfaces);
    this.floor = undefined;
  }

  private addBlocks(
    { cells, offset }: Sheet,
    pieces: PixelOutline[],
    surfaces: readonly string[] = [],
  ): void {
    const { map, box } = this;
    for (const { kind, from, to } of blocksOf(cells, this.columns, MAX_OBSTACLES)) {
      const corners: Pair[] = [from, [to[0], from[1]], to, [from[0], to[1]]];
      const outline = shifted(corners, [box.minX, box.minY]).map((cell) => cornerOfCell(map, cell));
      this.put(pieces, { outline: shifted(outline, offset), surface: surfaces[kind - 1] });
    }
  }

  private put(pieces: PixelOutline[], piece: PixelOutline): void {
    const what = pieces === this.patches ? 'patches' : 'obstacles';
    if (pieces.push(piece) > MAX_OBSTACLES)
      throw new InputError(`the map makes more ${what} than the limit of ${MAX_OBSTACLES}`);
    if ((this.corners += piece.outline.length) > MAX_CORNERS)
      throw new InputError(`the map's shapes have more corners than the limit of ${MAX_CORNERS}`);
  }
}
