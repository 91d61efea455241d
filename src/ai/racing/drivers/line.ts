import { clamp, hypot, square } from '../../../math/scalar.ts';
import { type Detour, detourSpeedAt, type Shift, shiftAt, shiftedCurvature } from '../racecraft/detour.ts';
import { defineDriver } from '../driver.ts';
import { nextForm } from '../racecraft/form.ts';
import { bendSpeed } from '../limits.ts';
import { createCoursePlace } from '../line/course.ts';
import { planDetour } from '../racecraft/plan-detour.ts';
import { noRecovery, recover } from '../racecraft/recovery.ts';
import { clearRoad, doing, isTimeToLook, readTraffic } from '../racecraft/traffic.ts';
const T = (globalThis as unknown as { T: Record<string, number> }).T ?? {};

/** The seconds in which a car closes on its path, and on its speed. */
const STEERING_SECONDS = T.steer ?? 0.35;
const PEDAL_SECONDS = 0.25;
/** The tyres take about this long to answer the wheel, so the driver turns in early. */
const LEAD_SECONDS = T.lead ?? 0.08;

/** Follows the racing line at the speeds that the car allows, and leaves it to race other cars. */
export const lineDriver = defineDriver({
  start: () => ({
    place: createCoursePlace(),
    /** Null while the car is on the line. */
    detour: null as Detour | null,
    traffic: clearRoad(),
    recovery: noRecovery(),
    /** The share of its proper speed that the driver is managing, which comes and goes. */
    form: 1,
  }),

  plan(view, memory) {
    const { car, line } = view;
    const { course } = line;
    const { distance, offset } = course.locate(car, memory.place);
    if (!isTimeToLook(view)) return;
    const planned = (at: number): Shift =>
      shiftAt(memory.detour, course.ahead(memory.detour?.start ?? 0, at));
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
    let from = planned(distance);
    const strayed = Math.abs(offset - from.offset) > 0.6 * width || car.speed < width / view.handling.tempo;
    if (strayed) {
      const { alongX, alongY } = memory.place;
      const across = car.forwardY * alongX - car.forwardX * alongY;
      const slope = car.speed < width ? across : (car.vy * alongX - car.vx * alongY) / hypot(car.vx, car.vy);
      from = { offset, slope: clamp(slope, -0.8, 0.8), bend: 0 };
    }
    const onLine = Math.abs(from.offset) + Math.abs(from.slope * car.speed) < 0.02 * width;
    const { bounds } = memory.traffic;
    // A way back to the line on an empty road stays good for a while.
    const stillGood =
      !strayed &&
      wasAlone &&
      memory.detour &&
      course.ahead(memory.detour.start, distance) < 4 * memory.detour.spacing;
    if (bounds.length === 0 && onLine) memory.detour = null;
    else if (bounds.length > 0 || !stillGood) memory.detour = planDetour(view, distance, from, bounds);
  },

  drive(view, { place, detour, traffic, recovery, form }) {
    const { car, line, handling } = view;
    const { course } = line;
    const { tempo } = handling;
    const rescue = recover(view, recovery, traffic);
    if (rescue) return rescue;

    const speed = hypot(car.vx, car.vy);
    const along = detour ? course.ahead(detour.start, place.distance) : 0;
    const lead = (car.spec.model === 'arcade' ? (T.alead ?? 0.03) : LEAD_SECONDS) * tempo * speed;
    const bend = shiftedCurvature(
      course.read(course.curvature, place.distance + lead),
      shiftAt(detour, along + lead),
    );
    const { offset, slope } = shiftAt(detour, along);
    const crossing =
      speed > car.spec.width / tempo
        ? (car.vy * place.alongX - car.vx * place.alongY) / speed
        : car.forwardY * place.alongX - car.forwardX * place.alongY;
    const stretch = 1 - offset * course.read(course.curvature, place.distance);
    const reach = 0.4 * car.spec.length + STEERING_SECONDS * tempo * speed;
    const wanted = slope / hypot(stretch, slope) + clamp((offset - place.offset) / (2 * reach), -0.5, 0.5);
    const curvature = bend + (2 * (wanted - crossing)) / reach;

    const speedAt = (ahead: number): number => {
      const free = course.read(line.speed, place.distance + ahead) * (traffic.passing.length > 0 ? 1 : form);
      return detour ? Math.min(free, detourSpeedAt(detour, along + ahead)) : free;
    };
    const target = speedAt(0);
    const soon = 2 * course.step;
    const acceleration =
      (square(speedAt(soon)) - square(target)) / (2 * soon) + (target - speed) / (PEDAL_SECONDS * tempo);
    const limits = line.limits[car.surface];
    const most = Math.min(traffic.acceleration ?? Infinity, limits.motor(speed) - limits.drag(speed));
    const used = Math.min(
      1,
      Math.abs(curvature * speed * speed) / handling.limits[car.surface].cornering(speed),
    );
    const spare =
      handling.limits[car.surface].traction(speed) *
        Math.sqrt(1.02 - used * used) *
        (1 - limits.pinch * used) -
      limits.drag(speed);
    const brakes =
      handling.limits[car.surface].braking(speed) * Math.sqrt((T.bs ?? 1.15) - used * used) +
      limits.drag(speed);
    const held =
      (1.03 * bendSpeed(handling.limits[car.surface], curvature) - speed) / (PEDAL_SECONDS * tempo);
    return handling.controls(
      car,
      curvature,
      Math.max(-brakes, Math.min(acceleration, most, spare, held < 0 ? held : Infinity)),
    );
  },

  intent({ car, line: { course } }, { place, detour, traffic, recovery }) {
    const path = Array.from({ length: 24 }, (_, index) => {
      const distance = place.distance + (index * (car.spec.length + Math.abs(car.speed))) / 12;
      return course.pointAt(distance, shiftAt(detour, course.ahead(detour?.start ?? 0, distance)).offset);
    });
    return { doing: recovery.way === 0 ? doing(traffic) : 'recovering', aim: path[6], path };
  },
});
