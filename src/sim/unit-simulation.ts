import * as z from 'zod/mini';
import { Army, type ArmyExtensions } from './army/army.ts';
import { armyCommands, armySetup } from './army/schema.ts';
import { coreSetup } from './core-schema.ts';
import { SimulationCore, type Stage } from './core.ts';
import { Ground } from './ground/ground.ts';
import { groundCommands } from './ground/edit-schema.ts';
import { groundSetup } from './ground/schema.ts';
import { validate } from './validate.ts';

const setupSchema = z.strictObject({ ...coreSetup, ...groundSetup, ...armySetup });
const commandSchema = z.discriminatedUnion('do', [...armyCommands, ...groundCommands]);

export type UnitSetupInput = z.input<typeof setupSchema>;
export type UnitCommandInput = z.input<typeof commandSchema>;

/** A `Simulation` with no cars or balls, whose code a game need not bundle. It plays and hashes the same. */
export class UnitSimulation extends SimulationCore<z.output<typeof setupSchema>, UnitCommandInput> {
  readonly ground: Ground;
  readonly army: Army;

  constructor(
    input: UnitSetupInput,
    extensions: ArmyExtensions = {},
    stage?: Stage,
    isSaved: boolean = false,
  ) {
    super(validate(setupSchema, input), commandSchema, stage);
    this.ground = new Ground(this.context, this.setup, isSaved);
    this.army = new Army(this.context, this.setup, this.ground, extensions);
    this.start({ ground: [this.ground, groundCommands], army: [this.army, armyCommands] });
  }
}
