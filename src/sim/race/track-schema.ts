import * as z from 'zod/mini';
import { MAX_TRACK_POINTS } from '../../world/track/circuit/loop.ts';
import { TRACK_NAMES } from '../../world/track/shipped.ts';
import { compileTrack } from '../../world/track/source.ts';
import { MAX_TILE_SECTIONS } from '../../world/track/tiles.ts';
import type { Track } from '../../world/track/track.ts';
import {
  coordinate,
  integer,
  label,
  list,
  MAX_MAGNITUDE,
  number,
  optional,
  pair,
  positive,
  seed,
  withDefault,
} from '../fields.ts';
import { validate } from '../validate.ts';

const MAX_SECTORS = 100;
const KINDS = ['tiles', 'centre', 'left', 'generate', 'shipped'] as const;
const BELONGS_WITH = {
  width: 'centre',
  smooth: 'centre',
  left: 'right',
  right: 'left',
  seed: 'generate',
} as const;

const lapDistance = number(0, MAX_MAGNITUDE);
const side = number(-1, 1);
const edge = list(pair, 3, MAX_TRACK_POINTS);
const centrePoint = z
  .readonly(z.array(coordinate))
  .check(
    z.refine(
      ({ length }) => length === 2 || length === 4,
      'expected [x, y] or [x, y, right width, left width]',
    ),
  );

const patch = z.strictObject({
  surface: z.enum(['dirt', 'ice']),
  from: lapDistance,
  to: lapDistance,
  across: withDefault(
    z
      .readonly(z.tuple([side, side]))
      .check(z.refine(([left, right]) => left < right, 'the first side must be left of the second')),
    [-1, 1],
    'From -1 at the left barrier to 1 at the right',
  ),
});

export const trackObject = z
  .strictObject({
    name: optional(label),
    tiles: optional(
      z.readonly(list(coordinate, 0, 4 + 3 * MAX_TILE_SECTIONS)),
      '[terrainSeed, x, y, z, turn, length, slope, …]',
    ),
    centre: optional(z.readonly(list(centrePoint, 3, MAX_TRACK_POINTS))),
    width: optional(positive, 'Between the barriers, for centre points with no widths'),
    smooth: optional(z.boolean(), 'Pass a spline through the centre points'),
    left: optional(z.readonly(edge)),
    right: optional(z.readonly(edge)),
    generate: optional(z.enum(['circuit', 'tiles'])),
    seed: optional(seed),
    shipped: optional(z.enum(TRACK_NAMES)),
    scale: optional(number(0.01, 100), 'The size of its cars; by default from its width'),
    sectors: optional(
      z.union([integer(1, MAX_SECTORS), z.readonly(list(lapDistance, 0, MAX_SECTORS - 1))]),
      'How many, or the distances at which the second and later ones begin',
    ),
    patches: optional(z.readonly(list(patch, 0, 1000))),
    scenerySeed: optional(coordinate),
  })
  .check(
    z.superRefine((track, context) => {
      for (const [key, partner] of Object.entries(BELONGS_WITH)) {
        if (track[key as keyof typeof BELONGS_WITH] === undefined || track[partner] !== undefined) continue;
        context.addIssue({ code: 'custom', path: [key], message: `goes with "${partner}"` });
      }
      if (KINDS.filter((kind) => track[kind] !== undefined).length !== 1) {
        context.addIssue(
          'a track needs exactly one of "tiles", "centre", "left" with "right", "generate" and "shipped"',
        );
      }
    }),
  );

export const trackSchema = z.union([z.enum(TRACK_NAMES), trackObject]);

/** The `track` of a setup: a shipped track's name, or a description. */
export type TrackInput = z.input<typeof trackSchema>;

/** Checks a description and builds its track. */
export function buildTrack(source: TrackInput): Track {
  return compileTrack(validate(trackSchema, source));
}
