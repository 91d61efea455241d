import { atan2 } from '../../../math/trig.ts';
import { boxAround, distance } from '../../../math/vector.ts';
import { meet } from '../../../world/unit-columns.ts';
import { type Field, groundOf, ticksIn } from '../field.ts';
import { forgetFight, leaveFight, startOver } from '../fight/fighter.ts';
import type { Group } from '../group/group.ts';
import {
  addMembers,
  beginLeg,
  closeUpAt,
  cohortOf,
  createGroup,
  removeMembers,
  repeatOrder,
  replan,
  setOrder,
  siteOfMember,
  stopGroup,
} from '../group/state.ts';
import { isBlockedOutcome, Mode, noteChange, Outcome, setMode, standHere, stayHere } from '../member/mode.ts';
import { isAtSite } from '../quality.ts';
import type { Formation } from '../shapes/shape.ts';
import { CLOSE_UP_SECONDS, SAME_GOAL } from '../tuning.ts';
import type { Order, Task } from './order.ts';
import { beginTask, termsOf } from './task.ts';

/** An order as it is given. What it leaves out, the units keep. */
export interface OrderRequest {
  readonly task: Task;
  readonly formation?: Formation;
  readonly pace?: Order['pace'];
  readonly engage?: Order['engage'];
}

/** The group of which these units are all the members. */
function wholeGroup({ groups, units }: Field, rows: readonly number[]): Group | undefined {
  const group = groups.get(units.group[rows[0]]);
  return group?.members.length === rows.length && rows.every((row) => units.group[row] === group.id)
    ? group
    : undefined;
}

/** The group whose shape these units keep when ordered without one: that of most of them, if they are most of it. */
export function formerGroup(field: Field, rows: readonly number[]): Group | undefined {
  const whole = wholeGroup(field, rows);
  if (whole) return whole;
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(field.units.group[row], (counts.get(field.units.group[row]) ?? 0) + 1);
  for (const [id, count] of counts) {
    const group = field.groups.get(id);
    if (group && 2 * count >= Math.max(rows.length, group.members.length)) return group;
  }
  return undefined;
}

export function orderFor(
  { task, formation, pace = 'march', engage }: OrderRequest,
  former: Pick<Order, 'formation' | 'facing'> | undefined,
): Order {
  const asked = formation?.facing && atan2(formation.facing[1], formation.facing[0]);
  const facing = formation ? asked : task.kind === 'move' ? former?.facing : undefined;
  return { task, formation: formation ?? former?.formation, facing, pace, engage };
}

/** The shape that the group hands on to its next order. One that has stood in it keeps the way that it faced. */
export function shapeOf({ order, leg }: Group): Pick<Order, 'formation' | 'facing'> {
  const hasStood = order.task.kind === 'move' && order.formation && leg.end;
  return { formation: order.formation, facing: hasStood ? leg.facing : order.facing };
}

/** The heading of the shape in which the group stands, if the order leaves it in the same one. */
export function headingFor(order: Order, former: Group | undefined): number | undefined {
  return order.formation?.shape === former?.order.formation?.shape ? former?.heading : undefined;
}

/** Makes the units one group, unless they are one already, and sets it going. */
export function giveOrder(
  field: Field,
  rows: readonly number[],
  request: OrderRequest,
  newId: () => number,
): void {
  const former = formerGroup(field, rows);
  const isWhole = former !== undefined && former === wholeGroup(field, rows);
  const order = orderFor(request, former && shapeOf(former));
  const repeats = isWhole && isRepeat(field, former, order);
  const { outcome } = field.members;
  for (const row of rows)
    outcome[row] = repeats && isBlockedOutcome(outcome[row]) ? Outcome.StillBlocked : Outcome.None;
  if (repeats) return repeatOrder(former);

  const from = isWhole && former.leg.end && former.cohorts.length > 0 ? former.leg.site?.centre : undefined;
  const heading = headingFor(order, former);
  changeFights(field, rows, order);
  const group = isWhole ? former : createGroup(field, newId(), order);
  setOrder(group, order, heading);
  if (!isWhole) admit(field, group, rows);
  noteChange(field);
  beginTask(field, group, from);
}

/** Adds units to a group, which lays itself out again for its new number. */
export function enlist(field: Field, group: Group, rows: readonly number[]): void {
  const joiners = rows.filter((row) => field.units.group[row] !== group.id);
  if (joiners.length === 0) return;
  for (const row of joiners) field.members.outcome[row] = Outcome.None;
  changeFights(field, joiners, group.order);
  admit(field, group, joiners);
  if (group.order.task.kind === 'approach') beginTask(field, group, undefined);
  else beginLeg(field, group, group.leg.goal, group.leg.facing);
}

