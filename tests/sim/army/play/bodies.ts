// The verdicts on bodies: speed, overlap and walls, and that those at rest stay so.
import type { Book } from './book.ts';
import { type Cast, type Frame, meet, Stance } from './history.ts';
import type { Land } from './land.ts';
import type { Complain } from './outcomes.ts';
import { Rides } from './rides.ts';
import { apart, distanceTo, type Point } from './walls.ts';

const MAX_OVERLAP = 0.1;
const MAX_WALL_DEPTH = 0.02;
const MAX_SPEED = 1.01;
/** Units that a building lands on or near may break every rule for this many seconds. */
const EVICTION = 1;
/** A unit may step aside for one who is this many metres off, edge to edge. */
const NOTICE = 6;

export class Bodies {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** When each last changed its position. */
  readonly movedAt: Float64Array;
  readonly rides: Rides;
  private readonly evictedAt: Float64Array;
  private readonly byX: number[];
  /** Where each unit with nothing to do came to rest. */
  private readonly spots: (Point | undefined)[] = [];

  constructor(
    private readonly army,
    private readonly cast: Cast,
    private readonly complain: Complain,
  ) {
    [this.x, this.y] = [army.units.x, army.units.y].map((axis) =>
      Float64Array.from(cast.ids, (id) => axis[army.rowOf(id)]),
    );
    [this.movedAt, this.evictedAt] = [0, 0].map(() => new Float64Array(cast.ids.length).fill(-Infinity));
    this.rides = new Rides(cast, complain);
    this.byX = [...cast.ids];
  }

  private hasVelocity(id: number): boolean {
    const row = this.army.rowOf(id);
    return this.army.units.vx[row] !== 0 || this.army.units.vy[row] !== 0;
  }

  excuse(building: readonly Point[], time: number): void {
    for (const id of this.cast.ids)
      if (distanceTo(building, this.x[id], this.y[id]) < this.cast.radius[id] + 2)
        this.evictedAt[id] = Math.max(this.evictedAt[id], time);
  }

  /** Units that have grown or turned solid, and those round them, have until then to find room. */
  excuseAround(ids: readonly number[], until: number): void {
    const { x, y, evictedAt } = this;
    for (const id of this.cast.ids)
      if (ids.some((other) => apart([x[id], y[id]], [x[other], y[other]]) < NOTICE))
        evictedAt[id] = Math.max(evictedAt[id], until - EVICTION);
  }

  isExcused(id: number, time: number): boolean {
    return time - this.evictedAt[id] < EVICTION || this.rides.has(id);
  }

  /** A vehicle must drive to turn, and may not have begun by the next frame. */
  expectToMove(id: number, time: number): void {
    this.movedAt[id] = time + 0.3;
  }

  /** Call after every tick. */
  watch(land: Land, events, time: number, dt: number): void {
    const { x, y, cast } = this;
    const { units } = this.army;
    for (const event of events.filter(({ type }) => type === 'linkEntered'))
      for (const id of event.units) this.rides.enter(event, id, [x[id], y[id]], land, time);
    for (let row = 0; row < x.length; row++) {
      const id = units.id[row];
      if (units.x[row] === x[id] && units.y[row] === y[id]) continue;
      const speed =
        Math.sqrt((units.x[row] - x[id]) ** 2 + (units.y[row] - y[id]) ** 2) / dt / cast.speed[id];
      const factor = land.factorAt(cast.kind[id], x[id], y[id]);
      x[id] = units.x[row];
      y[id] = units.y[row];
      this.movedAt[id] = time;
      if (time - this.evictedAt[id] < EVICTION || this.rides.has(id)) continue;
      if (speed > MAX_SPEED * factor)
        this.complain('too fast', [id], `${(speed / factor).toFixed(2)} times its top speed`);
      this.checkWalls(id, land);
    }
    for (const id of events.flatMap((event) => (event.type === 'linkLeft' ? event.units : []))) {
      this.rides.leave(id, (other) => [x[other], y[other]], land, time, dt);
      this.checkWalls(id, land);
      this.setSpot(id, undefined);
    }
    this.checkOverlap(time);
  }

