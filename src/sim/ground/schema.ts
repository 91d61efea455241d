import * as z from 'zod';
import { positive } from '../fields.ts';

export const groundSetup = { map: z.strictObject({ size: z.tuple([positive, positive]) }).optional() };
export const groundCommands = [] as const;

export type GroundCommand = z.output<(typeof groundCommands)[number]>;
export type GroundEvent = never;
