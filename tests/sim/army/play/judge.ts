// Watches a game, from commands, events and positions alone, and collects its faults.
import { Bodies } from './bodies.ts';
import { Book, type Duty, type Order } from './book.ts';
import { type Frame, History, stanceOf } from './history.ts';
import { type Kind, Land } from './land.ts';
import { Headings } from './motley.ts';
import { BLOCKED_WITHIN, type Complain, idsOf, Outcomes, RESUMED_WITHIN } from './outcomes.ts';
import { timeOrder, type Timing } from './timing.ts';
import { apart, cornersOf, type Point } from './walls.ts';

const FRAME_TICKS = 30;
/** Seconds between checks of an order for what it has failed to report, unless it is new or the walls are. */
const POLL_EVERY = 20;
/** Units that grow or turn solid have this many seconds to find room, and as long as driving this many turning radii takes. */
const SPREADING = 6;
const TURN = 7;
const OUTCOMES = ['resumed', 'goalAdjusted', 'blocked', 'arrived'];

export interface Fault {
  kind: string;
  time: number;
  order?: Order;
  ids: readonly number[];
  places: Point[];
  cause: string;
}

/** By id. Those of one kind share one object. */
function kindsOf(sets = [], teams: readonly number[]): Kind[] {
  const setOf = sets.flatMap((set) => Array.from({ length: set.count }, () => set));
  const known = new Map<string, Kind>();
  return teams.map((team, id) => {
    const kind = { team, solid: setOf[id]?.solid, flies: setOf[id]?.flies, surfaces: setOf[id]?.surfaces };
    const key = JSON.stringify(kind);
    return known.get(key) ?? known.set(key, kind).get(key);
  });
}

/** For games in which no unit is spawned or killed, and orders name their units by id. */
export class Judge {
  readonly faults: Fault[] = [];
  readonly timings: (Timing & { order: Order })[] = [];
  readonly book: Book;
  readonly history: History;
  private readonly bodies: Bodies;
  private readonly headings: Headings;
  private readonly outcomes: Outcomes;

  private readonly said = new Set<string>();
  private readonly justArrived: Duty[][] = [];
  private readonly polledAt = new Map<Order, number>();
  private readonly builtAt = [0];

  private lastRegular: Frame;
  private commands = 0;

  constructor(
    private readonly sim,
    public land: Land = new Land(sim.setup.map),
  ) {
    const { army } = sim;
    const ids = Array.from({ length: sim.nextId }, (_, id) => id);
    const [radius, speed, team, role] = ['radius', 'speed', 'team', 'role'].map((column) =>
      ids.map((id) => army.units[column][army.rowOf(id)]),
    );
    const kind = kindsOf(sim.setup.units, team);
    this.book = new Book(radius, role);
    this.history = new History({ ids, radius, speed, kind });
    this.bodies = new Bodies(army, this.history.cast, this.complain);
    this.headings = new Headings(army, sim.setup.units ?? [], sim.dt, this.complain);
    this.outcomes = new Outcomes(this.history, this.complain);
    this.lastRegular = this.takeFrame();
  }

  /** Whether there is nothing left to wait for. */
  get isOver(): boolean {
    const quiet = this.sim.time - Math.max(...this.builtAt, ...this.bodies.movedAt);
    const states = this.book.agendas.flat().flatMap(({ order, state }) => (order.command.to ? state : []));
    return quiet > (states.includes('open') ? 30 : states.includes('blocked') ? RESUMED_WITHIN + 1 : 4);
  }

  /** Call with each command, as it is issued. */
  hear(command): void {
    const index = this.commands++;
    if (command.units) this.headings.hear(command);
    if (command.do === 'tuneUnits') this.tune(command);
    else if (command.units) {
      const isFace = command.do === 'face';
      this.book.enter(index, isFace ? { ...command, do: 'stop' } : command, this.sim.time);
      for (const id of isFace ? command.units : []) this.bodies.expectToMove(id, this.sim.time);
      for (const id of command.units) this.bodies.setSpot(id, undefined);
    } else {
      this.land = this.land.after(command);
      const { obstacles, patches = [] } = this.land.map;
      const laid = [...obstacles, ...patches].find(({ name }) => name === command.name);
      if (laid && (!laid.surface || this.land.map.surfaces[laid.surface] === 0))
        this.bodies.excuse(cornersOf(laid), this.sim.time);
      this.builtAt.push(this.sim.time);
    }
    this.takeFrame();
  }

  /** Call after each tick. */
  watch(): void {
    const { sim, book } = this;
    this.bodies.watch(this.land, sim.events, sim.time, sim.dt);
    this.headings.watch(this.history.cast.speed, (id) => this.bodies.isExcused(id, sim.time));
    // The tick of the event may hold their last step, so it is the one after that must be still.
    for (const duties of this.justArrived.splice(0)) {
      const ids = idsOf(duties).filter((id) => book.agendas[id].length === 0);
      const moving = this.bodies.movingAlone(ids, sim.time);
      this.complain('arrived moving', moving, 'they are not at rest', duties[0].order);
    }
    const events = sim.events.filter(({ type }) => OUTCOMES.includes(type));
    if (events.length > 0) {
      const now = this.takeFrame();
      // A goal may be adjusted in the tick in which the way to it opens.
      for (const event of events.sort((a, b) => (b.type === 'resumed') - (a.type === 'resumed')))
        this.weigh(event, now);
      book.begin(sim.time);
    }
    if (sim.tick % FRAME_TICKS !== 0) return;
    const now = this.takeFrame();
    for (const id of this.headings.turning) this.bodies.setSpot(id, undefined);
    this.bodies.checkRest(book, this.lastRegular, now);
    this.lastRegular = now;
    this.poll(now, false);
  }

