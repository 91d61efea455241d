import type { Vec2 } from '../../../math/vector.ts';
import { centreOf, type Field } from '../field.ts';
import type { Group } from '../group/group.ts';
import { beginLeg } from '../group/state.ts';
import type { Patrol } from './order.ts';

export function patrolOf(points: readonly Vec2[]): Patrol {
  return { kind: 'patrol', asked: points, points, next: 0, misses: 0 };
}

export function startPatrol(field: Field, group: Group, task: Patrol, from: Vec2 | undefined): void {
  if (task.points.length === 1) task.points = [task.points[0], from ?? centreOf(field, group.members)];
  beginLeg(field, group, task.points[task.next], group.order.facing, from);
}

export function nextPointOf({ points, next }: Patrol): Vec2 {
  return points[(next + 1) % points.length];
}

/** At the end of a leg it goes on to the next point, unless a queued order is waiting for it there. */
export function keepPatrolling(field: Field, group: Group, task: Patrol): void {
  const { end, site } = group.leg;
  if (!end || field.queuedFor(group)) return;
  // With no way to any point it waits where it is, and does not pace along the wall.
  if (!site && task.misses + 1 >= task.points.length) return;
  task.misses = site ? 0 : task.misses + 1;
  task.next = (task.next + 1) % task.points.length;
  startPatrol(field, group, task, site?.centre);
}
