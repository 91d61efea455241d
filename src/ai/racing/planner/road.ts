import { clamp, hypot, square } from '../../../math/scalar.ts';
import type { Car } from '../../../vehicles/car.ts';
import type { CarSurface } from '../../../vehicles/vehicle.ts';
import { handlingOf } from '../handling/of-car.ts';
import { gainIn } from '../limits.ts';
import { clearanceOf } from '../line/courses.ts';
import { createColumn, MOST_STATIONS } from './path.ts';
import type { ReferenceLine } from './reference.ts';
import { HORIZON, SURE_BRAKING } from './tuning.ts';

/** Off its reference a car keeps this much further from the barriers. */
const WARINESS = 1.1;

/** The braking that a car can count on to stop from a speed. */
export function sureBraking(
  { spec, surface: under }: Readonly<Car>,
  speed: number,
  surface: CarSurface = under,
): number {
  const limits = handlingOf(spec).limits[surface];
  const mean = Math.max(speed / 2, limits.topSpeed / 10);
  return SURE_BRAKING[spec.model] * (limits.braking(mean) + limits.drag(mean));
}

/** How far ahead a car plans. */
export function horizonOf(car: Readonly<Car>, { course, limits }: ReferenceLine, tempo: number): number {
  const speed = hypot(car.vx, car.vy);
  const { braking, drag } = limits[car.surface];
  const stopping = square(speed) / (2 * (braking(speed / 2) + drag(speed / 2)));
  const { length, model } = car.spec;
  const { stops, seconds, lengths } = HORIZON[model];
  const reach = Math.max(stops * stopping, seconds * tempo * speed) + lengths * length;
  return Math.min(reach, 0.7 * course.length);
}

/** The road ahead of one car, station by station, as it would be with nothing on it. */
export class RoadAhead {
  car!: Readonly<Car>;
  reference!: ReferenceLine;
  /** How many times it has been filled. */
  surveys = 0;
  tempo = 1;
  start = 0;
  stations = 0;
  spacing = 1;
  speed = 0;
  /** What it can count on, on the worst of the ground that it would need to stop. */
  braking = 0;
  readonly curvature = createColumn();
  /** The offsets of the two edges, and the least and most that the car's centre may have. */
  readonly left = createColumn();
  readonly right = createColumn();
  readonly low = createColumn();
  readonly high = createColumn();
  readonly surface = new Array<CarSurface>(MOST_STATIONS).fill('asphalt');
  /** The reference's speed, the speed that the car could have got up to, and the seconds to get there. */
  readonly limit = createColumn();
  readonly free = createColumn();
  readonly time = createColumn();
  /** For `limitAt`, which is called more than anything else. The origin is a lap on, so that no index is negative. */
  private speeds = createColumn();
  private origin = 0;
  private pointsPerMetre = 1;

  survey(car: Readonly<Car>, reference: ReferenceLine, start: number, horizon: number): void {
    const { course, limits } = reference;
    const { free, time, curvature, limit, surface } = this;
    const stations = (this.stations = HORIZON[car.spec.model].stations);
    const spacing = horizon / (stations - 1);
    this.surveys++;
    this.car = car;
    this.reference = reference;
    this.tempo = handlingOf(car.spec).tempo;
    this.start = start;
    this.spacing = spacing;
    this.speed = hypot(car.vx, car.vy);
    this.speeds = reference.speed;
    this.pointsPerMetre = 1 / course.step;
    this.origin = start / course.step + course.count + 0.5;
    const clearance = WARINESS * clearanceOf(car.spec);
    const crawl = (0.1 * car.spec.length) / this.tempo;
    const points = spacing / course.step;
    for (let station = 0; station < stations; station++) {
      const place = start / course.step + station * points;
      const index = (place | 0) % course.count;
      const next = index + 1 === course.count ? 0 : index + 1;
      const share = place - Math.floor(place);
      const bend = course.curvature[index] + share * (course.curvature[next] - course.curvature[index]);
      curvature[station] = bend;
      limit[station] = reference.speed[index] + share * (reference.speed[next] - reference.speed[index]);
      surface[station] = reference.surface[index];
      this.left[station] = -course.left[index] - share * (course.left[next] - course.left[index]);
      this.right[station] = course.right[index] + share * (course.right[next] - course.right[index]);
      const first = ((place - points / 2 + course.count) | 0) % course.count;
      const overhang = (Math.abs(bend) * square(car.spec.length)) / 8;
      // Near the centre of a bend, offsets from it stop making sense.
      const inward = 0.6 / Math.abs(bend);
      const toLeft = room(course.left, first, points, course.step, clearance) - overhang;
      const toRight = room(course.right, first, points, course.step, clearance) - overhang;
      this.low[station] = -clamp(toLeft, 0, bend < 0 ? inward : Infinity);
      this.high[station] = clamp(toRight, 0, bend > 0 ? inward : Infinity);
      if (station === 0) {
        free[0] = Math.max(this.speed, crawl);
        continue;
      }
      const before = free[station - 1];
      const gain = gainIn(limits[surface[station]], before, curvature[station - 1]);
      free[station] = Math.min(limit[station], Math.sqrt(square(before) + 2 * Math.max(0, gain) * spacing));
      time[station] = time[station - 1] + (2 * spacing) / (before + free[station]);
    }
    this.braking = sureBraking(car, this.speed);
    const last = this.stationAt(square(this.speed) / (2 * this.braking) + car.spec.length);
    for (let station = 0; station <= last; station++) {
      if (surface[station] !== car.surface)
        this.braking = Math.min(this.braking, sureBraking(car, this.speed, surface[station]));
    }
  }

  /** The station nearest to a distance ahead. */
  stationAt(ahead: number): number {
    return clamp(Math.round(ahead / this.spacing), 0, this.stations - 1);
  }

  surfaceAt(ahead: number): CarSurface {
    const { course, surface } = this.reference;
    return surface[course.indexAt(this.start + ahead)];
  }

  /** The reference's speed at any distance from the car. */
  limitAt(ahead: number): number {
    const { speeds } = this;
    const index = (this.origin + ahead * this.pointsPerMetre) | 0;
    return speeds[index % speeds.length];
  }
}

/** The least of an edge's offsets over some points, less the `clearance`. */
function room(edge: Float64Array, first: number, points: number, step: number, clearance: number): number {
  let least = edge[first];
  let index = first;
  let walked = 0;
  for (; walked <= points; walked++) {
    if (++index === edge.length) index = 0;
    if (edge[index] < least) least = edge[index];
  }
  // A barrier that runs aslant the course is nearer than it measures across.
  const slant = Math.min(1, square((edge[index] - edge[first]) / (walked * step)));
  return least - clearance * (1 + slant / 2);
}
