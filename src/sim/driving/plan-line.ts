import * as z from 'zod';
import { handlingOf } from '../../ai/racing/handling/handling.ts';
import { DEFAULT_POINT_MASS, pointMassLimits } from '../../ai/racing/limits.ts';
import { optimiseCourse } from '../../ai/racing/line/optimise.ts';
import { type RacingLine, withSpeeds } from '../../ai/racing/line/racing-line.ts';
import { distance } from '../../math/vector.ts';
import type { CarSpec } from '../../vehicles/specs.ts';
import { InputError } from '../../world/input-error.ts';
import type { Track } from '../../world/track/track.ts';
import { MAX_MAGNITUDE } from '../fields.ts';
import { validate } from '../validate.ts';

/** Of the point mass, at full scale. */
const DEFAULT_WIDTH = 1.5;

const limit = z.number().min(1e-3).max(MAX_MAGNITUDE).optional();
const optionsSchema = z.strictObject({
  /** The line keeps half of this from each barrier. */
  width: z.number().min(0).max(MAX_MAGNITUDE).optional(),
  grip: limit,
  drive: limit,
  topSpeed: limit,
  /** Stop at the line of least curvature. */
  quick: z.boolean().optional(),
});

/** With `car`, its width and limits stand in for those of the point mass. */
export type LineOptions = z.input<typeof optionsSchema> & { car?: CarSpec };

/** The fastest way round a track, and the speeds on it. */
export function racingLine(track: Track, { car, ...options }: LineOptions = {}): RacingLine {
  const {
    width = car?.width ?? DEFAULT_WIDTH * track.scale,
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
  const course = optimiseCourse(track, width / 2, quick ? undefined : limits.asphalt);
  if (!course) throw new InputError(`no smooth line was found for a width of ${width} m; try a smaller one`);
  return withSpeeds(course, limits);
}
