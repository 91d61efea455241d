import earcut from 'earcut';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import type { Colour } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';

const MOST_DASHES = 400;

/** `corners` holds the x and y of three corners for each triangle. */
export function forEachTriangle(
  corners: ArrayLike<number>,
  visit: (a: Vec2, b: Vec2, c: Vec2) => void,
): void {
  const point = (at: number): Vec2 => ({ x: corners[at], y: corners[at + 1] });
  for (let at = 0; at < corners.length; at += 6) visit(point(at), point(at + 2), point(at + 4));
}

export function fillPolygon(mesh: QuadMesh, polygon: readonly Vec2[], colour: Colour): void {
  const corners = earcut(polygon.flatMap(({ x, y }) => [x, y]));
  for (let at = 0; at < corners.length; at += 3) {
    mesh.triangle(polygon[corners[at]], polygon[corners[at + 1]], polygon[corners[at + 2]], colour);
  }
}

export function dashes(mesh: QuadMesh, points: readonly Vec2[], width: number, colour: Colour): void {
  for (let leg = 1; leg < points.length; leg++) {
    const [from, to] = [points[leg - 1], points[leg]];
    const count = Math.min(MOST_DASHES, Math.ceil(distance(from, to) / (width * 6)));
    for (let dash = 0; dash < count; dash++) {
      mesh.line(between(from, to, dash / count), between(from, to, (dash + 0.55) / count), width, colour);
    }
  }
}
