import type { Pair } from '../../math/vector.ts';
import { InputError } from '../input-error.ts';
import { circuitTrack } from './circuit/circuit.ts';
import { rungsFromCentre, rungsFromEdges } from './circuit/rungs.ts';
import { generateTrack } from './generator.ts';
import { SHIPPED_TRACKS, type TrackName } from './shipped.ts';
import { tileTrack } from './tiles.ts';
import type { Track, TrackOptions } from './track.ts';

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

export type TrackSource =
  TrackName | (TrackShape & { shipped?: TrackName; generate?: 'circuit' | 'tiles'; seed?: number });

/** Writes out a shipped or generated track, so that it can be edited or saved. */
export function shapeOf(source: TrackSource): TrackShape {
  if (typeof source === 'string') return SHIPPED_TRACKS[source]();
  const { shipped, generate, seed = 1, ...rest } = source;
  if (generate) return { name: `Seed ${seed}`, ...generateTrack(generate, seed), ...rest };
  return shipped ? { ...SHIPPED_TRACKS[shipped](), ...rest } : rest;
}

/** Centre points with both of their widths. */
function centreRows({ centre = [], width }: TrackShape): (readonly number[])[] {
  return centre.map((row, index) => {
    if (row.length === 4) return row;
    if (width === undefined)
      throw new InputError(`point ${index + 1} has no widths, and the track has no "width"`);
    return [row[0], row[1], width / 2, width / 2];
  });
}

/** The source must already have passed the schema. */
export function compileTrack(source: TrackSource): Track {
  const shape = shapeOf(source);
  if (shape.tiles) return tileTrack(shape.tiles, shape);
  const rungs = shape.centre
    ? rungsFromCentre(centreRows(shape), shape.smooth ?? false)
    : rungsFromEdges(shape.left!, shape.right!);
  return circuitTrack(rungs, shape);
}
