import { clamp } from '../../math/scalar.ts';
import { cos, sin } from '../../math/trig.ts';
import { type BicycleSpec, GRAVITY } from '../specs.ts';
import type { Vehicle } from '../vehicle.ts';

export type Bicycle = Vehicle<BicycleSpec>;

/** From the centre of gravity to each axle. */
export const frontArm = (spec: BicycleSpec): number => spec.wheelbase * spec.rearWeight;
export const rearArm = (spec: BicycleSpec): number => spec.wheelbase * (1 - spec.rearWeight);

/** Gives each axle its load, shifted by `gLong`, and its speed over the ground. */
export function loadAxles(car: Bicycle): void {
  const { spec, front, rear, forwardX, forwardY } = car;
  const weight = spec.mass * GRAVITY;
  const shifted = (spec.mass * car.gLong * spec.gravityHeight) / spec.wheelbase;
  rear.load = clamp(weight * spec.rearWeight + shifted, 0.02 * weight, 0.98 * weight);
  front.load = weight - rear.load;

  const along = car.vx * forwardX + car.vy * forwardY;
  const across = car.vy * forwardX - car.vx * forwardY;
  const acrossFront = across + car.yawRate * frontArm(spec);
  const cosine = cos(car.steerAngle);
  const sine = sin(car.steerAngle);
  front.speedAlong = along * cosine + acrossFront * sine;
  front.speedAcross = acrossFront * cosine - along * sine;
  rear.speedAlong = along;
  rear.speedAcross = across - car.yawRate * rearArm(spec);
}

/**
 * Sums the tyres' forces into `gLong` and `gLat`, and returns the yaw acceleration. `drag` is the force against
 * the velocity for each m/s of it.
 */
export function sumForces(car: Bicycle, drag: number): number {
  const { spec, front, rear, forwardX, forwardY } = car;
  const cosine = cos(car.steerAngle);
  const sine = sin(car.steerAngle);
  const frontAlong = front.forceAlong * cosine - front.forceAcross * sine;
  const frontAcross = front.forceAlong * sine + front.forceAcross * cosine;
  car.gLong = (frontAlong + rear.forceAlong - drag * (car.vx * forwardX + car.vy * forwardY)) / spec.mass;
  car.gLat = (frontAcross + rear.forceAcross - drag * (car.vy * forwardX - car.vx * forwardY)) / spec.mass;
  return (frontAcross * frontArm(spec) - rear.forceAcross * rearArm(spec)) / spec.yawInertia;
}
