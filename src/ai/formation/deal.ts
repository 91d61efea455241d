import { square } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import { Station } from './corridor.ts';
import { type Field, resetProgress, setGoing } from './field.ts';
import type { Group } from './group.ts';
import { match } from './matching.ts';

/** A new deal must beat the standing one by this much, or members would dither between the two. */
const WORTHWHILE = 0.98;

const goal = new Station();
const spot: Vec2 = { x: 0.5, y: 0.5 };

/** Hands each band's places to its members, so that they have the least way to go and do not cross. */
export function dealPlaces(field: Field, group: Group, keepUnlessBetter: boolean): void {
  const { members } = field;
  const { layout } = group.plan!;
  group.dealTick = field.clock.tick;
  for (const { id, count } of layout.bands) {
    const rows = layout.rowsOfBand[id];
    const places = layout.placesOfBand[id];
    const from = { x: new Float64Array(count), y: new Float64Array(count) };
    const to = { x: new Float64Array(count), y: new Float64Array(count) };
    for (let at = 0; at < count; at++) {
      from.x[at] = members.across[rows[at]];
      from.y[at] = members.along[rows[at]] - group.along;
      to.x[at] = group.rightOf(places[at]);
      to.y[at] = group.forwardOf(places[at]);
    }
    const chosen = match(from, to);
    const cost = (placeOf: (at: number) => number): number =>
      rows.reduce(
        (sum, _, at) =>
          sum +
          square(from.x[at] - group.rightOf(placeOf(at))) +
          square(from.y[at] - group.forwardOf(placeOf(at))),
        0,
      );
    if (
      keepUnlessBetter &&
      cost((at) => places[chosen[at]]) >= WORTHWHILE * cost((at) => members.place[rows[at]])
    )
      continue;
    rows.forEach((row, at) => {
      if (!keepUnlessBetter || members.place[row] !== places[chosen[at]])
        givePlace(field, group, row, places[chosen[at]]);
    });
  }
}

/** Two neighbours trade places when each is nearer to the other's. This is how a crowd sorts itself out. */
export function tradeIfCrossed(field: Field, group: Group, row: number, other: number): void {
  const { members } = field;
  const { bandOfPlace, spacing } = group.plan!.layout;
  const own = members.place[row];
  const theirs = members.place[other];
  const agreement =
    (members.across[row] - members.across[other]) * (group.rightOf(own) - group.rightOf(theirs)) +
    (members.along[row] - members.along[other]) * (group.forwardOf(own) - group.forwardOf(theirs));
  if (agreement > -0.05 * spacing * field.units.radius[row] || bandOfPlace[own] !== bandOfPlace[theirs])
    return;
  if (members.homing[row] !== members.homing[other] || members.stranded[other]) return;
  if (members.detourStep[row] > 0 || members.detourStep[other] > 0) return;
  givePlace(field, group, row, theirs);
  givePlace(field, group, other, own);
}

function givePlace(field: Field, group: Group, row: number, place: number): void {
  const { members } = field;
  // The layout still lists those who have left, until the group closes ranks.
  if (field.units.group[row] !== group.id) return;
  members.place[row] = place;
  if (group.stage !== 'settling' || members.stranded[row]) return;
  goal.moveTo(group.plan!.corridor, group.along).offset(group.rightOf(place), group.forwardOf(place), spot);
  members.homeX[row] = spot.x;
  members.homeY[row] = spot.y;
  members.homeHeading[row] = group.plan!.facing;
  if (field.units.idle[row]) setGoing(field, row);
  else if (members.homing[row]) resetProgress(field, row);
}
