import { hypot } from '../../../math/scalar.ts';
import { atan2, cos, sin, wrapAngle } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { constant } from '../../../world/plain-data.ts';
import { marginsOf } from '../../navigation/nav-mesh.ts';
import { centreOf, type Field, groundOf, positionOf, type UnitGround } from '../field.ts';
import { firmAlong, hasFirmUnits, isClear, standsAlone } from '../ground/firm-units.ts';
import { findRoute, findRouteOnFoot, walksOf } from '../ground/routes.ts';
import type { Formation } from '../shapes/shape.ts';
import { CLUMP, PRESSED_WIDTH } from '../tuning.ts';
import { chooseCentre, mostlyStands } from './centre.ts';
import { isWorthBacking } from '../vehicle/tuning.ts';
import { buildCorridor, type Post, sampleAt, sightOf, withinWalk } from './corridor.ts';
import { filingWidth, queuesAtLink, secondsForAll, secondsWheeling, worthOfShape } from './filing.ts';
import { FreeGround } from './free-ground.ts';
import type { Layout } from './layout.ts';
import type { Corridor, Plan, Route, RouteOptions } from './plan.ts';
import type { Routing } from './progress.ts';
import { straightened } from './straighten.ts';

/** The cosine of the angle from a vehicle's heading beyond which a way leads backwards. */
const BACKWARD_COSINE = -0.2;

/** What an order asks for, as far as planning is concerned. */
export interface PlanRequest {
  readonly goal: Vec2;
  /** Unset, the members gather in a cluster. */
  readonly formation: Formation | undefined;
  /** At the goal. Unset means facing the way it came. */
  readonly facing: number | undefined;
  /** The way that the shape faces now. */
  readonly heading: number;
  /** The waypoint that the members are passing, if they are not setting out from where they are. */
  readonly from: Vec2 | undefined;
  /** They have yet to get to that waypoint, so where they are now says nothing. */
  readonly isQueued?: boolean;
}

/** The first search for the one path that the units would share. */
export function beginRouting(
  field: Field,
  request: PlanRequest,
  rows: readonly number[],
  layout: Layout,
): Routing {
  const middle = centreOf(field, rows);
  const leader = leaderOf(field, rows, middle);
  return routingFrom(field, request, { layout, leader }, startOf(field, request, layout, leader, middle));
}

/** Makes the search that is next, and keeps the quicker plan. */
export function advanceRouting(
  field: Field,
  request: PlanRequest,
  { start, best, isOnFoot, trial }: Routing,
): Routing {
  const isFiling = trial === 'filing';
  const { layout, route } = best;
  const find = isOnFoot || !isFiling ? findRouteOnFoot : findRoute;
  const other = search(field, request, best, start, find, isFiling ? filingWidth(layout) : layout.frontage);
  const margin = isFiling ? worthOfShape(best) : 0;
  const gains = other.route.end === route.end && secondsForAll(other) + margin < secondsForAll(best);
  const plan = charged(gains ? other : best, route, other.route);
  return {
    start,
    best: plan,
    isOnFoot: find === findRouteOnFoot,
    trial: isFiling ? undefined : filingTrial(plan),
  };
}

/** The plan, once no search is left. */
export function endRouting(field: Field, request: PlanRequest, { start, best: found }: Routing): Plan {
  const { goal } = request;
  const { layout, route, facing } = found;
  if (route.end === 'cutOff' && !canSurround(field, found, goal)) return constant(found);
  const centre = centreAmongWalls(field, found, goal);
  const plan = { ...found, centre };
  if (route.end === 'cutOff') return constant(endingBeside(plan));

  // A shape that must stand back from a wall goes no further than that, or it would crush itself and turn back.
  if (centre === goal || distance(centre, route.points.at(-1)!) <= layout.spacing) return constant(plan);
  const nearer = { ...request, goal: centre, facing };
  let routing = routingFrom(field, nearer, found, start);
  while (routing.trial) routing = advanceRouting(field, nearer, routing);
  const shorter = routing.best;
  return constant(charged(shorter.route.end === 'goal' ? endingBeside(shorter) : plan, route, shorter.route));
}

