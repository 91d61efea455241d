// The verdicts on events: is what a unit reported, or has not reported, true?
import type { Duty, Order } from './book.ts';
import type { Frame, History } from './history.ts';
import type { Kind } from './land.ts';
import { Walks } from './walks.ts';
import { apart, type Point } from './walls.ts';
import { areCutOff, coverOf, haveWay, isRoomy } from './ways.ts';

export const BLOCKED_WITHIN = 5;
/** The manual promises no time for `resumed`, so this is generous. */
export const RESUMED_WITHIN = 10;
/** An event may describe the world as it was this many seconds ago. */
const STALE = 2;
/** Metres that a member may stand beyond its shape. */
const LEEWAY = 2;
/** Ground counts as full when there is a unit for each square of this many radii. */
const FULL = 4.5;

export type Complain = (kind: string, ids: readonly number[], cause: string, order?: Order) => void;

export class Outcomes {
  constructor(
    private readonly history: History,
    private readonly complain: Complain,
  ) {}

  /** `duties` are of one order, and as they were before the event. */
  blocked(duties: Duty[], now: Frame): void {
    const { order } = duties[0];
    const free = this.throughout(idsOf(duties), now, STALE, (ids, frame) => this.withWay(order, ids, frame));
    this.complain('false blocked', free, 'they have a way', order);
    this.silent(duties, now);
  }

  resumed(duties: Duty[], now: Frame): void {
    const { order } = duties[0];
    const stray = duties.filter(({ state }) => state !== 'blocked');
    this.complain('false resumed', idsOf(stray), 'they were not blocked', order);
    const shut = this.throughout(idsOf(duties), now, STALE, (ids, frame) => this.cutOff(order, ids, frame));
    this.complain('false resumed', shut, 'they have no way', order);
  }

  /** At a waypoint it is enough that the first of them is there. */
  arrived(duties: Duty[], now: Frame, inPassing: boolean): void {
    for (const [kind, ids] of this.history.byKind(idsOf(duties)))
      this.arrivedAs(
        kind,
        duties.filter(({ id }) => ids.includes(id)),
        now,
        inPassing,
      );
  }

  private arrivedAs(kind: Kind, duties: Duty[], now: Frame, inPassing: boolean): void {
    const { order, adjusted } = duties[0];
    const goal = order.command.to;
    const away = (id: number) => apart(now.places[id], adjusted?.to ?? goal);
    const all = idsOf(duties).sort((a, b) => away(a) - away(b));
    const shut = this.throughout(all, now, STALE, (ids, frame) => this.cutOff(order, ids, frame));
    if (shut.length === 0)
      shut.push(...this.throughout(all, now, STALE, (ids, frame) => this.walledOff(order, ids, frame)));
    if (shut.length > 0) return this.complain('false arrived', shut, 'they are cut off from the goal', order);

    const [isAtGoal, isAtAdjusted] = [goal, adjusted?.to].map(
      (to) => to && this.nearness(order, kind, to, now),
    );
    const far = (inPassing ? all.slice(0, 1) : all).filter(
      (id) => !isAtGoal(now.places[id]) && !isAtAdjusted?.(now.places[id]),
    );
    const cause = `up to ${away(far.at(-1) ?? all[0]).toFixed(1)} m off, in a shape that reaches ${order.reach.toFixed(1)}`;
    this.complain('false arrived', far, cause, order);
    if (!adjusted || all.some((id) => isAtGoal(now.places[id]))) return;
    if (!this.nearness(order, kind, goal, this.history.at(adjusted.time))(adjusted.to))
      this.complain(
        'false goalAdjusted',
        all,
        `${adjusted.to.map(Math.round)} is not beside the goal`,
        order,
      );
  }

  /** Members who should have reported by now that their way has shut, or opened. */
  silent(duties: Duty[], now: Frame): void {
    const { order } = duties[0];
    const lasting = (state: string, seconds: number, test) => {
      const isOld = (duty: Duty) => Math.max(duty.since, order.begun ?? Infinity) < now.time - seconds;
      const ids = idsOf(duties.filter((duty) => duty.state === state && isOld(duty)));
      return this.throughout(ids, now, seconds, (left, frame) => test.call(this, order, left, frame));
    };
    const shut = lasting('open', BLOCKED_WITHIN, this.cutOff);
    this.complain('late blocked', shut, `no way for over ${BLOCKED_WITHIN} s`, order);
    const free = lasting('blocked', RESUMED_WITHIN, this.withWay);
    this.complain('not resumed', free, `a way for over ${RESUMED_WITHIN} s`, order);
  }

