import { hypot, square } from '../../../math/scalar.ts';
import { SHAPE_SECONDS, SHAPE_SHARE } from '../tuning.ts';
import { sampleAt } from './corridor.ts';
import type { Layout } from './layout.ts';
import type { Plan } from './plan.ts';

/** Radii. Units get on a link about as fast as they pass a door of this width. */
const LINK_WIDTH = 6;

/** Whether the shape is too wide to get on a link without a queue. */
export function queuesAtLink({ corridor, layout }: Plan): boolean {
  return corridor.hops.length > 0 && layout.frontage > LINK_WIDTH * layout.largestRadius;
}

/** The width at which the members, in close order, make a square. Narrower, its length costs more than its bends save. */
export function filingWidth({ right, largestRadius, frontage }: Layout): number {
  return Math.min(frontage, 2 * largestRadius * Math.sqrt(right.length));
}

/** The time that a formation gives up to hold its shape. */
export function worthOfShape({ route }: Plan): number {
  return Math.max(SHAPE_SECONDS, SHAPE_SHARE * route.cost);
}

/** How much longer the outermost file takes than the middle one. */
export function secondsWheeling({ corridor: { wayX, wayY, low, high }, layout }: Plan): number {
  let further = 0;
  for (let at = 1; at < wayX.length; at++)
    further +=
      hypot(wayX[at] - wayX[at - 1], wayY[at] - wayY[at - 1]) * Math.min(high[at] - low[at], layout.frontage);
  return further / 2 / layout.slowestSpeed;
}

/** A route's cost is that of one unit. This adds the time that all take to wheel, and to file through its narrowest place. */
export function secondsForAll(plan: Plan): number {
  const { route, corridor, layout } = plan;
  const { largestRadius: radius, frontage, slowestSpeed } = layout;
  const linkEnds = new Set(
    corridor.hops.flatMap(({ along, alongAfter }) => [along, alongAfter].map((at) => sampleAt(corridor, at))),
  );
  const narrowest = corridor.room.reduce(
    (least, room, at) => Math.min(least, linkEnds.has(at) ? LINK_WIDTH * radius : room),
    frontage,
  );
  const file = (layout.right.length * square(2 * radius)) / Math.max(narrowest, 2 * radius);
  return route.cost + secondsWheeling(plan) + Math.max(0, file - 2 * layout.halfDepth) / slowestSpeed;
}
