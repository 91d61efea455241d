import { lerp } from '../../../math/scalar.ts';
import type { DriverView } from '../driver.ts';
import type { Course } from '../line/course.ts';
import { clearanceOf } from '../line/courses.ts';
import {
  bodiesNear,
  type Body,
  bodyOf,
  followingAcceleration,
  hasGripInHand,
  isAboutToTouch,
} from './body.ts';
import { type Bound, clearanceInTraffic, laneOf, limitOf } from './bound.ts';

/** What other cars leave a driver free to do. */
export interface Traffic {
  bounds: Bound[];
  /** The most acceleration that is safe, or null if nobody is in the way. */
  acceleration: number | null;
  /** The cars being passed, and the side for each. Remembering them stops dithering. */
  passing: { id: number; side: number }[];
  /** The cars that it is leaving room for. */
  abreast: number[];
  /** If it is nose up against a stalled car, the side on which to go round after backing off. Otherwise 0. */
  blocked: number;
}

/** What a driver means to do, by distance along its course. */
export interface Plan {
  course: Course;
  /** On an empty road. */
  speedAt(distance: number): number;
  offsetAt(distance: number): number;
}

/** How far each of two cars abreast keeps its centre from the line between them, in widths. */
const ABREAST_BERTH = 0.97;
/** Nobody pulls out to pass until the field is under way. */
const START_SECONDS = 2.5;
/** A car that is doing less than this share of the proper speed, and is not just queuing, has stalled. */
const STALLED_PACE = 0.15;

export const clearRoad = (): Traffic => ({
  bounds: [],
  acceleration: null,
  passing: [],
  abreast: [],
  blocked: 0,
});

/** Drivers look about them a dozen times a second, and take turns so that no one tick bears it all. */
export function isTimeToLook({ car, tick, dt, handling }: DriverView): boolean {
  return (tick + car.id) % Math.max(1, Math.round((0.08 * handling.tempo) / dt)) === 0;
}

export function doing({ passing, acceleration }: Traffic): 'racing' | 'following' | 'passing' {
  return passing.length > 0 ? 'passing' : (acceleration ?? 1) < 0 ? 'following' : 'racing';
}

/**
 * Cars that are abreast, or so close that the one behind could not drop back, each keep to their own side.
 * Otherwise it falls to the car behind to keep clear: it passes where the other has grip to spare for leaving
 * room, and follows elsewhere. Near a stalled car nobody starts a fight, so the field files past it.
 */
export function readTraffic(view: DriverView, plan: Plan, before: Traffic): Traffic {
  return view.cars.length < 2 ? clearRoad() : new Look(view, plan, before).judge();
}

class Look {
  private readonly traffic = clearRoad();
  private readonly course: Course;
  private readonly me: Body;
  private readonly rivals: Body[];
  private readonly stalled: Body[];
  /** What it keeps between its centre and the side of a car that it passes, and behind one that it follows. */
  private readonly berth: number;
  private readonly headway: number;
  /** How many cars ahead are alongside. */
  private alongside = 0;

  constructor(
    private readonly view: DriverView,
    private readonly plan: Plan,
    private readonly before: Traffic,
  ) {
    const { car, handling, aggression } = view;
    this.course = plan.course;
    this.me = bodyOf(car, this.course);
    this.rivals = bodiesNear(view, this.course, this.me);
    this.stalled = this.rivals.filter((rival) => this.hasStalled(rival));
    this.berth = car.spec.width * lerp(1, 0.85, aggression);
    // An arcade car's brakes stop it in a moment, so it can follow closer.

    const reaction = handling.tempo * lerp(0.22, 0.1, aggression) * (car.spec.model === 'arcade' ? 0.45 : 1);
    this.headway = 0.35 * car.spec.length + this.me.speed * reaction;
  }

  judge(): Traffic {
    const { me, traffic } = this;
    const caution = this.stalled.some((rival) => this.aheadTo(rival) > 0);
    for (const rival of this.rivals) {
      const inFront = this.aheadTo(rival) > 0;
      if (inFront && isAboutToTouch(me.car, rival.car)) this.limit(-me.slowing);
      if (this.stalled.includes(rival) || (!inFront && rival.speed === 0)) continue;
      if (this.isAbreast(rival, caution)) this.leaveRoom(rival);
      else if (inFront) this.chase(rival, caution);
    }
    for (const rival of this.stalled) this.avoid(rival);
    return traffic;
  }

  private aheadTo(rival: Body): number {
    return this.course.ahead(this.me.distance, rival.distance);
  }

