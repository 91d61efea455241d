import { type Entity, type System, SystemType, type World } from 'excalibur';
import * as z from 'zod/mini';
import { hashData } from '../world/hash-data.ts';
import { EntityHost, type EntitySnapshot } from '../world/host.ts';
import { InputError, within } from '../world/input-error.ts';
import { copyData } from '../world/plain-data.ts';
import type { EntitySource } from '../world/roster.ts';
import type { CoreSetup } from './core-schema.ts';
import { packable, unpacked } from './pack-state.ts';
import { PhaseSystem } from './phase-system.ts';
import { type OpenSave, type SavedGame, type SaveOptions, writeSave } from './saved-game.ts';
import type { Command, SimulationEvent, UnstampedEvent } from './schema.ts';
import { type Context, type Subsystem, WORK_PHASES } from './subsystem.ts';
import { validate } from './validate.ts';
import { ENGINE_VERSION } from './version.ts';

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
  readonly parts: Readonly<Record<string, unknown>>;
  readonly origin: Origin;
}

/** Digests of the release, and of each key of the setup that a snapshot does not replace. */
type Origin = Readonly<Record<string, string>>;

type CoreState = Omit<Snapshot, 'origin'>;

const anyTick = z.number();

/** The keys of a setup that say only what bodies it starts with. */
const BODIES = ['units', 'cars', 'balls'];

/** A game that hosts a simulation. */
export interface Stage {
  /** It holds the game's own entities, and the systems that run on each tick. */
  readonly world: World;
  /** Called before a snapshot or a save, to bring in what the game has done since the last tick. */
  catchUp(): void;
  /** Called when the simulation has jumped to a snapshot. */
  restored(): void;
}

/** A subsystem, and the schemas of the commands that it takes. */
type Part = readonly [Subsystem<never, unknown>, readonly { shape: { do: z.ZodMiniLiteral<string> } }[]];

/** The one fixed step. It knows no subsystem, so that a game bundles only those that it uses. */
export abstract class SimulationCore<Setup extends CoreSetup = CoreSetup, Input = never> {
  readonly dt: number;
  /** What happened in the last tick. */
  events: readonly SimulationEvent[] = [];
  /** Hears of each command as it is carried out, which is all that a recording needs. */
  readonly commandListeners = new Set<(stamped: StampedCommand) => void>();
  /** @internal Called at the end of each tick, before any command can be given at the new one. They give none. */
  readonly tickObservers = new Set<() => void>();
  /** @internal Called when the simulation has jumped to a snapshot. */
  readonly restoreObservers = new Set<() => void>();
  /** The id that the next unit, car or ball will get. Read it; do not set it. */
  nextId = 0;
  /** @internal */
  readonly host: EntityHost;

  protected readonly context: Context<UnstampedEvent> & { tick: number };
  private readonly parts = new Map<string, Subsystem<never, unknown>>();
  private readonly handlers = new Map<string, Subsystem<Command, unknown>>();
  private readonly phases: PhaseSystem[] = [];
  private readonly casts = new WeakMap<Snapshot, EntitySnapshot>();
  /** Latest first, so that the next one pops off the end. */
  private scheduled: StampedCommand[] = [];
  private raised: UnstampedEvent[] = [];
  private knownOrigin?: Origin;

  protected constructor(
    readonly setup: Setup,
    private readonly commandSchema: z.ZodMiniType,
    private readonly stage?: Stage,
  ) {
    this.dt = 1 / setup.tickRate;
    this.host = new EntityHost(stage?.world);
    this.context = {
      host: this.host,
      seed: setup.seed,
      dt: this.dt,
      tick: 0,
      takeId: () => this.nextId++,
      emit: (event) => this.raised.push(event),
    };
  }

  /** Every unit, car and ball is an entity in it. Its update systems run once a tick. */
  get world(): World {
    return this.host.world;
  }

  /** Ticks completed so far. */
  get tick(): number {
    return this.context.tick;
  }

  get time(): number {
    return this.tick / this.setup.tickRate;
  }

  /** @internal Whether users have added systems to the world. */
  get hasSystems(): boolean {
    return this.world.systemManager.systems.length > this.phases.length;
  }

