// From units and an order to a plan and a site. Orders take these steps as the budget allows, and previews all at once.
import { constant } from '../../../world/plain-data.ts';
import { LONG_SEARCH, searchWork } from '../budget.ts';
import type { Field } from '../field.ts';
import { advanceSorting, beginSorting, isSorted, thoseLeftOut } from './cohorts.ts';
import { type Layout, layOut } from './layout.ts';
import type { Plan } from './plan.ts';
import type { Draft } from './progress.ts';
import { advanceRouting, beginRouting, endRouting, type PlanRequest } from './route.ts';
import { createSite, type Site } from './site.ts';

export interface DraftStep {
  readonly draft: Draft;
  /** Rough microseconds. */
  readonly work: number;
  /** Those who cannot share the route. They need a draft of their own. */
  readonly others?: readonly number[];
  /** Set when no step is left. */
  readonly finished?: Plan;
}

/** Lays out the shape, finds its route or sorts the members, whichever is next. */
export function advanceDraft(
  field: Field,
  request: PlanRequest,
  rows: readonly number[],
  draft: Draft,
): DraftStep {
  const { isShared } = draft;
  const layout =
    draft.layout?.right.length === rows.length ? draft.layout : layOut(field, rows, request.formation);
  if (!draft.layout) return { draft: { isShared, layout }, work: 0.6 * rows.length };
  if (!draft.plan || !rows.includes(draft.plan.leader))
    return takeSearches(field, request, rows, layout, draft);
  // The route outlives those who leave meanwhile, or a host that loses one on every tick would never set out.
  const plan = layout === draft.plan.layout ? draft.plan : constant({ ...draft.plan, layout });
  if (isShared || rows.length === 1) return { draft, work: 0, finished: plan };

  const sorting = draft.sorting ?? beginSorting(field, plan, rows);
  const work = rows.length / 10 + searchWork(field, rows, advanceSorting(field, plan, sorting));
  if (!isSorted(sorting)) return { draft: { ...draft, sorting }, work };
  const others = thoseLeftOut(sorting, rows);
  return others.length > 0
    ? { draft: { isShared: true }, work, others }
    : { draft: { isShared: true, layout, plan }, work };
}

/** Searches until the route is chosen, or until that has been work enough for one step. */
function takeSearches(
  field: Field,
  request: PlanRequest,
  rows: readonly number[],
  layout: Layout,
  { isShared, routing: earlier }: Draft,
): DraftStep {
  const isResumed = earlier !== undefined && rows.includes(earlier.best.leader);
  const before = isResumed ? earlier.best.route.work : 0;
  const workOf = ({ route, corridor: { x, factor } }: Plan): number =>
    searchWork(field, rows, route.work - before + factor.length) + x.length / 20 + 0.2 * rows.length;
  let routing = isResumed
    ? advanceRouting(field, request, earlier)
    : beginRouting(field, request, rows, layout);
  while (routing.trial) {
    const work = workOf(routing.best);
    if (work > LONG_SEARCH) return { draft: { isShared, layout, routing }, work };
    routing = advanceRouting(field, request, routing);
  }
  const plan = endRouting(field, request, routing);
  // A new leader may be shut in where those who were sorted with it are not.
  return { draft: { isShared: isShared && plan.route.end !== 'cutOff', layout, plan }, work: workOf(plan) };
}

/** The shape of the whole party at the goal or, if the plan has no way there, that of its own members at its end. */
export function siteFor(field: Field, request: PlanRequest, plan: Plan, party: readonly number[]): Site {
  const { layout, route, centre, facing } = plan;
  if (route.end === 'cutOff') return createSite(layout, route.points.at(-1)!, facing);
  const whole = layout.right.length === party.length ? layout : layOut(field, party, request.formation);
  return createSite(whole, centre, facing);
}
