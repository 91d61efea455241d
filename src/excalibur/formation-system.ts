import {
  Entity,
  EventEmitter,
  type Scene,
  System,
  SystemPriority,
  SystemType,
  TransformComponent,
  vec,
  Vector,
} from 'excalibur';
import { cos, sin } from '../math/trig.ts';
import { boxAround, toPair, type Vec2 } from '../math/vector.ts';
import type { ArmyEvent, Formation, UnitSelection } from '../sim/army/schema.ts';
import type { CommandInput, SetupInput } from '../sim/schema.ts';
import { type Extensions, Simulation } from '../sim/simulation.ts';
import { InputError, within } from '../world/input-error.ts';
import type { Rect } from '../world/terrain/shape.ts';
import { Puppet } from './puppet.ts';
import { Solids } from './solids.ts';
import { Unit } from './unit.ts';

/** A slow frame catches up by this many ticks at most, so that the game slows instead of stalling. */
const MAX_TICKS_A_FRAME = 4;
/** The field of a scene with no tile map, in pixels. */
const OPEN_FIELD: Rect = [-50_000, -50_000, 100_000, 100_000];

export interface FormationSystemOptions extends Pick<SetupInput, 'seed' | 'tickRate'> {
  /** Where units may go, as `[x, y, width, height]`. By default, the area of the scene's tile maps. */
  bounds?: Rect;
  extensions?: Extensions;
}

type Actors = Entity | readonly Entity[];
type WithActors<Command> = {
  [Key in keyof Command]: Key extends 'units' | 'target' ? Command[Key] | Actors : Command[Key];
};

/** Any command of the simulation, with actors allowed wherever units are named. */
export type ActorCommand = WithActors<CommandInput>;
export type FormationEvents = { [Event in ArmyEvent as Event['type']]: Event & { actors: Entity[] } };

/** Moves the actors that have a `Unit` component, round the scene's solid tiles and fixed colliders. */
export class FormationSystem extends System {
  static override priority = SystemPriority.Average;
  readonly systemType = SystemType.Update;
  readonly events = new EventEmitter<FormationEvents>();

  private readonly solids: Solids;
  private readonly arriving = new Set<Entity>();
  private readonly leaving = new Set<Puppet>();
  private readonly puppets = new Map<Entity, Puppet>();
  private readonly byId = new Map<number, Entity>();
  private simulation?: Simulation;
  /** Time owed to the simulation, in ticks. */
  private owed = 0;
  private paused = false;

  /** Adds itself to the scene. */
  constructor(
    readonly scene: Scene,
    private readonly options: FormationSystemOptions = {},
  ) {
    super();
    this.solids = new Solids(scene.world);
    const query = scene.world.query([Unit, TransformComponent]);
    for (const entity of query.entities) this.arriving.add(entity);
    query.entityAdded$.subscribe((entity) => this.arriving.add(entity));
    query.entityRemoved$.subscribe((entity) => {
      this.arriving.delete(entity);
      if (this.puppets.has(entity)) this.leaving.add(this.puppets.get(entity)!);
    });
    scene.on('pause', () => (this.paused = true));
    scene.on('resume', () => (this.paused = false));
    scene.world.add(this);
  }

  /** The simulation underneath, in pixels. It is made on first use, from the scene as it then stands. */
  get sim(): Simulation {
    return (this.simulation ??= this.createSimulation());
  }

  /** Sends actors to a place. Without a formation, they keep the one that they have. */
  move(actors: Actors, to: Vec2, formation?: Formation): void {
    this.issue({ do: 'move', units: actors, to: toPair(to), formation });
  }

  /** Gives a command. Actors that have been killed are passed over. */
  issue(command: ActorCommand): void {
    this.syncUnits();
    this.syncObstacles();
    const translated: Record<string, unknown> = { ...command };
    for (const key of ['units', 'target']) {
      if (translated[key] === undefined) continue;
      const selection = [translated[key] as Actors | UnitSelection]
        .flat()
        .flatMap((item) => this.referenceTo(item));
      if (selection.length === 0) return;
      translated[key] = selection;
    }
    this.sim.issue(translated as CommandInput);
    if (command.do === 'kill') this.buryActors();
  }

