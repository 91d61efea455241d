import { clamp, hypot, square } from '../math/scalar.ts';
import { tan } from '../math/trig.ts';
import { FRICTION_RATE } from './arcade.ts';
import { AIR_DENSITY, steeringLock } from './bicycle/bicycle.ts';
import { rearArm } from './bicycle/chassis.ts';
import { motorTorque, RPM } from './bicycle/motor.ts';
import { type ArcadeSpec, type BicycleSpec, type CarSpec, GRAVITY } from './specs.ts';

/** What a car can keep up on asphalt, with a little in hand. In m/s and m/s². */
export interface CarLimits {
  topSpeed: number;
  /** From rest. See `accelerationAt` for other speeds. */
  acceleration: number;
  braking: number;
  /** In a corner. */
  grip: number;
}

/** Tyres give their last tenth only in a slide. */
const USABLE_GRIP = 0.9;

/** At full throttle on a straight. */
function accelerationAt(spec: CarSpec, speed: number): number {
  if (spec.model === 'arcade') {
    if (spec.speedCap > 0 && speed >= spec.speedCap) return 0;
    return spec.acceleration * spec.friction - speed * (1 - spec.friction) * FRICTION_RATE;
  }
  const motor = motorTorque(spec, speed / spec.wheelRadius, false) / spec.wheelRadius / spec.mass;
  const lift = Math.min(1 - spec.rearWeight, (spec.gripAlong * spec.gravityHeight) / spec.wheelbase);
  const traction = (USABLE_GRIP * spec.gripAlong * GRAVITY * spec.rearWeight) / (1 - lift);
  const drag = (0.5 * AIR_DENSITY * spec.dragArea * square(speed)) / spec.mass;
  return Math.min(motor, traction) - drag - spec.rollingResistance * GRAVITY;
}

/** The steer that holds a steady turn of this curvature, well inside the grip. */
export function steerForCurvature(spec: CarSpec, curvature: number, speed: number): number {
  if (spec.model === 'arcade') return clamp((curvature * Math.abs(speed)) / spec.turnRate, -1, 1);
  const understeer = (1 / spec.frontStiffness - 1 / spec.rearStiffness) / GRAVITY;
  return clamp((curvature * (spec.wheelbase + understeer * square(speed))) / steeringLock(spec), -1, 1);
}

/** Of the body's centre at full lock and walking pace. An arcade car turns on the spot. */
export function turnRadiusOf(spec: CarSpec): number {
  if (spec.model === 'arcade') return 0;
  return hypot(spec.wheelbase / tan(steeringLock(spec)), rearArm(spec));
}

/** How far behind its centre a slow car turns about. */
export const pivotOf = (spec: CarSpec): number => (spec.model === 'bicycle' ? rearArm(spec) : 0);

/** A slow car turns about its rear axle, so its nose runs wide of its centre's path by about this times the curvature. */
export function noseSwingOf(spec: CarSpec): number {
  const axle = pivotOf(spec);
  return (square(axle + spec.length / 2) - square(axle)) / 2;
}

export function carLimits(spec: CarSpec): CarLimits {
  return spec.model === 'arcade' ? arcadeLimits(spec) : bicycleLimits(spec);
}

/** Its brakes and its cornering both grow with speed, so these are the figures at half of the top speed. */
function arcadeLimits(spec: ArcadeSpec): CarLimits {
  const natural = (spec.acceleration * spec.friction) / (Math.max(1e-4, 1 - spec.friction) * FRICTION_RATE);
  const topSpeed = spec.speedCap > 0 ? Math.min(spec.speedCap, natural) : natural;
  return {
    topSpeed,
    acceleration: accelerationAt(spec, 0),
    braking: (topSpeed / 2) * Math.max(1e-4, 1 - Math.min(spec.friction, spec.brakeFriction)) * FRICTION_RATE,
    grip: Math.max((topSpeed / 2) * Math.min(spec.alignment, spec.turnRate), spec.acceleration / 4),
  };
}

function bicycleLimits(spec: BicycleSpec): CarLimits {
  let topSpeed = 0;
  for (let step = spec.topRpm * RPM * spec.wheelRadius, halvings = 0; halvings < 40; halvings++, step /= 2) {
    if (accelerationAt(spec, topSpeed + step) > 0) topSpeed += step;
  }
  const brakes = spec.brakeTorque / spec.wheelRadius / spec.mass + spec.rollingResistance * GRAVITY;
  return {
    topSpeed,
    acceleration: accelerationAt(spec, 0),
    braking: Math.min(brakes, USABLE_GRIP * spec.gripAlong * GRAVITY),
    grip: USABLE_GRIP * spec.gripAcross * GRAVITY,
  };
}
