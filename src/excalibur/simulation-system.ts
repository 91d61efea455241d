import {
  type ComponentCtor,
  Entity,
  EventEmitter,
  PauseSystem,
  type Scene,
  type Subscription,
  System,
  SystemPriority,
  SystemType,
  TransformComponent,
  World,
} from 'excalibur';
import type { SimulationCore, Stage } from '../sim/core.ts';
import type { Ground } from '../sim/ground/ground.ts';
import { type OpenSave, openSave, type SavedGame, type SaveOptions } from '../sim/saved-game.ts';
import type { SimulationEvent } from '../sim/schema.ts';
import { InputError, within } from '../world/input-error.ts';
import type { BodyLink } from '../world/roster.ts';
import { isAlive } from './alive.ts';
import { withPairs } from './points.ts';
import { castActors, type SavedActor, savedActors } from './saved-actors.ts';
import type { SceneGround } from './scene-ground.ts';
import { ViewList } from './view-list.ts';

/** A slow frame counts for this many milliseconds of real time at most, so that the game slows instead of stalling. */
const LONGEST_FRAME = 1000 / 15;
/** With no engine, time is given by hand and all of it counts, unless it is so many milliseconds that it was a sleep. */
const SLEEP = 1000;

/** The component by which a game asks for a body, and the one that the simulation then gives the actor. */
export interface BodyComponents {
  asks: ComponentCtor;
  /** Of `asks`, whose own a minifier changes. */
  name: string;
  link: ComponentCtor<BodyLink>;
}

/**
 * Runs a simulation whose bodies are a scene's own actors. Everything passes between the two at the edge of a tick and
 * never of a frame, so a game that acts only in its listeners plays the same at any frame rate.
 */
export abstract class SimulationSystem<
  Sim extends SimulationCore & { ground: Ground },
  Events extends object,
  Body extends Entity,
