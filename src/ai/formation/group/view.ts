import type { Vec2 } from '../../../math/vector.ts';
import type { Field } from '../field.ts';
import { hasTarget } from '../fight/target.ts';
import { isBlockedOutcome, Outcome } from '../member/mode.ts';
import type { Plan } from '../plan/plan.ts';
import { Station } from '../plan/corridor.ts';
import type { Group } from './group.ts';
import { isUnderway, planOf } from './state.ts';

/** Members of a group who share a route. */
export interface CohortView {
  /** Rows. */
  readonly members: readonly number[];
  readonly state: 'planning' | 'marching' | 'settling' | 'done';
  readonly isBlocked: boolean;
  readonly plan: Plan | undefined;
  /** On the march: the point that the shape hangs from, and how far along the route that is. */
  readonly anchor: (Vec2 & { along: number; heading: number }) | undefined;
}

/** A group as it is now, for reading. */
export interface GroupView {
  readonly id: number;
  /** Rows. */
  readonly members: readonly number[];
  readonly goal: Vec2;
  /** `fighting` while any member has a target, `moving` while any is on its way, and then `blocked` if any has none. */
  readonly status: 'fighting' | 'moving' | 'blocked' | 'arrived' | 'stopped';
  /** The plan of its first cohort, which is nearly always all of it. */
  readonly plan: Plan | undefined;
  readonly cohorts: readonly CohortView[];
}

export function viewOf(field: Field, group: Group): GroupView {
  const cohorts = group.cohorts.map((cohort): CohortView => {
    const { state, rows, isBlocked } = cohort;
    const along = isUnderway(state) ? state.anchor.along : 0;
    const point = state.kind === 'marching' ? new Station().moveTo(state.plan.corridor, along) : undefined;
    const anchor = point && { x: point.x, y: point.y, along, heading: group.heading! };
    return { members: rows, state: state.kind, isBlocked, plan: planOf(cohort), anchor };
  });
  return {
    id: group.id,
    members: group.members,
    goal: group.leg.goal,
    status: statusOf(field, group),
    plan: cohorts[0]?.plan,
    cohorts,
  };
}

function statusOf(field: Field, { cohorts, members: rows }: Group): GroupView['status'] {
  const { members } = field;
  const fighters = rows.filter((row) => members.fights[row] && hasTarget(field, row));
  if (fighters.length > 0)
    return fighters.every((row) => isBlockedOutcome(members.outcome[row])) ? 'blocked' : 'fighting';
  if (cohorts.some(({ isBlocked, state }) => !isBlocked && state.kind !== 'done')) return 'moving';
  if (cohorts.some(({ isBlocked }) => isBlocked)) return 'blocked';
  if (rows.every((row) => members.outcome[row] === Outcome.Arrived)) return 'arrived';
  return cohorts.length > 0 ? 'moving' : 'stopped';
}
