import type { Segment } from '../../math/segment.ts';
import type { Box, Vec2 } from '../../math/vector.ts';

/** Whole numbers up to this multiply exactly in a double, so cross products on the lattice have no error. */
const MAX_STEPS = 0x4000000;

/**
 * The fine grid of whole numbers on which walls are worked out. A step is a power of two of the map's cell,
 * so grid maps land on it exactly and a map scaled by a power of two gives the same geometry bit for bit.
 */
export class Lattice {
  readonly step: number;
  /** The map, in steps. */
  readonly extent: Box;
  /** The most by which rounding can move a wall or narrow a gap, in world units. */
  readonly tolerance: number;

  constructor(
    readonly bounds: Box,
    cellSize: number,
  ) {
    const longest = Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY);
    let step = cellSize;
    while (longest / step > MAX_STEPS) step *= 2;
    while (longest / step <= MAX_STEPS / 2) step /= 2;
    this.step = step;
    this.tolerance = 8 * step;
    this.extent = this.snapBox(bounds);
  }

  snapX(x: number): number {
    return Math.round((x - this.bounds.minX) / this.step);
  }

  snapY(y: number): number {
    return Math.round((y - this.bounds.minY) / this.step);
  }

  snap({ x, y }: Vec2): Vec2 {
    return { x: this.snapX(x), y: this.snapY(y) };
  }

  snapSegment({ ax, ay, bx, by }: Segment): Segment {
    return { ax: this.snapX(ax), ay: this.snapY(ay), bx: this.snapX(bx), by: this.snapY(by) };
  }

  snapBox({ minX, minY, maxX, maxY }: Box): Box {
    return { minX: this.snapX(minX), minY: this.snapY(minY), maxX: this.snapX(maxX), maxY: this.snapY(maxY) };
  }

  worldX(x: number): number {
    return this.bounds.minX + x * this.step;
  }

  worldY(y: number): number {
    return this.bounds.minY + y * this.step;
  }

  /** Converts a list of x and y in turn. */
  worldPoints(points: Float64Array): Float64Array {
    const world = new Float64Array(points.length);
    for (let index = 0; index < points.length; index += 2) {
      world[index] = this.worldX(points[index]);
      world[index + 1] = this.worldY(points[index + 1]);
    }
    return world;
  }
}

/** One number for a lattice point on the map or just outside it. */
export function pointKey(x: number, y: number): number {
  return x * (MAX_STEPS + 4) + y;
}

export function boxOfSegment({ ax, ay, bx, by }: Segment): Box {
  return { minX: Math.min(ax, bx), minY: Math.min(ay, by), maxX: Math.max(ax, bx), maxY: Math.max(ay, by) };
}
