import { Component, type Entity, TransformComponent } from 'excalibur';

/** Makes what an actor's collider covers a patch of this surface. On a map, it is for all tiles that name none. */
export class Surface extends Component {
  override readonly dependencies = [TransformComponent];

  constructor(readonly name: string) {
    super();
  }

  override clone(): Surface {
    return new Surface(this.name);
  }
}

/** The keys of a tile's `data` that may give its surface. The Tiled plugin keeps its own tile under the second. */
export const SURFACE_KEY = 'surface';
export const TILED_KEY = 'ex-tiled';

interface TiledData {
  properties?: readonly { name: string; value: unknown }[];
}

/** The plugin's components and tiles, known by their shape so that a game without it need not install it. */
interface FromTiled {
  tiledTileLayer?: TiledData;
  tiledTile?: TiledData;
  tiledObject?: { tiledObject?: TiledData; properties?: Map<string, unknown> };
}

function nameIn(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** As it is written in the file. The plugin's own list has it in lower case. */
function propertyOf(data: TiledData | undefined): string | undefined {
  return nameIn(data?.properties?.findLast(({ name }) => name.toLowerCase() === SURFACE_KEY)?.value);
}

/** The surface of the Tiled layer or object that an entity was made from. */
export function tiledSurfaceOf(entity: Entity): string | undefined {
  for (const { tiledTileLayer, tiledObject } of entity.getComponents() as FromTiled[]) {
    if (tiledTileLayer) return propertyOf(tiledTileLayer);
    if (tiledObject)
      return propertyOf(tiledObject.tiledObject) ?? nameIn(tiledObject.properties?.get(SURFACE_KEY));
  }
  return undefined;
}

/** `ofLayer` is for a tile that came from Tiled and has none of its own. */
export function surfaceOfTile(data: Map<string, unknown>, ofLayer: string | undefined): string | undefined {
  if (data.size === 0) return undefined;
  const own = nameIn(data.get(SURFACE_KEY));
  if (own || !data.has(TILED_KEY)) return own;
  return propertyOf((data.get(TILED_KEY) as FromTiled | undefined)?.tiledTile) ?? ofLayer;
}
