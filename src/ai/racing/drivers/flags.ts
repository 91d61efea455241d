import { nextBetween } from '../../../math/random.ts';
import { clamp, hypot, lerp, square } from '../../../math/scalar.ts';
import { between, type Vec2 } from '../../../math/vector.ts';
import type { Flag } from '../../../world/track/parts.ts';
import { defineDriver, type DriverView } from '../driver.ts';
import { bendSpeed, speedBefore } from '../limits.ts';
import { createCoursePlace } from '../line/course.ts';
import { noRecovery, recover } from '../recovery.ts';
import { clearRoad, doing, isTimeToLook, limitOf, readTraffic, type Traffic } from '../traffic.ts';
const T = (globalThis as unknown as { T: Record<string, number> }).T ?? {};

/** Drives from flag to flag in a lane of its own, and brakes in time for each. Read this one first. */
export const flagsDriver = defineDriver({
  start: ({ random }) => ({
    /** The index of the next flag. */
    flag: 0,
    /** How far to the right of the flags it likes to be, in road widths. */
    liking: nextBetween(random, -0.08, 0.08),
    /** How far to the right of them it is heading now, in metres. */
    lane: null as number | null,
    traffic: clearRoad(),
    recovery: noRecovery(),
  }),

  plan(view, memory) {
    const { car, track, centre, handling } = view;
    const { flags } = track;
    const toFlag = (index: number): number =>
      track.wrap(flags[index % flags.length].distance - car.place.distance);
    while (
      toFlag(memory.flag + 1) < toFlag(memory.flag) ||
      toFlag(memory.flag + flags.length - 1) < toFlag(memory.flag)
    ) {
      memory.flag = (memory.flag + 1) % flags.length;
    }
    if (memory.lane !== null && !isTimeToLook(view)) return;
    const here = centre.locate(car, createCoursePlace());
    const lane = memory.lane ?? here.offset;
    const speed = safeSpeed(view, memory.flag, lane);
    memory.traffic = readTraffic(
      view,
      centre,
      memory.traffic,
      () => speed,
      () => here.offset,
    );
    const wanted = freeLane(view, memory.traffic, here.distance, memory.liking * track.width);
    const change =
      (T.lc ?? 0.012) * Math.max(car.speed, (3 * car.spec.length) / handling.tempo) * handling.tempo;
    memory.lane = clamp(wanted, lane - change, lane + change);
  },

  drive(view, { flag, lane, traffic, recovery }) {
    const { car, handling } = view;
    const rescue = recover(view, recovery, traffic);
    if (rescue) return rescue;

    // Pure pursuit: take the arc that leaves along the car's way of travel and passes through the aim.
    const aim = aimPoint(view, lane ?? 0);
    const speed = hypot(car.vx, car.vy);
    const [wayX, wayY] =
      car.speed > car.spec.length ? [car.vx / speed, car.vy / speed] : [car.forwardX, car.forwardY];
    const toX = aim.x - car.x;
    const toY = aim.y - car.y;
    const curvature = (2 * (wayX * toY - wayY * toX)) / (square(toX) + square(toY));

    const target = Math.min(
      safeSpeed(view, flag, lane ?? 0),
      bendSpeed(handling.limits[car.surface], curvature) * (T.fover ?? 1.25),
    );
    const acceleration = ((target - speed) * (T.fgain ?? 6)) / handling.tempo;
    return handling.controls(car, curvature, Math.min(acceleration, traffic.acceleration ?? Infinity));
  },

  intent(view, { flag, lane, traffic, recovery }) {
    const aim = aimPoint(view, lane ?? 0);
    const { x, y } = view.track.flags[flag];
    return { doing: recovery.way === 0 ? doing(traffic) : 'recovering', aim, path: [aim, { x, y }] };
  },
});

/** A point a little way up the road in the lane. */
function aimPoint({ car, track, handling }: DriverView, lane: number): Vec2 {
  const sight = Math.min(
    T.fmax ?? 99,
    (T.f0 ?? 1.2) * car.spec.length + (T.f1 ?? 0.35) * handling.tempo * hypot(car.vx, car.vy),
  );
  return between(track.pointAt(car.place.distance + sight, lane), car, 0);
}

/** The fastest from which the car can still slow down for every flag to come. */
function safeSpeed({ car, track, handling, skill }: DriverView, next: number, lane: number): number {
  const limits = handling.limits[car.surface];
  const care = lerp(T.fs ?? 0.86, 1, skill);
  let speed = limits.topSpeed;
  for (let step = -1; step < track.flags.length - 1; step++) {
    const flag: Flag = track.flags[(next + step + track.flags.length) % track.flags.length];
    const half = track.sections[flag.section].length / 2;
    const ahead =
      step < 0
        ? track.ahead(car.place.distance, flag.distance)
        : track.wrap(flag.distance - car.place.distance);
    if (step < 0 && Math.abs(ahead) > half) continue;
    const room = Math.max(0, ahead - half);
    if (speedBefore(limits, 0.2 * speed, 0, (T.fb ?? 0.7) * room) > speed) break;
    const radius = Math.abs(1 / flag.curvature - lane) + (T.fv ?? 0.4) * track.width;
    const atFlag = bendSpeed(limits, 1 / radius);
    speed = Math.min(speed, speedBefore(limits, atFlag, 0, (T.fb ?? 0.7) * room));
  }
  return care * speed;
}

/** The lane nearest to the one it likes that the barriers and the other cars leave open. */
function freeLane({ car, centre }: DriverView, { bounds }: Traffic, distance: number, liked: number): number {
  let lane = liked;
  for (const bound of bounds.toReversed()) {
    const limit = limitOf(centre, bound, distance + Math.max(0, bound.from));
    lane = bound.side > 0 ? Math.max(lane, limit) : Math.min(lane, limit);
  }
  const margin = (T.fm ?? 1.2) * car.spec.width;
  return clamp(
    lane,
    Math.min(0, margin - centre.read(centre.left, distance)),
    Math.max(0, centre.read(centre.right, distance) - margin),
  );
}
