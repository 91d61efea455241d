import { hypot } from '../../../math/scalar.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Sight } from '../mesh/sight.ts';
import { pushedFrom } from './waypoints.ts';

/** A point of a body's line that is within this many radii of a wall is held there by it. */
const HELD = 1.2;

/** From 0, for straight on, to 2, for straight back. For a slight turn it is the angle. */
export function sharpnessAt(before: Vec2, at: Vec2, after: Vec2): number {
  const into = distance(before, at) || 1;
  const outOf = distance(at, after) || 1;
  return hypot(
    (at.x - before.x) / into + (at.x - after.x) / outOf,
    (at.y - before.y) / into + (at.y - after.y) / outOf,
  );
}

/** Where a wall adds most to the cost of a body's line: a point just off the wall, and the line's point beside it. */
export function dearestCorner(
  mesh: Mesh,
  sight: Sight,
  line: readonly Vec2[],
  radius: number,
): { foot: Vec2; point: Vec2 } | undefined {
  let dearest: { foot: Vec2; point: Vec2 } | undefined;
  let last: Vec2 | undefined;
  let [excess, most] = [0, 0];
  for (let index = 1; index < line.length - 1; index++) {
    const [before, point, after] = line.slice(index - 1, index + 2);
    const triangle = sight.triangleAt(point);
    const count = triangle === NOWHERE ? 0 : sight.gatherWalls(triangle, point, point, HELD * radius);
    if (count === 0) continue;
    const foot = pushedFrom(mesh, sight.walls, count, point, 2 * mesh.tolerance);
    if (!last || distance(last, foot) > radius / 4) excess = 0;
    last = foot;
    const pace = mesh.paces![triangle];
    const slowing = Math.max(0, pace - sight.paceAt(foot.x, foot.y));
    const span = Math.min(distance(before, point) + distance(point, after), 4 * radius) / 2;
    excess += pace * radius * sharpnessAt(before, point, after) + slowing * span;
    if (excess > most) [dearest, most] = [{ foot, point }, excess];
  }
  return dearest;
}
