import { WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import { type Car, type CarResult, isOnBridge } from '../../vehicles/car.ts';
import type { WallMode } from '../../vehicles/contact/walls.ts';
import { stepVehicle } from '../../vehicles/step.ts';
import { hashData } from '../../world/hash-data.ts';
import { InputError, within } from '../../world/input-error.ts';
import { constant } from '../../world/plain-data.ts';
import { compileTrack } from '../../world/track/source.ts';
import { Timekeeper } from '../../world/track/timing.ts';
import type { Track } from '../../world/track/track.ts';
import type { Army } from '../army/army.ts';
import { Driving, type DrivingExtensions } from '../driving/driving.ts';
import type { Ground } from '../ground/ground.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { validate } from '../validate.ts';
import { Barriers, rememberPose } from './barriers.ts';
import { CarNeighbours } from './neighbours.ts';
import { CarRoster } from './roster.ts';
import { lastingRace, resumeCar } from './lasting.ts';
import { applyManual } from './manual.ts';
import { type AddedTogether, CarEditor } from './car-editor.ts';
import { meetUnits } from './pedestrians.ts';
import type { CarEntry, CarSelection, RaceCommand, RaceEvent } from './schema.ts';
import { CarContacts } from './car-contacts.ts';

export type RaceExtensions = DrivingExtensions;

interface RaceState {
  /** A digest of the setup's track. */
  track: string;
  startTick: number;
  cars: readonly Car[];
  walls: WallMode;
  laps: number | null;
  firstPassed: number[];
  driving: ReturnType<Driving['state']>;
}

/** Contacts closer together than this many seconds are one hit. */
const ONE_HIT = 0.5;

/** The track and the cars: their physics, their contacts and their timing. */
export class Race implements Subsystem<RaceCommand, RaceState> {
  readonly track: Track | null;
  readonly driving: Driving;
  walls: WallMode;

  private readonly trackSource: Setup['track'];
  private trackDigest?: string;
  private readonly startTick: number;
  private readonly roster: CarRoster;
  private readonly barriers: Barriers;
  private readonly neighbours = new CarNeighbours(() => this.cars);
  private readonly contacts: CarContacts;
  private readonly timekeeper: Timekeeper | null;
  private readonly carEditor: CarEditor;

  constructor(
    private readonly context: Context<RaceEvent>,
    { track: source, cars, race }: Setup,
    private readonly ground: Ground,
    private readonly army: Army,
    extensions: RaceExtensions,
  ) {
    const track = source ? within('track', () => onMap(compileTrack(source), ground)) : null;
    this.track = track;
    this.trackSource = source;
    this.walls = race.walls;
    this.startTick = Math.round(race.countdown / context.dt);
    this.roster = new CarRoster(context.host);
    this.barriers = new Barriers(track, ground);
    this.contacts = new CarContacts(track, this.neighbours, (a, b, speed) => this.countCarHit(a, b, speed));
    this.timekeeper = track && new Timekeeper(track, race.laps ?? null, (event) => context.emit(event));
    this.carEditor = new CarEditor(this.roster, this.barriers, track, this.timekeeper);
    this.driving = new Driving(context, this, this.neighbours, ground, army, extensions);

    const batch = this.carEditor.openEntries(cars);
    cars.forEach((entry, index) => within(`cars[${index}]`, () => this.add(entry, batch)));
  }

  /** In order of id. */
  get cars(): readonly Car[] {
    return this.roster.all;
  }

  /** The leader first. */
  get standings(): readonly Car[] {
    return this.roster.standings;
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

  /** Whether the race has begun, and every car but the parked ones has done its laps. */
  get finished(): boolean {
    return this.clock > 0 && this.isDecided();
  }

  /** Who has the car now: the CPU driver's name, "you" for assisted keys, or "outside". */
  driverName(car: Car): string {
    return !car.manual ? this.driving.driverOf(car) : car.manual.assist ? 'you' : 'outside';
  }

  car(idOrName: number | string): Car | undefined {
    return this.roster.find(idOrName);
  }

  /** The cars that a command's `car` means. Throws if a name or id matches none. */
  select(selection: CarSelection): Car[] {
    return this.roster.select(selection);
  }

  apply(command: RaceCommand): void {
    const wasFinished = this.finished;
    this.neighbours.noteMoves();
    this.obey(command);
    if (!wasFinished && this.finished) this.context.emit({ type: 'raceEnd' });
  }

  private obey(command: RaceCommand): void {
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
        return this.add(command, this.carEditor.openEntries([command]));
      case 'removeCar':
        return this.remove(this.select(command.car));
      case 'placeCar':
        return this.carEditor.place(this.roster.selectOne(command.car), command, this.clock);
      case 'tuneCar': {
        const cars = command.car === undefined ? this.cars : this.select(command.car);
        return this.carEditor.tune(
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
    this.neighbours.noteMoves();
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
        patch?.surface ??
        (isOnBridge(car, track) ? undefined : ground.carSurfaceAt(car.x, car.y)) ??
        'asphalt';
      stepVehicle(car, context.dt);
    }
  }

  /** Walls come last, so that no push from a car or a ball can leave a car in one. */
  collide(): void {
    const { tick, dt } = this.context;
    this.contacts.collide(this.cars);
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
    this.neighbours.noteMoves();
  }

  timing(): void {
    const { timekeeper, context, cars } = this;
    if (!timekeeper || !this.started) return;
    if (context.tick === this.startTick && cars.length > 0) context.emit({ type: 'raceStart' });
    const wasFinished = this.finished;
    timekeeper.advance(this.roster.standings, this.clock + context.dt, context.dt);
    for (const car of cars) if (car.timing.finishTime !== null) car.result ??= this.resultOf(car);
    if (!wasFinished && this.isDecided()) context.emit({ type: 'raceEnd' });
  }

  get isUnused(): boolean {
    return !this.track && this.cars.length === 0 && this.walls === 'bounce' && this.startTick === 0;
  }

  state(): RaceState {
    for (const { spec } of this.cars) constant(spec);
    return {
      track: (this.trackDigest ??= hashData(this.trackSource)),
      startTick: this.startTick,
      cars: this.cars,
      walls: this.walls,
      laps: this.laps,
      firstPassed: this.timekeeper?.firstPassed ?? [],
      driving: this.driving.state(),
    };
  }

  restore({ cars, walls, laps, firstPassed, driving }: RaceState): void {
    this.roster.restore(cars);
    this.neighbours.noteMoves();
    this.walls = walls;
    if (this.timekeeper) Object.assign(this.timekeeper, { laps, firstPassed });
    this.driving.restore(driving);
  }

  lasting(): object {
    const { cars, driving, ...rest } = this.state();
    return validate(lastingRace, {
      ...rest,
      cars: cars.map((car, index) => ({ ...car, seat: driving[index] })),
    });
  }

  resume(lasting: unknown): void {
    const { cars, walls, laps, firstPassed } = validate(lastingRace, lasting);
    this.walls = walls;
    if (this.timekeeper) Object.assign(this.timekeeper, { laps, firstPassed });
    this.roster.restore(cars.map((car) => resumeCar(car, this.track)));
    for (const [index, car] of this.cars.entries()) {
      const { aim, ...entry } = cars[index].seat;
      this.driving.check(entry);
      this.driving.add(car, entry);
      if (Object.keys(aim).length > 0) this.driving.apply({ do: 'aimLidar', car: car.id, aim });
    }
  }

  checkExtensions(): void {
    for (const entry of this.driving.state()) this.driving.check(entry);
  }

  private add(entry: CarEntry, batch: AddedTogether): void {
    this.driving.check(entry);
    const cars = this.carEditor.add(entry, () => this.context.takeId(), this.clock, batch);
    for (const car of cars) this.driving.add(car, entry);
  }

  private remove(cars: readonly Car[]): void {
    this.roster.remove(cars);
    for (const car of cars) this.driving.remove(car);
  }

  private isDecided(): boolean {
    const [leader] = this.standings;
    if (!leader || (this.laps === null && !leader.result)) return false;
    return this.cars.every((car) => car.result || (!car.manual && this.driving.driverOf(car) === 'parked'));
  }

  private resultOf(car: Car): CarResult {
    const { timing, wallHits, carHits } = car;
    const driver = this.driverName(car);
    return { time: timing.finishTime!, driver, wallHits, carHits, lapsDown: timing.lapsDown };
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
