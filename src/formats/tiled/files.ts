import { quote, validate } from '../../sim/validate.ts';
import { InputError, within } from '../../world/input-error.ts';
import { parseJson } from '../json.ts';
import type { ReadFile } from '../text.ts';
import {
  templateSchema,
  type TiledTemplate,
  type TiledTile,
  type TiledTileset,
  tilesetSchema,
  type TilesetUse,
} from './schema.ts';
import { dataOfXml } from './xml.ts';

/** The four bits above these are flips. */
const ID_BITS = 0x0fffffff;
const MAX_FILES = 10_000;

export interface Tileset extends Omit<TiledTileset, 'tiles'> {
  /** Only those that have something said of them. */
  tiles: Map<number, TiledTile>;
}

/** A tile as a layer or an object uses it. */
export interface UsedTile extends Partial<TiledTile> {
  gid: number;
  tileset: Tileset;
}

export type TileFinder = (gid: number) => UsedTile;

export interface Template {
  object: TiledTemplate['object'];
  tileOf: TileFinder;
}

/** The data of a file in either of Tiled's formats, which must be of this kind. */
export function readTiled(source: string, kind: 'map' | 'tileset' | 'template'): unknown {
  const text = source.replace(/^\uFEFF/, '');
  const data = /^\s*</.test(text) ? dataOfXml(text) : parseJson(text);
  const { type = kind } = Object(data);
  if (type === kind) return data;
  const isPart = kind === 'map' && (type === 'tileset' || type === 'template');
  throw new InputError(
    isPart
      ? `this is a ${type}; open the map that uses it`
      : `this is not a Tiled ${kind}: its type is ${quote(type)}`,
  );
}

/** `path` as the file `from` writes it, from where `from` itself is reckoned. */
export function pathBeside(from: string, path: string): string {
  const slashed = path.replaceAll('\\', '/');
  return /^(\/|\w:)/.test(slashed) ? path : from.replace(/[^\\/]*$/, '') + slashed;
}

function tilesetOf(data: unknown): Tileset {
  const { tiles, ...rest } = validate(tilesetSchema, data);
  return { ...rest, tiles: new Map(tiles.map((tile) => [tile.id, tile])) };
}

/** The tilesets and templates of a map, each read once. Paths are reckoned from the map. */
export class TiledFiles {
  private readonly tilesets = new Map<string, Tileset>();
  private readonly templates = new Map<string, Template>();

  constructor(private readonly readFile: ReadFile) {}

  /** For the tilesets that the map uses, or the template at `from`. */
  tileFinder(uses: readonly TilesetUse[], from: string = ''): TileFinder {
    const sets = uses
      .map((use, index) => ({
        first: use.firstgid,
        tileset:
          use.source === undefined
            ? within(`tileset ${index + 1}`, () => tilesetOf(use))
            : this.tileset(use.source, from),
      }))
      .sort((a, b) => b.first - a.first);
    return (gid) => {
      const id = gid & ID_BITS;
      const set = sets.find(({ first }) => first <= id);
      if (!set) throw new InputError(`no tileset has the tile ${id}`);
      return { ...set.tileset.tiles.get(id - set.first), gid, tileset: set.tileset };
    };
  }

  template(path: string): Template {
    return this.once(this.templates, pathBeside('', path), (text) => {
      const { object, tileset } = validate(templateSchema, readTiled(text, 'template'));
      return { object, tileOf: this.tileFinder(tileset ? [tileset] : [], path) };
    });
  }

  private tileset(source: string, from: string): Tileset {
    // Tiled's own tiles for automapping are inside the editor.
    if (/^(qrc)?:\//.test(source)) return tilesetOf({ tilewidth: 1, tileheight: 1 });
    return this.once(this.tilesets, pathBeside(from, source), (text) =>
      tilesetOf(readTiled(text, 'tileset')),
    );
  }

  private once<Thing>(known: Map<string, Thing>, path: string, parse: (text: string) => Thing): Thing {
    if (!known.has(path)) {
      if (known.size === MAX_FILES) throw new InputError(`a map uses at most ${MAX_FILES} files of a kind`);
      const text = this.readFile(path);
      known.set(
        path,
        within(path, () => parse(text)),
      );
    }
    return known.get(path)!;
  }
}
