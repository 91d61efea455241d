import { distanceToSegment } from '../../math/segment.ts';
import { cos, sin, TAU } from '../../math/trig.ts';
import { boxAround, type Vec2 } from '../../math/vector.ts';
import { standsFirm } from '../../world/unit-columns.ts';
import type { Field } from './field.ts';

/** More than this are left to steering, because each one makes the search slower. */
const MOST_STANDERS = 600;
const CORNERS = 6;

/**
 * Adds to `found` the units that will not make way for `row` and stand within `margin` of the polyline,
 * with all who stand too close to them to let a unit of `radius` between.
 */
export function addStanders(
  field: Field,
  row: number,
  points: readonly Vec2[],
  margin: number,
  radius: number,
  found: Set<number>,
): void {
  const { units, neighbours } = field;
  const added: number[] = [];
  const addNear = (a: Vec2, b: Vec2, within: number): void => {
    const segment = { ax: a.x, ay: a.y, bx: b.x, by: b.y };
    neighbours.forEachIn(boxAround([a, b], within), (other) => {
      if (!standsFirm(units, other, row) || found.has(other) || found.size >= MOST_STANDERS) return;
      if (distanceToSegment(segment, units.x[other], units.y[other]) > within + units.radius[other]) return;
      found.add(other);
      added.push(other);
    });
  };
  for (let at = 1; at < points.length; at++) addNear(points[at - 1], points[at], margin);
  for (const stander of added) {
    const centre = { x: units.x[stander], y: units.y[stander] };
    addNear(centre, centre, units.radius[stander] + 2.5 * radius);
  }
}

/** The standers as obstacles for a path query. */
export function outlinesOf({ units }: Field, rows: Iterable<number>): Vec2[][] {
  return Array.from(rows, (row) => {
    const reach = units.radius[row] / cos(Math.PI / CORNERS);
    return Array.from({ length: CORNERS }, (_, corner) => ({
      x: units.x[row] + reach * cos((TAU * corner) / CORNERS),
      y: units.y[row] + reach * sin((TAU * corner) / CORNERS),
    }));
  });
}
