import type { Segment } from '../../math/segment.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Car } from '../../vehicles/car.ts';
import type { Aim, Readings, SensorOptions } from '../../vehicles/sensors/sensors.ts';
import type { Controls } from '../../vehicles/vehicle.ts';
import type { Track } from '../../world/track/track.ts';
import type { Handling } from './handling/handling.ts';
import type { Course } from './line/course.ts';
import type { RacingLine } from './line/racing-line.ts';
import type { Thing } from './thing.ts';

/** All that a driver may look at. Read it; a driver acts only through what `drive` returns. */
export interface DriverView {
  readonly car: Readonly<Car>;
  /** Every car, this one among them. */
  readonly cars: readonly Readonly<Car>[];
  readonly track: Track;
  /** What the driver lets itself use of the car, at its pace. */
  readonly handling: Handling;
  /** This tick's readings. */
  readonly sensors: Readings;
  /** The racing line for this car and driver. It is worked out on first use. */
  readonly line: RacingLine;
  /** The middle of the road. */
  readonly centre: Course;
  /** Each from 0 to 1. */
  readonly skill: number;
  readonly aggression: number;
  /** From 0.5 to 1. `handling` and `line` already allow for it. */
  readonly pace: number;
  /** Like `Math.random`, but seeded, and the driver's own. */
  readonly random: () => number;
  /** Seconds since the green light, and negative before it. */
  readonly clock: number;
  readonly tick: number;
  readonly dt: number;
  /** All that is on the road up to `range` ahead, and the cars close behind. The course is `centre` by default. */
  look(range: number, course?: Course): Thing[];
  /** Any car in that form, this one included. */
  measure(car: Readonly<Car>, course?: Course): Thing;
  /** The patches of the whole lap, with `from` and `to` measured from the start of the course. */
  patchesAlong(course: Course): readonly Thing[];
  /** The sides of the cars, units, balls and obstacles within `reach`, in the world's frame. */
  outlines(reach: number): Segment[];
}

/** Controls that are left out are at rest. An aim that is left out stays where it was. */
export interface Action extends Partial<Controls> {
  aim?: Aim;
}

/** What a driver has in mind. The page draws it. No other driver can read it. */
export interface Intent {
  doing: 'racing' | 'following' | 'passing' | 'defending' | 'yielding' | 'waiting' | 'recovering';
  /** The point that it is steering for. */
  aim: Vec2;
  path: Vec2[];
}

/**
 * One driver can drive many cars, so it keeps whatever changes in the memory that `start` makes for each.
 * Memory is plain data, which snapshots copy and hashes cover.
 */
export interface Driver<Memory = unknown> {
  /** The sensors that it wants. The car's own entry overrides them. */
  readonly sensors?: SensorOptions;
  start?(view: DriverView): Memory;
  /** Runs each tick for every car, before any of them drives. */
  plan?(view: DriverView, memory: Memory): void;
  drive(view: DriverView, memory: Memory): Action;
  intent?(view: DriverView, memory: Memory): Intent;
}

/** Gives the driver back as it is. It lets TypeScript infer the memory's type from `start`. */
export function defineDriver<Memory>(driver: Driver<Memory>): Driver<Memory> {
  return driver;
}
