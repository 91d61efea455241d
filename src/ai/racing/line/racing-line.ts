import type { Course } from './course.ts';
import { easedLimits, type Limits } from '../limits.ts';
import type { CarSurface } from '../../../vehicles/vehicle.ts';
import { lapTime, speedProfile } from './speed-profile.ts';

/** A course, and the speed at each of its points. */
export interface RacingLine {
  readonly course: Course;
  readonly speed: Float64Array;
  /** Of a flying lap at those speeds. */
  readonly lapTime: number;
  readonly limits: Readonly<Record<CarSurface, Limits>>;
}

/** Slipping tyres use up steering angle. So from this share of the lock on, a car gives up grip, and at the lock this much. */
const NEAR_LOCK = { from: 0.5, loss: 0.25 };

export function withSpeeds(
  course: Course,
  limits: RacingLine['limits'],
  surface: readonly CarSurface[] = course.surface,
): RacingLine {
  const speed = speedProfile(course.curvature, course.step, (index) => {
    const near =
      (Math.abs(course.curvature[index]) * course.turnRadius - NEAR_LOCK.from) / (1 - NEAR_LOCK.from);
    const usual = limits[surface[index]];
    return near > 0 ? easedLimits(usual, 1 - NEAR_LOCK.loss * near, 1) : usual;
  });
  return { course, speed, lapTime: lapTime(speed, course.step), limits };
}
