export type { NavMesh } from '../ai/navigation/nav-mesh.ts';
export type {
  Kind,
  Link,
  Path,
  PathLink,
  PathOptions,
  PathStatus,
  TravelOptions,
} from '../ai/navigation/path.ts';
export { parseMovingAiMap } from '../formats/map.ts';
export { parseTiledMap, type TiledOptions } from '../formats/tiled/map.ts';
export { buildNavMesh } from '../sim/ground/build-nav-mesh.ts';
export type { MapData } from '../sim/ground/schema.ts';
