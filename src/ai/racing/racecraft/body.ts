import { clamp, square } from '../../../math/scalar.ts';
import type { Car } from '../../../vehicles/car.ts';
import type { DriverView } from '../driver.ts';
import { handlingOf } from '../handling/handling.ts';
import { type Course, createCoursePlace } from '../line/course.ts';

/** A car as seen along a course. */
export interface Body {
  car: Readonly<Car>;
  distance: number;
  offset: number;
  speed: number;
  /** Its speed across the course. */
  drift: number;
  halfLength: number;
  halfWidth: number;
  /** The braking that it can count on, and how far that takes to stop it. */
  slowing: number;
  stopping: number;
}

/** Gaps are judged on this share of the brakes, since some grip may be needed to turn. */
const BRAKING = 0.65;
const MOST_WATCHED = 10;

export function bodyOf(car: Readonly<Car>, course: Course): Body {
  const { distance, offset, alongX, alongY } = course.locate(car, createCoursePlace());
  const along = Math.abs(car.forwardX * alongX + car.forwardY * alongY);
  const across = Math.abs(car.forwardY * alongX - car.forwardX * alongY);
  const { length, width } = car.spec;
  // On the inside of a bend a car covers more of the course than it does of the ground.
  const stretch = 1 / clamp(1 - offset * course.read(course.curvature, distance), 0.5, 1);
  const speed = stretch * Math.max(0, car.vx * alongX + car.vy * alongY);
  const limits = handlingOf(car.spec).limits[car.surface];
  const mean = Math.max(speed / 2, limits.topSpeed / 10);
  const slowing = BRAKING * (limits.braking(mean) + limits.drag(mean));
  return {
    car,
    distance,
    offset,
    speed,
    drift: car.vy * alongX - car.vx * alongY,
    halfLength: (stretch * (length * along + width * across)) / 2,
    halfWidth: (length * across + width * along) / 2,
    slowing,
    stopping: square(speed) / (2 * slowing),
  };
}

/** The cars that could matter, nearest first. They are found along the track, so none is on another level. */
export function bodiesNear({ car, cars, track, handling }: DriverView, course: Course, me: Body): Body[] {
  const sight = 1.2 * me.stopping + 1.5 * me.speed * handling.tempo + 10 * car.spec.length;
  const found: { other: Readonly<Car>; away: number }[] = [];
  for (const other of cars) {
    const ahead = track.ahead(car.place.distance, other.place.distance);
    if (other !== car && ahead < sight && ahead > -sight / 2) found.push({ other, away: Math.abs(ahead) });
  }
  return found
    .sort((a, b) => a.away - b.away)
    .filter(({ other }, rank) => rank < MOST_WATCHED || other.speed < me.speed / 2)
    .slice(0, 2 * MOST_WATCHED)
    .map(({ other }) => bodyOf(other, course));
}

/** Holds the speed from which a car could stop within `gap` of where its rival could. */
export function followingAcceleration(me: Body, rival: Body, gap: number): number {
  const { slowing, speed } = me;
  const safe = Math.sqrt(
    Math.max(0, 2 * slowing * gap + square(rival.speed) * Math.min(1, slowing / rival.slowing)),
  );
  const change =
    (slowing * (rival.speed - speed) + rival.speed * Math.min(0, rival.car.gLong)) /
    Math.max(safe, speed, 1e-9);
  return change + (3 / handlingOf(me.car.spec).tempo) * (safe - speed) - (safe === 0 ? slowing : 0);
}

/** Whether a car could take the bends to come on this share of its grip, and so has some for leaving room. */
export function hasGripInHand(
  course: Course,
  { car, speed, distance, slowing, stopping }: Body,
  share: number,
): boolean {
  const { limits, tempo } = handlingOf(car.spec);
  const cornering = share * limits[car.surface].cornering(speed);
  const notice = 0.5 * speed * tempo;
  const stride = Math.max(car.spec.length, course.step);
  for (let ahead = 0; ahead < Math.min(notice + stopping, course.length); ahead += stride) {
    const squared = square(speed) - 2 * slowing * Math.max(0, ahead - notice);
    if (squared * Math.abs(course.read(course.curvature, distance + ahead)) > cornering) return false;
  }
  return true;
}

/** A reflex that needs no course, for where measuring along one misleads, as in a hairpin or a jam. */
export function isAboutToTouch(car: Readonly<Car>, other: Readonly<Car>): boolean {
  const { tempo, tightest } = handlingOf(car.spec);
  const soon = 0.35 * tempo;
  // A car at rest looks at where its first few inches would take it.
  const creep = Math.max(0, 0.08 * car.spec.length - car.speed * soon);
  const swerve = car.controls.steer * tightest * creep * car.spec.length * 0.5;
  const x = other.x - car.x + (other.vx - car.vx) * soon - creep * car.forwardX + swerve * car.forwardY;
  const y = other.y - car.y + (other.vy - car.vy) * soon - creep * car.forwardY - swerve * car.forwardX;
  return (
    x * car.forwardX + y * car.forwardY > 0 &&
    overlapsOnAxesOf(car, other, x, y) &&
    overlapsOnAxesOf(other, car, x, y)
  );
}

function overlapsOnAxesOf(
  { forwardX, forwardY, spec }: Readonly<Car>,
  other: Readonly<Car>,
  x: number,
  y: number,
): boolean {
  const along = Math.abs(forwardX * other.forwardX + forwardY * other.forwardY);
  const across = Math.abs(forwardX * other.forwardY - forwardY * other.forwardX);
  const { length, width } = other.spec;
  const margin = 0.1 * spec.width;
  return (
    Math.abs(x * forwardX + y * forwardY) < margin + (spec.length + length * along + width * across) / 2 &&
    Math.abs(y * forwardX - x * forwardY) < margin + (spec.width + length * across + width * along) / 2
  );
}
