import { fromPair, type Vec2 } from '../../math/vector.ts';
import { positionsOf } from '../positions.ts';
import type { BallEntry } from './schema.ts';

export function ballPositions(entry: BallEntry): Vec2[] {
  const { at, count = 1, layout, spacing, radius } = entry;
  return layout === 'rack' ? rack(fromPair(at!), count, spacing ?? 2.01 * radius) : positionsOf(entry);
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
