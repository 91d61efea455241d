import { hypot } from '../../math/scalar.ts';
import { cos, sin } from '../../math/trig.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import { type Field, PRESSED_WIDTH } from './field.ts';
import type { Layout } from './layout.ts';

/** A shape stays centred on a covered goal if this share of its places is free, as a ring round a tower is. */
const MOSTLY = 0.75;
const SAMPLES = 64;

/** Where a shape is to stand. */
export interface Site {
  readonly centre: Vec2;
  /** The nearest that the group can get to the goal. */
  readonly entry: Vec2;
  readonly heading: number;
}

export function spotOf({ right, forward }: Layout, place: number, centre: Vec2, way: Vec2): Vec2 {
  return {
    x: centre.x + way.x * forward[place] - way.y * right[place],
    y: centre.y + way.y * forward[place] + way.x * right[place],
  };
}

/** On the goal if the shape can stand there, and otherwise on the entry. */
export function chooseSite(
  field: Field,
  layout: Layout,
  wanted: Site,
  standers: readonly number[] = [],
): Site {
  const { centre, entry, heading } = wanted;
  const radius = layout.largestRadius;
  if (distance(centre, entry) < radius / 100) return wanted;
  const { x, y, radius: radii } = field.units;
  const way = { x: cos(heading), y: sin(heading) };
  const count = Math.min(SAMPLES, layout.right.length);
  const free = Array.from({ length: count }, (_, at) =>
    spotOf(layout, Math.floor((at * layout.right.length) / count), centre, way),
  ).filter(
    (spot) =>
      field.ground.navMesh.isReachable(entry, spot, PRESSED_WIDTH * radius) &&
      standers.every((row) => hypot(x[row] - spot.x, y[row] - spot.y) >= radii[row] + radius),
  );
  return free.length >= MOSTLY * count ? wanted : { centre: entry, entry, heading };
}
