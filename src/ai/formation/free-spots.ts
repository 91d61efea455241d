import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { NavMesh } from '../navigation/nav-mesh.ts';

const SIDES = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
] as const;
const KEY_RANGE = 1 << 15;

/**
 * Spots where a unit of `radius` can stand, on a lattice that spreads from `origin` through open ground,
 * nearest first, and never through a wall. `way` is the lattice's forward direction.
 */
export function* openSpots(
  navMesh: NavMesh,
  origin: Vec2,
  way: Vec2,
  pitch: number,
  radius: number,
): Generator<Vec2> {
  const first = navMesh.nearestPoint(origin, { width: 2 * radius });
  if (!first) return;
  const seen = new Set([0]);
  // One list for each whole number of pitches walked from the origin, which makes the spread round.
  const rings = [[{ right: 0, forward: 0, walk: 0, spot: first }]];
  for (let ring = 0; ring < rings.length; ring++) {
    for (const { right, forward, walk, spot } of rings[ring] ?? []) {
      yield spot;
      const isInTheOpen = navMesh.clearance(spot, 2 * pitch + radius) > 1.9 * pitch + radius;
      for (const [stepRight, stepForward] of SIDES) {
        const next = { right: right + stepRight, forward: forward + stepForward, walk, spot };
        const key = next.right * KEY_RANGE + next.forward;
        if (seen.has(key)) continue;
        const node = {
          x: first.x + (way.x * next.forward - way.y * next.right) * pitch,
          y: first.y + (way.y * next.forward + way.x * next.right) * pitch,
        };
        // Nodes slide off walls a little, so that the lattice finds its way down a slanting passage.
        const fitted = isInTheOpen ? node : navMesh.nearestPoint(node, { width: 2 * radius });
        if (!fitted || hypot(fitted.x - node.x, fitted.y - node.y) > 0.72 * pitch) continue;
        if (!isInTheOpen && !navMesh.lineOfSight(spot, fitted, 1.5 * radius)) continue;
        seen.add(key);
        next.spot = fitted;
        // A step back toward the origin, round the end of a wall, lengthens the walk too.
        next.walk += Math.abs(hypot(next.right, next.forward) - hypot(right, forward));
        (rings[Math.round(next.walk)] ??= []).push(next);
      }
    }
  }
}
