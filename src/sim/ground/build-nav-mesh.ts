import { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Kind } from '../../ai/navigation/path.ts';
import { finish, type Sliced } from '../../ai/navigation/slices.ts';
import { Outline } from '../../world/terrain/outline.ts';
import { validate } from '../validate.ts';
import { barredCellsOf, needsCellSurfaces, withCellSurfaces } from './cell-surfaces.ts';
import { outlineOfBounds, solidsOf, tidyKind } from './kinds.ts';
import { Charts } from './charts.ts';
import { createLayout } from './layout.ts';
import { createObstacles } from './obstacles.ts';
import { type MapData, mapSchema } from './schema.ts';

/** Navigation on its own, with no simulation, from the same `map` that a setup takes. */
export function buildNavMesh(map: MapData, kind: Kind = {}): NavMesh {
  const given = validate(mapSchema, map);
  const obstacles = createObstacles(given.obstacles ?? []);
  const meshes = new Map<string, NavMesh>();
  const charts = new Charts(meshFor);
  const makers = new Map<MapData, (kind: Kind) => Sliced<NavMesh>>();
  let withCells: typeof given | undefined;

  /** Makes the navmeshes of one reading of the map. Kinds that the same things stop share their walls. */
  function makerOf(reading: typeof given): (kind: Kind) => Sliced<NavMesh> {
    const layout = createLayout(reading);
    const blank = Outline.blank(reading);
    const bareMeshes = new Map<string, NavMesh>();
    return (kind) => {
      const solids = kind.flies ? undefined : solidsOf(kind, obstacles, layout);
      const key = solids?.key ?? 'air';
      if (!bareMeshes.has(key)) {
        const outline = solids
          ? blank.retraced(solids.obstacles, solids.barring, barredCellsOf(given, solids.barring))
          : outlineOfBounds(blank.lattice.bounds);
        bareMeshes.set(key, NavMesh.of(outline));
      }
      return charts.of(bareMeshes.get(key)!, layout, kind);
    };
  }

  function meshFor(asked: Kind): NavMesh {
    const key = JSON.stringify(asked);
    if (!meshes.has(key)) {
      const kind = tidyKind(asked);
      const reading = needsCellSurfaces(given, kind) ? (withCells ??= withCellSurfaces(given)) : given;
      if (!makers.has(reading)) makers.set(reading, makerOf(reading));
      meshes.set(key, finish(makers.get(reading)!(kind)));
    }
    return meshes.get(key)!;
  }

  return meshFor(kind);
}
