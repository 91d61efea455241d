import { hypot } from '../../../math/scalar.ts';
import { distance, toPair, type Vec2 } from '../../../math/vector.ts';
import { UnitState } from '../../../world/unit-columns.ts';
import { type Field, groundOf, idsOf, secondsSince } from '../field.ts';
import { isBlockedOutcome, isRooted, Mode, Outcome } from '../member/mode.ts';
import { onwardGoal } from '../orders/task.ts';
import { placesAt, VACANT } from '../plan/site.ts';
import {
  AT_SPOT,
  DOUBT_SECONDS,
  OUT_OF_SHAPE,
  PASSING_SECONDS,
  REPORT_SECONDS,
  STIRRING_SECONDS,
  WATCH_SECONDS,
} from '../tuning.ts';
import type { Cohort, Group } from './group.ts';
import { allHadWay, endLeg, noteAdjustment, noteArrival, partyMembers, partyOf } from './state.ts';

/** Tells the game what has become of the members, and ends the leg when all have an outcome. */
export function report(field: Field, group: Group): void {
  const { leg, cohorts } = group;
  const { outcome } = field.members;
  // One event should name all who are blocked, so it waits a little for the sorting to end.
  if (
    leg.end ||
    cohorts.some(({ state }) => state.kind === 'planning' && secondsSince(field, state.tick) < WATCH_SECONDS)
  )
    return;
  const isStirring = (row: number): boolean => field.units.state[row] === UnitState.Moving;
  const hasStirred = (row: number): boolean =>
    isStirring(row) || secondsSince(field, field.members.restTick[row]) < DOUBT_SECONDS;
  const isSure = ({ blockedTick, watch }: Cohort): boolean =>
    watch.firm.length === 0 ||
    secondsSince(field, blockedTick) > (watch.firm.some(hasStirred) ? STIRRING_SECONDS : DOUBT_SECONDS);
  const blocked = cohorts.filter(
    (cohort) => cohort.isBlocked && cohort.state.kind !== 'planning' && isSure(cohort),
  );
  const free = cohorts.filter(({ isBlocked }) => !isBlocked);
  tell(field, group, 'blocked', Outcome.Blocked, blocked, (row) => outcome[row] !== Outcome.Blocked);
  const planned = free.filter(({ state }) => state.kind !== 'planning');
  tell(field, group, 'resumed', Outcome.None, planned, (row) => isBlockedOutcome(outcome[row]));

  const isDone = ({ state }: Cohort): boolean => state.kind === 'done';
  const isPassing =
    free.some((cohort) => !isDone(cohort)) &&
    cohorts.every((cohort) => isDone(cohort) || isAtWaypoint(field, group, cohort));
  if (!isPassing && !free.every(isDone)) return;
  for (const cohort of new Map(free.map((each) => [each.party, each])).values())
    reportAdjustment(field, group, cohort);

  const isNew = (row: number): boolean => outcome[row] !== Outcome.Arrived;
  const isStill = (row: number): boolean => isPassing || !isStirring(row);
  const isLate = free.every(
    ({ state }) =>
      state.kind === 'done' && secondsSince(field, Math.max(state.tick, leg.arrivalTick)) > REPORT_SECONDS,
  );
  if (isLate || free.every(({ rows }) => rows.every((row) => !isNew(row) || isStill(row))))
    tell(field, group, 'arrived', Outcome.Arrived, free, (row) => isNew(row) && isStill(row));

  // A way that has shut may open again, and is waited for. A goal that never had one is not.
  const isAwaited = free.length === 0 && allHadWay(group);
  // Those who are rooted may be so for good, so the rest do not wait for them.
  const isDue = (row: number): boolean =>
    !isRooted(field, row) && (outcome[row] === Outcome.None || field.members.fights[row] === 1);
  if (isAwaited || group.members.some(isDue)) return;
  if (isPassing || cohorts.every(isDone)) endLeg(group, isPassing ? 'passed' : 'rested');
}

