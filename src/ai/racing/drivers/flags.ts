import { clamp, hypot, lerp, square } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { around } from '../../../world/track/gates.ts';
import type { Flag, Gate } from '../../../world/track/parts.ts';
import type { Track } from '../../../world/track/track.ts';
import { limitsForSkill } from '../line/courses.ts';
import type { Course } from '../line/course.ts';
import { courseThrough } from '../line/optimise.ts';
import { racer } from '../planner/racer.ts';

/** The share of the grip that it counts on. An arcade car can always drift a little more. */
const GRIP = { arcade: 1.2, bicycle: 0.9 };
/** The share of the road's width that the way keeps from each barrier, wherever a flag stands. */
const VERGE = 0.22;
/** Where the road is narrow it keeps this many metres at full scale, since a drift swings the nose that far. */
const LEAST_VERGE = 2.8;
/** Smoothing pulls the way into a bend, by about this times the curvature and the square of the road's width. */
const SMOOTHING_CUT = 0.035;
/** A hairpin of less than this radius, in metres at full scale, is not cut: it would then be too tight for a car. */
const TIGHTEST_CUT = 7.5;

/**
 * Drives from flag to flag, and brakes in time for each. Read this one first.
 *
 * It only says where it would go on an empty road, and how much grip it dares to use. From those, `racer` works
 * out the speed for each bend (line/speed-profile.ts), steers and works the pedals (planner/follow.ts), and goes
 * round whatever is in the way (planner/planner.ts).
 */
export const flagsDriver = racer(({ track, car, handling, skill }) => ({
  course: wayByTheFlags(track),
  limits: limitsForSkill(handling.limits, skill, GRIP[car.spec.model]),
}));

const ways = new WeakMap<Track, Course>();

/** Joins the flags up and rounds off the corners. All cars on a track share the one way. */
function wayByTheFlags(track: Track): Course {
  if (!ways.has(track)) {
    const marks = marksOf(track);
    const hairpins = track.flags.filter(
      ({ curvature }) => Math.abs(curvature) * TIGHTEST_CUT * track.scale > 1,
    );
    const points = track.gates.map((gate) => {
      const { distance, length } = track.sections[gate.section];
      return withinVerges(
        gate,
        vergeAt(track, hairpins, gate),
        roundedOff(marks, gate.section + (gate.distance - distance) / length - 0.5),
      );
    });
    ways.set(track, courseThrough(track, points));
  }
  return ways.get(track)!;
}

/** A mark for each section: its flag or, on a straight, a point on the way from the last flag to the next. */
function marksOf(track: Track): Vec2[] {
  let next = 0;
  return track.sections.map(({ distance, length }, section) => {
    if (track.flags[next]?.section === section) return track.flags[next++];
    const [from, to] = [around(track.flags, next - 1), around(track.flags, next)];
    const middle = distance + length / 2;
    const share =
      track.wrap(middle - from.distance) / (track.wrap(to.distance - from.distance) || track.length);
    // A straight may curve a little, so this goes by how far each flag stands to the side of the road's middle.
    return track.pointAt(middle, lerp(offsetOf(track, from), offsetOf(track, to), share));
  });
}

function offsetOf(track: Track, { x, y, distance }: Flag): number {
  return track.follow({ cell: track.cellAt(distance), distance, offset: 0, height: 0 }, x, y).offset;
}

/** A cubic B-spline: at any place, a blend of the four nearest marks. It cuts a corner as a driver would. */
function roundedOff(marks: readonly Vec2[], place: number): Vec2 {
  const t = place - Math.floor(place);
  const u = 1 - t;
  const weights = [
    (u * u * u) / 6,
    2 / 3 - t * t * (1 - t / 2),
    2 / 3 - u * u * (1 - u / 2),
    (t * t * t) / 6,
  ];
  const point = { x: 0, y: 0 };
  weights.forEach((weight, step) => {
    const { x, y } = around(marks, Math.floor(place) - 1 + step);
    point.x += weight * x;
    point.y += weight * y;
  });
  return point;
}

/** Moves a point that is too near a barrier across the road. */
function withinVerges({ left, right }: Gate, verge: number, point: Vec2): Vec2 {
  const [acrossX, acrossY] = [right.x - left.x, right.y - left.y];
  const share =
    ((point.x - left.x) * acrossX + (point.y - left.y) * acrossY) / (square(acrossX) + square(acrossY));
  const move = clamp(share, verge, 1 - verge) - share;
  return { x: point.x + move * acrossX, y: point.y + move * acrossY };
}

/** The verge at a gate. It widens towards a tight hairpin, until the way is held to the middle of the road. */
function vergeAt(
  track: Track,
  hairpins: readonly Flag[],
  { distance, left, right, curvature }: Gate,
): number {
  const least = LEAST_VERGE * track.scale + SMOOTHING_CUT * square(track.width) * Math.abs(curvature);
  const usual = clamp(least / hypot(right.x - left.x, right.y - left.y), VERGE, 0.5);
  const away = hairpins.reduce(
    (least, hairpin) => Math.min(least, Math.abs(track.ahead(distance, hairpin.distance))),
    Infinity,
  );
  return lerp(0.5, usual, clamp(away / track.width - 1, 0, 3) / 3);
}
