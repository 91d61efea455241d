import { clamp } from '../../../math/scalar.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import type { Course } from '../line/course.ts';
import { clearanceOf } from '../line/courses.ts';

/** A stretch, counted from the car, in which it must keep to one side of a line that runs with the road. */
export interface Bound {
  from: number;
  to: number;
  /** 1 if the car must keep to the right of the line, -1 to the left. */
  side: number;
  /** Where the line runs, from 0 at the left of the road to 1 at the right. */
  lane: number;
  /** How far the car's centre keeps from it. */
  berth: number;
  /** The line is moved in where it would leave less road than this on each side. */
  leaveLeft: number;
  leaveRight: number;
  /** False if it is only a wish to get by, which is not worth a swerve. */
  firm: boolean;
}

/** Among other cars a driver keeps further from the barriers than on the racing line. */
export const clearanceInTraffic = (spec: CarSpec): number => 1.15 * clearanceOf(spec);

/** The offset, at a distance along the course, past which a bound does not let the car's centre go. */
export function limitOf(
  course: Course,
  { lane, side, berth, leaveLeft, leaveRight }: Bound,
  distance: number,
): number {
  const left = course.read(course.left, distance);
  const across = left + course.read(course.right, distance);
  const fit = Math.min(1, across / (leaveLeft + leaveRight));
  return clamp(lane * across, fit * leaveLeft, across - fit * leaveRight) - left + side * berth;
}

export function laneOf(course: Course, distance: number, offset: number): number {
  const left = course.read(course.left, distance);
  return (left + offset) / (left + course.read(course.right, distance));
}
