import { hypot } from '../../../math/scalar.ts';
import { nextEdge, type Triangles, WALL } from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';

/**
 * For each vertex, the diagonal of the box round the free-standing obstacle that it belongs to. Walls that
 * enclose open ground, as the border does, are no island and get Infinity.
 */
export function* measureIslands({ points, corners, twins }: Triangles): Sliced<Float64Array> {
  const count = points.length / 2;
  const parents = new Int32Array(count).map((_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    let root = vertex;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  yield* inSlices(twins.length, 0.015, (edge) => {
    if (twins[edge] === WALL) parents[rootOf(corners[edge])] = rootOf(corners[nextEdge(edge)]);
  });

  const lows = points.slice();
  const highs = points.slice();
  const openAreas = new Float64Array(count);
  yield* inSlices(twins.length, 0.02, (edge) => {
    if (twins[edge] !== WALL) return;
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    const root = rootOf(corners[edge]);
    openAreas[root] += (points[a] + points[b] - 2 * points[2 * root]) * (points[b + 1] - points[a + 1]);
    for (let axis = 0; axis < 2; axis++) {
      lows[2 * root + axis] = Math.min(lows[2 * root + axis], points[a + axis]);
      highs[2 * root + axis] = Math.max(highs[2 * root + axis], points[a + axis]);
    }
  });

  const sizes = new Float64Array(count);
  yield* inSlices(count, 0.02, (vertex) => {
    const root = rootOf(vertex);
    const diagonal = hypot(highs[2 * root] - lows[2 * root], highs[2 * root + 1] - lows[2 * root + 1]);
    sizes[vertex] = openAreas[root] > 0 ? Infinity : diagonal;
  });
  return sizes;
}
