// Those who are not solid need no room, but on one point a dozen would look like one.
import { distance, type Vec2 } from '../../../math/vector.ts';
import { CollisionLayer } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { crossesSlowGround } from '../ground/surfaces.ts';
import { Mode } from '../member/mode.ts';
import { Lead, Room } from './columns.ts';
import { claim, depthOf } from './fighter.ts';
import { Bearing, isStanding } from './target.ts';
import { NEAR } from './tuning.ts';

/** Radii along the target's edge, each way from its nearest point. */
const FAN = 7;
/** The most that a spot may add to the walk, as a share. It may add as much again to the walk back. */
const DETOUR = 0.04;
/** Its multiples fall evenly between whole numbers, however many are taken. */
const GOLDEN = 0.618034;

const bearing = new Bearing();

/** Gives one that is not solid, and about to get to a standing target, a spot of its own on the part that it sees. */
export function fanOut(field: Field, row: number): void {
  const { units, members } = field;
  const [target, radius] = [units.target[row], units.radius[row]];
  if (units.layer[row] !== CollisionLayer.None || members.mode[row] !== Mode.Approach) return;
  if (members.room[row] === Room.Claimed || members.lead[row] === Lead.Link || members.cutOffTick[row] >= 0)
    return;
  const left = bearing.of(field, row).gap - members.range[row];
  if (left < FAN * radius || left > 2 * NEAR * radius || !isStanding(field, target)) return;

  const own = positionOf(field, row);
  const out = radius + depthOf(field, row);
  const nearest = bearing.pointAt(out);
  const sees = (point: Vec2): boolean =>
    groundOf(field, row).navMesh.lineOfSight(own, point, 2 * radius) &&
    !crossesSlowGround(field, row, own, point);
  if (!sees(nearest)) return;
  const furthest = (1 + DETOUR) * distance(own, nearest);
  const [before, after] = [-1, 1].map((turn) => {
    const points: Vec2[] = [];
    for (let point = nearest; points.length < FAN; points.push(point)) {
      const { outX, outY } = bearing.take(field, row, target, point.x, point.y);
      const step = turn * radius;
      point = bearing.take(field, row, target, point.x - outY * step, point.y + outX * step).pointAt(out);
      if (distance(own, point) > furthest || !sees(point)) break;
    }
    return points;
  });
  const points = [...before.reverse(), nearest, ...after];
  claim(field, row, points[Math.floor(((0.5 + units.id[row] * GOLDEN) % 1) * points.length)]);
}
