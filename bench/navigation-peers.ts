// Recast and Detour, and navcat, set up to follow a grid map exactly: at their defaults paths clip walls.
import { generateSoloNavMesh } from '@recast-navigation/generators';
import * as navcat from 'navcat';
import { generateSoloNavMesh as generateNavcatMesh } from 'navcat/blocks';
import { init, NavMeshQuery } from 'recast-navigation';

await init();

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
  const query = new NavMeshQuery(navMesh, { maxNodes: 65_535 });
  const limits = { maxPathPolys: 2048, maxStraightPathPoints: 2048 };
  return (start, goal) =>
    query.computePath({ x: start.x, y: 0, z: start.y }, { x: goal.x, y: 0, z: goal.y }, limits).path;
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
      .path.map(({ position: [x, , z] }) => ({ x, z }));
}
