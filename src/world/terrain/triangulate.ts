import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { incircle, incirclefast } from 'robust-predicates';
import type { Segment } from '../../math/segment.ts';
import { toPair } from '../../math/vector.ts';
import type { EdgeList } from './edge-list.ts';
import { cornersOf, growBox } from './shape.ts';

/**
 * Triangles as half-edges: triangle `t` owns `3t`, `3t + 1` and `3t + 2`, and lies on the right of each
 * (as seen on screen, y down).
 */
export interface Triangles {
  /** The x and y of each vertex in turn. */
  readonly points: Float64Array;
  /** The vertex at which each half-edge starts. */
  readonly corners: Int32Array;
  /** The half-edge that runs the other way in the neighbouring triangle, or `WALL`. */
  readonly twins: Int32Array;
}

export const WALL = -1;

export const triangleOf = (edge: number): number => (edge / 3) | 0;
// Without a branch, which a walk through a mesh would mispredict a third of the time.
export const nextEdge = (edge: number): number => edge + 1 - 3 * +(edge % 3 === 2);
export const previousEdge = (edge: number): number => edge - 1 + 3 * +(edge % 3 === 0);

export function edgeSegment({ points, corners }: Triangles, edge: number): Segment {
  const a = 2 * corners[edge];
  const b = 2 * corners[nextEdge(edge)];
  return { ax: points[a], ay: points[a + 1], bx: points[b], by: points[b + 1] };
}

/** The x and y of three corners for each triangle, for drawing. */
export function cornerCoordinates({ points, corners }: Triangles): Float64Array {
  const coordinates = new Float64Array(2 * corners.length);
  corners.forEach((vertex, edge) => {
    coordinates[2 * edge] = points[2 * vertex];
    coordinates[2 * edge + 1] = points[2 * vertex + 1];
  });
  return coordinates;
}

/** The triangles that `keep` marks, in the same order, with only the vertices that they use. */
export function selectTriangles({ points, corners, twins }: Triangles, keep: Uint8Array): Triangles {
  const firstEdges = new Int32Array(keep.length);
  let edgeCount = 0;
  for (let triangle = 0; triangle < keep.length; triangle++) {
    firstEdges[triangle] = edgeCount;
    edgeCount += 3 * keep[triangle];
  }

  const newVertex = new Int32Array(points.length / 2).fill(-1);
  const keptPoints = new Float64Array(points.length);
  const keptCorners = new Int32Array(edgeCount);
  const keptTwins = new Int32Array(edgeCount);
  let vertexCount = 0;
  for (let edge = 0, kept = 0; edge < corners.length; edge++) {
    if (!keep[triangleOf(edge)]) continue;
    const vertex = corners[edge];
    if (newVertex[vertex] < 0) {
      keptPoints[2 * vertexCount] = points[2 * vertex];
      keptPoints[2 * vertexCount + 1] = points[2 * vertex + 1];
      newVertex[vertex] = vertexCount++;
    }
    const twin = twins[edge];
    keptCorners[kept] = newVertex[vertex];
    keptTwins[kept++] =
      twin !== WALL && keep[triangleOf(twin)] ? firstEdges[triangleOf(twin)] + (twin % 3) : WALL;
  }
  return { points: keptPoints.subarray(0, 2 * vertexCount), corners: keptCorners, twins: keptTwins };
}

/**
 * The sign says on which side of the circle through three vertices the fourth lies. A grid has many that lie
 * on it, which is the exact test's slowest case, so a plain 0 is believed: either diagonal will do there.
 */
export function sideOfCircle(points: ArrayLike<number>, a: number, b: number, c: number, d: number): number {
  const ax = points[2 * a];
  const ay = points[2 * a + 1];
  const bx = points[2 * b];
  const by = points[2 * b + 1];
  const cx = points[2 * c];
  const cy = points[2 * c + 1];
  const dx = points[2 * d];
  const dy = points[2 * d + 1];
  return incirclefast(ax, ay, bx, by, cx, cy, dx, dy) && incircle(ax, ay, bx, by, cx, cy, dx, dy);
}

