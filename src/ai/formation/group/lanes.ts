import { distance } from '../../../math/vector.ts';
import { BoxTree } from '../../../world/box-tree.ts';
import { constant } from '../../../world/plain-data.ts';
import { type Field, groundOf } from '../field.ts';
import { isNarrowBetween, Station } from '../plan/corridor.ts';
import { NARROWING, OPPOSED, SMALL_GROUP, SURVEY_SECONDS, WARNING_SECONDS } from '../tuning.ts';
import type { Cohort, Group, Lane, SweptGround, Underway } from './group.ts';
import { isUnderway } from './state.ts';

const station = new Station();
const trees = new WeakMap<readonly SweptGround[], BoxTree<SweptGround>>();

export function markTraffic({ groups }: Field): readonly SweptGround[] {
  const marks: SweptGround[] = [];
  if (groups.size < 2) return marks;
  for (const group of groups.values())
    for (const cohort of group.cohorts)
      if (isUnderway(cohort.state)) marks.push(...marksOf(group, cohort, cohort.state));
  return constant(marks);
}

function marksOf(
  group: Group,
  { rows }: Cohort,
  { plan: { corridor, layout }, front, rear }: Underway,
): SweptGround[] {
  const isSmall = rows.length < SMALL_GROUP;
  const frontage = Math.max(layout.frontage, 4 * layout.largestRadius);
  const last = Math.min(front + (WARNING_SECONDS * layout.slowestSpeed) / (isSmall ? 2 : 1), corridor.length);
  const marks: SweptGround[] = [];
  for (let along = Math.max(rear, -layout.extent); along <= last;) {
    const { x, y, wayX, wayY, low, high } = station.moveTo(corridor, along);
    const halfWidth = Math.min(frontage, high - low) / 2 + layout.largestRadius;
    const stride = Math.max(halfWidth * 1.5, 6 * layout.largestRadius);
    const reach = Math.max(halfWidth, stride / 2);
    if (!isSmall || isNarrowBetween(corridor, along - 2 * stride, along + 2 * stride)) {
      marks.push({
        minX: x - reach,
        minY: y - reach,
        maxX: x + reach,
        maxY: y + reach,
        x,
        y,
        group: group.id,
        along,
        wayX,
        wayY,
        halfWidth,
      });
    }
    along += stride;
  }
  return marks;
}

/** Enemies get no berth from a group that is out to attack them. */
function isMeantToMeet(
  { groups, units: { team } }: Field,
  { order, members }: Group,
  other: number,
): boolean {
  return order.engage !== undefined && team[members[0]] !== team[groups.get(other)?.members[0] ?? members[0]];
}

/** Where the group meets others head-on it keeps to the right, unless they are already well over to that side. */
export function chooseLane(field: Field, group: Group, cohort: Cohort, state: Underway): Lane | undefined {
  if (!trees.has(field.traffic)) trees.set(field.traffic, new BoxTree(field.traffic));
  const traffic = trees.get(field.traffic)!;
  let [from, to] = [Infinity, -Infinity];
  let tightest: { halfWidth: number; offset: number } | undefined;
  for (const own of field.traffic.length > 0 ? marksOf(group, cohort, state) : []) {
    for (const other of traffic.search(own)) {
      if (isMeantToMeet(field, group, other.group)) continue;
      if (other.group === group.id || own.wayX * other.wayX + own.wayY * other.wayY > OPPOSED) continue;
      const offset = (other.y - own.y) * own.wayX - (other.x - own.x) * own.wayY;
      if (
        Math.abs(offset) > own.halfWidth + other.halfWidth ||
        !groundOf(field, state.plan.leader).navMesh.lineOfSight(own, other)
      )
        continue;
      const reach = (own.maxX - own.minX) / 2;
      from = Math.min(from, own.along - reach);
      to = Math.max(to, own.along + reach);
      const halfWidth = own.halfWidth + other.halfWidth + distance(own, other) / 100;
      if (!tightest || halfWidth < tightest.halfWidth) tightest = { halfWidth, offset };
    }
  }
  const { lane } = state;
  if (!tightest) return lane && widened(lane, state);
  const side = lane?.side ?? (tightest.offset > tightest.halfWidth / 3 ? -1 : 1);
  return { from, to, side, edge: tightest.offset / 2 };
}

/** A lane that is no longer needed opens out as fast as the group can drift back, until the whole frontage fits. */
function widened(lane: Lane, { plan: { layout }, speed }: Underway): Lane | undefined {
  const edge = lane.edge - lane.side * NARROWING * speed * SURVEY_SECONDS;
  return -lane.side * edge > layout.frontage / 2 + layout.largestRadius ? undefined : { ...lane, edge };
}
