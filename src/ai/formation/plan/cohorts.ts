import { nearestShare } from '../../../math/segment.ts';
import { between, boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { PLAN_SLICE } from '../budget.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { firmAlong, firmIn, isClear } from '../ground/firm-units.ts';
import { walksOf } from '../ground/routes.ts';
import { findWay } from '../ground/ways.ts';
import { CLUMP, FURTHEST_JOIN, LONGEST_WALK_TO_ROUTE, WORTH_JOINING } from '../tuning.ts';
import { thoseOnLikeGround } from './like-ground.ts';
import type { Plan } from './plan.ts';
import type { Clump, Sorting } from './progress.ts';
import { reachOf } from './route.ts';

/** Clumps grow with the shape, so that there are never many. */
const CLUMPS_ACROSS = 6;
const KEY_RANGE = 1 << 14;

/**
 * Starts sorting the units into those who can share the plan's route, and the others: those who are apart from the rest,
 * who would have to walk round something to join it, or who may fit where the leader does not.
 */
export function beginSorting(field: Field, plan: Plan, rows: readonly number[]): Sorting {
  const { x, y } = field.units;
  const { layout, leader } = plan;
  const size = Math.max(CLUMP * layout.spacing, layout.extent / CLUMPS_ACROSS);
  const cells = new Map([[0, [leader]]]);
  for (const row of thoseOnLikeGround(field, plan, thoseServed(field, plan, rows))) {
    const key = Math.round((x[row] - x[leader]) / size) * KEY_RANGE + Math.round((y[row] - y[leader]) / size);
    if (row !== leader && !cells.get(key)?.push(row)) cells.set(key, [row]);
  }
  return { size, cells: [...cells.values()].reverse(), untried: [], accepted: [], spread: 0 };
}

export function isSorted({ cells, untried, accepted, spread }: Sorting): boolean {
  return cells.length === 0 && (untried.length === 0 || spread === accepted.length);
}

/** Takes the next slice, and returns the work that it took. */
export function advanceSorting(field: Field, plan: Plan, sorting: Sorting): number {
  const { size, cells, untried, accepted } = sorting;
  const { layout, route } = plan;
  const meter = { work: 0 };
  while (cells.length > 0 && meter.work < PLAN_SLICE) {
    untried.push(...clumpsOf(field, plan.leader, cells.pop()!, meter));
    if (accepted.length === 0) accepted.push(untried.shift()!);
  }
  const reach = Math.max(reachOf(layout), WORTH_JOINING * route.length);
  const isNext = (clump: Clump): boolean =>
    distance(clump, accepted[sorting.spread]) <= 2.5 * size ||
    (sorting.spread === 0 && distance(clump, route.points[0]) <= reach);
  while (!isSorted(sorting) && meter.work < PLAN_SLICE) {
    const at = untried.findIndex(isNext);
    meter.work += (at < 0 ? untried.length : at) / 100;
    if (at < 0) sorting.spread++;
    else {
      const [clump] = untried.splice(at, 1);
      if (canJoin(field, plan, clump, meter)) accepted.push(clump);
    }
  }
  return meter.work;
}

export function thoseLeftOut({ accepted }: Sorting, rows: readonly number[]): number[] {
  const joined = new Set<number>();
  for (const clump of accepted) for (const row of clump.rows) joined.add(row);
  return rows.filter((row) => !joined.has(row));
}

function canJoin(field: Field, { route, layout }: Plan, clump: Clump, meter: { work: number }): boolean {
  const [row] = clump.rows;
  const point = whereToJoin(walksOf(route)[0].points, clump);
  meter.work += 3;
  if (isClear(field, row, clump, point)) return true;
  const longest = LONGEST_WALK_TO_ROUTE * distance(clump, point) + 2 * layout.spacing;
  const options = { width: 2 * field.units.radius[row], maxCost: longest / groundOf(field, row).slowest };
  const way = findWay(field, row, clump, point, options);
  meter.work += way.work;
  // Near is enough where the route runs over a unit, but not where it is in another chink of a crowd.
  const isBeside = way.end === 'beside' && route.end !== 'cutOff' && !isClear(field, row, point, point);
  return (way.end === 'goal' || isBeside) && way.length <= longest;
}

/** Those of whom the route's outcome is true, as it is of its leader. Other layers have other units in their way. */
function thoseServed(field: Field, { route, leader }: Plan, rows: readonly number[]): readonly number[] {
  const { radius, layer } = field.units;
  const { end, points } = route;
  if (end === 'cutOff')
    return rows.filter((row) => radius[row] === radius[leader] && layer[row] === layer[leader]);
  const isOpenTo = new Map([[layer[leader], true]]);
  return rows.filter((row) => {
    const isClearTo = (to: Vec2, at: number): boolean =>
      at === 0 || firmAlong(field, row, points[at - 1], to, radius[row]).length === 0;
    if (!isOpenTo.has(layer[row])) isOpenTo.set(layer[row], points.every(isClearTo));
    return isOpenTo.get(layer[row]);
  });
}

function clumpsOf(field: Field, leader: number, cell: number[], meter: { work: number }): Clump[] {
  const { radius } = field.units;
  const box = boxAround(
    cell.map((row) => positionOf(field, row)),
    radius[leader],
  );
  meter.work += 2 + cell.length / 10;
  if (groundOf(field, leader).terrain.wallsNear(box).length + firmIn(field, leader, box).length === 0)
    return [{ ...positionOf(field, cell[0]), rows: cell }];
  const clumps: Clump[] = [];
  for (const row of cell) {
    const own = positionOf(field, row);
    const at = clumps.findIndex(
      (each) => radius[each.rows[0]] >= radius[row] && isClear(field, row, own, each),
    );
    meter.work += at < 0 ? clumps.length : at + 1;
    if (at < 0) clumps.push({ ...own, rows: [row] });
    else clumps[at].rows.push(row);
  }
  return clumps;
}

/** The nearest point of the stretch on which `locateAfresh` will look for a member who stands there. */
function whereToJoin(points: readonly Vec2[], { x, y }: Vec2): Vec2 {
  let best = points[0];
  for (let at = 1, left = FURTHEST_JOIN * distance(best, { x, y }); at < points.length && left > 0; at++) {
    const [a, b] = [points[at - 1], points[at]];
    const share = nearestShare({ ax: a.x, ay: a.y, bx: b.x, by: b.y }, x, y);
    const point = between(a, b, Math.min(share, left / distance(a, b)));
    if (distance(point, { x, y }) < distance(best, { x, y })) best = point;
    left -= distance(a, b);
  }
  return best;
}
