import { lengthOf, PolylineWalker } from '../../../math/polyline.ts';
import { hypot } from '../../../math/scalar.ts';
import { atan2 } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { centreOf, type Field, groundOf, positionOf, secondsSince } from '../field.ts';
import type { Group } from '../group/group.ts';
import { beginLeg, stopGroup, moveSite } from '../group/state.ts';
import { AT_SPOT, CHASE_SECONDS, FOLLOW_SECONDS, SPACING } from '../tuning.ts';
import type { Follow } from './order.ts';

/** Radii a second, below which a target counts as standing. */
const STANDING = 0.5;

export function followOf(targets: readonly number[], distance: number | undefined): Follow {
  return {
    kind: 'follow',
    targets,
    distance,
    seen: { x: 0, y: 0 },
    seenTick: 0,
    unaimedGap: undefined,
    drift: { x: 0, y: 0 },
  };
}

export function isChasing({ order: { task } }: Group): boolean {
  return task.kind === 'follow' && (task.drift.x !== 0 || task.drift.y !== 0);
}

/** Writes the velocity of the group's shape, and returns for how long it has moved since its spots were written. */
export function driftOf(field: Field, { order: { task } }: Group, out: Vec2): number {
  if (task.kind !== 'follow') return 0;
  out.x = task.drift.x;
  out.y = task.drift.y;
  return secondsSince(field, task.seenTick);
}

/** The members set off straight, and leave the search for their goal to the planner's budget. */
export function startFollowing(field: Field, group: Group, task: Follow): void {
  const targets = rowsOf(field, task);
  if (targets.length > 0) task.unaimedGap = gapOf(field, group, task, targets);
  headBehindTarget(field, group, task, (target, own) => [target, own]);
}

/** Moves the goal onto the way from the target to the group, unless a wall parts them. Returns the work that it took. */
export function aimBehindTarget(field: Field, group: Group, task: Follow): number {
  const [row] = group.members;
  let work = group.members.length / 4;
  headBehindTarget(field, group, task, (target, own) => {
    const path = groundOf(field, row).navMesh.onFoot.findPath(target, own, {
      width: 2 * field.units.radius[row],
    });
    work += path.work;
    return path.status === 'cutOff' ? [target, own] : [target, ...path.points.slice(1)];
  });
  task.unaimedGap = undefined;
  return work;
}

function headBehindTarget(
  field: Field,
  group: Group,
  task: Follow,
  wayBetween: (target: Vec2, own: Vec2) => Vec2[],
): void {
  const targets = rowsOf(field, task);
  const own = centreOf(field, group.members);
  if (targets.length === 0) return stopGroup(field, group);
  const target = centreOf(field, targets);
  const gap = task.unaimedGap!;
  const way = wayBetween(target, own);
  const goal = gap < lengthOf(way) ? new PolylineWalker(way).advance(gap).point : own;
  look(field, task, targets, own, gap);
  beginLeg(field, group, goal, group.order.facing ?? atan2(target.y - goal.y, target.x - goal.x));
}

/** Close behind, the shape slides along with its target. Otherwise the group plans again once that has moved. */
export function keepFollowing(field: Field, group: Group, task: Follow): void {
  const targets = rowsOf(field, task);
  if (group.cohorts.some(({ state }) => state.kind === 'planning')) return;
  if (targets.length === 0) return startFollowing(field, group, task);
  const target = centreOf(field, targets);
  const own = centreOf(field, group.members);
  const gap = gapOf(field, group, task, targets);
  const moved = distance(target, task.seen);
  const age = secondsSince(field, group.leg.tick);
  const isClose = group.cohorts.every(
    ({ state, isBlocked }) => state.kind === 'settling' && state.claim && !isBlocked,
  );
  if (isClose && isChasing(group) && age < CHASE_SECONDS) {
    moveSite(field, group, target.x - task.seen.x, target.y - task.seen.y);
    return look(field, task, targets, own, gap);
  }
  const behind = distance(own, target) - gap;
  const slack = Math.max(AT_SPOT * field.units.radius[group.members[0]], behind / 8);
  const isResting = group.cohorts.every(({ state }) => state.kind === 'done');
  const isDue = isResting
    ? behind > slack && moved > slack
    : (moved > slack || (isClose && isChasing(group))) && age > FOLLOW_SECONDS;
  if (isDue) startFollowing(field, group, task);
}

function look(
  { units, clock }: Field,
  task: Follow,
  targets: readonly number[],
  own: Vec2,
  gap: number,
): void {
  const x = meanOf(units.x, targets);
  const y = meanOf(units.y, targets);
  const vx = meanOf(units.vx, targets);
  const vy = meanOf(units.vy, targets);
  const radius = meanOf(units.radius, targets);
  const isDrawingAway =
    hypot(vx, vy) > STANDING * radius &&
    vx * (x - own.x) + vy * (y - own.y) > 0 &&
    hypot(x - own.x, y - own.y) > gap - 2 * radius;
  task.seen = { x, y };
  task.seenTick = clock.tick;
  task.drift = isDrawingAway ? { x: vx, y: vy } : { x: 0, y: 0 };
}

function meanOf(column: Float64Array, rows: readonly number[]): number {
  let sum = 0;
  for (const row of rows) sum += column[row];
  return sum / rows.length;
}

function rowsOf(field: Field, { targets }: Follow): number[] {
  return targets.map((id) => field.rowOf(id)).filter((row) => row >= 0);
}

/** Between the centres: as asked, or enough for both to have room. */
function gapOf(field: Field, { members, leg }: Group, task: Follow, targets: readonly number[]): number {
  const bulk = (rows: readonly number[]): number => {
    const centre = centreOf(field, rows);
    const reach = (row: number): number =>
      1.5 * distance(positionOf(field, row), centre) + SPACING * field.units.radius[row];
    return rows.reduce((sum, row) => sum + reach(row), 0) / rows.length;
  };
  const layout = leg.site?.layout;
  return task.distance ?? bulk(targets) + (layout ? layout.halfDepth + layout.spacing : bulk(members));
}
