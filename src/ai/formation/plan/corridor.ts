import { PolylineWalker } from '../../../math/polyline.ts';
import { clamp, hypot, lerp } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Link, Path } from '../../navigation/path.ts';
import type { UnitGround } from '../field.ts';
import { NARROWING, SQUEEZE, TWO_ABREAST, WIDENING } from '../tuning.ts';
import { keepToEasyGround, type Samples } from './easy-ground.ts';
import type { Layout } from './layout.ts';
import type { Corridor, Hop } from './plan.ts';

const MOST_SAMPLES = 8192;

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

/** The next link for a member who is that far along. */
export function hopAfter({ hops }: Corridor, along: number): Hop | undefined {
  return hops.length === 0 ? undefined : hops.find((hop) => along <= hop.along);
}

/** The nearest to `wanted` that a member at `along` can get with no link. */
export function withinWalk({ hops }: Corridor, along: number, wanted: number): number {
  let within = wanted;
  for (let at = 0; at < hops.length; at++)
    within =
      along <= hops[at].along ? Math.min(within, hops[at].along) : Math.max(within, hops[at].alongAfter);
  return within;
}

/** The width that a formation would like, and so how far to each side it looks for room. */
export function sightOf({ frontage, largestRadius }: Layout): number {
  return Math.max(frontage, 4 * largestRadius) + 2 * largestRadius;
}

export function factorAlong(corridor: Corridor, along: number): number {
  return corridor.factor[sampleAt(corridor, along)] ?? 1;
}

/** How long the rest of the corridor takes. */
export function secondsLeft(corridor: Corridor, along: number, speed: number): number {
  const { step, x, factor, hops } = corridor;
  let seconds = hops.reduce((sum, hop) => sum + (along <= hop.along ? hop.link.seconds : 0), 0);
  for (let at = sampleAt(corridor, along) + 1; at < x.length; at++)
    seconds += step / (factor[at] ?? 1) / speed;
  return seconds;
}

/** A unit that stands beside the path, and takes room from it as a wall does. */
export interface Post {
  readonly radius: number;
  /** How far along the path it stands, and how far to its right. */
  readonly along: number;
  readonly across: number;
}

/** A path with no link in it, and the units beside it. */
export interface Walk {
  readonly path: Path;
  readonly posts: readonly Post[];
}

interface CorridorOptions {
  readonly layout: Layout;
  readonly ground: UnitGround;
  /** How far to each side the paths report the room. */
  readonly sight: number;
  /** How much of its frontage the formation keeps round bends. */
  readonly frontage: number;
  /** The direction of a path that goes nowhere. */
  readonly fallbackWay: Vec2;
}

const COLUMNS = ['x', 'y', 'wayX', 'wayY', 'low', 'high', 'room'] as const;
type Sampled = Record<(typeof COLUMNS)[number], Float64Array> & Record<'factor' | 'effort', number[]>;

/** There is a link between each walk and the next. It takes one step of the corridor, and is a gap for one. */
export function buildCorridor(
  walks: readonly Walk[],
  links: readonly Link[],
  setting: CorridorOptions,
): Corridor {
  const { largestRadius: radius, frontage } = setting.layout;
  const walked = walks.reduce((sum, { path }) => sum + path.length, 0);
  const steps = clamp(Math.ceil(walked / (1.5 * radius) - 1e-6), 1, MOST_SAMPLES);
  const step = Math.max(walked, radius * (links.length > 0 ? 1 : 1e-6)) / steps;
  const [all, ...later] = walks.map((walk, at) =>
    sampleWalk(
      walk,
      Math.max(1, Math.round(walk.path.length / step)) + 1,
      setting,
      at > 0,
      at < links.length,
    ),
  );
  const hops = later.map((sampled, at): Hop => {
    const before = all.x.length - 1;
    for (const key of COLUMNS) all[key] = joined(all[key], sampled[key]);
    all.factor = all.factor.concat(sampled.factor);
    all.effort = all.effort.concat(sampled.effort);
    const [from, to] = [walks[at].path.points.at(-1)!, walks[at + 1].path.points[0]];
    return { link: links[at], from, to, along: before * step, alongAfter: (before + 1) * step };
  });
  const { x, y, wayX, wayY, low, high, room, factor, effort } = all;
  const { nextNarrow, throat } = findNarrows(all, Math.max(SQUEEZE * frontage, 3 * radius), step, radius);
  return {
    step,
    length: (x.length - 1) * step,
    x,
    y,
    wayX,
    wayY,
    low,
    high,
    room,
    factor,
    effort,
    hops,
    nextNarrow,
    throat,
  };
}

