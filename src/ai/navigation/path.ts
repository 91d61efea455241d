import type { Vec2 } from '../../math/vector.ts';

/** The first that applies. "In a wall" includes closer to one than half the width. */
export type PathStatus =
  'noRoom' | 'cutOff' | 'goalOffMap' | 'goalInWall' | 'startOffMap' | 'startInWall' | 'found';

/** What decides the ground that a body sees. */
export interface Kind {
  /** A factor on its speed for each surface, where 0 keeps it out. These override the map's. */
  readonly surfaces?: Readonly<Record<string, number>>;
  /** It passes through the obstacles that are open to this team. With none, all are shut. */
  readonly team?: number;
  /** It also passes through those whose `openTo` lists this text. */
  readonly pass?: string;
  /** It ignores all but the bounds of the map. */
  readonly flies?: boolean;
}

/** A way from one place to another that is not over the ground. */
export interface Link {
  readonly name: string;
  readonly from: Vec2;
  readonly to: Vec2;
  readonly seconds: number;
  readonly oneWay: boolean;
}

/** A path takes `link` from the point at `index` to the next. */
export interface PathLink {
  index: number;
  link: Link;
}

export interface TravelOptions extends PathOptions, Kind {
  /** The body's speed where the factor is 1, which weighs links against walking. 1 by default. */
  speed?: number;
  /** Whether `left` and `right` end at slower ground that is worth keeping off, and not only at walls. True by default. */
  narrowToSurfaces?: boolean;
  /** @internal The search may give up on ways that cost more. The status is then `cutOff`, and the one point the start. */
  maxCost?: number;
  /** Which links it may take. All by default. */
  links?: boolean | ((link: Link) => boolean);
}

export interface PathOptions {
  /** The path keeps half of this from every wall. */
  width?: number;
  /** A formation's frontage. The path favours ways this wide, swings wide, and reports the room beside it. */
  preferredWidth?: number;
  /** Free-standing obstacles up to this size, corner to corner, do not count against `preferredWidth`. */
  straddle?: number;
  /** A formation's depth. It keeps the pace of slower ground until its rear is out, so such ground counts this much longer. A shallow one minds a gap less. */
  depth?: number;
  /** Polygons that are obstacles for this query only. */
  avoid?: readonly (readonly Vec2[])[];
}

export interface Path {
  status: PathStatus;
  /** From the start to the goal or, unless `found`, between the nearest places to them that can be joined. */
  points: Vec2[];
  /** The distance on the ground, without links. */
  length: number;
  /** The seconds that it takes at `speed`, with links. */
  cost: number;
  /** The links that it takes, in order, if there are any. */
  links?: PathLink[];
  /** A repeatable count of the effort spent, in rough microseconds. */
  work: number;
  /** With `preferredWidth`: the room on the walker's left at each point, up to `preferredWidth`. */
  left?: number[];
  right?: number[];
}

/** A line on foot. Its cost is in metres of the quickest ground. */
export interface CostedLine {
  points: Vec2[];
  cost: number;
}
