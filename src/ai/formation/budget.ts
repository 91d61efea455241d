// How much planning a tick does. Work is in rough microseconds, and is counted, not timed, so that runs repeat.
import { clamp } from '../../math/scalar.ts';
import { type Field, groundOf } from './field.ts';
import { WAY_WORK } from './tuning.ts';

/** Plans get what is left of this after the rest of the tick's work, but never less than the second. */
const TICK_WORK = 8000;
const LEAST_PLAN_WORK = 2000;
/** What each moving unit costs a tick, and each group that is under way. */
const UNIT_WORK = 0.65;
const GROUP_WORK = 1;
/** A step of planning that needs more work than this is taken in slices. */
export const PLAN_SLICE = 1000;
/** After this much, a route's next search is a step of its own. */
export const LONG_SEARCH = TICK_WORK / 2;
/** Members. Fewer are located, matched with places and set going in one step. */
export const LARGE_COHORT = 2000;

/** What searches for these units cost. Wide ones, and those among surfaces or links, each take about twice what they count. */
export function searchWork(field: Field, rows: readonly number[], counted: number): number {
  return counted * (rows.length > 1 ? 2 : 1) * (groundOf(field, rows[0]).navMesh.hasCosts ? 2 : 1);
}

/** Call when an order has been given to so many units. */
export function chargeOrder({ budget }: Field, count: number): void {
  budget.extra += 10 + count / 2;
}

/** Call when room has been found for so many units. */
export function chargeRoom({ budget }: Field, count: number): void {
  budget.extra += 80 * count;
}

/** Call once a tick, before any plans. `groundWork` is what the tick has spent on the map. */
export function renewBudget(
  { budget, groups, toPlan }: Field,
  movingCount: number,
  groundWork: number,
): void {
  const underway = Math.max(0, groups.size - toPlan.size);
  const spent = UNIT_WORK * movingCount + GROUP_WORK * underway + groundWork + budget.extra;
  // A tick that is full for some passing reason plans nothing, but never two in a row.
  budget.isSkipped = !budget.isSkipped && spent > TICK_WORK && budget.extra > LEAST_PLAN_WORK / 2;
  const share = budget.isSkipped ? 0 : Math.max(LEAST_PLAN_WORK, TICK_WORK - spent);
  budget.extra = 0;
  // An overdraft is paid off over the next ticks. A plan cannot wait long, so most of its debt is forgiven.
  budget.plans = clamp(budget.plans, -2 * LEAST_PLAN_WORK, 0) + share;
  budget.ways = clamp(budget.ways, -30 * WAY_WORK, 0) + WAY_WORK;
}
