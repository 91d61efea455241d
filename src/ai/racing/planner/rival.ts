import { clamp, lerp, square } from '../../../math/scalar.ts';
import type { Car } from '../../../vehicles/car.ts';
import type { Thing } from '../thing.ts';
import type { Blockage } from './blocks.ts';
import type { SoftRange } from './fit.ts';
import { createColumn, type OffsetPath } from './path.ts';
import { type RoadAhead, sureBraking } from './road.ts';
import {
  BACKING_OFF,
  SIDE_GAP,
  CLEAR_EDGE,
  DRIFT_SECONDS,
  ROOM,
  SPARE_BRAKING,
  STALLED_SECONDS,
  STOP_SHORT,
} from './tuning.ts';

/** A car that is picking up speed is expected to reach this share of the proper speed. */
const RECOVERED_PACE = 0.95;
/** The seconds in which a car eases out from a rival that is too close, and moves over a width to pass. */
const EASING_SECONDS = 0.8;
const PULL_OUT_SECONDS = 0.55;

/** The acceleration that holds the speed from which a car could stop within `gap` of where the thing ahead could. */
export function followingAcceleration(
  road: RoadAhead,
  gap: number,
  ahead: Thing | null,
  slowing: number = road.braking,
): number {
  const { speed } = road;
  const other = Math.max(0, ahead?.speed ?? 0);
  const share = ahead?.car
    ? slowing / Math.max(sureBraking(ahead.car, other), sureBraking(road.car, other))
    : 1;
  const safe = Math.sqrt(Math.max(0, 2 * slowing * gap + square(other) * share));
  const change = slowing * (other - speed) + Math.min(1, share) * other * Math.min(0, ahead?.car?.gLong ?? 0);
  const even = change / Math.max(safe, speed, 1e-9) + (4 / road.tempo) * (safe - speed);
  // An arcade car's brakes fade with its speed, so it must begin with twice the mean.
  return (road.car.spec.model === 'arcade' && even < 0 ? 2 : 1) * even - (safe === 0 ? road.braking : 0);
}

/** Another car under way, and what is expected of it from what can be seen. Columns go by the watcher's stations. */
export class Rival {
  thing!: Thing;
  car!: Readonly<Car>;
  /** Of its centre from the watcher's, along the course. */
  ahead = 0;
  /** How far apart the two centres are when the cars touch, along the course and across it. */
  reach = 0;
  breadth = 0;
  /** Its speed over the watcher's reference speed at that place. */
  pace = 0;
  /** The watcher's side of it, if the one behind is owed room, and if it is too late to tuck in behind. Otherwise 0. */
  abreast = 0;
  forced = 0;
  /** Whether the one behind is close enough to be owed room, once it has pulled out. */
  isNear = false;
  /** How sure the watcher is that it is the faster of the two, from -1 to 1, and the seconds for which it has held it up. */
  edge = 0;
  // NaN until it is judged, since V8 recompiles when a field turns from whole to fractional.
  pressure = NaN;
  /** The side of it that the watcher is on, or 0 if they are in one file. */
  beside = 0;
  /** The stations between which the two are level, if the watcher runs free. -1 if they never are. */
  first = -1;
  last = -1;
  /** The least gap to it, if it is ahead and the watcher runs free. */
  closest = 0;
  /** Its offset as the watcher gets to each station. */
  readonly lane = createColumn();
  /** The station by which the watcher is clear ahead. */
  private passed = 0;
  private gain = 0;
  private offset = 0;
  private spare = 0;

