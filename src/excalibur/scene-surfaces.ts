import { ColliderComponent, type Entity, IsometricMap, TransformComponent, type World } from 'excalibur';
import type { Pair } from '../math/vector.ts';
import { hashData } from '../world/hash-data.ts';
import { blocksOf } from '../world/terrain/blocks.ts';
import { isInWorld } from './alive.ts';
import { outlinesOf, signCollider, signPlace, snapped } from './outlines.ts';
import { Signature } from './signature.ts';
import { Surface, tiledSurfaceOf } from './surface.ts';
import { type AnyMap, isMap, outlineOfTiles } from './tile-maps.ts';
import { TileSurfaces } from './tile-surfaces.ts';

/** Tells the scene's patches from those that a game has added by command. */
export const FLOOR_PREFIX = 'surface-';

export interface FloorPiece {
  /** Made from what it is, so that it is the same in a saved game and on another machine. */
  name: string;
  surface: string;
  polygon: Pair[];
}

/** Pieces that lie together, and never cover one another with a different surface. */
interface Level {
  z: number;
  pieces: FloorPiece[];
}

const heightOf = (entity: Entity): number =>
  entity instanceof IsometricMap ? entity.elevation : entity.get(TransformComponent).z;

const lowestFirst = (entities: Iterable<Entity>): Entity[] =>
  [...entities]
    .filter((entity) => isInWorld(entity))
    .sort((a, b) => heightOf(a) - heightOf(b) || a.id - b.id);

function pieceOf(surface: string, outline: Pair[], z: number): FloorPiece {
  const polygon = snapped(outline);
  return { name: FLOOR_PREFIX + hashData([surface, z, polygon]), surface, polygon };
}

/** Follows the surfaces of a scene's tiles and actors as named patches. */
export class SceneSurfaces {
  /** Whether an entity has come or gone since the last look, which costs nothing to know. */
  hasNews = false;
  private readonly maps = { entities: new Set<Entity>(), signature: new Signature(), levels: [] as Level[] };
  private readonly actors = {
    entities: new Set<Entity>(),
    signature: new Signature(),
    levels: [] as Level[],
  };
  /** The pieces of the tiles as last read, by where they are, since an edit leaves nearly all as they were. */
  private tilePieces = new Map<string, FloorPiece>();
  /** Likewise for each actor. */
  private readonly actorLevels = new WeakMap<
    Entity,
    { signature: Signature; surface?: string; level?: Level }
  >();

  constructor(world: World) {
    const review = (entity: Entity): void => {
      const { entities } = isMap(entity) ? this.maps : this.actors;
      if (isMap(entity) || entity.has(Surface) || tiledSurfaceOf(entity)) entities.add(entity);
      this.hasNews ||= entities.has(entity);
    };
    const colliding = world.query([TransformComponent, ColliderComponent]);
    const marked = world.query([TransformComponent, ColliderComponent, Surface]);
    colliding.entities.forEach(review);
    for (const { entityAdded$ } of [colliding, marked]) entityAdded$.subscribe(review);
    marked.entityRemoved$.subscribe(() => (this.hasNews = true));
    colliding.entityRemoved$.subscribe((entity) => {
      if (this.maps.entities.delete(entity) || this.actors.entities.delete(entity)) this.hasNews = true;
    });
  }

  /** As of the last look, from the bottom up. An actor lies on a map of the same `z`. */
  get levels(): FloorPiece[][] {
    const seen = new Set<string>();
    const isNew = ({ name }: FloorPiece): boolean => !seen.has(name) && Boolean(seen.add(name));
    // Of two that are alike, the upper one stays.
    return [...this.maps.levels, ...this.actors.levels]
      .sort((a, b) => a.z - b.z)
      .reverse()
      .map(({ pieces }) => pieces.filter(isNew))
      .reverse();
  }

  /** Reads the scene, and says whether any patch may have come, gone or moved since the last look. */
  look(): boolean {
    const { maps, actors, hasNews } = this;
    this.hasNews = false;
    const [mapsDiffer, actorsDiffer] = [hasChanged(maps) || hasNews, hasChanged(actors) || hasNews];
    if (!mapsDiffer && !actorsDiffer) return false;
    const before = actors.levels;
    if (actorsDiffer) actors.levels = lowestFirst(actors.entities).map((actor) => this.levelOf(actor));
    // An actor that changes height may part two maps that made one level.
    if (mapsDiffer || actors.levels.some(({ z }, at) => z !== before[at]?.z))
      maps.levels = this.levelsOfMaps(lowestFirst(maps.entities) as AnyMap[]);
    return true;
  }

  private levelOf(actor: Entity): Level {
    const known = this.actorLevels.get(actor) ?? { signature: new Signature() };
    this.actorLevels.set(actor, known);
    const surface = (actor.get(Surface) as Surface | undefined)?.name ?? tiledSurfaceOf(actor);
    sign(actor, known.signature);
    if (known.signature.changed() || surface !== known.surface)
      Object.assign(known, { surface, level: levelOfActor(actor, surface) });
    return known.level!;
  }

  /** Maps that lie exactly on one another make one level, so that a tile which is covered makes no patch. */
  private levelsOfMaps(maps: readonly AnyMap[]): Level[] {
    const sheets: { map: AnyMap; place: string; surfaces: readonly (string | undefined)[] }[] = [];
    for (const map of maps) {
      const surfaces = TileSurfaces.of(map).read();
      if (!surfaces.some(Boolean)) continue;
      const storey = this.actors.levels.filter(({ z }) => z < heightOf(map)).length;
      const place = `${storey} ${map.columns} ${map.rows} ${outlineOfTiles(map, [0, 0], [1, 1])}`;
      const last = sheets.at(-1);
      if (last?.place !== place) sheets.push({ map, place, surfaces });
      else last.surfaces = last.surfaces.map((under, at) => surfaces[at] ?? under);
    }
    const earlier = this.tilePieces;
    this.tilePieces = new Map();
    return sheets.map(({ map, place, surfaces }) => {
      const z = heightOf(map);
      const pieces = blocksOf(surfaces, map.columns).map(({ kind, from, to }) => {
        const key = `${from[0]} ${from[1]} ${to[0]} ${to[1]} ${z} ${kind} ${place}`;
        const piece = earlier.get(key) ?? pieceOf(kind, outlineOfTiles(map, from, to), z);
        this.tilePieces.set(key, piece);
        return piece;
      });
      return { z, pieces };
    });
  }
}

function hasChanged({ entities, signature }: { entities: Set<Entity>; signature: Signature }): boolean {
  for (const entity of entities) if (isInWorld(entity)) sign(entity, signature);
  return signature.changed();
}

function sign(entity: Entity, signature: Signature): void {
  signPlace(entity.get(TransformComponent), signature.add(entity.id).add(heightOf(entity)));
  const collider = entity.get(ColliderComponent).get();
  if (isMap(entity)) signature.add(TileSurfaces.of(entity).edits);
  else if (collider) signCollider(collider, signature);
}

function levelOfActor(actor: Entity, surface: string | undefined): Level {
  const collider = actor.get(ColliderComponent).get();
  const z = heightOf(actor);
  if (!surface || !collider) return { z, pieces: [] };
  const outlines = outlinesOf(collider, actor.get(TransformComponent).get());
  return { z, pieces: outlines.map((outline) => pieceOf(surface, outline, z)) };
}
