// Whether a disc can get to a goal. There are two tests, and a gap of nearly its width passes neither.
import { apart, type Point, STEP, type Walls } from './walls.ts';

const MARGIN = 0.1;
const DIRECTIONS = 32;
/** No point is further than this from a node. */
const HALF_DIAGONAL = STEP / Math.SQRT2;

/** What stands in the way: walls, and discs as `[x, y, radius]`. */
export interface Ground {
  walls: Walls;
  discs: readonly Point[];
  rides?: readonly { from: Point; to: Point }[];
}

/** The open node nearest to a point, or -1 if there is none `within`. A `stride` of 2 sees every other row and column. */
export function nearestOpen(
  walls: Walls,
  mask: Uint8Array,
  point: Point,
  within: number,
  stride = 1,
): number {
  const pitch = STEP * stride;
  let [best, least] = [-1, within];
  for (let span = Math.min(within, 1); ; span *= 2) {
    const [left, top] = point.map((middle) => Math.max(0, Math.ceil((middle - span) / pitch) * pitch));
    for (let y = top; y <= Math.min(walls.height, point[1] + span); y += pitch) {
      for (let x = left; x <= Math.min(walls.width, point[0] + span); x += pitch) {
        const node = (y * walls.columns + x) / STEP;
        if (mask[node] === 0) continue;
        const distance = Math.sqrt((x - point[0]) ** 2 + (y - point[1]) ** 2);
        if (distance <= least) [best, least] = [node, distance];
      }
    }
    if (least <= span) return best;
  }
}

/** Fills the region round `start` with `label`, a row at a time, and returns how near it comes to the goal. */
function flood({ columns }: Walls, mask: Uint8Array, start: number, label: number, goal: Point): number {
  const [goalColumn, goalRow] = [goal[0] / STEP, goal[1] / STEP];
  const stack = [start];
  let least = Infinity;
  while (stack.length > 0) {
    const node = stack.pop();
    if (mask[node] !== 1) continue;
    const [left, right] = [mask.lastIndexOf(0, node), mask.indexOf(0, node)];
    mask.fill(label, left + 1, right);
    const across = Math.max(0, (left % columns) + 1 - goalColumn, goalColumn - (right % columns) + 1);
    least = Math.min(least, across ** 2 + (Math.floor(node / columns) - goalRow) ** 2);
    for (let side = -columns; side <= columns; side += 2 * columns) {
      for (let next = left + side; next <= right + side; next++) {
        if (mask[next] === 0) continue;
        if (mask[next] === 1) stack.push(next);
        next = mask.indexOf(0, next);
      }
    }
  }
  return Math.sqrt(least) * STEP;
}

/**
 * For each start, how near to the goal it can come by nodes with `room` round them, and by links whose ends are
 * within `boarding` of those, or `landing` at the far end. NaN if it is by none.
 */
function approaches(
  { walls, discs, rides = [] }: Ground,
  room: number,
  boarding: number,
  starts: readonly Point[],
  goal: Point,
  landing = (_end: Point) => boarding,
): number[] {
  const mask = walls.mask(room, discs);
  const byLabel = [NaN, NaN];
  const labelAt = (point: Point, within: number): number => {
    const node = nearestOpen(walls, mask, point, within);
    if (node < 0 || byLabel.length > 255) return 0;
    if (mask[node] === 1) byLabel.push(flood(walls, mask, node, byLabel.length, goal));
    return mask[node];
  };
  // The nearest node to an end may be a chink in a crowd, so every region within reach counts, unless a wall is between.
  const labelsRound = ([x, y]: Point, within: number): number[] => {
    const bare = walls.mask(room);
    const beside = nearestOpen(walls, bare, [x, y], boarding);
    if (beside < 0) return [];
    flood(walls, bare, beside, 2, goal);
    const steps = Math.ceil(within / STEP) + 1;
    const offsets = Array.from({ length: 2 * steps + 1 }, (_, at) => at - steps);
    const nodes = offsets.flatMap((dx) => offsets.map((dy) => walls.nodeAt(x + dx * STEP, y + dy * STEP)));
    const near = nodes
      .filter((node) => bare[node] === 2)
      .map((node) => walls.pointOf(node))
      .filter((point) => apart(point, [x, y]) <= within);
    return [...new Set(near.map((point) => labelAt(point, STEP / 2)))].filter((label) => label > 0);
  };
  const joins = rides.flatMap(({ from, to }) => {
    const exits = labelsRound(to, landing(to));
    return labelsRound(from, boarding).flatMap((entry) => exits.map((exit) => [entry, exit]));
  });
  for (let pass = 0; pass < joins.length; pass++)
    for (const [from, to] of joins) if (byLabel[to] < byLabel[from]) byLabel[from] = byLabel[to];
  return starts.map((start) => byLabel[labelAt(start, 2 * HALF_DIAGONAL)]);
}

