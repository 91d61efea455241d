import { InputError } from '../world/input-error.ts';
import { stepArcade } from './arcade.ts';
import { stepBicycle } from './bicycle/bicycle.ts';
import type { ArcadeSpec, BicycleSpec } from './specs.ts';
import type { Vehicle } from './vehicle.ts';

const LONGEST_STEP = 0.1;

/** A driver's NaN counts as 0. */
function limited(value: number, low: number): number {
  return value > 1 ? 1 : value >= low ? value : value < low ? low : 0;
}

/** Moves a car of either model on by `dt` seconds under its controls. */
export function stepVehicle(vehicle: Vehicle, dt: number): void {
  if (!(dt > 0 && dt <= LONGEST_STEP))
    throw new InputError(`the time step must be over 0 and at most ${LONGEST_STEP} s, not ${dt}`);
  const { controls } = vehicle;
  controls.throttle = limited(controls.throttle, 0);
  controls.brake = limited(controls.brake, 0);
  controls.steer = limited(controls.steer, -1);
  if (vehicle.spec.model === 'arcade') stepArcade(vehicle as Vehicle<ArcadeSpec>, dt);
  else stepBicycle(vehicle as Vehicle<BicycleSpec>, dt);
}
