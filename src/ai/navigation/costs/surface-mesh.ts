import { hypot, lerp } from '../../../math/scalar.ts';
import { distanceToSegment, type Segment } from '../../../math/segment.ts';
import type { Speeds } from '../../../world/terrain/surfaces.ts';
import { nextEdge, edgeSegment, triangleOf, WALL } from '../../../world/terrain/triangulate.ts';
import { Locator, NOWHERE } from '../mesh/locator.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { findBorders } from './borders.ts';
import { cutAlong } from './cuts.ts';
import type { Subdivision } from './overlay.ts';

/** A mesh cut wherever the speed changes. A half-edge's width is the most that can pass with its centre on it. */
export interface SurfaceMesh extends Mesh, Subdivision {
  readonly paces: Float64Array;
  /** For each vertex. */
  readonly isOnWall: Uint8Array;
  readonly isOnBorder: Uint8Array;
}

export function* buildSurfaceMesh(base: Mesh, chokes: Iterable<number>, speeds: Speeds): Sliced<SurfaceMesh> {
  const { bounds, tolerance, meter } = base;
  const hair = tolerance / 8;
  const parts = yield* cutAlong(base, chokes, yield* findBorders(speeds, hair), hair);
  const { points, corners, twins, parents, sources } = parts;

  const paces = new Float64Array(parents.length);
  yield* inSlices(parents.length, 0.6, (triangle) => {
    const [a, b, c] = [
      2 * corners[3 * triangle],
      2 * corners[3 * triangle + 1],
      2 * corners[3 * triangle + 2],
    ];
    const x = (points[a] + points[b] + points[c]) / 3;
    const y = (points[a + 1] + points[b + 1] + points[c + 1]) / 3;
    let factor = speeds.at(x, y) || speeds.slowest;
    // A sliver too thin to be cut may reach across borders. It must not become a quick way through slow ground.
    if (isThinnerThan(2 * hair, points, a, b, c))
      for (const corner of [a, b, c])
        for (const share of [0.02, 0.5])
          factor = Math.min(
            factor,
            speeds.at(lerp(points[corner], x, share), lerp(points[corner + 1], y, share)) || factor,
          );
    paces[triangle] = speeds.fastest / factor;
  });

  const isOnWall = new Uint8Array(points.length / 2);
  const isOnBorder = new Uint8Array(points.length / 2);
  const islandSizes = new Float64Array(points.length / 2).fill(Infinity);
  islandSizes.set(base.islandSizes);
  yield* inSlices(corners.length, 0.02, (edge) => {
    const [source, vertex] = [sources[edge], corners[edge]];
    if (twins[edge] === WALL) isOnWall[vertex] = 1;
    else if (paces[triangleOf(edge)] !== paces[triangleOf(twins[edge])]) isOnBorder[vertex] = 1;
    if (source >= 0 && vertex >= base.islandSizes.length)
      islandSizes[vertex] = Math.min(
        islandSizes[base.corners[source]],
        islandSizes[base.corners[nextEdge(source)]],
      );
  });

  const widths = new Float64Array(corners.length);
  const gaps = new Float64Array(corners.length);
  yield* inSlices(corners.length, 0.1, (edge) => {
    const twin = twins[edge];
    if (twin < edge) return;
    const side = edgeSegment(parts, edge);
    const length = hypot(side.bx - side.ax, side.by - side.ay);
    const isAcross = isOnWall[corners[edge]] && isOnWall[corners[twin]];
    const gap = sources[edge] >= 0 ? base.widths[sources[edge]] : isAcross ? length : Infinity;
    const room =
      Math.max(corners[edge], corners[twin]) < base.islandSizes.length
        ? Infinity
        : 2 * mostClearance(base, side);
    gaps[edge] = gaps[twin] = gap;
    // Rounding can leave a sliver of other ground between a patch and a wall, which is no way to go.
    widths[edge] = widths[twin] = room < tolerance ? -Infinity : Math.min(room, gap);
  });

  const locator = new Locator(parts, bounds, tolerance);
  yield* locator.fill();
  const regions = {
    of: (triangle: number, width: number): number => base.regions.of(parents[triangle], width),
  };
  return {
    points,
    corners,
    twins,
    bounds,
    tolerance,
    widths,
    gaps,
    islandSizes,
    locator,
    regions,
    meter,
    paces,
    parents,
    sources,
    isOnWall,
    isOnBorder,
  };
}

function isThinnerThan(height: number, points: Float64Array, a: number, b: number, c: number): boolean {
  const [ux, uy] = [points[b] - points[a], points[b + 1] - points[a + 1]];
  const [vx, vy] = [points[c] - points[a], points[c + 1] - points[a + 1]];
  return ux * vy - uy * vx < height * Math.max(hypot(ux, uy), hypot(vx, vy), hypot(vx - ux, vy - uy));
}

/** No point of a line is further than this from a wall, to judge by the triangle under its middle. */
function mostClearance(base: Mesh, { ax, ay, bx, by }: Segment): number {
  const parent = base.locator.triangleAt((ax + bx) / 2, (ay + by) / 2);
  if (parent === NOWHERE) return Infinity;
  let most = Infinity;
  for (let edge = 3 * parent; edge < 3 * parent + 3; edge++) {
    const side = edgeSegment(base, edge);
    // The distance to one wall or corner is greatest at an end of the line.
    const away =
      base.twins[edge] === WALL
        ? Math.max(distanceToSegment(side, ax, ay), distanceToSegment(side, bx, by))
        : Math.max(hypot(ax - side.ax, ay - side.ay), hypot(bx - side.ax, by - side.ay));
    most = Math.min(most, away);
  }
  return most;
}
