import * as z from 'zod/mini';
import { integer, label, positive, real } from '../fields.ts';
import { physicsChanges } from './schema.ts';

/** This schema is the format: a field of a ball that it does not name is not kept. */
export const lastingBalls = z.object({
  physics: physicsChanges,
  mouse: z.nullable(z.object({ x: real, y: real, targetX: real, targetY: real, radius: positive })),
  balls: z.array(
    z.object({
      id: integer(0),
      name: z.string(),
      set: label,
      x: real,
      y: real,
      vx: real,
      vy: real,
      radius: positive,
      mass: positive,
      colour: z.nullable(z.string()),
    }),
  ),
});
