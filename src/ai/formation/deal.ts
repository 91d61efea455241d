import { square } from '../../math/scalar.ts';

import { type Field, resetProgress, setGoing } from './field.ts';
import type { Group } from './group.ts';
import { match } from './matching.ts';

/** A new deal must beat the standing one by this much, or members would dither between the two. */
const WORTHWHILE = 0.98;

/** Hands each band's places to its members, so that they have the least way to go and do not cross. */
export function dealPlaces(field: Field, group: Group): void {
  const { layout } = group.plan!;
  group.dealTick = field.clock.tick;
  for (const { id } of layout.bands) {
    // The layout still lists those who have left, until the group closes ranks.
    const rows = layout.rowsOfBand[id];
    const places = matchPlaces(field, group, rows, layout.placesOfBand[id]);
    rows.forEach(
      (row, at) => field.units.group[row] === group.id && givePlace(field, group, row, places[at]),
    );
  }
}

/** Deals again if that shortens the way. Among walls, straight lines mislead, so those near home keep theirs. */
export function redealPlaces(field: Field, group: Group): void {
  const { units, members } = field;
  const { layout } = group.plan!;
  group.dealTick = field.clock.tick;
  for (const band of layout.rowsOfBand) {
    const rows = band.filter(
      (row) =>
        units.group[row] === group.id &&
        !members.stranded[row] &&
        !(group.isAmongWalls && members.homing[row]),
    );
    const held = rows.map((row) => members.place[row]);
    const dealt = matchPlaces(field, group, rows, held);
    const cost = (places: number[]): number =>
      rows.reduce(
        (sum, row, at) =>
          sum +
          square(members.across[row] - group.rightOf(places[at])) +
          square(members.along[row] - group.along - group.forwardOf(places[at])),
        0,
      );
    if (cost(dealt) >= WORTHWHILE * cost(held)) continue;
    rows.forEach((row, at) => dealt[at] !== held[at] && givePlace(field, group, row, dealt[at]));
  }
}

function matchPlaces(
  { members }: Field,
  group: Group,
  rows: readonly number[],
  places: readonly number[],
): number[] {
  const { bands, bandOfPlace } = group.plan!.layout;
  const { spacing } = bands[bandOfPlace[places[0]] ?? 0];
  const [from, to] = [0, 1].map(() => ({
    xs: new Float64Array(rows.length),
    ys: new Float64Array(rows.length),
  }));
  for (let at = 0; at < rows.length; at++) {
    from.xs[at] = members.across[rows[at]];
    from.ys[at] = members.along[rows[at]];
    to.xs[at] = group.rightOf(places[at]);
    to.ys[at] = group.forwardOf(places[at]);
  }
  const chosen = match(from, to, 0.45 * spacing);
  return rows.map((_, at) => places[chosen[at]]);
}

export function givePlace(field: Field, group: Group, row: number, place: number): void {
  const { members } = field;
  members.place[row] = place;
  if (group.stage !== 'settling' || members.stranded[row]) return;
  members.homeX[row] = group.spots[place].x;
  members.homeY[row] = group.spots[place].y;
  members.homeHeading[row] = group.plan!.facing;
  if (field.units.idle[row]) setGoing(field, row);
  else if (members.homing[row]) resetProgress(field, row);
}