  /** `order` is positive if it is further along the track than the watcher. */
  watch(road: RoadAhead, thing: Thing, me: Thing, edge: number, order: number): void {
    const { length, width } = road.car.spec;
    this.thing = thing;
    this.car = thing.car!;
    this.edge = edge;
    this.gain = Math.max(0, this.car.gLong);
    this.ahead = (thing.from + thing.to) / 2;
    this.offset = (thing.left + thing.right) / 2;
    this.reach = (thing.to - thing.from + me.to - me.from) / 2;
    this.breadth = (thing.right - thing.left + me.right - me.left) / 2;
    this.pace = Math.max(0, thing.speed) / road.limitAt(this.ahead);
    const apart = (me.left + me.right) / 2 - this.offset;
    const overlapping = Math.abs(this.ahead) < this.reach;
    // Each measures along its own course, so only the track can settle which of two cars side by side leads.
    if (overlapping && this.ahead * order <= 0) this.ahead = Math.sign(order) * 0.01 * length;
    this.spare = Math.abs(apart) - this.breadth;
    this.beside = this.spare > (overlapping ? -width / 2 : 0) ? Math.sign(apart) : 0;

    const room = this.ahead > 0 ? ROOM.taken : ROOM.given;
    const claim = lerp(ROOM.unearned, 1, clamp(this.ahead > 0 ? 1.5 * edge : -2.5 * edge, 0, 1));
    const level =
      this.reach +
      claim * (room.lengths * length + room.seconds * road.tempo * Math.max(road.speed, thing.speed));
    this.first = this.last = -1;
    this.passed = road.stations;
    this.closest = Infinity;
    const notice = lerp(0.5, 1, claim) * room.notice * road.tempo;
    for (let station = 0, place = this.ahead; station < road.stations; station++) {
      if (station > 0) {
        const seconds = road.time[station] - road.time[station - 1];
        place += seconds * this.speedFrom(road, place, road.time[station - 1], seconds);
      }
      const lead = place - station * road.spacing;
      this.closest = Math.min(this.closest, lead - this.reach);
      if (this.ahead < 0 && this.first < 0 && road.time[station] > notice) break;
      if (this.first < 0 && (this.ahead > 0 ? lead < level : lead > -level)) this.first = station;
      if (this.first >= 0 && (Math.abs(lead) < level || this.last < 0)) this.last = station;
      if (this.ahead > 0 && lead < -this.reach) this.passed = Math.min(this.passed, station);
    }
    this.isNear = this.first >= 0 && road.time[this.first] < notice;
    this.abreast = this.isNear ? this.beside : 0;
    const closing = Math.max(0, road.speed - thing.speed) * EASING_SECONDS * road.tempo;
    this.forced = this.ahead < this.reach + closing + 0.1 * length ? this.abreast : 0;
  }

  /** Its speed over the `seconds` that follow `time`, if it is then at `place`. */
  speedFrom(road: RoadAhead, place: number, time: number, seconds: number): number {
    const { speed } = this.thing;
    const limit = road.limitAt(place + (speed * seconds) / 2);
    const gained = speed + this.gain * (time + seconds / 2);
    const recovered = gained < RECOVERED_PACE * limit ? gained : RECOVERED_PACE * limit;
    return this.pace * limit > recovered ? this.pace * limit : recovered;
  }

  /** Works out its lane, and narrows `clear` to one `side` of it, if any. */
  leaveRoom(
    road: RoadAhead,
    side: number,
    from: number,
    blocks: readonly Blockage[],
    clear: SoftRange,
  ): void {
    const { width, model } = road.car.spec;
    const { lane, breadth } = this;
    const own = road.stationAt(this.ahead);
    const berth = ((SIDE_GAP.rival[model] + SIDE_GAP.rival[this.car.spec.model]) / 2) * width;
    const apart = Math.max(breadth + berth / 2, (width + this.car.spec.width) / 2 + berth);
    this.predictLane(road, side, own, apart);
    if (this.ahead > 0) for (const block of blocks) this.steerRound(road, block, own);

    const last = Math.max(this.last + 1, this.abreast !== 0 ? own + 5 : 0);
    const start = this.abreast !== 0 ? 0 : Math.max(0, road.stationAt(this.ahead - this.reach) - 1);
    const slack = this.spare + breadth - apart;
    for (let station = start; side !== 0 && station <= last && station < road.stations; station++) {
      const time = road.time[station] / road.tempo;
      // Two cars abreast share whatever room lies between them.
      const shared =
        this.abreast === 0 ? 0 : slack > 0 ? slack / 2 : slack * Math.max(0, 1 - time / EASING_SECONDS);
      let bound = side * lane[station] + apart + shared;
      if (this.abreast === 0) bound = Math.min(bound, side * from + width * square(time / PULL_OUT_SECONDS));
      // Room that is owed comes before a wish to pass.
      const low = Math.max(road.low[station], this.forced ? -Infinity : clear.low[station]);
      const high = Math.min(road.high[station], this.forced ? Infinity : clear.high[station]);
      if (side > 0) clear.low[station] = Math.max(clear.low[station], Math.min(bound, high));
      else clear.high[station] = Math.min(clear.high[station], Math.max(-bound, low));
    }
  }

