import {
  CircleCollider,
  type Collider,
  ColliderComponent,
  CompositeCollider,
  EdgeCollider,
  type Entity,
  PolygonCollider,
  TileMap,
  TransformComponent,
  vec,
  Vector,
} from 'excalibur';
import { type Pair, toPair } from '../math/vector.ts';
import { cos, sin } from '../math/trig.ts';

const CIRCLE_SIDES = 16;
/** An edge collider has no thickness, and an obstacle needs some. In pixels. */
const EDGE_THICKNESS = 1;

/** The polygons, in world coordinates, that an entity's colliders or a tile map's solid tiles cover. */
export function outlinesOf(entity: Entity): Pair[][] {
  if (entity instanceof TileMap) return tileOutlines(entity);
  const collider = entity.get(ColliderComponent).get();
  collider?.update(entity.get(TransformComponent).get());
  return collider ? colliderOutlines(collider) : [];
}

function colliderOutlines(collider: Collider): Pair[][] {
  if (collider instanceof CompositeCollider) return collider.getColliders().flatMap(colliderOutlines);
  if (collider instanceof PolygonCollider) return [collider.getTransformedPoints().map(toPair)];
  if (collider instanceof CircleCollider) {
    const { x, y } = collider.worldPos;
    const step = (2 * Math.PI) / CIRCLE_SIDES;
    // The polygon goes round the circle, so that no unit dips into it between two corners.
    const reach = collider.radius / cos(step / 2);
    return [
      Array.from({ length: CIRCLE_SIDES }, (_, side) => [
        x + reach * cos(side * step),
        y + reach * sin(side * step),
      ]),
    ];
  }
  if (collider instanceof EdgeCollider) {
    const { begin, end } = collider.asLine();
    const side = end
      .sub(begin)
      .normal()
      .scale(EDGE_THICKNESS / 2);
    return [[begin.add(side), end.add(side), end.sub(side), begin.sub(side)].map(toPair)];
  }
  return [];
}

/** It reads the tiles themselves, because Excalibur makes a map's colliders only when it first updates. */
function tileOutlines(map: TileMap): Pair[][] {
  const { columns, rows, tiles, tileWidth, tileHeight } = map;
  const transform = map.get(TransformComponent).get();
  const corner = (column: number, row: number): Pair =>
    toPair(transform.apply(vec(column * tileWidth, row * tileHeight)));
  const outlines: Pair[][] = [];
  for (let row = 0; row < rows; row++) {
    let runStart = 0;
    for (let column = 0; column <= columns; column++) {
      const tile = column < columns ? tiles[row * columns + column] : undefined;
      const shaped = tile?.isSolid ? tile.getColliders() : [];
      if (tile?.isSolid && shaped.length === 0) continue;
      if (column > runStart)
        outlines.push([
          corner(runStart, row),
          corner(column, row),
          corner(column, row + 1),
          corner(runStart, row + 1),
        ]);
      runStart = column + 1;
      for (const collider of shaped) {
        // Once the map owns a collider, the collider's offset includes the place of its tile.
        const place = collider.owner === map ? Vector.Zero : vec(column * tile!.width, row * tile!.height);
        const placed = collider.clone();
        placed.offset = collider.offset.add(place);
        placed.update(transform);
        outlines.push(...colliderOutlines(placed));
      }
    }
  }
  return outlines;
}
