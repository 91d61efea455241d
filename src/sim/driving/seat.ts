import type { Action, Driver, DriverView, Intent } from '../../ai/racing/driver.ts';
import { type Handling, handlingOf } from '../../ai/racing/handling/handling.ts';
import type { Course } from '../../ai/racing/line/course.ts';
import type { Courses } from '../../ai/racing/line/courses.ts';
import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import { nextFloat, type Random } from '../../math/random.ts';
import { clamp } from '../../math/scalar.ts';
import type { Car } from '../../vehicles/car.ts';
import { AIM_LIMIT, type Surroundings } from '../../vehicles/sensors/lidar.ts';
import { type Aim, type Readings, type SensorOptions, Sensors } from '../../vehicles/sensors/sensors.ts';
import type { CarSpec } from '../../vehicles/specs.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';

/** All of a seat that a snapshot keeps. */
export interface SeatState {
  driver: string;
  skill: number;
  aggression: number;
  sensors?: SensorOptions;
  random: Random;
  aim: Aim;
  /** False until the driver has made its memory, and again whenever it must start afresh. */
  started: boolean;
  memory: unknown;
}

/** What all seats share. */
export interface Paddock extends Surroundings {
  readonly courses: Courses | null;
  readonly seed: number;
  readonly dt: number;
  readonly tick: number;
  readonly clock: number;
  intentOf(car: Car): Intent | null;
}

/** Joins one car to its driver and sensors, and is that driver's view of the race. */
export class Seat implements DriverView {
  /** What follows from the car's spec, which tuning replaces. */
  private fitted?: { spec: CarSpec; handling: Handling; sensors?: Sensors; line?: RacingLine };
  /** Kept from the sense phase until the driver has acted. */
  private sensed: Readings | null = null;

  constructor(
    readonly car: Car,
    readonly driver: Driver,
    readonly state: SeatState,
    private readonly paddock: Paddock,
  ) {}

  get cars(): readonly Car[] {
    return this.paddock.cars;
  }

  get track(): Track {
    return this.paddock.track ?? this.needTrack();
  }

  get handling(): Handling {
    return this.fit().handling;
  }

  get sensors(): Readings {
    if (this.sensed) return this.sensed;
    const sensors = (this.fit().sensors ??= new Sensors(this.car, this.sensorOptions, this.paddock.seed));
    return sensors.read(this.paddock, this.state.aim, this.tick);
  }

  get sensorOptions(): SensorOptions {
    const [wanted, given] = [this.driver.sensors, this.state.sensors];
    const lidars = (wanted?.lidars ?? given?.lidars) && { ...wanted?.lidars, ...given?.lidars };
    return { noise: given?.noise ?? wanted?.noise, lidars };
  }

  get line(): RacingLine {
    return (this.fit().line ??= (this.paddock.courses ?? this.needTrack()).lineFor(
      this.car.spec,
      this.skill,
    ));
  }

  get centre(): Course {
    return (this.paddock.courses ?? this.needTrack()).centre;
  }

  get skill(): number {
    return this.state.skill;
  }

  get aggression(): number {
    return this.state.aggression;
  }

  readonly random = (): number => nextFloat(this.state.random);

  get clock(): number {
    return this.paddock.clock;
  }

  get tick(): number {
    return this.paddock.tick;
  }

  get dt(): number {
    return this.paddock.dt;
  }

  intentOf(car: Car): Intent | null {
    return this.paddock.intentOf(car);
  }

  sense(): void {
    if (this.driver.sensors) this.sensed = this.sensors;
  }

  plan(): void {
    const { state, driver } = this;
    if (!state.started) state.memory = driver.start?.(this);
    state.started = true;
    driver.plan?.(this, state.memory);
  }

  steer(): void {
    const action: Action | undefined = this.driver.drive(this, this.state.memory);
    this.sensed = null;
    if (!action) throw new InputError(`driver "${this.state.driver}": drive must return its controls`);
    const { controls } = this.car;
    controls.throttle = action.throttle ?? 0;
    controls.brake = action.brake ?? 0;
    controls.steer = action.steer ?? 0;
    controls.reverse = action.reverse ?? false;
    if (action.aim) this.aim(action.aim);
  }

  aim(aim: Aim): void {
    const limited = Object.entries(aim).map(([name, turn]) => [
      name,
      clamp(turn || 0, -AIM_LIMIT, AIM_LIMIT),
    ]);
    this.state.aim = { ...this.state.aim, ...Object.fromEntries(limited) };
  }

  /** Saves working out the speeds again after a restore. */
  inheritLine(earlier: Seat | undefined): void {
    if (earlier?.skill === this.skill && earlier.fitted?.spec === this.car.spec)
      this.fit().line = earlier.fitted.line;
  }

  private fit(): NonNullable<Seat['fitted']> {
    const { spec } = this.car;
    if (this.fitted?.spec !== spec) this.fitted = { spec, handling: handlingOf(spec) };
    return this.fitted;
  }

  private needTrack(): never {
    throw new InputError(`driver "${this.state.driver}" needs a track`);
  }
}
