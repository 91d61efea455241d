import type { Going, NavMesh } from '../../ai/navigation/nav-mesh.ts';
import type { Kind } from '../../ai/navigation/path.ts';
import type { Sliced } from '../../ai/navigation/slices.ts';
import { linksOf, speedsOf } from './kinds.ts';
import type { MapLayout } from './layout.ts';

/** Lays surfaces and links over navmeshes of bare walls, once for all the kinds that agree on them. */
export class Charts {
  private readonly made = new WeakMap<NavMesh, WeakMap<MapLayout, Map<string, NavMesh>>>();

  constructor(private readonly meshFor: (kind: Kind) => NavMesh) {}

  *of(bare: NavMesh, layout: MapLayout, kind: Kind): Sliced<NavMesh> {
    if (!this.made.has(bare)) this.made.set(bare, new WeakMap());
    const layouts = this.made.get(bare)!;
    if (!layouts.has(layout)) layouts.set(layout, new Map());
    const meshes = layouts.get(layout)!;
    const going = this.goingOf(layout, kind);
    if (!meshes.has(going.speeds.key)) meshes.set(going.speeds.key, yield* bare.charting(going));
    return meshes.get(going.speeds.key)!;
  }

  goingOf(layout: MapLayout, kind: Kind): Going {
    return { speeds: speedsOf(kind, layout), links: linksOf(kind, layout), meshFor: this.meshFor };
  }
}
