import { atan2 } from '../../math/trig.ts';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { centreOf, type Field, requestPlanning, setGoing, standHere } from './field.ts';
import { Group, type Task } from './group.ts';
import type { Formation } from './shapes/shape.ts';

export interface Order {
  readonly task: Task;
  readonly formation?: Formation;
  readonly pace?: Group['pace'];
}

/** The group whose shape these units keep when ordered without one: that of most of them, if they are most of it. */
export function formerGroup(field: Field, rows: readonly number[]): Group | undefined {
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(field.units.group[row], (counts.get(field.units.group[row]) ?? 0) + 1);
  for (const [id, count] of counts) {
    const group = field.groups.get(id);
    if (group && 2 * count >= Math.max(rows.length, group.members.length)) return group;
  }
  return undefined;
}

/** The ordered heading, or the one that the group keeps. Unset means facing the way it came. */
export function facingFor({ formation, task }: Order, former: Group | undefined): number | undefined {
  if (formation) return formation.facing && atan2(formation.facing[1], formation.facing[0]);
  return task.kind === 'move' ? former?.facing : undefined;
}

/** Makes the units one group, with `newId` unless they are one already, and sets it going. */
export function giveOrder(field: Field, rows: readonly number[], order: Order, newId: number): void {
  const former = formerGroup(field, rows);
  const isWhole =
    former?.members.length === rows.length && rows.every((row) => field.units.group[row] === former.id);
  const group = isWhole ? former : new Group(newId);
  const formation = order.formation ?? former?.formation;
  group.isInShape = former !== undefined && former.isInShape && formation?.shape === former.formation?.shape;
  group.heading = former?.heading ?? 0;
  group.facing = facingFor(order, former);
  group.formation = formation;
  group.pace = order.pace ?? 'march';
  group.leg = 0;
  group.status = 'moving';
  if (!isWhole) {
    field.groups.set(newId, group);
    enlist(field, group, rows);
  }

  const { task } = order;
  const isThereAndBack = task.kind === 'patrol' && task.points.length === 1;
  group.task = isThereAndBack ? { ...task, points: [...task.points, centreOf(field, rows)] } : task;
  const goal =
    task.kind === 'move' ? task.goal : task.kind === 'patrol' ? task.points[0] : followingGoal(field, group);
  headFor(field, group, goal ?? centreOf(field, rows));
  waitForPlan(field, group);
}

export function headFor(field: Field, group: Group, goal: Vec2): void {
  group.goal = goal;
  group.status = 'moving';
  group.hadRoute = group.goalWasAdjusted = false;
  group.retryTick = group.deadline = Infinity;
  group.progressTick = field.clock.tick;
  group.orderTick = field.clock.tick;
  group.retries = group.arrivals = 0;
  requestPlanning(field, group, 'layout');
}

function waitForPlan(field: Field, group: Group): void {
  group.stage = 'starting';
  group.speed = 0;
  for (const row of group.members) setGoing(field, row);
  requestPlanning(field, group, 'layout');
}

/** Where a following group should stand: short of its target by enough for both to have room. */
export function followingGoal(field: Field, group: Group): Vec2 | undefined {
  if (group.task?.kind !== 'follow') return undefined;
  const { x, y, radius } = field.units;
  const targets = group.task.targets.map((id) => field.rowOf(id)).filter((row) => row >= 0);
  if (targets.length === 0) return undefined;
  const target = centreOf(field, targets);
  const own = centreOf(field, group.members);
  const bulk = (rows: readonly number[], centre: Vec2): number =>
    (1.5 * rows.reduce((sum, row) => sum + distance({ x: x[row], y: y[row] }, centre) + 2 * radius[row], 0)) /
    rows.length;
  const ownBulk = group.plan
    ? group.plan.layout.halfDepth + group.plan.layout.spacing
    : bulk(group.members, own);
  const gap = group.task.distance ?? bulk(targets, target) + ownBulk;
  return distance(own, target) > gap ? between(target, own, gap / distance(own, target)) : own;
}

/** Adds units to a group, which lays itself out again for its new number. */
export function enlist(field: Field, group: Group, rows: readonly number[]): void {
  const joiners = rows.filter((row) => field.units.group[row] !== group.id);
  dismiss(field, joiners);
  for (const row of joiners) field.units.group[row] = group.id;
  group.members = [...group.members, ...joiners].sort((a, b) => a - b);
  if (group.task && joiners.length > 0) waitForPlan(field, group);
}

/** Takes units out of their groups. Groups that are on their way close ranks; those at rest stay as they are. */
export function dismiss(field: Field, rows: readonly number[]): void {
  const { units, groups } = field;
  const affected = new Set<number>();
  for (const row of rows) {
    if (units.group[row] >= 0) affected.add(units.group[row]);
    units.group[row] = -1;
  }
  for (const id of affected) {
    const group = groups.get(id)!;
    group.members = group.members.filter((row) => units.group[row] === id);
    if (group.members.length === 0) groups.delete(id);
  }
}

/** Ends the units' orders. A whole group stays a group, and so keeps its shape for the next order. */
export function halt(field: Field, rows: readonly number[]): void {
  const stopping = new Set(rows);
  const leavers: number[] = [];
  for (const row of rows) {
    const group = field.groups.get(field.units.group[row]);
    if (group?.members[0] === row && group.members.every((member) => stopping.has(member))) {
      const status = group.status === 'arrived' ? 'arrived' : 'stopped';
      Object.assign(group, { task: undefined, nextStep: undefined, stage: 'standing', status, speed: 0 });
    }
    if (field.units.state[row] === UnitState.Holding) field.units.state[row] = UnitState.Resting;
    field.members.holds[row] = 0;
    field.members.homeHeading[row] = field.units.heading[row];
    standHere(field, row);
  }
  for (const row of rows) if (field.groups.get(field.units.group[row])?.task) leavers.push(row);
  dismiss(field, leavers);
}
