// Where the centre of a disc can be while it touches a wall: on a line beside it, or a circle round its end.
import { hypot } from '../../../math/scalar.ts';
import type { Segment } from '../../../math/segment.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';

/** The points where `nx * x + ny * y = offset`. */
export interface Line {
  nx: number;
  ny: number;
  offset: number;
}

export function lineBeside({ ax, ay, bx, by }: Segment, gap: number): Line {
  const length = hypot(bx - ax, by - ay);
  const nx = (ay - by) / length;
  const ny = (bx - ax) / length;
  return { nx, ny, offset: nx * ax + ny * ay + gap };
}

export function lineMeetsLine(a: Line, b: Line): Vec2[] {
  const cross = a.nx * b.ny - a.ny * b.nx;
  if (cross === 0) return [];
  return [{ x: (a.offset * b.ny - b.offset * a.ny) / cross, y: (b.offset * a.nx - a.offset * b.nx) / cross }];
}

/** A near miss counts as touching, so that a gap of exactly the disc's width is not lost to rounding. */
export function lineMeetsCircle({ nx, ny, offset }: Line, centre: Vec2, radius: number): Vec2[] {
  const gap = offset - nx * centre.x - ny * centre.y;
  if (Math.abs(gap) > 1.001 * radius) return [];
  const half = Math.sqrt(Math.max(0, radius * radius - gap * gap));
  const x = centre.x + nx * gap;
  const y = centre.y + ny * gap;
  return [
    { x: x - ny * half, y: y + nx * half },
    { x: x + ny * half, y: y - nx * half },
  ];
}

export function circleMeetsCircle(a: Vec2, b: Vec2, radius: number): Vec2[] {
  const apart = distance(a, b);
  const nx = (b.x - a.x) / apart;
  const ny = (b.y - a.y) / apart;
  return lineMeetsCircle({ nx, ny, offset: nx * a.x + ny * a.y + apart / 2 }, a, radius);
}
