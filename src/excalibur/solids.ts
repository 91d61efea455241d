import {
  BodyComponent,
  ColliderComponent,
  CollisionGroup,
  CollisionType,
  type Entity,
  TransformComponent,
  type World,
} from 'excalibur';
import type { Pair } from '../math/vector.ts';
import { hashData } from '../world/hash-data.ts';
import type { Rect } from '../world/terrain/shape.ts';
import { isInWorld } from './alive.ts';
import { type PlayArea, playAreaOf } from './play-area.ts';
import { outlinesOf, signCollider, signPlace, snapped } from './outlines.ts';
import { passOf } from './passes.ts';
import { Racer } from './racer.ts';
import { Signature } from './signature.ts';
import { type AnyMap, isMap, signTiles, solidOutlines } from './tile-maps.ts';
import { Unit } from './unit.ts';

/** Tells the scene's obstacles from those that a game has added by command. */
export const SOLID_PREFIX = 'solid-';

export interface SolidPiece {
  /** Made from its outline and group alone, so that it is the same in a saved game and on another machine. */
  name: string;
  polygon: Pair[];
  /** None for what lies off the maps, which stops every unit. */
  group?: CollisionGroup;
}

/** An entity that has a collider. Its components are kept at hand, because it is read on every tick. */
class Candidate {
  /** None unless it is fixed. */
  pieces: SolidPiece[] = [];
  /** Of the pieces. A map gives the very same ones for rows that have not changed. */
  private outlines: readonly Pair[][] = [];
  private readonly signature = new Signature();
  private readonly transform: TransformComponent;
  private readonly body: BodyComponent;
  private readonly collider: ColliderComponent;

  constructor(readonly entity: Entity) {
    this.transform = entity.get(TransformComponent);
    this.body = entity.get(BodyComponent);
    this.collider = entity.get(ColliderComponent);
  }

  get isInWorld(): boolean {
    return isInWorld(this.entity, this.transform);
  }

  signPlace(signature: Signature): void {
    signPlace(this.transform, signature);
  }

  /** Says whether its pieces may have changed. */
  look(): boolean {
    const { entity, signature } = this;
    const { collisionType, group } = this.body;
    const isWall = collisionType === CollisionType.Fixed && group.canCollide(CollisionGroup.All);
    const collider = isWall && this.isInWorld && this.collider.get();
    if (collider) {
      this.signPlace(signature.add(group.category).add(group.mask));
      if (isMap(entity)) signTiles(entity, signature);
      else signCollider(collider, signature);
    }
    if (!signature.changed()) return false;
    const outlines = !collider
      ? []
      : isMap(entity)
        ? solidOutlines(entity)
        : outlinesOf(collider, this.transform.get());
    const earlier = new Map(this.outlines.map((outline, at) => [outline, this.pieces[at]]));
    this.pieces = outlines.map((outline) => {
      const piece = earlier.get(outline);
      return piece?.group === group ? piece : pieceOf(outline, group);
    });
    this.outlines = outlines;
    return true;
  }
}

/** Follows a scene's maps, fixed colliders and solid tiles as bounds and named obstacles. */
export class SceneSolids {
  private readonly known = new Map<Entity, Candidate>();
  private readonly maps = new Set<Candidate>();
  private readonly mapSignature = new Signature();
  private playArea: PlayArea = playAreaOf([]);
  private hasLostPieces = false;
  private owners?: Map<string, Entity>;
  /** The names that actors' pieces have had since they were last taken, each with its actor. */
  private readonly renamed = new Map<string, Entity>();
  /** Whether an entity has come or gone since the last look, which costs nothing to know. */
  hasNews = false;

  /** With `followsMaps`, the ground ends where the maps do. */
  constructor(
    world: World,
    private readonly followsMaps: boolean,
  ) {
    const query = world.query({
      components: { all: [TransformComponent, BodyComponent, ColliderComponent], not: [Unit, Racer] },
    });
    const admit = (entity: Entity): void => {
      const candidate = new Candidate(entity);
      this.known.set(entity, candidate);
      this.hasNews = true;
      if (isMap(entity)) this.maps.add(candidate);
    };
    query.entities.forEach(admit);
    query.entityAdded$.subscribe(admit);
    query.entityRemoved$.subscribe((entity) => {
      const candidate = this.known.get(entity);
      if (!candidate) return;
      this.hasLostPieces ||= candidate.pieces.length > 0;
      this.hasNews = true;
      this.known.delete(entity);
      this.maps.delete(candidate);
    });
  }

  /** Round the maps, as of the last look. */
  get bounds(): Rect {
    return this.playArea.bounds;
  }

  /** Every obstacle, as of the last look. By name, since the order of a scene's entities can depend on its frames. */
  get pieces(): SolidPiece[] {
    const all = [...this.known.values()]
      .flatMap(({ pieces }) => pieces)
      .concat(this.playArea.margins.map((margin) => pieceOf(margin)));
    const distinct = [...new Map(all.map((piece) => [piece.name, piece])).values()];
    return distinct.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Reads the scene, and says whether anything has come, gone or moved since the last look. */
  look(): boolean {
    let changed = (this.followsMaps && this.lookAtMaps()) || this.hasLostPieces;
    this.hasLostPieces = this.hasNews = false;
    for (const candidate of this.known.values()) {
      const { entity, pieces } = candidate;
      if (!candidate.look()) continue;
      changed = true;
      if (!isMap(entity) && candidate.pieces.length > 0)
        for (const { name } of pieces) this.renamed.set(name, entity);
    }
    if (changed) this.owners = undefined;
    return changed;
  }

  /** Of an actor's obstacles, as of the last look. Tiles are scenery, so a map has none. */
  namesOf(entity: Entity): string[] {
    return isMap(entity) ? [] : (this.known.get(entity)?.pieces.map(({ name }) => name) ?? []);
  }

  /** The present names for each that has changed since the last call, if any has. */
  takeRenamed(): Map<string, string[]> | undefined {
    if (this.renamed.size === 0) return undefined;
    const names = new Map(Array.from(this.renamed, ([name, actor]) => [name, this.namesOf(actor)]));
    this.renamed.clear();
    return names;
  }

  /** The actor that an obstacle is a piece of. */
  ownerOf(name: string): Entity | undefined {
    this.owners ??= new Map(
      [...this.known.keys()].flatMap((entity) => this.namesOf(entity).map((own) => [own, entity] as const)),
    );
    return this.owners.get(name);
  }

  private lookAtMaps(): boolean {
    const maps = [...this.maps].filter((map) => map.isInWorld);
    for (const map of maps) map.signPlace(this.mapSignature.add(map.entity.id));
    if (!this.mapSignature.changed()) return false;
    this.playArea = playAreaOf(maps.map(({ entity }) => entity as AnyMap));
    return true;
  }
}

function pieceOf(outline: Pair[], group?: CollisionGroup): SolidPiece {
  const polygon = snapped(outline);
  const pass = group && passOf(group);
  return { name: SOLID_PREFIX + hashData(pass ? [polygon, pass] : polygon), polygon, group };
}
