import type { Vec2 } from '../../../math/vector.ts';
import type { Track } from '../../../world/track/track.ts';
import type { Limits } from '../limits.ts';
import { Course } from './course.ts';
import { LineDraft } from './draft.ts';
import { leastCurvature } from './least-curvature.ts';
import { leastTime } from './least-time.ts';

/** Control points closer than this gain only hundredths of a percent. */
const SPACING_IN_WIDTHS = 0.28;

/** The middle of the road, smoothed. */
export function centreCourse(track: Track): Course {
  return new Course(new LineDraft(track, 0, SPACING_IN_WIDTHS * track.width), track);
}

/** A smooth course through a point by each of the track's gates. */
export function courseThrough(track: Track, points: readonly Vec2[]): Course {
  return new Course(new LineDraft(track, 0, SPACING_IN_WIDTHS * track.width, points), track);
}

/** What binds a car in the tightest bends. `LineDraft` says what each is. */
export type Turning = Pick<LineDraft, 'turnRadius' | 'swing'>;

const NIMBLE: Turning = { turnRadius: 0, swing: 0 };
/** A bend that needs the whole lock leaves none to correct with. These shares of each need are tried in turn. */
const ATTEMPTS: Turning[] = [
  { turnRadius: 1.15, swing: 1 },
  { turnRadius: 1.04, swing: 0.6 },
  { turnRadius: 1.02, swing: 0 },
];

/** The index of the point where a course bends most, if it is tighter there than `radius`, or else -1. */
export function tooTightAt({ curvature }: Course, radius: number): number {
  const sharpest = curvature.reduce(
    (most, bend, index) => (Math.abs(bend) > Math.abs(curvature[most]) ? index : most),
    0,
  );
  return Math.abs(curvature[sharpest]) * radius > 1 ? sharpest : -1;
}

/**
 * The course of least curvature that keeps `clearance` from the barriers, and then, given limits, the one
 * of least lap time. It bends no tighter than `turnRadius` unless the road forces it to. Null if the road barely
 * admits the car, and no course settles.
 */
export function optimiseCourse(
  track: Track,
  clearance: number,
  limits?: Limits,
  { turnRadius, swing }: Turning = NIMBLE,
): Course | null {
  // Few roads test the lock, and the rest are solved faster without it.
  const free = settle(track, clearance, limits, NIMBLE);
  if (!free || tooTightAt(free, ATTEMPTS.at(-1)!.turnRadius * turnRadius) < 0) return free;
  for (const share of ATTEMPTS) {
    const course = settle(track, clearance, limits, {
      turnRadius: share.turnRadius * turnRadius,
      swing: share.swing * swing,
    });
    if (course && tooTightAt(course, turnRadius) < 0) return course;
  }
  return free;
}

/** If the second stage does not settle, the first stands. */
function settle(
  track: Track,
  clearance: number,
  limits: Limits | undefined,
  turning: Turning,
): Course | null {
  const spacing = SPACING_IN_WIDTHS * track.width;
  // Half as many control points will do for the first stage, unless the fit is tight.
  for (const coarse of turning.turnRadius > 0 ? [spacing] : [2 * spacing, spacing]) {
    const draft = Object.assign(new LineDraft(track, clearance, coarse), turning);
    if (!leastCurvature(draft)) continue;
    const smoothest = new Course(draft, track);
    if (!limits) return smoothest;
    draft.refine(spacing);
    return leastTime(draft, limits) ? new Course(draft, track) : smoothest;
  }
  return null;
}
