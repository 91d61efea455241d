import { clamp, lerp, square } from '../../math/scalar.ts';
import type { Car } from '../../vehicles/car.ts';
import type { DriverView } from './driver.ts';
import { handlingOf } from './handling/handling.ts';
import { clearanceOf } from './line/courses.ts';
import { type Course, createCoursePlace } from './line/course.ts';
const T = (globalThis as unknown as { T: Record<string, number> }).T ?? {};

/** A stretch, counted from the car, in which its side must not cross a line that runs with the road. */
export interface Bound {
  from: number;
  to: number;
  /** 1 if the car must keep to the right of the line, -1 to the left. */
  side: number;
  /** Where the line runs, from 0 at the left barrier to 1 at the right. */
  lane: number;
  /** How far the car's centre keeps from it. */
  berth: number;
  /** The line is moved in where it would leave less room than this to each barrier. */
  leaveLeft: number;
  leaveRight: number;
  /** False if it is only a wish to get by, which is not worth a swerve. */
  firm: boolean;
}

/** What other cars leave a driver free to do. */
export interface Traffic {
  bounds: Bound[];
  /** The most acceleration that is safe, or null if nobody is in the way. */
  acceleration: number | null;
  /** The cars being passed, and the side for each. Remembering them stops dithering. */
  passing: { id: number; side: number }[];
  /** The cars that it is leaving room for. */
  abreast: number[];
}

export const clearRoad = (): Traffic => ({ bounds: [], acceleration: null, passing: [], abreast: [] });

/** A car as seen along the course. */
interface Body {
  car: Readonly<Car>;
  distance: number;
  offset: number;
  speed: number;
  /** Its speed across the course. */
  drift: number;
  halfLength: number;
  halfWidth: number;
}

/** Gaps are judged on this share of the brakes, since some grip may be needed to turn. */
const BRAKING = T.tb ?? 0.65;
/** How far each of two cars abreast keeps its centre from the line between them, in widths. */
const ABREAST_BERTH = 0.88;
const MOST_WATCHED = 10;
/** Nobody pulls out to pass until the field is under way. */
const START_SECONDS = 2.5;

/**
 * Racecraft. Cars that are abreast, or so close that the one behind could not drop back, each keep to their
 * own side. Otherwise it falls to the car behind to keep clear: it passes where the other has grip to spare
 * for leaving room, and follows elsewhere.
 *
 * `speedAt` is how fast the driver would go on an empty road, and `offsetAt` where it now means to be, each
 * by distance along the course.
 */
export function readTraffic(
  view: DriverView,
  course: Course,
  before: Traffic,
  speedAt: (distance: number) => number,
  offsetAt: (distance: number) => number,
): Traffic {
  const traffic = clearRoad();
  if (view.cars.length < 2) return traffic;
  const { car, handling, aggression } = view;
  const { length, width } = car.spec;
  const me = bodyOf(car, course);
  const berth = width * (0.5 + lerp(T.berth0 ?? 0.5, T.berth1 ?? 0.35, aggression));
  const headway = length * 0.35 + me.speed * handling.tempo * lerp(0.22, 0.1, aggression);
  const keepBehind = (rival: Body, gap: number): void => {
    traffic.acceleration = Math.min(traffic.acceleration ?? Infinity, followingAcceleration(me, rival, gap));
  };

  const bodies = nearby(view, course, me);
  for (const rival of bodies) {
    const ahead = course.ahead(me.distance, rival.distance);
    const gap = Math.abs(ahead) - me.halfLength - rival.halfLength;
    const apart = me.offset - rival.offset;
    const sideGap = Math.abs(apart) - me.halfWidth - rival.halfWidth;
    const [leader, follower] = ahead > 0 ? [rival, me] : [me, rival];
    const stalled =
      leader.speed < 0.15 * speedAt(leader.distance) && view.clock > START_SECONDS * handling.tempo;
    const closing = stalled ? 0 : Math.max(0, stoppingDistance(follower) - stoppingDistance(leader));

    if (ahead > 0 && isAboutToTouch(car, rival.car, handling.tempo))
      traffic.acceleration = Math.min(traffic.acceleration ?? 0, -slowing(me));
    const near = gap < closing + length * (T.eng ?? 0.3) && sideGap > (gap > 0 ? 0 : -width / 2) && !stalled;
    if (
      near &&
      (gap < 0.1 * length ||
        before.abreast.includes(rival.car.id) ||
        hasGripInHand(course, leader, T.bold2 ?? 0.85))
    ) {
      traffic.abreast.push(rival.car.id);
      const middle = (me.offset + rival.offset + Math.sign(apart) * (rival.halfWidth - me.halfWidth)) / 2;
      const lane = laneOf(course, me.distance + ahead / 2, middle);
      traffic.bounds.push({
        from: 0,
        to: Infinity,
        side: Math.sign(apart),
        lane,
        berth: ABREAST_BERTH * width,
        leaveLeft: roomNeeded(apart < 0 ? me : rival, -1, bodies),
        leaveRight: roomNeeded(apart < 0 ? rival : me, 1, bodies),
        firm: true,
      });
      if (ahead < 0) continue;
      traffic.passing.push({ id: rival.car.id, side: Math.sign(apart) });
      const squeeze = sideGap + Math.sign(apart) * (me.drift - rival.drift) * 0.3 * handling.tempo;
      if (squeeze < 0.08 * width) keepBehind(rival, Math.max(gap, 0) - headway);
      continue;
    }
    if (ahead < 0) continue;

    const remembered = before.passing.find(({ id }) => id === rival.car.id)?.side ?? 0;
    const tempted = stalled || isTempting(view, course, me, rival, gap - closing, speedAt, remembered !== 0);
    const side = tempted ? sideToPass(course, me, rival, berth, traffic.bounds, remembered, offsetAt) : 0;
    if (side !== 0) {
      const lane = laneOf(course, rival.distance, rival.offset + side * rival.halfWidth);
      const to =
        ahead + me.halfLength + rival.halfLength + stoppingDistance(rival) + 2 * rival.speed * handling.tempo;
      const from = stalled ? gap - length / 4 : Math.max(gap, (T.pf ?? 0.8) * me.speed * handling.tempo);
      traffic.bounds.push({
        from,
        to,
        side,
        lane,
        berth: stalled ? 1.1 * berth : berth,
        leaveLeft: 0,
        leaveRight: 0,
        firm: stalled,
      });
      traffic.passing.push({ id: rival.car.id, side });
      const clearBy = (distance: number): number =>
        side * (offsetAt(distance) - rival.offset) - rival.halfWidth - width / 2;
      const clear = Math.min(clearBy(me.distance + Math.max(0, gap)), clearBy(rival.distance)) > 0.15 * width;
      if (clear && (stalled || sideGap > 0)) continue;
    }
    // Behind a stopped car, leave enough room to steer round it.
    keepBehind(rival, gap - headway - (stalled ? (side === 0 ? 1.5 : 0) * length : 0));
  }
  return traffic;
}