  /** From bumper to bumper, and from side to side. Each is negative where the two overlap. */
  private gapTo(rival: Body): number {
    return Math.abs(this.aheadTo(rival)) - this.me.halfLength - rival.halfLength;
  }

  private sideGapTo(rival: Body): number {
    return Math.abs(this.me.offset - rival.offset) - this.me.halfWidth - rival.halfWidth;
  }

  private hasStalled(rival: Body): boolean {
    if (rival.speed > STALLED_PACE * this.plan.speedAt(rival.distance)) return false;
    const { clock, handling } = this.view;
    const intent = this.view.intentOf(rival.car);
    // Just after the start, a car of unknown intent may yet get going.
    return intent
      ? intent.doing === 'recovering'
      : clock > START_SECONDS * handling.tempo || rival.speed === 0;
  }

  private isAbreast(rival: Body, caution: boolean): boolean {
    const { length, width } = this.me.car.spec;
    const [leader, follower] = this.aheadTo(rival) > 0 ? [rival, this.me] : [this.me, rival];
    const gap = this.gapTo(rival);
    if (gap > Math.max(0, follower.stopping - leader.stopping) + 0.3 * length) return false;
    if (this.sideGapTo(rival) < (gap > 0 ? 0 : -width / 2)) return false;
    if (gap < 0.1 * length || this.before.abreast.includes(rival.car.id)) return true;
    return !caution && hasGripInHand(this.course, leader, 0.85);
  }

  private leaveRoom(rival: Body): void {
    const { me, course, traffic } = this;
    const { length, width } = me.car.spec;
    const side = me.offset > rival.offset ? 1 : -1;
    const middle = (me.offset + rival.offset + side * (rival.halfWidth - me.halfWidth)) / 2;
    traffic.abreast.push(rival.car.id);
    traffic.bounds.push({
      from: 0,
      to: Infinity,
      side,
      lane: laneOf(course, me.distance + this.aheadTo(rival) / 2, middle),
      berth: ABREAST_BERTH * width,
      leaveLeft: this.roadNeeded(side < 0 ? me : rival, -1),
      leaveRight: this.roadNeeded(side < 0 ? rival : me, 1),
      firm: true,
    });
    if (this.aheadTo(rival) < 0) return;
    traffic.passing.push({ id: rival.car.id, side });
    const gap = this.gapTo(rival);
    const squeezed =
      this.sideGapTo(rival) + side * (me.drift - rival.drift) * 0.3 * this.view.handling.tempo < 0.08 * width;
    // Before a bend, a car drops back if it is not getting alongside, or if it would make three abreast.
    const crowded = gap < 0.5 * length && ++this.alongside > 1;
    const persistence = lerp(1, 3, this.view.aggression) * this.view.handling.tempo;
    const failing =
      gap - (me.speed - rival.speed) * persistence > lerp(-0.3, 0.1, this.view.aggression) * length;
    if (squeezed || ((crowded || failing) && !hasGripInHand(course, me, 0.6)))
      this.limit(followingAcceleration(me, rival, Math.max(gap, 0) - this.headway));
  }

  /** The road that a car needs, with any that is abreast of it further to that side. */
  private roadNeeded(body: Body, side: number): number {
    const { spec } = body.car;
    const hasNeighbour = this.rivals.some(
      ({ distance, offset }) =>
        Math.abs(distance - body.distance) < 1.5 * spec.length &&
        side * (offset - body.offset) > 0.8 * spec.width,
    );
    return clearanceInTraffic(spec) + 0.1 * spec.width + (hasNeighbour ? 3 : 1) * ABREAST_BERTH * spec.width;
  }

  private chase(rival: Body, caution: boolean): void {
    const { me } = this;
    const gap = this.gapTo(rival);
    const side = !caution && this.isTempting(rival) ? this.sideToPass(rival, this.berth) : 0;
    if (side !== 0)
      this.pass(rival, side, Math.max(gap, 0.8 * me.speed * this.view.handling.tempo), this.berth, false);
    if (side !== 0 && this.sideGapTo(rival) > 0 && this.clears(rival, side)) return;
    // In a queue, leave the car in front the room to back up.
    this.limit(
      followingAcceleration(me, rival, gap - this.headway - (caution ? 0.5 * me.car.spec.length : 0)),
    );
  }

