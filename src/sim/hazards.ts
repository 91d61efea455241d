import type { Hazard } from '../ai/formation/member/dodge.ts';
import { hypot } from '../math/scalar.ts';
import type { Vec2 } from '../math/vector.ts';
import { isOnBridge } from '../vehicles/car.ts';
import type { Balls } from './balls/balls.ts';
import type { Race } from './race/race.ts';

/** A body that takes longer than this to move by its own width is all but at rest. */
const CRAWL_SECONDS = 2;

/** The cars and balls that are moving. The mouse's ball is meant to shove, and goes where nobody can foresee. */
export function hazardsOf({ cars, track }: Race, { balls }: Balls): Hazard[] {
  const hazards: Hazard[] = [];
  const canReach = track ? ({ x, y }: Vec2): boolean => track.locate(x, y) !== null : undefined;
  for (const car of cars) {
    const { x, y, vx, vy, forwardX, forwardY, spec } = car;
    const speed = hypot(vx, vy);
    if (speed * CRAWL_SECONDS < spec.width || isOnBridge(car, track)) continue;
    // One that is sliding sweeps a wider lane.
    const along = Math.abs(vx * forwardX + vy * forwardY) / speed;
    const across = Math.abs(vy * forwardX - vx * forwardY) / speed;
    const halfWidth = (spec.width * along + spec.length * across) / 2;
    hazards.push({
      x,
      y,
      vx,
      vy,
      halfWidth,
      halfLength: (spec.length * along + spec.width * across) / 2,
      canReach,
    });
  }
  for (const { x, y, vx, vy, radius } of balls)
    if (hypot(vx, vy) * CRAWL_SECONDS >= 2 * radius)
      hazards.push({ x, y, vx, vy, halfWidth: radius, halfLength: radius, canReach: undefined });
  return hazards;
}
