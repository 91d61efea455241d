import { boxAround, distance } from '../../../math/vector.ts';
import { UnitState } from '../../../world/unit-columns.ts';
import { type Field, positionOf } from '../field.ts';
import { standHere, stayHere } from '../member/mode.ts';
import type { Cohort, Group } from './group.ts';
import { request } from './state.ts';

/** Extents from the end of its way over which a crowd is spread when it has run into a front. */
const FRONT_DEPTH = 2;

/** Those whom attackers have blocked wait as they stand. To form up would be to draw the front after them, and open it. */
export function haltAtFront(field: Field, group: Group, cohort: Cohort): void {
  const { units } = field;
  const { rows, refuge, state } = cohort;
  if (!refuge || !isAtFront(field, cohort)) return;
  if (state.kind === 'marching') return request(field, group, cohort, 'fit');
  const depth = FRONT_DEPTH * (refuge.layout.extent + refuge.layout.spacing);
  for (const row of rows) {
    if (units.state[row] !== UnitState.Moving || units.onLink[row]) continue;
    // They stop packed too tightly for each to keep its spot.
    if (units.idle[row]) stayHere(field, row);
    else if (distance(positionOf(field, row), refuge.centre) < depth) standHere(field, row);
  }
}

/** Whether attackers are still closing round a cohort that they have halted. They would fill any gap before it got there. */
export function isBeingSurrounded(field: Field, group: Group, cohort: Cohort): boolean {
  const { units, members, neighbours } = field;
  if (!cohort.refuge || !isAtFront(field, cohort)) return false;
  const { centre, layout } = cohort.refuge;
  let isClosing = false;
  neighbours.forEachIn(boxAround([centre], FRONT_DEPTH * (layout.extent + layout.spacing)), (row) => {
    const target = units.target[row];
    isClosing ||=
      members.fights[row] === 1 && !units.idle[row] && target >= 0 && units.group[target] === group.id;
  });
  return isClosing;
}

function isAtFront({ members, clock }: Field, { rows }: Cohort): boolean {
  return rows.some((row) => members.pressesUntil[row] > clock.tick);
}
