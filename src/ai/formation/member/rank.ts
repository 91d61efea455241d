import { clamp, square } from '../../../math/scalar.ts';
import { Scratch, type Vec2 } from '../../../math/vector.ts';
import type { Field } from '../field.ts';
import type { Ranks } from '../plan/layout.ts';
import { VACANT } from '../plan/site.ts';
import { IN_RANK } from '../tuning.ts';

const MOST_STEPS = 8;

/**
 * A rank is the curve through its places, and a member owns no point of it. It has the nearest point to seek, and
 * pressure from its mates to go by. Points are measured in gaps from the shape's first place.
 */
export class RankFinder {
  readonly nearest = new Scratch();
  readonly pressure = new Scratch();

  /** For the member `row` at (x, y), in the same frame as the places. */
  find(
    { members, units }: Field,
    row: number,
    x: number,
    y: number,
    xs: Float64Array,
    ys: Float64Array,
    ranks: Ranks,
    holders: Int32Array,
  ): void {
    const place = members.place[row];
    const first = ranks.first[place];
    const last = ranks.last[place];
    const at = nearestAlong(xs, ys, first, last, place, x, y);
    pointAlong(xs, ys, last, at, this.nearest);
    // One that is still on its way to the rank does not press on it, so its mates leave it a gap.
    const isNear =
      square(this.nearest.x - x) + square(this.nearest.y - y) < square(IN_RANK * units.radius[row]);
    members.slide[row] = isNear ? at - place : 0;
    const even = clamp(place + slideOfMates(members.slide, holders, first, last, place), first, last);
    pointAlong(xs, ys, last, even, this.pressure);
    this.pressure.x -= this.nearest.x;
    this.pressure.y -= this.nearest.y;
  }
}

/** Walks along the curve from `start` for as long as that gets nearer. */
export function nearestAlong(
  xs: Float64Array,
  ys: Float64Array,
  first: number,
  last: number,
  start: number,
  x: number,
  y: number,
): number {
  if (first === last) return first;
  let piece = Math.min(start, last - 1);
  for (let step = 0, way = 0; ; step++) {
    const dx = xs[piece + 1] - xs[piece];
    const dy = ys[piece + 1] - ys[piece];
    const share = ((x - xs[piece]) * dx + (y - ys[piece]) * dy) / (dx * dx + dy * dy);
    const next = clamp(piece + Math.floor(share), first, last - 1);
    if (next === piece || (next - piece) * way < 0 || step === MOST_STEPS) return piece + clamp(share, 0, 1);
    way = next - piece;
    piece = next;
  }
}

export function pointAlong(xs: Float64Array, ys: Float64Array, last: number, at: number, out: Vec2): Vec2 {
  const piece = Math.floor(at);
  const next = piece < last ? piece + 1 : piece;
  out.x = xs[piece] + (xs[next] - xs[piece]) * (at - piece);
  out.y = ys[piece] + (ys[next] - ys[piece]) * (at - piece);
  return out;
}

/**
 * The slide that would put a member midway between its mates 1, 2, 4, 8… along on either side, with the rank's
 * ends as mirrors. Nearest neighbours alone would spread by diffusion, which takes half a minute.
 */
function slideOfMates(
  slides: Float32Array,
  holders: Int32Array,
  first: number,
  last: number,
  place: number,
): number {
  let sum = 0;
  let count = 0;
  for (let apart = 1; apart <= last - first; apart *= 2, count += 2) {
    const left = place - apart;
    const right = place + apart;
    const leftMate = holders[left < first ? 2 * first - 1 - left : left];
    const rightMate = holders[right > last ? 2 * last + 1 - right : right];
    if (leftMate !== VACANT) sum += left < first ? -slides[leftMate] : slides[leftMate];
    if (rightMate !== VACANT) sum += right > last ? -slides[rightMate] : slides[rightMate];
  }
  return count > 0 ? sum / count : 0;
}
