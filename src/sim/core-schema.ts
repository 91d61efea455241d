import * as z from 'zod/mini';
import { integer, seed, withDefault } from './fields.ts';

export const coreSetup = {
  seed: withDefault(seed, 1),
  tickRate: withDefault(integer(10, 1000), 60, 'Ticks in a second'),
};

export type CoreSetup = z.output<z.ZodMiniObject<typeof coreSetup>>;