  /** Whether the member was cut off when the order began. */
  hadNoWay(order: Order, id: number): boolean {
    const frame = this.history.at(order.begun);
    return [...this.cutOff(order, [id], frame), ...this.walledOff(order, [id], frame)].length > 0;
  }

  /** Those who pass the test now, and at every second back through the last `seconds`. */
  private throughout(ids: number[], now: Frame, seconds: number, test): number[] {
    for (let back = 0; back <= seconds && ids.length > 0; back++) {
      const frame = this.history.at(now.time - back);
      const wasAsNow = (id: number) =>
        ['radius', 'kind'].every((key) => frame.cast[key][id] === now.cast[key][id]);
      ids = test(ids.filter(wasAsNow), frame);
    }
    return ids;
  }

  private withWay({ command }: Order, ids: number[], frame: Frame): number[] {
    // Ground that is nearest to a goal among units, but on the other side of a wall, is not beside it.
    return this.sift(ids, frame, true, (ground, radius, starts) => {
      const amongWalls = haveWay({ walls: ground.walls, discs: [] }, radius, starts, command.to);
      return haveWay(ground, radius, starts, command.to).map((has, at) => has && amongWalls[at]);
    });
  }

  /** A shape may stand round a goal that is shut in, so only those who cannot get to its edge are cut off. */
  private cutOff({ command, reach }: Order, ids: number[], frame: Frame): number[] {
    return this.sift(ids, frame, false, (ground, radius, starts) =>
      areCutOff(ground, radius, starts, command.to, reach),
    );
  }

  /** Those on the wrong side of a wall, however near the goal. */
  private walledOff({ command: { to }, reach }: Order, ids: number[], frame: Frame): number[] {
    return this.sift(ids, frame, false, ({ walls, rides }, radius, starts) => {
      const verdicts = areCutOff({ walls, rides, discs: [] }, radius, starts, to, 0);
      return verdicts.includes(true) && isRoomy(walls, radius, to, reach) ? verdicts : [];
    });
  }

  private sift(ids: number[], frame: Frame, doubtful: boolean, test): number[] {
    return this.history.byKind(ids).flatMap(([kind, ofKind]) => {
      const ground = this.history.groundOf(frame, kind, doubtful);
      return this.history.bySize(ofKind).flatMap(([radius, alike]) => {
        const passes = test(
          ground,
          radius,
          alike.map((id) => frame.places[id]),
        );
        return alike.filter((_, at) => passes[at]);
      });
    });
  }

  /** Tests whether a place is at the goal: within the shape, or pushed out of it by walls or a crowd. */
  private nearness(
    { reach, duties }: Order,
    kind: Kind,
    goal: Point,
    { land, places }: Frame,
  ): (place: Point) => boolean {
    const walls = land.wallsFor(kind);
    const { ids, radius } = this.history.cast;
    const members = new Set(idsOf(duties));
    const largest = Math.max(...duties.map(({ id }) => radius[id]));
    const roomFor = (crowd: number[]) =>
      crowd.reduce((sum, id) => sum + (FULL * Math.max(largest, radius[id])) ** 2, 0);
    const bare = { walls, discs: [] };
    let cover: number;
    let walks: Walks;
    return (place) => {
      const beyond = apart(place, goal) - reach - LEEWAY;
      if (beyond <= 0 || beyond <= 2 * (cover ??= coverOf(bare, largest, goal))) return true;
      const others = ids.filter((id) => !members.has(id) && apart(places[id], goal) < apart(place, goal));
      if (beyond <= 2 * cover + Math.sqrt(roomFor(others) / Math.PI)) return true;
      walks ??= new Walks(bare, largest, goal);
      const length = walks.roughLength(place);
      const nearer = ids.filter((id) => walks.roughLength(places[id]) <= length);
      return length < Infinity && walks.areaWithin(length - LEEWAY) <= roomFor(nearer);
    };
  }
}

export const idsOf = (duties: readonly Duty[]): number[] => duties.map(({ id }) => id);