/** How far the goal is from ground to stand on. The chinks in a crowd are not such ground. */
export function coverOf({ walls, discs }: Ground, radius: number, goal: Point): number {
  const node = nearestOpen(walls, walls.mask(radius, discs, 2 * radius + 0.5), goal, Infinity);
  return apart(walls.pointOf(node), goal);
}

/** For each start, whether it surely has a way to the goal or, if that is covered, to the ground beside it. */
export function haveWay(ground: Ground, radius: number, starts: readonly Point[], goal: Point): boolean[] {
  // Two neighbouring nodes with this much room have the radius and its margin all the way between them.
  const room = Math.hypot((1 + MARGIN) * radius, HALF_DIAGONAL);
  const cover = coverOf(ground, radius, goal);
  return approaches(ground, room, HALF_DIAGONAL, starts, goal).map((nearest) => nearest <= cover + 2 * STEP);
}

/** For each start, whether it surely cannot come within `slack` of the goal or the ground beside it. */
export function areCutOff(
  ground: Ground,
  radius: number,
  starts: readonly Point[],
  goal: Point,
  slack: number,
) {
  // Riders are set down beside a crowd that stands on the far end.
  const landing = (end: Point) => 4 * radius + coverOf(ground, radius, end);
  const nearests = approaches(
    ground,
    (1 - MARGIN) * radius - HALF_DIAGONAL,
    4 * radius,
    starts,
    goal,
    landing,
  );
  // A covered goal has several sides, and any will do.
  const cover = nearests.some((nearest) => nearest > slack) ? 2 * coverOf(ground, radius, goal) : 0;
  return nearests.map((nearest) => nearest > cover + slack + 2 * STEP);
}

/** Whether ground at the goal stretches further than `reach` from it, so that no shape that size can surround it. */
export function isRoomy(walls: Walls, radius: number, goal: Point, reach: number): boolean {
  const mask = walls.mask(radius);
  const node = walls.nodeAt(goal[0], goal[1]);
  if (mask[node] === 0 || apart(walls.pointOf(node), goal) > STEP) return false;
  flood(walls, mask, node, 2, goal);
  return [mask.indexOf(2), mask.lastIndexOf(2)].some((end) => apart(walls.pointOf(end), goal) > reach);
}

/** Whether discs, with any walls, keep one from moving by its own radius in every direction. */
export function isCaged({ walls, discs }: Ground, [x, y]: Point, radius: number): boolean {
  const near = discs.filter((disc) => apart(disc, [x, y]) < 2 * radius + disc[2]);
  if (near.length === 0) return false;
  return Array.from({ length: DIRECTIONS }, (_, at) => (2 * Math.PI * at) / DIRECTIONS).every((angle) => {
    const end = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    return (
      walls.depthOf(end[0], end[1], radius) > MARGIN ||
      near.some((disc) => apart(disc, end) < (1 - MARGIN) * radius + disc[2])
    );
  });
}
