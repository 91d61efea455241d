import { distanceToSegment, nearestShare, type Segment } from '../../../math/segment.ts';
import { between, type Box, distance, type Vec2 } from '../../../math/vector.ts';
import { Room } from '../fight/columns.ts';
import { type Field, groundOf } from '../field.ts';
import { firmIn } from '../ground/firm-units.ts';

/** Cosines of the angles beyond which a thing is on the other side from the nearest, and squarely so. */
const OTHER_SIDE = -0.1;
const OPPOSITE = -0.5;

/** What may be one side of a gap: a wall, or a unit that stands firm. */
export interface Jamb {
  readonly line: Segment;
  readonly radius: number;
}

export function jambsIn(field: Field, row: number, box: Box): Jamb[] {
  const { x, y, radius } = field.units;
  // A spot at the front is between firm units too, but is no gap to go through.
  const firm = field.members.room[row] === Room.Claimed ? [] : firmIn(field, row, box);
  return [
    ...groundOf(field, row)
      .terrain.wallsNear(box)
      .map((line) => ({ line, radius: 0 })),
    ...firm.map((other) => ({
      line: { ax: x[other], ay: y[other], bx: x[other], by: y[other] },
      radius: radius[other],
    })),
  ];
}

export function gapTo({ line, radius }: Jamb, { x, y }: Vec2): number {
  return distanceToSegment(line, x, y) - radius;
}

/** Where the nearest jamb and the nearest on the other side come closest, near the point. */
export function throatAt(jambs: readonly Jamb[], point: Vec2): [Vec2, Vec2] | undefined {
  const [near, ...rest] = [...jambs].sort((a, b) => gapTo(a, point) - gapTo(b, point));
  const foot = footOn(near, point);
  const cosineTo = (jamb: Jamb): number => {
    const other = footOn(jamb, point);
    const along = (other.x - point.x) * (foot.x - point.x) + (other.y - point.y) * (foot.y - point.y);
    return along / distance(other, point) / distance(foot, point);
  };
  const far = rest.find((jamb) => cosineTo(jamb) < OTHER_SIDE);
  if (!far || cosineTo(far) > OPPOSITE) return undefined;
  const [a, b] = [near, far].map((jamb) => ({ ...jamb, radius: 0 }));
  const across = footOn(b, footOn(a, footOn(b, foot)));
  const edge = footOn(near, across);
  return [edge, footOn(far, edge)];
}

function footOn({ line, radius }: Jamb, point: Vec2): Vec2 {
  const share = nearestShare(line, point.x, point.y);
  const foot = between({ x: line.ax, y: line.ay }, { x: line.bx, y: line.by }, share);
  return radius === 0 ? foot : between(foot, point, radius / distance(foot, point));
}
