export type { NavMesh } from '../ai/navigation/nav-mesh.ts';
export type { Path, PathOptions, PathStatus } from '../ai/navigation/path.ts';
export { parseMovingAiMap } from '../formats/map.ts';
export { buildNavMesh } from '../sim/ground/build-nav-mesh.ts';
export type { MapData } from '../sim/ground/schema.ts';
