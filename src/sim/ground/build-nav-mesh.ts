import { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import { Outline } from '../../world/terrain/outline.ts';
import { areaOfShape } from '../../world/terrain/shape.ts';
import { validate } from '../validate.ts';
import { type MapData, mapSchema } from './schema.ts';

/** Navigation on its own, with no simulation, from the same `map` that a setup takes. */
export function buildNavMesh(map: MapData): NavMesh {
  const checked = validate(mapSchema, map);
  return NavMesh.of(Outline.of(checked, (checked.obstacles ?? []).map(areaOfShape)));
}
