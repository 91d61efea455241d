import { clamp, square } from '../../../math/scalar.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import { type Detour, KNOTS, type Shift, shiftAt, shiftedCurvature } from './detour.ts';
import type { DriverView } from '../driver.ts';
import { bendSpeed, speedBefore } from '../limits.ts';
import type { Course } from '../line/course.ts';

import type { RacingLine } from '../line/racing-line.ts';
import { type Bound, clearanceInTraffic, limitOf } from './bound.ts';
import { Wishes } from './wishes.ts';

/** The cost is in squared sideways acceleration. These say what gives way first when not all can be had. */
const WEIGHT = {
  comfort: 6,
  passing: 6,
  rival: 300,
  grip: 600,
  barrier: 5000,
  start: 1e6,
};
/** Roughly the seconds that a car takes to drift back to the line, and to wind on the steering. */
const RETURN_SECONDS = 0.9;
const STEERING_SECONDS = 0.3;

/** Off the line the plan may change at any moment, so a car keeps some grip in hand. */

const GRIP_IN_HAND = 0.14;

// What neighbouring offsets make of the spline and its derivatives, in units of the knots' spacing.
const OFFSET = Float64Array.of(1 / 6, 2 / 3, 1 / 6);
const SLOPE = Float64Array.of(-1 / 2, 0, 1 / 2);
const BEND = Float64Array.of(1, -2, 1);
const JERK = Float64Array.of(-1, 3, -3, 1);

/** Scratch space, emptied before each use. */
const wishes = new Wishes(KNOTS, JERK.length);

/** Bends the line, as gently as it can, from where the car is to within the barriers and the bounds. */
export function planDetour(view: DriverView, start: number, from: Shift, bounds: readonly Bound[]): Detour {
  const wanted = reshape(view, start, from, bounds, 1);
  const isTooFast = ({ speeds }: Detour): boolean => view.car.speed > 1.02 * speeds[0];
  if (bounds.length === 0 || !isTooFast(wanted)) return wanted;
  // It is too late to make that turn. Brake for it, but meanwhile keep to a path that the tyres can hold.
  let held = reshape(view, start, from, bounds, 0.02);
  if (isTooFast(held)) held = reshape(view, start, from, [], 0);
  return { ...held, speeds: held.speeds.map((speed, knot) => Math.min(speed, wanted.speeds[knot])) };
}

