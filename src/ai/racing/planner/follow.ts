import { clamp, hypot, square } from '../../../math/scalar.ts';
import type { Car } from '../../../vehicles/car.ts';
import type { Controls } from '../../../vehicles/vehicle.ts';
import { handlingOf } from '../handling/of-car.ts';
import { bendSpeed } from '../limits.ts';
import type { CoursePlace } from '../line/course.ts';
import { createShift, type OffsetPath, shiftAt, shiftedCurvature, speedAt } from './path.ts';
import type { ReferenceLine } from './reference.ts';

/** The seconds in which a car closes on its path, and on its speed. */
const STEERING_SECONDS = { arcade: 0.2, bicycle: 0.35 };
const PEDAL_SECONDS = { arcade: 0.15, bicycle: 0.25 };
/** A car takes about this long to answer the wheel, so the driver turns in early. */
const LEAD_SECONDS = { arcade: 0.03, bicycle: 0.08 };

/** Scratch space, filled before each use. */
const shift = createShift();

/** The sine of the angle at which the car is crossing the course. */
export function crossing(car: Readonly<Car>, { alongX, alongY }: CoursePlace): number {
  const speed = hypot(car.vx, car.vy);
  if (car.speed < car.spec.width / handlingOf(car.spec).tempo)
    return car.forwardY * alongX - car.forwardX * alongY;
  return (car.vy * alongX - car.vx * alongY) / speed;
}

/** How far along its path a car aims. */
export function aimDistance({ spec, vx, vy }: Readonly<Car>, tempo: number): number {
  return 0.8 * spec.length + 2 * STEERING_SECONDS[spec.model] * tempo * hypot(vx, vy);
}

/**
 * The controls that keep a car on a path, at the speeds of the path and of `ease` times the reference, and at no
 * more than the acceleration `most`.
 */
export function follow(
  car: Readonly<Car>,
  reference: ReferenceLine,
  place: CoursePlace,
  path: OffsetPath | null,
  ease: number,
  most: number,
): Controls {
  const { course } = reference;
  const handling = handlingOf(car.spec);
  const { model } = car.spec;
  const speed = hypot(car.vx, car.vy);
  const along = path ? course.ahead(path.start, place.distance) : 0;

  // Take the path's own curvature, and enough more to be on the path at the aim.
  const lead = LEAD_SECONDS[model] * handling.tempo * speed;
  const bend = shiftedCurvature(
    course.read(course.curvature, place.distance + lead),
    shiftAt(path, along + lead, shift),
  );
  const { offset, slope } = shiftAt(path, along, shift);
  const stretch = slope === 0 ? 1 : 1 - offset * course.read(course.curvature, place.distance);
  const aim = aimDistance(car, handling.tempo);
  const heading = slope / hypot(stretch, slope) + clamp((offset - place.offset) / aim, -0.5, 0.5);
  const curvature = bend + (4 * (heading - crossing(car, place))) / aim;

  const soon = 2 * course.step;
  let target = ease * course.read(reference.speed, place.distance);
  let next = ease * course.read(reference.speed, place.distance + soon);
  if (path) {
    target = Math.min(target, speedAt(path, along));
    next = Math.min(next, speedAt(path, along + soon));
  }
  const gain = 1 / (PEDAL_SECONDS[model] * handling.tempo);
  let wanted = (square(next) - square(target)) / (2 * soon) + gain * (target - speed);

  // The pedals get the grip that the turn leaves.
  const limits = handling.limits[car.surface];
  const planned = reference.limits[car.surface];
  const cornering = planned.cornering(speed) > limits.cornering(speed) ? planned : limits;
  const asked = Math.abs(curvature * speed * speed) / cornering.cornering(speed);
  if (asked > 1.06) wanted = Math.min(wanted, gain * (1.03 * bendSpeed(cornering, curvature) - speed));
  const used = Math.min(1, asked);
  const traction = limits.traction(speed) * Math.sqrt(1.02 - used * used) * (1 - limits.pinch * used);
  const drag = limits.drag(speed);
  const push = Math.min(traction - drag, planned.motor(speed) - planned.drag(speed));
  // Braking for what is ahead must not cost it the bend.
  const spare = model === 'arcade' ? Infinity : limits.braking(speed) * Math.sqrt(1.03 - used * used);
  wanted = Math.min(wanted, Math.max(most, -spare - drag));
  const brakes = limits.braking(speed) * (model === 'arcade' ? 1.6 : Math.sqrt(1.15 - used * used));
  if (wanted < 0 && speed < (0.05 * car.spec.length) / handling.tempo)
    return { throttle: 0, brake: 1, steer: 0, reverse: false };
  return handling.controls(car, curvature, clamp(wanted, -brakes - drag, push));
}
