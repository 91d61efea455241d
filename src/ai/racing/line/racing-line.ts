import type { Course } from './course.ts';
import type { Limits } from '../limits.ts';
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

export function withSpeeds(course: Course, limits: RacingLine['limits']): RacingLine {
  const speed = speedProfile(course.curvature, course.step, (index) => limits[course.surface[index]]);
  return { course, speed, lapTime: lapTime(speed, course.step), limits };
}
