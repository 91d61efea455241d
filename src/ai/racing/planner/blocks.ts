import { clamp, square } from '../../../math/scalar.ts';
import type { Thing } from '../thing.ts';
import type { SoftRange } from './fit.ts';
import { type OffsetPath, type LateralOffset } from './path.ts';
import type { RoadAhead } from './road.ts';
import { SIDE_GAP, PASSING_SPEED } from './tuning.ts';

/** A thing to steer round, spread over all the road that it may have moved to when the car gets there. */
export interface Blockage {
  thing: Thing;
  /** The distance that the car can go before its nose is level with it. */
  gap: number;
  /** The stations at which the car is beside it. */
  first: number;
  last: number;
  /** The offsets between which the car's centre would touch it. */
  left: number;
  right: number;
}

/** A free stretch across one station, and the cheapest way to it. */
interface Gap {
  station: number;
  low: number;
  high: number;
  cost: number;
  /** Where the way was last forced to be. */
  offset: number;
  forcedAt: number;
  before: Gap | null;
}

/** No thing is expected to keep its course for longer, in seconds. */
const FORESIGHT = 2.5;
const EASING_STATIONS = 10;
/** The cost of a gap with no room to spare, and of one that does not join the last, in squared widths. */
const TIGHT_COST = 25;
const BROKEN_COST = 300;
/** A tight gap is taken at a crawl, so it costs twice as much from this many lengths a second. */
const TIGHT_PACE = 3;

export function blockOf(road: RoadAhead, thing: Thing): Blockage {
  const { length, width } = road.car.spec;
  const middle = road.stationAt((thing.from + thing.to) / 2);
  const seconds = Math.min(road.time[road.stationAt(thing.to + length)], FORESIGHT * road.tempo);
  const bend = road.curvature[middle];
  const stretch = 1 / clamp(1 - (bend * (thing.left + thing.right)) / 2, 0.5, 1);
  const reach = (stretch * length) / 2;
  const side = width / 2 + (Math.abs(bend) * square(length)) / 6;
  const gap = thing.from + Math.min(0, thing.speed * seconds) - reach;
  const end = thing.to + Math.max(0, thing.speed * seconds) + reach;
  return {
    thing,
    gap,
    first: Math.max(0, Math.floor(gap / road.spacing + 0.25)),
    last: end < 0 ? -1 : Math.min(road.stations - 1, Math.ceil(end / road.spacing - 0.25)),
    left: thing.left + Math.min(0, thing.drift * seconds) - side,
    right: thing.right + Math.max(0, thing.drift * seconds) + side,
  };
}

/**
 * Picks a gap between the blocks at each station, and narrows `open` to those. The chain with the least swerving
 * wins, and then the one nearest to the `usual` offsets. Returns the distance at which the road is shut, or Infinity.
 */
