import { hypot } from '../../../math/scalar.ts';
import { nextEdge, type Triangles, WALL } from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';

/**
 * For each vertex, the diagonal of the box round the free-standing obstacle that it belongs to. Walls that
 * enclose open ground, as the border does, are no island and get Infinity.
 */
export function* measureIslands({ points, corners, twins }: Triangles): Sliced<Float64Array> {
  const count = points.length / 2;
  const parents = new Int32Array(count);
  for (let vertex = 0; vertex < count; vertex++) parents[vertex] = vertex;
  const rootOf = (vertex: number): number => {
    let root = vertex;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  yield* inSlices(twins.length, 0.015, (edge) => {
    if (twins[edge] === WALL) parents[rootOf(corners[edge])] = rootOf(corners[nextEdge(edge)]);
  });

  const islandOf = new Int32Array(count);
  let islandCount = 0;
  yield* inSlices(count, 0.005, (vertex) => {
    if (parents[vertex] === vertex) islandOf[vertex] = islandCount++;
  });

  const lows = new Float64Array(2 * islandCount).fill(Infinity);
  const highs = new Float64Array(2 * islandCount).fill(-Infinity);
  const openAreas = new Float64Array(islandCount);
  yield* inSlices(twins.length, 0.02, (edge) => {
    if (twins[edge] !== WALL) return;
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    const root = rootOf(corners[edge]);
    const island = islandOf[root];
    openAreas[island] += (points[a] + points[b] - 2 * points[2 * root]) * (points[b + 1] - points[a + 1]);
    for (let axis = 0; axis < 2; axis++) {
      lows[2 * island + axis] = Math.min(lows[2 * island + axis], points[a + axis]);
      highs[2 * island + axis] = Math.max(highs[2 * island + axis], points[a + axis]);
    }
  });

  const sizes = new Float64Array(count);
  yield* inSlices(count, 0.015, (vertex) => {
    const island = islandOf[rootOf(vertex)];
    const diagonal = hypot(
      highs[2 * island] - lows[2 * island],
      highs[2 * island + 1] - lows[2 * island + 1],
    );
    sizes[vertex] = openAreas[island] > 0 ? Infinity : diagonal;
  });
  return sizes;
}
