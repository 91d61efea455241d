import { type Actor, canonicalizeAngle, type Entity, type Scene, TransformComponent } from 'excalibur';
import type { Formation } from '../ai/formation/shapes/shape.ts';
import { cos, sin } from '../math/trig.ts';
import { toPair } from '../math/vector.ts';
import type { ArmyExtensions } from '../sim/army/army.ts';
import type { ArmyEvent, UnitSelection } from '../sim/army/schema.ts';
import { UnitComponent } from '../sim/army/unit-component.ts';
import type { MapData } from '../sim/ground/schema.ts';
import type { OpenSave } from '../sim/saved-game.ts';
import type { SimulationEvent } from '../sim/schema.ts';
import { type UnitCommandInput, type UnitSetupInput, UnitSimulation } from '../sim/unit-simulation.ts';
import { InputError, within } from '../world/input-error.ts';
import type { Rect } from '../world/terrain/shape.ts';
import { isAlive } from './alive.ts';
import { groupOf, passOf } from './passes.ts';
import { type Point, type WithPoints, withPairs } from './points.ts';
import { ActorSync } from './actor-sync.ts';
import { SceneGround } from './scene-ground.ts';
import type { Actors, WithActors } from './selection.ts';
import { SimulationSystem } from './simulation-system.ts';
import { SOLID_PREFIX } from './solids.ts';
import { type ActorTarget, ordersAfterRenaming, withObstacleNames } from './targets.ts';
import { Unit } from './unit.ts';
import type { ViewList } from './view-list.ts';

export interface FormationSystemOptions extends Pick<UnitSetupInput, 'seed' | 'tickRate'> {
  /** Where units may go, as `[x, y, width, height]`. By default, the area of the scene's tile maps. */
  bounds?: Rect;
  /** A factor on units' speed for each surface, where 0 keeps them out. */
  surfaces?: MapData['surfaces'];
  /** Those at the start. Commands add and remove others. */
  links?: WithPoints<MapData['links']>;
  extensions?: ArmyExtensions;
  /** False stops the clock, and leaves the ticks to `step`. */
  autoStep?: boolean;
}

/** Any command of the simulation, with actors allowed wherever units are named, and a `Vector` wherever a point is. */
export type ActorCommand = WithActors<UnitCommandInput>;
export type FormationEvents<Body extends Entity = Actor> = {
  [Event in ArmyEvent as Event['type']]: Event & { tick: number; actors: Body[] };
};

/**
 * Moves the actors that have a `Unit` component, round the scene's solid tiles and fixed colliders. `Body` is their
 * class, as events give them.
 */
export class FormationSystem<Body extends Entity = Actor> extends SimulationSystem<
  UnitSimulation,
  FormationEvents<Body>,
  Body
