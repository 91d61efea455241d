// Apart from the map's own schema, which is all that a bundle of `buildNavMesh` needs.
import * as z from 'zod/mini';
import { label, optional, pair } from '../fields.ts';
import {
  checkMap,
  factor,
  hasOneShape,
  layoutFields,
  linkFields,
  obstacleFields,
  obstaclesSchema,
  ONE_SHAPE,
  patchFields,
  size,
  teams,
} from './schema.ts';

/** Each key is left out while it is as in the setup. */
export const lastingGround = z.object({
  obstacles: obstaclesSchema,
  ...layoutFields,
  size: optional(size),
  origin: optional(pair),
  /** Where obstacles were put down after the last tick, and may still have units under them. */
  placed: optional(
    z.array(z.object({ minX: z.number(), minY: z.number(), maxX: z.number(), maxY: z.number() })),
  ),
});

export const groundCommands = [
  z.strictObject({ do: z.literal('addObstacle'), ...obstacleFields }).check(z.refine(hasOneShape, ONE_SHAPE)),
  z.strictObject({ do: z.literal('removeObstacle'), name: label }),
  z.strictObject({ do: z.literal('moveObstacle'), name: label, by: pair }),
  z.strictObject({ do: z.literal('setGate'), name: label, openTo: teams }),
  z
    .strictObject({
      do: z.literal('addPatch'),
      ...patchFields,
      factor: optional(factor, "For a surface that is new to the map: its entry in the map's surfaces"),
    })
    .check(z.refine(hasOneShape, ONE_SHAPE)),
  z.strictObject({ do: z.literal('removePatch'), name: label }),
  z.strictObject({ do: z.literal('addLink'), ...linkFields }),
  z.strictObject({ do: z.literal('removeLink'), name: label }),
  z
    .strictObject({
      do: z.literal('setMap'),
      size,
      origin: optional(pair),
      obstacles: obstaclesSchema,
      ...layoutFields,
    })
    .check(z.superRefine(checkMap)),
] as const;

export type GroundCommand = z.output<(typeof groundCommands)[number]>;
