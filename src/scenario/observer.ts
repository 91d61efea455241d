import { hypot } from '../math/scalar.ts';
import type { SimulationEvent } from '../sim/schema.ts';
import { type AnySimulation, bodiesOf, type Body } from './bodies.ts';
import { idsIn } from './events.ts';
import type { Query, Subject } from './expectation-schema.ts';
import { WallGauge } from './wall-gauge.ts';

/** Newest first. Links never change, so a snapshot is one pointer. */
interface EventLog {
  readonly events: readonly SimulationEvent[];
  readonly earlier?: EventLog;
}

export interface ObserverSnapshot {
  readonly origins: readonly Body[];
  readonly unitSpeeds: Float64Array;
  readonly log?: EventLog;
}

/** Watches a simulation from outside, and keeps what metrics need to know of its past. */
export class Observer {
  /** By row: how far each unit moved in the last tick, for each second. */
  unitSpeeds = new Float64Array(0);
  readonly wallGauge: WallGauge;
  /** By id: each body as it first appeared. Replaced when it grows, never changed. */
  private firstSeen: readonly Body[] = [];
  private mayHaveSpawned = true;
  private current?: Body[];
  private log?: EventLog;
  private readonly tallies = new WeakMap<Query, { log?: EventLog; count: number }>();
  private startX = new Float64Array(0);
  private startY = new Float64Array(0);

  constructor(readonly sim: AnySimulation) {
    this.wallGauge = new WallGauge(sim);
    this.noteNewcomers();
    sim.commandListeners.add(() => {
      this.current = undefined;
      this.mayHaveSpawned = true;
    });
  }

  get bodies(): Body[] {
    return (this.current ??= bodiesOf(this.sim));
  }

  get origins(): readonly Body[] {
    this.noteNewcomers();
    return this.firstSeen;
  }

  /** Forgets the past, and takes up a simulation that is under way. */
  begin(): void {
    const { events, army } = this.sim;
    this.restore({ origins: [], unitSpeeds: this.unitSpeeds, log: { events } });
    this.mayHaveSpawned = true;
    this.beforeStep();
    const { vx, vy, rows } = army.units;
    for (let row = 0; row < rows; row++) this.unitSpeeds[row] = hypot(vx[row], vy[row]);
  }

  beforeStep(): void {
    this.noteNewcomers();
    const { x, y } = this.sim.army.units;
    if (this.startX.length !== x.length || this.unitSpeeds.length !== x.length) {
      this.startX = new Float64Array(x.length);
      this.startY = new Float64Array(x.length);
      this.unitSpeeds = Float64Array.from(x, (_, row) => this.unitSpeeds[row] ?? 0);
    }
    this.startX.set(x);
    this.startY.set(y);
  }

  afterStep(): void {
    const { startX, startY, unitSpeeds, sim } = this;
    const { x, y, rows, onLink } = sim.army.units;
    const { tickRate } = sim.setup;
    for (let row = 0; row < rows; row++)
      unitSpeeds[row] = hypot(x[row] - startX[row], y[row] - startY[row]) * tickRate;
    // Being carried, or set down, is not walking.
    for (let row = 0; row < rows; row++) if (onLink[row]) unitSpeeds[row] = 0;
    for (const event of sim.events)
      if (event.type === 'linkLeft') for (const id of event.units) unitSpeeds[sim.army.rowOf(id)] = 0;
    this.current = undefined;
    if (sim.events.length > 0) this.log = { events: sim.events, earlier: this.log };
  }

  select(of: Subject | undefined): Body[] {
    return of === undefined ? this.bodies : this.bodies.filter(matcher(of));
  }

  concerns(event: SimulationEvent, type: string | undefined, of: Subject | undefined): boolean {
    if (event.type !== type) return false;
    if (of === undefined) return true;
    const matches = matcher(of);
    return idsIn(event).some((id) => id in this.origins && matches(this.origins[id]));
  }

  /** Reads only the part of the log that is new since this query last asked. */
  countEvents(query: Query, fromTick: number): number {
    const known = this.tallies.get(query);
    let count = 0;
    let link = this.log;
    for (; link && link !== known?.log; link = link.earlier) {
      for (const event of link.events)
        if (event.tick >= fromTick && this.concerns(event, query.event, query.of)) count++;
    }
    if (link) count += known!.count;
    this.tallies.set(query, { log: this.log, count });
    return count;
  }

  /** The bodies in the latest event that a query counts. */
  lastConcerned({ event: type, of }: Query): Body[] {
    for (let link = this.log; link; link = link.earlier) {
      const event = link.events.findLast((event) => this.concerns(event, type, of));
      if (event) return idsIn(event).flatMap((id) => this.origins[id] ?? []);
    }
    return [];
  }

  /** Of the events that pass a test, the latest of each type, oldest first. */
  latestEvents(test: (event: SimulationEvent) => boolean): SimulationEvent[] {
    const latest = new Map<string, SimulationEvent>();
    for (let link = this.log; link; link = link.earlier)
      for (const event of link.events.toReversed())
        if (!latest.has(event.type) && test(event)) latest.set(event.type, event);
    return [...latest.values()].reverse();
  }

  snapshot(): ObserverSnapshot {
    return { origins: this.origins, unitSpeeds: this.unitSpeeds.slice(), log: this.log };
  }

  restore({ origins, unitSpeeds, log }: ObserverSnapshot): void {
    this.firstSeen = origins;
    this.unitSpeeds = unitSpeeds.slice();
    this.log = log;
    this.current = undefined;
  }

  private noteNewcomers(): void {
    if (!this.mayHaveSpawned) return;
    this.mayHaveSpawned = false;
    const newcomers = this.bodies.filter(({ id }) => id >= this.firstSeen.length);
    if (newcomers.length === 0) return;
    const grown = this.firstSeen.slice();
    for (const body of newcomers) grown[body.id] = body;
    this.firstSeen = grown;
  }
}

function matcher(of: Subject): (body: Body) => boolean {
  if (!Array.isArray(of)) return ({ id, set, name }) => id === of || set === of || name === of;
  const wanted = new Set(of);
  return ({ id, set, name }) => wanted.has(id) || wanted.has(set) || wanted.has(name);
}
