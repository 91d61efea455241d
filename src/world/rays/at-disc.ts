import { square } from '../../math/scalar.ts';
import { atan2 } from '../../math/trig.ts';
import type { Fan } from './fan.ts';

/** Shortens the rays that meet a disc. */
export function castAtDisc(fan: Fan, x: number, y: number, radius: number): void {
  const toX = x - fan.x;
  const toY = y - fan.y;
  const squared = toX * toX + toY * toY;
  if (squared > square(fan.range + radius)) return;
  const { dx, dy, ranges } = fan;
  const tangent = squared - radius * radius;
  if (tangent <= 0) return void ranges.fill(0);

  const half = atan2(radius, Math.sqrt(tangent));
  fan.within(atan2(toY, toX) - half, 2 * half, (first, last) => {
    for (let ray = first; ray <= last; ray++) {
      const along = toX * dx[ray] + toY * dy[ray];
      const inside = along * along - tangent;
      if (along > 0 && inside >= 0) ranges[ray] = Math.min(ranges[ray], along - Math.sqrt(inside));
    }
  });
}
