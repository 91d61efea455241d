import type { Action, Driver, DriverView } from '../../ai/racing/driver.ts';
import type { Handling } from '../../ai/racing/handling/handling.ts';
import { handlingOf, pacedHandling } from '../../ai/racing/handling/of-car.ts';
import type { Course } from '../../ai/racing/line/course.ts';
import type { Courses } from '../../ai/racing/line/courses.ts';
import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import type { Thing } from '../../ai/racing/thing.ts';
import { nextFloat, type Random } from '../../math/random.ts';
import { clamp, square } from '../../math/scalar.ts';
import type { Segment } from '../../math/segment.ts';
import type { Car } from '../../vehicles/car.ts';
import { AIM_LIMIT, type SensedWorld } from '../../vehicles/sensors/lidar.ts';
import { type Aim, type Readings, type SensorOptions, Sensors } from '../../vehicles/sensors/sensors.ts';
import type { CarSpec } from '../../vehicles/specs.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import type { SeenDriving, Perception } from './perception.ts';

/** A car that is slower than this many lengths a second is standing. */
const CRAWL = 0.25;
/** In seconds: how often a car that stands is checked for a queue, and how long a queue takes to get going. */
const QUEUE = { check: 0.4, grace: 3 };

/** All of a controller that a snapshot keeps. */
export interface ControllerState extends SeenDriving {
  driver: string;
  skill: number;
  aggression: number;
  pace: number;
  sensors?: SensorOptions;
  random: Random;
  aim: Aim;
  /** False until the driver has made its memory, and again whenever it must start afresh. */
  started: boolean;
  memory: unknown;
}

/** What all controllers share. */
export interface ControllerContext extends SensedWorld {
  readonly courses: Courses | null;
  readonly seed: number;
  readonly dt: number;
  readonly tick: number;
  readonly clock: number;
  readonly perception: Perception | null;
}

/** Joins one car to its driver and sensors, and is that driver's view of the race. */
export class Controller implements DriverView {
  /** What follows from the car's spec, which tuning replaces. */
  private fitted?: { spec: CarSpec; tempo: number; handling: Handling; sensors?: Sensors; line?: RacingLine };
  /** Kept from the sense phase until the driver has acted. */
  private sensed: Readings | null = null;

  constructor(
    readonly car: Car,
    readonly driver: Driver,
    readonly state: ControllerState,
    private readonly context: ControllerContext,
  ) {}

  get cars(): readonly Car[] {
    return this.context.cars;
  }

  get track(): Track {
    return this.context.track ?? this.needTrack();
  }

  get handling(): Handling {
    return this.fit().handling;
  }

  get sensors(): Readings {
    if (this.sensed) return this.sensed;
    const sensors = (this.fit().sensors ??= new Sensors(this.car, this.sensorOptions, this.context.seed));
    return sensors.read(this.context, this.state.aim, this.tick);
  }

  get sensorOptions(): SensorOptions {
    const [wanted, given] = [this.driver.sensors, this.state.sensors];
    const lidars = (wanted?.lidars ?? given?.lidars) && { ...wanted?.lidars, ...given?.lidars };
    return { noise: given?.noise ?? wanted?.noise, lidars };
  }

  get line(): RacingLine {
    return (this.fit().line ??= (this.context.courses ?? this.needTrack()).lineFor(
      this.car.spec,
      this.skill,
      this.handling,
    ));
  }

  get centre(): Course {
    return (this.context.courses ?? this.needTrack()).centre;
  }

  get skill(): number {
    return this.state.skill;
  }

  get aggression(): number {
    return this.state.aggression;
  }

  get pace(): number {
    return this.state.pace;
  }

  readonly random = (): number => nextFloat(this.state.random);

  get clock(): number {
    return this.context.clock;
  }

  get tick(): number {
    return this.context.tick;
  }

  get dt(): number {
    return this.context.dt;
  }

  look(range: number, course: Course = this.centre): Thing[] {
    return this.perception.look(this.car, range, course);
  }

  measure(car: Readonly<Car>, course: Course = this.centre): Thing {
    return this.perception.measure(this.car, car, course);
  }

  patchesAlong(course: Course): readonly Thing[] {
    return this.perception.patchesAlong(course);
  }

  outlines(reach: number): Segment[] {
    return this.perception.outlines(this.car, reach);
  }

  sense(): void {
    const { car, state } = this;
    const { tempo } = this.fit();
    const crawl = (CRAWL * car.spec.length) / tempo;
    const isStanding = square(car.vx) + square(car.vy) < square(crawl) && this.clock > 0;
    state.standing = isStanding ? state.standing + this.dt : 0;
    state.queuing = Math.max(0, state.queuing - this.dt);
    if (isStanding && (this.tick + car.id) % Math.ceil((QUEUE.check * tempo) / this.dt) === 0)
      state.queuing = Math.max(
        state.queuing,
        this.context.perception?.queuingOf(car, QUEUE.grace * tempo) ?? 0,
      );
    if (this.driver.sensors && !car.manual) this.sensed = this.sensors;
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

  /** Has the driver work out its speeds again. */
  refit(): void {
    if (this.fitted) this.fitted = { ...this.fitted, handling: pacedHandling(this.fitted.spec, this.pace) };
  }

  /** Saves working out the speeds again after a restore. */
  inheritLine(earlier: Controller | undefined): void {
    if (earlier?.skill === this.skill && earlier.pace === this.pace && earlier.fitted?.spec === this.car.spec)
      this.fitted = { ...earlier.fitted, sensors: undefined };
  }

  private get perception(): Perception {
    return this.context.perception ?? this.needTrack();
  }

  private fit(): NonNullable<Controller['fitted']> {
    const { spec } = this.car;
    if (this.fitted?.spec !== spec) {
      const handling = handlingOf(spec);
      this.fitted = { spec, tempo: handling.tempo, handling: pacedHandling(spec, this.pace) };
    }
    return this.fitted;
  }

  private needTrack(): never {
    throw new InputError(`driver "${this.state.driver}" needs a track`);
  }
}
