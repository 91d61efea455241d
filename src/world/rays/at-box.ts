import { hypot } from '../../math/scalar.ts';
import { atan2, cos, sin } from '../../math/trig.ts';
import type { Fan } from './fan.ts';

/** Shortens the rays that meet a rectangle, which is `length` long in the direction `heading`. */
export function castAtBox(
  fan: Fan,
  { x, y, heading }: { x: number; y: number; heading: number },
  { length, width }: { length: number; width: number },
): void {
  const toX = x - fan.x;
  const toY = y - fan.y;
  const radius = hypot(length, width) / 2;
  const distance = hypot(toX, toY);
  if (distance - radius > fan.range) return;

  const forwardX = cos(heading);
  const forwardY = sin(heading);
  const originAlong = -(toX * forwardX + toY * forwardY);
  const originAcross = -(toY * forwardX - toX * forwardY);
  const shorten = (first: number, last: number): void => {
    const { dx, dy, ranges } = fan;
    for (let ray = first; ray <= last; ray++) {
      const along = dx[ray] * forwardX + dy[ray] * forwardY;
      const across = dy[ray] * forwardX - dx[ray] * forwardY;
      const middleAlong = -originAlong / (along || 1e-300);
      const middleAcross = -originAcross / (across || 1e-300);
      const halfAlong = length / 2 / Math.abs(along || 1e-300);
      const halfAcross = width / 2 / Math.abs(across || 1e-300);
      const enter = Math.max(0, middleAlong - halfAlong, middleAcross - halfAcross);
      const leave = Math.min(middleAlong + halfAlong, middleAcross + halfAcross);
      if (enter <= leave && enter < ranges[ray]) ranges[ray] = enter;
    }
  };
  if (distance <= radius) return shorten(0, fan.count - 1);

  // Only the rays that meet the circle round the rectangle need trying.
  const half = atan2(radius, Math.sqrt(distance * distance - radius * radius));
  fan.within(atan2(toY, toX) - half, 2 * half, shorten);
}
