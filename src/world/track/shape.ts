import type { Pair } from '../../math/vector.ts';
import type { TrackOptions } from './track.ts';

/** A track written out in full: `tiles`, or `centre`, or `left` and `right`. Points have y down. */
export interface TrackShape extends TrackOptions {
  tiles?: readonly number[];
  /** Each is x and y, or x, y, the width to the right and the width to the left. */
  centre?: readonly (readonly number[])[];
  /** From barrier to barrier, for centre points that give none. */
  width?: number;
  /** The centre points are a spline's control points. */
  smooth?: boolean;
  left?: readonly Pair[];
  right?: readonly Pair[];
}
