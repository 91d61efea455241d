import { clamp, hypot, lerp } from '../../math/scalar.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import type { Path } from '../navigation/path.ts';

/** How fast the usable ground may close in ahead of a gap, and open out after it, sideways for each step on. */
export const NARROWING = 0.7;
const WIDENING = 1;
/** A formation holds its shape until it is squeezed below this share of its frontage. */
const SQUEEZE = 0.8;
const MOST_SAMPLES = 8192;

/**
 * A group's shared path and the free ground beside it, sampled at equal steps. Places and members are
 * located on it by `along` (distance from its start) and `across` (to the right). It never changes once made.
 */
export interface Corridor {
  readonly step: number;
  readonly length: number;
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly wayX: readonly number[];
  readonly wayY: readonly number[];
  /** The range of `across` that a member's centre may use. It funnels in ahead of each gap. */
  readonly low: readonly number[];
  readonly high: readonly number[];
  /** From wall to wall. */
  readonly room: readonly number[];
  /** The `along` of the next sample, from this one on, where the formation cannot hold its shape. */
  readonly nextNarrow: readonly number[];
  /** The `along` of the tightest point of the nearest narrow stretch, or of the end if there is none. */
  readonly throat: readonly number[];
}

/** The corridor at one point. Fields start as NaN, since V8 recompiles when one turns from whole to fractional. */
export class Station {
  x = NaN;
  y = NaN;
  wayX = NaN;
  wayY = NaN;
  low = NaN;
  high = NaN;

  /** Past either end, the corridor runs straight on. */
  moveTo(corridor: Corridor, along: number): this {
    const { x, y, wayX, wayY, low, high } = corridor;
    const inside = clamp(along, 0, corridor.length);
    const at = Math.min(x.length - 2, (inside / corridor.step) | 0);
    const share = inside / corridor.step - at;
    this.wayX = lerp(wayX[at], wayX[at + 1], share);
    this.wayY = lerp(wayY[at], wayY[at + 1], share);
    this.x = lerp(x[at], x[at + 1], share) + this.wayX * (along - inside);
    this.y = lerp(y[at], y[at + 1], share) + this.wayY * (along - inside);
    this.low = lerp(low[at], low[at + 1], share) - NARROWING * Math.abs(along - inside);
    this.high = lerp(high[at], high[at + 1], share) + NARROWING * Math.abs(along - inside);
    return this;
  }

  /** Writes the point that lies `right` of the station and `forward` of it. */
  offset(right: number, forward: number, out: Vec2): Vec2 {
    out.x = this.x + this.wayX * forward - this.wayY * right;
    out.y = this.y + this.wayY * forward + this.wayX * right;
    return out;
  }

  forwardTo(x: number, y: number): number {
    return (x - this.x) * this.wayX + (y - this.y) * this.wayY;
  }

  rightTo(x: number, y: number): number {
    return (y - this.y) * this.wayX - (x - this.x) * this.wayY;
  }
}

export function sampleAt(corridor: Corridor, along: number): number {
  return clamp((along / corridor.step + 0.5) | 0, 0, corridor.x.length - 1);
}

export function isNarrowBetween(corridor: Corridor, from: number, to: number): boolean {
  return corridor.nextNarrow[sampleAt(corridor, from)] <= to;
}

/** `frontage` is between the outermost centres. `fallbackWay` serves a path that goes nowhere. */
export function buildCorridor(
  path: Path,
  radius: number,
  frontage: number,
  sight: number,
  fallbackWay: Vec2,
): Corridor {
  const length = Math.max(path.length, radius * 1e-6);
  const count = clamp(Math.ceil(length / (1.5 * radius) - 1e-6), 1, MOST_SAMPLES) + 1;
  const step = length / (count - 1);
  const samples = resample(path, count, step);
  // Room is reported only up to `sight`. Beyond it the ground is taken as open, and members look for themselves.
  const [left, right] = [samples.left, samples.right].map((side) =>
    side.map((free) => (free < sight * 0.999 ? free : 5 * sight)),
  );
  const room = left.map((free, at) => free + right[at]);
  const low = funnel(left, radius, step).map((free) => -free);
  const high = funnel(right, radius, step);

  // The wider the formation, the gentler the line that it can follow.
  const sweep = low.map((edge, at) => Math.min(-edge, high[at], frontage / 2) / step);
  const x = smooth(samples.x, sweep);
  const y = smooth(samples.y, sweep);
  const wayX: number[] = [];
  const wayY: number[] = [];
  for (let at = 0; at < count; at++) {
    const reach = Math.max(1, Math.round(Math.min(high[at] - low[at], frontage) / 2 / step));
    const [before, after] = [Math.max(0, at - reach), Math.min(count - 1, at + reach)];
    const chord = hypot(x[after] - x[before], y[after] - y[before]);
    wayX.push(chord > radius * 1e-3 ? (x[after] - x[before]) / chord : fallbackWay.x);
    wayY.push(chord > radius * 1e-3 ? (y[after] - y[before]) / chord : fallbackWay.y);
  }
  for (let at = 0; at < count; at++) {
    const shift = (y[at] - samples.y[at]) * wayX[at] - (x[at] - samples.x[at]) * wayY[at];
    low[at] -= shift;
    high[at] -= shift;
  }
  const narrow = low.map((edge, at) => high[at] - edge < Math.max(SQUEEZE * frontage, 3 * radius));
  return { step, length, x, y, wayX, wayY, low, high, room, ...findNarrows(narrow, room, step, radius) };
}

