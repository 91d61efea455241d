import type { Vec2 } from '../../../math/vector.ts';
import type { Field } from '../field.ts';
import { advanceDraft, siteFor } from './draft.ts';
import { advanceFit, beginFit, isFitted } from './fit.ts';
import type { Claim } from './free-ground.ts';
import { sortIntoParties } from './parties.ts';
import type { Plan } from './plan.ts';
import type { Draft } from './progress.ts';
import type { PlanRequest } from './route.ts';
import { pointOf } from './site.ts';
import { vacanciesFor } from './vacancies.ts';

/** A selection in more parts than this is shown as if the rest all came with the last. */
const MOST_COHORTS = 12;

export interface Preview {
  /** Where the units would rest, and the radius of those who would stand on each. */
  places: Vec2[];
  radii: number[];
  /** The curves along which an organic shape's members would space themselves. */
  ranks: Vec2[][];
  centre: Vec2;
  facing: number;
}

/** Takes an order through the steps of planning. */
export function preview(
  field: Field,
  rows: readonly number[],
  request: PlanRequest,
  claims: readonly Claim[],
): Preview {
  const shown: Preview = {
    places: [],
    radii: [],
    ranks: [],
    centre: request.goal,
    facing: request.facing ?? request.heading,
  };
  const own = new Set(rows);
  const show = (plan: Plan, party: readonly number[], comers: readonly number[]): void => {
    const site = siteFor(field, request, plan, party);
    const places = vacanciesFor(field, site, comers);
    const { fit } = beginFit(field, site, { plan, goal: request.goal, places, own, claims, mayMove: true });
    while (!isFitted(fit)) advanceFit(field, fit, claims);
    const { spots, ranks, layout, centre } = fit.site;
    places.forEach((place, at) => {
      shown.places.push(pointOf(spots, place));
      shown.radii.push(layout.bands[layout.bandOfPlace[place]].radius);
      if (ranks.first[place] === ranks.last[place]) return;
      if (ranks.first[place] === place || places[at - 1] !== place - 1) shown.ranks.push([]);
      shown.ranks.at(-1)!.push(pointOf(spots, place));
    });
    shown.centre = centre;
    shown.facing = site.heading;
  };

  // The centre that is shown is that of the last, which is the largest.
  for (const party of sortIntoParties(field, rows, request.goal).toReversed()) {
    const cohorts = cohortsOf(field, party, request);
    const going = cohorts.filter(({ plan }) => plan.route.end !== 'cutOff');
    for (const cohort of cohorts) if (!going.includes(cohort)) show(cohort.plan, party, cohort.rows);
    if (going.length > 0)
      show(
        going[0].plan,
        party,
        going.flatMap((cohort) => cohort.rows),
      );
  }
  return shown;
}

function cohortsOf(
  field: Field,
  party: readonly number[],
  request: PlanRequest,
): { plan: Plan; rows: readonly number[] }[] {
  const cohorts: { plan: Plan; rows: readonly number[] }[] = [];
  const parts = party.length > 0 ? [party] : [];
  for (let rows of parts) {
    const staysWhole = request.isQueued || cohorts.length >= MOST_COHORTS;
    let draft: Draft | undefined = {};
    while (draft) {
      const {
        draft: next,
        others,
        finished,
      } = advanceDraft(field, request, rows, staysWhole ? { ...draft, isShared: true } : draft);
      draft = finished ? undefined : next;
      if (finished) cohorts.push({ plan: finished, rows });
      if (!others) continue;
      const leaving = new Set(others);
      rows = rows.filter((row) => !leaving.has(row));
      parts.push(others);
    }
  }
  return cohorts;
}
