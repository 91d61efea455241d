import FlatQueue from 'flatqueue';
import { distance } from '../../../math/vector.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import type { CostedLine, Link } from '../path.ts';

/** A place, with what is needed to tell quickly whether and how soon another can be walked to. */
export interface Terminal extends MeshPoint {
  /** The same for places that are joined on foot. */
  readonly region: number;
  /** The cost to each of the search's landmarks. */
  readonly bearings: readonly number[];
}

/** One way of taking a link, between places where the body fits. */
export interface Ride {
  readonly link: Link;
  readonly entry: Terminal;
  readonly exit: Terminal;
}

/** A walk, and the ride that follows it unless it is the last. */
export interface JourneyPart {
  walk: CostedLine;
  ride?: Ride;
}

/** A place in each region that can be reached from one, by region. */
export function regionsFrom(
  start: MeshPoint,
  region: number,
  rides: readonly Ride[],
): Map<number, MeshPoint> {
  const leaving = new Map<number, Terminal[]>();
  for (const { entry, exit } of rides)
    if (!leaving.get(entry.region)?.push(exit)) leaving.set(entry.region, [exit]);
  const reached = new Map([[region, start]]);
  for (const next of reached.keys())
    for (const exit of leaving.get(next) ?? []) if (!reached.has(exit.region)) reached.set(exit.region, exit);
  return reached;
}

/** No walk between the two costs less. */
function leastCost(from: Terminal, to: Terminal): number {
  if (from.region !== to.region) return Infinity;
  let bound = distance(from, to);
  for (let landmark = 0; landmark < from.bearings.length; landmark++) {
    const difference = Math.abs(from.bearings[landmark] - to.bearings[landmark]);
    if (difference < Infinity) bound = Math.max(bound, difference);
  }
  return bound;
}

/** A way to the entry of a ride, or to the goal. Its walk is looked for only once nothing else promises more. */
interface Step {
  before: Step | undefined;
  /** The number of the ride, the number of rides for the goal, or `REST`. */
  target: number;
  walk?: CostedLine;
  /** To the end of the walk, and once the step is taken, of the ride. */
  cost: number;
}

/** Stands for all the ways on from a step that promise more than its `cost`, which are not queued yet. */
const REST = -1;
/** Ways are queued up to this many times what the best promises. */
const HORIZON = 1.3;

/**
 * The quickest way from start to goal, which must be reachable, by any number of rides. It is A* over the rides, in
 * which walks are first costed by lower bounds, so that few of them are ever searched for. The rides are in order of
 * their exits' x.
 */
export function chooseRides(
  start: Terminal,
  goal: Terminal,
  rides: readonly Ride[],
  costPerSecond: number,
  walkBetween: (from: Terminal, to: Terminal) => CostedLine,
  meter: { work: number },
): JourneyPart[] {
  const tails = leastTails(start, goal, rides, costPerSecond, meter);
  const isTaken = new Uint8Array(rides.length + 1);
  const queue = new FlatQueue<Step>();
  const entryOf = (target: number): Terminal => (target < rides.length ? rides[target].entry : goal);
  const exitOf = (step: Step | undefined): Terminal => (step ? rides[step.target].exit : start);
  /** Queues the ways on that promise over `low`, and up to `high`. */
  const leave = (before: Step | undefined, low: number, high: number): void => {
    const exit = exitOf(before);
    const spent = before?.cost ?? 0;
    let next = Infinity;
    for (let target = 0; target <= rides.length; target++) {
      const entry = entryOf(target);
      if (isTaken[target] || spent + distance(exit, entry) + tails[target] >= next) continue;
      const cost = spent + leastCost(exit, entry);
      const promise = cost + tails[target];
      if (promise > high) next = Math.min(next, promise);
      else if (promise > low) queue.push({ before, target, cost }, promise);
    }
    if (next < Infinity) queue.push({ before, target: REST, cost: high }, next);
    meter.work += rides.length / 64;
  };

  leave(undefined, -1, 0);
  for (;;) {
    const horizon = HORIZON * queue.peekValue()!;
    const step = queue.pop()!;
    if (step.target === REST) leave(step.before, step.cost, horizon);
    else if (isTaken[step.target]) continue;
    else if (!step.walk) {
      step.walk = walkBetween(exitOf(step.before), entryOf(step.target));
      step.cost = (step.before?.cost ?? 0) + step.walk.cost;
      queue.push(step, step.cost + tails[step.target]);
    } else if (step.target < rides.length) {
      isTaken[step.target] = 1;
      step.cost += costPerSecond * rides[step.target].link.seconds;
      leave(step, -1, horizon);
    } else {
      const parts: JourneyPart[] = [];
      for (let at: Step | undefined = step; at; at = at.before)
        parts.unshift({ walk: at.walk!, ride: rides[at.target] });
      return parts;
    }
  }
}

/** For each ride, no way to the goal that begins with it costs less. The last entry is for the goal itself. */
function leastTails(
  start: Terminal,
  goal: Terminal,
  rides: readonly Ride[],
  costPerSecond: number,
  meter: { work: number },
): Float64Array {
  const tails = new Float64Array(rides.length + 1);
  const [heads, fares, xs, ys] = [0, 1, 2, 3].map(() => new Float64Array(rides.length));
  // The least that the whole way can cost, of those found so far.
  let whole = leastCost(start, goal);
  let cheapest = Infinity;
  for (let index = 0; index < rides.length; index++) {
    const { link, entry, exit } = rides[index];
    xs[index] = exit.x;
    ys[index] = exit.y;
    fares[index] = costPerSecond * link.seconds;
    heads[index] = leastCost(start, entry);
    tails[index] = fares[index] + leastCost(exit, goal);
    whole = Math.min(whole, heads[index] + tails[index]);
    cheapest = Math.min(cheapest, fares[index]);
  }
  const queue = new FlatQueue<number>();
  for (let index = 0; index < rides.length; index++)
    if (tails[index] < whole) queue.push(index, tails[index]);
  meter.work += rides.length / 12;
  // Dijkstra's algorithm from the goal. It need go no further than the start, so only exits nearby matter.
  while (queue.length > 0 && queue.peekValue()! < whole) {
    const tail = queue.peekValue()!;
    const next = queue.pop()!;
    if (tail > tails[next]) continue;
    const { entry } = rides[next];
    const { x, y } = entry;
    const reach = whole - tail - cheapest;
    const first = firstFrom(xs, x - reach);
    const end = firstFrom(xs, x + reach);
    meter.work += 0.5 + Math.max(0, end - first) / 256;
    for (let index = first; index < end; index++) {
      const dy = ys[index] - y;
      if (Math.abs(dy) >= reach) continue;
      const dx = xs[index] - x;
      const slack = Math.min(tails[index], whole) - fares[index] - tail;
      if (slack <= 0 || dx * dx + dy * dy >= slack * slack) continue;
      const cost = fares[index] + leastCost(rides[index].exit, entry) + tail;
      if (cost >= tails[index]) continue;
      queue.push(index, (tails[index] = cost));
      whole = Math.min(whole, heads[index] + cost);
    }
  }
  for (let index = 0; index < rides.length; index++) tails[index] = Math.min(tails[index], whole);
  return tails;
}

/** The place of the first of some rising numbers that is at least `least`. */
function firstFrom(numbers: Float64Array, least: number): number {
  let low = 0;
  for (let high = numbers.length; low < high;) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}
