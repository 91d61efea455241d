import { boxAround } from '../../../math/vector.ts';
import { DiscTree } from '../../../world/crowd/disc-tree.ts';
import { NO_TARGET } from '../../../world/unit-columns.ts';
import { type Field, positionOf } from '../field.ts';
import { enterFight, leaveFight, rangeFor } from '../fight/fighter.ts';
import { reportRanges } from '../fight/outcomes.ts';
import { TargetSet } from '../fight/target-set.ts';
import { type SearchBudget, reviewFighters } from '../fight/review.ts';
import { canWalkAt } from '../fight/sight.ts';
import { EARSHOT, KEEPS_SIGHT } from '../fight/tuning.ts';
import type { Group } from '../group/group.ts';
import { breakOff, regroup } from '../group/state.ts';

/** Radii. A member this near to a mate who has stopped to fight has come up to the fight. */
const AT_THE_FIGHT = 3;

/** A group that is on the lookout, and how far it sees. */
interface WatchingGroup {
  readonly group: Group;
  readonly sight: number;
}

/** Groups of the same teams that see as far look out together, and share searches and spots. */
export function keepEngaging(field: Field, groups: readonly Group[], work: SearchBudget): void {
  const { members, units } = field;
  const alike = new Map<string, WatchingGroup[]>();
  for (const group of groups) {
    const {
      order: { engage },
      members: rows,
    } = group;
    let { sight } = engage!;
    for (const row of rows)
      sight = Math.max(sight, (members.range[row] = rangeFor(engage!.range, units, row)));
    const key = `${sight} ${[...teamsOf(field, rows)]}`;
    if (!alike.get(key)?.push({ group, sight })) alike.set(key, [{ group, sight }]);
  }
  for (const watches of alike.values()) {
    const watchers =
      watches.length === 1 ? watches[0].group.members : watches.flatMap(({ group }) => group.members);
    const targetSet = new TargetSet(field, enemiesSeen(field, watchers, KEEPS_SIGHT * watches[0].sight));
    const fighters = watches.map((watch) => muster(field, targetSet, watch));
    reviewFighters(field, targetSet, ([] as number[]).concat(...fighters), work);
    watches.forEach(({ group }, at) => reportRanges(field, group, fighters[at]));
  }
}

/** Has those who see an enemy break off. When none is left in sight, the group forms again. Returns those who fight. */
function muster(field: Field, targetSet: TargetSet, { group, sight }: WatchingGroup): number[] {
  const { members, units } = field;
  const rows = group.members;
  const fighters = rows.filter((row) => members.fights[row]);
  const seesAny = (row: number): boolean => {
    const enemy = targetSet.nearest(
      row,
      units.x[row],
      units.y[row],
      fighters.length > 0 ? KEEPS_SIGHT * sight : sight,
    );
    return enemy !== NO_TARGET && sees(field, row, enemy);
  };
  if (targetSet.targets.length === 0 || !(fighters.some(seesAny) || rows.some(seesAny))) {
    leaveFight(field, fighters);
    if (fighters.length > 0) regroup(field, group, fighters);
    return [];
  }
  const joiners = fighters.length < rows.length ? thoseCalled(field, targetSet, rows, sight) : [];
  breakOff(field, group, joiners);
  for (const row of joiners) enterFight(field, row);
  return fighters.concat(joiners);
}

/** For an enemy that is near enough. A fighter that has a way keeps it in sight while it goes round a corner. */
function sees(field: Field, row: number, enemy: number): boolean {
  const { fights, cutOffTick } = field.members;
  return (fights[row] === 1 && cutOffTick[row] < 0) || canWalkAt(field, row, enemy);
}

function teamsOf({ units }: Field, rows: readonly number[]): Set<number> {
  const teams = new Set<number>();
  for (const row of rows) teams.add(units.team[row]);
  return teams;
}

/** Those within earshot of an enemy that is seen. A cohort that is deeper than that would run into them, so all of it comes. */
function thoseCalled(
  field: Field,
  targetSet: TargetSet,
  watchers: readonly number[],
  sight: number,
): number[] {
  const { members, units } = field;
  const { x, y, radius } = units;
  const marchers = watchers.filter((row) => !members.fights[row] && !units.onLink[row]);
  const hears = (row: number): boolean => {
    const enemy = targetSet.nearest(row, x[row], y[row], EARSHOT * sight);
    return enemy !== NO_TARGET && canWalkAt(field, row, enemy);
  };
  const hearers = new Set(marchers.filter(hears));
  const stopped = new DiscTree(
    units,
    watchers.filter((row) => members.fights[row] && units.idle[row]),
  );
  const isHeldUp = (row: number): boolean =>
    !hearers.has(row) && stopped.nearest(x[row], y[row], (1 + AT_THE_FIGHT) * radius[row]) >= 0;
  const heldUp = new Set(marchers.filter(isHeldUp).map((row) => members.cohort[row]));
  return marchers.filter((row) => hearers.has(row) || heldUp.has(members.cohort[row]));
}

/** Units of other teams that a watcher sees, or is going for and is still near. */
function enemiesSeen(field: Field, watchers: readonly number[], sight: number): number[] {
  const { units, neighbours } = field;
  const { x, y, radius, team, target } = units;
  const largest = watchers.reduce((most, row) => Math.max(most, radius[row]), 0);
  const teams = teamsOf(field, watchers);
  const strangers: number[] = [];
  const box = boxAround(
    watchers.map((row) => positionOf(field, row)),
    sight + largest,
  );
  neighbours.forEachIn(box, (row) => teams.has(team[row]) || strangers.push(row));
  if (strangers.length === 0) return strangers;
  const tree = new DiscTree(units, watchers);
  return strangers.filter((other) => {
    const counts = (row: number): boolean => (target[row] === other ? sees : canWalkAt)(field, row, other);
    return tree.nearest(x[other], y[other], sight + radius[other], counts) >= 0;
  });
}
