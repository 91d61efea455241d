// Which target a fighter can get at soonest, and by what way.
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { constant } from '../../../world/plain-data.ts';
import type { Path } from '../../navigation/path.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { firmAlong } from '../ground/firm-units.ts';
import { crossesSlowGround } from '../ground/surfaces.ts';
import { mendWay } from '../ground/ways.ts';
import { windowAround } from '../ground/windows.ts';
import type { Hop } from '../plan/plan.ts';
import { PRESSED_WIDTH } from '../tuning.ts';
import { Lead } from './columns.ts';
import { depthOf, isNear } from './fighter.ts';
import type { TargetSet } from './target-set.ts';
import { canWalkAt, isAlly, isAtFront } from './sight.ts';
import { Spots } from './spots.ts';
import { Bearing, obstacleOf } from './target.ts';
import { FIGHT_WORK, LEAST_RANGE, MOST_TRIES, NEAR, WORTH_TRYING } from './tuning.ts';

/** Rough microseconds that any search costs. */
const FIXED_WORK = 10;
/** Radii between the points at which the sides of an obstacle are tried, and the most that one side has. */
const SIDE_STEP = 4;
const MOST_ON_A_SIDE = 16;

/** A way to a target or, if there is none, to as near as the fighter can get. */
export interface AttackRoute {
  readonly target: number;
  /** One of `Lead`. */
  readonly lead: number;
  /** As far as the first link, if there is one. */
  readonly points: readonly Vec2[];
  readonly hop: Hop | undefined;
  /** How far it walks in the time that the route takes, on plain ground. */
  readonly length: number;
  /** How far out of range it ends, or 0. */
  readonly short: number;
  readonly work: number;
}

/** A place to search for. */
interface Goal extends Vec2 {
  readonly target: number;
  /** The least that the walk to it can be. */
  least: number;
  /** It is near one that could not be reached, so others are tried first. */
  isDoubted?: boolean;
}

const bearing = new Bearing();

export function search(field: Field, targetSet: TargetSet, row: number): AttackRoute {
  const { units, members } = field;
  const { navMesh, fastest, factorAt } = groundOf(field, row);
  const start = positionOf(field, row);
  const target = targetSet.nearest(row, start.x, start.y);
  const to = bearing
    .take(field, row, target, start.x, start.y)
    .pointAt(units.radius[row] + depthOf(field, row));
  const isQuickest =
    (isNear(field, row, targetSet.gap) ||
      (navMesh.onFoot === navMesh && factorAt(start.x, start.y) >= fastest)) &&
    !crossesSlowGround(field, row, start, to);
  const isStraight =
    targetSet.gap <= members.range[row] ||
    (isQuickest && canWalkAt(field, row, target) && !isBarred(field, targetSet, row, [start, to]));
  if (!isStraight) return searchAll(field, targetSet, row);
  return { target, lead: Lead.Straight, points: [], hop: undefined, length: 0, short: 0, work: FIXED_WORK };
}

/** Tries the targets, nearest first, until none of the rest could be much quicker than the best. */
function searchAll(field: Field, targetSet: TargetSet, row: number): AttackRoute {
  const { navMesh, fastest } = groundOf(field, row);
  const start = positionOf(field, row);
  const radius = field.units.radius[row];
  let goals = goalsOf(field, targetSet, row);
  let work = FIXED_WORK;
  let best: AttackRoute | undefined;
  let hasSifted = false;
  for (let tries = 1; goals.length > 0; tries++) {
    const goal = goals.reduce((a, b) => ((+!!b.isDoubted - +!!a.isDoubted || b.least - a.least) < 0 ? b : a));
    const found = routeTo(field, targetSet, row, goal);
    const { short, length } = found;
    work += found.work + goals.length / 4;
    if (!best || (short - best.short || length - best.length) < 0) best = found;
    const longest = best.short > 0 ? Infinity : (1 - WORTH_TRYING) * best.length * fastest;
    goals = goals.filter((other) => {
      const apart = distance(goal, other);
      if (other === goal || apart < short) return false;
      if (short > 0) other.isDoubted ||= apart < tries * (short + NEAR * radius);
      // One that is in sight of this goal cannot be much nearer than it.
      else if (other.least < Math.min(longest, length * fastest - apart) && navMesh.lineOfSight(goal, other))
        other.least = length * fastest - apart;
      return other.least < longest;
    });
    if (tries < MOST_TRIES && (work < 2 * FIGHT_WORK || tries < 2)) continue;
    if (best.short === 0 || hasSifted) break;
    // There is no time to try them all, but walls alone must never hide one that can be reached.
    hasSifted = true;
    work += goals.length;
    goals = goals.filter((other) => navMesh.isReachable(start, other, PRESSED_WIDTH * radius));
  }
  return { ...best!, work };
}

