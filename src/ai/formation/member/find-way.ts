import { clamp, hypot } from '../../../math/scalar.ts';
import { distance, Scratch, type Vec2 } from '../../../math/vector.ts';
import { type Field, groundOf } from '../field.ts';
import { isClear } from '../ground/firm-units.ts';
import { crossesSlowGround, isShortCut } from '../ground/surfaces.ts';
import { canReach, findWay } from '../ground/ways.ts';
import { hopAfter } from '../plan/corridor.ts';
import type { Way } from '../plan/plan.ts';
import { moveSpot, type Site } from '../plan/site.ts';
import { LOOK_LASTS, MOST_SPOTS_LOST, MOST_WAYS_BACK, PRESSED_WIDTH, THINK_SECONDS } from '../tuning.ts';
import type { Decision, MemberDecision } from './decision.ts';
import type { OwnWay } from './member.ts';
import { leaveWay, Mode, setMode, stayHere, takeWay } from './mode.ts';
import { Strip } from './strip.ts';

const FIXED_WORK = 5;
const LOOSENESS = 0.3;
/** A way back to the corridor that is longer than this many times the straight line, and a few looks, is no way to share it. */
const LONGEST_REJOIN = 3;

const strip = new Strip();
const corner = new Scratch();
const onward = new Scratch();

/** Firm units count only once one is near, since most are stepped round with no search. */
export function canSee({ field, row, agent, seesFirm }: Decision, point: Vec2): boolean {
  return seesFirm
    ? isClear(field, row, agent, point)
    : groundOf(field, row).navMesh.lineOfSight(agent, point, PRESSED_WIDTH * agent.radius);
}

/** Whether an earlier look still holds. */
export function knowsWayIsClear({ field: { members, neighbours }, row }: Decision): boolean {
  return (
    members.clearFor[row] >= (neighbours.lists.wallCount[row] > 0 ? LOOK_LASTS : 1) &&
    members.clearFor[row]-- > 0
  );
}

export function lookAt(decision: Decision, point: Vec2): boolean {
  const isClear = canSee(decision, point);
  decision.field.members.clearFor[decision.row] = isClear ? LOOK_LASTS : 0;
  return isClear;
}

export function isWayClear(decision: Decision, point: Vec2 = decision.agent.target): boolean {
  return knowsWayIsClear(decision) || lookAt(decision, point);
}

/** The same for a line that no path has chosen, and that may therefore lead through mud. */
export function isWayDirect(decision: Decision, point: Vec2): boolean {
  const { field, row, agent } = decision;
  return (
    knowsWayIsClear(decision) || (!crossesSlowGround(field, row, agent, point) && lookAt(decision, point))
  );
}

/** Makes for the corridor from `along` on: for its own `file` if that has open ground near, or else for the middle. */
export function rejoin(decision: MemberDecision, along: number, file?: number): void {
  const { field, row, agent, look } = decision;
  if (field.budget.ways <= 0) return;
  // Each try aims further on than the last, so that no member can go round in circles.
  const [to, toAlong] = pointToRejoin(
    decision,
    Math.max(along, field.members.rejoinedAt[row] + agent.radius),
    file,
  );
  const way = search(decision, to);
  const isAstray = way.end === 'cutOff' || way.length > LONGEST_REJOIN * (distance(agent, to) + look);
  if (isAstray) return setMode(field, row, Mode.Await);
  takeWay(field, row, way.points, toAlong);
  followWay(decision);
}

/** A spot that something now stands on is given up for the nearest free ground. */
export function findWayToSpot(decision: Decision, site?: Site): void {
  const { field, row } = decision;
  const { members, units } = field;
  if (field.budget.ways <= 0) return;
  if (units.idle[row] && ++members.waysTried[row] > MOST_WAYS_BACK) return stayHere(field, row);
  const way = search(decision, { x: members.spotX[row], y: members.spotY[row] });
  if (way.end === 'cutOff' && units.idle[row]) return stayHere(field, row);
  // A new plan tells whether it is blocked or has only lost its spot. If plans keep finding a way, the ground is just full.
  if (way.end === 'cutOff' && members.spotsLost[row]++ < MOST_SPOTS_LOST)
    return setMode(field, row, Mode.Await);
  const end = way.points.at(-1)!;
  if (way.end !== 'goal') {
    ({ x: members.spotX[row], y: members.spotY[row] } = end);
    if (site) moveSpot(site, members.place[row], end);
  }
  // Another try for the same spot is no fresh start, or jostling would count as progress.
  const least = members.mode[row] === Mode.FindWay && way.end === 'goal' ? members.leastLeft[row] : Infinity;
  takeWay(field, row, way.points, members.along[row]);
  members.leastLeft[row] = least;
  followWay(decision);
}

