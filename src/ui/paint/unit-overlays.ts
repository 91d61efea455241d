import { walksOf } from '../../ai/formation/ground/routes.ts';
import type { CohortView } from '../../ai/formation/group/view.ts';
import type { Route } from '../../ai/formation/plan/plan.ts';
import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Path } from '../../ai/navigation/path.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { faded } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { dashes, forEachTriangle } from './shapes.ts';

export function paintNavMesh(mesh: QuadMesh, navMesh: NavMesh, pixel: number): void {
  forEachTriangle(navMesh.triangles(), (...corners) =>
    mesh.polyline(corners, pixel, faded(PALETTE.mint, 0.25), true),
  );
}

/** A link has no width, and is dashed. */
export function paintPath(mesh: QuadMesh, route: Route, pixel: number): void {
  const walks = walksOf(route);
  for (const [index, walk] of walks.entries()) {
    paintWalk(mesh, walk, pixel);
    if (index > 0) dashes(mesh, [walks[index - 1].points.at(-1)!, walk.points[0]], 2.2 * pixel, PALETTE.sky);
  }
}

function paintWalk(mesh: QuadMesh, { points, left = [], right = [] }: Path, pixel: number): void {
  const edge = (room: number[], side: number): Vec2[] =>
    points.map(({ x, y }, at) => {
      const [before, after] = [points[at - 1] ?? points[at], points[at + 1] ?? points[at]];
      const reach = (side * (room[at] ?? 0)) / (distance(before, after) || 1);
      return { x: x - (after.y - before.y) * reach, y: y + (after.x - before.x) * reach };
    });
  const [port, starboard] = [edge(left, -1), edge(right, 1)];
  for (let at = 1; at < points.length; at++)
    mesh.quad(port[at - 1], port[at], starboard[at], starboard[at - 1], faded(PALETTE.sky, 0.14));
  for (const side of [port, starboard]) mesh.polyline(side, pixel, faded(PALETTE.sky, 0.5));
  mesh.polyline(points, 2.2 * pixel, PALETTE.sky);
}

export function paintShape(
  mesh: QuadMesh,
  { army }: Simulation,
  { members, anchor }: CohortView,
  pixel: number,
): void {
  const { x, y } = army.units;
  for (const row of members) {
    const place = army.placeOf(row);
    mesh.line({ x: x[row], y: y[row] }, place, pixel, faded(PALETTE.amber, 0.45));
    mesh.disc(place, 2 * pixel, PALETTE.amber);
  }
  if (!anchor) return;
  const tip = {
    x: anchor.x + 34 * pixel * Math.cos(anchor.heading),
    y: anchor.y + 34 * pixel * Math.sin(anchor.heading),
  };
  mesh.arrow(anchor, tip, 2.5 * pixel, PALETTE.chalk);
  mesh.disc(anchor, 6.5 * pixel, PALETTE.ink);
  mesh.disc(anchor, 4.5 * pixel, PALETTE.chalk);
}
