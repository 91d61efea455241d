import { rayToSegment, type Segment } from '../../math/segment.ts';
import { atan2, wrapAngle } from '../../math/trig.ts';
import type { Fan } from './fan.ts';

/** Widens each wall by a hair, so that no ray slips between two that meet. */
const OVERLAP = 1e-9;

export function castAtWalls(fan: Fan, walls: readonly Segment[]): void {
  const { x, y, dx, dy, ranges } = fan;
  for (const wall of walls) {
    const toA = atan2(wall.ay - y, wall.ax - x);
    const sweep = wrapAngle(atan2(wall.by - y, wall.bx - x) - toA);
    fan.within(toA + Math.min(0, sweep) - OVERLAP, Math.abs(sweep) + 2 * OVERLAP, (first, last) => {
      for (let ray = first; ray <= last; ray++)
        ranges[ray] = Math.min(ranges[ray], rayToSegment(wall, x, y, dx[ray], dy[ray]));
    });
  }
}
