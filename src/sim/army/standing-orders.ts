import { type Field, idsOf } from '../../ai/formation/field.ts';
import type { Group } from '../../ai/formation/group/group.ts';
import { allHadWay, noteWay } from '../../ai/formation/group/state.ts';
import { Mode, Outcome, purposeOf } from '../../ai/formation/member/mode.ts';
import { cos, sin } from '../../math/trig.ts';
import { toPair } from '../../math/vector.ts';
import type { OrderCommand, UnitOrder } from './schema.ts';

/** As a command that would take it up from where it has got to. */
export function orderOf(field: Field, row: number): UnitOrder | undefined {
  if (isHolding(field, row)) return { do: 'hold' };
  if (isTurning(field, row)) return turnOf(field, row);
  const group = field.groups.get(field.units.group[row]);
  if (!group) return undefined;
  const { task, formation, pace, engage } = group.order;
  const manner = { formation: formation as never, pace, ...(engage && { engage }) };
  if (task.kind === 'move') return { do: 'move', to: toPair(task.goal), ...manner };
  if (task.kind === 'follow')
    return { do: 'follow', target: [...task.targets], distance: task.distance, ...manner };
  if (task.kind === 'stop') return undefined;
  if (task.kind === 'approach') {
    const aim = task.obstacles.length > 0 ? { obstacle: [...task.obstacles] } : { target: [...task.targets] };
    return { do: 'approach', ...aim, range: task.range };
  }
  const points = [...task.points.slice(task.next), ...task.points.slice(0, task.next)];
  return { do: 'patrol', points: points.map(toPair), ...manner };
}

/** A fighter in range stands firm too, but under its own order. */
function isHolding(field: Field, row: number): boolean {
  return purposeOf(field, row) === Mode.Hold && !field.members.fights[row];
}

function isTurning({ members, groups, units }: Field, row: number): boolean {
  return members.isTurning[row] === 1 && (groups.get(units.group[row])?.order.task.kind ?? 'stop') === 'stop';
}

function turnOf({ members: { spotHeading } }: Field, row: number): Extract<UnitOrder, { do: 'face' }> {
  return { do: 'face', facing: [cos(spotHeading[row]), sin(spotHeading[row])] };
}

export function standingOrders(field: Field): OrderCommand[] {
  const holders = Array.from({ length: field.units.rows }, (_, row) => row).filter((row) =>
    isHolding(field, row),
  );
  const orders: OrderCommand[] = holders.length > 0 ? [{ do: 'hold', units: idsOf(field, holders) }] : [];
  for (let row = 0; row < field.units.rows; row++)
    if (isTurning(field, row)) orders.push({ ...turnOf(field, row), units: [field.units.id[row]] });
  for (const { members, order, leg } of field.groups.values()) {
    if (order.task.kind === 'stop') continue;
    const command = { ...orderOf(field, members[0])!, units: idsOf(field, members) };
    // A shape that has been set down must not turn to face the way that its members come from where they now are.
    if (command.do === 'move' && command.formation && leg.facing !== undefined)
      command.formation = { facing: [cos(leg.facing), sin(leg.facing)], ...command.formation };
    orders.push(command);
  }
  return orders;
}

/** How far the standing orders have got, by id: what the game has been told, and who would wait at a way that is shut. */
export type OrderProgress = Record<'arrived' | 'blocked' | 'hadWay', number[]>;

export function progressOf(field: Field): OrderProgress {
  const { outcome } = field.members;
  const idsWhere = (test: (row: number, group: Group) => boolean): number[] =>
    idsOf(
      field,
      [...field.groups.values()].flatMap((group) => group.members.filter((row) => test(row, group))),
    );
  return {
    arrived: idsWhere((row, { order }) => order.task.kind === 'move' && outcome[row] === Outcome.Arrived),
    blocked: idsWhere((row, { order }) => order.task.kind !== 'stop' && outcome[row] === Outcome.Blocked),
    hadWay: idsWhere(
      (row, group) => row === group.members[0] && group.cohorts.length > 0 && allHadWay(group),
    ),
  };
}

/** Call when the standing orders have been given again. */
export function resumeProgress(field: Field, { arrived, blocked, hadWay }: OrderProgress): void {
  const { members, units, groups } = field;
  for (const id of arrived) members.outcome[field.rowOf(id)] = Outcome.Arrived;
  for (const id of blocked) members.outcome[field.rowOf(id)] = Outcome.Blocked;
  for (const id of hadWay)
    for (const cohort of groups.get(units.group[field.rowOf(id)])?.cohorts ?? [])
      noteWay(field, cohort, true);
}
