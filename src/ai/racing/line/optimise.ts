import type { Track } from '../../../world/track/track.ts';
import type { Limits } from '../limits.ts';
import { Course } from './course.ts';
import { Draft } from './draft.ts';
import { leastCurvature } from './least-curvature.ts';
import { leastTime } from './least-time.ts';

/** Control points closer than this gain only hundredths of a percent. */
const SPACING_IN_WIDTHS = 0.28;

/** The middle of the road, smoothed. */
export function centreCourse(track: Track): Course {
  return new Course(new Draft(track, 0, SPACING_IN_WIDTHS * track.width), track);
}

/**
 * The course of least curvature that keeps `clearance` from the barriers, and then, given limits, the one
 * of least lap time. If the second stage does not settle the first stands. Null if the road barely admits the
 * car, and neither settles.
 */
export function optimiseCourse(track: Track, clearance: number, limits?: Limits): Course | null {
  const spacing = SPACING_IN_WIDTHS * track.width;
  // Half as many control points will do for the first stage, unless the fit is tight.
  let draft = new Draft(track, clearance, 2 * spacing);
  if (!leastCurvature(draft)) {
    draft = new Draft(track, clearance, spacing);
    if (!leastCurvature(draft)) return null;
  }
  const smoothest = new Course(draft, track);
  if (!limits) return smoothest;
  draft.refine(spacing);
  return leastTime(draft, limits) ? new Course(draft, track) : smoothest;
}
