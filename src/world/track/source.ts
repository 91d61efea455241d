import { InputError } from '../input-error.ts';
import { circuitTrack } from './circuit/circuit.ts';
import { rungsFromCentre, rungsFromEdges } from './circuit/rungs.ts';
import { generateTrack } from './generator.ts';
import type { TrackShape } from './shape.ts';
import { SHIPPED_TRACKS, type TrackName } from './shipped.ts';
import { tileTrack } from './tiles.ts';
import type { Track } from './track.ts';

export type TrackSource =
  TrackName | (TrackShape & { shipped?: TrackName; generate?: 'circuit' | 'tiles'; seed?: number });

/** Writes out a shipped or generated track, so that it can be edited or saved. */
export function trackShapeOf(source: TrackSource): TrackShape {
  if (typeof source === 'string') return SHIPPED_TRACKS[source]();
  const { shipped, generate, seed = 1, ...rest } = source;
  if (generate) return { name: `Seed ${seed}`, ...generateTrack(generate, seed), ...rest };
  return shipped ? { ...SHIPPED_TRACKS[shipped](), ...rest } : closeDrawnCircuit(rest);
}

/**
 * The page's Circuit tool draws only loops, but in 0.1.0 it stored them without the closing point. Its track files and
 * browser saves have no version, and its points may lie anyhow, so the name that it gave is all that tells them.
 */
function closeDrawnCircuit(shape: TrackShape): TrackShape {
  const { name, smooth, centre } = shape;
  if (name !== 'My circuit' || !smooth || !centre || `${centre[0]}` === `${centre.at(-1)}`) return shape;
  return { ...shape, centre: [...centre, centre[0]] };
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
  const shape = trackShapeOf(source);
  if (shape.tiles) return tileTrack(shape.tiles, shape);
  const rungs = shape.centre
    ? rungsFromCentre(centreRows(shape), shape.smooth ?? false)
    : rungsFromEdges(shape.left!, shape.right!);
  return circuitTrack(rungs, shape);
}