/** Takes units out of their groups. */
function dismiss(field: Field, rows: readonly number[]): void {
  const { units, groups } = field;
  noteChange(field);
  const leavers = new Map<Group, number[]>();
  for (const row of rows) {
    const group = groups.get(units.group[row]);
    if (group && !leavers.get(group)?.push(row)) leavers.set(group, [row]);
  }
  for (const [group, gone] of leavers) removeMembers(field, group, gone);
}

/** The same for the dead. Nothing holds a gap open in a rank, so one that has arrived closes up. */
export function bury(field: Field, rows: readonly number[]): void {
  const { units, groups } = field;
  const bereft = new Set<Group>();
  for (const row of rows) {
    const group = groups.get(units.group[row]);
    if (group && hasArrivedInRank(field, group, row)) bereft.add(group);
    forgetFight(field, row);
    field.members.engages[row] = 0;
  }
  dismiss(field, rows);
  for (const group of bereft) closeUpAt(group, field.clock.tick + ticksIn(field, CLOSE_UP_SECONDS));
}

/** Call when steering has changed. Organic ranks that have arrived find their balance again. */
export function rebalance(field: Field): void {
  for (const group of field.groups.values())
    if (group.members.some((row) => hasArrivedInRank(field, group, row))) closeUpAt(group, field.clock.tick);
}

/** Ends the units' orders. A whole group stays a group, and so keeps its shape for the next order. */
export function halt(field: Field, rows: readonly number[], mode: typeof Mode.Idle | typeof Mode.Hold): void {
  const { units, members, groups } = field;
  const stopping = new Set(rows);
  changeFights(field, rows, undefined);
  for (const row of rows) {
    const group = groups.get(units.group[row]);
    if (group?.members[0] !== row || !group.members.every((member) => stopping.has(member))) continue;
    setOrder(group, { ...group.order, ...shapeOf(group) }, group.heading);
    stopGroup(field, group);
  }
  dismiss(
    field,
    rows.filter((row) => groups.get(units.group[row])?.order.task.kind !== 'stop'),
  );
  for (const row of rows) {
    members.spotHeading[row] = units.heading[row];
    standHere(field, row, mode);
  }
}

/** Call when a unit has jumped. One that was on its way, waiting for one or following needs a new one. */
export function displace(field: Field, row: number): void {
  if (field.members.fights[row]) return startOver(field, row);
  if (!field.units.idle[row]) return setMode(field, row, Mode.Await);
  stayHere(field, row);
  const group = field.groups.get(field.units.group[row]);
  const cohort = cohortOf(field, group, row);
  if (cohort && group!.order.task.kind === 'follow') beginTask(field, group!, undefined);
  else if (cohort?.isBlocked) replan(field, group!, cohort);
}

function hasArrivedInRank(field: Field, group: Group, row: number): boolean {
  const { members } = field;
  const ranks = group.order.task.kind === 'stop' ? undefined : siteOfMember(field, group, row)?.layout.ranks;
  const place = members.place[row];
  return (
    members.outcome[row] === Outcome.Arrived && ranks !== undefined && ranks.first[place] < ranks.last[place]
  );
}

/** Call before units take another order. One that is fighting a unit does not flinch, if that order may have it go on. */
function changeFights(field: Field, rows: readonly number[], order: Order | undefined): void {
  const mayGoOn = order?.engage !== undefined || order?.task.kind === 'approach';
  leaveFight(field, mayGoOn ? rows.filter((row) => field.units.target[row] < 0) : rows);
  for (const row of rows) field.members.engages[row] = +(order?.engage !== undefined);
}

function admit(field: Field, group: Group, rows: readonly number[]): void {
  dismiss(field, rows);
  addMembers(field, group, rows);
}

function mannerOf({ formation, pace, engage }: Order): string {
  return JSON.stringify([formation, pace, engage]);
}

/** The same order again changes nothing, unless it has ended short of what was asked and could now do better. */
function isRepeat(field: Field, { order, leg, members }: Group, again: Order): boolean {
  const { task } = order;
  const radius = field.units.radius[members[0]];
  const isSameTask =
    task.kind === 'move' && again.task.kind === 'move'
      ? distance(task.goal, again.task.goal) < SAME_GOAL * radius
      : task.kind === again.task.kind &&
        JSON.stringify(termsOf(task)) === JSON.stringify(termsOf(again.task));
  if (!isSameTask || mannerOf(order) !== mannerOf(again)) return false;
  if (!leg.end || !leg.site || task.kind !== 'move') return true;

  let isCovered = groundOf(field, members[0]).navMesh.clearance(task.goal, radius) < radius;
  const id = field.units.group[members[0]];
  field.neighbours.forEachIn(
    boxAround([task.goal], leg.site.layout.spacing),
    (row) => (isCovered ||= field.units.group[row] !== id && meet(field.units, members[0], row)),
  );
  const isAstray = (row: number): boolean =>
    leg.site!.holders[field.members.place[row]] === row && !isAtSite(field, leg.site!, row);
  return (isCovered || distance(leg.site.centre, task.goal) === 0) && !members.some(isAstray);
}
