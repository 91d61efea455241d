import { clamp, hypot } from './scalar.ts';
import type { Vec2 } from './vector.ts';

export interface Segment {
  ax: number;
  ay: number;
  bx: number;
  by: number;
}

/** How far along the segment, from 0 to 1, its nearest point to (x, y) lies. */
export function nearestShare({ ax, ay, bx, by }: Segment, x: number, y: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const lengthSquared = dx * dx + dy * dy;
  return lengthSquared > 0 ? clamp(((x - ax) * dx + (y - ay) * dy) / lengthSquared, 0, 1) : 0;
}

export function distanceToSegment(segment: Segment, x: number, y: number): number {
  const { ax, ay, bx, by } = segment;
  const share = nearestShare(segment, x, y);
  return hypot(ax + (bx - ax) * share - x, ay + (by - ay) * share - y);
}

/** Where a ray from (x, y) meets the segment, in multiples of (dx, dy), or Infinity if it misses. */
export function rayToSegment(segment: Segment, x: number, y: number, dx: number, dy: number): number {
  const { ax, ay, bx, by } = segment;
  const cross = dx * (by - ay) - dy * (bx - ax);
  if (cross === 0) return Infinity;
  const alongRay = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / cross;
  const alongSegment = ((ax - x) * dy - (ay - y) * dx) / cross;
  return alongRay >= 0 && alongSegment >= 0 && alongSegment <= 1 ? alongRay : Infinity;
}

/** Writes the way from the segment's nearest point to (x, y) into `out`, and returns its length. */
export function offsetFromSegment(segment: Segment, x: number, y: number, out: Vec2): number {
  const share = nearestShare(segment, x, y);
  out.x = x - segment.ax - (segment.bx - segment.ax) * share;
  out.y = y - segment.ay - (segment.by - segment.ay) * share;
  return hypot(out.x, out.y);
}
