import { pow } from '../math/exponential.ts';
import { clamp, hypot, lerp } from '../math/scalar.ts';
import { cos, sin, TAU } from '../math/trig.ts';
import type { ArcadeSpec } from './specs.ts';
import { readSpeed, setHeading, type Vehicle } from './vehicle.ts';

/** Frictions are given for a step of this many a second. */
export const FRICTION_RATE = 60;
/** Friction alone never quite stops a car, so one slower than this many lengths a second is at rest. */
const CREEP = 0.01;
const DRAWN_LOCK = 0.5;

/** The five steps of the arcade model: turn, accelerate, rub, align, move. */
export function stepArcade(car: Vehicle<ArcadeSpec>, dt: number): void {
  const { spec, controls, vx, vy } = car;
  const grip = car.surface === 'ice' ? spec.iceGrip : 1;
  const backing = controls.reverse && car.speed <= 0;

  car.yawRate = (backing ? -controls.steer : controls.steer) * spec.turnRate;
  setHeading(car, car.heading + car.yawRate * dt);

  const push = controls.throttle * spec.acceleration * grip * (controls.reverse ? -spec.reverseShare : 1);
  const gained = push * pushingTime(spec.friction, dt);
  car.vx += car.forwardX * gained;
  car.vy += car.forwardY * gained;

  applyFriction(car, grip, dt);
  alignVelocity(car, backing ? -1 : 1, Math.min(Math.PI, spec.alignment * grip * dt));

  car.x += car.vx * dt;
  car.y += car.vy * dt;

  readSpeed(car);
  car.gLong = ((car.vx - vx) * car.forwardX + (car.vy - vy) * car.forwardY) / dt;
  car.gLat = ((car.vy - vy) * car.forwardX - (car.vx - vx) * car.forwardY) / dt;
  car.steerAngle = controls.steer * DRAWN_LOCK;
  car.skid =
    clamp(2 * Math.abs(car.slipAngle) - 0.3, 0, 1) * Math.min(1, hypot(car.vx, car.vy) / spec.length);
}

/** Just `dt` at 60 Hz. At other rates it differs slightly, so that the top speed does not. */
function pushingTime(friction: number, dt: number): number {
  if (friction === 1) return dt;
  return (1 / pow(friction, dt * FRICTION_RATE) - 1) / (1 / friction - 1) / FRICTION_RATE;
}

function applyFriction(car: Vehicle<ArcadeSpec>, grip: number, dt: number): void {
  const { spec, controls, surface } = car;
  const rolling =
    surface === 'asphalt' ? spec.friction : surface === 'dirt' ? spec.dirtFriction : spec.iceFriction;
  const friction = lerp(rolling, Math.min(rolling, spec.brakeFriction), controls.brake * grip);
  const speed = hypot(car.vx, car.vy);
  let kept = pow(friction, dt * FRICTION_RATE);
  if (spec.speedCap > 0 && speed * kept > spec.speedCap) kept = spec.speedCap / speed;
  if (controls.throttle === 0 && speed < CREEP * spec.length) kept = 0;
  car.vx *= kept;
  car.vy *= kept;
}

/** Swings the velocity toward the nose, or the tail, and never past it: that would make the car shiver. */
function alignVelocity(car: Vehicle, way: number, step: number): void {
  const { vx, vy } = car;
  const towardX = way * car.forwardX;
  const towardY = way * car.forwardY;
  const speed = hypot(vx, vy);
  const cosine = cos(step);
  if (vx * towardX + vy * towardY >= speed * cosine) {
    car.vx = towardX * speed;
    car.vy = towardY * speed;
  } else {
    const sine = vx * towardY - vy * towardX >= 0 ? sin(step) : -sin(step);
    car.vx = vx * cosine - vy * sine;
    car.vy = vx * sine + vy * cosine;
  }
}

/**
 * Picks among 16 directions, clockwise from +x. Four drawings cover a quarter turn: draw `frame`, turned
 * clockwise by `quarterTurns`.
 */
export function spriteFor(heading: number): { direction: number; frame: number; quarterTurns: number } {
  const direction = Math.floor((heading * 16) / TAU + 0.5) & 15;
  return { direction, frame: direction % 4, quarterTurns: direction >> 2 };
}
