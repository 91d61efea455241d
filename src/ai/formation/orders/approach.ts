import { NO_TARGET } from '../../../world/unit-columns.ts';
import { type Field, secondsSince } from '../field.ts';
import { enterFight, leaveFight, rangeFor } from '../fight/fighter.ts';
import { reportRanges, reportWays } from '../fight/outcomes.ts';
import { TargetSet } from '../fight/target-set.ts';
import { type SearchBudget, reviewFighters } from '../fight/review.ts';
import { flipObstacle, obstacleNamed } from '../fight/target.ts';
import { HOST } from '../fight/tuning.ts';
import type { Group } from '../group/group.ts';
import { beginFight, endLeg, stopGroup } from '../group/state.ts';
import { isRooted, Outcome } from '../member/mode.ts';
import { WATCH_SECONDS } from '../tuning.ts';
import type { Approach } from './order.ts';

export function approachOf(
  targets: Approach['targets'],
  obstacles: Approach['obstacles'],
  range: number | undefined,
): Approach {
  const key = JSON.stringify([targets, obstacles]);
  let turn = 0;
  for (let at = Math.max(0, key.length - 32); at < key.length; at++) turn += key.charCodeAt(at);
  return { kind: 'approach', targets, obstacles, range, key, turn, isNew: true, hadWay: false };
}

export function startApproach(field: Field, group: Group): void {
  beginFight(field, group);
  (group.order.task as Approach).isNew = true;
  for (const row of group.members) enterFight(field, row);
}

/** Reviews groups that have the same targets. Returns whether any has just become free for a queued order. */
export function keepApproaching(field: Field, groups: readonly Group[], work: SearchBudget): boolean {
  const { members, units } = field;
  const taskOf = (group: Group): Approach => group.order.task as Approach;
  const { targets, obstacles } = taskOf(groups[0]);
  const standing = obstacles.flatMap((name, at) => (obstacleNamed(field, name) ? flipObstacle(at) : []));
  const targetSet = new TargetSet(field, obstacles.length > 0 ? standing : field.rowsOf(targets));
  for (const group of groups) {
    const { range, isNew } = taskOf(group);
    for (const row of group.members) members.range[row] = rangeFor(range, units, row);
    const isDiverted = (row: number): boolean =>
      units.target[row] >= 0 && !targetSet.has(row, units.target[row]);
    const diverted = isNew ? group.members.filter(isDiverted) : [];
    leaveFight(field, diverted);
    for (const row of diverted) enterFight(field, row);
  }
  const rows = groups.length === 1 ? groups[0].members : groups.flatMap((group) => group.members);
  // To find a host its first targets is work enough for one tick.
  const isBusy = rows.length > HOST && rows.every((row) => units.target[row] === NO_TARGET);
  reviewFighters(field, targetSet, rows, isBusy ? { routes: 0, surveys: 0 } : work);
  return groups.map((group) => conclude(field, targetSet, group, taskOf(group))).includes(true);
}

/** It is done when no target is left, or if none could ever be reached. Sets may gain units, so it goes on watching those. */
function conclude(field: Field, targetSet: TargetSet, group: Group, task: Approach): boolean {
  const { members, units } = field;
  const { leg } = group;
  const { end } = leg;
  task.isNew = false;
  reportRanges(field, group, group.members);
  reportWays(field, group);
  const isOver = targetSet.targets.every((target) => target >= 0 && units.group[target] === group.id);
  if (!isOver && !task.hadWay && secondsSince(field, leg.tick) > WATCH_SECONDS)
    task.hadWay = group.members.some((row) => members.cutOffTick[row] < 0 && members.routeDue[row] > 0);
  const isStuck = (row: number): boolean => members.outcome[row] === Outcome.Blocked && units.idle[row] > 0;
  const isHopeless =
    !task.hadWay &&
    group.members.some(isStuck) &&
    group.members.every((row) => isStuck(row) || isRooted(field, row));
  endLeg(group, isOver || isHopeless ? 'rested' : undefined);
  if (isOver && task.targets.every((target) => typeof target === 'number')) {
    leaveFight(field, group.members);
    stopGroup(field, group);
  }
  return leg.end !== end;
}
