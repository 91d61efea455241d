import RBush from 'rbush';
import { distance, type Box, type Vec2 } from '../../math/vector.ts';
import { isNarrowBetween, Station } from './corridor.ts';
import type { Field } from './field.ts';
import type { Group, Lane } from './group.ts';

/** Groups look this many seconds of walking ahead for oncoming traffic. */
const WARNING_SECONDS = 10;
/** Fewer than this need no lane in the open: steering gets them past. */
const SMALL_GROUP = 6;
const OPPOSED = -0.7;

/** A piece of the ground that a group is on or about to cross. */
export interface Mark extends Box, Vec2 {
  readonly group: number;
  readonly along: number;
  readonly wayX: number;
  readonly wayY: number;
  readonly halfWidth: number;
}

const station = new Station();

export function markTraffic(field: Field): RBush<Mark> {
  const travelling = [...field.groups.values()].filter((group) => group.isTravelling);
  return new RBush<Mark>().load(travelling.length > 1 ? travelling.flatMap(marksOf) : []);
}

function marksOf(group: Group): Mark[] {
  const { corridor, layout } = group.plan!;
  const isSmall = group.members.length < SMALL_GROUP;
  const frontage = Math.max(layout.frontage, 4 * layout.largestRadius);
  const last = Math.min(
    group.front + (WARNING_SECONDS * layout.slowestSpeed) / (isSmall ? 2 : 1),
    corridor.length,
  );
  const marks: Mark[] = [];
  for (let along = Math.max(group.rear, -layout.extent); along <= last;) {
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

/** Where the group meets others head-on it keeps to the right, unless they are already well over to that side. */
export function chooseLane(field: Field, group: Group, traffic: RBush<Mark>): Lane | undefined {
  let [from, to] = [Infinity, -Infinity];
  let tightest: { halfWidth: number; offset: number } | undefined;
  for (const own of marksOf(group)) {
    for (const other of traffic.search(own)) {
      if (other.group === group.id || own.wayX * other.wayX + own.wayY * other.wayY > OPPOSED) continue;
      const offset = (other.y - own.y) * own.wayX - (other.x - own.x) * own.wayY;
      if (Math.abs(offset) > own.halfWidth + other.halfWidth || !field.ground.navMesh.lineOfSight(own, other))
        continue;
      const reach = (own.maxX - own.minX) / 2;
      from = Math.min(from, own.along - reach);
      to = Math.max(to, own.along + reach);
      const halfWidth = own.halfWidth + other.halfWidth + distance(own, other) / 100;
      if (!tightest || halfWidth < tightest.halfWidth) tightest = { halfWidth, offset };
    }
  }
  // A lane that is no longer needed is kept until the group has drifted back from it.
  const { lane } = group;
  if (!tightest) return lane && group.rear < lane.to + group.plan!.layout.extent ? lane : undefined;
  const side = lane?.side ?? (tightest.offset > tightest.halfWidth / 3 ? -1 : 1);
  return { from, to, side, edge: tightest.offset / 2 };
}
