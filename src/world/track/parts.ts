import type { Segment } from '../../math/segment.ts';
import type { Pair, Vec2 } from '../../math/vector.ts';

/** The least that makes a track: a centre point, and the two barriers beside it, as a driver sees them. */
export interface CrossLine extends Vec2 {
  left: Vec2;
  right: Vec2;
  height: number;
  /** The road from here to the next line is the deck of a bridge. */
  overhead: boolean;
}

/**
 * A line across the road. The road from gate `i` to the next is cell `i`, and is always convex: four-sided,
 * or a triangle where an edge turns on the spot.
 */
export interface Gate extends CrossLine {
  /** Along the centre line, from the start line. */
  distance: number;
  /** Of the centre line, to the next gate. */
  length: number;
  /** The direction of the centre line here. */
  heading: number;
  /** One over the centre line's radius. Positive where it turns right. */
  curvature: number;
  /** The unit vector at right angles to the gate, the way that cars drive. */
  forwardX: number;
  forwardY: number;
  /** The barriers from here to the next gate. One has no length if the cell is a triangle. */
  leftEdge: Segment;
  rightEdge: Segment;
  section: number;
}

/** A run of cells: one tile of a tile track, or a piece of a straight or bend of a circuit. */
export interface SectionPlan {
  firstGate: number;
  /** -1 left, 0 straight, 1 right. */
  turn: number;
  /** Every bend section has a flag, and so have the first and last of each straight. */
  flagged: boolean;
  /** On a tile track: column and row, with y up as in the description. */
  tile?: Pair;
}

export interface Section extends SectionPlan {
  /** The distance, heading and height are those at its entry. */
  distance: number;
  heading: number;
  height: number;
  length: number;
  /** Height gained from entry to exit. */
  slope: number;
}

/** A mark for CPU cars to aim at, on the centre line in the middle of a flagged section. */
export interface Flag extends Vec2 {
  section: number;
  distance: number;
  heading: number;
  /** The mean over its section. */
  curvature: number;
  turn: number;
}

/** A stretch of the road that is not asphalt. It runs over the start line if `to` is less than `from`. */
export interface TrackPatch {
  surface: 'dirt' | 'ice';
  from: number;
  to: number;
  /** Its sides, from -1 at the left barrier to 1 at the right. */
  across: Pair;
}

/** Where a body is on the road. It tells a bridge from the road beneath, which x and y cannot. */
export interface TrackPlace {
  cell: number;
  /** From 0 up to the track's length. */
  distance: number;
  /** From the centre line. Positive to the right. */
  offset: number;
  height: number;
}

export function createPlace(cell: number = 0): TrackPlace {
  return { cell, distance: 0, offset: 0, height: 0 };
}
