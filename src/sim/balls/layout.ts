import { fromPair, type Vec2 } from '../../math/vector.ts';
import type { BallEntry } from './schema.ts';

export const countOf = ({ positions, count = 1 }: BallEntry): number => positions?.length ?? count;

export function positionsOf({
  positions,
  at,
  count = 1,
  layout,
  columns,
  spacing,
  radius,
}: BallEntry): Vec2[] {
  if (positions) return positions.map(fromPair);
  const origin = fromPair(at!);
  if (layout === 'rack') return rack(origin, count, spacing ?? 2.01 * radius);
  return block(origin, count, Math.min(count, columns ?? Math.ceil(Math.sqrt(count))), spacing ?? 3 * radius);
}

function block({ x, y }: Vec2, count: number, columns: number, spacing: number): Vec2[] {
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => ({
    x: x + ((index % columns) - (columns - 1) / 2) * spacing,
    y: y + (Math.floor(index / columns) - (rows - 1) / 2) * spacing,
  }));
}

function rack({ x, y }: Vec2, count: number, spacing: number): Vec2[] {
  const points: Vec2[] = [];
  for (let row = 0; points.length < count; row++) {
    for (let place = 0; place <= row && points.length < count; place++) {
      points.push({ x: x + (row * spacing * Math.sqrt(3)) / 2, y: y + (place - row / 2) * spacing });
    }
  }
  return points;
}
