import * as z from 'zod/mini';
import { handlingOf } from '../../ai/racing/handling/of-car.ts';
import { DEFAULT_POINT_MASS, pointMassLimits } from '../../ai/racing/limits.ts';
import { optimiseCourse, tooTightAt } from '../../ai/racing/line/optimise.ts';
import { type RacingLine, withSpeeds } from '../../ai/racing/line/racing-line.ts';
import { distance } from '../../math/vector.ts';
import { turnRadiusOf } from '../../vehicles/limits.ts';
import type { CarSpec } from '../../vehicles/specs.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import { MAX_MAGNITUDE, number, optional } from '../fields.ts';
import { validate } from '../validate.ts';

/** Of the point mass, at full scale. */
const DEFAULT_WIDTH = 1.5;

const limit = optional(number(1e-3, MAX_MAGNITUDE));
const optionsSchema = z.strictObject({
  /** The line keeps half of this from each barrier. */
  width: optional(number(0, MAX_MAGNITUDE)),
  /** The line bends no tighter than this. */
  turnRadius: optional(number(0, MAX_MAGNITUDE)),
  grip: limit,
  drive: limit,
  topSpeed: limit,
  /** Stop at the line of least curvature. */
  quick: optional(z.boolean()),
});

/** With `car`, its width, steering lock and limits stand in for those of the point mass. */
export type LineOptions = z.input<typeof optionsSchema> & { car?: CarSpec };

/** The fastest way round a track, and the speeds on it. */
export function racingLine(track: Track, { car, ...options }: LineOptions = {}): RacingLine {
  const {
    width = car?.width ?? DEFAULT_WIDTH * track.scale,
    turnRadius = car ? turnRadiusOf(car) : 0,
    quick,
    ...given
  } = validate(optionsSchema, options);
  const {
    grip = DEFAULT_POINT_MASS.grip,
    drive = DEFAULT_POINT_MASS.drive,
    topSpeed = DEFAULT_POINT_MASS.topSpeed,
  } = given;
  if (car && Object.values(given).some((value) => value !== undefined)) {
    throw new InputError('a car has its own grip, drive and top speed; give either the car or those');
  }
  const narrow = track.gates.find(({ left, right }) => distance(left, right) <= width);
  if (narrow) {
    const found = distance(narrow.left, narrow.right).toFixed(2);
    throw new InputError(
      `a width of ${width} m does not fit: ${narrow.distance.toFixed(0)} m into the lap the road is ${found} m wide`,
    );
  }
  const asphalt = pointMassLimits({ grip, drive, topSpeed });
  const limits = car ? handlingOf(car).limits : { asphalt, dirt: asphalt, ice: asphalt };
  const course = optimiseCourse(track, width / 2, quick ? undefined : limits.asphalt, {
    turnRadius,
    swing: 0,
  });
  if (!course) throw new InputError(`no smooth line was found for a width of ${width} m; try a smaller one`);
  const tight = tooTightAt(course, turnRadius);
  if (tight >= 0) {
    throw new InputError(
      `no line was found for a turning radius of ${Number(turnRadius.toPrecision(3))} m: the bend about ` +
        `${((tight / course.count) * track.length).toFixed(0)} m into the lap is too tight`,
    );
  }
  return withSpeeds(course, limits);
}
