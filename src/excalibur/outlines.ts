import {
  CircleCollider,
  type Collider,
  CompositeCollider,
  EdgeCollider,
  PolygonCollider,
  type Transform,
  type TransformComponent,
} from 'excalibur';
import { type Pair, toPair } from '../math/vector.ts';
import { roundCircle } from '../world/terrain/circle.ts';
import type { Signature } from './signature.ts';

/** An edge collider has no thickness, and an obstacle needs some. In pixels. */
const EDGE_THICKNESS = 1;

/** The last bits of a turned collider's corners differ between browsers, and before and after its first frame. */
const STEPS_A_PIXEL = 2 ** 16;

/** Adding 0 turns -0 into what JSON would make of it. */
export function snapped(outline: readonly Pair[]): Pair[] {
  const snap = (pixels: number): number => Math.round(pixels * STEPS_A_PIXEL) / STEPS_A_PIXEL + 0;
  return outline.map(([x, y]) => [snap(x), snap(y)]);
}

export function signPlace(transform: TransformComponent, signature: Signature): void {
  const { data } = transform.get().matrix;
  for (let index = 0; index < data.length; index++) signature.add(data[index]);
}

export function collidersOf(collider: Collider): readonly Collider[] {
  return collider instanceof CompositeCollider ? collider.getColliders() : [collider];
}

/** The polygons, in world coordinates, that a collider covers on an entity with this transform. */
export function outlinesOf(collider: Collider, transform: Transform): Pair[][] {
  collider.update(transform);
  return collidersOf(collider).flatMap((part) => {
    if (part instanceof PolygonCollider) {
      // It keeps its world points until it is told, which a game that moves one corner does not do.
      part.flagDirty();
      return [part.getTransformedPoints().map(toPair)];
    }
    if (part instanceof CircleCollider) return [roundCircle(toPair(part.worldPos), part.radius)];
    return part instanceof EdgeCollider ? [roundEdge(part)] : [];
  });
}

/** Notes all that a collider's outlines depend on, but for its entity's transform. */
export function signCollider(collider: Collider, signature: Signature): void {
  signature.add(collider.id.value).addPoint(collider.offset);
  if (collider instanceof PolygonCollider) for (const point of collider.points) signature.addPoint(point);
  else if (collider instanceof CircleCollider) signature.add(collider.radius);
  else if (collider instanceof EdgeCollider) signature.addPoint(collider.begin).addPoint(collider.end);
  else if (collider instanceof CompositeCollider)
    for (const part of collider.getColliders()) signCollider(part, signature);
}

function roundEdge(edge: EdgeCollider): Pair[] {
  const { begin, end } = edge.asLine();
  const side = end
    .sub(begin)
    .normal()
    .scale(EDGE_THICKNESS / 2);
  return [begin.add(side), end.add(side), end.sub(side), begin.sub(side)].map(toPair);
}
