import type { Field } from '../field.ts';
import { match } from './matching.ts';
import { type Site, VACANT } from './site.ts';

const ASKING = 1;
const SEATED = 2;

/** The vacant places that fall to these members, in order. Those who come later are left the side that faces them. */
export function vacanciesFor(
  { units }: Field,
  { layout, spots, holders }: Site,
  rows: readonly number[],
): number[] {
  if (rows.length === holders.length) return rows.map((_, place) => place);
  const vacant = layout.placesOfBand.map((places) => places.filter((place) => holders[place] === VACANT));
  const roles = new Uint8Array(units.rows);
  for (const row of rows) roles[row] = ASKING;
  for (const row of holders) if (row !== VACANT) roles[row] = SEATED;
  const isChosen = new Uint8Array(holders.length);
  for (const { id, spacing } of layout.bands) {
    const unseated = layout.rowsOfBand[id].filter((row) => roles[row] !== SEATED);
    if (!unseated.some((row) => roles[row] === ASKING)) continue;
    const from = { xs: pick(units.x, unseated), ys: pick(units.y, unseated) };
    const places = match(
      from,
      { xs: pick(spots.xs, vacant[id]), ys: pick(spots.ys, vacant[id]) },
      0.45 * spacing,
    );
    unseated.forEach((row, at) => (isChosen[vacant[id][places[at]]] = +(roles[row] === ASKING)));
  }
  const chosen: number[] = [];
  for (let place = 0; place < isChosen.length; place++) if (isChosen[place]) chosen.push(place);
  return chosen;
}

function pick(values: Float64Array, places: readonly number[]): Float64Array {
  const picked = new Float64Array(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = values[places[at]];
  return picked;
}
