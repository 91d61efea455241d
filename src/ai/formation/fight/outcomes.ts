import { type Field, idsOf, secondsSince } from '../field.ts';
import type { Group } from '../group/group.ts';
import { isBlockedOutcome, Outcome } from '../member/mode.ts';
import { DOUBT_SECONDS, THINK_SECONDS } from '../tuning.ts';
import { Bearing, hasTarget } from './target.ts';
import { SPOT_SURVEY_SECONDS } from './tuning.ts';

/** By then a survey may have found it a spot after all. */
const SURE_SECONDS = DOUBT_SECONDS + SPOT_SURVEY_SECONDS + THINK_SECONDS;

const bearing = new Bearing();

/** Tells the game who has come into range, and who has lost it. It goes by the gaps alone. */
export function reportRanges(field: Field, group: Group, rows: readonly number[]): void {
  const { isToldInRange, range } = field.members;
  const changed: number[][] = [[], []];
  for (const row of rows) {
    const isInRange = +(hasTarget(field, row) && bearing.of(field, row).gap <= range[row]);
    if (isInRange !== isToldInRange[row]) changed[isInRange].push(row);
    isToldInRange[row] = isInRange;
  }
  tell(field, group, 'outOfRange', changed[0]);
  tell(field, group, 'inRange', changed[1]);
}

/** Tells it who has no way to any target, and who has one again. What bars the way may only have paused. */
export function reportWays(field: Field, group: Group): void {
  const { outcome, cutOffTick } = field.members;
  const blocked: number[] = [];
  const resumed: number[] = [];
  for (const row of group.members) {
    if (cutOffTick[row] < 0) {
      if (isBlockedOutcome(outcome[row]) && hasTarget(field, row)) resumed.push(row);
    } else if (outcome[row] !== Outcome.Blocked && secondsSince(field, cutOffTick[row]) > SURE_SECONDS)
      blocked.push(row);
  }
  for (const row of blocked) outcome[row] = Outcome.Blocked;
  for (const row of resumed) outcome[row] = Outcome.None;
  tell(field, group, 'blocked', blocked);
  tell(field, group, 'resumed', resumed);
}

function tell(
  field: Field,
  group: Group,
  type: 'inRange' | 'outOfRange' | 'blocked' | 'resumed',
  rows: readonly number[],
): void {
  if (rows.length > 0) field.emit({ type, group: group.id, units: idsOf(field, rows) });
}
