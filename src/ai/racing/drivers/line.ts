import { clamp, hypot, square } from '../../../math/scalar.ts';
import { defineDriver, type DriverView } from '../driver.ts';
import { bendSpeed } from '../limits.ts';
import { type CoursePlace, createCoursePlace } from '../line/course.ts';
import { type Detour, detourSpeedAt, type Shift, shiftAt, shiftedCurvature } from '../racecraft/detour.ts';
import { nextForm } from '../racecraft/form.ts';
import { planDetour } from '../racecraft/plan-detour.ts';
import { noRecovery, recover, type Recovery } from '../racecraft/recovery.ts';
import { clearRoad, doing, isTimeToLook, readTraffic, type Traffic } from '../racecraft/traffic.ts';

interface Memory {
  place: CoursePlace;
  /** Null while the car is on the line. */
  detour: Detour | null;
  traffic: Traffic;
  recovery: Recovery;
  form: number;
}

/** The seconds in which a car closes on its path, and on its speed. */
const STEERING_SECONDS = 0.35;
const PEDAL_SECONDS = 0.25;
/** A car takes about this long to answer the wheel, so the driver turns in early. */
const LEAD_SECONDS = { arcade: 0.03, bicycle: 0.08 };

/** Follows the racing line at the speeds that the car allows, and leaves it to race other cars. */
export const lineDriver = defineDriver<Memory>({
  start: () => ({
    place: createCoursePlace(),
    detour: null,
    traffic: clearRoad(),
    recovery: noRecovery(),
    form: 1,
  }),

  plan(view, memory) {
    const { car, line } = view;
    const { course } = line;
    const { distance, offset } = course.locate(car, memory.place);
    if (!isTimeToLook(view)) return;
    const { detour } = memory;
    const planned = (at: number): Shift => shiftAt(detour, course.ahead(detour?.start ?? 0, at));
    const speedAt = (at: number): number => course.read(line.speed, at);
    const wasAlone = memory.traffic.bounds.length === 0;
    memory.traffic = readTraffic(
      view,
      { course, speedAt, offsetAt: (at) => planned(at).offset },
      memory.traffic,
    );
    memory.form = nextForm(view, memory.form);

    // Going on from the last plan, not from the car, leaves small errors for the steering to work off.
    const { width } = car.spec;
    const expected = planned(distance);
    const strayed =
      Math.abs(offset - expected.offset) > 0.6 * width || car.speed < width / view.handling.tempo;
    const from = strayed
      ? { offset, slope: clamp(crossing(view, memory.place), -0.8, 0.8), bend: 0 }
      : expected;
    const { bounds } = memory.traffic;
    const onLine = Math.abs(from.offset) + Math.abs(from.slope * car.speed) < 0.02 * width;
    // A way back to the line on an empty road stays good for a while.
    const stillGood =
      !strayed && wasAlone && detour && course.ahead(detour.start, distance) < 4 * detour.spacing;
    if (bounds.length === 0 && onLine) memory.detour = null;
    else if (bounds.length > 0 || !stillGood) memory.detour = planDetour(view, distance, from, bounds);
  },

  drive(view, memory) {
    const rescue = recover(view, memory.recovery, memory.traffic);
    if (rescue) return rescue;
    const curvature = curvatureWanted(view, memory);
    return view.handling.controls(view.car, curvature, accelerationWanted(view, memory, curvature));
  },

  intent({ car, line: { course } }, { place, detour, traffic, recovery }) {
    const path = Array.from({ length: 24 }, (_, index) => {
      const distance = place.distance + (index * (car.spec.length + Math.abs(car.speed))) / 12;
      return course.pointAt(distance, shiftAt(detour, course.ahead(detour?.start ?? 0, distance)).offset);
    });
    return { doing: recovery.way === 0 ? doing(traffic) : 'recovering', aim: path[6], path };
  },
});

/** The sine of the angle at which the car is crossing the course. */
function crossing({ car, handling }: DriverView, { alongX, alongY }: CoursePlace): number {
  const speed = hypot(car.vx, car.vy);
  if (speed < car.spec.width / handling.tempo) return car.forwardY * alongX - car.forwardX * alongY;
  return (car.vy * alongX - car.vx * alongY) / speed;
}

/** The path's own curvature, and enough more to close on the path without overshooting. */
function curvatureWanted(view: DriverView, { place, detour }: Memory): number {
  const {
    car,
    line: { course },
  } = view;
  const beat = view.handling.tempo * hypot(car.vx, car.vy);
  const along = detour ? course.ahead(detour.start, place.distance) : 0;
  const lead = LEAD_SECONDS[car.spec.model] * beat;
  const bend = shiftedCurvature(
    course.read(course.curvature, place.distance + lead),
    shiftAt(detour, along + lead),
  );
  const { offset, slope } = shiftAt(detour, along);
  const stretch = slope === 0 ? 1 : 1 - offset * course.read(course.curvature, place.distance);
  const reach = 0.4 * car.spec.length + STEERING_SECONDS * beat;
  const wanted = slope / hypot(stretch, slope) + clamp((offset - place.offset) / (2 * reach), -0.5, 0.5);
  return bend + (2 * (wanted - crossing(view, place))) / reach;
}

/** What the speed profile and the traffic ask for, within the grip that the turn leaves. */
function accelerationWanted(
  { car, line, handling }: DriverView,
  { place, detour, traffic, form }: Memory,
  curvature: number,
): number {
  const { course } = line;
  const speed = hypot(car.vx, car.vy);
  const pace = traffic.passing.length > 0 ? 1 : form;
  const soon = 2 * course.step;
  let target = pace * course.read(line.speed, place.distance);
  let next = pace * course.read(line.speed, place.distance + soon);
  if (detour) {
    const along = course.ahead(detour.start, place.distance);
    target = Math.min(target, detourSpeedAt(detour, along));
    next = Math.min(next, detourSpeedAt(detour, along + soon));
  }
  const gain = 1 / (PEDAL_SECONDS * handling.tempo);
  let wanted = Math.min(
    (square(next) - square(target)) / (2 * soon) + gain * (target - speed),
    traffic.acceleration ?? Infinity,
  );

  const limits = handling.limits[car.surface];
  const asked = Math.abs(curvature * speed * speed) / limits.cornering(speed);
  if (asked > 1.06) wanted = Math.min(wanted, gain * (1.03 * bendSpeed(limits, curvature) - speed));
  const used = Math.min(1, asked);
  const traction = limits.traction(speed) * Math.sqrt(1.02 - used * used) * (1 - limits.pinch * used);
  const push = Math.min(traction, line.limits[car.surface].motor(speed));
  const drag = limits.drag(speed);
  return clamp(wanted, -limits.braking(speed) * Math.sqrt(1.15 - used * used) - drag, push - drag);
}