/** `heed` scales the weight of the bounds. */
function reshape(
  view: DriverView,
  start: number,
  from: Shift,
  bounds: readonly Bound[],
  heed: number,
): Detour {
  const { car, handling, line } = view;
  const { course } = line;
  const { tempo } = handling;
  const { length, width } = car.spec;
  const limits = handling.limits[car.surface];
  const speed = Math.max(car.speed, (0.8 * length) / tempo);
  const stopping = square(speed) / (2 * (limits.braking(speed / 2) + limits.drag(speed / 2)));
  const spacing = Math.max(0.4 * length, (Math.max(1.4 * stopping, 3 * speed * tempo) + 6 * length) / KNOTS);
  const toBend = square(spacing);
  const firmness = 1 / square(square(RETURN_SECONDS * tempo));
  const jerkWeight = square(STEERING_SECONDS * tempo * square(speed / spacing) * (speed / spacing));
  const motor = limits.motor(speed);

  wishes.clear();
  wishes.equal(0, OFFSET, from.offset, WEIGHT.start * firmness);
  wishes.equal(0, SLOPE, from.slope * spacing, WEIGHT.start * firmness);
  wishes.equal(0, BEND, from.bend * toBend, 2 * jerkWeight);
  // A car that is already too near a barrier or a rival is eased away, not flung.
  const trespass =
    from.offset -
    clamp(from.offset, -roomAt(course, -1, start, 0, car.spec), roomAt(course, 1, start, 0, car.spec));
  const intrusions = bounds.map((bound) =>
    bound.from > 0 ? 0 : Math.max(0, bound.side * (limitOf(course, bound, start) - from.offset)),
  );

  for (let knot = 0; knot < KNOTS - 2; knot++) {
    const ahead = knot * spacing;
    const distance = start + ahead;
    const curvature = course.read(course.curvature, distance);
    const hoped = Math.min(course.read(line.speed, distance), Math.sqrt(square(speed) + motor * ahead));
    const slowest = Math.min(hoped, speed * Math.sqrt(Math.max(0.01, 1 - (0.3 * ahead) / stopping)));
    const comfortable = Math.max(
      Math.abs(curvature),
      line.limits[car.surface].cornering(hoped) / square(hoped),
    );
    const possible = Math.min(
      0.9 * handling.tightest,
      Math.max(comfortable, (0.9 * limits.cornering(slowest)) / square(slowest)),
    );
    if (knot < KNOTS - 3) wishes.equal(knot, JERK, 0, jerkWeight);
    wishes.equal(knot, BEND, 0, square(square(hoped) / toBend));
    // A car that is slow or far from the line does not dart back to it.
    const haste =
      square(square(Math.min(1, (hoped * tempo) / (5 * length)))) *
      Math.min(1, width / Math.abs(from.offset));
    wishes.equal(knot, OFFSET, 0, haste * firmness);
    wishes.between(
      knot,
      BEND,
      (-comfortable - curvature) * toBend,
      (comfortable - curvature) * toBend,
      WEIGHT.comfort * square(square(hoped) / toBend),
    );
    wishes.between(
      knot,
      BEND,
      (-possible - curvature) * toBend,
      (possible - curvature) * toBend,
      WEIGHT.grip * square(limits.cornering(hoped) / possible / toBend),
    );
    if (knot === 0) continue;

    const fading = Math.max(0, 1 - ahead / (speed * tempo));
    const left = Math.min(0, trespass * fading) - roomAt(course, -1, distance, spacing, car.spec);
    const right = Math.max(0, trespass * fading) + roomAt(course, 1, distance, spacing, car.spec);
    wishes.between(knot, OFFSET, left, right, WEIGHT.barrier * firmness);
    for (let index = 0; index < bounds.length; index++) {
      const bound = bounds[index];
      if (ahead < bound.from - spacing || ahead > bound.to + spacing) continue;
      const limit = clamp(
        limitOf(course, bound, distance) - bound.side * intrusions[index] * fading,
        left,
        right,
      );
      const weight = heed * firmness * (bound.firm ? WEIGHT.rival : WEIGHT.passing);
      wishes.between(
        knot,
        OFFSET,
        bound.side > 0 ? limit : -Infinity,
        bound.side > 0 ? Infinity : limit,
        weight,
      );
    }
  }
  const offsets = wishes.grant();
  const detour = { start, spacing, offsets, speeds: offsets.slice(2) };
  setSpeeds(detour, line, width);
  return detour;
}

/** How far a car's centre may go to one side of the course, anywhere in a stretch. */
function roomAt(course: Course, side: number, distance: number, stretch: number, spec: CarSpec): number {
  const column = side > 0 ? course.right : course.left;
  const first = course.indexAt(distance - stretch / 2);
  const clearance = clearanceInTraffic(spec);
  let room = Infinity;
  for (let step = 0; step <= stretch / course.step + 1; step++) {
    const here = column[(first + step) % course.count];
    // A barrier that runs aslant the course is nearer than it measures across.
    const slant = Math.min(1, square((column[(first + step + 1) % course.count] - here) / course.step));
    room = Math.min(room, here - clearance * (1 + slant / 2));
  }
  const inward = side * course.read(course.curvature, distance);
  room -= (Math.abs(inward) * square(spec.length)) / 8;
  // Near the centre of a bend, offsets from it stop making sense.
  return clamp(room, 0, inward > 0 ? 0.6 / inward : Infinity);
}

function setSpeeds(detour: Detour, { course, speed, limits }: RacingLine, width: number): void {
  const { start, spacing, speeds } = detour;
  const shift = { offset: 0, slope: 0, bend: 0 };
  let later = 0;
  for (let knot = speeds.length - 1; knot >= 0; knot--) {
    const distance = start + knot * spacing;
    const here = limits[course.surface[course.indexAt(distance)]];
    const bend = course.read(course.curvature, distance);
    const curvature = shiftedCurvature(bend, shiftAt(detour, knot * spacing, shift));
    const ground = spacing * Math.max(0.25, 1 - bend * shift.offset);
    const braked =
      knot === speeds.length - 1
        ? course.read(speed, distance)
        : speedBefore(here, speeds[knot + 1], (later + curvature) / 2, ground);
    const caution = 1 + GRIP_IN_HAND * Math.min(1, (1.5 * Math.abs(shift.offset)) / width);
    speeds[knot] = Math.min(braked, bendSpeed(here, curvature * caution));
    later = curvature;
  }
}
