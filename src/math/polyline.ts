import { between, distance, type Vec2 } from './vector.ts';

export function lengthOf(line: readonly Vec2[]): number {
  let length = 0;
  for (let index = 1; index < line.length; index++) length += distance(line[index - 1], line[index]);
  return length;
}

/** Walks forward along a polyline, for sampling it. */
export class PolylineWalker {
  /** It is `share` of the way from the point `from` to the point `to`. */
  from = 0;
  to = 0;
  share = NaN;
  private passed = 0;
  private length: number;

  constructor(private readonly line: readonly Vec2[]) {
    this.to = Math.min(1, line.length - 1);
    this.length = line.length > 1 ? distance(line[0], line[1]) : 0;
  }

  /** `along` must not be less than last time. It stops at the end. */
  advance(along: number): this {
    const { line } = this;
    while (this.from + 2 < line.length && this.passed + this.length < along) {
      this.passed += this.length;
      this.length = distance(line[++this.from], line[++this.to]);
    }
    this.share = Math.min(1, (along - this.passed) / (this.length || 1));
    return this;
  }

  get point(): Vec2 {
    return between(this.line[this.from], this.line[this.to], this.share);
  }
}

/** `count` points at equal distances along the line, both ends included. One point is its middle. */
export function spreadAlong(line: readonly Vec2[], count: number): Vec2[] {
  const length = lengthOf(line);
  const walker = new PolylineWalker(line);
  return Array.from(
    { length: count },
    (_, at) => walker.advance(count === 1 ? length / 2 : (length * at) / (count - 1)).point,
  );
}