> extends System {
  static override priority = SystemPriority.Average;
  readonly systemType = SystemType.Update;
  readonly events = new EventEmitter<Events & Record<never, never>>();
  /** False stops the clock, and leaves the ticks to `step`. */
  autoStep: boolean;

  protected readonly stage: Stage;
  protected abstract readonly ground: SceneGround;
  private readonly tickListeners = new Set<(tick: number) => void>();
  private readonly arriving = new Set<Entity>();
  private readonly leaving = new Set<Entity>();
  private simulation?: Sim;
  /** How far the clock is past the last tick, in ticks. Actors are shown a tick behind it. */
  private owed = 0;
  /** Whether the actors were last shown exactly at a tick by `step`, from where the clock must not take them back. */
  private isAtTick = false;
  /** Whether the game has had its say at the edge of a tick since the scene was last read. */
  private hasActed = false;
  /** How many more times the scene will call it in this frame, because the game has added it again. */
  private repeats = 0;
  private isReplaced = false;

  /** Adds itself to the scene, in the place of any earlier one for the same component. */
  protected constructor(
    readonly scene: Scene,
    private readonly components: BodyComponents,
    { autoStep = true }: { autoStep?: boolean },
  ) {
    super();
    this.autoStep = autoStep;
    // The simulation's world has the scene's entities and queries, but systems of its own, which run once a tick.
    const { entityManager, queryManager } = scene.world;
    const world = Object.assign(new World(scene), { entityManager, queryManager });
    this.stage = { world, catchUp: () => this.catchUp(), restored: () => this.jump() };

    const asking = world.query([components.asks, TransformComponent]);
    for (const actor of asking.entities) this.arriving.add(actor);
    asking.entityAdded$.subscribe((actor) => this.expect(actor));
    asking.entityRemoved$.subscribe((actor) => {
      this.arriving.delete(actor);
      if (this.idOf(actor) !== undefined) this.leaving.add(actor);
    });
    // A pool may bring a killed actor back before the scene has removed it.
    world.query([components.link]).entityRemoved$.subscribe((actor) => {
      if (actor.scene && actor.has(components.asks)) this.expect(actor);
    });
    // It is then a new body and last in line, whether or not a tick or a frame has seen it dead.
    scene.on('entityadded', (event) => {
      const { target } = event as { target: unknown };
      if (!(target instanceof Entity) || target.isActive || !target.has(components.asks)) return;
      if (this.idOf(target) !== undefined) this.leaving.add(target);
      this.arriving.delete(target);
      this.expect(target);
    });
    for (const system of scene.world.systemManager.systems.slice())
      if (system instanceof SimulationSystem && system.components.asks === components.asks) system.retire();
    scene.world.add(this);
  }

  /** The simulation underneath. It is made on first use, from the scene as it then stands. */
  get sim(): Sim {
    return (this.simulation ??= this.createSimulation());
  }

  /** The actors with these ids in the simulation. */
  actorsOf(ids: readonly number[]): Body[] {
    return ids.flatMap((id) => (this.sim.entityOf(id) as Body | undefined) ?? []);
  }

  /** Calls the listener after each tick and its events, with the actors exactly where that tick left them. */
  onTick(listener: (tick: number) => void): Subscription {
    this.tickListeners.add(listener);
    return { close: () => void this.tickListeners.delete(listener) };
  }

  /** Runs ticks now, whatever the clock says. With 0, it only takes in the scene. */
  step(ticks: number = 1): void {
    if (!(ticks >= 0)) throw new InputError(`step takes a number of ticks from 0 up, not ${ticks}`);
    if (ticks === 0) return this.readScene();
    for (let done = 0; done < ticks; done++) {
      this.hasActed = true;
      this.runTick();
      this.readActors();
      this.show(1);
    }
    this.isAtTick = true;
  }

  /** The game as JSON data. `dataOf` gives whatever of your own should be kept with each actor. */
  save({ dataOf, ...options }: SaveOptions & { dataOf?: (actor: Body) => unknown } = {}): SavedGame {
    this.catchUp();
    return this.sim.saveWith(
      { actors: savedActors(this.sim.host.cast, dataOf as (actor: Entity) => unknown) },
      options,
    );
  }

  /**
   * Goes on from a save. `actorFor` gives each saved body its actor, old or new; without it, each is the actor that has
   * its id now. This system's other actors are killed. A save that cannot be loaded throws, and changes nothing.
   */
  load<Data = unknown>(data: SavedGame, actorFor?: (saved: SavedActor<Data>) => Entity | undefined): void {
    const save = openSave(data);
    if (!actorFor) this.readRoster();
    const { asks, name, link } = this.components;
    const next = within('the saved game', () => this.createSimulation(save.lasting));
    let cast: Map<number, Entity>;
    try {
      within('the saved game', () => next.resume(save));
      // Those that a command has spawned have a body without having asked for one, as has any unit in a race.
      const suits = (actor: Entity, body: BodyLink): boolean =>
        !(body instanceof link) || actor.has(asks) || this.idOf(actor) !== undefined;
      const find = actorFor ?? (({ id }) => this.sim.entityOf(id));
      cast = castActors(save, next.host.waiting, { name, suits }, find);
    } catch (error) {
      next.close();
      throw error;
    }
    const asking = [...this.arriving].filter((actor) => actor.has(asks));
    const unused = new Set([...(this.simulation?.host.cast.entities ?? []), ...asking]);
    for (const actor of cast.values()) unused.delete(actor);
    this.replaceSimulation(next);
    next.host.settle((id) => cast.get(id));
    this.jump();
    for (const actor of unused) if (actor.isActive && actor.scene === this.scene) actor.kill();
  }

  /** Excalibur's habit is `scene.world.add(new System())`, and it would then run this one twice a frame. */
  override onPreUpdate(): void {
    const { systems } = this.scene.world.systemManager;
    if (systems.indexOf(this) === systems.lastIndexOf(this)) return;
    this.scene.world.remove(this);
    this.repeats++;
  }

  override onUpdate(elapsed: number): void {
    if (this.repeats > 0) return void this.repeats--;
    if (this.isPaused) return;
    if (!(elapsed >= 0)) throw new InputError(`onUpdate takes milliseconds from 0 up, not ${elapsed}`);
    if (this.autoStep) this.owed += (this.timeOf(elapsed) * this.sim.setup.tickRate) / 1000;
    let ticks = 0;
    for (; this.isRunning && this.owed >= 1 - 1e-9; ticks++) {
      this.owed--;
      this.runTick();
    }
    // Showing the actors would undo whatever the game has done to them.
    if (ticks === 0 || this.hasActed) this.readScene();
    if (!this.isRunning) {
      this.owed = 0;
      this.isAtTick = true;
    }
    this.show(this.isAtTick ? 1 : this.owed);
  }

  /** From the scene, or from the setup of a saved game, which it refuses if it is of another kind. */
  protected abstract createSimulation(saved?: OpenSave['lasting']): Sim;
  /** Gives bodies to these actors, by `sim.issue(command, actors)`. Call `taken` first with those that are tried. */
  protected abstract enrol(actors: Entity[], taken: (actors: Entity[]) => void): void;
  /** Brings the bodies to the actors that the game has moved. */
  protected abstract readActors(): void;
  /** Puts the actors `share` of the way through the last tick. `jumps` says that the simulation has been restored. */
  protected abstract show(share: number, jumps?: boolean): void;
  protected abstract announce(event: SimulationEvent): void;

  /** Puts another simulation, made on the same stage, in the place of this one. Its actors lose their bodies. */
  protected replaceSimulation(next: Sim | undefined): void {
    this.simulation?.close();
    this.simulation = next;
  }

  protected viewsOf<Link extends BodyLink, View>(
    link: ComponentCtor<Link>,
    create: (actor: Entity) => View,
  ): ViewList<Link, View> {
    return new ViewList(this.scene.world, link, (actor) => this.idOf(actor) !== undefined, create);
  }

  protected idOf(actor: Entity): number | undefined {
    const id = (actor.get(this.components.link) as BodyLink | undefined)?.id;
    return id !== undefined && this.simulation?.entityOf(id) === actor ? id : undefined;
  }

  /** A game's command as the simulation takes it, or nothing if all of the actors under one of `keys` are dead. */
  protected translate(command: object, keys: readonly string[]): Record<string, unknown> | undefined {
    const translated = withPairs(command) as Record<string, unknown>;
    for (const key of keys) {
      if (translated[key] === undefined) continue;
      const selection = [translated[key]]
        .flat()
        .flatMap((item) => (item instanceof Entity ? this.references(item) : item));
      if (selection.length === 0) return undefined;
      translated[key] = selection;
    }
    return translated;
  }

  /** An actor's id, or none if it has been killed. */
  protected references(actor: Entity): number[] {
    if (!isAlive(actor)) return [];
    const id = this.idOf(actor);
    if (id !== undefined) return [id];
    if (this.isReplaced) throw new InputError('a later system has taken the place of this one in the scene');
    throw new InputError(
      `the actor "${actor.name}" has no ${this.components.name} component, or is not in this scene`,
    );
  }

  /** Takes in the actors and the ground as they now stand. Call it before giving a command. */
  protected readRoster(): void {
    const { arriving, leaving } = this;
    for (const actor of leaving)
      if (this.idOf(actor) !== undefined) actor.removeComponent(this.components.link, true);
    leaving.clear();
    const isArriving = (actor: Entity): boolean => isAlive(actor) && this.idOf(actor) === undefined;
    // The last level's actors, which `scene.clear()` drops without a word, must not stand in the way of the next one's.
    if (arriving.size > 0 && [...arriving].some(isArriving)) {
      this.sim.host.lookForRemovals();
      this.ground.forget();
    }
    this.sim.removeLost();
    this.readGround();
    if (arriving.size === 0) return;
    for (const actor of arriving) if (this.idOf(actor) !== undefined) arriving.delete(actor);
    const actors = [...arriving].filter(isArriving);
    this.enrol(actors, (taken) => taken.forEach((actor) => arriving.delete(actor)));
  }

  protected readGround(): void {
    for (const command of this.ground.changes(this.sim.ground)) this.sim.issue(command as never);
    const renamed = this.ground.solids.takeRenamed();
    if (renamed) this.followRenamed?.(renamed);
  }

  /** Hears what each obstacle of an actor that has moved or changed is now called. */
  protected followRenamed?(names: ReadonlyMap<string, string[]>): void;

  protected readScene(): void {
    // A game that acts only in frames has its removals carried out by the scene, and need not pay for the search.
    if (this.hasActed || this.tickListeners.size > 0) {
      const { host } = this.sim;
      host.lookForRemovals();
      for (const actor of host.cast.entities) if (actor?.parent && !isAlive(actor)) this.leaving.add(actor);
    }
    this.hasActed = false;
    this.ground.forget();
    this.readRoster();
    this.readActors();
    this.ground.forget();
  }

  private get isPaused(): boolean {
    return this.scene.world.systemManager.get(PauseSystem)?.isPaused ?? false;
  }

  /** A listener may stop the clock in the middle of a frame. */
  private get isRunning(): boolean {
    return this.autoStep && !this.isPaused;
  }

  private expect(actor: Entity): void {
    if (!this.isReplaced) this.arriving.add(actor);
  }

  /** @internal A later system takes its place. */
  protected retire(): void {
    this.isReplaced = true;
    this.arriving.clear();
    this.replaceSimulation(undefined);
    this.scene.world.remove(this);
  }

  private catchUp(): void {
    this.hasActed = true;
    this.readScene();
  }

  private runTick(): void {
    this.readScene();
    const { sim, tickListeners } = this;
    if (sim.hasSystems) this.show(1);
    sim.step(sim.hasSystems ? this.besideSystems : undefined);
    this.isAtTick = false;
    const { events, tick } = sim;
    if (sim.hasSystems) this.readActors();
    const isHeard = events.length + tickListeners.size > 0;
    if (isHeard) {
      this.show(1);
      // A listener may load a game or start again, and the rest of this tick is then no news of that one.
      for (const event of events) if (this.simulation === sim) this.announce(event);
      for (const listener of tickListeners) if (this.simulation === sim) listener(tick);
    }
    this.hasActed = isHeard || sim.hasSystems;
  }

  /** The game's own systems run before and after the tick's work, and must find the actors where the bodies are. */
  private readonly besideSystems = (phase: string, run: () => void): void => {
    if (phase === 'commands') this.readActors();
    run();
    if (phase === 'events') this.show(1);
  };

  private jump(): void {
    this.ground.isStale = true;
    // An actor that a restore has brought back is no longer on its way out.
    this.leaving.clear();
    this.isAtTick = true;
    this.show(1, true);
  }

  private timeOf(elapsed: number): number {
    const { engine } = this.scene;
    if (!engine) return elapsed > SLEEP ? LONGEST_FRAME : elapsed;
    return Math.min(elapsed, engine.fixedUpdateTimestep || LONGEST_FRAME * Math.max(1, engine.timescale));
  }
}
