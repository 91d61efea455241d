import { hypot, square } from '../../math/scalar.ts';
import { givePlace } from './deal.ts';
import { type Field, PRESSED_WIDTH } from './field.ts';
import type { Group } from './group.ts';

/** Two neighbours trade places when that helps. This is how a crowd sorts itself out. */
export function offerTrade(field: Field, group: Group, row: number, other: number): void {
  const { members, units } = field;
  const own = members.place[row];
  const theirs = members.place[other];
  const isAlike =
    members.homing[row] === members.homing[other] &&
    members.detourStep[row] + members.detourStep[other] === 0;
  const isCrossed = isAlike && areCrossed(field, group, row, other);
  const isOvertaking = !isCrossed && units.idle[other] === 1 && standsInTheWay(field, row, other);
  if (!isCrossed && !isOvertaking) return;
  const { bandOfPlace } = group.plan!.layout;
  if (bandOfPlace[own] !== bandOfPlace[theirs] || members.stranded[other]) return;

  const { homeX, homeY } = members;
  if (members.homing[other] && !canSee(field, row, homeX[other], homeY[other])) return;
  if (isCrossed && members.homing[row] && !canSee(field, other, homeX[row], homeY[row])) return;
  if (isOvertaking) members.homing[row] = 1;
  givePlace(field, group, row, theirs);
  givePlace(field, group, other, own);
}

function canSee({ units, ground }: Field, row: number, x: number, y: number): boolean {
  return ground.navMesh.lineOfSight(
    { x: units.x[row], y: units.y[row] },
    { x, y },
    PRESSED_WIDTH * units.radius[row],
  );
}

/** Whether each is nearer to the other's place. */
function areCrossed({ members, units }: Field, group: Group, row: number, other: number): boolean {
  const { place, across, along, homeX, homeY } = members;
  const agreement = members.homing[row]
    ? (units.x[row] - units.x[other]) * (homeX[row] - homeX[other]) +
      (units.y[row] - units.y[other]) * (homeY[row] - homeY[other])
    : (across[row] - across[other]) * (group.rightOf(place[row]) - group.rightOf(place[other])) +
      (along[row] - along[other]) * (group.forwardOf(place[row]) - group.forwardOf(place[other]));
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
    members.left[other] < units.radius[other] * 2 &&
    dx * aimX + dy * aimY > 0.8 * apart * hypot(aimX, aimY)
  );
}