  finish(): void {
    const { book, bodies, sim } = this;
    this.poll(this.takeFrame(), true);
    this.headings.finish();
    for (const order of book.orders) {
      const open = order.duties.filter(({ state }) => state === 'open');
      const ahead = open.map(({ id }) => book.agendas[id][0]).filter((duty) => duty.order !== order);
      // A queue may wait behind a way that shut on the march, but not behind one that was never there.
      const wasNeverOpen = ({ id, state, since, order: first }: Duty) =>
        state === 'blocked' && since <= first.begun + BLOCKED_WITHIN && this.outcomes.hadNoWay(first, id);
      const cause =
        ahead.length > 0 ? 'queued behind a goal that was cut off' : 'neither arrived nor blocked';
      if (ahead.every(wasNeverOpen)) this.complain('unfinished', idsOf(open), cause, order);
    }
    const restless = this.history.cast.ids.filter((id) => bodies.movedAt[id] > sim.time - 1);
    this.complain('never at rest', restless, 'still moving at the end');
  }

  /** Says each kind of fault once for an order, and once in a game if it is about no order. */
  private readonly complain: Complain = (kind, ids, cause, order) => {
    const key = `${kind} ${order?.index}`;
    if (ids.length === 0 || this.said.has(key)) return;
    this.said.add(key);
    const places = ids.map((id) => [this.bodies.x[id], this.bodies.y[id]]);
    this.faults.push({ kind, time: this.sim.time, order, ids, places, cause });
  };

  private tune({ units: ids, radius, speed, team, solid }): void {
    const { cast } = this.history;
    const { time } = this.sim;
    const tuned = new Set<number>(ids);
    const changed = (values, change) =>
      values.map((value, id) => (tuned.has(id) ? (change(value) ?? value) : value));
    if (solid || ids.some((id) => radius > cast.radius[id])) {
      const turning = Math.max(
        ...cast.ids.map((id) => (TURN * this.headings.turnRadiusOf(id)) / cast.speed[id]),
      );
      this.bodies.excuseAround(ids, time + SPREADING + turning);
    }
    const kinds = new Map(
      cast.kind.map((kind) => [kind, { ...kind, team: team ?? kind.team, solid: solid ?? kind.solid }]),
    );
    if (team !== undefined || solid !== undefined) cast.kind = changed(cast.kind, (kind) => kinds.get(kind));
    cast.radius = changed(cast.radius, () => radius);
    cast.speed = changed(cast.speed, () => speed);
    this.book.resize(cast.radius, ids);
    this.builtAt.push(time);
  }

  private takeFrame(): Frame {
    const { x, y, movedAt } = this.bodies;
    const { time } = this.sim;
    const places = this.history.cast.ids.map((id) => [x[id], y[id]]);
    const earlier = this.history.at(time - 1)?.places ?? places;
    const stances = places.map((place, id) => {
      const lingers = apart(place, earlier[id]) < this.history.cast.radius[id];
      return stanceOf(this.book, id, place, movedAt[id] < time - 0.2, lingers);
    });
    this.history.frames.push({ time, land: this.land, cast: { ...this.history.cast }, places, stances });
    return this.history.frames.at(-1);
  }

  private weigh(event, now: Frame): void {
    const { book, outcomes, bodies } = this;
    const all = event.units.map((id) => book.dutyFor(id, event.type));
    const idle = event.units.filter((_, at) => !all[at]);
    this.complain('stray event', idle, `${event.type}, with no order in hand`);
    for (const order of new Set<Order>(all.filter(Boolean).map((duty) => duty.order))) {
      const duties = all.filter((duty) => duty?.order === order);
      const inPassing = duties.some(({ id }) => book.agendas[id].length > 1);
      if (event.type !== 'goalAdjusted') outcomes[event.type](duties, now, inPassing);
      for (const duty of duties) book.report(duty, event, now.time);
      if (event.type !== 'arrived' || inPassing) continue;
      this.justArrived.push(duties);
      if (order.command.formation?.facing)
        this.headings.check(idsOf(duties), order.command.formation.facing, order);
      for (const { id } of duties) bodies.setSpot(id, now.places[id]);
      if (order.isIrregular || order.duties.some(({ state }) => state === 'open')) continue;
      // Walking times are measured as lengths, which say nothing where there are surfaces.
      const timing = this.land.map.surfaces ? undefined : timeOrder(this.history, order, now);
      if (timing) this.timings.push({ ...timing, order });
    }
  }

  /** A blocked unit with more in its queue may have gone on to that, and so is left out. */
  private poll(now: Frame, isLast: boolean): void {
    const inHand = this.book.agendas.flatMap(([duty, next]) =>
      duty?.order.command.to && !(next && duty.state === 'blocked') ? duty : [],
    );
    for (const order of new Set(inHand.map((duty) => duty.order))) {
      const last = this.polledAt.get(order) ?? order.begun;
      const isDue = (news: number) =>
        last < news + BLOCKED_WITHIN + 0.5 && now.time >= news + BLOCKED_WITHIN + 0.5;
      if (!isLast && !(now.time > last + POLL_EVERY) && ![order.begun, ...this.builtAt].some(isDue)) continue;
      this.polledAt.set(order, now.time);
      this.outcomes.silent(
        inHand.filter((duty) => duty.order === order),
        now,
      );
    }
  }
}
