import type { Segment } from '../../../math/segment.ts';
import { type Box, boxAround, boxesTouch } from '../../../math/vector.ts';
import { BoxTree } from '../../../world/box-tree.ts';
import { EdgeList } from '../../../world/terrain/edge-list.ts';
import { edgeKey, isUntangled, reversed } from '../../../world/terrain/edge-repair.ts';
import { boxOfSegment, pointKey } from '../../../world/terrain/lattice.ts';
import type { Outline } from '../../../world/terrain/outline.ts';
import { cornersOf, growBox } from '../../../world/terrain/shape.ts';
import {
  boundaryOf,
  edgeSegment,
  selectTriangles,
  triangleOf,
  type Triangles,
  triangulate,
  WALL,
} from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { MeshEditor } from './mesh-editor.ts';

/** The sum of some edges: an edge and its reverse cancel. */
function net(edges: readonly Segment[]): Segment[] {
  const left = new Map<string, Segment>();
  for (const edge of edges) if (!left.delete(edgeKey(reversed(edge)))) left.set(edgeKey(edge), edge);
  return [...left.values()];
}

/**
 * Brings the lattice triangles of one outline up to date with another that differs only inside some boxes.
 * It cuts out the triangles there, triangulates what is now open in the hole, and sews that in.
 */
export function* patchTriangles(
  triangles: Triangles,
  before: Outline,
  after: Outline,
  changed: readonly Box[],
): Sliced<Triangles> {
  const { lattice } = after;
  const difference = after.wallList.changeSince(before.wallList);
  const removed = difference.removed.map((wall) => lattice.snapSegment(wall));
  const added = difference.added.map((wall) => lattice.snapSegment(wall));
  const boxes = changed.map((box) => lattice.snapBox(growBox(box, 2 * lattice.tolerance)));
  yield 0.02 * after.wallList.length;
  const kept = yield* markKept(triangles, boxes, removed);

  const rim = net([...rimOfHole(triangles, kept), ...removed.map(reversed), ...added]);
  // A wall that rounding has shifted can stray out of the hole. Then nothing local is safe.
  if (!isUntangled(rim)) return triangulate(after.edges);
  const filling = triangulate(EdgeList.of(rim));
  if (boundaryOf(filling).length !== rim.length) return triangulate(after.edges);
  yield 20 * rim.length;

  const rest = selectTriangles(triangles, kept);
  yield 0.1 * kept.length;
  const sewn = sew(rest, filling, boxAround(rim.map(({ ax, ay }) => ({ x: ax, y: ay }))));
  yield 0.1 * kept.length;
  return sewn;
}

const holds = (box: Box, x: number, y: number): boolean =>
  x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;

/** Marks the triangles that are clear of the boxes and have no removed wall for a side. */
function* markKept(triangles: Triangles, boxes: Box[], removed: readonly Segment[]): Sliced<Uint8Array> {
  const { points, corners, twins } = triangles;
  const index = new BoxTree(boxes);
  const loose = new Set(removed.map(edgeKey));
  const near = boxAround([...boxes, ...removed.map(boxOfSegment)].flatMap(cornersOf));
  const kept = new Uint8Array(corners.length / 3).fill(1);
  const box = { ...near };
  yield* inSlices(kept.length, 0.1, (triangle) => {
    const first = 3 * triangle;
    const a = 2 * corners[first];
    const b = 2 * corners[first + 1];
    const c = 2 * corners[first + 2];
    box.minX = Math.min(points[a], points[b], points[c]);
    box.maxX = Math.max(points[a], points[b], points[c]);
    box.minY = Math.min(points[a + 1], points[b + 1], points[c + 1]);
    box.maxY = Math.max(points[a + 1], points[b + 1], points[c + 1]);
    if (!boxesTouch(box, near)) return;
    if (index.touches(box)) kept[triangle] = 0;
    for (let edge = first; edge < first + 3; edge++)
      if (twins[edge] === WALL && loose.has(edgeKey(edgeSegment(triangles, edge)))) kept[triangle] = 0;
  });
  return kept;
}

/** The edges of the triangles that go, but for those between two of them. */
function rimOfHole(triangles: Triangles, kept: Uint8Array): Segment[] {
  const { twins } = triangles;
  const edges: Segment[] = [];
  for (let triangle = kept.indexOf(0); triangle >= 0; triangle = kept.indexOf(0, triangle + 1))
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      if (twins[edge] === WALL || kept[triangleOf(twins[edge])]) edges.push(edgeSegment(triangles, edge));
  return edges;
}

/** Joins two sets of triangles wherever an edge of one is the reverse of an edge of the other. */
function sew(main: Triangles, filling: Triangles, hole: Box): Triangles {
  const fillingVertices = new Map<number, number>();
  for (let vertex = 0; vertex < filling.points.length / 2; vertex++)
    fillingVertices.set(pointKey(filling.points[2 * vertex], filling.points[2 * vertex + 1]), vertex);

  const shared = new Map<number, number>();
  const seams = new Map<string, number>();
  const { points, corners, twins } = main;
  for (let edge = 0; edge < twins.length; edge++) {
    const x = points[2 * corners[edge]];
    const y = points[2 * corners[edge] + 1];
    if (twins[edge] !== WALL || !holds(hole, x, y)) continue;
    const same = fillingVertices.get(pointKey(x, y));
    if (same === undefined) continue;
    shared.set(same, corners[edge]);
    seams.set(edgeKey(reversed(edgeSegment(main, edge))), edge);
  }

  const editor = new MeshEditor(main, fillingVertices.size - shared.size, filling.corners.length / 3);
  const vertices = [...fillingVertices.values()].map(
    (vertex) =>
      shared.get(vertex) ?? editor.addVertex(filling.points[2 * vertex], filling.points[2 * vertex + 1]),
  );
  const newCorners = filling.corners.map((vertex) => vertices[vertex]);
  for (let edge = 0; edge < newCorners.length; edge += 3)
    editor.addTriangle(newCorners[edge], newCorners[edge + 1], newCorners[edge + 2]);
  filling.twins.forEach((twin, edge) => {
    const partner = twin === WALL ? seams.get(edgeKey(edgeSegment(filling, edge))) : twins.length + twin;
    editor.join(twins.length + edge, partner ?? WALL);
  });
  editor.restoreDelaunay();
  return editor;
}