/** Says so if the shape is not going to stand on the goal, or not where the game was last told. */
export function reportAdjustment(field: Field, group: Group, cohort: Cohort): void {
  const { leg, order } = group;
  const party = partyOf(group, cohort);
  const members = partyMembers(group, cohort);
  // A follower's goal moves all the time, so only where it comes to rest is news.
  if (
    !party.site ||
    (order.task.kind === 'follow' && group.cohorts.some(({ state }) => state.kind !== 'done'))
  )
    return;
  if (members.every((row) => field.members.outcome[row] === Outcome.Arrived)) return;
  // Those who were blocked are told first that they have a way.
  if (cohort.rows.some((row) => isBlockedOutcome(field.members.outcome[row]))) return;
  const { layout, centre, heading, spots, holders } = party.site;
  const places = placesAt(layout, centre, heading);
  const shift: Vec2 = { x: 0, y: 0 };
  let [count, furthest] = [0, 0];
  holders.forEach((row, place) => {
    if (row === VACANT) return;
    const [dx, dy] = [spots.xs[place] - places.xs[place], spots.ys[place] - places.ys[place]];
    shift.x += dx;
    shift.y += dy;
    furthest = Math.max(furthest, hypot(dx, dy));
    count++;
  });
  const isOutOfShape =
    furthest > OUT_OF_SHAPE * layout.spacing || hypot(shift.x, shift.y) > (count * layout.spacing) / 2;
  if (!isOutOfShape && distance(centre, party.adjustedTo ?? leg.goal) === 0) return;
  const middle = isOutOfShape ? { x: centre.x + shift.x / count, y: centre.y + shift.y / count } : centre;
  const to =
    groundOf(field, cohort.rows[0]).navMesh.onFoot.nearestPoint(middle, {
      width: 2 * layout.largestRadius,
      reachableFrom: centre,
    }) ?? middle;
  if (party.adjustedTo && distance(to, party.adjustedTo) < layout.spacing) return;
  noteAdjustment(party, to);
  field.emit({
    type: 'goalAdjusted',
    group: group.id,
    units: idsOf(
      field,
      members.filter((row) => field.members.outcome[row] === Outcome.None),
    ),
    to: toPair(to),
  });
}

function tell(
  field: Field,
  group: Group,
  type: 'arrived' | 'blocked' | 'resumed',
  outcome: number,
  cohorts: readonly Cohort[],
  concerns: (row: number) => boolean,
): void {
  const told: number[] = [];
  for (const { rows } of cohorts) for (const row of rows) if (concerns(row)) told.push(row);
  if (told.length === 0) return;
  if (type === 'arrived') noteArrival(field, group);
  for (const row of told) field.members.outcome[row] = outcome;
  field.emit({
    type,
    group: group.id,
    units: idsOf(
      field,
      told.sort((a, b) => a - b),
    ),
  });
}

/** Whether the cohort is so near its spots that it should make for the next goal now. The sharper the turn, the nearer. */
function isAtWaypoint(field: Field, group: Group, { state, rows, isBlocked }: Cohort): boolean {
  if (isBlocked || state.kind !== 'settling' || !state.claim) return false;
  const { units, members } = field;
  const { layout, corridor } = state.plan;
  const longest = PASSING_SECONDS * layout.slowestSpeed;
  const least = AT_SPOT * layout.largestRadius;
  let sum = 0;
  for (const row of rows) {
    const gap = hypot(members.spotX[row] - units.x[row], members.spotY[row] - units.y[row]);
    if (members.mode[row] === Mode.FindWay || gap > longest + 2 * layout.spacing) return false;
    sum += gap;
  }
  const onward = sum < rows.length * (least + longest) && onwardGoal(field, group);
  if (!onward) return false;
  const { goal } = group.leg;
  const straightness =
    ((onward.x - goal.x) * corridor.wayX.at(-1)! + (onward.y - goal.y) * corridor.wayY.at(-1)!) /
    (distance(goal, onward) || 1);
  return sum < rows.length * (least + (longest * (1 + straightness)) / 2);
}
