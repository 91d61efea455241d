import { clamp } from '../../math/scalar.ts';
import { wrapAngle } from '../../math/trig.ts';
import { boxAround, distance } from '../../math/vector.ts';
import { standsFirm, UnitState } from '../../world/unit-columns.ts';
import { finalTwist, headingAt, wantedTwist } from './anchor.ts';
import { isNarrowBetween } from './corridor.ts';
import { centreOf, type Field, idsOf, requestPlanning, secondsSince } from './field.ts';
import type { Group } from './group.ts';
import { followingGoal, headFor } from './orders.ts';
import { isNearGoal } from './settle.ts';
import { watchProgress } from './watchdog.ts';

const FOLLOW_SECONDS = 0.5;
/** Losses are made good no more often than this, so that a group under fire is not forever planning. */
const CLOSE_RANKS_SECONDS = 0.5;

/** Takes stock of a group: paces its anchor, and sees that its order ends one way or another. */
export function review(field: Field, group: Group): void {
  if (!group.task || group.nextStep) return;
  if (group.task.kind === 'follow' && keepFollowing(field, group)) return;
  if (group.stage === 'standing') return retryIfFreed(field, group);

  const { units, members } = field;
  const { layout } = group.plan!;
  let [going, awake, left, lag, worst] = [0, 0, 0, 0, 0];
  let [front, rear] = [-Infinity, Infinity];
  for (const row of group.members) {
    if (units.state[row] === UnitState.Moving) awake++;
    if (units.idle[row]) continue;
    going++;
    const late = lagOf(field, group, row);
    left += members.left[row];
    worst = Math.max(worst, late);
    // One far straggler must not hold up all the rest.
    lag += Math.min(5, late / layout.spacing);
    front = Math.max(front, members.along[row]);
    rear = Math.min(rear, members.along[row]);
  }
  if (going === 0) {
    if (awake === 0 || secondsSince(field, group.goingTick) > 1) finish(field, group);
    return;
  }
  group.goingTick = field.clock.tick;
  group.front = front;
  group.rear = rear;

  const hasGaps = group.members.length < layout.right.length;
  if (hasGaps && secondsSince(field, group.planTick) > CLOSE_RANKS_SECONDS)
    requestPlanning(field, group, 'layout');
  const isDisordered = left / going > layout.spacing && going > 2;
  if (isDisordered && secondsSince(field, group.dealTick) > 1 + going / 3000)
    requestPlanning(field, group, 'deal');
  if (group.stage === 'marching') paceAnchor(field, group, lag / going, worst);
  else if (group.needsRefit && isNearGoal(group)) requestPlanning(field, group, 'settle');
  watchProgress(field, group);
}

/** How far the member is from its place. One that is ahead of it, or on time round an obstacle, is not late. */
function lagOf({ members, detours }: Field, group: Group, row: number): number {
  const placeAlong = group.along + group.forwardOf(members.place[row]);
  if (members.detourStep[row] > 0)
    return Math.max(0, placeAlong - detours.get(row)!.along + members.left[row]);
  return placeAlong - members.along[row] > -group.plan!.layout.spacing ? members.left[row] : 0;
}

function paceAnchor(field: Field, group: Group, meanLag: number, worstLag: number): void {
  const plan = group.plan!;
  const { corridor, layout } = plan;
  const { along } = group;
  const depth = layout.halfDepth;
  group.heading = wrapAngle(headingAt(corridor, along) + group.twist);
  group.wheelTo = wantedTwist(plan, along);

  // To wait in a gap would stop it up. The anchor goes on until the whole shape is clear, and waits there.
  const isInGap = isNarrowBetween(corridor, along - depth, along + depth);
  const halfWidth = layout.frontage / 2;
  const bend = Math.abs(
    wrapAngle(headingAt(corridor, along + halfWidth / 2) - headingAt(corridor, along - halfWidth / 2)),
  );
  const forStragglers = clamp(1.04 - worstLag / layout.spacing / 8, 0.78, 1);
  const waiting = clamp(1.1 - meanLag / 2, 0.1, forStragglers);
  const isFarAhead = along - group.front > layout.extent + 4 * layout.spacing;
  group.drive = isInGap && !isFarAhead ? 1 : waiting / (1 + 0.6 * bend);

  if (along + depth < corridor.length - layout.spacing) return;
  const hasWheeled = Math.abs(group.twist - finalTwist(plan)) < 0.05;
  const goal = plan.site.entry;
  if (
    hasWheeled ||
    isInGap ||
    (along >= corridor.length && field.ground.terrain.wallsNear(boxAround([goal], layout.extent)).length > 0)
  ) {
    requestPlanning(field, group, 'settle');
  }
}

function finish(field: Field, group: Group): void {
  const { task } = group;
  const stranded = group.members.filter((row) => field.members.stranded[row]);
  const arrived = group.members.filter((row) => !field.members.stranded[row]);
  group.stage = 'standing';
  group.speed = 0;
  group.lane = group.wait = undefined;
  if (group.status === 'blocked') return;
  if (stranded.length > 0) field.emit({ type: 'blocked', group: group.id, units: idsOf(field, stranded) });
  group.status = arrived.length > 0 ? 'arrived' : 'blocked';
  // A retry for stragglers that brings nobody new is no news.
  if (stranded.length > 0 && arrived.length <= group.arrivals) return;
  group.arrivals = arrived.length;
  field.emit({ type: 'arrived', group: group.id, units: idsOf(field, arrived) });
  if (task?.kind === 'move' && group.formation) group.facing = group.plan!.facing;
  if (task?.kind === 'patrol') {
    group.leg = (group.leg + 1) % task.points.length;
    headFor(field, group, task.points[group.leg]);
  }
}

/** Opened ground is dealt with as it opens. This looks for units that have moved out of the way. */
function retryIfFreed(field: Field, group: Group): void {
  const { standers, isCutOff } = group.plan!;
  const hasLeft = (row: number): boolean =>
    field.units.state[row] === UnitState.Gone || !standsFirm(field.units, row, group.members[0]);
  if (
    field.clock.tick < group.retryTick &&
    !(group.status === 'blocked' && isCutOff && standers.some(hasLeft))
  )
    return;
  group.retryTick = group.deadline = Infinity;
  requestPlanning(field, group, 'layout');
}

/** Returns whether the group has been given a new goal. */
function keepFollowing(field: Field, group: Group): boolean {
  if (group.task?.kind !== 'follow' || secondsSince(field, group.orderTick) < FOLLOW_SECONDS) return false;
  const goal = followingGoal(field, group);
  if (!goal) {
    group.task = { kind: 'move', goal: group.goal };
    headFor(field, group, centreOf(field, group.members));
    return true;
  }
  if (distance(goal, group.goal) < 2 * group.plan!.layout.spacing) return false;
  headFor(field, group, goal);
  return true;
}