/** The offset, at a distance along the course, past which a bound does not let the car's centre go. */
export function limitOf(
  course: Course,
  { lane, side, berth, leaveLeft, leaveRight }: Bound,
  distance: number,
): number {
  const left = course.read(course.left, distance);
  const across = left + course.read(course.right, distance);
  const fit = Math.min(1, across / (leaveLeft + leaveRight));
  return clamp(lane * across, fit * leaveLeft, across - fit * leaveRight) - left + side * berth;
}

/** The road that a car needs, with any that are abreast of it further to that side. */
function roomNeeded(body: Body, side: number, bodies: readonly Body[]): number {
  const { spec } = body.car;
  const outside = bodies.some(
    ({ distance, offset }) =>
      Math.abs(distance - body.distance) < 1.5 * spec.length &&
      side * (offset - body.offset) > 0.8 * spec.width,
  );
  return clearanceOf(spec) + (outside ? 3 : 1) * ABREAST_BERTH * spec.width;
}

function laneOf(course: Course, distance: number, offset: number): number {
  const left = course.read(course.left, distance);
  return (left + offset) / (left + course.read(course.right, distance));
}

function bodyOf(car: Readonly<Car>, course: Course): Body {
  const { distance, offset, alongX, alongY } = course.locate(car, createCoursePlace());
  const along = Math.abs(car.forwardX * alongX + car.forwardY * alongY);
  const across = Math.abs(car.forwardY * alongX - car.forwardX * alongY);
  const { length, width } = car.spec;
  // On the inside of a bend a car covers more of the course than it does of the ground.
  const stretch = 1 / clamp(1 - offset * course.read(course.curvature, distance), 0.5, 1);
  return {
    car,
    distance,
    offset,
    speed: Math.max(0, car.vx * alongX + car.vy * alongY),
    drift: car.vy * alongX - car.vx * alongY,
    halfLength: (stretch * (length * along + width * across)) / 2,
    halfWidth: (length * across + width * along) / 2,
  };
}

/** The cars that could matter, nearest first. */
function nearby({ car, cars, track, handling }: DriverView, course: Course, me: Body): Body[] {
  const sight = 1.2 * stoppingDistance(me) + 1.5 * me.speed * handling.tempo + 8 * car.spec.length;
  const found: { other: Readonly<Car>; away: number }[] = [];
  for (const other of cars) {
    const ahead = track.ahead(car.place.distance, other.place.distance);
    if (other !== car && ahead < sight && ahead > -sight / 2) found.push({ other, away: Math.abs(ahead) });
  }
  return found
    .sort((a, b) => a.away - b.away)
    .filter(({ other }, rank) => rank < MOST_WATCHED || other.speed < me.speed / 2)
    .slice(0, 2 * MOST_WATCHED)
    .map(({ other }) => bodyOf(other, course));
}

function slowing({ car, speed }: Body): number {
  const limits = handlingOf(car.spec).limits[car.surface];
  return BRAKING * (limits.braking(speed / 2) + limits.drag(speed / 2));
}

function stoppingDistance(body: Body): number {
  return square(body.speed) / (2 * slowing(body));
}

