import { boxAround } from '../../../math/vector.ts';
import { type Field, groundOf, secondsSince } from '../field.ts';
import { paceFactorOf } from '../member/easy-look.ts';
import { isOnCorridor, isSeated, Mode, standHere } from '../member/mode.ts';
import type { Site } from '../plan/site.ts';
import { allowForSpeed, allowTime, recoverFromJam } from '../recovery.ts';
import { alongOf, hasWheeled, headingOf, isInGap, paceAnchor } from './anchor.ts';
import type { Cohort, Group, Marching, Underway } from './group.ts';
import { haltAtFront, isBeingSurrounded } from './halting.ts';
import { tradingEnd } from './places.ts';
import { isNearGoal } from './settling.ts';
import { enter, request, setGroupHeading, siteOf, split } from './state.ts';
import { watchUnits } from './watch.ts';

/** Spacings. One far straggler must not hold up all the rest. */
const MOST_LAG = 5;

/** Takes stock of a cohort, and moves it on to its next state when that is due. */
export function review(field: Field, group: Group, cohort: Cohort): void {
  const { state } = cohort;
  if (state.kind === 'planning') return;
  haltAtFront(field, group, cohort);
  if (state.kind !== 'done') reviewJourney(field, group, cohort, state);
  if (cohort.state === state && !isBeingSurrounded(field, group, cohort)) watchUnits(field, group, cohort);
}

function reviewJourney(field: Field, group: Group, cohort: Cohort, state: Underway): void {
  const { units, members } = field;
  const { spacing } = state.plan.layout;
  if (state.kind === 'settling' && state.claim) restRanks(field, cohort, siteOf(group, cohort)!);
  const strays: number[] = [];
  let going = 0;
  let unplaced = 0;
  let gaps = 0;
  let lags = 0;
  let worstLag = 0;
  let isStreaming = false;
  let front = -Infinity;
  let rear = Infinity;
  let speed = Infinity;
  let factor = Infinity;
  let leastFactor = 1;
  for (const row of cohort.rows) {
    speed = Math.min(speed, units.speed[row]);
    if (members.mode[row] === Mode.Await) strays.push(row);
    if (units.idle[row] || members.mode[row] === Mode.Await) continue;
    const lag = lagOf(field, state, row) / spacing;
    going++;
    leastFactor = Math.min(leastFactor, units.factor[row]);
    if (members.mode[row] === Mode.March && units.factor[row] < factor)
      factor = Math.min(factor, paceFactorOf(field, state.plan.corridor, row));
    isStreaming ||= isOnCorridor(field, row);
    if (!isSeated(members, row)) unplaced++;
    gaps += members.gap[row];
    lags += Math.min(MOST_LAG, lag);
    worstLag = Math.max(worstLag, lag);
    front = Math.max(front, members.along[row]);
    rear = Math.min(rear, members.along[row]);
  }
  if (strays.length > 0) split(field, group, cohort, strays);
  if (going === 0)
    return enter(field, group, cohort, { kind: 'done', plan: state.plan, tick: field.clock.tick });

  if (speed < state.speed) allowTime(field, group, state.plan, speed);
  if (leastFactor < 1) allowForSpeed(field, group, state.plan, leastFactor * speed);
  state.speed = speed;
  state.front = front;
  state.rear = rear;
  if (isStreaming) state.tradesUntil = tradingEnd(field, state.plan);
  const isDisordered =
    field.clock.tick < state.tradesUntil && gaps > unplaced * spacing && cohort.rows.length > 2;
  if (isDisordered && !cohort.job && secondsSince(field, state.dealTick) > 1 + going / 3000)
    request(field, group, cohort, 'deal');
  if (state.kind === 'marching') {
    paceAnchor(state, lags / going, worstLag, factor);
    setGroupHeading(group, headingOf(state));
  }
  if (state.kind === 'marching' ? isMarchOver(field, state) : !state.claim && isNearGoal(state))
    request(field, group, cohort, 'fit');
  recoverFromJam(field, group, cohort, state);
}

/** How far the member is from its place. One that is ahead of it, or on time round an obstacle, is not late. */
function lagOf({ members }: Field, state: Underway, row: number): number {
  const placeAlong = alongOf(state, members.place[row]);
  if (members.mode[row] === Mode.FindWay)
    return Math.max(0, placeAlong - members.rejoinedAt[row] + members.gap[row]);
  return placeAlong - members.along[row] > -state.plan.layout.spacing ? members.gap[row] : 0;
}

function isMarchOver(field: Field, state: Marching): boolean {
  const { corridor, layout, route } = state.plan;
  const { along } = state.anchor;
  if (state.openEnd < corridor.length && isNearGoal(state)) return true;
  if (along + layout.halfDepth < corridor.length - layout.spacing) return false;
  if (hasWheeled(state) || isInGap(state)) return true;
  return (
    along >= corridor.length &&
    groundOf(field, state.plan.leader).terrain.wallsNear(boxAround([route.points.at(-1)!], layout.extent))
      .length > 0
  );
}

/** The members of a rank stop together, once all who have come to it are in balance. Any sooner, and they could not even out. */
function restRanks(field: Field, { rows }: Cohort, { ranks, holders }: Site): void {
  const { mode, isCalm, place } = field.members;
  const balanced = new Map<number, boolean>();
  for (const row of rows) {
    if (mode[row] !== Mode.Settle || !isCalm[row]) continue;
    const first = ranks.first[place[row]];
    if (!balanced.has(first)) {
      const mates = holders.subarray(first, ranks.last[first] + 1);
      balanced.set(
        first,
        mates.every((mate) => mode[mate] !== Mode.Settle || isCalm[mate]),
      );
    }
    if (balanced.get(first)) standHere(field, row);
  }
}
