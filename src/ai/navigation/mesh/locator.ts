import { clamp, hypot } from '../../../math/scalar.ts';
import type { Box } from '../../../math/vector.ts';
import { nextEdge, type Triangles } from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';

export const NOWHERE = -1;

/** Finds the triangle under a point, from a grid of buckets with about one bucket for every two triangles. */
export class Locator {
  readonly bucketSize: number;
  private readonly columns: number;
  private readonly rows: number;
  /** Each bucket's first entry. An entry is a triangle, then the place of the next entry or 0. */
  private readonly heads: Int32Array;
  private entries: Int32Array;
  private used = 2;
  /** How far left and right the triangle being inserted reaches in each row. */
  private readonly lows: Float64Array;
  private readonly highs: Float64Array;

  constructor(
    private readonly triangles: Triangles,
    private readonly bounds: Box,
    private readonly tolerance: number,
  ) {
    const width = bounds.maxX - bounds.minX;
    const height = bounds.maxY - bounds.minY;
    const buckets = triangles.corners.length / 6 + 256;
    this.bucketSize = Math.max(Math.sqrt((width * height) / buckets), Math.max(width, height) / buckets);
    this.columns = Math.ceil(width / this.bucketSize);
    this.rows = Math.ceil(height / this.bucketSize);
    this.heads = new Int32Array(this.columns * this.rows);
    // Enough for most maps, so that growing it leaves no large arrays behind.
    this.entries = new Int32Array(20 * buckets);
    this.lows = new Float64Array(this.rows);
    this.highs = new Float64Array(this.rows);
  }

  *fill(): Sliced<void> {
    yield* inSlices(this.triangles.corners.length / 3, 0.25, (triangle) => this.insert(triangle));
  }

  /** A point on a wall, or within `slack` of one, counts as on open ground. */
  triangleAt(x: number, y: number, slack: number = this.tolerance / 2): number {
    const { entries } = this;
    const { points, corners } = this.triangles;
    const head = this.heads[this.rowAt(y) * this.columns + this.columnAt(x)];
    for (let entry = head; entry !== 0; entry = entries[entry + 1]) {
      const edge = 3 * entries[entry];
      const ax = points[2 * corners[edge]] - x;
      const ay = points[2 * corners[edge] + 1] - y;
      const bx = points[2 * corners[edge + 1]] - x;
      const by = points[2 * corners[edge + 1] + 1] - y;
      if (ax * by < ay * bx) continue;
      const cx = points[2 * corners[edge + 2]] - x;
      const cy = points[2 * corners[edge + 2] + 1] - y;
      if (bx * cy >= by * cx && cx * ay >= cy * ax) return entries[entry];
    }
    for (let entry = head; entry !== 0 && slack > 0; entry = entries[entry + 1])
      if (this.distanceTo(entries[entry], x, y) <= slack) return entries[entry];
    return NOWHERE;
  }

  /** Visits every triangle that reaches into the box, some of them more than once. */
  forEachIn({ minX, minY, maxX, maxY }: Box, visit: (triangle: number) => void): void {
    const { entries, heads, columns } = this;
    for (let row = this.rowAt(minY); row <= this.rowAt(maxY); row++)
      for (let column = this.columnAt(minX); column <= this.columnAt(maxX); column++)
        for (let entry = heads[row * columns + column]; entry !== 0; entry = entries[entry + 1])
          visit(entries[entry]);
  }

  distanceTo(triangle: number, x: number, y: number): number {
    const { points, corners } = this.triangles;
    let nearest = Infinity;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const a = 2 * corners[edge];
      const b = 2 * corners[nextEdge(edge)];
      const dx = points[b] - points[a];
      const dy = points[b + 1] - points[a + 1];
      const px = x - points[a];
      const py = y - points[a + 1];
      if (dx * py >= dy * px) continue;
      const share = clamp((px * dx + py * dy) / (dx * dx + dy * dy), 0, 1);
      nearest = Math.min(nearest, hypot(px - dx * share, py - dy * share));
    }
    return nearest === Infinity ? 0 : nearest;
  }

  private columnAt(x: number): number {
    return clamp((x - this.bounds.minX) / this.bucketSize, 0, this.columns - 1) | 0;
  }

  private rowAt(y: number): number {
    return clamp((y - this.bounds.minY) / this.bucketSize, 0, this.rows - 1) | 0;
  }

  private insert(triangle: number): void {
    const { points, corners } = this.triangles;
    const { tolerance, lows, highs, columns } = this;
    const a = 2 * corners[3 * triangle];
    const b = 2 * corners[3 * triangle + 1];
    const c = 2 * corners[3 * triangle + 2];
    const top = this.rowAt(Math.min(points[a + 1], points[b + 1], points[c + 1]) - tolerance);
    const bottom = this.rowAt(Math.max(points[a + 1], points[b + 1], points[c + 1]) + tolerance);
    let left = this.columnAt(Math.min(points[a], points[b], points[c]) - tolerance);
    let right = this.columnAt(Math.max(points[a], points[b], points[c]) + tolerance);
    // A large or long triangle goes only in the buckets that it passes through, not all those of its box.
    const isLarge = (bottom - top) * (right - left) > 1;
    if (isLarge) this.measureRows(triangle, top, bottom);
    for (let row = top; row <= bottom; row++) {
      if (isLarge) {
        left = this.columnAt(lows[row] - tolerance);
        right = this.columnAt(highs[row] + tolerance);
      }
      for (let column = left; column <= right; column++) this.add(row * columns + column, triangle);
    }
  }

  private measureRows(triangle: number, top: number, bottom: number): void {
    const { points, corners } = this.triangles;
    const { tolerance, bucketSize, lows, highs } = this;
    for (let row = top; row <= bottom; row++) {
      lows[row] = Infinity;
      highs[row] = -Infinity;
    }
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const a = 2 * corners[edge];
      const b = 2 * corners[nextEdge(edge)];
      const minY = Math.min(points[a + 1], points[b + 1]);
      const maxY = Math.max(points[a + 1], points[b + 1]);
      const slope = minY === maxY ? 0 : (points[b] - points[a]) / (points[b + 1] - points[a + 1]);
      for (let row = this.rowAt(minY - tolerance), last = this.rowAt(maxY + tolerance); row <= last; row++) {
        const rowY = this.bounds.minY + row * bucketSize;
        const from = points[a] + slope * (clamp(rowY - tolerance, minY, maxY) - points[a + 1]);
        const to = points[a] + slope * (clamp(rowY + bucketSize + tolerance, minY, maxY) - points[a + 1]);
        lows[row] = Math.min(lows[row], from, to);
        highs[row] = Math.max(highs[row], from, to);
      }
    }
  }

  private add(bucket: number, triangle: number): void {
    if (this.used === this.entries.length) {
      const grown = new Int32Array(2 * this.used);
      grown.set(this.entries);
      this.entries = grown;
    }
    this.entries[this.used] = triangle;
    this.entries[this.used + 1] = this.heads[bucket];
    this.heads[bucket] = this.used;
    this.used += 2;
  }
}