  /** The entity of a living unit, car or ball. */
  entityOf(id: number): Entity | undefined {
    return this.host.entityOf(id);
  }

  /**
   * Carries out a command now, stamped with the current tick. A bad one throws and changes nothing.
   * Any bodies that it makes are `entities`, in order, as far as those go.
   */
  issue(command: Input, entities?: readonly Entity[]): void {
    const checked = this.check(command);
    this.removeLost();
    const { nextId } = this;
    this.apply(checked, (id) => entities?.[id - nextId]);
  }

  /** Keeps commands for the start of the step that leaves their tick. Equal ticks keep their order. */
  schedule(commands: readonly { tick: number; command: Input }[]): void {
    const checked = commands.map(({ tick, command }) => ({
      tick: validate(anyTick, tick, ['tick']),
      command: this.check(command),
    }));
    this.scheduled = [...checked.reverse(), ...this.scheduled].sort((a, b) => b.tick - a.tick);
  }

  /** Runs one tick. `around` wraps each phase, for those who want to time them. */
  step(around?: (phase: string, run: () => void) => void): void {
    // Excalibur's own loop reads the clock twice for each system, which costs as much as a lone car.
    const { systemManager, scene } = this.world;
    const elapsed = 1000 / this.setup.tickRate;
    const systems: readonly System[] = this.hasSystems
      ? systemManager.systems.filter(({ systemType }) => systemType === SystemType.Update)
      : this.phases;
    if (systems !== this.phases) for (const system of systems) system.onPreUpdate?.(scene, elapsed);
    for (const system of systems) {
      if (around && system instanceof PhaseSystem) around(system.name, () => system.onUpdate());
      else system.onUpdate(elapsed);
    }
    if (systems === this.phases) return;
    for (const system of systems) system.onPostUpdate?.(scene, elapsed);
    this.finishRemovals();
  }

  /** A digest of all the state. Scheduled commands are input that is still to come, and are left out. */
  hash(): string {
    this.removeLost();
    const { tick, nextId, raised } = this;
    const { seed, tickRate } = this.setup;
    return hashData([seed, tickRate, tick, nextId, raised, this.ofUsedParts((part) => part.state())]);
  }

  snapshot(): Snapshot {
    this.stage?.catchUp();
    this.removeLost();
    const state = this.liveState();
    const snapshot = { ...state, parts: copyData(state.parts), origin: this.origin };
    this.casts.set(snapshot, this.host.cast);
    return packable(snapshot);
  }

  /** The game as JSON data, from which `Simulation.load` goes on, in any process. */
  save(options: SaveOptions = {}): SavedGame {
    this.stage?.catchUp();
    return this.saveWith({}, options);
  }

  /** @internal `extras` go into the lasting part. */
  saveWith(extras: object, { exact = true }: SaveOptions): SavedGame {
    this.removeLost();
    const { bareSetup: setup, tick, nextId } = this;
    const scheduled = this.scheduled.toReversed();
    return writeSave(
      { setup, tick, nextId, scheduled, ...this.ofUsedParts((part) => part.lasting()), ...extras },
      exact ? this.liveState() : undefined,
    );
  }

  /** @internal Takes up a save whose setup this has just been made from. The host has then still to settle. */
  resume({ lasting, exact }: OpenSave): void {
    if (exact) this.setState(exact as CoreState);
    else {
      this.context.tick = lasting.tick;
      this.nextId = lasting.nextId;
      this.schedule(lasting.scheduled as { tick: number; command: Input }[]);
      for (const [name, part] of this.parts)
        if (name in lasting) within(name, () => part.resume(lasting[name]));
    }
    for (const part of this.parts.values()) part.checkExtensions?.();
  }