/**
 * Constrainautor keeps the few edges that it has flipped in a bit set, which it scans whole after each
 * constraint. That is quadratic on a large maze. This has the same methods, and costs only what it holds.
 */
class FlipSet extends Set<number> {
  set(edge: number, isIn: boolean): boolean {
    if (isIn) this.add(edge);
    else this.delete(edge);
    return isIn;
  }
}

class Constrainer extends Constrainautor {
  protected override inCircle(a: number, b: number, c: number, d: number): boolean {
    return sideOfCircle(this.del.coords, a, b, c, d) < 0;
  }
}

/**
 * The constrained Delaunay triangulation of the region that lattice edges wind round. The edges must form
 * closed rings and meet only at their ends.
 */
export function triangulate(edges: EdgeList): Triangles {
  if (edges.length === 0)
    return { points: new Float64Array(), corners: new Int32Array(), twins: new Int32Array() };
  const vertices = edges.vertices();
  const { ends } = vertices;
  const points = framed(vertices.points);

  // Delaunator winds its triangles the other way, so it is given a mirror image.
  mirror(points);
  const delaunay = new Delaunator(points);
  const constrainer = new Constrainer(delaunay);
  Object.assign(constrainer, { flips: new FlipSet() });
  for (let end = 0; end < ends.length; end += 2) constrainer.constrainOne(ends[end], ends[end + 1]);

  mirror(points);

  const { buffer, length } = delaunay.triangles;
  const all = { points, corners: new Int32Array(buffer, 0, length), twins: delaunay.halfedges };
  const rises = new Int32Array(length);
  for (let end = 0; end < ends.length; end += 2) {
    const edge = constrainer.findEdge(ends[end], ends[end + 1]);
    rises[edge]--;
    rises[all.twins[edge]]++;
  }
  return selectTriangles(all, markByWinding(all.twins, rises));
}

/** A frame keeps every edge off the hull, and gives the flood a place that is known to be outside. */
function framed(inner: Int32Array): Float64Array {
  const box = { minX: inner[0], minY: inner[1], maxX: inner[0], maxY: inner[1] };
  for (let index = 0; index < inner.length; index += 2) {
    box.minX = Math.min(box.minX, inner[index]);
    box.minY = Math.min(box.minY, inner[index + 1]);
    box.maxX = Math.max(box.maxX, inner[index]);
    box.maxY = Math.max(box.maxY, inner[index + 1]);
  }
  const frame = cornersOf(growBox(box, box.maxX - box.minX + box.maxY - box.minY));
  const points = new Float64Array(inner.length + 8);
  points.set(inner);
  points.set(frame.flatMap(toPair), inner.length);
  return points;
}

function mirror(points: Float64Array): void {
  for (let y = 1; y < points.length; y += 2) points[y] = -points[y];
}

/** Floods from the hull. Leaving a triangle by a half-edge changes the winding number by its rise. */
function markByWinding(twins: Int32Array, rises: Int32Array): Uint8Array {
  const count = twins.length / 3;
  const winding = new Int32Array(count);
  const seen = new Uint8Array(count);
  const marked = new Uint8Array(count);
  const waiting = [triangleOf(twins.indexOf(WALL))];
  seen[waiting[0]] = 1;
  while (waiting.length > 0) {
    const triangle = waiting.pop()!;
    if (winding[triangle] > 0) marked[triangle] = 1;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const neighbour = triangleOf(twins[edge]);
      if (twins[edge] === WALL || seen[neighbour]) continue;
      seen[neighbour] = 1;
      winding[neighbour] = winding[triangle] + rises[edge];
      waiting.push(neighbour);
    }
  }
  return marked;
}

export function boundaryOf(triangles: Triangles): Segment[] {
  const edges: Segment[] = [];
  triangles.twins.forEach((twin, edge) => twin === WALL && edges.push(edgeSegment(triangles, edge)));
  return edges;
}
