import type { Vec2 } from '../../math/vector.ts';

/** The first that applies. "In a wall" includes closer to one than half the width. */
export type PathStatus =
  'noRoom' | 'cutOff' | 'goalOffMap' | 'goalInWall' | 'startOffMap' | 'startInWall' | 'found';

export interface PathOptions {
  /** The path keeps half of this from every wall. */
  width?: number;
  /** A formation's frontage. The path favours ways this wide, swings wide, and reports the room beside it. */
  preferredWidth?: number;
  /** Free-standing obstacles up to this size, corner to corner, do not count against `preferredWidth`. */
  straddle?: number;
  /** Polygons that are obstacles for this query only. */
  avoid?: readonly (readonly Vec2[])[];
}

export interface Path {
  status: PathStatus;
  /** From the start to the goal or, unless `found`, between the nearest places to them that can be joined. */
  points: Vec2[];
  length: number;
  /** A repeatable count of the effort spent, in rough microseconds. */
  work: number;
  /** With `preferredWidth`: the room on the walker's left at each point, up to `preferredWidth`. */
  left?: number[];
  right?: number[];
}
