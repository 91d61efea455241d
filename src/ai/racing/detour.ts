import { clamp, square } from '../../math/scalar.ts';
import { bendSpeed, speedBefore } from './limits.ts';
import type { DriverView } from './driver.ts';
import type { RacingLine } from './line/racing-line.ts';
import { RingSystem } from './line/ring-system.ts';
import { type Bound, limitOf } from './traffic.ts';
const T = (globalThis as unknown as { T: Record<string, number> }).T ?? {};

/** A way off the racing line and back to it: a cubic B-spline of offsets, and the speeds along it. */
export interface Detour {
  /** The distance along the course at which it starts, which is that of knot 1. */
  start: number;
  spacing: number;
  offsets: number[];
  speeds: number[];
}

/** An offset from the line, and how it changes with distance. */
export interface Shift {
  offset: number;
  slope: number;
  bend: number;
}

const KNOTS = 36;
const ROUNDS = 8;
/** The cost is in squared sideways acceleration. These say what gives way first when not all can be had. */
const WEIGHT = { comfort: T.wc ?? 6, rival: T.wr ?? 300, grip: T.wg ?? 600, barrier: 5000, start: 1e6 };
/** Roughly the seconds that a car takes to drift back to the line. */
const RETURN_SECONDS = T.ret ?? 0.9;

export function shiftAt(
  detour: Detour | null,
  ahead: number,
  out: Shift = { offset: 0, slope: 0, bend: 0 },
): Shift {
  if (!detour) {
    out.offset = out.slope = out.bend = 0;
    return out;
  }
  const { offsets, spacing } = detour;
  const place = clamp(ahead / spacing, 0, KNOTS - 3.001);
  const knot = Math.floor(place);
  const t = place - knot;
  const near = offsets[knot] - 2 * offsets[knot + 1] + offsets[knot + 2];
  const change = offsets[knot + 1] - 2 * offsets[knot + 2] + offsets[knot + 3] - near;
  const slope = (offsets[knot + 2] - offsets[knot]) / 2;
  out.offset = offsets[knot + 1] + near / 6 + t * (slope + t * (near / 2 + (t * change) / 6));
  out.slope = (slope + t * (near + (t * change) / 2)) / spacing;
  out.bend = (near + t * change) / square(spacing);
  return out;
}

export function detourSpeedAt({ speeds, spacing }: Detour, ahead: number): number {
  const place = clamp(ahead / spacing + 1, 1, KNOTS - 2.001);
  const knot = Math.floor(place);
  return speeds[knot] + (speeds[knot + 1] - speeds[knot]) * (place - knot);
}

/** The curvature of a path that is shifted from a course of this curvature. */
export function shiftedCurvature(curvature: number, { offset, slope, bend }: Shift): number {
  const along = Math.max(0.25, 1 - curvature * offset);
  const squared = along * along + slope * slope;
  return (curvature * (squared + slope * slope) + along * bend) / (squared * Math.sqrt(squared));
}

/** A wish that a weighted sum of three neighbouring offsets should lie between two values. */
interface Wish {
  knot: number;
  sides: number;
  middle: number;
  low: number;
  high: number;
  weight: number;
  /** The end that it is being held to, or NaN. */
  held: number;
}

