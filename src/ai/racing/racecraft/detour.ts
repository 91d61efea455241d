import { clamp, square } from '../../../math/scalar.ts';

/** A way off the racing line and back to it: a cubic B-spline of offsets, and the speeds along it. */
export interface Detour {
  /** The distance along the course at which it starts. */
  start: number;
  spacing: number;
  /** One for each knot, from the one before the start. */
  offsets: number[];
  /** From the start. */
  speeds: number[];
}

/** An offset from the line, and how it changes with distance. */
export interface Shift {
  offset: number;
  slope: number;
  bend: number;
}

export const KNOTS = 36;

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
  const place = clamp(ahead / spacing, 0, KNOTS - 3.001);
  const knot = Math.floor(place);
  return speeds[knot] + (speeds[knot + 1] - speeds[knot]) * (place - knot);
}

/** The curvature of a path that is shifted from a course of this curvature. */
export function shiftedCurvature(curvature: number, { offset, slope, bend }: Shift): number {
  const along = Math.max(0.25, 1 - curvature * offset);
  const squared = along * along + slope * slope;
  return (curvature * (squared + slope * slope) + along * bend) / (squared * Math.sqrt(squared));
}
