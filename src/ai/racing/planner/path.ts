import { clamp, lerp, square } from '../../../math/scalar.ts';

/** The planner reckons at stations: evenly spaced places along the course, from the car's own. */
export const MOST_STATIONS = 24;

/** A way off the reference and back to it: a cubic B-spline of offsets, and the speeds along it. */
export interface OffsetPath {
  /** The distance along the course of its first station, and between stations. */
  start: number;
  spacing: number;
  /** One before the first station, and then one for each. */
  offsets: number[];
  speeds: number[];
}

/** An offset from the course, and how it changes with distance. */
export interface LateralOffset {
  offset: number;
  slope: number;
  bend: number;
}

export const createShift = (): LateralOffset => ({ offset: 0, slope: 0, bend: 0 });
export const createColumn = (): Float64Array => new Float64Array(MOST_STATIONS);

export function createPath(): OffsetPath {
  const zeros = (length: number): number[] => Array.from(new Float64Array(length));
  return { start: 0, spacing: 1, offsets: zeros(MOST_STATIONS + 1), speeds: zeros(MOST_STATIONS) };
}

/** With no path, a car is on its reference. */
export function shiftAt(path: OffsetPath | null, ahead: number, out: LateralOffset): LateralOffset {
  if (!path) {
    out.offset = out.slope = out.bend = 0;
    return out;
  }
  const { offsets, spacing } = path;
  const place = clamp(ahead / spacing, 0, offsets.length - 3.001);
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

export function speedAt({ speeds, spacing }: OffsetPath, ahead: number): number {
  const place = clamp(ahead / spacing, 0, speeds.length - 1.001);
  const station = Math.floor(place);
  return lerp(speeds[station], speeds[station + 1], place - station);
}

/** The curvature of a path that is shifted from a course of this curvature. */
export function shiftedCurvature(curvature: number, { offset, slope, bend }: LateralOffset): number {
  const along = Math.max(0.25, 1 - curvature * offset);
  const squared = along * along + slope * slope;
  return (curvature * (squared + slope * slope) + along * bend) / (squared * Math.sqrt(squared));
}
