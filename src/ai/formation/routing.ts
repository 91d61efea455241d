import { hypot } from '../../math/scalar.ts';
import { atan2, cos, sin } from '../../math/trig.ts';
import { boxAround, boxesTouch, distance, toPair, type Vec2 } from '../../math/vector.ts';
import type { Path, PathOptions } from '../navigation/path.ts';
import { buildCorridor } from './corridor.ts';
import { canReach, centreOf, type Field, idsOf } from './field.ts';
import type { Group, Plan } from './group.ts';
import type { Layout } from './layout.ts';
import { chooseSite } from './site.ts';
import { addStanders, outlinesOf } from './standers.ts';

/** Going round one knot of standers may lead into another. */
const MOST_ATTEMPTS = 4;

/** Finds the one path that the group shares, and says so if it cannot lead to the goal. */
export function planRoute(field: Field, group: Group, layout: Layout): Plan {
  const { frontage, largestRadius: radius } = layout;
  const start = startOf(field, group, radius);
  const { route, standers } = findRoute(field, group, start, layout);

  const { heading } = field.units;
  const oldHeading = group.facing ?? (group.isInShape ? group.heading : heading[group.members[0]]);
  const corridor = buildCorridor(route, radius, frontage, routeOptions(layout).preferredWidth, {
    x: cos(oldHeading),
    y: sin(oldHeading),
  });
  const endHeading = atan2(corridor.wayY.at(-1)!, corridor.wayX.at(-1)!);
  const facing = group.facing ?? endHeading;

  const wanted = {
    centre: group.goal,
    entry: route.points.at(-1)!,
    heading: layout.isRound ? endHeading : facing,
  };
  // A goal in the thick of standers is as good as reached from their edge. One beyond them is not.
  const throng = boxAround(
    standers.map((row) => ({ x: field.units.x[row], y: field.units.y[row] })),
    layout.spacing,
  );
  const isShutOut =
    route.status === 'cutOff' && standers.length > 0 && !boxesTouch(throng, boxAround([group.goal]));
  const site = isShutOut ? { ...wanted, centre: wanted.entry } : chooseSite(field, layout, wanted, standers);
  const isCutOff = route.status === 'cutOff' && distance(site.centre, group.goal) > radius;
  const plan = { layout, route, corridor, facing, site, standers, isCutOff };
  report(field, group, plan, isShutOut);
  return plan;
}

function report(field: Field, group: Group, { site, standers, isCutOff }: Plan, isShutOut: boolean): void {
  const shortfall = distance(site.centre, group.goal);
  const isBlocked = isShutOut || (isCutOff && group.hadRoute && standers.length === 0);
  const about = { group: group.id, units: idsOf(field, group.members) };
  if (isBlocked && group.status !== 'blocked') field.emit({ type: 'blocked', ...about });
  if (!isBlocked && group.status === 'blocked') field.emit({ type: 'resumed', ...about });
  if (!isBlocked && shortfall > 0 && !group.goalWasAdjusted && group.task!.kind !== 'follow') {
    field.emit({ type: 'goalAdjusted', ...about, to: toPair(site.centre) });
    group.goalWasAdjusted = true;
  }
  group.status = isBlocked ? 'blocked' : 'moving';
  group.hadRoute ||= !isCutOff;
}

/**
 * The members' centre, unless a wall or a stander parts it from the member nearest to it. Members who are cut off from the
 * goal are left out, unless all are.
 */
function startOf(field: Field, group: Group, radius: number): Vec2 {
  const { navMesh } = field.ground;
  const { x, y } = field.units;
  const width = 2 * radius;
  const goal = navMesh.nearestPoint(group.goal, { width }) ?? group.goal;
  const centre = centreOf(field, group.members);
  const nearestOf = (rows: readonly number[]): number => {
    const apart = (row: number): number => hypot(x[row] - centre.x, y[row] - centre.y);
    return rows.reduce((best, each) => (apart(each) < apart(best) ? each : best));
  };
  let nearest = nearestOf(group.members);
  if (!canReach(field, nearest, goal)) {
    const joined = group.members.filter((row) => canReach(field, row, goal));
    if (joined.length > 0) nearest = nearestOf(joined);
  }
  const member = { x: x[nearest], y: y[nearest] };
  const standers = new Set<number>();
  addStanders(field, nearest, [member, centre], radius, radius, standers);
  return standers.size === 0 && navMesh.lineOfSight(member, centre, width) ? centre : member;
}

/** What a group asks of navigation. */
export function routeOptions({ frontage, largestRadius }: Layout): Required<Omit<PathOptions, 'avoid'>> {
  const width = 2 * largestRadius;
  return { width, preferredWidth: Math.max(frontage, 2 * width) + width, straddle: frontage / 2 };
}

function findRoute(
  field: Field,
  group: Group,
  start: Vec2,
  layout: Layout,
): { route: Path; standers: number[] } {
  const radius = layout.largestRadius;
  const options = routeOptions(layout);
  const standers = new Set<number>();
  let route = field.ground.navMesh.findPath(start, group.goal, options);
  let { work } = route;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const known = standers.size;
    addStanders(field, group.members[0], route.points, radius, radius, standers);
    if (standers.size === known) break;
    route = field.ground.navMesh.findPath(start, group.goal, {
      ...options,
      avoid: outlinesOf(field, standers),
    });
    work += route.work;
  }
  return { route: { ...route, work }, standers: [...standers] };
}