  /** The actors with these ids in the simulation. */
  actorsOf(ids: readonly number[]): Entity[] {
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  override onUpdate(elapsed: number): void {
    if (this.paused) return;
    const { sim } = this;
    this.syncUnits();
    this.syncObstacles();

    const events: ArmyEvent[] = [];
    this.owed = Math.min(this.owed + (elapsed * sim.setup.tickRate) / 1000, MAX_TICKS_A_FRAME);
    for (; this.owed >= 1 - 1e-9; this.owed--) {
      sim.step();
      for (const event of sim.events) if ('units' in event) events.push(event);
    }
    for (const puppet of this.puppets.values()) puppet.show(this.owed);
    for (const event of events)
      this.events.emit(event.type as string, { ...event, actors: this.actorsOf(event.units) });
  }

  private createSimulation(): Simulation {
    const { bounds, extensions, ...setup } = this.options;
    const [x, y, width, height] = bounds ?? this.areaOfTileMaps() ?? OPEN_FIELD;
    const map = { origin: [x, y], size: [width, height], obstacles: this.solids.changes().added } as const;
    return new Simulation({ ...setup, map }, extensions);
  }

  private areaOfTileMaps(): Rect | undefined {
    const corners = this.scene.tileMaps.flatMap((map) => {
      const [width, height] = [map.columns * map.tileWidth, map.rows * map.tileHeight];
      const local = [vec(0, 0), vec(width, 0), vec(width, height), vec(0, height)];
      return local.map((corner) => map.get(TransformComponent).apply(corner));
    });
    const { minX, minY, maxX, maxY } = boxAround(corners);
    return corners.length > 0 ? [minX, minY, maxX - minX, maxY - minY] : undefined;
  }

  private referenceTo(item: Entity | string | number): (string | number)[] {
    if (!(item instanceof Entity)) return [item];
    if (!item.isActive) return [];
    const id = this.puppets.get(item)?.id;
    if (id === undefined)
      throw new InputError(`the actor "${item.name}" has no Unit component, or is not in this scene`);
    return [id];
  }

  private syncObstacles(): void {
    const { sim } = this;
    const { removed, added } = this.solids.changes();
    for (const name of removed) sim.issue({ do: 'removeObstacle', name });
    for (const obstacle of added) sim.issue({ do: 'addObstacle', ...obstacle });
  }

  private syncUnits(): void {
    const { sim } = this;
    if (this.leaving.size > 0) {
      sim.issue({ do: 'kill', units: [...this.leaving].map(({ id }) => id) });
      for (const puppet of this.leaving) this.forget(puppet);
    }
    if (this.arriving.size === 0) return;
    // Like actors spawn together, since each spawn has a cost that grows with the army.
    const batches = new Map<string, Entity[]>();
    for (const entity of this.arriving) {
      const { globalPos, globalRotation } = entity.get(TransformComponent);
      const key = JSON.stringify([entity.get(Unit).options, globalRotation, Vector.isValid(globalPos)]);
      if (!batches.has(key)) batches.set(key, []);
      batches.get(key)!.push(entity);
    }
    for (const batch of batches.values()) within(`the actor "${batch[0].name}"`, () => this.spawn(batch));
  }

  private spawn(batch: Entity[]): void {
    const { sim } = this;
    for (const entity of batch) this.arriving.delete(entity);
    const { moves: _moves, turns: _turns, ...set } = batch[0].get(Unit).options;
    const { globalRotation } = batch[0].get(TransformComponent);
    const positions = batch.map((entity) => toPair(entity.get(TransformComponent).globalPos));
    const firstId = sim.nextId;
    sim.issue({ do: 'spawn', ...set, facing: [cos(globalRotation), sin(globalRotation)], positions });
    batch.forEach((entity, index) => {
      const unit = entity.get(Unit);
      unit.puppet = new Puppet(entity, firstId + index, sim, unit.options);
      this.puppets.set(entity, unit.puppet);
      this.byId.set(firstId + index, entity);
    });
  }

  private buryActors(): void {
    for (const puppet of this.puppets.values()) {
      if (this.sim.army.rowOf(puppet.id) >= 0) continue;
      this.forget(puppet);
      puppet.entity.kill();
    }
  }

  private forget(puppet: Puppet): void {
    this.leaving.delete(puppet);
    this.puppets.delete(puppet.entity);
    this.byId.delete(puppet.id);
    const unit = puppet.entity.get(Unit);
    if (unit?.puppet === puppet) unit.puppet = undefined;
  }
}
