// The judge's own record of who was told what, and of what each has reported.
import { reachOf } from './formations.ts';
import type { Point } from './walls.ts';

export interface Order {
  /** Its place among the commands of the game. */
  index: number;
  command;
  duties: Duty[];
  /** How far its shape may extend from the goal. */
  reach: number;
  /** When the last of its members was free to start. */
  begun?: number;
  /** Whether one of its members was ever blocked, or reported before all were free. */
  isIrregular: boolean;
}

/** One unit's part in an order. */
export interface Duty {
  id: number;
  order: Order;
  state: 'open' | 'blocked' | 'arrived' | 'superseded';
  /** When it last reported. */
  since: number;
  adjusted?: { to: Point; time: number };
}

export class Book {
  readonly orders: Order[] = [];
  /** For each unit, the duty in hand and then those queued. A hold stays until something follows it. */
  readonly agendas: Duty[][];
  private readonly reaches: number[];
  private waiting: Order[] = [];

  constructor(
    private radii: ArrayLike<number>,
    private readonly roles: ArrayLike<number>,
  ) {
    this.agendas = Array.from(radii, () => []);
    this.reaches = Array.from(radii, () => 0);
  }

  /** Takes a move, hold or stop whose `units` are ids. */
  enter(index: number, command, time: number): void {
    const order: Order = { index, command, duties: [], reach: this.reachOf(command), isIrregular: false };
    for (const id of command.units) {
      const agenda = this.agendas[id];
      if (!command.queue) for (const duty of agenda.splice(0)) duty.state = 'superseded';
      if (command.do === 'stop') continue;
      order.duties.push({ id, order, state: 'open', since: time });
      agenda.push(order.duties.at(-1));
    }
    if (command.do === 'move') this.orders.push(order);
    this.waiting.push(order);
    this.begin(time);
  }

  /** The shapes of those who have been tuned are laid out again, and their times say nothing. */
  resize(radii: ArrayLike<number>, ids: readonly number[]): void {
    for (const id of ids) this.reaches[id] *= Math.max(1, radii[id] / this.radii[id]);
    this.radii = radii;
    for (const order of new Set(ids.flatMap((id) => this.agendas[id].map((duty) => duty.order)))) {
      order.reach = Math.max(order.reach, this.reachOf(order.command));
      order.isIrregular = true;
    }
  }

  /** The duty that an event is about. A blocked unit that reports anything but `resumed` has gone on to its next. */
  dutyFor(id: number, type: string): Duty | undefined {
    const agenda = this.agendas[id];
    const next = agenda.findIndex(({ order }, at) => at > 0 && order.command.do === 'move');
    const isPast =
      agenda[0]?.order.command.do === 'hold' || (agenda[0]?.state === 'blocked' && type !== 'resumed');
    if (isPast && next > 0) agenda.splice(0, next);
    return agenda[0]?.order.command.do === 'move' ? agenda[0] : undefined;
  }

  report(duty: Duty, event, time: number): void {
    if (duty.order.begun === undefined || event.type === 'blocked') duty.order.isIrregular = true;
    if (event.type === 'goalAdjusted') duty.adjusted = { to: event.to, time };
    else Object.assign(duty, { state: event.type === 'resumed' ? 'open' : event.type, since: time });
    if (event.type === 'arrived') this.agendas[duty.id].shift();
  }

  /** Starts the orders whose members are all free. */
  begin(time: number): void {
    const isDone = ({ order }: Duty) => order.command.do === 'hold' && order.begun !== undefined;
    this.waiting = this.waiting.filter((order) => {
      const open = order.duties.filter(({ state }) => state === 'open');
      const ahead = (duty: Duty) => this.agendas[duty.id].slice(0, this.agendas[duty.id].indexOf(duty));
      if (!open.every((duty) => ahead(duty).every(isDone))) return true;
      for (const duty of open) this.agendas[duty.id].splice(0, ahead(duty).length);
      order.begun = time;
      return false;
    });
  }

  /** Without a formation, a group may keep the shape that any of its members had. */
  private reachOf({ do: verb, units, formation }): number {
    if (verb !== 'move') return 0;
    const spacing = 3 * Math.max(...units.map((id) => this.radii[id]));
    const kept = formation ? [] : units.map((id) => 1.5 * this.reaches[id]);
    const kinds = new Set(units.map((id) => `${this.radii[id]} ${this.roles[id]}`)).size;
    const own = reachOf(formation ?? { shape: 'cluster' }, units.length, spacing, kinds);
    if (formation) for (const id of units) this.reaches[id] = own;
    return Math.max(own, ...kept);
  }
}