  private avoid(rival: Body): void {
    const { me } = this;
    const { length, width } = me.car.spec;
    const gap = this.gapTo(rival);
    if (this.aheadTo(rival) < 0 && gap > 0) return;
    const berth = 0.15 * width + Math.max(this.berth, clearanceOf(me.car.spec));
    const side =
      gap < 0
        ? Math.sign(me.offset - rival.offset) || 1
        : this.sideToPass(rival, 0.7 * width, gap < me.stopping);
    // With no way by, stop far enough back to steer round it later.
    const stop = followingAcceleration(me, rival, gap - this.headway - 1.5 * length);
    // A car that is recovering needs room to back up, and will soon be gone.
    const inTheWay =
      side === 0 || (gap > 0 && this.view.intentOf(rival.car) !== null && !this.clears(rival, side));
    if (inTheWay) this.limit(stop);
    if (side === 0) return;
    this.pass(rival, side, gap - length / 4, berth, true);
    if (this.aheadTo(rival) > 0 && isAboutToTouch(me.car, rival.car)) this.traffic.blocked = side;
    if (this.aheadTo(rival) < 0) return;
    const { tempo } = this.view.handling;
    const by = this.clears(rival, side) ? 0.6 * this.plan.speedAt(rival.distance) : (0.7 * length) / tempo;
    const allowed = Math.sqrt(by * by + 2 * me.slowing * Math.max(0, gap - this.headway - length));
    this.limit((3 / tempo) * (allowed - me.speed) - (allowed > by ? (me.slowing * me.speed) / allowed : 0));
  }

  private pass(rival: Body, side: number, from: number, berth: number, firm: boolean): void {
    const beyond = rival.stopping + 2 * rival.speed * this.view.handling.tempo;
    const to = this.aheadTo(rival) + this.me.halfLength + rival.halfLength + beyond;
    const lane = laneOf(this.course, rival.distance, rival.offset + side * rival.halfWidth);
    this.traffic.bounds.push({ from, to, side, lane, berth, leaveLeft: 0, leaveRight: 0, firm });
    this.traffic.passing.push({ id: rival.car.id, side });
  }

  /** Whether the driver's present plan takes it by on that side. */
  private clears(rival: Body, side: number): boolean {
    const { me, plan } = this;
    const level = me.distance + Math.max(0, this.gapTo(rival));
    const apart =
      Math.min(side * plan.offsetAt(level), side * plan.offsetAt(rival.distance)) - side * rival.offset;
    return apart > rival.halfWidth + 0.6 * me.car.spec.width;
  }

  /** Whether the rival is slower and near, and both have the grip in hand for a move. */
  private isTempting(rival: Body): boolean {
    const { me } = this;
    const { car, handling, aggression, clock } = this.view;
    const begun = this.before.passing.some(({ id }) => id === rival.car.id);
    const pace = rival.speed / this.plan.speedAt(rival.distance);
    const reach =
      2 * car.spec.length +
      me.speed * handling.tempo * (0.25 + 2 * Math.max(0, 1 - pace)) * (begun ? 1.5 : 1);
    const slack = this.gapTo(rival) - Math.max(0, me.stopping - rival.stopping);
    if (clock < START_SECONDS * handling.tempo || slack > reach || pace > lerp(0.99, 1.02, aggression))
      return false;
    const boldness = lerp(0.5, 0.7, aggression) * (begun ? 1.15 : 1);
    const settled = begun || Math.abs(car.gLat) < boldness * handling.limits[car.surface].cornering(me.speed);
    return settled && hasGripInHand(this.course, rival, boldness);
  }

  /** 1 for the right, -1 for the left, or 0 if there is no room on either. */
  private sideToPass(rival: Body, berth: number, committed: boolean = false): number {
    const { me, course } = this;
    const { spec } = me.car;
    const remembered = this.before.passing.find(({ id }) => id === rival.car.id)?.side;
    if (remembered && committed) return remembered;
    const intended = this.plan.offsetAt(rival.distance);
    let best = 0;
    let leastCost = Infinity;
    for (const side of [-1, 1]) {
      const needed = rival.offset + side * (rival.halfWidth + berth);
      const road =
        course.read(side > 0 ? course.right : course.left, rival.distance) -
        clearanceInTraffic(spec) -
        side * needed;
      let room = road;
      for (const bound of this.traffic.bounds) {
        if (bound.side === side || bound.to < this.gapTo(rival) - me.halfLength) continue;
        room = Math.min(room, side * (limitOf(course, bound, rival.distance) - needed));
      }
      if (road < 0 || room < (side === remembered ? -0.15 * spec.width : 0)) continue;
      const cost =
        side * (needed - intended) -
        0.3 * room -
        4 * Math.min(room, spec.width) -
        (side === remembered ? 3 * spec.width : 0);
      if (cost < leastCost) [best, leastCost] = [side, cost];
    }
    return best;
  }

  private limit(acceleration: number): void {
    this.traffic.acceleration = Math.min(this.traffic.acceleration ?? Infinity, acceleration);
  }
}