  /**
   * It is expected to go as the watcher's reference goes until it owes the watcher room. From then on it keeps its
   * share of the road, and moves over if that leaves less than `apart` on the watcher's side.
   */
  private predictLane(road: RoadAhead, side: number, own: number, apart: number): void {
    const { lane } = this;
    const { time, tempo, low, high } = road;
    const holdsFrom = this.abreast !== 0 ? own : side === 0 ? road.stations : Math.max(own + 2, this.first);
    const margin = this.car.spec.width / 2;
    for (let station = 0, share = 0; station < road.stations; station++) {
      const edge = road.left[station];
      const across = road.right[station] - edge;
      if (station <= holdsFrom) {
        const drifted = this.thing.drift * clamp(time[station] - time[own], 0, DRIFT_SECONDS * tempo);
        lane[station] = clamp(this.offset + drifted, edge + margin, edge + across - margin);
        share = (lane[station] - edge) / across;
        continue;
      }
      const held = edge + share * across;
      let moved = held;
      if (side > 0) moved = Math.min(held, high[station] - apart);
      if (side < 0) moved = Math.max(held, low[station] + apart);
      const done = Math.min(1, (time[station] - time[holdsFrom]) / (EASING_SECONDS * tempo));
      lane[station] = lerp(held, clamp(moved, low[station], high[station]), done);
    }
  }

  /** It sees a block in its lane as well as the watcher does, and will swerve by the nearer side that is open. */
  private steerRound(road: RoadAhead, { first, last, left, right, thing }: Blockage, own: number): void {
    const { lane } = this;
    const berth = SIDE_GAP.block[this.car.spec.model] * this.car.spec.width;
    if (thing.to < this.ahead || lane[first] < left - berth || lane[first] > right + berth) return;
    const [leftIsOpen, rightIsOpen] = [left > road.low[first], right < road.high[first]];
    if (!leftIsOpen && !rightIsOpen) return;
    const side = leftIsOpen && (!rightIsOpen || lane[first] < (left + right) / 2) ? -1 : 1;
    const clear = clamp(side < 0 ? left - berth : right + berth, road.low[first], road.high[first]);
    for (let station = own + 1; station <= last; station++) {
      const early = Math.max(0, road.time[first] - road.time[station]) / (PULL_OUT_SECONDS * road.tempo);
      lane[station] = side * Math.max(side * lane[station], side * clear - early * berth);
    }
  }

  /** Whether it has any bearing on the watcher's way before the next look. */
  matters(road: RoadAhead, headway: number): boolean {
    if (this.ahead <= 0) return this.forced !== 0;
    if (this.first >= 0 || this.closest < 2 * headway) return true;
    const most = road.reference.limits[road.car.surface].motor(road.speed);
    return followingAcceleration(road, this.ahead - this.reach - headway, this.thing) < most;
  }

  /** Whether it is behind, with its nose no more than this many seconds from the watcher's tail. */
  isBehindWithin(seconds: number): boolean {
    return this.ahead < 0 && -this.ahead - this.reach < seconds * this.thing.speed;
  }

