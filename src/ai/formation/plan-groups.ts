import type RBush from 'rbush';
import { clamp } from '../../math/scalar.ts';
import { advanceAnchor } from './anchor.ts';
import { type Field, THINK_SECONDS, ticksIn } from './field.ts';
import { chooseLane, type Mark, markTraffic } from './lanes.ts';
import { runPlanning } from './planner.ts';
import { review } from './review.ts';
import { takeTurns } from './turns.ts';

/** Groups look at each other's traffic once in this many reviews. */
const REVIEWS_A_SURVEY = 5;
const PLANS_A_TICK = 1200;
const DETOURS_A_TICK = 700;

/** The groups' side of a tick. Returns the traffic survey to hand back on the next. */
export function planGroups(field: Field, lastSurvey: RBush<Mark> | undefined): RBush<Mark> | undefined {
  const { tick, dt } = field.clock;
  const period = ticksIn(field, THINK_SECONDS);
  const surveyPeriod = period * REVIEWS_A_SURVEY;
  // An overdraft is paid off over the next ticks. A plan cannot wait long, so most of its debt is forgiven.
  const { budget } = field;
  budget.plans = clamp(budget.plans, -2 * PLANS_A_TICK, 0) + PLANS_A_TICK;
  budget.detours = clamp(budget.detours, -30 * DETOURS_A_TICK, 0) + DETOURS_A_TICK;
  runPlanning(field);
  // Half a review late, so that it never shares a tick with the sorting of units into runs.
  const survey = tick % surveyPeriod === period >> 1 ? markTraffic(field) : lastSurvey;
  if (tick % surveyPeriod === (period * 3) >> 1) takeTurns(field);
  for (const group of field.groups.values()) {
    if ((tick + group.id) % period === 0) review(field, group);
    if ((tick + group.id) % surveyPeriod === 0 && group.isTravelling && survey)
      group.lane = chooseLane(field, group, survey);
    if (group.stage === 'marching') advanceAnchor(group, dt);
  }
  return survey;
}
