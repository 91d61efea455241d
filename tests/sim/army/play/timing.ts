// How long an order took, beside how long its way takes to walk.
import type { Order } from './book.ts';
import type { Frame, History } from './history.ts';
import { idsOf } from './outcomes.ts';
import { lengthOf, Walks } from './walks.ts';
import { apart } from './walls.ts';

/** A gap limits the flow if those who use it need over this many seconds to pass, and this share of the walk. */
const QUEUE_SECONDS = 2;
const QUEUE_SHARE = 0.2;
/** Seconds between looks at whether the way has changed. */
const LOOK_EVERY = 3;

export interface Timing {
  seconds: number;
  /** The longest way of any member to the goal, or from there to its place, at the slowest member's speed. */
  walk: number;
  /** Whether no gap limited the flow. */
  isFree: boolean;
}

export const isSlow = ({ seconds, walk }: Timing): boolean => seconds > 2 * walk + 10;

/** Times an order whose members have just arrived. Undefined if the way was shut or in doubt at some time. */
export function timeOrder(history: History, order: Order, end: Frame): Timing | undefined {
  const { cast } = history;
  const ids = idsOf(order.duties.filter(({ state }) => state === 'arrived'));
  const speed = Math.min(...order.duties.map(({ id }) => cast.speed[id]));
  const goal = order.duties.find(({ id }) => id === ids[0]).adjusted?.to ?? order.command.to;
  const [first] = ids.toSorted((a, b) => apart(end.places[a], goal) - apart(end.places[b], goal));

  /** For each size, the way of the member who is farthest, as they stood in one frame and the ground in another. */
  const waysIn = (ground: Frame, { places }: Frame) =>
    history.bySize(ids).map(([radius, alike]) => {
      for (const to of [goal, end.places[first]]) {
        const walks = new Walks(history.groundOf(ground, cast.kind[first], false), radius, to);
        const lengths = alike.map((id) => walks.roughLength(places[id]));
        const longest = Math.max(...lengths);
        if (longest === Infinity) continue;
        const path = walks.path(places[alike[lengths.indexOf(longest)]]);
        return { length: lengthOf(path), ...walks.narrowest(path) };
      }
      return { length: Infinity };
    });
  const longestOf = (ways) => Math.max(...ways.map(({ length }) => length));

  const start = history.at(order.begun);
  const ways = waysIn(start, start);
  const spread = Math.max(...ids.map((id) => apart(end.places[id], goal)));
  const timing = { seconds: end.time - order.begun, walk: Math.max(longestOf(ways), spread) / speed };
  // Before an order is called slow, it is given the detours that buildings and standers have forced on it.
  for (let time = order.begun + LOOK_EVERY; time < end.time && isSlow(timing); time += LOOK_EVERY) {
    const [before, after] = [history.at(time - LOOK_EVERY), history.at(time)];
    const changed = waysIn(after, after);
    timing.walk += Math.max(0, longestOf(changed) - longestOf(waysIn(before, after))) / speed;
    ways.push(...changed);
  }
  if (!Number.isFinite(timing.walk)) return undefined;

  const frames = history.frames.filter(({ time }) => time >= order.begun);
  const queueAt = ({ width, at }) => {
    const isUsing = (id: number) =>
      apart(start.places[id], end.places[id]) > width &&
      frames.some(({ places }) => apart(places[id], at) < width / 2 + 1);
    const users = new Set([...ids, ...(width < 10 ? cast.ids.filter(isUsing) : [])]);
    const file = (radius: number) => (2.4 * radius) / Math.max(1, Math.floor(width / (2.2 * radius)));
    return [...users].reduce((sum, id) => sum + file(cast.radius[id]), 0) / speed;
  };
  const bearable = Math.max(QUEUE_SECONDS, QUEUE_SHARE * timing.walk);
  return { ...timing, isFree: ways.every((way) => queueAt(way) <= bearable) };
}