  /** Call with frames a moment apart. */
  checkRest(book: Book, before: Frame, now: Frame): void {
    const { cast, spots, movedAt } = this;
    const isAway = (id: number, { places }: Frame) => apart(places[id], spots[id]) > cast.radius[id] / 5;
    const passers = [];
    let strays = [];
    for (const id of cast.ids) {
      const isEvicted = now.time - this.evictedAt[id] < 2 * EVICTION;
      const hasMoved = movedAt[id] > before.time;
      if (!hasMoved && this.hasVelocity(id)) this.complain('velocity at rest', [id], 'it is not moving');
      if (!hasMoved && !isEvicted) this.checkWalls(id, now.land);
      const isFree = book.agendas[id].length === 0 || now.stances[id] === Stance.Holds;
      if (!isFree || isEvicted || this.rides.has(id)) spots[id] = undefined;
      else if (!hasMoved) spots[id] ??= now.places[id];
      if (!spots[id] || isAway(id, before)) {
        if (hasMoved || !isFree) passers.push(id);
      } else if (isAway(id, now)) strays.push(id);
    }
    const holders = strays.filter((id) => now.stances[id] === Stance.Holds);
    this.complain('moved unbidden', holders, 'they were told to hold');
    // A push is handed on through a crowd.
    for (let pushers = passers; pushers.length > 0 && strays.length > 0;) {
      const isNear = (id: number, other: number) =>
        apart(now.places[id], now.places[other]) < cast.radius[id] + cast.radius[other] + NOTICE;
      const pushed = strays.filter((id) => pushers.some((other) => isNear(id, other)));
      strays = strays.filter((id) => !pushed.includes(id));
      pushers = pushed;
    }
    this.complain('moved unbidden', strays, 'nobody is passing');
  }

  /** Those of a group who moved in this tick, though nobody else is moving near it. */
  movingAlone(ids: readonly number[], time: number): number[] {
    const { x, y } = this;
    const movers = this.cast.ids.filter((id) => this.movedAt[id] === time);
    const own = movers.filter((id) => ids.includes(id) && time - this.evictedAt[id] > EVICTION);
    const isPassing = (other: number) =>
      !ids.includes(other) && own.some((id) => apart([x[id], y[id]], [x[other], y[other]]) < NOTICE);
    return movers.some(isPassing) ? [] : own;
  }

  /** An order, or an arrival, gives the unit a new spot to keep. */
  setSpot(id: number, spot: Point | undefined): void {
    this.spots[id] = spot;
  }

  private checkWalls(id: number, land: Land): void {
    const depth = land.wallsFor(this.cast.kind[id]).depthOf(this.x[id], this.y[id], this.cast.radius[id]);
    if (depth > MAX_WALL_DEPTH) this.complain('in a wall', [id], `by ${depth.toFixed(2)} of its radius`);
  }

  /** Sweeps along x. The order changes little in a tick, so insertion keeps it. */
  private checkOverlap(time: number): void {
    const { x, y, byX, evictedAt } = this;
    const { radius, kind } = this.cast;
    const widest = Math.max(...radius);
    for (let at = 1; at < byX.length; at++) {
      const id = byX[at];
      let to = at;
      for (; to > 0 && x[byX[to - 1]] > x[id]; to--) byX[to] = byX[to - 1];
      byX[to] = id;
    }
    for (let at = 0; at < byX.length; at++) {
      const id = byX[at];
      if (this.movedAt[id] < time) continue;
      for (let side = -1; side <= 1; side += 2) {
        for (let next = at + side; next >= 0 && next < byX.length; next += side) {
          const other = byX[next];
          const dx = Math.abs(x[other] - x[id]);
          if (dx > radius[id] + widest) break;
          const squared = dx * dx + (y[other] - y[id]) ** 2;
          const touching = radius[id] + radius[other];
          if (squared >= (touching * (1 - MAX_OVERLAP)) ** 2) continue;
          if (time - Math.max(evictedAt[id], evictedAt[other]) < EVICTION) continue;
          if (!meet(kind[id], kind[other]) || this.rides.has(id) || this.rides.has(other)) continue;
          this.complain('overlap', [id, other], `by ${(1 - Math.sqrt(squared) / touching).toFixed(2)}`);
        }
      }
    }
  }
}
