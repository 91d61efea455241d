import { centreOf, type Field, idsOf, putToRest } from '../../ai/formation/field.ts';
import type { Task } from '../../ai/formation/group.ts';
import { layOut } from '../../ai/formation/layout.ts';
import { enlist, giveOrder, halt } from '../../ai/formation/orders.ts';
import type { Formation } from '../../ai/formation/shapes/shape.ts';
import { fromPair } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';

import type { Roster } from './roster.ts';
import type { ArmyCommand } from './schema.ts';

type QueueableCommand = Extract<ArmyCommand, { do: 'move' | 'patrol' | 'follow' | 'hold' }>;
type OrderCommand = QueueableCommand | Extract<ArmyCommand, { do: 'stop' | 'join' }>;

export interface QueuedOrder {
  readonly ids: readonly number[];
  readonly command: QueueableCommand;
}

export interface DispatchSnapshot {
  queue: readonly QueuedOrder[];
  nextGroupId: number;
  isDue: boolean;
}

/** Turns commands into groups' orders, now or when their turn comes. */
export class Dispatch {
  /** One queue for all, because an order may name units that are in several groups at present. */
  queue: QueuedOrder[] = [];
  private nextGroupId = 0;
  private isDue = false;

  constructor(
    private readonly field: Field,
    private readonly roster: Roster,
  ) {}

  order(rows: number[], command: OrderCommand): void {
    const targets = 'target' in command ? this.roster.rowsOf(command.target) : [];
    if (rows.length === 0) return;
    if ('formation' in command && command.formation) this.checkShapes(rows, command.formation);
    const ids = idsOf(this.field, rows);
    this.wake();
    if ('queue' in command && command.queue) {
      this.queue.push({ ids, command });
      return;
    }
    this.cancelQueued(ids);
    if (command.do === 'stop') halt(this.field, rows);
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
      const rows = ids.map((id) => this.roster.rowOf(id)).filter((row) => row >= 0);
      const mustWait = rows.some((row) => spokenFor.has(row) || this.isBusy(row));
      if (mustWait) for (const row of rows) spokenFor.add(row);
      else if (rows.length > 0) this.start(rows, command);
      return mustWait;
    });
  }

  snapshot(): DispatchSnapshot {
    return { queue: [...this.queue], nextGroupId: this.nextGroupId, isDue: this.isDue };
  }

  restore(snapshot: DispatchSnapshot): void {
    Object.assign(this, snapshot, { queue: [...snapshot.queue] });
  }

  /** Patrols and follows never finish. */
  private isBusy(row: number): boolean {
    const group = this.field.groups.get(this.field.units.group[row]);
    return group?.task !== undefined && (group.status !== 'arrived' || group.task.kind !== 'move');
  }

  private cancelQueued(ids: readonly number[]): void {
    if (this.queue.length === 0) return;
    const cancelled = new Set(ids);
    const isCancelled = (id: number): boolean => cancelled.has(id);
    this.queue = this.queue.flatMap((order) => {
      if (!order.ids.some(isCancelled)) return order;
      const left = order.ids.filter((id) => !isCancelled(id));
      return left.length > 0 ? { ...order, ids: left } : [];
    });
  }

  private start(rows: number[], command: QueueableCommand): void {
    if (command.do === 'hold') return this.hold(rows);
    const order = { task: this.taskOf(command), formation: command.formation, pace: command.pace };
    giveOrder(this.field, rows, order, this.nextGroupId++);
  }

  private taskOf(command: Exclude<QueueableCommand, { do: 'hold' }>): Task {
    if (command.do === 'move') return { kind: 'move', goal: fromPair(command.to) };
    if (command.do === 'patrol') return { kind: 'patrol', points: command.points.map(fromPair) };
    const targets = idsOf(this.field, this.roster.rowsOf(command.target));
    return { kind: 'follow', targets, distance: command.distance };
  }

  private hold(rows: number[]): void {
    halt(this.field, rows);
    for (const row of rows) {
      this.field.members.holds[row] = 1;
      putToRest(this.field, row);
    }
  }

  /** The units take up the target's order and its queue. If it has none, all gather where it stands. */
  private join(rows: number[], targets: number[]): void {
    if (targets.length === 0) return;
    const { field } = this;
    const group = field.groups.get(field.units.group[targets[0]]);
    if (group?.task) enlist(field, group, rows);
    else {
      const task: Task = { kind: 'move', goal: centreOf(field, targets) };
      giveOrder(
        field,
        [...new Set([...targets, ...rows])],
        { task, formation: group?.formation },
        this.nextGroupId++,
      );
    }
    const leader = field.units.id[targets[0]];
    this.queue = this.queue.map((order) =>
      order.ids.includes(leader) ? { ...order, ids: [...order.ids, ...idsOf(field, rows)] } : order,
    );
  }

  /** Refuses a faulty shape when it is ordered, and not some ticks later when it is laid out. */
  private checkShapes(rows: number[], formation: Formation): void {
    const parts = formation.shape === 'compound' ? formation.parts : [formation];
    for (const part of parts) {
      if ('units' in part && part.units) this.roster.rowsOf(part.units);
      if (part.shape === 'custom' && !Object.hasOwn(this.field.shapes, part.name)) {
        throw new InputError(`formation: no shape is named "${part.name}"`);
      }
    }
    if (parts.some((part) => part.shape === 'custom')) layOut(this.field, rows, formation);
  }
}
