import { chargeOrder } from '../../ai/formation/budget.ts';
import { centreOf, type Field, idsOf, without } from '../../ai/formation/field.ts';
import { obstacleNamed } from '../../ai/formation/fight/target.ts';
import type { Group } from '../../ai/formation/group/group.ts';
import { Mode, putToRest } from '../../ai/formation/member/mode.ts';
import { approachOf } from '../../ai/formation/orders/approach.ts';
import { followOf } from '../../ai/formation/orders/follow.ts';
import { enlist, giveOrder, halt, type OrderRequest } from '../../ai/formation/orders/give.ts';
import type { Task } from '../../ai/formation/orders/order.ts';
import { patrolOf } from '../../ai/formation/orders/patrol.ts';
import { isFree } from '../../ai/formation/orders/task.ts';
import { layOut } from '../../ai/formation/plan/layout.ts';
import { checkShapeNames } from '../../ai/formation/shapes/places.ts';
import { type Formation, partsOf } from '../../ai/formation/shapes/shape.ts';
import { fromPair, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { turnUnits } from './face.ts';
import type { UnitRoster } from './roster.ts';
import type { ArmyCommand, OrderCommand } from './schema.ts';

export interface QueuedOrder {
  readonly ids: readonly number[];
  readonly command: OrderCommand;
}

export interface DispatchState {
  queue: QueuedOrder[];
  nextGroupId: number;
  isDue: boolean;
}

/** Where the order first takes its units, if that is a fixed point. */
export function firstGoalOf(command: OrderCommand): Vec2 | undefined {
  return command.do === 'move'
    ? fromPair(command.to)
    : command.do === 'patrol'
      ? fromPair(command.points[0])
      : undefined;
}

function listOf<Item extends string | number>(items: Item | readonly Item[]): Item[] {
  return typeof items === 'object' ? [...items] : [items];
}

/** Turns commands into groups' orders, now or when their turn comes. */
export class Dispatch {
  /** One queue for all, because an order may name units that are in several groups at present. */
  queue: QueuedOrder[] = [];
  private nextGroupId = 0;
  private isDue = false;

  constructor(
    private readonly field: Field,
    private readonly roster: UnitRoster,
  ) {}

  order(rows: number[], command: OrderCommand | Extract<ArmyCommand, { do: 'stop' | 'join' }>): void {
    const targets = 'target' in command ? this.roster.rowsOf(command.target ?? []) : [];
    if (command.do === 'approach') this.checkObstacles(listOf(command.obstacle ?? []));
    if (rows.length === 0) return;
    if ('formation' in command && command.formation) this.checkShapes(rows, command.formation);
    chargeOrder(this.field, rows.length);
    this.wake();
    if ('queue' in command && command.queue) {
      this.queue.push({ ids: idsOf(this.field, rows), command });
      return;
    }
    this.cancelQueued(rows);
    if (command.do === 'stop') halt(this.field, rows, Mode.Idle);
    else if (command.do === 'join') this.join(rows, targets);
    else this.start(rows, command);
  }

  /** Call when something has happened that may let a queued order start. */
  wake(): void {
    this.isDue = true;
  }

  /** Starts each queued order whose units are all free and have none before it. */
  startDueOrders(): void {
    if (!this.isDue) return;
    this.isDue = false;
    const spokenFor = new Set<number>();
    this.queue = this.queue.filter(({ ids, command }) => {
      const rows = this.rowsOf(ids);
      // Nothing tells of the end of a turn, so it is looked for on every tick.
      const isTurning = rows.some((row) => this.field.members.isTurning[row] === 1);
      this.isDue ||= isTurning;
      const mustWait = isTurning || rows.some((row) => spokenFor.has(row) || this.isBusy(row));
      if (mustWait) for (const row of rows) spokenFor.add(row);
      else if (rows.length > 0) this.start(rows, command);
      return mustWait;
    });
  }

  queuedFor(group: Group): { goal?: Vec2 } | undefined {
    const isMember = (id: number): boolean => this.field.units.group[this.roster.rowOf(id)] === group.id;
    const order = this.queue.find(({ ids }) => ids.some(isMember));
    if (!order) return undefined;
    const isWhole =
      this.rowsOf(order.ids).length === group.members.length &&
      order.ids.filter(isMember).length === group.members.length;
    return { goal: isWhole ? firstGoalOf(order.command) : undefined };
  }

  state(): DispatchState {
    return { queue: this.queue, nextGroupId: this.nextGroupId, isDue: this.isDue };
  }

  restore(state: DispatchState): void {
    Object.assign(this, state);
  }

  private rowsOf(ids: readonly number[]): number[] {
    return ids.map((id) => this.roster.rowOf(id)).filter((row) => row >= 0);
  }

  private isBusy(row: number): boolean {
    const group = this.field.groups.get(this.field.units.group[row]);
    return group !== undefined && !isFree(group);
  }

  private cancelQueued(rows: readonly number[]): void {
    if (this.queue.length === 0) return;
    const cancelled = new Set(idsOf(this.field, rows));
    const isCancelled = (id: number): boolean => cancelled.has(id);
    this.queue = this.queue.flatMap((order) => {
      if (!order.ids.some(isCancelled)) return order;
      const left = order.ids.filter((id) => !isCancelled(id));
      return left.length > 0 ? { ...order, ids: left } : [];
    });
  }

  private start(named: number[], command: OrderCommand): void {
    if (command.do === 'approach') return this.approach(named, command);
    if (command.do === 'face') return turnUnits(this.field, named, command);
    // A selection that is told to follow one of its own leaves that one to lead.
    const rows = command.do === 'follow' ? without(named, this.roster.rowsOf(command.target)) : named;
    if (rows.length === 0) return;
    if (command.do !== 'hold')
      return this.give(rows, {
        task: this.taskOf(command),
        formation: command.formation,
        pace: command.pace,
        engage: command.do === 'follow' ? undefined : command.engage,
      });
    halt(this.field, rows, Mode.Hold);
    for (const row of rows) putToRest(this.field, row);
  }

  /** A selection that holds all its own targets leaves them out. */
  private approach(
    named: number[],
    { target = [], obstacle = [], range }: Extract<OrderCommand, { do: 'approach' }>,
  ): void {
    const targets = this.roster.rowsOf(target);
    const others = without(named, targets);
    const rows = others.length + targets.length === named.length ? others : named;
    if (rows.length > 0) this.give(rows, { task: approachOf(listOf(target), listOf(obstacle), range) });
  }

  private checkObstacles(names: readonly string[]): void {
    const unknown = names.find((name) => !obstacleNamed(this.field, name));
    if (unknown !== undefined) throw new InputError(`no obstacle is named "${unknown}"`);
  }

  private give(rows: readonly number[], request: OrderRequest): void {
    giveOrder(this.field, rows, request, () => this.nextGroupId++);
  }

  private taskOf(command: Exclude<OrderCommand, { do: 'hold' | 'approach' | 'face' }>): Task {
    if (command.do === 'move') return { kind: 'move', goal: fromPair(command.to) };
    if (command.do === 'patrol') return patrolOf(command.points.map(fromPair));
    return followOf(idsOf(this.field, this.roster.rowsOf(command.target)), command.distance);
  }

  /** The units take up the target's order and its queue. If it has none, all gather where it stands. */
  private join(rows: number[], targets: number[]): void {
    if (targets.length === 0) return;
    const { field } = this;
    const group = field.groups.get(field.units.group[targets[0]]);
    if (group && group.order.task.kind !== 'stop') enlist(field, group, rows);
    else {
      const task: Task = { kind: 'move', goal: centreOf(field, targets) };
      this.give([...new Set([...targets, ...rows])], { task, formation: group?.order.formation });
    }
    const leader = field.units.id[targets[0]];
    this.queue = this.queue.map((order) =>
      order.ids.includes(leader)
        ? { ...order, ids: [...new Set([...order.ids, ...idsOf(field, rows)])] }
        : order,
    );
  }

  /** Refuses a faulty shape when it is ordered, and not some ticks later when it is laid out. */
  private checkShapes(rows: number[], formation: Formation): void {
    const parts = partsOf(formation);
    for (const { units } of parts) if (units) this.roster.rowsOf(units);
    checkShapeNames(formation, this.field.shapes);
    if (parts.some((part) => part.shape === 'custom')) layOut(this.field, rows, formation);
  }
}