function sampleWalk(
  { path, posts }: Walk,
  count: number,
  { layout, ground, sight, frontage: kept, fallbackWay }: CorridorOptions,
  startsAtLink: boolean,
  endsAtLink: boolean,
): Sampled {
  const { largestRadius: radius, frontage } = layout;
  const step = Math.max(path.length, radius * 1e-6) / (count - 1);
  const [pathX, pathY, left, right, room, wayX, wayY] = columns(7, count);
  const samples = { x: pathX, y: pathY, left, right };
  resample(path, step, sight, samples);
  for (const post of posts) {
    const side = post.across < 0 ? left : right;
    const last = Math.min(count - 1, Math.ceil((post.along + post.radius) / step));
    for (let at = Math.max(0, Math.floor((post.along - post.radius) / step)); at <= last; at++)
      side[at] = clamp(Math.abs(post.across) - post.radius, 0, side[at]);
  }
  // Those who file keep as near on the outside of a bend as they are on the inside.
  for (let at = 0; at < count && kept < frontage; at++) {
    const most = Math.max(kept / 2 + radius, Math.min(left[at], right[at]));
    left[at] = Math.min(left[at], most);
    right[at] = Math.min(right[at], most);
  }
  for (let at = 0; at < count; at++) room[at] = left[at] + right[at];
  const { factor, effort } = ground.isUniform
    ? { factor: [], effort: [] }
    : keepToEasyGround(ground, samples, step, layout);
  // Only walls make groups take turns. On a road or at a link they can step round each other.
  for (let at = 0; at < factor.length; at++)
    room[at] = Math.max(left[at] + right[at], Math.min(room[at], TWO_ABREAST * radius));
  const shut = (at: number): void => {
    left[at] = right[at] = 0;
    room[at] = Math.min(room[at], TWO_ABREAST * radius);
  };
  if (startsAtLink) shut(0);
  if (endsAtLink) shut(count - 1);
  funnel(left, radius, step);
  funnel(right, radius, step);

  // The wider the formation, the gentler the line that it can follow.
  const isWide = frontage / 2 >= step;
  const x = isWide ? smooth(samples.x, samples, frontage / 2, step) : samples.x;
  const y = isWide ? smooth(samples.y, samples, frontage / 2, step) : samples.y;
  const sampled = { x, y, wayX, wayY, low: left, high: right, room, factor, effort };
  orient(sampled, samples, isWide ? frontage : 0, step, radius * 1e-3, fallbackWay);
  return sampled;
}

/** Writes the direction at each sample, and turns the ground on each side of the path into the range about the smoothed line. */
function orient(
  { x, y, wayX, wayY, low, high }: Sampled,
  { x: pathX, y: pathY, left, right }: Samples,
  frontage: number,
  step: number,
  leastChord: number,
  fallbackWay: Vec2,
): void {
  for (let at = 0; at < x.length; at++) {
    const reach =
      frontage > 0 ? Math.max(1, Math.round(Math.min(left[at] + right[at], frontage) / 2 / step)) : 1;
    const before = Math.max(0, at - reach);
    const after = Math.min(x.length - 1, at + reach);
    const chord = hypot(x[after] - x[before], y[after] - y[before]);
    if (chord > leastChord) {
      wayX[at] = (x[after] - x[before]) / chord;
      wayY[at] = (y[after] - y[before]) / chord;
    } else {
      wayX[at] = fallbackWay.x;
      wayY[at] = fallbackWay.y;
    }
    const shift = (y[at] - pathY[at]) * wayX[at] - (x[at] - pathX[at]) * wayY[at];
    low[at] = -left[at] - shift;
    high[at] = right[at] - shift;
  }
}

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** They share a buffer, since making one costs more than filling it. */
function columns(count: number, length: number): Float64Array[] {
  const buffer = new ArrayBuffer(8 * count * length);
  const made: Float64Array[] = [];
  for (let at = 0; at < count; at++) made.push(new Float64Array(buffer, 8 * at * length, length));
  return made;
}

