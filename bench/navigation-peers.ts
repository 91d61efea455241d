// Recast and Detour, and navcat, set up to follow a grid map exactly: at their defaults paths clip walls.
import { generateSoloNavMesh } from '@recast-navigation/generators';
import * as navcat from 'navcat';
import { generateSoloNavMesh as generateNavcatMesh } from 'navcat/blocks';
import {
  FloatArray,
  init,
  NavMeshQuery,
  Raw,
  statusFailed,
  UnsignedCharArray,
  UnsignedIntArray,
} from 'recast-navigation';

await init();

const MOST_POINTS = 2048;

/** A floor, with a ceiling too low to pass under over each run of blocked cells. */
export function sceneOf(grid: string[]) {
  const positions: number[] = [];
  const indices: number[] = [];
  const addQuad = (left: number, top: number, right: number, bottom: number, height: number, up: boolean) => {
    const first = positions.length / 3;
    positions.push(left, height, top, left, height, bottom, right, height, bottom, right, height, top);
    indices.push(...(up ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2]).map((corner) => first + corner));
  };
  // Recast drops the cells at the edge of a floor, so the floor has a blocked rim.
  const rim = '@'.repeat(grid[0].length + 2);
  addQuad(-1, -1, rim.length - 1, grid.length + 1, 0, true);
  [rim, ...grid.map((row) => `@${row}@`), rim].forEach((row, y) => {
    for (const run of row.matchAll(/[@OTW]+/g))
      addQuad(run.index - 0.99, y - 0.99, run.index + run[0].length - 1.01, y - 0.01, 1, false);
  });
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

export function buildDetour({ positions, indices }) {
  const { navMesh, success, error } = generateSoloNavMesh(positions, indices, {
    cs: 1,
    ch: 0.2,
    walkableHeight: 10,
    walkableClimb: 1,
    walkableRadius: 0,
    maxSimplificationError: 0.1,
  });
  if (!success) throw new Error(`Recast failed: ${error}`);
  return rawPathsOf(new NavMeshQuery(navMesh, { maxNodes: 65_535 }));
}

function sized(array, size: number) {
  array.resize(size);
  return array;
}

/**
 * The steps of `computePath`, through the raw calls. That wrapper makes and frees its buffers for each query, which
 * is not Detour's work. Here all are made once, and the arguments are passed as addresses so that nothing is copied.
 */
export function rawPathsOf({ raw, defaultFilter: { raw: filter } }) {
  const given = sized(new FloatArray(), 9);
  given.copy([0, 0, 0, 0, 0, 0, 1, 1, 1]);
  const [from, to, extents] = [0, 12, 24].map((offset) => given.raw.getDataPointer() + offset);
  const [polygons, refs] = [0, 1].map(() => sized(new UnsignedIntArray(), MOST_POINTS).raw);
  const flags = sized(new UnsignedCharArray(), MOST_POINTS).raw;
  const line = sized(new FloatArray(), 3 * MOST_POINTS).raw;
  const first = line.getDataPointer() >> 2;
  const [ref, nearest, isOver, count] = [
    new Raw.UnsignedIntRef(),
    new Raw.Vec3(),
    new Raw.BoolRef(),
    new Raw.IntRef(),
  ];
  const polygonAt = (address: number, { x, y }): number => {
    Raw.Module.HEAPF32[address >> 2] = x;
    Raw.Module.HEAPF32[(address >> 2) + 2] = y;
    raw.findNearestPoly(address, extents, filter, ref, nearest, isOver);
    return ref.get_value();
  };
  return (start, goal) => {
    const points: { x: number; y: number }[] = [];
    const status = raw.findPath(
      polygonAt(from, start),
      polygonAt(to, goal),
      from,
      to,
      filter,
      polygons,
      MOST_POINTS,
    );
    if (statusFailed(status)) return points;
    raw.findStraightPath(from, to, polygons, line, flags, refs, count, MOST_POINTS, 0);
    const heap = Raw.Module.HEAPF32;
    for (let at = first, end = first + 3 * count.get_value(); at < end; at += 3)
      points.push({ x: heap[at], y: heap[at + 2] });
    return points;
  };
}

export function buildNavcat(scene) {
  const { navMesh } = generateNavcatMesh(scene, {
    cellSize: 1,
    cellHeight: 0.2,
    walkableRadiusVoxels: 0,
    walkableRadiusWorld: 0,
    walkableClimbVoxels: 1,
    walkableClimbWorld: 0.2,
    walkableHeightVoxels: 10,
    walkableHeightWorld: 2,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 64,
    mergeRegionArea: 400,
    maxSimplificationError: 0.1,
    maxEdgeLength: 12,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6,
    detailSampleMaxError: 0.2,
  });
  return (start, goal) =>
    navcat
      .findPath(navMesh, [start.x, 0, start.y], [goal.x, 0, goal.y], [1, 1, 1], navcat.DEFAULT_QUERY_FILTER)
      .path.map(({ position: [x, , y] }) => ({ x, y }));
}
