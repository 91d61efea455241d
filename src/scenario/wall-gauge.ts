import { hypot } from '../math/scalar.ts';
import { distanceToSegment } from '../math/segment.ts';
import { boxAround } from '../math/vector.ts';
import type { Terrain } from '../world/terrain/terrain.ts';
import type { AnySimulation, Body } from './bodies.ts';

/** How far to look for walls, in radii. */
const REACH = 8;

/** Measures how deep bodies are in walls. It remembers open ground, since most bodies are far from any wall. */
export class WallGauge {
  /** By id: a circle of open ground around where that body was last measured. */
  private clearings: { x: number; y: number; size: number; walls: Terrain['walls'] }[] = [];

  constructor(private readonly sim: Pick<AnySimulation, 'ground' | 'army'>) {}

  /** In radii: 0 when clear of every wall, 1 with the centre on one, and up to 2 with the centre inside. */
  depthOf({ kind, index, id, x, y, radius }: Body): number {
    const {
      ground,
      army: { units },
    } = this.sim;
    const { terrain } = kind === 'unit' ? ground.layers[units.kind[index]] : ground;
    if (!terrain.bounds || (kind === 'unit' && units.onLink[index])) return 0;
    const known = this.clearings[id];
    if (known?.walls === terrain.walls && hypot(x - known.x, y - known.y) + radius <= known.size) return 0;

    const gap = terrain
      .wallsNear(boxAround([{ x, y }], REACH * radius))
      .reduce((least, wall) => Math.min(least, distanceToSegment(wall, x, y)), REACH * radius);
    if (!terrain.isOpen(x, y)) return 1 + Math.min(1, gap / radius);
    this.clearings[id] = { x, y, size: gap, walls: terrain.walls };
    return Math.max(0, 1 - gap / radius);
  }
}
