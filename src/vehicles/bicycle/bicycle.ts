import { clamp, hypot, square } from '../../math/scalar.ts';
import { atan2 } from '../../math/trig.ts';
import { type BicycleSpec, GRAVITY } from '../specs.ts';
import { type Axle, readSpeed, setHeading } from '../vehicle.ts';
import { type Bicycle, frontArm, loadAxles, rearArm, sumForces } from './chassis.ts';
import { motorTorque } from './motor.ts';
import { type AxleDemand, rollAxle } from './tyre.ts';

export const AIR_DENSITY = 1.225;
/** The steering wheel turns this far each way. */
export const WHEEL_DEGREES = 720;
/** Stability control lets the front tyres use this share of what the rear ones can balance... */
const BALANCE = 0.93;
/** ...and less once the rear ones are asked for this many times their grip. */
const SLIDING = 1.35;
const MOST_SUBSTEPS = 32;
/** A car with no throttle that is slower than this many wheelbases a second is at rest. */
const CREEP = 1e-3;

/** Scratch space, filled before each use. */
const demand: AxleDemand = {
  dt: 0,
  mass: 0,
  stiffness: 0,
  grip: 0,
  crawl: 0,
  drive: 0,
  brake: 0,
  rolling: 0,
};

/** The front wheels' angle at full steer. */
export function steeringLock(spec: BicycleSpec): number {
  return (WHEEL_DEGREES * Math.PI) / 180 / spec.steeringRatio;
}

/** The tyres correct a slide at up to this over the speed, each second. A step must not overshoot that. */
function tyreResponse(spec: BicycleSpec): number {
  const front = spec.frontStiffness * (1 - spec.rearWeight) * GRAVITY;
  const rear = spec.rearStiffness * spec.rearWeight * GRAVITY;
  const yaw = (spec.mass * (front * square(frontArm(spec)) + rear * square(rearArm(spec)))) / spec.yawInertia;
  return Math.max(front + rear, yaw);
}

export function stepBicycle(car: Bicycle, dt: number): void {
  const { spec, front, rear } = car;
  const response = tyreResponse(spec);
  // Enough steps to keep the crawl, below which tyres are softened, at a speed where slip hardly matters.
  const slowEnough = 0.65 * Math.sqrt(GRAVITY * spec.wheelbase);
  const steps = Math.min(MOST_SUBSTEPS, Math.ceil((dt * response) / slowEnough));
  demand.dt = dt / steps;
  demand.crawl = demand.dt * response;
  demand.grip = car.surface === 'asphalt' ? 1 : car.surface === 'dirt' ? spec.dirtGrip : spec.iceGrip;
  demand.brake = (car.controls.brake * spec.brakeTorque) / 2 / spec.wheelRadius;
  car.steerAngle = car.controls.steer * steeringLock(spec);
  for (let step = 0; step < steps; step++) {
    loadAxles(car);
    rollAxles(car);
    if (spec.stabilityControl && rear.speedAlong > 0) holdBalance(car);
    moveBody(car);
  }
  readSpeed(car);
  front.slipAngle = atan2(front.speedAcross, Math.abs(front.speedAlong));
  rear.slipAngle = atan2(rear.speedAcross, Math.abs(rear.speedAlong));
  car.skid = Math.max(skidOf(front), skidOf(rear));
}

/**
 * The share of their stiffness that the front tyres use, given each axle's load over its share at rest. Braking
 * stiffens the front and softens the rear, so that a fast car veers at the least jolt. Stability control takes
 * the difference back.
 */
export function frontShare(spec: BicycleSpec, frontLoaded: number, rearLoaded: number): number {
  return spec.stabilityControl && rearLoaded < frontLoaded ? rearLoaded / frontLoaded : 1;
}

function rollAxles({ spec, controls, front, rear }: Bicycle): void {
  demand.mass = spec.mass * (1 - spec.rearWeight);
  demand.stiffness =
    spec.frontStiffness * frontShare(spec, front.load / (1 - spec.rearWeight), rear.load / spec.rearWeight);
  demand.rolling = spec.rollingResistance * front.load;
  demand.drive = 0;
  rollAxle(front, spec, demand);

  const way = controls.reverse ? -1 : 1;
  const torque = motorTorque(
    spec,
    (way * (rear.speedAlong + rear.spin)) / spec.wheelRadius,
    controls.reverse,
  );
  demand.mass = spec.mass * spec.rearWeight;
  demand.stiffness = spec.rearStiffness;
  demand.rolling = spec.rollingResistance * rear.load;
  demand.drive = (way * controls.throttle * torque) / spec.wheelRadius;
  rollAxle(rear, spec, demand);
}

/** With both axles at their limit, any weight that moves forward would spin the car. */
function holdBalance({ spec, front, rear }: Bicycle): void {
  const rearGrip = rear.load * spec.gripAcross * demand.grip;
  const slip = Math.abs(rear.speedAcross) / Math.max(rear.speedAlong, demand.crawl);
  const rearAsked = spec.rearStiffness * rear.load * slip;
  const share = Math.min(BALANCE, (SLIDING * rearGrip) / rearAsked);
  const most = (share * rearGrip * rearArm(spec)) / frontArm(spec);
  // A front force against the slide is a correction, and is left alone.
  if (front.forceAcross * rear.speedAcross <= 0) front.forceAcross = clamp(front.forceAcross, -most, most);
}

function moveBody(car: Bicycle): void {
  const { spec, forwardX, forwardY } = car;
  const { dt } = demand;
  const drag = Math.min(0.5 * AIR_DENSITY * spec.dragArea * hypot(car.vx, car.vy), spec.mass / dt);
  car.yawRate += sumForces(car, drag) * dt;
  car.vx += (car.gLong * forwardX - car.gLat * forwardY) * dt;
  car.vy += (car.gLong * forwardY + car.gLat * forwardX) * dt;
  if (car.controls.throttle === 0 && hypot(car.vx, car.vy) / spec.wheelbase + Math.abs(car.yawRate) < CREEP) {
    car.vx = car.vy = car.yawRate = 0;
  }
  car.x += car.vx * dt;
  car.y += car.vy * dt;
  setHeading(car, car.heading + car.yawRate * dt);
}

function skidOf({ spin, speedAlong, speedAcross }: Axle): number {
  return clamp((6 * hypot(spin, speedAcross)) / (Math.abs(speedAlong) + 3) - 0.6, 0, 1);
}
