import { clamp, lerp } from '../../../math/scalar.ts';
import type { DriverView } from '../driver.ts';
import { createCoursePlace } from '../line/course.ts';
import { clearanceOf } from '../line/courses.ts';
import { limitOf } from './bound.ts';
import { readTraffic, type Traffic } from './traffic.ts';

/** The memory of a driver that races by changing lanes. */
export interface LaneKeeping {
  /** How far to the right of the road's middle it is heading, and where it likes to be. */
  lane: number;
  liking: number;
  /** How fast it would go on an empty road. */
  speed: number;
  traffic: Traffic;
}

/** Car widths sideways at each look. */
const SIDESTEP = { arcade: 0.2, bicycle: 0.1 };

/** Whether a car alongside, or a stalled one, keeps it from using the whole road. */
export const isHemmedIn = ({ bounds }: Traffic): boolean => bounds.some(({ firm }) => firm);

/** Looks at the traffic, and moves the lane a step towards the best one that is free. */
export function keepLane(view: DriverView, memory: LaneKeeping): void {
  const { car, centre, handling } = view;
  const here = centre.locate(car, createCoursePlace());
  const settling = 1.5 * car.spec.length + 0.8 * handling.tempo * car.speed;
  const offsetAt = (distance: number): number =>
    lerp(here.offset, memory.lane, clamp(centre.ahead(here.distance, distance) / settling, 0, 1));
  memory.traffic = readTraffic(
    view,
    { course: centre, speedAt: () => memory.speed, offsetAt },
    memory.traffic,
  );
  const step = SIDESTEP[car.spec.model] * car.spec.width;
  memory.lane = clamp(freeLane(view, memory, here.distance), memory.lane - step, memory.lane + step);
}

function freeLane(
  { car, centre, handling }: DriverView,
  { traffic: { bounds }, liking }: LaneKeeping,
  distance: number,
): number {
  let lane = liking;
  // Later bounds override earlier ones, so the firm and the near go last.
  for (const bound of bounds.toSorted((a, b) => Number(a.firm) - Number(b.firm) || b.from - a.from)) {
    const limit = limitOf(centre, bound, distance + Math.max(0, bound.from));
    lane = bound.side > 0 ? Math.max(lane, limit) : Math.min(lane, limit);
  }
  // It cuts corners, so it keeps well off the barriers unless it must squeeze past a stalled car.
  const margin = clearanceOf(car.spec) * (bounds.some(({ firm, to }) => firm && to < Infinity) ? 1 : 1.4);
  const coming = [0, 0.5, 1].map((seconds) => distance + seconds * handling.tempo * car.speed);
  const room = (edge: Float64Array): number =>
    Math.max(0, Math.min(...coming.map((at) => centre.read(edge, at))) - margin);
  return clamp(lane, -room(centre.left), room(centre.right));
}
