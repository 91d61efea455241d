import RBush from 'rbush';
import type { Segment } from '../../../math/segment.ts';
import type { Box } from '../../../math/vector.ts';
import { edgeKey, reversed, untangle } from '../../../world/terrain/edge-repair.ts';
import { pointKey } from '../../../world/terrain/lattice.ts';
import { compareWalls, type Outline } from '../../../world/terrain/outline.ts';
import { growBox } from '../../../world/terrain/shape.ts';
import {
  boundaryOf,
  segmentOf,
  selectTriangles,
  type Triangles,
  triangulate,
  WALL,
} from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { MeshEditor } from './mesh-editor.ts';

export function triangulateOutline({ walls, lattice }: Outline): Triangles {
  return triangulate(walls.map((wall) => lattice.snapSegment(wall)));
}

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
  const difference = compareWalls(before, after);
  const removed = difference.removed.map((wall) => lattice.snapSegment(wall));
  const added = difference.added.map((wall) => lattice.snapSegment(wall));
  const boxes = changed.map((box) => lattice.snapBox(growBox(box, 2 * lattice.tolerance)));
  const cut = yield* markCut(triangles, boxes, removed);

  const rim = net([...boundaryOf(selectTriangles(triangles, cut)), ...removed.map(reversed), ...added]);
  // A wall that rounding has shifted can stray out of the hole. Then nothing local is safe.
  if (untangle(rim).length !== rim.length) return triangulateOutline(after);
  const filling = triangulate(rim);
  if (boundaryOf(filling).length !== rim.length) return triangulateOutline(after);
  yield 20 * rim.length;

  const kept = cut.map((isCut) => 1 - isCut);
  const sewn = sew(selectTriangles(triangles, kept), filling);
  yield 0.1 * cut.length;
  return sewn;
}

function* markCut(triangles: Triangles, boxes: Box[], removed: readonly Segment[]): Sliced<Uint8Array> {
  const { points, corners } = triangles;
  const index = new RBush<Box>().load(boxes);
  const loose = new Set(removed.map(({ ax, ay }) => pointKey(ax, ay)));
  const cut = new Uint8Array(corners.length / 3);
  const box = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  yield* inSlices(cut.length, 0.15, (triangle) => {
    box.minX = box.minY = Infinity;
    box.maxX = box.maxY = -Infinity;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const x = points[2 * corners[edge]];
      const y = points[2 * corners[edge] + 1];
      box.minX = Math.min(box.minX, x);
      box.minY = Math.min(box.minY, y);
      box.maxX = Math.max(box.maxX, x);
      box.maxY = Math.max(box.maxY, y);
      if (triangles.twins[edge] === WALL && loose.has(pointKey(x, y))) cut[triangle] = 1;
    }
    if (index.collides(box)) cut[triangle] = 1;
  });
  return cut;
}

/** Joins two sets of triangles wherever an edge of one is the reverse of an edge of the other. */
function sew(main: Triangles, filling: Triangles): Triangles {
  const fillingVertices = new Map<number, number>();
  for (let vertex = 0; vertex < filling.points.length / 2; vertex++)
    fillingVertices.set(pointKey(filling.points[2 * vertex], filling.points[2 * vertex + 1]), vertex);

  const shared = new Map<number, number>();
  const seams = new Map<string, number>();
  const { points, corners, twins } = main;
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] !== WALL) continue;
    const same = fillingVertices.get(pointKey(points[2 * corners[edge]], points[2 * corners[edge] + 1]));
    if (same === undefined) continue;
    shared.set(same, corners[edge]);
    seams.set(edgeKey(reversed(segmentOf(main, edge))), edge);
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
    const partner = twin === WALL ? seams.get(edgeKey(segmentOf(filling, edge))) : twins.length + twin;
    editor.join(twins.length + edge, partner ?? WALL);
  });
  editor.restoreDelaunay();
  return editor;
}
