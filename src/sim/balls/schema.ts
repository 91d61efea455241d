import type * as z from 'zod';

export const ballSetup = {};
export const ballCommands = [] as const;

export type BallCommand = z.output<(typeof ballCommands)[number]>;
export type BallEvent = never;
