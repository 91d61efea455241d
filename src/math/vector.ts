import { hypot, lerp } from './scalar.ts';

/** A point or direction. Excalibur's `Vector` is one. */
export interface Vec2 {
  x: number;
  y: number;
}

/**
 * For a vector that a hot loop writes over and over. Plain `{ x, y }` objects share one layout throughout the process,
 * and once any of them holds something other than numbers, every write to one allocates.
 */
export class Scratch implements Vec2 {
  x = NaN;
  y = NaN;

  constructor() {
    this.x = this.y = 0;
  }
}

/** A point as files and commands write it. */
export type Pair = readonly [x: number, y: number];

/** An axis-aligned box, in the form that rbush indexes. */
export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export function fromPair([x, y]: Pair): Vec2 {
  return { x, y };
}

export function toPair({ x, y }: Vec2): [number, number] {
  return [x, y];
}

export function distance(a: Vec2, b: Vec2): number {
  return hypot(b.x - a.x, b.y - a.y);
}

export function between(a: Vec2, b: Vec2, share: number): Vec2 {
  return { x: lerp(a.x, b.x, share), y: lerp(a.y, b.y, share) };
}

export function boxAround(points: Iterable<Vec2>, margin: number = 0): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y } of points) {
    box.minX = Math.min(box.minX, x - margin);
    box.minY = Math.min(box.minY, y - margin);
    box.maxX = Math.max(box.maxX, x + margin);
    box.maxY = Math.max(box.maxY, y + margin);
  }
  return box;
}

/** By more than an edge. */
export function boxesOverlap(a: Box, b: Box): boolean {
  return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}

export function boxesTouch(a: Box, b: Box): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}
