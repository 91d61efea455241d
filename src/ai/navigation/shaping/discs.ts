import { distance, type Vec2 } from '../../../math/vector.ts';
import { nextEdge } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Channel } from '../route/cells.ts';

export const LEFT = -1;
export const RIGHT = 1;

/** A corner beside the way, with the distance that the path keeps from it. */
export interface Disc extends Vec2 {
  radius: number;
  /** `LEFT` or `RIGHT`; 0 for the two ends of the path. */
  side: number;
  /** The first and last of the channel's portals that end at it. */
  first: number;
  last: number;
  /** The narrowest of those portals. */
  room: number;
  islandSize: number;
}

export function discAt({ x, y }: Vec2, radius: number, side: number, first: number, last: number): Disc {
  return { x, y, radius, side, first, last, room: 0, islandSize: 0 };
}

/** The discs at the left and right end of each portal in turn. Portals that share a corner share its disc. */
export function discsOf(mesh: Mesh, { edges, length }: Channel, radius: number): Disc[] {
  const { points, corners, widths, islandSizes } = mesh;
  const discs: Disc[] = [];
  const vertexAt = (place: number, side: number): number =>
    corners[side === LEFT ? edges[place] : nextEdge(edges[place])];
  for (let place = 0; place < length; place++) {
    for (let side = LEFT; side <= RIGHT; side += 2) {
      const vertex = vertexAt(place, side);
      let disc: Disc;
      if (place > 0 && vertex === vertexAt(place - 1, side)) disc = discs[discs.length - 2];
      else {
        disc = discAt({ x: points[2 * vertex], y: points[2 * vertex + 1] }, radius, side, place, place);
        disc.room = Infinity;
        disc.islandSize = islandSizes[vertex];
      }
      disc.last = place;
      disc.room = Math.min(disc.room, widths[edges[place]]);
      discs.push(disc);
    }
  }
  mesh.meter.work += length / 16;
  return discs;
}

/** How fast the distance kept may change along the way. Below 1, so that no disc swallows the next. */
const TAPER = 0.6;

/**
 * Swells the discs toward `swing`. Each takes at most half the gap to the other side, so the path runs through
 * the middle of narrow gaps, and stays clear of the path's ends. Small islands keep the least radius.
 */
export function swellDiscs(
  discs: Disc[],
  ends: readonly Vec2[],
  least: number,
  swing: number,
  straddle: number,
): void {
  const sides = [LEFT, RIGHT].map((side) =>
    discs.filter(
      (disc, index) => disc.side === side && disc.first === index >> 1 && disc.islandSize > straddle,
    ),
  );
  for (const chain of sides) {
    for (const disc of chain) {
      let radius = Math.min(swing, TAPER * distance(disc, ends[0]), TAPER * distance(disc, ends[1]));
      for (let step = -2; step <= 2; step += 4) {
        const across = 2 * disc.first + (disc.side === LEFT ? 1 : 0);
        for (let index = across; index >= 0 && index < discs.length; index += step) {
          const gap = distance(disc, discs[index]);
          radius = Math.min(radius, discs[index].islandSize > straddle ? gap / 2 : gap - least);
          if (gap > 4 * radius && (index >> 1 > disc.last || step < 0)) break;
        }
      }
      disc.radius = Math.max(least, radius);
    }
    for (let pass = 0; pass < 2; pass++, chain.reverse())
      for (let index = 1; index < chain.length; index++) {
        const [before, disc] = [chain[index - 1], chain[index]];
        disc.radius = Math.min(disc.radius, before.radius + TAPER * distance(before, disc));
      }
  }
}
