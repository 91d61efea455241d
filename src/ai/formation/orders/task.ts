import type { Vec2 } from '../../../math/vector.ts';
import type { Field } from '../field.ts';
import type { Group } from '../group/group.ts';
import { beginLeg } from '../group/state.ts';
import { startApproach } from './approach.ts';
import { keepFollowing, startFollowing } from './follow.ts';
import type { Task } from './order.ts';
import { keepPatrolling, nextPointOf, startPatrol } from './patrol.ts';

/** `from` is the waypoint that the group is passing, if any. */
export function beginTask(field: Field, group: Group, from: Vec2 | undefined): void {
  const { task, facing } = group.order;
  if (task.kind === 'move') beginLeg(field, group, task.goal, facing, from);
  else if (task.kind === 'patrol') startPatrol(field, group, task, from);
  else if (task.kind === 'follow') startFollowing(field, group, task);
  else if (task.kind === 'approach') startApproach(field, group);
}

/** Called at each review, to give the group its next goal when that is due. */
export function carryOn(field: Field, group: Group): void {
  const { task } = group.order;
  if (task.kind === 'patrol') keepPatrolling(field, group, task);
  else if (task.kind === 'follow') keepFollowing(field, group, task);
}

/** Where the whole group will go straight after this leg, if that is known. */
export function onwardGoal(field: Field, group: Group): Vec2 | undefined {
  const { task } = group.order;
  if (task.kind === 'follow') return undefined;
  const queued = field.queuedFor(group);
  return !queued && task.kind === 'patrol' ? nextPointOf(task) : queued?.goal;
}

/** Whether a queued order may take the group's members. A patrol can be left at each point, and a follow never. */
export function isFree({ order: { task }, leg }: Group): boolean {
  return task.kind === 'stop' || (task.kind !== 'follow' && leg.end !== undefined);
}

/** What was asked for, without how far it has got. */
export function termsOf(task: Task): unknown {
  if (task.kind === 'patrol') return [task.kind, task.asked];
  if (task.kind === 'approach') return [task.kind, task.key, task.range];
  return task.kind === 'follow' ? [task.kind, task.targets, task.distance] : task;
}