  isInTheWay(road: RoadAhead, { offsets }: OffsetPath, station: number): boolean {
    const least = this.breadth + SIDE_GAP.leastFromRival * road.car.spec.width;
    // Two that are already closer than that may go on, so long as they part.
    const allowed = this.beside === 0 ? least : Math.min(least, this.breadth + Math.max(0, this.spare));
    return Math.abs(offsets[station + 1] - this.lane[station]) < allowed;
  }

  /** Whether it would be in the way of a path at any time after the watcher has had the time to pull out. */
  isBarring(road: RoadAhead, path: OffsetPath): boolean {
    for (let station = this.first; station <= this.last; station++)
      if (road.time[station] > 2 * PULL_OUT_SECONDS * road.tempo && this.isInTheWay(road, path, station))
        return true;
    return false;
  }

  /** How many widths a path takes of the room that the watcher owes it. */
  squeeze(road: RoadAhead, { offsets }: OffsetPath): number {
    if (!this.forced) return 0;
    const { width } = road.car.spec;
    const least = this.breadth + SIDE_GAP.leastFromRival * width;
    let most = 0;
    for (let station = Math.max(1, this.first); station <= this.last; station++)
      most = Math.max(most, least - this.forced * (offsets[station + 1] - this.lane[station]));
    return most / width;
  }

  /** Whether it is coming by from behind, and the watcher would pull out in front of it from a crawl. */
  isCutUp(road: RoadAhead, path: OffsetPath, me: Thing): boolean {
    const pace = road.car.spec.length / road.tempo;
    if (!this.forced || me.speed > 0.7 * pace || this.thing.speed < me.speed + pace / 2) return false;
    for (
      let station = Math.max(1, this.first);
      station <= this.last + 2 && station < road.stations;
      station++
    )
      if (road.time[station] < ROOM.taken.notice * road.tempo && this.isInTheWay(road, path, station))
        return true;
    return false;
  }

  /** The acceleration that drops the watcher behind it, if the two are abreast for nothing. Otherwise Infinity. */
  backingOff({ tempo }: RoadAhead, me: Thing, headway: number): number {
    const { ahead, thing } = this;
    const isAlongside = this.beside !== 0 && ahead < this.reach + headway;
    const isGaining =
      this.edge > CLEAR_EDGE || (me.speed - thing.speed) * BACKING_OFF.seconds * tempo > ahead;
    if (!isAlongside || isGaining || this.pace < BACKING_OFF.crawling) return Infinity;
    return this.car.gLong + (3 * (BACKING_OFF.pace * thing.speed - me.speed)) / tempo;
  }

  /** The most acceleration that keeps the watcher behind it wherever their ways meet. */
  allowance(road: RoadAhead, path: OffsetPath, me: Thing, headway: number): number {
    // A car that stands may stay there, so it leaves the room to steer round.
    const isStalling = this.thing.standing > (STALLED_SECONDS * road.tempo) / 4 && this.beside === 0;
    const standOff = isStalling ? STOP_SHORT * road.car.spec.length : 0;
    const gap = this.ahead - this.reach - standOff;
    const closing = this.beside * (this.thing.drift - me.drift) * DRIFT_SECONDS * road.tempo;
    if (this.beside !== 0 && gap < headway && this.spare < closing)
      return followingAcceleration(road, Math.max(0, gap) - headway, this.thing);
    const own = road.stationAt(gap);
    for (let station = own; station < this.passed; station++) {
      if (!this.isInTheWay(road, path, station)) continue;
      const grace = Math.max(
        0,
        road.time[station] - road.time[Math.min(road.stations - 1, road.stationAt(this.ahead) + 1)],
      );
      const dropped = (SPARE_BRAKING * road.braking * square(grace)) / 2;
      return followingAcceleration(road, gap + dropped - headway, this.thing);
    }
    return Infinity;
  }
}