/** Bends the line, as gently as it can, from where the car is to within the barriers and the bounds. */
export function planDetour(
  view: DriverView,
  line: RacingLine,
  start: number,
  from: Shift,
  bounds: readonly Bound[],
): Detour {
  const { car, handling } = view;
  const { course } = line;
  const { length, width } = car.spec;
  const limits = handling.limits[car.surface];
  const speed = Math.max(car.speed, (0.8 * length) / handling.tempo);
  const stopping = square(speed) / (limits.braking(speed / 2) + limits.drag(speed / 2));
  const spacing = Math.max(
    0.4 * length,
    (Math.max(stopping * 0.7, 3 * speed * handling.tempo) + 6 * length) / KNOTS,
  );
  const wishes: Wish[] = [];
  const firmness = 1 / square(square(RETURN_SECONDS * handling.tempo));
  for (let knot = 1; knot < KNOTS - 1; knot++) {
    const ahead = (knot - 1) * spacing;
    const distance = start + ahead;
    const curvature = course.read(course.curvature, distance);
    const hoped = Math.min(
      course.read(line.speed, distance),
      Math.sqrt(square(speed) + limits.motor(speed) * ahead),
    );
    const slowest = Math.min(hoped, speed * Math.sqrt(Math.max(0.01, 1 - (1.4 * ahead) / stopping)));
    const turn = (least: number, most: number, weight: number): void => {
      const sides = 1 / square(spacing);
      wishes.push({
        knot,
        sides,
        middle: square(curvature) - 2 * sides,
        low: least,
        high: most,
        weight,
        held: NaN,
      });
    };
    const keep = (low: number, high: number, weight: number): void => {
      wishes.push({ knot, sides: 1 / 6, middle: 2 / 3, low, high, weight: weight * firmness, held: NaN });
    };
    const comfortable = Math.max(
      Math.abs(curvature),
      line.limits[car.surface].cornering(hoped) / square(hoped),
    );
    const possible = Math.max(
      comfortable,
      Math.min(handling.tightest, limits.cornering(slowest) / square(slowest)),
    );
    turn(0, 0, square(square(Math.max(hoped, ((T.vmin ?? 5) * length) / handling.tempo))));
    turn(-comfortable - curvature, comfortable - curvature, WEIGHT.comfort * square(square(hoped)));
    const tightest = Math.min(possible, 0.9 * handling.tightest);
    turn(
      -tightest - curvature,
      tightest - curvature,
      WEIGHT.grip * square(limits.cornering(hoped) / tightest),
    );
    keep(0, 0, width / Math.max(width, Math.abs(from.offset)));
    if (knot === 1) continue;
    const margin = (T.margin ?? 0.8) * width + (Math.abs(curvature) * square(length)) / 8;
    const inside = 0.6 / (Math.abs(curvature) + 1e-9);
    const left = Math.max(
      0,
      Math.min(course.read(course.left, distance) - margin, curvature < 0 ? inside : Infinity),
    );
    const right = Math.max(
      0,
      Math.min(course.read(course.right, distance) - margin, curvature > 0 ? inside : Infinity),
    );
    // A car that is already inside the margin is eased out of it.
    const lingering = from.offset * Math.max(0, 1 - ahead / (speed * handling.tempo));
    keep(Math.min(-left, lingering), Math.max(right, lingering), WEIGHT.barrier);
    let low = -Infinity;
    let high = Infinity;
    for (const bound of bounds) {
      if (ahead < bound.from - spacing || ahead > bound.to + spacing) continue;
      if (bound.side > 0) low = Math.max(low, Math.min(right, limitOf(course, bound, distance)));
      else high = Math.min(high, Math.max(-left, limitOf(course, bound, distance)));
    }
    if (low > high) low = high = (low + high) / 2;
    if (high - low < Infinity || low > -Infinity || high < Infinity) keep(low, high, WEIGHT.rival);
  }
  const offsets = grant(wishes, from.offset, from.slope * spacing, WEIGHT.start * firmness);
  const detour = { start, spacing, offsets, speeds: offsets.map(() => 0) };
  setSpeeds(detour, line);
  return detour;
}

/** Least squares, over and over, each time with the wishes that the last answer broke. */
function grant(wishes: readonly Wish[], offset: number, rise: number, startWeight: number): number[] {
  const system = new RingSystem(KNOTS, 3);
  const { vector } = system;
  const hold = (
    knot: number,
    before: number,
    middle: number,
    after: number,
    value: number,
    weight: number,
  ): void => {
    system.add(knot - 1, knot - 1, weight * before * before);
    system.add(knot, knot - 1, weight * before * middle);
    system.add(knot, knot, weight * middle * middle);
    system.add(knot + 1, knot - 1, weight * before * after);
    system.add(knot + 1, knot, weight * middle * after);
    system.add(knot + 1, knot + 1, weight * after * after);
    vector[knot - 1] += weight * before * value;
    vector[knot] += weight * middle * value;
    vector[knot + 1] += weight * after * value;
  };
  for (let round = 0, changed = true; changed && round < ROUNDS; round++) {
    system.clear();
    hold(1, 1 / 6, 2 / 3, 1 / 6, offset, startWeight);
    hold(1, -1 / 2, 0, 1 / 2, rise, startWeight);
    for (const { knot, sides, middle, low, high, held, weight } of wishes) {
      if (low === high || held === held) hold(knot, sides, middle, sides, low === high ? low : held, weight);
    }
    system.solve();
    changed = false;
    for (const wish of wishes) {
      if (wish.low === wish.high) continue;
      const value =
        wish.sides * (vector[wish.knot - 1] + vector[wish.knot + 1]) + wish.middle * vector[wish.knot];
      // Wishes are not let go in the last rounds, so that the answer cannot go round in circles.
      const held =
        value < wish.low ? wish.low : value > wish.high ? wish.high : round < ROUNDS - 3 ? NaN : wish.held;
      changed ||= !Object.is(held, wish.held);
      wish.held = held;
    }
  }
  return Array.from(vector);
}

function setSpeeds(detour: Detour, { course, speed, limits }: RacingLine): void {
  const { start, spacing, speeds } = detour;
  const shift = { offset: 0, slope: 0, bend: 0 };
  let later = 0;
  for (let knot = KNOTS - 2; knot >= 1; knot--) {
    const distance = start + (knot - 1) * spacing;
    const here = limits[course.surface[course.indexAt(distance)]];
    const bend = course.read(course.curvature, distance);
    const curvature = shiftedCurvature(bend, shiftAt(detour, distance - start, shift));
    const ground = spacing * Math.max(0.25, 1 - bend * shift.offset);
    const braked =
      knot === KNOTS - 2
        ? course.read(speed, distance)
        : speedBefore(here, speeds[knot + 1], (later + curvature) / 2, ground);
    speeds[knot] = Math.min(braked, bendSpeed(here, curvature));
    later = curvature;
  }
}
