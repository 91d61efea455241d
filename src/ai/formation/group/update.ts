import { type Field, secondsSince, ticksIn } from '../field.ts';
import { Outcome } from '../member/mode.ts';
import { carryOn } from '../orders/task.ts';
import { CLOSE_RANKS_SECONDS, SURVEY_SECONDS, THINK_SECONDS } from '../tuning.ts';
import { advanceAnchor } from './anchor.ts';
import type { Cohort, Group } from './group.ts';
import { chooseLane, markTraffic } from './lanes.ts';
import { endYielding } from './letting-out.ts';
import { report } from './outcomes.ts';
import { runPlanning } from './planning.ts';
import { review } from './review.ts';
import { closeUp, isUnderway, layOutAgain, partyMembers, partyOf, refresh } from './state.ts';
import { takeTurns } from './turns.ts';

/** Takes stock of this tick's share of the groups. Returns whether any has ended a leg, so that a queued order may start. */
export function reviewGroups(field: Field): boolean {
  const { tick } = field.clock;
  const period = ticksIn(field, THINK_SECONDS);
  let hasEnded = false;
  for (const group of field.groups.values()) {
    if ((tick + group.id) % period !== 0 || group.cohorts.length === 0) continue;
    if (tick >= group.leg.closesUpAt) closeUp(field, group);
    const { leg } = group;
    if (leg.isStale && secondsSince(field, leg.tick) > CLOSE_RANKS_SECONDS) refresh(field, group);
    const { end } = leg;
    for (const cohort of group.cohorts) review(field, group, cohort);
    if (hasGaps(field, group)) layOutAgain(field, group);
    report(field, group);
    carryOn(field, group);
    hasEnded ||= leg.end !== end || group.cohorts.length === 0;
  }
  return hasEnded;
}

/** The rest of the groups' side of a tick: plans, right of way and anchors. */
export function leadGroups(field: Field): void {
  const { tick, dt } = field.clock;
  const period = ticksIn(field, THINK_SECONDS);
  const surveyPeriod = period * Math.round(SURVEY_SECONDS / THINK_SECONDS);
  endYielding(field);
  runPlanning(field);
  // Half a review late, so that it never shares a tick with the sorting of units into runs.
  if (tick % surveyPeriod === period >> 1) field.traffic = markTraffic(field);
  if (tick % surveyPeriod === (period * 3) >> 1) takeTurns(field);
  for (const group of field.groups.values()) {
    for (const cohort of group.cohorts) {
      const { state } = cohort;
      if ((tick + group.id) % surveyPeriod === 0 && isUnderway(state))
        state.lane = chooseLane(field, group, cohort, state);
      if (state.kind === 'marching') advanceAnchor(state, dt);
    }
  }
}

/** Members have left on the way. Once any has been reported as arrived, the shape stays as it is. */
function hasGaps(field: Field, group: Group): boolean {
  const { members, leg, cohorts } = group;
  const isShort = (cohort: Cohort): boolean =>
    partyMembers(group, cohort).length < (partyOf(group, cohort).site?.holders.length ?? 0);
  return (
    cohorts.some(isShort) &&
    secondsSince(field, leg.tick) > CLOSE_RANKS_SECONDS &&
    cohorts.some(({ state }) => isUnderway(state)) &&
    !members.some((row) => field.members.outcome[row] === Outcome.Arrived || field.members.fights[row])
  );
}
