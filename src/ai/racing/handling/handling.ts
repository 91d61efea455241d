import type { CarSurface, Controls, Vehicle } from '../../../vehicles/vehicle.ts';
import type { Limits } from '../limits.ts';

/** What a driver feels of the car's motion. A car is one, and so is a set of sensor readings. */
export type Motion = Pick<Vehicle, 'speed' | 'yawRate' | 'slipAngle' | 'gLong'> & { surface?: CarSurface };

/** What a driver knows of a car, in terms that are the same for both models. */
export interface Handling {
  readonly limits: Readonly<Record<CarSurface, Limits>>;
  /** 1 for a full-size car. A scale model does everything in this share of the time. */
  readonly tempo: number;
  /** The curvature at full lock. */
  readonly tightest: number;
  /** The controls for a path of this curvature, positive to the right, at this acceleration. */
  controls(motion: Motion, curvature: number, acceleration: number): Controls;
}
