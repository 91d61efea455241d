import { lerp } from '../../../math/scalar.ts';
import { noseSwingOf, turnRadiusOf } from '../../../vehicles/limits.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import type { Track } from '../../../world/track/track.ts';
import type { Handling } from '../handling/handling.ts';
import { handlingOf } from '../handling/of-car.ts';
import { easedLimits } from '../limits.ts';
import type { Course } from './course.ts';
import { centreCourse, optimiseCourse } from './optimise.ts';
import { type RacingLine, withSpeeds } from './racing-line.ts';

/** How far a car's centre keeps from the barriers, in its own widths. An arcade car drifts, and so is wider. */
const CLEARANCE = { bicycle: 0.82, arcade: 1.3 };
/** The shares that a driver with no skill uses. Power differs more, because straights are the place to pass. */
const NOVICE = { grip: 0.93, power: 0.8 };
const MOST_REMEMBERED = 32;

export const clearanceOf = ({ model, width }: CarSpec): number => CLEARANCE[model] * width;

/** What a driver of some skill makes of a car's limits, if at best it would use a `share` of the grip. */
export function limitsForSkill(limits: Handling['limits'], skill: number, share: number): Handling['limits'] {
  const grip = share * lerp(NOVICE.grip, 1, skill);
  const power = lerp(NOVICE.power, 1, skill);
  const loose = 0.9 * Math.min(grip, 1);
  return {
    asphalt: easedLimits(limits.asphalt, grip, power),
    dirt: easedLimits(limits.dirt, loose, power),
    ice: easedLimits(limits.ice, loose, power),
  };
}

/** The courses of one track. Each is worked out once, and cars that are alike share it. */
export class Courses {
  private readonly lines = new Map<string, Course>();
  private middle?: Course;

  constructor(private readonly track: Track) {}

  get centre(): Course {
    return (this.middle ??= centreCourse(this.track));
  }

  /** The same way round for every driver of a car, at speeds that depend on skill and on what it lets itself use. */
  lineFor(spec: CarSpec, skill: number, usable: Handling): RacingLine {
    const { limits } = handlingOf(spec);
    const key = JSON.stringify(spec);
    let course = this.lines.get(key);
    if (!course) {
      if (this.lines.size === MOST_REMEMBERED) this.lines.delete(this.lines.keys().next().value!);
      const clearance = Math.min(clearanceOf(spec), 0.42 * this.track.width);
      const turning = { turnRadius: turnRadiusOf(spec), swing: noseSwingOf(spec) };
      course = optimiseCourse(this.track, clearance, limits.asphalt, turning) ?? this.centre;
      this.lines.set(key, course);
    }
    return withSpeeds(course, limitsForSkill(usable.limits, skill, 1));
  }
}