/** Walls are known from the start. Units may have come or gone by the time that the shape is fitted. */
function centreAmongWalls(field: Field, plan: Plan, goal: Vec2): Vec2 {
  const { layout, leader, facing } = plan;
  const navMesh = groundOf(field, leader).navMesh.onFoot;
  const isInWall = navMesh.clearance(goal, layout.largestRadius) < layout.largestRadius;
  return isInWall ? chooseCentre(navMesh, { layout, heading: facing }, plan, goal, () => true) : goal;
}

function endingBeside(plan: Plan): Plan {
  return { ...plan, route: { ...plan.route, end: 'beside' } };
}

/** The plan that was chosen bears the work of both searches. */
function charged(plan: Plan, first: Route, second: Route): Plan {
  return { ...plan, route: { ...plan.route, work: first.work + second.work } };
}

function routingFrom(
  field: Field,
  request: PlanRequest,
  who: Pick<Plan, 'layout' | 'leader'>,
  start: Vec2,
): Routing {
  const best = search(field, request, who, start, findRoute, who.layout.frontage);
  const trial = queuesAtLink(best) && best.route.end !== 'cutOff' ? 'onFoot' : filingTrial(best);
  return { start, best, isOnFoot: false, trial };
}

function filingTrial(plan: Plan): 'filing' | undefined {
  const { layout, corridor } = plan;
  const narrowing = 1 - filingWidth(layout) / layout.frontage;
  // Filing saves about as much on the route as on the wheel.
  const isWorthIt =
    corridor.hops.length === 0 && narrowing > 0 && 2 * secondsWheeling(plan) * narrowing > worthOfShape(plan);
  return isWorthIt ? 'filing' : undefined;
}

function search(
  field: Field,
  request: PlanRequest,
  { layout, leader }: Pick<Plan, 'layout' | 'leader'>,
  start: Vec2,
  find: typeof findRoute,
  frontage: number,
): Plan {
  const options = routeOptions(layout, groundOf(field, leader), frontage);
  const along = (route: Route): Plan =>
    planAlong(field, request, { layout, leader, options, route }, frontage);
  const plan = along(find(field, leader, start, request.goal, options));
  const straighter = straightened(field, plan);
  return straighter ? along(straighter) : plan;
}

function planAlong(
  field: Field,
  request: PlanRequest,
  found: Pick<Plan, 'layout' | 'leader' | 'options' | 'route'>,
  frontage: number,
): Plan {
  const { layout, leader, options, route } = found;
  const heading = request.facing ?? request.heading;
  const ground = groundOf(field, leader);
  const sight = sightOf(layout);
  const meter = { work: route.work };
  const walks = walksOf(route).map((path) => ({
    path:
      path.left && options.preferredWidth === sight
        ? path
        : { ...path, ...marginsOf(ground.navMesh, path.points, sight, layout.frontage / 2) },
    posts: postsBeside(field, leader, path.points, layout, meter),
  }));
  const fallbackWay = { x: cos(heading), y: sin(heading) };
  const corridor = buildCorridor(walks, route.rides, { layout, ground, sight, frontage, fallbackWay });
  const wayItCame =
    walks.at(-1)!.path.length < layout.largestRadius ? heading : lastHeading(corridor, layout);
  const facing = request.facing ?? facingAfter(field, leader, route.length, wayItCame);
  return { ...found, route: { ...route, work: meter.work }, corridor, facing, centre: request.goal };
}

/** A path bends sharply where it leaves a road, and a last step or two should not turn the whole shape. */
function lastHeading(corridor: Corridor, { extent }: Layout): number {
  const { x, y, wayX, wayY, length } = corridor;
  const [from, last] = [sampleAt(corridor, withinWalk(corridor, length, length - extent)), x.length - 1];
  const isBent = corridor.factor.slice(from).some((factor) => factor !== corridor.factor[last]);
  return isBent ? atan2(y[last] - y[from], x[last] - x[from]) : atan2(wayY[last], wayX[last]);
}

/** Vehicles back up to a goal that is close behind them, and so end facing away from it. */
function facingAfter({ units }: Field, leader: number, length: number, wayItCame: number): number {
  const backs =
    isWorthBacking(length, units.turnRadius[leader]) &&
    cos(wayItCame - units.heading[leader]) < BACKWARD_COSINE;
  return backs ? wrapAngle(wayItCame + Math.PI) : wayItCame;
}

