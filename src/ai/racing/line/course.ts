import { clamp, lerp } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { CarSurface } from '../../../vehicles/vehicle.ts';
import { createPlace, type TrackPlace } from '../../../world/track/parts.ts';
import type { Track } from '../../../world/track/track.ts';
import type { LineDraft } from './draft.ts';
import { SplinePoint } from './loop-spline.ts';

const POINTS_PER_SPAN = 3;
const FINENESS = 6;
/** In a bend the usable road reaches this many metres or this share of the radius each way, and opens at this slope. */
const LEAST_USABLE = 9.5;
const USABLE_RADIUS = 0.25;
const OPENING = 0.1;

/** Where a body is, measured along and across a course. */
export interface CoursePlace {
  distance: number;
  /** Positive to the right. */
  offset: number;
  /** The course's direction there. */
  alongX: number;
  alongY: number;
}

export function createCoursePlace(): CoursePlace {
  return { distance: 0, offset: 0, alongX: 1, alongY: 0 };
}

/** A smooth way round a track, as `count` points that are `step` apart. It never changes. */
export class Course {
  readonly count: number;
  readonly step: number;
  readonly length: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly alongX: Float64Array;
  readonly alongY: Float64Array;
  /** Positive where it turns right. */
  readonly curvature: Float64Array;
  /** The least radius that it was held to, or 0 if the steering lock did not shape it. */
  readonly turnRadius: number;
  /** How far the usable road reaches to each side. It never reaches past a barrier. */
  readonly left: Float64Array;
  readonly right: Float64Array;
  /** The worst surface at each point or near it. */
  readonly surface: readonly CarSurface[];
  private readonly gateDistances: Float64Array;

  /** @internal */
  constructor(draft: LineDraft, track: Track) {
    const { spline } = draft;
    const point = new SplinePoint();
    const reached = new Float64Array(spline.count * FINENESS + 1);
    for (let index = 1; index < reached.length; index++) {
      reached[index] = reached[index - 1] + spline.at((index - 0.5) / FINENESS, point).pace / FINENESS;
    }
    this.turnRadius = draft.turnRadius;
    this.length = reached.at(-1)!;
    this.count = spline.count * POINTS_PER_SPAN;
    this.step = this.length / this.count;
    const column = (): Float64Array => new Float64Array(this.count);
    [this.x, this.y, this.alongX, this.alongY, this.curvature] = Array.from({ length: 5 }, column);
    for (let index = 0, fine = 0; index < this.count; index++) {
      while (reached[fine + 1] <= index * this.step) fine++;
      const share = (index * this.step - reached[fine]) / (reached[fine + 1] - reached[fine]);
      spline.at((fine + share) / FINENESS, point);
      this.x[index] = point.x;
      this.y[index] = point.y;
      this.alongX[index] = point.alongX;
      this.alongY[index] = point.alongY;
      this.curvature[index] = point.curvature;
    }

    const distanceAt = (parameter: number): number => {
      const fine = Math.min(Math.floor(parameter * FINENESS), reached.length - 2);
      return lerp(reached[fine], reached[fine + 1], parameter * FINENESS - fine);
    };
    const roomOn = (side: number): Float64Array =>
      this.interpolate(
        draft.posts
          .filter((post) => post.side === side)
          .map((post) => ({ value: side * draft.pass(post), distance: distanceAt(post.passedAt) })),
      );
    this.left = roomOn(-1);
    this.right = roomOn(1);
    this.narrowInBends(LEAST_USABLE * track.scale);
    this.gateDistances = draft.gatePlaces.map(distanceAt);
    this.surface = this.readSurfaces(track);
  }

  wrap(distance: number): number {
    return distance - this.length * Math.floor(distance / this.length);
  }

  /** How far `to` is ahead of `from`, the short way round. */
  ahead(from: number, to: number): number {
    return this.wrap(to - from + this.length / 2) - this.length / 2;
  }

  indexAt(distance: number): number {
    const index = Math.floor(this.wrap(distance) / this.step);
    return index >= 0 && index < this.count ? index : 0;
  }

