import { hypot, square } from '../../math/scalar.ts';
import { boxAround, type Vec2 } from '../../math/vector.ts';
import { UnitState } from '../../world/unit-columns.ts';
import type { Field } from './field.ts';
import type { Group } from './group.ts';
import { Strip } from './strip.ts';

export interface ShapeQuality {
  /** The mean distance of the units from their places. */
  distance: number;
  /** 1 when all are equally far from their nearest neighbours, less the spread of that distance over its mean. */
  evenness: number;
}

const strip = new Strip();

/** Where the unit's place is now. */
export function placeOf({ members, units }: Field, group: Group | undefined, row: number): Vec2 {
  if (group?.stage === 'starting') return { x: units.x[row], y: units.y[row] };
  if (group?.stage !== 'marching') return { x: members.homeX[row], y: members.homeY[row] };
  const place = members.place[row];
  strip.place(group, group.along + group.forwardOf(place));
  return strip.offset(strip.squeeze(group.rightOf(place)), 0, { x: 0, y: 0 });
}

/** Whether the unit is at rest at its group's goal. */
export function hasArrived({ units, members, groups }: Field, row: number): boolean {
  const group = groups.get(units.group[row]);
  if (!group || units.state[row] === UnitState.Moving || members.stranded[row]) return false;
  return group.status === 'arrived' || (group.status === 'moving' && group.stage === 'settling');
}

export function shapeQuality(field: Field, rows: readonly number[]): ShapeQuality {
  const { x, y, group } = field.units;
  const mean = (values: number[]): number =>
    values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const offsets = rows.map((row) => {
    const place = placeOf(field, field.groups.get(group[row]), row);
    return hypot(place.x - x[row], place.y - y[row]);
  });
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
