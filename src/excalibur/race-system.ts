import {
  type Actor,
  ColliderComponent,
  type Entity,
  type Scene,
  TransformComponent,
  vec,
  type Vector,
} from 'excalibur';
import { clamp } from '../math/scalar.ts';
import type { Vec2 } from '../math/vector.ts';
import { idsIn } from '../scenario/events.ts';
import { positive } from '../sim/fields.ts';
import type { GroundCommand } from '../sim/ground/edit-schema.ts';
import type { RaceExtensions } from '../sim/race/race.ts';
import type { RaceCommand, RaceEvent } from '../sim/race/schema.ts';
import type { OpenSave } from '../sim/saved-game.ts';
import type { CommandInput, SetupInput, SimulationEvent } from '../sim/schema.ts';
import { Simulation } from '../sim/simulation.ts';
import { validate } from '../sim/validate.ts';
import { CarComponent } from '../vehicles/car.ts';
import type { Controls } from '../vehicles/vehicle.ts';
import { InputError, within } from '../world/input-error.ts';
import { CarView } from './car-view.ts';
import { type MetricRace, metricRaceOf, type RaceOptions } from './metric-race.ts';
import { inMetres, notingMetres } from './metres.ts';
import { withPairs } from './points.ts';
import { Racer } from './racer.ts';
import { SceneGround } from './scene-ground.ts';
import type { WithActors } from './selection.ts';
import { SimulationSystem } from './simulation-system.ts';
import type { ViewList } from './view-list.ts';

/** At this scale the default car is 36 by 15 pixels. */
const PIXELS_PER_METRE = 8;

export interface RaceSystemOptions extends RaceOptions {
  /** The cars' physics is in metres. 8 by default. */
  pixelsPerMetre?: number;
  extensions?: RaceExtensions;
  /** False stops the clock, and leaves the ticks to `step`. */
  autoStep?: boolean;
}

/** A command for cars or for the ground, in pixels, with actors allowed wherever cars are named. */
export type RacerCommand = WithActors<
  Extract<CommandInput, { do: Exclude<(RaceCommand | GroundCommand)['do'], 'setMap' | 'addCars'> }>
>;

/** A car has gained or lost places. */
export interface PositionEvent {
  type: 'position';
  car: number;
  position: number;
  previous: number;
}

type ReportedEvent = RaceEvent | PositionEvent;
/** `actor` is the event's `car`. `actors` are all that it concerns, and for the start and the end the standings. */
export type RaceEvents<Body extends Entity = Actor> = {
  [Event in ReportedEvent as Event['type']]: Event & { tick: number; actors: Body[] } & (Event extends {
      car: number;
    }
      ? { actor: Body }
      : unknown);
};

/** Races the actors that have a `Racer` component round a track, and round the scene's solid tiles and fixed colliders. */
export class RaceSystem<Body extends Entity = Actor> extends SimulationSystem<
  Simulation,
  RaceEvents<Body>,
  Body
