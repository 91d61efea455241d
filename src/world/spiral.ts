import { cos, sin, TAU } from '../math/trig.ts';
import type { Vec2 } from '../math/vector.ts';

const RINGS = 80;
const DIRECTIONS = 24;

/** The point itself, then rings of points ever further from it, for finding the nearest free spot. */
export function* spiralFrom({ x, y }: Vec2, step: number, furthest: number = Infinity): Generator<Vec2> {
  yield { x, y };
  for (
    let ring = 0, radius = step;
    ring < RINGS && radius <= furthest;
    ring++, radius = 1.1 * radius + step
  ) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const angle = (TAU * direction) / DIRECTIONS;
      yield { x: x + radius * cos(angle), y: y + radius * sin(angle) };
    }
  }
}
