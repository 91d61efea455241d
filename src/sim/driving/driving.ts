import type { Driver, Intent } from '../../ai/racing/driver.ts';
import { flagsDriver } from '../../ai/racing/drivers/flags.ts';
import { lidarDriver } from '../../ai/racing/drivers/lidar.ts';
import { lineDriver } from '../../ai/racing/drivers/line.ts';
import { Courses } from '../../ai/racing/line/courses.ts';
import type { RacingLine } from '../../ai/racing/line/racing-line.ts';
import { createRandom, nextFloat } from '../../math/random.ts';
import type { Car } from '../../vehicles/car.ts';
import { STANDARD_LIDARS } from '../../vehicles/sensors/lidar.ts';
import type { Readings } from '../../vehicles/sensors/sensors.ts';
import type { Ball } from '../../world/balls/ball.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import type { Army } from '../army/army.ts';
import type { Ground } from '../ground/ground.ts';
import type { CarNeighbours } from '../race/neighbours.ts';
import type { Context } from '../subsystem.ts';
import type { DriverEntry, DrivingCommand } from './schema.ts';
import { type ControllerContext, Controller, type ControllerState } from './controller.ts';
import { Perception } from './perception.ts';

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

/** Gives each car a controller, and runs them all in the sense, plan and steer phases. */
export class Driving {
  private readonly drivers: ReadonlyMap<string, Driver>;
  private readonly context: ControllerContext;
  /** By car id, in the order of the cars. */
  private controllers = new Map<number, Controller>();
  private patches?: Ground['patches'];
  private balls: { readonly balls: readonly Ball[] } = { balls: [] };

  constructor(
    context: Omit<Context<never>, 'emit'>,
    private readonly race: DrivenRace,
    neighbours: CarNeighbours,
    private readonly ground: Ground,
    army: Army,
    extensions: DrivingExtensions,
  ) {
    this.drivers = new Map(Object.entries({ ...BUILT_IN, ...extensions.drivers }));
    let courses: Courses | null = null;
    this.context = {
      get terrain() {
        return ground.terrain;
      },
      seed: context.seed,
      dt: context.dt,
      perception:
        race.track &&
        new Perception({
          track: race.track,
          ground,
          army,
          neighbours,
          cars: () => race.cars,
          balls: () => this.balls.balls,
          seenDrivingOf: (car) => this.controllers.get(car.id)!.state,
        }),
      forEachDisc: (near, reach, visit) => {
        const { units } = army;
        army.forEachOnGround(near.x, near.y, reach, (row) =>
          visit(units.x[row], units.y[row], units.radius[row]),
        );
        for (const { x, y, radius } of this.balls.balls) visit(x, y, radius);
      },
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

  /** Lets the drivers see the balls, which are made after the race. */
  watch(balls: Driving['balls']): void {
    this.balls = balls;
  }

  get driverNames(): string[] {
    return [...this.drivers.keys()];
  }

  driverOf(car: Car): string {
    return this.controllerOf(car).state.driver;
  }

  /** What the car's sensors read now. Asking changes nothing. */
  readings(car: Car): Readings {
    return this.controllerOf(car).sensors;
  }

  /** Whether its driver or its entry asks for sensors. Any car can be read all the same. */
  hasLidar(car: Car): boolean {
    const { driver, state } = this.controllerOf(car);
    return Boolean(driver.sensors ?? state.sensors);
  }

  /** The racing line for this car and its driver's skill, or null if there is no track. */
  lineOf(car: Car): RacingLine | null {
    return this.race.track && this.controllerOf(car).line;
  }

  intentOf(car: Car): Intent | null {
    const controller = this.controllerOf(car);
    return (
      (controller.state.started &&
        !car.manual &&
        controller.driver.intent?.(controller, controller.state.memory)) ||
      null
    );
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
    const random = createRandom(this.context.seed, RANDOM_STREAMS + car.id);
    // Steps of the golden ratio give every field, however small, both quick and slow drivers.
    const turns =
      nextFloat(createRandom(this.context.seed, RANDOM_STREAMS - 1)) +
      GOLDEN_STEP * car.id +
      0.15 * nextFloat(random);
    const [skill, aggression] = [turns % 1, nextFloat(random)];
    const usual = !this.race.track ? 'parked' : car.spec.model === 'arcade' ? 'flags' : 'line';
    this.controllers.set(
      car.id,
      this.controller(car, {
        driver: entry.driver ?? usual,
        skill: entry.skill ?? skill,
        aggression: entry.aggression ?? aggression,
        pace: entry.pace ?? 1,
        standing: 0,
        queuing: 0,
        sensors: entry.sensors,
        random,
        aim: {},
        started: false,
        memory: null,
      }),
    );
  }

  remove(car: Car): void {
    this.controllers.delete(car.id);
  }

  apply(command: DrivingCommand): void {
    const chosen = this.race.select(command.car).map((car) => this.controllerOf(car));
    if (command.do === 'aimLidar') {
      for (const { car, sensorOptions } of chosen) {
        const missing = Object.keys(command.aim).find(
          (name) => !Object.hasOwn(sensorOptions.lidars ?? STANDARD_LIDARS, name),
        );
        if (missing) throw new InputError(`aim: ${car.name} has no LIDAR called "${missing}"`);
      }
      for (const controller of chosen) controller.aim(command.aim);
      return;
    }
    this.check(command);
    for (const controller of chosen) {
      const {
        driver = controller.state.driver,
        skill = controller.skill,
        aggression = controller.aggression,
        pace = controller.pace,
      } = command;
      this.controllers.set(
        controller.car.id,
        this.controller(controller.car, {
          ...controller.state,
          driver,
          skill,
          aggression,
          pace,
          started: false,
        }),
      );
    }
  }

  sense(): void {
    // A driver's speeds allow for the patches of the whole lap.
    if (this.patches !== this.ground.patches)
      for (const controller of this.controllers.values()) controller.refit();
    this.patches = this.ground.patches;
    for (const controller of this.controllers.values()) controller.sense();
  }

  plan(): void {
    for (const controller of this.controllers.values()) {
      if (controller.car.manual) controller.state.started = false;
      else controller.plan();
    }
  }

  steer(): void {
    for (const controller of this.controllers.values()) if (!controller.car.manual) controller.steer();
  }

  /** In the order of the cars. */
  state(): ControllerState[] {
    return Array.from(this.controllers.values(), ({ state }) => state);
  }

  restore(states: ControllerState[]): void {
    const before = this.controllers;
    this.controllers = new Map();
    for (const [index, car] of this.race.cars.entries()) {
      const controller = this.controller(car, states[index]);
      controller.inheritLine(before.get(car.id));
      this.controllers.set(car.id, controller);
    }
  }

  private controller(car: Car, state: ControllerState): Controller {
    return new Controller(car, this.drivers.get(state.driver)!, state, this.context);
  }

  private controllerOf(car: Car): Controller {
    const controller = this.controllers.get(car.id);
    if (!controller) throw new InputError(`${car.name} is not in this race`);
    return controller;
  }
}
