// What a fighter can tell without a search.
import { type Field, groundOf, positionOf } from '../field.ts';
import { firmAlong } from '../ground/firm-units.ts';
import { PRESSED_WIDTH } from '../tuning.ts';
import { depthOf } from './fighter.ts';
import type { TargetSet } from './target-set.ts';
import { Bearing, hasTarget, isOpponent, obstacleOf } from './target.ts';
import { NEAR, SLIP } from './tuning.ts';

/** What is found for one fighter serves those down to this share of its size. */
const LIKE_SIZE = 0.8;

const bearing = new Bearing();

/** Whether no wall keeps the fighter from walking straight into range of the target. */
export function canWalkAt(field: Field, row: number, target: number): boolean {
  const { x, y, radius } = field.units;
  const depth = depthOf(field, row);
  if (bearing.take(field, row, target, x[row], y[row]).gap <= field.members.range[row]) return true;
  const to = bearing.pointAt(radius[row] + depth);
  return groundOf(field, row).navMesh.lineOfSight(positionOf(field, row), to, PRESSED_WIDTH * radius[row]);
}

/** Whether nobody stands between the fighter and an opponent. A front changes too fast for such a one to wait for a spot. */
export function hasOpening(field: Field, row: number): boolean {
  const { target, radius } = field.units;
  if (!isOpponent(field, row, target[row])) return false;
  const to = bearing.of(field, row).pointAt(radius[row] + field.members.range[row]);
  return firmAlong(field, row, positionOf(field, row), to, SLIP * radius[row]).every(
    (other) => other === target[row],
  );
}

/** Whether what is found for one fighter holds for the other. */
export function fightAlike(field: Field, row: number, other: number): boolean {
  const { radius, team, layer, turnRadius } = field.units;
  const { range } = field.members;
  return (
    team[row] === team[other] &&
    layer[row] === layer[other] &&
    turnRadius[row] > 0 === turnRadius[other] > 0 &&
    groundOf(field, row) === groundOf(field, other) &&
    radius[other] <= radius[row] &&
    radius[other] > LIKE_SIZE * radius[row] &&
    Math.abs(range[row] - range[other]) < radius[row] / 4
  );
}

/** Whether the other is a friend who goes for the same things. One that stops much further off is only in the way. */
export function isAlly(field: Field, targetSet: TargetSet, row: number, other: number): boolean {
  const { members, units } = field;
  if (!members.fights[other] || members.range[other] > members.range[row] + (NEAR / 2) * units.radius[row])
    return false;
  if (units.group[other] === units.group[row]) return true;
  if (units.team[other] !== units.team[row] || !hasTarget(field, other)) return false;
  const theirs = units.target[other];
  if (theirs >= 0) return targetSet.has(row, theirs);
  const obstacle = obstacleOf(field, other, theirs);
  return (
    targetSet.targets[0] < 0 && targetSet.targets.some((own) => obstacleOf(field, row, own) === obstacle)
  );
}

export function isAtFront(field: Field, targetSet: TargetSet, row: number, other: number): boolean {
  return field.members.isToldInRange[other] === 1 && isAlly(field, targetSet, row, other);
}