/** A shape can stand round a goal that is shut in, as a ring does round a keep. */
function canSurround(field: Field, plan: Plan, goal: Vec2): boolean {
  const { layout, route, facing } = plan;
  const end = route.points.at(-1)!;
  if (route.isShutIn || distance(end, goal) > layout.extent) return false;
  const ground = new FreeGround(field, plan, [], new Set(), goal);
  const width = PRESSED_WIDTH * layout.largestRadius;
  return mostlyStands(
    layout,
    goal,
    facing,
    (spot) =>
      ground.canGetTo(spot) && groundOf(field, plan.leader).navMesh.onFoot.isReachable(end, spot, width),
  );
}

/** What a group that keeps this much of its frontage round bends asks of navigation. */
function routeOptions(layout: Layout, { isUniform }: UnitGround, frontage: number): RouteOptions {
  const own = { width: 2 * layout.largestRadius, speed: layout.slowestSpeed };
  // One unit has no shape to make room for, and among surfaces every swing costs it time.
  if (layout.right.length === 1 && !isUniform) return own;
  const preferredWidth = sightOf({ ...layout, frontage });
  return { ...own, preferredWidth, straddle: layout.frontage / 2, depth: 2 * layout.halfDepth };
}

/** Members within this of each other are together, whatever shape they are in at present. */
export function reachOf({ extent, spacing }: Layout): number {
  return 1.5 * extent + CLUMP * spacing;
}

export function leaderOf({ units }: Field, rows: readonly number[], centre: Vec2): number {
  const { x, y, radius } = units;
  let leader = rows[0];
  let least = Infinity;
  for (const row of rows) {
    const apart = hypot(x[row] - centre.x, y[row] - centre.y);
    if (radius[row] < radius[leader] || (radius[row] === radius[leader] && apart >= least)) continue;
    leader = row;
    least = apart;
  }
  return leader;
}

function startOf(
  field: Field,
  { from, isQueued }: PlanRequest,
  layout: Layout,
  leader: number,
  centre: Vec2,
): Vec2 {
  const own = positionOf(field, leader);
  const serves = (point: Vec2): boolean =>
    distance(own, point) <= reachOf(layout) && isClear(field, leader, own, point);
  return from && (isQueued || serves(from)) ? from : serves(centre) ? centre : own;
}

/** Crowds narrow the corridor as walls do. Lone units are passed on both sides, like pillars. */
function postsBeside(
  field: Field,
  leader: number,
  points: readonly Vec2[],
  layout: Layout,
  meter: { work: number },
): Post[] {
  const { x, y, radius } = field.units;
  const posts: Post[] = [];
  if (!hasFirmUnits(field, leader)) return posts;
  for (let at = 1, passed = 0; at < points.length; passed += distance(points[at - 1], points[at++])) {
    const a = points[at - 1];
    const b = points[at];
    const length = distance(a, b);
    const beside: (Post & { row: number })[] = [];
    const near = firmAlong(field, leader, a, b, layout.frontage + 3 * layout.largestRadius);
    meter.work += 0.5 + near.length / 4;
    for (const row of near) {
      const along = ((x[row] - a.x) * (b.x - a.x) + (y[row] - a.y) * (b.y - a.y)) / length;
      const across = ((y[row] - a.y) * (b.x - a.x) - (x[row] - a.x) * (b.y - a.y)) / length;
      if (along >= -radius[row] && along <= length + radius[row])
        beside.push({ row, along: passed + along, across, radius: radius[row] });
    }
    if (beside.length === 0) continue;
    // Only the nearest in each stretch matters, which spares the test for all who stand behind it.
    const stretches = new Set<number>();
    for (const post of beside.sort((p, q) => Math.abs(p.across) - Math.abs(q.across) || p.row - q.row)) {
      const stretch = 2 * Math.round(post.along / layout.spacing) + +(post.across < 0);
      if (stretches.has(stretch) || standsAlone(field, post.row, leader, layout.largestRadius)) continue;
      stretches.add(stretch);
      posts.push(post);
    }
  }
  return posts;
}
