import { atan2, cos, sin, wrapAngle } from '../math/trig.ts';
import type { CarSpec } from './specs.ts';

export type CarSurface = 'asphalt' | 'dirt' | 'ice';

/** What keys, CPU drivers and outside drivers all set. Values out of range are clamped. */
export interface Controls {
  /** 0 to 1. */
  throttle: number;
  /** 0 to 1. */
  brake: number;
  /** -1 (left) to 1 (right): the steering wheel's ±720°, or the arcade car's full rate of turn. */
  steer: number;
  reverse: boolean;
}

/** Both wheels of an axle, as one. Only the bicycle model fills it in. */
export interface Axle {
  /** N. */
  load: number;
  /** The ground speed of the wheel's centre, in the wheel's own frame. */
  speedAlong: number;
  speedAcross: number;
  /** The road's force on the tyre in the same frame, N. */
  forceAlong: number;
  forceAcross: number;
  /** How much faster than a gripping tyre the tread moves: positive in wheelspin, negative toward lock-up. */
  spin: number;
  /** rad/s. */
  wheelSpeed: number;
  slipRatio: number;
  slipAngle: number;
}

/** A car's body and motion, with no world around it. Sideways values are positive to its right. */
export interface Vehicle<Spec extends CarSpec = CarSpec> {
  spec: Spec;
  controls: Controls;
  surface: CarSurface;
  /** The centre of the body, which is also the centre of gravity. */
  x: number;
  y: number;
  heading: number;
  /** The unit vector along the heading. */
  forwardX: number;
  forwardY: number;
  vx: number;
  vy: number;
  /** Along the heading, so negative in reverse. */
  speed: number;
  yawRate: number;
  /** From the body's axis to the way that it travels. */
  slipAngle: number;
  /** Accelerations in the car's frame, m/s². */
  gLong: number;
  gLat: number;
  /** Of the front wheels. */
  steerAngle: number;
  /** 0 with full grip, 1 when sliding freely. For drawing tyre marks. */
  skid: number;
  front: Axle;
  rear: Axle;
}

function createAxle(): Axle {
  return {
    load: 0,
    speedAlong: 0,
    speedAcross: 0,
    forceAlong: 0,
    forceAcross: 0,
    spin: 0,
    wheelSpeed: 0,
    slipRatio: 0,
    slipAngle: 0,
  };
}

/** At rest at the origin, facing +x. */
export function createVehicle<Spec extends CarSpec>(spec: Spec): Vehicle<Spec> {
  return {
    spec,
    controls: { throttle: 0, brake: 0, steer: 0, reverse: false },
    surface: 'asphalt',
    x: 0,
    y: 0,
    heading: 0,
    forwardX: 1,
    forwardY: 0,
    vx: 0,
    vy: 0,
    speed: 0,
    yawRate: 0,
    slipAngle: 0,
    gLong: 0,
    gLat: 0,
    steerAngle: 0,
    // V8 recompiles all that reads a car when a field turns from whole to fractional. To it, -0 is a fraction.
    skid: -0,
    front: createAxle(),
    rear: createAxle(),
  };
}

export function setHeading(vehicle: Vehicle, heading: number): void {
  vehicle.heading = wrapAngle(heading);
  vehicle.forwardX = cos(vehicle.heading);
  vehicle.forwardY = sin(vehicle.heading);
}

/** Brings `speed` and `slipAngle` up to date with the velocity. */
export function readSpeed(vehicle: Vehicle): void {
  const { vx, vy, forwardX, forwardY } = vehicle;
  vehicle.speed = vx * forwardX + vy * forwardY;
  // The last creep before rest has a direction too, but it is no slide.
  const along = Math.max(Math.abs(vehicle.speed), vehicle.spec.length / 20);
  vehicle.slipAngle = atan2(vy * forwardX - vx * forwardY, along);
}