function routeTo(field: Field, targetSet: TargetSet, row: number, goal: Goal): AttackRoute {
  const { units, members } = field;
  const start = positionOf(field, row);
  const [radius, speed, range] = [units.radius[row], units.speed[row], members.range[row]];
  const options = { width: 2 * radius, speed };
  const path = groundOf(field, row).navMesh.findPath(start, goal, options);
  const ride = path.links?.[0];
  const whole = path.points.length > 0 ? path.points : [start];
  const hop = ride && {
    link: ride.link,
    from: whole[ride.index],
    to: whole[ride.index + 1],
    along: 0,
    alongAfter: 0,
  };
  const shortAt = ({ x, y }: Vec2): number =>
    Math.max(0, bearing.take(field, row, goal.target, x, y).gap - range);
  const short = shortAt(whole.at(-1)!);
  const points = ride ? whole.slice(0, ride.index + 1) : whole;
  const lead = hop ? Lead.Link : Lead.Way;
  const route = {
    target: goal.target,
    lead,
    points: constant(points),
    hop,
    length: path.cost * speed,
    short,
    work: path.work,
  };
  if (!isBarred(field, targetSet, row, points)) return route;

  const walk: Path = { ...path, points: points.slice(), length: 0, work: 0 };
  const way = mendWay(field, row, walk, 'goal', options);
  const end = way.points.at(-1)!;
  const mended = { ...route, points: constant(way.points), work: path.work + way.work };
  if (hop)
    return way.end === 'cutOff' ? { ...mended, lead: Lead.Way, hop: undefined, short: shortAt(end) } : mended;
  const length = route.length + Math.max(0, way.length - path.length);
  // A way may end in a notch that is in range only for one who is pressed into it. No spot is there.
  const { gap } = bearing.take(field, row, goal.target, end.x, end.y);
  const isThere =
    way.end === 'goal' ||
    gap < range - radius ||
    (isNear(field, row, gap) && hasRoom(field, targetSet, row, goal.target, end));
  return {
    ...mended,
    length,
    short: short === 0 && isThere ? 0 : Math.max(shortAt(end), LEAST_RANGE * radius),
  };
}

/** A way ends beside a target, since that covers its goal. Whether guards cover it too shows only from the spots round it. */
function hasRoom(field: Field, targetSet: TargetSet, row: number, target: number, end: Vec2): boolean {
  const radius = field.units.radius[row];
  const window = windowAround(field, row, radius, end, field.members.range[row] + NEAR * radius);
  const spots = new Spots(field, targetSet, row, window, []);
  spots.addRound(target, end);
  const region = window.mesh.regionAt(end);
  return (
    spots.found.some((spot) => spot.region === region) ||
    window.rows.some((other) => isAtFront(field, targetSet, row, other))
  );
}

/** Whether strangers stand on the way. Friends at the front, and other targets, are for a survey to get round. */
function isBarred(field: Field, targetSet: TargetSet, row: number, points: readonly Vec2[]): boolean {
  const margin = (PRESSED_WIDTH * field.units.radius[row]) / 2;
  const isStranger = (other: number): boolean =>
    !targetSet.has(row, other) && !isAlly(field, targetSet, row, other);
  return points.some(
    (point, at) => at > 0 && firmAlong(field, row, points[at - 1], point, margin).some(isStranger),
  );
}

/** Each unit, or points all round each obstacle, since its nearest side may be out of reach. */
function goalsOf(field: Field, targetSet: TargetSet, row: number): Goal[] {
  const start = positionOf(field, row);
  const radius = field.units.radius[row];
  const goals: Goal[] = [];
  const add = (target: number, { x, y }: Vec2): number =>
    goals.push({ target, x, y, least: distance(start, { x, y }) });
  for (const target of targetSet.targets) {
    if (target >= 0) {
      if (targetSet.has(row, target)) add(target, positionOf(field, target));
      continue;
    }
    const { polygon } = obstacleOf(field, row, target)!;
    const out = radius + Math.min(radius, depthOf(field, row));
    add(target, bearing.take(field, row, target, start.x, start.y).pointAt(out));
    const stride = Math.ceil(polygon.length / (4 * MOST_ON_A_SIDE));
    for (let at = 0; at < polygon.length; at += stride) {
      const [a, b] = [polygon[at], polygon[(at + 1) % polygon.length]];
      const length = distance(a, b);
      const count = Math.min(MOST_ON_A_SIDE, Math.ceil(length / (SIDE_STEP * radius)));
      for (let part = 0.5; part < count; part++) {
        const { x, y } = between(a, b, part / count);
        // Whichever side of the edge this is on, the bearing leads out.
        const nudge = radius / 100 / length;
        add(
          target,
          bearing.take(field, row, target, x + (b.y - a.y) * nudge, y - (b.x - a.x) * nudge).pointAt(out),
        );
      }
    }
  }
  return goals;
}
