import { hypot } from '../../../math/scalar.ts';
import type { Box } from '../../../math/vector.ts';
import type { Lattice } from '../../../world/terrain/lattice.ts';
import { nextEdge, type Triangles } from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { measureIslands } from './islands.ts';
import { Locator } from './locator.ts';
import { refine } from './refine.ts';
import { Regions } from './regions.ts';

/** Open ground as triangles in world units. A half-edge that is not a wall is a portal. */
export interface Mesh extends Triangles {
  readonly bounds: Box;
  /** A gap that is narrower than a body by no more than this still lets it through. */
  readonly tolerance: number;
  /** The length of each half-edge, which for a portal is the widest body that can pass. */
  readonly widths: Float64Array;
  /** The gap between walls that each half-edge lies across. It differs from the width only on a surface mesh. */
  readonly gaps: Float64Array;
  /** On a surface mesh, the time that a metre of each triangle takes, over that on the quickest ground. */
  readonly paces: Float64Array | undefined;
  readonly islandSizes: Float64Array;
  readonly locator: Locator;
  readonly regions: Pick<Regions, 'of'>;
  /** Counts the effort of queries, in rough microseconds. */
  readonly meter: { work: number };
}

export function* buildMesh(latticeTriangles: Triangles, lattice: Lattice): Sliced<Mesh> {
  const { bounds, tolerance } = lattice;
  const refined = yield* refine(latticeTriangles);
  const { corners, twins } = refined;
  const points = lattice.worldPoints(refined.points);
  const triangles = { points, corners, twins };

  const widths = new Float64Array(corners.length);
  yield* inSlices(corners.length, 0.02, (edge) => {
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    widths[edge] = hypot(points[b] - points[a], points[b + 1] - points[a + 1]);
  });
  const locator = new Locator(triangles, bounds, tolerance);
  yield* locator.fill();
  const regions = new Regions(corners.length / 3);
  yield* regions.fill(twins, widths, bounds.maxX - bounds.minX + bounds.maxY - bounds.minY);
  const islandSizes = yield* measureIslands(triangles);
  const meter = { work: 0 };
  return {
    points,
    corners,
    twins,
    bounds,
    tolerance,
    widths,
    gaps: widths,
    islandSizes,
    locator,
    regions,
    meter,
    paces: undefined,
  };
}

/** Whether either end of a half-edge is on an island no larger than `size`. */
export function touchesIsland({ corners, islandSizes }: Mesh, edge: number, size: number): boolean {
  return islandSizes[corners[edge]] <= size || islandSizes[corners[nextEdge(edge)]] <= size;
}