function resample(path: Path, step: number, sight: number, samples: Samples): void {
  const { points, left: lefts = points.map(() => 0), right: rights = lefts } = path;
  const walker = new PolylineWalker(points);
  for (let at = 0; at < samples.x.length; at++) {
    const before = walker.from;
    const { from, to, share } = walker.advance(at * step);
    let left = lerp(lefts[from], lefts[to], share);
    let right = lerp(rights[from], rights[to], share);
    for (let corner = before + 1; corner <= from; corner++) {
      left = Math.min(left, lefts[corner]);
      right = Math.min(right, rights[corner]);
    }
    samples.x[at] = lerp(points[from].x, points[to].x, share);
    samples.y[at] = lerp(points[from].y, points[to].y, share);
    // Room is reported only up to `sight`. Beyond it the ground is taken as open, and members look for themselves.
    samples.left[at] = left < sight * 0.999 ? left : 5 * sight;
    samples.right[at] = right < sight * 0.999 ? right : 5 * sight;
  }
}

/** Turns the free ground on one side into that which a member's centre may use. */
function funnel(free: Float64Array, radius: number, step: number): void {
  for (let at = free.length - 1, most = Infinity; at >= 0; most = free[at--] + NARROWING * step)
    free[at] = clamp(free[at] - radius, 0, most);
  for (let at = 1; at < free.length; at++) free[at] = Math.min(free[at], free[at - 1] + WIDENING * step);
}

/** A moving mean over as far to each side as there is room, up to `most`, which leaves the ends where they are. */
function smooth(values: Float64Array, { left, right }: Samples, most: number, step: number): Float64Array {
  const count = values.length;
  const [sums, means] = [new Float64Array(count + 1), new Float64Array(count)];
  for (let at = 0; at < count; at++) sums[at + 1] = sums[at] + values[at] - values[0];
  for (let at = 0; at < count; at++) {
    const reach = Math.min(Math.floor(Math.min(left[at], right[at], most) / step), at, count - 1 - at);
    means[at] = values[0] + (sums[at + reach + 1] - sums[at - reach]) / (2 * reach + 1);
  }
  return means;
}

/** The corridor is narrow where members have less than `needed` to use. */
function findNarrows(
  { low, high, room }: Sampled,
  needed: number,
  step: number,
  radius: number,
): Pick<Corridor, 'nextNarrow' | 'throat'> {
  const count = room.length;
  const [nextNarrow, throat] = columns(2, count);
  for (let at = count - 1, next = Infinity; at >= 0; at--) {
    if (high[at] - low[at] < needed) next = at * step;
    nextNarrow[at] = next;
  }

  const throats: number[] = [];
  for (let start = 0, end = 0; start < count; start = end + 1) {
    let tightest = Infinity;
    for (end = start; end < count && high[end] - low[end] < needed; end++)
      tightest = Math.min(tightest, room[end]);
    if (end === start) continue;
    let [first, last] = [start, end - 1];
    while (room[first] > tightest + radius / 2) first++;
    while (room[last] > tightest + radius / 2) last--;
    throats.push(((first + last) / 2) * step);
  }
  if (throats.length === 0) throats.push((count - 1) * step);
  for (let at = 0, nearest = 0; at < count; at++) {
    while (nearest + 1 < throats.length && at * step > (throats[nearest] + throats[nearest + 1]) / 2)
      nearest++;
    throat[at] = throats[nearest];
  }
  return { nextNarrow, throat };
}
