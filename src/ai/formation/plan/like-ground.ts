import { boxAround } from '../../../math/vector.ts';
import { isSameWall } from '../../../world/terrain/outline.ts';
import { type Field, groundOf, type UnitGround } from '../field.ts';
import { walksOf } from '../ground/routes.ts';
import { WORTH_SHARING } from '../tuning.ts';
import type { Plan } from './plan.ts';

/** Those for whom the plan is as good as one made on their own ground, so that kinds keep together where they can. */
export function thoseOnLikeGround(field: Field, plan: Plan, rows: readonly number[]): readonly number[] {
  const led = groundOf(field, plan.leader);
  const verdicts = new Map([[led, true]]);
  return rows.filter((row) => {
    const ground = groundOf(field, row);
    if (!verdicts.has(ground)) verdicts.set(ground, plan.route.end !== 'cutOff' && serves(plan, led, ground));
    return verdicts.get(ground);
  });
}

function serves(
  { route, layout, options }: Plan,
  led: UnitGround,
  { terrain, navMesh }: UnitGround,
): boolean {
  const { points } = route;
  const speed = layout.slowestSpeed;
  let seconds = route.rides.reduce((sum, link) => sum + link.seconds, 0);
  for (const walk of walksOf(route)) {
    for (let at = 1; at < walk.points.length; at++) {
      const ends = walk.points.slice(at - 1, at + 1);
      // Every wall that this kind has within reach of the shape must be one that the plan knows of.
      const box = boxAround(ends, layout.extent + 2 * layout.largestRadius);
      const known = led.terrain.wallsNear(box);
      if (!terrain.wallsNear(box).every((wall) => known.some((other) => isSameWall(wall, other))))
        return false;
      seconds += navMesh.costAlong(ends[0], ends[1]) / speed;
    }
  }
  if (!terrain.isOpen(points[0].x, points[0].y)) return false;
  const own = navMesh.findPath(points[0], points.at(-1)!, options);
  return seconds <= WORTH_SHARING * own.cost;
}