> {
  readonly pixelsPerMetre: number;
  private readonly extensions?: RaceExtensions;
  protected readonly ground: SceneGround;
  private readonly views: ViewList<CarComponent, CarView>;
  private metricRace: MetricRace;

  /** Adds itself to the scene. */
  constructor(
    scene: Scene,
    { pixelsPerMetre = PIXELS_PER_METRE, extensions, autoStep, ...race }: RaceSystemOptions,
  ) {
    const metricRace = metricRaceOf(race, validate(positive, pixelsPerMetre, ['pixelsPerMetre']));
    super(scene, { asks: Racer, name: 'Racer', link: CarComponent }, { autoStep });
    this.pixelsPerMetre = pixelsPerMetre;
    this.extensions = extensions;
    this.views = this.viewsOf(CarComponent, (actor) => this.createView(actor));
    this.ground = new SceneGround(scene.world, false, pixelsPerMetre);
    this.metricRace = metricRace;
    this.onTick((tick) => this.announcePositions(tick));
  }

  /** The two barriers as closed loops, in pixels, for drawing. Points of one index face each other, from the start line on. */
  get road(): { left: Vector[]; right: Vector[] } {
    const { gates } = this.sim.race.track!;
    const inPixels = ({ x, y }: Vec2): Vector => vec(x, y).scale(this.pixelsPerMetre);
    return {
      left: gates.map(({ left }) => inPixels(left)),
      right: gates.map(({ right }) => inPixels(right)),
    };
  }

  /** The leader first. */
  get standings(): Body[] {
    this.readRoster();
    return this.actorsOf(this.sim.race.standings.map(({ id }) => id));
  }

  /** Seconds since the green light, so negative in the countdown. */
  get clock(): number {
    return this.sim.race.clock;
  }

  /** Holds these controls until the next call, as suits keys or a stick. Call it as often as you like. */
  drive(actor: Entity, { throttle = 0, brake = 0, steer = 0, reverse = false }: Partial<Controls>): void {
    // A game adds up keys and sticks, and the sum must not stop it.
    const pedals = { throttle: clamp(throttle, 0, 1), brake: clamp(brake, 0, 1) };
    const wanted = { ...pedals, steer: clamp(steer, -1, 1), reverse, assist: true };
    const held = this.idOf(actor) === undefined ? undefined : actor.get(CarComponent).car.manual;
    if (held && Object.entries(wanted).every(([key, value]) => Reflect.get(held, key) === value)) return;
    this.issue({ do: 'drive', car: actor, ...wanted });
  }

  /** Puts a car back in the middle of the road, at rest and facing the right way. It keeps its laps and gains nothing. */
  respawn(actor: Entity): void {
    this.readScene();
    const [id] = this.references(actor);
    // A car that is put anywhere before the green light gives up its place on the grid.
    if (id === undefined || this.clock <= 0) return;
    this.sim.issue({ do: 'placeCar', car: id, distance: this.sim.race.car(id)!.place.distance });
  }

  /** Starts again from the grid with the same actors. `changes` give another track, or other rules. */
  restart(changes: Partial<RaceOptions> = {}): void {
    this.metricRace = metricRaceOf(changes, this.pixelsPerMetre, this.sim.setup);
    this.replaceSimulation(undefined);
    this.readRoster();
  }

  /** Gives a command. Actors that have been killed are passed over. */
  issue(command: RacerCommand): void {
    this.readScene();
    const translated = this.translate(command, ['car']);
    if (!translated) return;
    if (command.do === 'placeCar' && Array.isArray(translated.car) && translated.car.length === 1)
      [translated.car] = translated.car;
    this.give(translated);
  }

  protected createSimulation(lasting?: OpenSave['lasting']): Simulation {
    const saved = lasting?.setup as SetupInput | undefined;
    if (saved && !saved.track) throw new InputError('it has no track, so it is not of a race');
    const { setup, bounds } = this.metricRace;
    return new Simulation(
      saved ?? { ...setup, map: this.ground.map(bounds) },
      this.extensions,
      this.stage,
      saved !== undefined,
    );
  }

  protected enrol(actors: Entity[], taken: (actors: Entity[]) => void): void {
    // Those that have asked for a place come first, so that no other takes it.
    const isPlaced = (actor: Entity): number => Number(actor.get(Racer).options.grid !== undefined);
    for (const actor of actors.toSorted((a, b) => isPlaced(b) - isPlaced(a))) {
      taken([actor]);
      within(`the actor "${actor.name}"`, () => this.give(this.entryOf(actor), [actor]));
      this.views.add([actor]);
    }
  }

  protected readActors(): void {
    for (const view of this.views.list()) {
      const move = view.takeMove();
      if (!move) continue;
      const { id, owner } = view.link;
      within(`the actor "${owner!.name}"`, () => this.give({ do: 'placeCar', car: id, ...move }));
    }
  }

  protected show(share: number, jumps: boolean = false): void {
    for (const view of this.views.list()) {
      view.show(share);
      if (jumps) view.position = view.link.car.timing.position;
    }
  }

  protected announce(event: SimulationEvent | (PositionEvent & { tick: number })): void {
    const { events, pixelsPerMetre } = this;
    const isOfAll = event.type === 'raceStart' || event.type === 'raceEnd';
    const actors = isOfAll ? this.standings : this.actorsOf(idsIn(event as SimulationEvent));
    if (!('car' in event)) return events.emit(event.type as string, { ...event, actors });
    const actor = this.sim.entityOf(event.car);
    const speed = 'speed' in event && { speed: event.speed * pixelsPerMetre };
    // An earlier listener may have killed it.
    if (actor?.isActive) events.emit(event.type as string, { ...event, ...speed, actor, actors });
  }

  private announcePositions(tick: number): void {
    const { sim } = this;
    const changes = this.views.list().flatMap((view) => {
      const {
        id: car,
        timing: { position },
      } = view.link.car;
      const previous = view.position;
      view.position = position;
      return position === previous || !sim.race.started
        ? []
        : ({ type: 'position', car, position, previous, tick } as const);
    });
    for (const change of changes.sort((a, b) => a.position - b.position))
      if (this.sim === sim) this.announce(change);
  }

  /** `command` is in pixels, with its points as pairs and its cars by id. */
  private give(command: object, actors?: Entity[]): void {
    const { pixelsPerMetre } = this;
    notingMetres(pixelsPerMetre, () =>
      this.sim.issue(inMetres(command, pixelsPerMetre) as CommandInput, actors),
    );
  }

  private entryOf(actor: Entity): object {
    const size = sizeOf(actor);
    const { player, length = size?.length, width = size?.width, spec, ...rest } = actor.get(Racer).options;
    const body = Object.entries({ length, width }).flatMap(([key, pixels]) =>
      pixels === undefined ? [] : [[key, pixels / this.pixelsPerMetre]],
    );
    return {
      do: 'addCars',
      ...(withPairs(rest) as object),
      manual: player,
      spec: { ...Object.fromEntries(body), ...spec },
    };
  }

  private createView(actor: Entity): CarView {
    if (actor.has(Racer)) actor.get(Racer).pixelsPerMetre = this.pixelsPerMetre;
    return new CarView(actor.get(CarComponent), this.pixelsPerMetre);
  }
}

/** The longer and the shorter side of an actor's collider, in pixels. */
function sizeOf(actor: Entity): { length: number; width: number } | undefined {
  const box = actor.get(ColliderComponent)?.get()?.localBounds;
  if (!box || box.hasZeroDimensions) return undefined;
  const { x, y } = actor.get(TransformComponent).globalScale;
  const sides = [Math.abs(box.width * x), Math.abs(box.height * y)];
  return { length: Math.max(...sides), width: Math.min(...sides) };
}
