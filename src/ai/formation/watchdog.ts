import { hypot } from '../../math/scalar.ts';
import { type Field, requestPlanning, secondsSince, standHere } from './field.ts';
import type { Group, Plan } from './group.ts';

const CHECK_SECONDS = 2;
/** A member is getting somewhere if it covers this share of what it could between two checks. */
const HEADWAY = 0.25;
/** Seconds without progress before members near the goal make do with where they are, or the rest say they are blocked. */
const MAKE_DO_AFTER = 5;
const BLOCKED_AFTER = 15;
const RETRY_AFTER = 3;
const MOST_RETRIES = 3;

/** Seconds in which the order must end, even if members keep moving. It allows for single file, several times over. */
export function timeAllowed({ corridor, layout }: Plan): number {
  const file = 2 * layout.largestRadius * layout.right.length;
  return 30 + (4 * (corridor.length + 4 * layout.extent) + 2 * file) / layout.slowestSpeed;
}

/** Sees that an order ends: a group that gets nowhere plans again, then stops and says so. */
export function watchProgress(field: Field, group: Group): void {
  if (secondsSince(field, group.checkTick) < CHECK_SECONDS) return;
  const { units, members, clock } = field;
  const { layout } = group.plan!;
  const going = group.members.filter((row) => !units.idle[row]);
  const headway = HEADWAY * CHECK_SECONDS * layout.slowestSpeed;
  group.checkTick = clock.tick;
  for (const row of going) {
    if (hypot(units.x[row] - members.checkedX[row], units.y[row] - members.checkedY[row]) > headway)
      group.progressTick = clock.tick;
    members.checkedX[row] = units.x[row];
    members.checkedY[row] = units.y[row];
  }
  if (group.wait) {
    group.progressTick = clock.tick;
    // Waiting counts for a little, or two groups that each hold what the other needs would wait for ever.
    group.deadline += (0.8 * CHECK_SECONDS) / clock.dt;
  }

  const stalled = secondsSince(field, group.progressTick);
  const isNearGoal = (row: number): boolean =>
    members.homing[row] === 1 && members.left[row] < layout.extent + 4 * layout.spacing;
  const isAtGoal = going.every(isNearGoal);
  if (stalled > (isAtGoal ? MAKE_DO_AFTER : BLOCKED_AFTER) || clock.tick > group.deadline) {
    for (const row of going) {
      members.stranded[row] = isNearGoal(row) ? 0 : 1;
      standHere(field, row);
    }
    if (!isAtGoal && group.retries++ < MOST_RETRIES) group.retryTick = clock.tick + RETRY_AFTER / clock.dt;
  } else if (stalled > CHECK_SECONDS && secondsSince(field, group.planTick) > 2 * CHECK_SECONDS) {
    requestPlanning(field, group, isAtGoal ? 'settle' : 'layout');
  }
}