/** Aims the agent along its way, and returns how much is left. With the end in sight, it leaves the way and returns 0. */
export function followWay(decision: Decision): number {
  const { field, row, agent } = decision;
  const way = field.ways.get(row)!;
  const { points } = way;
  const last = points.length / 3 - 1;
  while (way.next <= last && hasPassed(decision, points, way.next)) way.next++;
  // Two points are a way that a look alone did not find, so looks are no guide to it.
  const mayCut = last > 1 && (way.decisions++ & 1) === 0;
  while (mayCut && way.next < last && canSkip(decision, points, way.next)) way.next++;
  const isAtEnd = mayCut && way.next === last && isClear(field, row, agent, pointOf(points, last, corner));
  if (way.next > last || isAtEnd) {
    field.members.along[row] = field.members.rejoinedAt[row];
    leaveWay(field, row);
    return 0;
  }

  const { x, y } = pointOf(points, way.next, agent.target);
  agent.stopsAtTarget = false;
  agent.targetVelocity.x = agent.targetVelocity.y = agent.rankPressure.x = agent.rankPressure.y = 0;
  agent.looseness = Math.min(agent.looseness, LOOSENESS);
  return (field.members.gap[row] = hypot(x - agent.x, y - agent.y) + points[3 * way.next + 2]);
}

/** The points of the unit's own way that it has yet to pass. None if it has no such way. */
export function pointsAhead({ ways }: Field, row: number): Vec2[] {
  const { points = [], next = 0 } = ways.get(row) ?? {};
  return Array.from({ length: points.length / 3 - next }, (_, at) =>
    pointOf(points, next + at, { x: 0, y: 0 }),
  );
}

function pointOf(points: OwnWay['points'], at: number, out: Vec2): Vec2 {
  out.x = points[3 * at];
  out.y = points[3 * at + 1];
  return out;
}

function canSkip({ field, row, agent }: Decision, points: OwnWay['points'], at: number): boolean {
  pointOf(points, at, corner);
  pointOf(points, at + 1, onward);
  return isShortCut(field, row, agent, corner, onward) && isClear(field, row, agent, onward);
}

/** A fast or jostled unit cannot hit a point exactly, but must not skip the ones that take it round a thin wall. */
function hasPassed(decision: Decision, points: OwnWay['points'], at: number): boolean {
  const { agent } = decision;
  const { x, y } = pointOf(points, at, corner);
  const apart = hypot(x - agent.x, y - agent.y);
  if (apart < agent.radius) return true;
  const before = pointOf(points, Math.max(0, at - 1), onward);
  const isBeyond = (agent.x - x) * (x - before.x) + (agent.y - y) * (y - before.y) > 0;
  return (
    (isBeyond || apart < agent.speed * THINK_SECONDS) &&
    canSee(decision, pointOf(points, Math.min(at + 1, points.length / 3 - 1), onward))
  );
}

function search({ field, row, agent }: Decision, to: Vec2): Way {
  const way = findWay(field, row, { x: agent.x, y: agent.y }, to, { width: 2 * agent.radius });
  field.budget.ways -= FIXED_WORK + way.work;
  return way;
}

function pointToRejoin(
  { field, row, agent, assignment: { state } }: MemberDecision,
  along: number,
  file?: number,
): [Vec2, number] {
  const { corridor, layout, route } = state.plan;
  const point = { x: 0, y: 0 };
  const isFree = (): boolean => isClear(field, row, point, point) && canReach(field, row, point);
  const hop = hopAfter(corridor, field.members.along[row]);
  const last = Math.min(along + layout.extent, hop?.along ?? corridor.length + layout.halfDepth);
  for (let ahead = along; file !== undefined && ahead <= last; ahead += 3 * agent.radius) {
    strip.place(state, ahead).offset(strip.squeeze(file), 0, point);
    if (isFree()) return [point, ahead];
  }
  // The corridor is smoothed across small obstacles, so its middle may lie in one.
  const first = clamp(along, 0, corridor.length);
  for (
    let ahead = first;
    ahead < Math.min(hop?.along ?? corridor.length, first + 2 * layout.extent + layout.spacing);
    ahead += 2 * agent.radius
  ) {
    strip.moveTo(corridor, ahead).offset(0, 0, point);
    if (isFree()) return [point, ahead];
  }
  return hop ? [hop.from, hop.along] : [route.points.at(-1)!, corridor.length];
}