function resample(path: Path, count: number, step: number): Record<'x' | 'y' | 'left' | 'right', number[]> {
  const { points } = path;
  const samples = { x: [] as number[], y: [] as number[], left: [] as number[], right: [] as number[] };
  let from = 0;
  let passed = 0;
  for (let at = 0; at < count; at++) {
    let [left, right] = [Infinity, Infinity];
    while (from + 2 < points.length && passed + distance(points[from], points[from + 1]) < at * step) {
      passed += distance(points[from], points[++from]);
      left = Math.min(left, path.left?.[from] ?? 0);
      right = Math.min(right, path.right?.[from] ?? 0);
    }
    const to = Math.min(from + 1, points.length - 1);
    const share = Math.min(1, (at * step - passed) / (distance(points[from], points[to]) || 1));
    samples.x.push(lerp(points[from].x, points[to].x, share));
    samples.y.push(lerp(points[from].y, points[to].y, share));
    samples.left.push(Math.min(left, lerp(path.left?.[from] ?? 0, path.left?.[to] ?? 0, share)));
    samples.right.push(Math.min(right, lerp(path.right?.[from] ?? 0, path.right?.[to] ?? 0, share)));
  }
  return samples;
}

function funnel(free: readonly number[], radius: number, step: number): number[] {
  const usable = free.map((width) => Math.max(0, width - radius));
  for (let at = usable.length - 2; at >= 0; at--)
    usable[at] = Math.min(usable[at], usable[at + 1] + NARROWING * step);
  for (let at = 1; at < usable.length; at++)
    usable[at] = Math.min(usable[at], usable[at - 1] + WIDENING * step);
  return usable;
}

/** A moving mean over `sweep[at]` samples to each side, which leaves the ends where they are. */
function smooth(values: readonly number[], sweep: readonly number[]): number[] {
  const sums = [0];
  for (const value of values) sums.push(sums[sums.length - 1] + value - values[0]);
  return values.map((_, at) => {
    const reach = Math.min(Math.floor(sweep[at]), at, values.length - 1 - at);
    return values[0] + (sums[at + reach + 1] - sums[at - reach]) / (2 * reach + 1);
  });
}

function findNarrows(
  narrow: readonly boolean[],
  room: readonly number[],
  step: number,
  radius: number,
): Pick<Corridor, 'nextNarrow' | 'throat'> {
  const count = narrow.length;
  const nextNarrow = room.map(() => Infinity);
  for (let at = count - 1; at >= 0; at--)
    nextNarrow[at] = narrow[at] ? at * step : (nextNarrow[at + 1] ?? Infinity);

  const throats: number[] = [];
  for (let start = 0, end = 0; start < count; start = end + 1) {
    for (end = start; end < count && narrow[end]; end++);
    if (end === start) continue;
    const stretch = room.slice(start, end);
    const isTight = (width: number): boolean => width <= tightest + radius / 2;
    const tightest = Math.min(...stretch);
    throats.push((start + (stretch.findIndex(isTight) + stretch.findLastIndex(isTight)) / 2) * step);
  }
  let nearest = 0;
  const throat = room.map((_, at) => {
    while (nearest + 1 < throats.length && at * step > (throats[nearest] + throats[nearest + 1]) / 2)
      nearest++;
    return throats[nearest] ?? (count - 1) * step;
  });
  return { nextNarrow, throat };
}
