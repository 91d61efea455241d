import { type Box, boxAround, type Vec2 } from '../../math/vector.ts';
import { Outline } from '../../world/terrain/outline.ts';
import { type Area, growBox } from '../../world/terrain/shape.ts';
import { type Triangles, triangulate } from '../../world/terrain/triangulate.ts';
import { buildMesh } from './mesh/mesh.ts';
import { patchTriangles } from './mesh/patch.ts';
import { Planner } from './planner.ts';
import { buildNetwork } from './route/network.ts';
import { counted, finish, type Sliced } from './slices.ts';

export interface Built {
  readonly outline: Outline;
  /** On the lattice and not yet refined: the form that edits are made to. */
  readonly triangles: Triangles;
  readonly planner: Planner;
  readonly work: number;
}

/** `isKept` says whether it will serve many queries or just one. */
function* build(outline: Outline, triangles: Triangles, isKept: boolean): Sliced<Built> {
  // What a later patch of the triangles will cost comes first.
  const meter = { work: 0.35 * (triangles.corners.length / 3) };
  const mesh = yield* counted(buildMesh(triangles, outline.lattice), meter);
  const network = yield* counted(buildNetwork(mesh, isKept), meter);
  return { outline, triangles, planner: new Planner(mesh, network), work: meter.work };
}

export function* rebuild(
  built: Built,
  outline: Outline,
  changed: readonly Box[],
  isKept: boolean,
): Sliced<Built> {
  return yield* build(
    outline,
    yield* patchTriangles(built.triangles, built.outline, outline, changed),
    isKept,
  );
}

export function buildAtOnce(
  outline: Outline,
  isKept: boolean,
  triangles: Triangles = triangulate(outline.edges),
): Built {
  return finish(build(outline, triangles, isKept));
}

/** Stands in for ground with no bounds: its border is too far off to matter to a body that needs `room`. */
export function outlineAround(ends: readonly Vec2[], areas: readonly Area[], room: number): Outline {
  const tight = boxAround([...ends, ...areas.flatMap(({ polygon }) => polygon)]);
  const margin = 2 * room + tight.maxX - tight.minX + tight.maxY - tight.minY || 1;
  const { minX, minY, maxX, maxY } = growBox(tight, margin);
  return Outline.of({ origin: [minX, minY], size: [maxX - minX, maxY - minY] }, areas);
}
