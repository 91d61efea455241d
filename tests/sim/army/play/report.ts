import { median } from '../../../../bench/measure.ts';
import type { Order } from './book.ts';
import type { Game } from './play.ts';
import { isSlow } from './timing.ts';

const SHOWN = 3;

const point = (place: readonly number[]) => `(${place.map((value) => value.toFixed(1)).join(', ')})`;

function describe({ index, command: { units, to, formation, queue }, begun }: Order): string {
  const manner = [formation?.style, formation?.shape, queue && 'queued'].filter(Boolean).join(' ');
  return `order ${index} [${units.length} to ${point(to)} from ${begun?.toFixed(1) ?? '?'} s${manner && `, ${manner}`}]`;
}

export function faultLines({ seed, name, faults }: Game): string[] {
  return faults.map(({ kind, time, order, ids, places, cause }) => {
    const some = ids.slice(0, SHOWN).map((id, at) => `#${id} ${point(places[at])}`);
    const who = `${some.join(' ')}${ids.length > SHOWN ? ` and ${ids.length - SHOWN} more` : ''}`;
    return `seed ${seed} ${name}, ${time.toFixed(2)} s, ${kind}: ${cause}. ${order ? `${describe(order)} ` : ''}${who}`;
  });
}

/** Free orders that took over twice their walking time plus 10 s. */
export function slowLines({ seed, name, timings }: Game): string[] {
  return timings
    .filter((timing) => timing.isFree && isSlow(timing))
    .map(
      ({ order, seconds, walk }) =>
        `seed ${seed} ${name}, slow: ${seconds.toFixed(1)} s for a walk of ${walk.toFixed(1)}. ${describe(order)}`,
    );
}

/** Orders that at least one member was left to see through. */
export const countKept = ({ orders }: Game): number =>
  orders.filter(({ duties }) => duties.some(({ state }) => state !== 'superseded')).length;

export function summarise(games: readonly Game[]) {
  const orders = games.flatMap((game) => game.orders);
  const timings = games.flatMap((game) => game.timings);
  const free = timings.filter(({ isFree }) => isFree);
  const ratioOf = (some) => median(some.map(({ seconds, walk }) => seconds / walk)) ?? NaN;
  const faults: Record<string, number> = {};
  for (const { kind } of games.flatMap((game) => game.faults)) faults[kind] = (faults[kind] ?? 0) + 1;
  const blocked = orders.filter(({ duties }) => duties.some(({ state }) => state === 'blocked')).length;
  const kept = games.reduce((sum, game) => sum + countKept(game), 0);
  const slow = free.filter(isSlow).length;
  const lines = [
    `${games.length} games, ${orders.length} orders, ${kept} not superseded, ${blocked} left blocked`,
    `${timings.length} timed, median ${ratioOf(timings).toFixed(2)} times the walk`,
    `${free.length} with no gap limiting the flow, median ${ratioOf(free).toFixed(2)}, ${slow} slow`,
    `faults: ${
      Object.entries(faults)
        .map(([kind, count]) => `${count} ${kind}`)
        .join(', ') || 'none'
    }`,
  ];
  return { faults, median: ratioOf(free), slowShare: slow / free.length, lines };
}
