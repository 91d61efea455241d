import { hypot } from '../../../math/scalar.ts';
import { cos, sin } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Sight } from '../mesh/sight.ts';
import { type ChannelCorners, type RoundCorner, OFF_CHANNEL } from './corners.ts';
import type { Tangent } from './elastic-band.ts';

/** The most that a path turns at one point of a rounded corner. */
const MAX_TURN = Math.PI / 8;
/** How far such a point lies from the corner, in radii, at most. */
const BULGE = 1.02;
const MAX_HALVINGS = 10;

/** The band as points. Each arc becomes a polygon drawn outside it, so that no piece cuts the corner. */
export function pointsOf(
  tangents: readonly Tangent[],
  corners: ChannelCorners,
  radius: number,
  sight: Sight,
): Vec2[] {
  const { from: start } = tangents[0];
  const { to: goal } = tangents[tangents.length - 1];
  const points = [{ x: start.x, y: start.y }];
  for (let index = 1; index < tangents.length; index++) {
    const { from: corner, wrap } = tangents[index];
    if (corner.radius === 0) {
      points.push({ x: corner.x, y: corner.y });
      continue;
    }
    const turns = Math.ceil(wrap / MAX_TURN);
    const cosine = turns > 1 ? cos((corner.side * wrap) / turns) : 1;
    const sine = turns > 1 ? sin((corner.side * wrap) / turns) : 0;
    const mayTouch =
      corner.radius <= BULGE * radius &&
      (corner.index === OFF_CHANNEL || corners.roomAt(corner.index) < BULGE * corner.radius + radius);
    let { dx, dy } = tangents[index - 1];
    for (let turn = 1; turn <= turns; turn++) {
      const nextX = turn < turns ? dx * cosine - dy * sine : tangents[index].dx;
      const nextY = turn < turns ? dx * sine + dy * cosine : tangents[index].dy;
      if (mayTouch) points.push(...hugging(corner, { x: dx, y: dy }, { x: nextX, y: nextY }, radius, sight));
      else points.push(turningPoint(corner, dx, dy, nextX, nextY));
      dx = nextX;
      dy = nextY;
    }
  }
  points.push({ x: goal.x, y: goal.y });
  return points;
}

/** Where the lines meet that touch the circle round a corner in two directions. */
function turningPoint(
  { x, y, side, radius }: RoundCorner,
  ax: number,
  ay: number,
  bx: number,
  by: number,
): Vec2 {
  const scale = (side * radius) / (1 + ax * bx + ay * by);
  return { x: x + scale * (ay + by), y: y - scale * (ax + bx) };
}

/** In a tight gap a turn is halved until the polygon no longer touches the other side. */
function hugging(
  corner: RoundCorner,
  a: Vec2,
  b: Vec2,
  radius: number,
  sight: Sight,
  halvings = MAX_HALVINGS,
): Vec2[] {
  const point = turningPoint(corner, a.x, a.y, b.x, b.y);
  const fits = ({ x, y }: Vec2): boolean => sight.isClear(point, turningPoint(corner, x, y, x, y), radius);
  if (halvings === 0 || (fits(a) && fits(b))) return [point];
  const length = hypot(a.x + b.x, a.y + b.y);
  const middle = { x: (a.x + b.x) / length, y: (a.y + b.y) / length };
  return [
    ...hugging(corner, a, middle, radius, sight, halvings - 1),
    ...hugging(corner, middle, b, radius, sight, halvings - 1),
  ];
}
