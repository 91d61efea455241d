import {
  BodyComponent,
  ColliderComponent,
  CollisionType,
  type Entity,
  TransformComponent,
  type World,
} from 'excalibur';
import type { Pair } from '../math/vector.ts';
import { outlinesOf } from './outlines.ts';
import { Unit } from './unit.ts';

export interface SolidChanges {
  removed: string[];
  added: { name: string; polygon: Pair[] }[];
}

interface Solid {
  /** What its outlines were made from. A tile map gets a new collider whenever a tile changes. */
  signature: unknown[];
  /** Obstacle names by their outlines, so that only the pieces which changed are replaced. */
  pieces: Map<string, string>;
}

/** Follows a scene's fixed colliders and solid tiles as named obstacles. */
export class Solids {
  private readonly candidates: { entities: Entity[] };
  private known = new Map<Entity, Solid>();
  private serial = 0;

  constructor(world: World) {
    this.candidates = world.query({
      components: { all: [TransformComponent, BodyComponent, ColliderComponent], not: [Unit] },
    });
  }

  /** What has come, gone or moved since the last call. */
  changes(): SolidChanges {
    const changes: SolidChanges = { removed: [], added: [] };
    const present = new Map<Entity, Solid>();
    for (const entity of this.candidates.entities) {
      if (!entity.isActive || entity.get(BodyComponent).collisionType !== CollisionType.Fixed) continue;
      const { globalPos: at, globalRotation, globalScale: scale } = entity.get(TransformComponent);
      const signature = [entity.get(ColliderComponent).get(), at.x, at.y, globalRotation, scale.x, scale.y];
      const before = this.known.get(entity);
      const same = before?.signature.every((part, index) => part === signature[index]);
      present.set(entity, same ? before! : { signature, pieces: this.piecesOf(entity, before, changes) });
    }
    for (const [entity, { pieces }] of this.known) {
      const now = present.get(entity)?.pieces;
      if (now !== pieces) for (const [key, name] of pieces) if (!now?.has(key)) changes.removed.push(name);
    }
    this.known = present;
    return changes;
  }

  private piecesOf(entity: Entity, before: Solid | undefined, { added }: SolidChanges): Solid['pieces'] {
    const pieces = new Map<string, string>();
    for (const polygon of outlinesOf(entity)) {
      const key = polygon.join(' ');
      if (pieces.has(key)) continue;
      const kept = before?.pieces.get(key);
      pieces.set(key, kept ?? `solid-${++this.serial}`);
      if (!kept) added.push({ name: pieces.get(key)!, polygon });
    }
    return pieces;
  }
}