  /** Entities that have been killed since this simulation made the snapshot come back, and later ones are killed. */
  restore(snapshot: Snapshot): void {
    const state = unpacked(snapshot) ?? { ...snapshot, parts: copyData(snapshot?.parts) };
    if (!state.parts || !state.origin)
      throw new InputError('not a snapshot; a saved game is opened with load');
    // A game of units has none of the settings of cars and balls, and its server does.
    for (const [key, digest] of Object.entries(this.origin))
      if ((state.origin[key] ?? digest) !== digest)
        throw new InputError(`the snapshot is of a game with another ${key}; use save and load to move one`);
    this.removeLost();
    const cast = this.casts.get(snapshot);
    let source: EntitySource | undefined;
    if (cast) {
      let entities: Map<number, Entity>;
      source = (id) => (entities ??= new Map(cast.ids.map((each, at) => [each, cast.entities[at]]))).get(id);
      if (cast !== this.host.cast) for (const roster of this.host.rosters) roster.recast(source);
    }
    this.setState(state);
    this.host.settle(source);
    this.stage?.restored();
    for (const observer of this.restoreObservers) observer();
  }

  /** @internal Leaves the world, so that another simulation can take its place there. */
  close(): void {
    for (const phase of this.phases) this.world.remove(phase);
    this.host.close();
  }

  /** @internal Removes the bodies whose entities have been killed or taken away, by commands like any others. */
  removeLost(): void {
    this.host.noticeLosses();
    for (const { removal } of this.host.rosters) if (removal) return this.applyRemoval(removal as Command);
  }

  /** Subsystems work in the order given, in each phase. */
  protected start(parts: Record<string, Part>): void {
    for (const [name, [part, schemas]] of Object.entries(parts)) {
      this.parts.set(name, part);
      for (const schema of schemas) this.handlers.set(schema.shape.do.def.values[0], part);
    }
    const work = WORK_PHASES.map((phase) => {
      const steps = [...this.parts.values()].flatMap((part) => part[phase]?.bind(part) ?? []);
      return new PhaseSystem(phase, steps);
    });
    this.phases.push(
      new PhaseSystem('commands', [() => this.finishRemovals(), () => this.runScheduled()]),
      ...work,
      new PhaseSystem('events', [() => this.finishTick()]),
    );
    for (const phase of this.phases) this.world.add(phase);
    this.world.systemManager.initialize();
    this.host.settle();
  }

  private ofUsedParts(read: (part: Subsystem<never, unknown>) => unknown): Record<string, unknown> {
    const used = [...this.parts].filter(([, part]) => !part.isUnused);
    return Object.fromEntries(used.map(([name, part]) => [name, read(part)]));
  }

  private get origin(): Origin {
    const keys = { release: ENGINE_VERSION, map: undefined, track: undefined, ...this.bareSetup };
    return (this.knownOrigin ??= Object.fromEntries(
      Object.entries(keys).map(([key, value]) => [key, hashData(value)]),
    ));
  }

  private get bareSetup(): object {
    return Object.fromEntries(Object.entries(this.setup).filter(([key]) => !BODIES.includes(key)));
  }

  private liveState(): CoreState {
    const parts = Object.fromEntries(Array.from(this.parts, ([name, part]) => [name, part.state()]));
    const { tick, nextId, scheduled, raised } = this;
    return { tick, nextId, scheduled: [...scheduled], raised: [...raised], parts };
  }

  private setState({ tick, nextId, scheduled, raised, parts }: CoreState): void {
    this.context.tick = tick;
    this.nextId = nextId;
    this.scheduled = [...scheduled];
    this.raised = [...raised];
    this.events = [];
    for (const [name, part] of this.parts) if (name in parts) part.restore(parts[name]);
  }

  private check(command: unknown): Command {
    return validate(this.commandSchema, command) as Command;
  }

  private apply(command: Command, source?: EntitySource): void {
    this.handlers.get(command.do)!.apply(command);
    for (const listener of this.commandListeners) listener({ tick: this.tick, command });
    this.host.settle(source);
  }

  /** Those who hear of one removal may cause more. */
  private applyRemoval(command: Command): void {
    this.apply(command);
    this.removeLost();
  }

  private finishRemovals(): void {
    this.host.sweep();
    this.removeLost();
  }

  private runScheduled(): void {
    while ((this.scheduled.at(-1)?.tick ?? Infinity) <= this.tick) this.apply(this.scheduled.pop()!.command);
  }

  private finishTick(): void {
    const tick = ++this.context.tick;
    if (this.events.length + this.raised.length > 0)
      this.events = this.raised.splice(0).map((event) => ({ ...event, tick }));
    for (const observer of this.tickObservers) observer();
  }
}
