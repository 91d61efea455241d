import type * as z from 'zod';

export const raceSetup = {};
export const raceCommands = [] as const;

export type RaceCommand = z.output<(typeof raceCommands)[number]>;
export type RaceEvent = never;