  /** Reads a column, which has a value for each point, between its points. */
  read(column: Float64Array, distance: number): number {
    const place = this.wrap(distance) / this.step;
    const index = Math.min(Math.floor(place), this.count - 1);
    return lerp(column[index], column[index + 1 === this.count ? 0 : index + 1], place - index);
  }

  pointAt(distance: number, offset: number = 0): Vec2 {
    return {
      x: this.read(this.x, distance) - offset * this.read(this.alongY, distance),
      y: this.read(this.y, distance) + offset * this.read(this.alongX, distance),
    };
  }

  /** It starts from the body's place on the track, so it stays on the body's own level. */
  locate(body: Vec2 & { place: TrackPlace }, out: CoursePlace): CoursePlace {
    const { x, y, alongX, alongY, count } = this;
    let index = this.indexAt(this.gateDistances[body.place.cell]);
    let past = this.past(body, index);
    for (let steps = 0; past < 0 && steps < count; steps++) {
      index = (index === 0 ? count : index) - 1;
      past = this.past(body, index);
    }
    let next = index + 1 === count ? 0 : index + 1;
    let pastNext = this.past(body, next);
    for (let steps = 0; pastNext >= 0 && steps < count; steps++) {
      index = next;
      past = pastNext;
      next = index + 1 === count ? 0 : index + 1;
      pastNext = this.past(body, next);
    }
    const share = past > pastNext ? clamp(past / (past - pastNext), 0, 1) : 0;
    out.distance = (index + share) * this.step;
    out.alongX = lerp(alongX[index], alongX[next], share);
    out.alongY = lerp(alongY[index], alongY[next], share);
    out.offset =
      out.alongX * (body.y - lerp(y[index], y[next], share)) -
      out.alongY * (body.x - lerp(x[index], x[next], share));
    return out;
  }

  private past({ x, y }: Vec2, index: number): number {
    return (x - this.x[index]) * this.alongX[index] + (y - this.y[index]) * this.alongY[index];
  }

  /** Makes a column from readings that go once round the lap, taking the least where they overlap. */
  private interpolate(readings: readonly { distance: number; value: number }[]): Float64Array {
    const column = new Float64Array(this.count).fill(Infinity);
    readings.forEach((from, reading) => {
      const to = readings[(reading + 1) % readings.length];
      const span = this.ahead(from.distance, to.distance);
      // The tip of a sharp corner may lie between two points.
      for (const index of [this.indexAt(from.distance), this.indexAt(from.distance + this.step)])
        column[index] = Math.min(column[index], from.value);
      const last = Math.floor((from.distance + span) / this.step);
      for (let index = Math.ceil(from.distance / this.step - 1e-6); index <= last && span > 0; index++) {
        const value = lerp(from.value, to.value, (index * this.step - from.distance) / span);
        column[index % this.count] = Math.min(column[index % this.count], value);
      }
    });
    return column;
  }

  /** Far from a tight bend, measuring along and across it distorts shapes too much to race by. */
  private narrowInBends(least: number): void {
    const { count, curvature, left, right } = this;
    for (const way of [1, -1]) {
      let usable = Infinity;
      for (let walked = 0; walked < 2 * count; walked++) {
        const index = (2 * count + way * walked) % count;
        usable = Math.min(
          usable + OPENING * this.step,
          Math.max(least, USABLE_RADIUS / Math.abs(curvature[index])),
        );
        left[index] = Math.min(left[index], usable);
        right[index] = Math.min(right[index], usable);
      }
    }
  }

  private readSurfaces(track: Track): CarSurface[] {
    const surfaces = new Array<CarSurface>(this.count).fill('asphalt');
    if (track.patches.length === 0) return surfaces;
    const place = createPlace();
    return surfaces.map((_, index) => {
      const found = [-0.8 * this.left[index], 0, 0.8 * this.right[index]].map((offset) => {
        const { x, y } = this.pointAt(index * this.step, offset);
        return track.patchAt(track.follow(place, x, y), x, y)?.surface;
      });
      return found.includes('ice') ? 'ice' : found.includes('dirt') ? 'dirt' : 'asphalt';
    });
  }
}
