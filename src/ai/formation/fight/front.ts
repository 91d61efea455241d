// How fighters meet an army that is on the move.
import { hypot } from '../../../math/scalar.ts';
import { boxAround } from '../../../math/vector.ts';
import { meet } from '../../../world/unit-columns.ts';
import { type Field, positionOf, ticksIn } from '../field.ts';
import { isBlockedOutcome } from '../member/mode.ts';
import type { TargetSet } from './target-set.ts';
import { Bearing, isStanding } from './target.ts';

/** Radii within which marchers press on a fighter, and for how long afterwards they count as being at its front. */
const PRESS = 7.4;
const PRESS_SECONDS = 4;
/** One that goes away at this share of its speed is not pressing. */
const LEAVING = 0.3;
/** Radii beyond its range within which a fighter takes the nearest, so that a front closes up as it forms. */
const CLOSE = 11;
/** The cosine of the angle within which a target is coming at a fighter. */
const ONCOMING = 0.5;
/** A target counts as barred for this long after an attacker has stood within a radius of it. */
const BARRED_SECONDS = 2;
/** A fighter can run round a target that goes at less than this share of its own speed. */
const SLOW = 0.45;
/** Radii beyond its range from which it is simpler to keep pace with such a target. */
const LAST_STEP = 0.4;

const bearing = new Bearing();

/**
 * For a fighter that stands firm. Notes who presses on it besides its own target, and returns whether any does. Those who
 * only want to pass jostle in and out of range, and to go after them would be to open the front.
 */
export function feelPress(field: Field, targetSet: TargetSet, row: number): boolean {
  const { members, units, neighbours, clock } = field;
  const target = units.target[row];
  if (target >= 0 && !members.fights[target] && bearing.of(field, row).gap < units.radius[row])
    members.barredUntil[target] = clock.tick + ticksIn(field, BARRED_SECONDS);
  let isPressed = false;
  neighbours.forEachIn(boxAround([positionOf(field, row)], PRESS * units.radius[row]), (other) => {
    const hasStopped = units.idle[other] > 0;
    if (members.fights[other] || other === target) return;
    if (hasStopped && !isBlockedOutcome(members.outcome[other])) return;
    if (!meet(units, row, other) || !targetSet.has(row, other)) return;
    const [dx, dy] = [units.x[other] - units.x[row], units.y[other] - units.y[row]];
    if (units.vx[other] * dx + units.vy[other] * dy > LEAVING * units.topSpeed[other] * hypot(dx, dy)) return;
    members.pressesUntil[other] = clock.tick + ticksIn(field, PRESS_SECONDS);
    isPressed ||= !hasStopped;
  });
  return isPressed;
}

/**
 * Whether the fighter is to be given a spot round the target. One on foot is given one round a slow target that is trying to
 * get by, which a front that kept pace would drive before it for ever.
 */
export function hasSpots(field: Field, row: number, target: number): boolean {
  if (isStanding(field, target)) return true;
  const { members, units, clock } = field;
  if (members.barredUntil[target] <= clock.tick || units.turnRadius[row] > 0) return false;
  const { gap, vx, vy } = bearing.take(field, row, target, units.x[row], units.y[row]);
  return (
    hypot(vx, vy) < SLOW * units.topSpeed[row] && gap > members.range[row] + LAST_STEP * units.radius[row]
  );
}

/** The nearest target or, of an army that is coming, the one opposite. A charge at their foremost would leave its flanks open. */
export function firstToMeet(field: Field, targetSet: TargetSet, row: number): number {
  const { members, units } = field;
  const { x, y, vx, vy } = units;
  const nearest = targetSet.nearest(row, x[row], y[row]);
  const depth = PRESS * units.radius[row];
  if (isStanding(field, nearest) || targetSet.gap < members.range[row] + CLOSE * units.radius[row])
    return nearest;
  const [dx, dy] = [x[row] - x[nearest], y[row] - y[nearest]];
  const [apart, speed] = [hypot(dx, dy), hypot(vx[nearest], vy[nearest])];
  if (vx[nearest] * dx + vy[nearest] * dy < ONCOMING * apart * speed) return nearest;
  const seconds = (apart + depth) / speed;
  const opposite = targetSet.nearest(row, x[row] - vx[nearest] * seconds, y[row] - vy[nearest] * seconds);
  return units.group[opposite] === units.group[nearest] ? opposite : nearest;
}
