import type { Hasher } from '../../math/hash.ts';
import { WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import { type Car, hashCar, isOnBridge } from '../../vehicles/car.ts';
import type { WallMode } from '../../vehicles/contact/walls.ts';
import { stepVehicle } from '../../vehicles/step.ts';
import { InputError, within } from '../../world/input-error.ts';
import { compileTrack } from '../../world/track/source.ts';
import { rank, Timekeeper } from '../../world/track/timing.ts';
import type { Track } from '../../world/track/track.ts';
import type { Army } from '../army/army.ts';
import { Driving, type DrivingExtensions } from '../driving/driving.ts';
import type { Ground } from '../ground/ground.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { Barriers, rememberPose } from './barriers.ts';
import { Garage } from './garage.ts';
import { applyManual } from './manual.ts';
import { Marshal } from './marshal.ts';
import { meetUnits } from './pedestrians.ts';
import type { CarEntry, CarSelection, RaceCommand, RaceEvent } from './schema.ts';
import { Traffic } from './traffic.ts';

export type RaceExtensions = DrivingExtensions;

interface RaceSnapshot {
  cars: Car[];
  walls: WallMode;
  laps: number | null;
  firstPassed: number[];
  driving: ReturnType<Driving['snapshot']>;
}

/** Contacts closer together than this many seconds are one hit. */
const ONE_HIT = 0.5;

/** The track and the cars: their physics, their contacts and their timing. */
export class Race implements Subsystem<RaceCommand, RaceSnapshot> {
  readonly track: Track | null;
  readonly driving: Driving;
  walls: WallMode;

  private readonly startTick: number;
  private readonly garage: Garage;
  private readonly barriers: Barriers;
  private readonly traffic: Traffic;
  private readonly timekeeper: Timekeeper | null;
  private readonly marshal: Marshal;

  constructor(
    private readonly context: Context<RaceEvent>,
    { track: source, cars, race }: Setup,
    private readonly ground: Ground,
    private readonly army: Army,
    extensions: RaceExtensions,
  ) {
    const track = source ? within('track', () => onMap(compileTrack(source), ground)) : null;
    this.track = track;
    this.walls = race.walls;
    this.startTick = Math.round(race.countdown / context.dt);
    this.garage = new Garage(context.world);
    this.barriers = new Barriers(track, ground.terrain);
    this.traffic = new Traffic(track, (a, b, speed) => this.countCarHit(a, b, speed));
    this.timekeeper = track && new Timekeeper(track, race.laps ?? null, (event) => this.announce(event));
    this.marshal = new Marshal(this.garage, this.barriers, track, this.timekeeper);
    this.driving = new Driving(context, this, ground, extensions);

    const reserved = new Set(
      cars.flatMap(({ grid, count }) =>
        grid ? Array.from({ length: count }, (_, index) => grid + index) : [],
      ),
    );
    cars.forEach((entry, index) => within(`cars[${index}]`, () => this.add(entry, reserved)));
  }

  /** In order of id. */
  get cars(): readonly Car[] {
    return this.garage.all;
  }

  /** The leader first. */
  get standings(): readonly Car[] {
    return this.garage.standings;
  }

  /** The length of the race, or null for no limit. */
  get laps(): number | null {
    return this.timekeeper?.laps ?? null;
  }

  /** Seconds since the green light, so negative in the countdown. */
  get clock(): number {
    return (this.context.tick - this.startTick) * this.context.dt;
  }

  get started(): boolean {
    return this.context.tick >= this.startTick;
  }

  /** Whether every car has done its laps. */
  get finished(): boolean {
    return this.cars.length > 0 && this.cars.every(({ timing }) => timing.finishTime !== null);
  }

  car(idOrName: number | string): Car | undefined {
    return this.garage.find(idOrName);
  }

  /** The cars that a command's `car` means. Throws if a name or id matches none. */
  select(selection: CarSelection): Car[] {
    return this.garage.select(selection);
  }

  apply(command: RaceCommand): void {
    switch (command.do) {
      case 'drive': {
        const { throttle, brake, reverse, assist, wheel = 0, steer = wheel / WHEEL_DEGREES } = command;
        for (const car of this.select(command.car)) car.manual = { throttle, brake, steer, reverse, assist };
        return;
      }
      case 'autopilot':
        for (const car of this.select(command.car)) car.manual = null;
        return;
      case 'addCars':
        return this.add(command, new Set());
      case 'removeCar':
        return this.remove(this.select(command.car));
      case 'placeCar':
        return this.marshal.place(this.garage.selectOne(command.car), command);
      case 'tuneCar': {
        const cars = command.car === undefined ? this.cars : this.select(command.car);
        return this.marshal.tune(
          cars.filter(({ spec }) => spec.model === (command.model ?? spec.model)),
          command.spec,
        );
      }
      case 'setRace':
        this.walls = command.walls ?? this.walls;
        if (command.laps !== undefined && this.timekeeper) this.timekeeper.laps = command.laps;
        return;
      default:
        return this.driving.apply(command);
    }
  }

  sense(): void {
    this.driving.sense();
  }

  plan(): void {
    this.driving.plan();
  }

  steer(): void {
    this.driving.steer();
  }

  drive(): void {
    for (const car of this.cars) if (car.manual) applyManual(car, car.manual, this.context.dt);
  }

  integrate(): void {
    const { track, ground, started, context } = this;
    for (const car of this.cars) {
      rememberPose(car);
      if (!started) continue;
      const patch = track?.patchAt(car.place, car.x, car.y);
      car.surface =
        patch?.surface ?? (isOnBridge(car, track) ? undefined : ground.surfaceAt(car.x, car.y)) ?? 'asphalt';
      stepVehicle(car, context.dt);
    }
  }

  /** Walls come last, so that no push from a car or a ball can leave a car in one. */
  collide(): void {
    const { tick, dt } = this.context;
    this.traffic.collide(this.cars);
    for (const car of this.cars) {
      const speed = this.barriers.confine(car, this.walls, dt);
      if (this.army.units.rows > 0 && !isOnBridge(car, this.track)) this.meetUnits(car);
      if (speed < 0) continue;
      if ((tick - car.wallTick) * dt > ONE_HIT) {
        car.wallHits++;
        this.context.emit({ type: 'wallHit', car: car.id, speed });
      }
      car.wallTick = tick;
    }
  }

  timing(): void {
    const { timekeeper, context, cars } = this;
    if (!timekeeper || !this.started) return;
    if (context.tick === this.startTick && cars.length > 0) context.emit({ type: 'raceStart' });
    for (const car of cars) timekeeper.advance(car, car.place.distance, this.clock + context.dt, context.dt);
    rank(this.garage.standings);
  }

  hash(hasher: Hasher): void {
    for (const car of this.cars) hashCar(car, hasher);
    hasher.text(this.walls).number(this.laps ?? 0);
    this.driving.hash(hasher);
  }

  snapshot(): RaceSnapshot {
    return {
      cars: this.garage.snapshot(),
      walls: this.walls,
      laps: this.laps,
      firstPassed: [...(this.timekeeper?.firstPassed ?? [])],
      driving: this.driving.snapshot(),
    };
  }

  restore({ cars, walls, laps, firstPassed, driving }: RaceSnapshot): void {
    this.garage.restore(cars);
    this.walls = walls;
    if (this.timekeeper) Object.assign(this.timekeeper, { laps, firstPassed: [...firstPassed] });
    this.driving.restore(driving);
  }

  private add(entry: CarEntry, reserved: ReadonlySet<number>): void {
    this.driving.check(entry);
    const cars = this.marshal.add(entry, () => this.context.takeId(), this.clock <= 0, reserved);
    for (const car of cars) this.driving.add(car, entry);
  }

  private remove(cars: readonly Car[]): void {
    const wasFinished = this.finished;
    this.garage.remove(cars);
    for (const car of cars) this.driving.remove(car);
    if (this.finished && !wasFinished) this.context.emit({ type: 'raceEnd' });
  }

  private announce(event: RaceEvent): void {
    this.context.emit(event);
    if (event.type === 'finish' && this.finished) this.context.emit({ type: 'raceEnd' });
  }

  private meetUnits(car: Car): void {
    meetUnits(car, this.army, (unit, speed) =>
      this.context.emit({ type: 'unitHit', car: car.id, unit, speed }),
    );
  }

  private countCarHit(a: Car, b: Car, speed: number): void {
    const { tick, dt } = this.context;
    const fresh = [a, b].filter(({ carTick }) => (tick - carTick) * dt > ONE_HIT);
    for (const car of fresh) car.carHits++;
    if (fresh.length > 0)
      this.context.emit({ type: 'carHit', car: Math.min(a.id, b.id), other: Math.max(a.id, b.id), speed });
    a.carTick = b.carTick = tick;
  }
}

function onMap(track: Track, { terrain }: Ground): Track {
  const { minX, minY, maxX, maxY } = track.bounds;
  const map = terrain.bounds;
  if (!map || (minX >= map.minX && minY >= map.minY && maxX <= map.maxX && maxY <= map.maxY)) return track;
  const [from, to] = [[minX, minY].map(Math.floor).join(', '), [maxX, maxY].map(Math.ceil).join(', ')];
  throw new InputError(
    `it runs from (${from}) to (${to}), which is off the map; change the map's "size" or "origin"`,
  );
}
