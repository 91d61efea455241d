import { type Scene, World } from 'excalibur';
import { Hasher } from '../math/hash.ts';
import { Army, type ArmyExtensions } from './army/army.ts';
import { armyCommands } from './army/schema.ts';
import { Balls } from './balls/balls.ts';
import { ballCommands } from './balls/schema.ts';
import { Ground } from './ground/ground.ts';
import { groundCommands } from './ground/schema.ts';
import { PhaseSystem } from './phase-system.ts';
import { Race, type RaceExtensions } from './race/race.ts';
import { raceCommands } from './race/schema.ts';
import {
  type Command,
  type CommandInput,
  commandSchema,
  type Setup,
  type SetupInput,
  setupSchema,
  type SimulationEvent,
  type UnstampedEvent,
} from './schema.ts';
import { type Context, type Subsystem, WORK_PHASES } from './subsystem.ts';
import { validate } from './validate.ts';

/** Users' own code, which setups and commands refer to by name. */
export type Extensions = ArmyExtensions & RaceExtensions;

export interface StampedCommand {
  tick: number;
  command: Command;
}

/** Opaque. It belongs to the simulation that made it, or to another with the same setup. */
export interface Snapshot {
  readonly tick: number;
  readonly nextId: number;
  readonly scheduled: readonly StampedCommand[];
  readonly raised: readonly UnstampedEvent[];
  readonly parts: readonly unknown[];
}

/** The one fixed step that the page, the command line and the tests all run. Commands in, events out. */
export class Simulation {
  readonly world = new World({} as Scene);
  readonly setup: Setup;
  readonly dt: number;
  readonly ground: Ground;
  readonly army: Army;
  readonly race: Race;
  readonly balls: Balls;
  /** What happened in the last tick. */
  events: readonly SimulationEvent[] = [];
  /** Hears of each command as it is carried out, which is all that a recording needs. */
  readonly commandListeners = new Set<(stamped: StampedCommand) => void>();

  /** The id that the next unit, car or ball will get. Read it; do not set it. */
  nextId = 0;

  private readonly context: Context<UnstampedEvent> & { tick: number };
  private readonly parts: Subsystem<never, unknown>[];
  private readonly handlers = new Map<string, Subsystem<Command, unknown>>();
  /** Latest first, so that the next one pops off the end. */
  private scheduled: StampedCommand[] = [];
  private raised: UnstampedEvent[] = [];

  constructor(setup: SetupInput = {}, extensions: Extensions = {}) {
    this.setup = validate(setupSchema, setup);
    this.dt = 1 / this.setup.tickRate;
    this.context = {
      world: this.world,
      seed: this.setup.seed,
      dt: this.dt,
      tick: 0,
      takeId: () => this.nextId++,
      emit: (event) => this.raised.push(event),
    };
    this.ground = this.handle(groundCommands, new Ground(this.context, this.setup));
    this.army = this.handle(armyCommands, new Army(this.context, this.setup, this.ground, extensions));
    this.race = this.handle(
      raceCommands,
      new Race(this.context, this.setup, this.ground, this.army, extensions),
    );
    this.balls = this.handle(
      ballCommands,
      new Balls(this.context, this.setup, this.ground, this.army, this.race),
    );
    // The army is last, so that walls have the last word on units that cars and balls have shoved.
    this.parts = [this.ground, this.balls, this.race, this.army];

    this.world.add(new PhaseSystem('commands', [() => this.runScheduled()]));
    for (const phase of WORK_PHASES) {
      this.world.add(
        new PhaseSystem(
          phase,
          this.parts.flatMap((part) => part[phase]?.bind(part) ?? []),
        ),
      );
    }
    this.world.add(new PhaseSystem('events', [() => this.finishTick()]));
    this.world.systemManager.initialize();
  }

  /** Ticks completed so far. */
  get tick(): number {
    return this.context.tick;
  }

  get time(): number {
    return this.tick / this.setup.tickRate;
  }

  /** Carries out a command now, stamped with the current tick. A bad one throws and changes nothing. */
  issue(command: CommandInput): void {
    this.apply(validate(commandSchema, command));
  }

  /** Keeps commands for the start of the step that leaves their tick. Equal ticks keep their order. */
  schedule(commands: readonly { tick: number; command: CommandInput }[]): void {
    const checked = commands.map(({ tick, command }) => ({
      tick,
      command: validate(commandSchema, command),
    }));
    this.scheduled = [...checked.reverse(), ...this.scheduled].sort((a, b) => b.tick - a.tick);
  }

  /** Runs one tick. `around` wraps each phase, for those who want to time them. */
  step(around?: (phase: string, run: () => void) => void): void {
    // Excalibur's own loop reads the clock twice for each system, which costs as much as a lone car.
    for (const system of this.world.systemManager.systems as PhaseSystem[]) {
      if (around) around(system.name, () => system.onUpdate());
      else system.onUpdate();
    }
  }

  hash(): string {
    const hasher = new Hasher().number(this.tick);
    for (const part of this.parts) part.hash(hasher);
    return hasher.digest();
  }

  snapshot(): Snapshot {
    return {
      tick: this.tick,
      nextId: this.nextId,
      scheduled: [...this.scheduled],
      raised: [...this.raised],
      parts: this.parts.map((part) => part.snapshot()),
    };
  }

  restore(snapshot: Snapshot): void {
    this.context.tick = snapshot.tick;
    this.nextId = snapshot.nextId;
    this.scheduled = [...snapshot.scheduled];
    this.raised = [...snapshot.raised];
    this.events = [];
    this.parts.forEach((part, index) => part.restore(snapshot.parts[index]));
  }

  private handle<Part extends Subsystem<never, unknown>>(
    schemas: readonly { shape: { do: { value: string } } }[],
    part: Part,
  ): Part {
    for (const schema of schemas) this.handlers.set(schema.shape.do.value, part);
    return part;
  }

  private apply(command: Command): void {
    this.handlers.get(command.do)!.apply(command);
    for (const listener of this.commandListeners) listener({ tick: this.tick, command });
  }

  private runScheduled(): void {
    while ((this.scheduled.at(-1)?.tick ?? Infinity) <= this.tick) this.apply(this.scheduled.pop()!.command);
  }

  private finishTick(): void {
    const tick = ++this.context.tick;
    if (this.events.length + this.raised.length === 0) return;
    this.events = this.raised.splice(0).map((event) => ({ ...event, tick }));
  }
}
