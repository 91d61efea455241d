import { hypot, square } from '../../math/scalar.ts';
import { boxAround, type Vec2 } from '../../math/vector.ts';
import { Station } from './corridor.ts';
import { type Field, resetProgress, setGoing } from './field.ts';
import type { Group } from './group.ts';
import { match } from './matching.ts';

/** A new deal must beat the standing one by this much, or members would dither between the two. */
const WORTHWHILE = 0.98;

const goal = new Station();
const spot: Vec2 = { x: 0.5, y: 0.5 };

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
  const { layout, route } = group.plan!;
  const isAmongWalls =
    field.ground.terrain.wallsNear(boxAround([route.points.at(-1)!], 0.7 * layout.extent)).length > 0;
  group.dealTick = field.clock.tick;
  for (const band of layout.rowsOfBand) {
    const rows = band.filter(
      (row) =>
        units.group[row] === group.id && !members.stranded[row] && !(isAmongWalls && members.homing[row]),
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
  const [from, to] = [0, 1].map(() => ({
    x: new Float64Array(rows.length),
    y: new Float64Array(rows.length),
  }));
  for (let at = 0; at < rows.length; at++) {
    from.x[at] = members.across[rows[at]];
    from.y[at] = members.along[rows[at]];
    to.x[at] = group.rightOf(places[at]);
    to.y[at] = group.forwardOf(places[at]);
  }
  const chosen = match(from, to);
  return rows.map((_, at) => places[chosen[at]]);
}

/** Two neighbours trade places when that helps. This is how a crowd sorts itself out. */
export function offerTrade(field: Field, group: Group, row: number, other: number): void {
  const { members, units } = field;
  const own = members.place[row];
  const theirs = members.place[other];
  const isDirect =
    members.homing[row] === members.homing[other] &&
    members.detourStep[row] + members.detourStep[other] === 0;
  if (
    !(isDirect
      ? areCrossed(field, group, row, other)
      : units.idle[other] && standsInTheWay(field, row, other))
  )
    return;
  const { bandOfPlace } = group.plan!.layout;
  if (bandOfPlace[own] !== bandOfPlace[theirs] || members.stranded[other]) return;
  const [here, there] = [row, other].map((each) => ({ x: units.x[each], y: units.y[each] }));
  if (
    field.neighbours.lists.wallCount[row] > 0 &&
    !field.ground.navMesh.lineOfSight(here, there, units.radius[row])
  )
    return;
  if (!isDirect) members.homing[row] = 1;
  givePlace(field, group, row, theirs);
  givePlace(field, group, other, own);
}

/** Whether each is nearer to the other's place. */
function areCrossed({ members, units }: Field, group: Group, row: number, other: number): boolean {
  const own = members.place[row];
  const theirs = members.place[other];
  const agreement =
    (members.across[row] - members.across[other]) * (group.rightOf(own) - group.rightOf(theirs)) +
    (members.along[row] - members.along[other]) * (group.forwardOf(own) - group.forwardOf(theirs));
  return agreement < -0.15 * square(units.radius[row]);
}

/** A mate that has settled on a winding way is further along it, so it should be the one to go on. */
function standsInTheWay({ members, units }: Field, row: number, other: number): boolean {
  const dx = units.x[other] - units.x[row];
  const dy = units.y[other] - units.y[row];
  const aimX = members.aimX[row] - units.x[row];
  const aimY = members.aimY[row] - units.y[row];
  const apart = hypot(dx, dy);
  return (
    members.homing[other] === 1 &&
    apart < 3 * units.radius[row] &&
    members.left[row] > 2 * apart &&
    dx * aimX + dy * aimY > 0.8 * apart * hypot(aimX, aimY)
  );
}

export function givePlace(field: Field, group: Group, row: number, place: number): void {
  const { members } = field;
  members.place[row] = place;
  if (group.stage !== 'settling' || members.stranded[row]) return;
  goal.moveTo(group.plan!.corridor, group.along).offset(group.rightOf(place), group.forwardOf(place), spot);
  members.homeX[row] = spot.x;
  members.homeY[row] = spot.y;
  members.homeHeading[row] = group.plan!.facing;
  if (field.units.idle[row]) setGoing(field, row);
  else if (members.homing[row]) resetProgress(field, row);
}
