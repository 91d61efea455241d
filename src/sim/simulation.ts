import { Dodging } from '../ai/formation/member/dodge.ts';
import { within } from '../world/input-error.ts';
import { Army, type ArmyExtensions } from './army/army.ts';
import { armyCommands } from './army/schema.ts';
import { Balls } from './balls/balls.ts';
import { ballCommands } from './balls/schema.ts';
import { SimulationCore, type Stage } from './core.ts';
import { Ground } from './ground/ground.ts';
import { groundCommands } from './ground/edit-schema.ts';
import { hazardsOf } from './hazards.ts';
import { Race, type RaceExtensions } from './race/race.ts';
import { raceCommands } from './race/schema.ts';
import { openSave, type SavedGame } from './saved-game.ts';
import { type CommandInput, commandSchema, type Setup, type SetupInput, setupSchema } from './schema.ts';
import { validate } from './validate.ts';

export type { Snapshot, StampedCommand } from './core.ts';

/** Users' own code, which setups and commands refer to by name. */
export type Extensions = ArmyExtensions & RaceExtensions;

/** Units, cars and balls, as the page, the command line and the tests run them. Commands in, events out. */
export class Simulation extends SimulationCore<Setup, CommandInput> {
  readonly ground: Ground;
  readonly army: Army;
  readonly race: Race;
  readonly balls: Balls;

  /** `stage` and `isSaved` are for the Excalibur adapters and for `load`. */
  constructor(input: SetupInput = {}, extensions: Extensions = {}, stage?: Stage, isSaved: boolean = false) {
    super(validate(setupSchema, input), commandSchema, stage);
    const { context, setup } = this;
    this.ground = new Ground(context, setup, isSaved);
    this.army = new Army(context, setup, this.ground, extensions);
    this.race = new Race(context, setup, this.ground, this.army, extensions);
    this.balls = new Balls(context, setup, this.ground, this.army, this.race);
    this.army.hazardSensor = new Dodging(() => hazardsOf(this.race, this.balls));
    this.start({
      ground: [this.ground, groundCommands],
      balls: [this.balls, ballCommands],
      race: [this.race, raceCommands],
      // Last, so that walls have the last word on units that cars and balls have shoved.
      army: [this.army, armyCommands],
    });
  }

  /** Goes on from `sim.save()`: bit for bit if this release made it, and otherwise by planning again. */
  static load(data: SavedGame, extensions: Extensions = {}): Simulation {
    const save = openSave(data);
    return within('the saved game', () => {
      const sim = new Simulation(save.lasting.setup, extensions, undefined, true);
      sim.resume(save);
      sim.host.settle();
      return sim;
    });
  }
}
