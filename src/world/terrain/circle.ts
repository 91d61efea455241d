import { cos, sin } from '../../math/trig.ts';
import type { Pair } from '../../math/vector.ts';

const CIRCLE_SIDES = 16;

/** The polygon goes round the circle, so that no unit dips into it between two corners. */
export function roundCircle([x, y]: Pair, radius: number): Pair[] {
  const step = (2 * Math.PI) / CIRCLE_SIDES;
  const reach = radius / cos(step / 2);
  return Array.from({ length: CIRCLE_SIDES }, (_, side) => [
    x + reach * cos(side * step),
    y + reach * sin(side * step),
  ]);
}