export function threadGaps(
  road: RoadAhead,
  blocks: Blockage[],
  from: LateralOffset,
  usual: Float64Array,
  open: SoftRange,
): number {
  open.low.set(road.low);
  open.high.set(road.high);
  // A car that sets off from near a barrier is eased away from it, not flung at whoever is beside it.
  const trespass = from.offset - clamp(from.offset, road.low[0], road.high[0]);
  if (road.speed * road.tempo < road.car.spec.length) {
    for (let station = 0; station < EASING_STATIONS; station++)
      (trespass < 0 ? open.low : open.high)[station] += trespass * (1 - station / EASING_STATIONS);
  }
  if (blocks.length === 0) return Infinity;
  const { length, width, model } = road.car.spec;
  const least = SIDE_GAP.leastFromBlock * width;
  const berth = SIDE_GAP.block[model] * width;
  const offset = from.offset + from.slope * road.spacing;
  let gaps: Gap[] = [{ station: 0, low: offset, high: offset, cost: 0, offset, forcedAt: 0, before: null }];
  let shut = Infinity;
  const tightCost = TIGHT_COST * (1 + square((road.speed * road.tempo) / (TIGHT_PACE * length)));
  blocks.sort((a, b) => a.left - b.left);

  for (let station = 1; station < road.stations; station++) {
    const here = blocks.filter(({ first, last }) => first <= station && station <= last);
    if (here.length === 0) continue;
    const found: Gap[] = [];
    // To get by something solid, a car will go nearer to a barrier than it otherwise would.
    const side = width / 2 + least + (Math.abs(road.curvature[station]) * square(length)) / 6;
    const isSolid = here.some(({ thing }) => !thing.surface);
    const leftmost = isSolid ? road.left[station] + side : road.low[station];
    const rightmost = isSolid ? road.right[station] - side : road.high[station];
    const add = (left: number, right: number): void => {
      const [tightLow, tightHigh] = [Math.max(left + least, leftmost), Math.min(right - least, rightmost)];
      if (tightLow > tightHigh) return;
      const easyLow = Math.max(left + berth, road.low[station], tightLow);
      const easyHigh = Math.min(right - berth, road.high[station], tightHigh);
      const squeeze = Math.max(0, easyLow - easyHigh) / (easyLow - tightLow + tightHigh - easyHigh || 1);
      const low = easyLow - squeeze * (easyLow - tightLow);
      const high = Math.max(low, easyHigh + squeeze * (tightHigh - easyHigh));
      const cost =
        tightCost * square(squeeze) + square((clamp(usual[station], low, high) - usual[station]) / width);
      const gap: Gap = { station, low, high, cost: Infinity, offset: 0, forcedAt: 0, before: null };
      for (const before of gaps) {
        const offset = clamp(before.offset, low, high);
        const edge = clamp(offset, before.low, before.high);
        const run = (station - before.forcedAt) * road.spacing;
        const swerve =
          square((offset - before.offset) / width) *
          (1 + square(Math.max(road.speed * road.tempo, 2 * length) / run));
        const broken = Math.abs(offset - edge) > (station - before.station) * road.spacing;
        const total = before.cost + cost + swerve + (broken ? BROKEN_COST : 0);
        if (total >= gap.cost) continue;
        gap.cost = total;
        gap.offset = offset;
        gap.forcedAt = offset === before.offset ? before.forcedAt : station;
        gap.before = before;
      }
      found.push(gap);
    };
    let reached = -Infinity;
    for (const { left, right } of here) {
      add(reached, left);
      reached = Math.max(reached, right);
    }
    add(reached, Infinity);
    if (found.length === 0) {
      shut = station * road.spacing;
      break;
    }
    gaps = found;
  }
  for (let gap = gaps.reduce((a, b) => (b.cost < a.cost ? b : a)); gap.before; gap = gap.before) {
    open.low[gap.station] = gap.low;
    open.high[gap.station] = gap.high;
  }
  return shut;
}

/** How far a path keeps from a block at a station. Negative if it runs into it. */
export function clearanceAt({ offsets }: OffsetPath, { left, right }: Blockage, station: number): number {
  return Math.max(left - offsets[station + 1], offsets[station + 1] - right);
}

/** Lowers the path's speeds where it passes close to blocks. Returns the first that it does not get by, if any. */
export function slowForBlocks(
  road: RoadAhead,
  blocks: readonly Blockage[],
  path: OffsetPath,
): Blockage | null {
  const { length, width } = road.car.spec;
  let stopper: Blockage | null = null;
  for (const block of blocks) {
    // It may always drive on from a thing that is already too close beside it, if that brings it no closer.
    const beside =
      block.gap < 0 ? Math.max(-0.25 * width, clearanceAt(path, block, 0)) - 0.02 * width : Infinity;
    const least = Math.min((SIDE_GAP.leastFromBlock * width) / 2, beside);
    for (let station = Math.max(1, block.first); station <= block.last; station++) {
      const clearance = clearanceAt(path, block, station);
      if (clearance < least && block.gap < (stopper?.gap ?? Infinity)) stopper = block;
      if (clearance < least) continue;
      const lengths = PASSING_SPEED.creep + PASSING_SPEED.rise * square(Math.max(0, clearance) / width);
      path.speeds[station] = Math.min(path.speeds[station], (lengths * length) / road.tempo);
    }
  }
  return stopper;
}
