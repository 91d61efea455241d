import * as z from 'zod';
import { MAX_TRACK_POINTS } from '../../world/track/circuit/loop.ts';
import { TRACK_NAMES } from '../../world/track/shipped.ts';
import { compileTrack } from '../../world/track/source.ts';
import { MAX_TILE_SECTIONS } from '../../world/track/tiles.ts';
import type { Track } from '../../world/track/track.ts';
import { coordinate, label, MAX_MAGNITUDE, pair, positive } from '../fields.ts';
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

const lapDistance = z.number().min(0).max(MAX_MAGNITUDE);
const side = z.number().min(-1).max(1);
const edge = z.array(pair).min(3).max(MAX_TRACK_POINTS);
const centrePoint = z
  .array(coordinate)
  .readonly()
  .refine(({ length }) => length === 2 || length === 4, 'expected [x, y] or [x, y, right width, left width]');

const patch = z.strictObject({
  surface: z.enum(['dirt', 'ice']),
  from: lapDistance,
  to: lapDistance,
  across: z
    .tuple([side, side])
    .readonly()
    .refine(([left, right]) => left < right, 'the first side must be left of the second')
    .default([-1, 1])
    .describe('From -1 at the left barrier to 1 at the right'),
});

export const trackObject = z
  .strictObject({
    name: label.optional(),
    tiles: z
      .array(coordinate)
      .max(4 + 3 * MAX_TILE_SECTIONS)
      .readonly()
      .optional()
      .describe('[terrainSeed, x, y, z, turn, length, slope, …]'),
    centre: z.array(centrePoint).min(3).max(MAX_TRACK_POINTS).readonly().optional(),
    width: positive.optional().describe('Between the barriers, for centre points with no widths'),
    smooth: z.boolean().optional().describe('Pass a spline through the centre points'),
    left: edge.readonly().optional(),
    right: edge.readonly().optional(),
    generate: z.enum(['circuit', 'tiles']).optional(),
    seed: z.int32().optional(),
    shipped: z.enum(TRACK_NAMES).optional(),
    scale: z
      .number()
      .min(0.01)
      .max(100)
      .optional()
      .describe('The size of its cars; by default from its width'),
    sectors: z
      .union([
        z.int().min(1).max(MAX_SECTORS),
        z
          .array(lapDistance)
          .max(MAX_SECTORS - 1)
          .readonly(),
      ])
      .optional()
      .describe('How many, or the distances at which the second and later ones begin'),
    patches: z.array(patch).max(1000).readonly().optional(),
    scenerySeed: coordinate.optional(),
  })
  .superRefine((track, context) => {
    for (const [key, partner] of Object.entries(BELONGS_WITH)) {
      if (track[key as keyof typeof BELONGS_WITH] === undefined || track[partner] !== undefined) continue;
      context.addIssue({ code: 'custom', path: [key], message: `goes with "${partner}"` });
    }
    if (KINDS.filter((kind) => track[kind] !== undefined).length !== 1) {
      context.addIssue(
        'a track needs exactly one of "tiles", "centre", "left" with "right", "generate" and "shipped"',
      );
    }
  });

export const trackSchema = z.union([z.enum(TRACK_NAMES), trackObject]);

/** The `track` of a setup: a shipped track's name, or a description. */
export type TrackInput = z.input<typeof trackSchema>;

/** Checks a description and builds its track. */
export function buildTrack(source: TrackInput): Track {
  return compileTrack(validate(trackSchema, source));
}