/** Holds the speed from which the car could stop within `gap` of where the rival could. */
function followingAcceleration(me: Body, rival: Body, gap: number): number {
  const { tempo, limits } = handlingOf(me.car.spec);
  const mine = Math.max(slowing(me), 0.1 * limits[me.car.surface].braking(limits.asphalt.topSpeed));
  const theirs = Math.max(mine, slowing(rival));
  const safe = Math.sqrt(Math.max(0, 2 * mine * gap + (square(rival.speed) * mine) / theirs));
  const change =
    (mine * (rival.speed - me.speed) + rival.speed * Math.min(0, rival.car.gLong)) /
    Math.max(safe, me.speed, 1e-9);
  return change + (3 / tempo) * (safe - me.speed) - (safe === 0 ? mine : 0);
}

/** Whether the rival is slower, near, and has the grip in hand to leave room in the bends to come. */
function isTempting(
  { car, handling, aggression, clock }: DriverView,
  course: Course,
  me: Body,
  rival: Body,
  slack: number,
  speedAt: (distance: number) => number,
  begun: boolean,
): boolean {
  const { tempo } = handling;
  const pace = rival.speed / speedAt(rival.distance);
  const reach =
    2 * car.spec.length + me.speed * tempo * (0.25 + 2 * Math.max(0, 1 - pace)) * (begun ? 1.5 : 1);
  if (clock < START_SECONDS * tempo || slack > reach || pace > lerp(0.99, 1.02, aggression)) return false;
  const boldness = lerp(T.bold0 ?? 0.5, T.bold1 ?? 0.7, aggression) * (begun ? 1.15 : 1);
  const settled = begun || Math.abs(car.gLat) < boldness * handling.limits[car.surface].cornering(me.speed);
  return settled && hasGripInHand(course, rival, boldness);
}

/** Whether a car could take the bends to come on this share of its grip, and so has some for leaving room. */
function hasGripInHand(course: Course, body: Body, share: number): boolean {
  const { car, speed, distance } = body;
  const { limits, tempo } = handlingOf(car.spec);
  const cornering = share * limits[car.surface].cornering(speed);
  const brakes = slowing(body);
  const notice = 0.5 * speed * tempo;
  const horizon = notice + stoppingDistance(body);
  for (let ahead = 0; ahead < horizon; ahead += car.spec.length) {
    const squared = square(speed) - 2 * brakes * Math.max(0, ahead - notice);
    if (squared * Math.abs(course.read(course.curvature, distance + ahead)) > cornering) return false;
  }
  return true;
}

/** A reflex that needs no course, for where measuring along one misleads, as on the outside of a hairpin. */
function isAboutToTouch(car: Readonly<Car>, other: Readonly<Car>, tempo: number): boolean {
  const soon = (T.soon ?? 0.35) * tempo;
  const x = other.x - car.x + (other.vx - car.vx) * soon;
  const y = other.y - car.y + (other.vy - car.vy) * soon;
  const along = Math.abs(car.forwardX * other.forwardX + car.forwardY * other.forwardY);
  const across = Math.abs(car.forwardX * other.forwardY - car.forwardY * other.forwardX);
  const { length, width } = other.spec;
  return (
    car.speed > (0.5 * length) / tempo &&
    Math.abs(x * car.forwardX + y * car.forwardY) <
      0.55 * (car.spec.length + length * along + width * across) &&
    Math.abs(y * car.forwardX - x * car.forwardY) < 0.55 * (car.spec.width + length * across + width * along)
  );
}

/** 1 for the right, -1 for the left, or 0 if there is no room on either. */
function sideToPass(
  course: Course,
  me: Body,
  rival: Body,
  berth: number,
  bounds: readonly Bound[],
  remembered: number,
  offsetAt: (distance: number) => number,
): number {
  const { width } = me.car.spec;
  const ahead = course.ahead(me.distance, rival.distance);
  const intended = offsetAt(rival.distance);
  let best = 0;
  let leastCost = Infinity;
  for (const side of [-1, 1]) {
    const needed = rival.offset + side * (rival.halfWidth + berth);
    let room =
      course.read(side > 0 ? course.right : course.left, rival.distance) - 0.6 * width - side * needed;
    for (const bound of bounds) {
      if (bound.side === side || bound.to < ahead - rival.halfLength - 2 * me.halfLength) continue;
      room = Math.min(room, side * (limitOf(course, bound, rival.distance) - needed));
    }
    if (room < (side === remembered ? -0.15 * width : 0)) continue;
    const cost = side * (needed - intended) - 0.3 * room - (side === remembered ? 2 * width : 0);
    if (cost < leastCost) [best, leastCost] = [side, cost];
  }
  return best;
}

/** Drivers look about them a dozen times a second, and take turns so that no one tick bears it all. */
export function isTimeToLook({ car, tick, dt, handling }: DriverView): boolean {
  return (tick + car.id) % Math.max(1, Math.round((0.08 * handling.tempo) / dt)) === 0;
}

export function doing({ passing, acceleration }: Traffic): 'racing' | 'following' | 'passing' {
  return passing.length > 0 ? 'passing' : (acceleration ?? 1) < 0 ? 'following' : 'racing';
}
