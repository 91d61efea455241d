import { hypot } from '../../../math/scalar.ts';
import { cos, sin } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Sight } from '../mesh/sight.ts';
import { type Tangent, touchPoint } from './band.ts';
import type { Disc } from './discs.ts';

/** The most that a path turns at one point of a rounded corner. */
const MAX_TURN = Math.PI / 8;
/** How far such a point lies from the corner, in radii, at most. */
const BULGE = 1.02;
const MAX_HALVINGS = 10;

/** The band as points. Each arc becomes a polygon drawn outside it, so that no piece cuts the corner. */
export function pointsOf(tangents: readonly Tangent[], radius: number, sight: Sight): Vec2[] {
  const { from: start } = tangents[0];
  const { to: goal } = tangents[tangents.length - 1];
  const points = [{ x: start.x, y: start.y }];

  const addTurn = (disc: Disc, before: Vec2, after: Vec2, halvings: number): void => {
    const sum = { x: before.x + after.x, y: before.y + after.y };
    const scale = 1 / (1 + before.x * after.x + before.y * after.y);
    const point = touchPoint(disc, { x: sum.x * scale, y: sum.y * scale });
    const fits = (heading: Vec2): boolean => sight.isClear(point, touchPoint(disc, heading), radius);
    if (halvings === 0 || (fits(before) && fits(after))) {
      points.push(point);
      return;
    }
    const length = hypot(sum.x, sum.y);
    const middle = { x: sum.x / length, y: sum.y / length };
    addTurn(disc, before, middle, halvings - 1);
    addTurn(disc, middle, after, halvings - 1);
  };

  for (let index = 1; index < tangents.length; index++) {
    const { from: disc, wrap } = tangents[index];
    const turns = disc.radius > 0 ? Math.ceil(wrap / MAX_TURN) : 0;
    if (disc.radius === 0) points.push({ x: disc.x, y: disc.y });
    // In a tight gap the polygon must hug the arc more closely, or it would touch the other side.
    const mayTouch = disc.room < BULGE * disc.radius + radius || index === 1 || index === tangents.length - 1;
    const cosine = cos((disc.side * wrap) / (turns || 1));
    const sine = sin((disc.side * wrap) / (turns || 1));
    let heading: Vec2 = { x: tangents[index - 1].x, y: tangents[index - 1].y };
    for (let turn = 0; turn < turns; turn++) {
      const next = { x: heading.x * cosine - heading.y * sine, y: heading.x * sine + heading.y * cosine };
      addTurn(disc, heading, next, mayTouch && disc.radius <= BULGE * radius ? MAX_HALVINGS : 0);
      heading = next;
    }
  }
  points.push({ x: goal.x, y: goal.y });
  return points;
}
