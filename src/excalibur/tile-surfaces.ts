import { Surface, SURFACE_KEY, surfaceOfTile, TILED_KEY, tiledSurfaceOf } from './surface.ts';
import type { AnyMap } from './tile-maps.ts';

type TileData = Map<string, unknown>;

/** Past this many edited tiles, it is quicker to read them all than to look for each. */
const MOST_LOOKUPS = 32;

const known = new WeakMap<AnyMap, TileSurfaces>();

/** The surface of each tile of a map. A large one has too many to read on every tick, so their `data` reports edits. */
export class TileSurfaces {
  edits = 0;
  private readonly data: TileData[];
  private readonly edited = new Set<TileData>();
  private surfaces?: (string | undefined)[];
  private base?: string;

  private constructor(private readonly map: AnyMap) {
    const note = (data: TileData, key: string): void => {
      if (key !== SURFACE_KEY && key !== TILED_KEY) return;
      this.edits++;
      if (this.edited.size <= MOST_LOOKUPS) this.edited.add(data);
    };
    class WatchedData extends Map<string, unknown> {
      override set(key: string, value: unknown): this {
        if (value !== this.get(key)) note(this, key);
        return super.set(key, value);
      }
      override delete(key: string): boolean {
        note(this, key);
        return super.delete(key);
      }
      override clear(): void {
        note(this, SURFACE_KEY);
        super.clear();
      }
    }
    this.data = map.tiles.map(({ data }) => Object.setPrototypeOf(data, WatchedData.prototype));
  }

  static of(map: AnyMap): TileSurfaces {
    if (!known.has(map)) known.set(map, new TileSurfaces(map));
    return known.get(map)!;
  }

  /** Row by row. */
  read(): readonly (string | undefined)[] {
    const { map, data, edited } = this;
    const [base, ofLayer] = [(map.get(Surface) as Surface | undefined)?.name, tiledSurfaceOf(map)];
    const surfaceOf = (each: TileData): string | undefined => surfaceOfTile(each, ofLayer) ?? base;
    if (!this.surfaces || base !== this.base || edited.size > MOST_LOOKUPS)
      this.surfaces = data.map(surfaceOf);
    else for (const each of edited) this.surfaces[data.indexOf(each)] = surfaceOf(each);
    this.base = base;
    edited.clear();
    return this.surfaces;
  }
}
