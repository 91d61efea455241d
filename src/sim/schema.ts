import * as z from 'zod/mini';
import { armyCommands, armySetup, type ArmyEvent } from './army/schema.ts';
import { ballCommands, ballSetup, type BallEvent } from './balls/schema.ts';
import { coreSetup } from './core-schema.ts';
import { groundCommands } from './ground/edit-schema.ts';
import { groundSetup, type GroundEvent } from './ground/schema.ts';
import { raceCommands, raceSetup, type RaceEvent } from './race/schema.ts';

export const setupSchema = z.strictObject({
  ...coreSetup,
  ...groundSetup,
  ...armySetup,
  ...raceSetup,
  ...ballSetup,
});

export const commandSchema = z.discriminatedUnion('do', [
  ...armyCommands,
  ...groundCommands,
  ...raceCommands,
  ...ballCommands,
]);

/** What a simulation starts from, as users write it. */
export type SetupInput = z.input<typeof setupSchema>;
/** The same, checked and with its defaults filled in. */
export type Setup = z.output<typeof setupSchema>;
export type CommandInput = z.input<typeof commandSchema>;
export type Command = z.output<typeof commandSchema>;

export type UnstampedEvent = ArmyEvent | GroundEvent | RaceEvent | BallEvent;
export type SimulationEvent = UnstampedEvent & { tick: number };
