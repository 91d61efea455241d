import { clamp, hypot, square } from '../../math/scalar.ts';
import { cos, sin } from '../../math/trig.ts';
import { boxAround, distance, type Vec2 } from '../../math/vector.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { type Field, positionOf } from './field.ts';
import { cohortOf, siteOf, siteOfMember } from './group/state.ts';
import { Outcome } from './member/mode.ts';
import { nearestAlong, pointAlong } from './member/rank.ts';
import { Strip } from './member/strip.ts';
import { pointOf, type Site } from './plan/site.ts';
import { OUT_OF_SHAPE } from './tuning.ts';

export interface ShapeQuality {
  /** The mean distance of the units from their ranks or slots. */
  distance: number;
  /** 1 when all are equally far from their nearest neighbours, less the spread of that distance over its mean. */
  evenness: number;
}

const strip = new Strip();

/** The unit's slot, or the nearest point of its rank. It is the shape's, even if the unit has had to rest elsewhere. */
export function placeOf(field: Field, row: number): Vec2 {
  const { members, units } = field;
  const group = field.groups.get(units.group[row]);
  const cohort = cohortOf(field, group, row);
  const place = members.place[row];
  const own = positionOf(field, row);
  if (cohort?.state.kind === 'marching') {
    const { anchor, plan } = cohort.state;
    const { right, forward, ranks } = plan.layout;
    const { x, y } = pointAlong(
      right,
      forward,
      ranks.last[place],
      clamp(place + members.slide[row], ranks.first[place], ranks.last[place]),
      own,
    );
    strip.place(cohort.state, anchor.along + y * anchor.cos - x * anchor.sin);
    return strip.offset(strip.squeeze(y * anchor.sin + x * anchor.cos), 0, own);
  }
  const site = cohort
    ? siteOf(group!, cohort)
    : members.outcome[row] === Outcome.Arrived
      ? group && siteOfMember(field, group, row)
      : undefined;
  if (site?.holders[place] !== row)
    return cohort ? group!.leg.goal : { x: members.spotX[row], y: members.spotY[row] };
  const { layout, centre, heading } = site;
  const { right, forward, ranks } = layout;
  const [wayX, wayY, dx, dy] = [cos(heading), sin(heading), own.x - centre.x, own.y - centre.y];
  const at = nearestAlong(
    right,
    forward,
    ranks.first[place],
    ranks.last[place],
    place,
    dy * wayX - dx * wayY,
    dx * wayX + dy * wayY,
  );
  const { x, y } = pointAlong(right, forward, ranks.last[place], at, own);
  return { x: centre.x + wayX * y - wayY * x, y: centre.y + wayY * y + wayX * x };
}

/** Whether the unit is at rest at its group's goal. */
export function hasArrived(field: Field, row: number): boolean {
  const group = field.groups.get(field.units.group[row]);
  if (!group || field.units.state[row] === UnitState.Moving) return false;
  const cohort = cohortOf(field, group, row);
  const isThere = cohort ? !cohort.isBlocked : field.members.outcome[row] === Outcome.Arrived;
  const site = siteOfMember(field, group, row);
  return isThere && site !== undefined && isAtSite(field, site, row);
}

/** Whether the unit has not been carried off from the spot that it was given, as by a teleport. */
export function isAtSite(field: Field, { spots, layout }: Site, row: number): boolean {
  const place = field.members.place[row];
  return (
    distance(positionOf(field, row), pointOf(spots, place)) <
    2 * layout.extent + OUT_OF_SHAPE * layout.spacing
  );
}

export function shapeQuality(field: Field, asked: readonly number[]): ShapeQuality {
  const rows = [...new Set(asked)].filter((row) => field.units.state[row] > UnitState.Gone);
  const mean = (values: number[]): number =>
    values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const offsets = rows.map((row) => distance(placeOf(field, row), positionOf(field, row)));
  const among = new Set(rows);
  const gaps = rows.length > 1 ? rows.map((row) => nearestAmong(field, row, among)) : [1];
  const gap = mean(gaps);
  return {
    distance: mean(offsets),
    evenness: 1 - Math.sqrt(mean(gaps.map((each) => square(each / gap - 1)))),
  };
}

/** In radii, so that large and small units compare. */
function nearestAmong({ units, neighbours }: Field, row: number, among: ReadonlySet<number>): number {
  const { x, y, radius } = units;
  let least = Infinity;
  for (let reach = 4 * radius[row]; least === Infinity; reach *= 2) {
    neighbours.forEachIn(boxAround([{ x: x[row], y: y[row] }], reach), (other) => {
      const apart = hypot(x[other] - x[row], y[other] - y[row]);
      if (other !== row && apart <= reach && among.has(other))
        least = Math.min(least, apart / (radius[row] + radius[other]));
    });
  }
  return least;
}
