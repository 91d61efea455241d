import { hypot, lerp, square } from '../../../math/scalar.ts';
import { distance as between, type Vec2 } from '../../../math/vector.ts';
import { around } from '../../../world/track/gates.ts';
import type { Track } from '../../../world/track/track.ts';
import { defineDriver, type DriverView } from '../driver.ts';
import { approachSpeed, bendSpeed } from '../limits.ts';
import { nextForm } from '../racecraft/form.ts';
import { isHemmedIn, keepLane } from '../racecraft/lane.ts';
import { noRecovery, recover } from '../racecraft/recovery.ts';
import { clearRoad, doing, isTimeToLook, type Traffic } from '../racecraft/traffic.ts';

/** Shares of the grip that it counts on. An arcade car can always drift a little more. */
const CORNERING = { arcade: 1.2, bicycle: 0.72 };
const BRAKING = { arcade: 1.1, bicycle: 0.6 };
const PEDAL_SECONDS = 0.17;
/** A car that aims nearer than this weaves. */
const STEADY_SECONDS = { arcade: 0.15, bicycle: 0.55 };
/** The shares of the cornering pace and of the power that a driver with no skill has. */
const NOVICE_PACE = 0.97;
const NOVICE_POWER = 0.78;
/** How far a short bend can be rounded off, and how much slower it is taken with a car alongside. */
const ROUNDING = { arcade: 0.45, bicycle: 0.2 };
const HEMMED_CARE = 0.7;
/** A turn that asks this much more than was planned makes it brake. */
const ALARM = 1.2;

/** Drives from flag to flag in a lane of its own, and brakes in time for each. Read this one first. */
export const flagsDriver = defineDriver({
  start: ({ car, track, random }) => ({
    /** The index of the next flag. */
    flag: Math.max(
      0,
      track.flags.findIndex(({ distance }) => distance > car.place.distance),
    ),
    lane: car.place.offset,
    liking: lerp(-0.06, 0.06, random()) * track.width,
    speed: 0,
    form: 1,
    traffic: clearRoad(),
    recovery: noRecovery(),
  }),

  plan(view, memory) {
    if (!isTimeToLook(view)) return;
    const { car, track } = view;
    const toFlag = (step: number): number =>
      track.wrap(around(track.flags, memory.flag + step).distance - car.place.distance);
    while (toFlag(1) < toFlag(0)) memory.flag = (memory.flag + 1) % track.flags.length;
    while (toFlag(-1) < toFlag(0)) memory.flag = (memory.flag + track.flags.length - 1) % track.flags.length;

    memory.form = nextForm(view, memory.form);
    memory.speed =
      safeSpeed(view, memory.flag, memory.traffic) * memory.form * lerp(NOVICE_PACE, 1, view.skill);
    keepLane(view, memory);
  },

  drive(view, memory) {
    const { car, handling } = view;
    const rescue = recover(view, memory.recovery, memory.traffic);
    if (rescue) return rescue;

    // Pure pursuit: take the arc that leaves along the car's way of travel and passes through the aim.
    const aim = aimPoint(view, memory);
    const speed = hypot(car.vx, car.vy);
    const [wayX, wayY] =
      car.speed > car.spec.length / handling.tempo
        ? [car.vx / speed, car.vy / speed]
        : [car.forwardX, car.forwardY];
    const toX = aim.x - car.x;
    const toY = aim.y - car.y;
    const curvature = (2 * (wayX * toY - wayY * toX)) / (square(toX) + square(toY));

    const target = Math.min(
      memory.speed,
      bendSpeed(handling.limits[car.surface], curvature / ALARM / CORNERING[car.spec.model]),
    );
    const limits = handling.limits[car.surface];
    const power = memory.form * lerp(NOVICE_POWER, 1, view.skill);
    const acceleration = Math.min(
      (target - speed) / (PEDAL_SECONDS * handling.tempo),
      power * limits.motor(speed) - limits.drag(speed),
    );
    return handling.controls(car, curvature, Math.min(acceleration, memory.traffic.acceleration ?? Infinity));
  },

  intent(view, memory) {
    const { x, y } = view.track.flags[memory.flag];
    const path = [aimPoint(view, memory)];
    return { doing: memory.recovery.way === 0 ? doing(memory.traffic) : 'recovering', aim: { x, y }, path };
  },
});

/** The curvature that a car takes at a flag. It rounds off a short bend, by borrowing from the sections beside it. */
function bendAt({ flags, sections }: Track, index: number, rounding: number): number {
  const { curvature, section } = around(flags, index);
  const beside = (step: number): number => {
    const other = around(flags, index + step);
    return around(sections, section + step) === sections[other.section] ? Math.abs(other.curvature) : 0;
  };
  return lerp(Math.abs(curvature), (beside(-1) + beside(1)) / 2, rounding);
}

/** A point in the lane, further off at speed, but never so far that the way to it leaves the road. */
function aimPoint(
  { car, track, handling }: DriverView,
  { flag, lane, traffic }: { flag: number; lane: number; traffic: Traffic },
): Vec2 {
  const sharpest = Math.max(bendAt(track, flag - 1, 0), bendAt(track, flag, 0), bendAt(track, flag + 1, 0));
  const { left, right } = track.gates[car.place.cell];
  const cut = (isHemmedIn(traffic) ? 0.4 : 1.1) * Math.max(0, between(left, right) - 2 * Math.abs(lane));
  const sight = Math.min(
    1.2 * car.spec.length + 0.35 * handling.tempo * hypot(car.vx, car.vy),
    Math.sqrt(cut / sharpest),
  );
  const steady = STEADY_SECONDS[car.spec.model] * handling.tempo * car.speed;
  return track.pointAt(car.place.distance + Math.max(sight, steady, car.spec.length), lane);
}

/** The fastest from which the car can still slow down for every flag to come. */
function safeSpeed({ car, track, centre, handling }: DriverView, next: number, traffic: Traffic): number {
  const { distance } = car.place;
  const limits = handling.limits[car.surface];
  const notice = 1.5 * PEDAL_SECONDS * handling.tempo * car.speed;
  // With a car alongside there is no room to round off the bends.
  const [rounding, care] = isHemmedIn(traffic) ? [0, HEMMED_CARE] : [ROUNDING[car.spec.model], 1];
  let speed = limits.topSpeed;
  for (let index = next - 1; index < next + track.flags.length; index++) {
    const flag = around(track.flags, index);
    const half = track.sections[flag.section].length / 2;
    const ahead = index < next ? -track.wrap(distance - flag.distance) : track.wrap(flag.distance - distance);
    if (ahead < -half) continue;
    const room = BRAKING[car.spec.model] * Math.max(0, ahead - half - notice);
    if (approachSpeed(limits, 0, room) > speed) break;
    const surface = centre.surface[centre.indexAt((flag.distance * centre.length) / track.length)];
    const atFlag = bendSpeed(
      handling.limits[surface],
      bendAt(track, index, rounding) / care / CORNERING[car.spec.model],
    );
    speed = Math.min(
      speed,
      approachSpeed(surface === 'asphalt' ? limits : handling.limits[surface], atFlag, room),
    );
  }
  return speed;
}
