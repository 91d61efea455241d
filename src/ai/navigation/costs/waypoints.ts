import { clamp, hypot } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { nextEdge, edgeSegment, triangleOf, WALL } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import type { Sight } from '../mesh/sight.ts';

/** A place where a body fits, near a knot of the line for a point. */
export interface Waypoint extends MeshPoint {
  /** The portals crossed on the way from the knot. */
  readonly crossed: readonly number[];
}

/** In a corner, each push from one wall may be toward the other. */
const PUSHES = 4;

/** Moves from a knot to `wanted`, and then away from walls until the body fits. Undefined if it never does. */
export function waypointNear(
  mesh: Mesh,
  sight: Sight,
  knot: MeshPoint,
  wanted: Vec2,
  radius: number,
): Waypoint | undefined {
  const crossed: number[] = [];
  let place = knot;
  let target = wanted;
  for (let push = 0; push <= PUSHES; push++) {
    const triangle = walk(mesh, place, target, crossed);
    if (triangle === undefined) return undefined;
    place = { x: target.x, y: target.y, triangle };
    const count = sight.gatherWalls(triangle, place, place, radius);
    if (count === 0) return { x: place.x, y: place.y, triangle, crossed };
    target = pushedFrom(mesh, sight.walls, count, place, radius + mesh.tolerance);
  }
  return undefined;
}

/** The point moved straight away from the nearest of some walls, until it is `keep` from it. */
export function pushedFrom(mesh: Mesh, walls: Int32Array, count: number, { x, y }: Vec2, keep: number): Vec2 {
  let pushed = { x, y };
  let least = Infinity;
  for (let index = 0; index < count; index++) {
    const { ax, ay, bx, by } = edgeSegment(mesh, walls[index]);
    const [dx, dy] = [bx - ax, by - ay];
    const share = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0, 1);
    const [footX, footY] = [ax + share * dx, ay + share * dy];
    const away = hypot(x - footX, y - footY);
    if (away >= least) continue;
    least = away;
    const [outX, outY] = away > mesh.tolerance / 64 ? [x - footX, y - footY] : [-dy, dx];
    const scale = keep / hypot(outX, outY);
    pushed = { x: footX + scale * outX, y: footY + scale * outY };
  }
  return pushed;
}

/** Follows a straight line, and adds the portals to `crossed`. Gives the last triangle, unless a wall is in the way. */
function walk(
  { points, corners, twins, tolerance }: Mesh,
  from: MeshPoint,
  to: Vec2,
  crossed: number[],
): number | undefined {
  let { triangle } = from;
  for (let budget = twins.length; budget > 0; budget--) {
    let exit = WALL;
    let soonest = Infinity;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const a = 2 * corners[edge];
      const b = 2 * corners[nextEdge(edge)];
      const dx = points[b] - points[a];
      const dy = points[b + 1] - points[a + 1];
      const after = dx * (to.y - points[a + 1]) - dy * (to.x - points[a]);
      if (after >= (-tolerance / 64) * (Math.abs(dx) + Math.abs(dy))) continue;
      const before = Math.max(0, dx * (from.y - points[a + 1]) - dy * (from.x - points[a]));
      if (before / (before - after) < soonest) [exit, soonest] = [edge, before / (before - after)];
    }
    if (exit === WALL) return triangle;
    if (twins[exit] === WALL) break;
    crossed.push(exit);
    triangle = triangleOf(twins[exit]);
  }
  return undefined;
}