> {
  protected readonly ground: SceneGround;
  private readonly actorSyncs: ViewList<UnitComponent, ActorSync>;

  /** Adds itself to the scene. */
  constructor(
    scene: Scene,
    private readonly options: FormationSystemOptions = {},
  ) {
    super(scene, { asks: Unit, name: 'Unit', link: UnitComponent }, options);
    this.ground = new SceneGround(scene.world, !options.bounds);
    this.actorSyncs = this.viewsOf(UnitComponent, (actor) => this.createActorSync(actor));
  }

  /** Sends actors, or those of a name, to a place. Without a formation, they keep the one that they have. */
  move(actors: Actors | UnitSelection, to: Point, formation?: WithPoints<Formation>): void {
    this.issue({ do: 'move', units: actors, to, formation });
  }

  /** Gives a command. Actors that have been killed are passed over. */
  issue(command: ActorCommand): void {
    // An order plans again when a wall changes, but a unit that is put down beside one stays there.
    if (command.do === 'spawn' || command.do === 'teleport') this.ground.forget();
    this.readRoster();
    const aimed = command.do === 'approach' ? withObstacleNames(command, this.ground.solids) : command;
    const translated = aimed && this.translate(aimed, ['units', 'target']);
    if (translated) this.sim.issue(translated as UnitCommandInput);
  }

  /** What a unit is going for or stands in range of, under `approach` or `engage`. Never an actor that has been killed. */
  targetOf(attacker: Entity): ActorTarget<Body> | undefined {
    const target = this.idOf(attacker) === undefined ? undefined : attacker.get(UnitComponent).target;
    if (!target) return undefined;
    const { obstacle, gap, inRange } = target;
    const [unit] = obstacle === undefined ? this.actorsOf([target.unit!]) : [];
    const actor = obstacle === undefined ? unit : this.ownerOf(obstacle);
    const isGone = actor ? !isAlive(actor) : (obstacle?.startsWith(SOLID_PREFIX) ?? true);
    return isGone ? undefined : { actor, unit, gap, inRange };
  }

  /** Whether a unit has nothing left to do: it has no order, or has arrived with none queued. */
  isIdle(actor: Entity): boolean {
    if (this.idOf(actor) === undefined) return isAlive(actor) && actor.has(Unit);
    const { order, row, id } = actor.get(UnitComponent);
    const { army } = this.sim;
    if (order && !(order.do === 'move' && army.arrivedShare([row]) === 1)) return false;
    return !army.queued.some(({ ids }) => ids.includes(id));
  }

  /** The fixed actor that an obstacle of this name is a part of, as where a unit's `order` names one. */
  ownerOf(obstacle: string): Actor | undefined {
    return this.ground.solids.ownerOf(obstacle) as Actor | undefined;
  }

  protected override followRenamed(names: ReadonlyMap<string, string[]>): void {
    for (const order of ordersAfterRenaming(this.sim.army, this.sim.ground.terrain, names))
      this.sim.issue(order);
  }

  protected createSimulation(saved?: OpenSave['lasting']): UnitSimulation {
    if (saved && ('race' in saved || 'balls' in saved))
      throw new InputError('it has a track, cars or balls, and a FormationSystem has only units');
    const { options } = this;
    const { surfaces, links } = options;
    // A server's `Simulation` saves the settings of cars and balls even when it has none.
    const { seed, tickRate, map } = (saved?.setup as UnitSetupInput) ?? {
      ...options,
      map: { ...this.ground.map(options.bounds), ...(withPairs({ surfaces, links }) as MapData) },
    };
    return new UnitSimulation({ seed, tickRate, map }, options.extensions, this.stage, saved !== undefined);
  }

  protected enrol(actors: Entity[], taken: (actors: Entity[]) => void): void {
    // Like actors spawn together, since each spawn has a cost that grows with the army.
    const batches = new Map<string, Entity[]>();
    for (const actor of actors) {
      const pass = passOf(groupOf(actor));
      const key = JSON.stringify([actor.get(Unit).options, rotationOf(actor), pass]);
      this.ground.admit(pass);
      if (!batches.has(key)) batches.set(key, []);
      batches.get(key)!.push(actor);
    }
    // One that is put down in a gate which is open to it must not be moved out.
    this.readGround();
    for (const batch of batches.values()) {
      try {
        taken(batch);
        this.spawn(batch);
      } catch (error) {
        // The actor at fault is named, and the others still get their bodies.
        throw this.spawnEach(batch) ?? error;
      }
    }
  }

  protected readActors(): void {
    let regrouped: Map<string, number[]> | undefined;
    for (const actorSync of this.actorSyncs.list()) {
      actorSync.read();
      const pass = actorSync.readPass();
      if (pass === undefined) continue;
      regrouped ??= new Map();
      if (!regrouped.has(pass)) regrouped.set(pass, []);
      regrouped.get(pass)!.push(actorSync.unit.id);
    }
    for (const [pass, units] of regrouped ?? []) {
      this.ground.admit(pass);
      this.readGround();
      this.sim.issue({ do: 'tuneUnits', units, pass });
    }
  }

  protected show(share: number, jumps: boolean = false): void {
    for (const event of this.sim.events) {
      if (event.type !== 'linkLeft') continue;
      for (const actor of this.actorsOf(event.units))
        (actor.get(Unit) as Unit | undefined)?.actorSync?.land();
    }
    for (const actorSync of this.actorSyncs.list()) actorSync.show(share, jumps);
  }

  protected announce(event: SimulationEvent): void {
    if ('units' in event)
      this.events.emit(event.type as string, { ...event, actors: this.actorsOf(event.units) });
  }

  private spawn(batch: Entity[]): void {
    const { moves: _moves, turns: _turns, ...set } = batch[0].get(Unit).options;
    const rotation = rotationOf(batch[0]);
    const positions = batch.map((entity) => toPair(entity.get(TransformComponent).globalPos));
    const facing = [cos(rotation), sin(rotation)] as const;
    this.sim.issue({ do: 'spawn', ...set, pass: passOf(groupOf(batch[0])), facing, positions }, batch);
    this.actorSyncs.add(batch);
  }

  /** Tries them one by one, and gives the first refusal. */
  private spawnEach(actors: Entity[]): unknown {
    let refusal: unknown;
    for (const actor of actors.filter((each) => this.idOf(each) === undefined)) {
      try {
        within(`the actor "${actor.name}"`, () => this.spawn([actor]));
      } catch (error) {
        refusal ??= error;
      }
    }
    return refusal;
  }

  private createActorSync(actor: Entity): ActorSync {
    const unit = actor.get(Unit) as Unit | undefined;
    const actorSync = new ActorSync(actor.get(UnitComponent), this.sim, unit?.options);
    if (unit) unit.actorSync = actorSync;
    return actorSync;
  }
}

/** To the last bit as it will be after a frame, on each of which Excalibur wraps it again. */
function rotationOf(actor: Entity): number {
  return canonicalizeAngle(actor.get(TransformComponent).globalRotation);
}
