import Delaunator from 'delaunator';
import { boxAround, fromPair, type Pair } from '../math/vector.ts';
import type { Rect } from '../world/terrain/shape.ts';
import { type AnyMap, outlineOfTiles } from './tile-maps.ts';

/** The bounds of a scene with no tile map, in pixels. */
const OPEN_FIELD: Rect = [-50_000, -50_000, 100_000, 100_000];

/** Where units may go. */
export interface PlayArea {
  bounds: Rect;
  /** The parts of `bounds` that are off the ground, such as the four corners round an isometric map. */
  margins: Pair[][];
}

/** The ground is the convex hull of the maps, so that layers which are offset a little leave no ledges. */
export function playAreaOf(maps: readonly AnyMap[]): PlayArea {
  const corners = maps.flatMap((map) => outlineOfTiles(map, [0, 0], [map.columns, map.rows]));
  const { minX, minY, maxX, maxY } = boxAround(corners.map(fromPair));
  if (!(maxX > minX && maxY > minY)) return { bounds: OPEN_FIELD, margins: [] };

  const hull = Array.from(Delaunator.from(corners as [number, number][]).hull, (index) => corners[index]);
  const margins = hull.flatMap(([ax, ay], index): Pair[][] => {
    const [bx, by] = hull[(index + 1) % hull.length];
    // On the screen the hull runs anticlockwise, so a side that leads to the left is on top.
    const y = bx < ax ? minY : maxY;
    if (ax === bx || (ay === y && by === y)) return [];
    return [
      [
        [ax, ay],
        [bx, by],
        [bx, y],
        [ax, y],
      ],
    ];
  });
  return { bounds: [minX, minY, maxX - minX, maxY - minY], margins };
}
