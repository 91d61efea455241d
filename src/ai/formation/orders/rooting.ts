// A unit with no speed is rooted. It stays under its order but in no cohort, as a fighter is, and stands firm.
import { UnitState } from '../../../world/unit-columns.ts';
import type { Field } from '../field.ts';
import type { Group } from '../group/group.ts';
import { breakOff, cohortOf, regroup } from '../group/state.ts';
import { isRooted, noteChange, Outcome, purposeOf, putToRest, setMode, standHere } from '../member/mode.ts';

/** Call when these units have just lost all their speed, or have got some back. */
export function changeRooting(field: Field, rows: readonly number[]): void {
  const { units, members, groups } = field;
  const away = new Map<Group, number[]>();
  for (const row of rows) {
    const group = groups.get(units.group[row]);
    if (group && isOnItsWay(field, group, row) && !away.get(group)?.push(row)) away.set(group, [row]);
    if (units.idle[row]) setMode(field, row, purposeOf(field, row));
    else {
      members.spotHeading[row] = units.heading[row];
      standHere(field, row);
    }
    if (isRooted(field, row)) putToRest(field, row);
    // It may have been knocked off its spot, or have a turn to make.
    else units.state[row] = UnitState.Moving;
  }
  noteChange(field);
  for (const [group, own] of away) (isRooted(field, own[0]) ? breakOff : regroup)(field, group, own);
}

function isOnItsWay(field: Field, group: Group, row: number): boolean {
  const { members } = field;
  if (members.fights[row] || group.order.task.kind === 'stop') return false;
  return members.outcome[row] !== Outcome.Arrived || cohortOf(field, group, row)?.state.kind !== 'done';
}
