import type { Driver, Intent } from '../../ai/racing/driver.ts';
import { flagsDriver } from '../../ai/racing/drivers/flags.ts';
import { lidarDriver } from '../../ai/racing/drivers/lidar.ts';
import { lineDriver } from '../../ai/racing/drivers/line.ts';
import { Courses } from '../../ai/racing/line/courses.ts';
import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import type { Hasher } from '../../math/hash.ts';
import { createRandom, nextFloat } from '../../math/random.ts';
import type { Car } from '../../vehicles/car.ts';
import { STANDARD_LIDARS } from '../../vehicles/sensors/lidar.ts';
import type { Readings } from '../../vehicles/sensors/sensors.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import type { Ground } from '../ground/ground.ts';
import type { Context } from '../subsystem.ts';
import { hashPlainData } from './hash-plain-data.ts';
import type { DriverEntry, DrivingCommand } from './schema.ts';
import { type Paddock, Seat, type SeatState } from './seat.ts';

export interface DrivingExtensions {
  /** Your own drivers, by the name that a car's `driver` key gives. */
  drivers?: Readonly<Record<string, Driver>>;
}

/** What driving needs of the race. */
export interface DrivenRace {
  readonly track: Track | null;
  readonly cars: readonly Car[];
  readonly clock: number;
  select(selection: DrivingCommand['car']): Car[];
}

export type DrivingSnapshot = ReadonlyMap<number, SeatState>;

const BUILT_IN: Record<string, Driver> = {
  flags: flagsDriver,
  line: lineDriver,
  lidar: lidarDriver,
  parked: { drive: () => ({ brake: 1 }) },
};
const NEED_A_TRACK = ['flags', 'line'];
/** Keeps the drivers' streams of chance apart from others that are also numbered by body. */
const RANDOM_STREAMS = 0x44000000;
const GOLDEN_STEP = 0.618034;

/** Seats a driver in each car, and runs them all in the sense, plan and steer phases. */
export class Driving {
  private readonly drivers: ReadonlyMap<string, Driver>;
  private readonly paddock: Paddock;
  /** By car id, in the order of the cars. */
  private seats = new Map<number, Seat>();

  constructor(
    context: Omit<Context<never>, 'emit'>,
    private readonly race: DrivenRace,
    { terrain }: Ground,
    extensions: DrivingExtensions,
  ) {
    this.drivers = new Map(Object.entries({ ...BUILT_IN, ...extensions.drivers }));
    let courses: Courses | null = null;
    this.paddock = {
      terrain,
      seed: context.seed,
      dt: context.dt,
      intentOf: (car) => this.intentOf(car),
      get tick() {
        return context.tick;
      },
      get track() {
        return race.track;
      },
      get cars() {
        return race.cars;
      },
      get clock() {
        return race.clock;
      },
      get courses() {
        return (courses ??= race.track && new Courses(race.track));
      },
    };
  }

  get driverNames(): string[] {
    return [...this.drivers.keys()];
  }

  driverOf(car: Car): string {
    return this.seatOf(car).state.driver;
  }

  /** What the car's sensors read now. Asking changes nothing. */
  readings(car: Car): Readings {
    return this.seatOf(car).sensors;
  }

  /** Whether its driver or its entry asks for sensors. Any car can be read all the same. */
  hasLidar(car: Car): boolean {
    const { driver, state } = this.seatOf(car);
    return Boolean(driver.sensors ?? state.sensors);
  }

  /** The racing line for this car and its driver's skill, or null if there is no track. */
  lineOf(car: Car): RacingLine | null {
    return this.race.track && this.seatOf(car).line;
  }

  intentOf(car: Car): Intent | null {
    const seat = this.seatOf(car);
    return (seat.state.started && !car.manual && seat.driver.intent?.(seat, seat.state.memory)) || null;
  }

  check({ driver }: DriverEntry): void {
    if (driver === undefined) return;
    if (!this.drivers.has(driver)) {
      throw new InputError(
        `driver: there is none called "${driver}"; choose from ${this.driverNames.join(', ')}`,
      );
    }
    if (!this.race.track && NEED_A_TRACK.includes(driver))
      throw new InputError(`driver: "${driver}" needs a track`);
  }

  add(car: Car, entry: DriverEntry): void {
    const random = createRandom(this.paddock.seed, RANDOM_STREAMS + car.id);
    // Steps of the golden ratio give every field, however small, both quick and slow drivers.
    const turns =
      nextFloat(createRandom(this.paddock.seed, RANDOM_STREAMS - 1)) +
      GOLDEN_STEP * car.id +
      0.15 * nextFloat(random);
    const [skill, aggression] = [turns % 1, nextFloat(random)];
    const usual = !this.race.track ? 'parked' : car.spec.model === 'arcade' ? 'flags' : 'line';
    this.seats.set(
      car.id,
      this.seat(car, {
        driver: entry.driver ?? usual,
        skill: entry.skill ?? skill,
        aggression: entry.aggression ?? aggression,
        sensors: entry.sensors,
        random,
        aim: {},
        started: false,
        memory: null,
      }),
    );
  }

  remove(car: Car): void {
    this.seats.delete(car.id);
  }

  apply(command: DrivingCommand): void {
    const chosen = this.race.select(command.car).map((car) => this.seatOf(car));
    if (command.do === 'aimLidar') {
      for (const { car, sensorOptions } of chosen) {
        const missing = Object.keys(command.aim).find(
          (name) => !Object.hasOwn(sensorOptions.lidars ?? STANDARD_LIDARS, name),
        );
        if (missing) throw new InputError(`aim: ${car.name} has no LIDAR called "${missing}"`);
      }
      for (const seat of chosen) seat.aim(command.aim);
      return;
    }
    this.check(command);
    for (const seat of chosen) {
      const { driver = seat.state.driver, skill = seat.skill, aggression = seat.aggression } = command;
      this.seats.set(
        seat.car.id,
        this.seat(seat.car, { ...seat.state, driver, skill, aggression, started: false }),
      );
    }
  }

  sense(): void {
    for (const seat of this.seats.values()) if (!seat.car.manual) seat.sense();
  }

  plan(): void {
    for (const seat of this.seats.values()) {
      if (seat.car.manual) seat.state.started = false;
      else seat.plan();
    }
  }

  steer(): void {
    for (const seat of this.seats.values()) if (!seat.car.manual) seat.steer();
  }

  hash(hasher: Hasher): void {
    for (const { state } of this.seats.values()) {
      hashPlainData(hasher, [
        state.driver,
        state.skill,
        state.aggression,
        state.random,
        state.aim,
        state.memory,
      ]);
    }
  }

  snapshot(): DrivingSnapshot {
    return structuredClone(new Map(Array.from(this.seats, ([id, { state }]) => [id, state])));
  }

  restore(snapshot: DrivingSnapshot): void {
    const before = this.seats;
    const states = structuredClone(snapshot);
    this.seats = new Map();
    for (const car of this.race.cars) {
      const seat = this.seat(car, states.get(car.id)!);
      seat.inheritLine(before.get(car.id));
      this.seats.set(car.id, seat);
    }
  }

  private seat(car: Car, state: SeatState): Seat {
    return new Seat(car, this.drivers.get(state.driver)!, state, this.paddock);
  }

  private seatOf(car: Car): Seat {
    const seat = this.seats.get(car.id);
    if (!seat) throw new InputError(`${car.name} is not in this race`);
    return seat;
  }
}
