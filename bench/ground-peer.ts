// Detour with area costs. The ready-made generator marks no areas, so this runs Recast's steps itself.
import * as recast from 'recast-navigation';
import { rawPathsOf, sceneOf } from './navigation-peers.ts';

const [CELL_HEIGHT, HEADROOM, CLIMB] = [0.2, 10, 1];
/** Recast's own number for walkable ground with no mark. */
const BARE = 63;

function filled(array, values) {
  array.copy(values);
  return array;
}

export function buildDetourWithCosts({ grid, patches, surfaces }) {
  const { positions, indices } = sceneOf(grid);
  const context = new recast.RecastBuildContext();
  const [columns, rows] = [grid[0].length + 2, grid.length + 2];
  const [vertices, triangles] = [
    filled(new recast.VerticesArray(), positions),
    filled(new recast.TrianglesArray(), indices),
  ];
  const [vertexCount, triangleCount] = [positions.length / 3, indices.length / 3];
  const areas = new recast.TriangleAreasArray();
  areas.resize(triangleCount);

  const field = recast.allocHeightfield();
  recast.createHeightfield(
    context,
    field,
    columns,
    rows,
    [-1, 0, -1],
    [columns - 1, 1, rows - 1],
    1,
    CELL_HEIGHT,
  );
  recast.markWalkableTriangles(context, 60, vertices, vertexCount, triangles, triangleCount, areas);
  recast.rasterizeTriangles(context, vertices, vertexCount, triangles, areas, triangleCount, field, CLIMB);
  recast.filterLedgeSpans(context, HEADROOM, CLIMB, field);
  recast.filterWalkableLowHeightSpans(context, HEADROOM, field);
  const compact = recast.allocCompactHeightfield();
  recast.buildCompactHeightfield(context, HEADROOM, CLIMB, field, compact);

  const names = Object.keys(surfaces);
  for (const { surface, polygon } of patches) {
    const corners = filled(
      new recast.FloatArray(),
      polygon.flatMap(([x, y]) => [x, 0, y]),
    );
    recast.markConvexPolyArea(context, corners, polygon.length, -1, 2, 1 + names.indexOf(surface), compact);
  }
  recast.buildDistanceField(context, compact);
  recast.buildRegions(context, compact, 0, 0, 400);
  const contours = recast.allocContourSet();
  recast.buildContours(context, compact, 0.1, 12, contours, recast.Recast.RC_CONTOUR_TESS_WALL_EDGES);
  const polygons = recast.allocPolyMesh();
  const detail = recast.allocPolyMeshDetail();
  if (!recast.buildPolyMesh(context, contours, 6, polygons)) throw new Error('Recast made no polygons');
  recast.buildPolyMeshDetail(context, polygons, compact, 6, CELL_HEIGHT, detail);
  for (let polygon = 0; polygon < polygons.npolys(); polygon++) polygons.setFlags(polygon, 1);

  const parameters = new recast.NavMeshCreateParams();
  parameters.setPolyMeshCreateParams(polygons);
  parameters.setPolyMeshDetailCreateParams(detail);
  parameters.setWalkableHeight(HEADROOM * CELL_HEIGHT);
  parameters.setWalkableRadius(0);
  parameters.setWalkableClimb(CLIMB * CELL_HEIGHT);
  parameters.setCellSize(1);
  parameters.setCellHeight(CELL_HEIGHT);
  parameters.setBuildBvTree(true);
  const navMesh = new recast.NavMesh();
  if (!navMesh.initSolo(recast.createNavMeshData(parameters).navMeshData))
    throw new Error('Detour took no mesh');

  // Detour's heuristic needs every cost to be at least 1.
  const query = new recast.NavMeshQuery(navMesh, { maxNodes: 65_535 });
  const fastest = Math.max(1, ...Object.values<number>(surfaces));
  query.defaultFilter.setAreaCost(BARE, fastest);
  names.forEach((name, index) => query.defaultFilter.setAreaCost(1 + index, fastest / surfaces[name]));
  return rawPathsOf(query);
}
