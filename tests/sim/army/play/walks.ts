// Lengths and widths of ways, by Dijkstra's search on every other row and column of the grid.
import { apart, type Point, STEP } from './walls.ts';
import { type Ground, nearestOpen } from './ways.ts';

const PITCH = 2 * STEP;
/** Whole costs, nearly as 1 is to the root of 2, let buckets stand in for a heap. */
const COSTS = [5, 5, 5, 5, 7, 7, 7, 7];
const UNSEEN = 0xffff;
const WIDEST = 30;

/** The shortest ways from everywhere to one goal, for discs of one radius. */
export class Walks {
  private readonly walls;
  private readonly mask: Uint8Array;
  private readonly costs: Uint16Array;
  private readonly steps: number[];

  /** The ways end on the open ground nearest to `goal`. */
  constructor(
    { walls, discs }: Ground,
    private readonly radius: number,
    goal: Point,
  ) {
    const row = 2 * walls.columns;
    const mask = walls.mask(radius, discs);
    const costs = new Uint16Array(mask.length).fill(UNSEEN);
    const steps = [2, -2, row, -row, row + 2, row - 2, 2 - row, -2 - row];
    Object.assign(this, { walls, mask, costs, steps });

    const buckets = Array.from({ length: 8 }, () => []);
    buckets[0].push(nearestOpen(walls, mask, goal, Infinity, 2));
    costs[buckets[0][0]] = 0;
    for (let cost = 0, waiting = 1; waiting > 0; cost++) {
      for (const bucket = buckets[cost & 7]; bucket.length > 0; waiting--) {
        const node = bucket.pop();
        if (costs[node] !== cost) continue;
        for (let way = 0; way < 8; way++) {
          const next = node + steps[way];
          const total = cost + COSTS[way];
          if (total >= costs[next] || mask[next] === 0 || mask[node + (steps[way] >> 1)] === 0) continue;
          costs[next] = total;
          buckets[total & 7].push(next);
          waiting++;
        }
      }
    }
  }

  /** Up to 8% over the true length. Infinity if there is no way. */
  roughLength(from: Point): number {
    const cost = this.costs[this.nodeOf(from)] ?? UNSEEN;
    return cost === UNSEEN ? Infinity : (cost * PITCH) / COSTS[0];
  }

  /** The square metres of ground that are within `length` of the goal. */
  areaWithin(length: number): number {
    const limit = Math.min(UNSEEN, (length * COSTS[0]) / PITCH);
    return this.costs.reduce((count, cost) => count + (cost < limit ? 1 : 0), 0) * PITCH ** 2;
  }

  /** The corners of the way, pulled taut. There must be one. */
  path(from: Point): Point[] {
    const { costs, steps, walls } = this;
    let node = this.nodeOf(from);
    const corners = [walls.pointOf(node)];
    while (costs[node] > 0) {
      const next = node + steps.find((step, way) => costs[node + step] === costs[node] - COSTS[way]);
      const [last, ahead] = [corners.at(-1), walls.pointOf(next)];
      const length = apart(last, ahead);
      if (this.sight(last, (ahead[0] - last[0]) / length, (ahead[1] - last[1]) / length, length) < length)
        corners.push(walls.pointOf(node));
      node = next;
    }
    return [...corners, walls.pointOf(node)];
  }

  /** The least width across a path, from wall to wall, and where that is. */
  narrowest(path: readonly Point[]): { width: number; at: Point } {
    let least = { width: Infinity, at: path[0] };
    path.slice(1).forEach((to, leg) => {
      const from = path[leg];
      const length = apart(from, to);
      const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
      for (let along = 0; along < length; along += PITCH) {
        const at = [from[0] + along * dx, from[1] + along * dy];
        const width = this.sight(at, -dy, dx, WIDEST) + this.sight(at, dy, -dx, WIDEST) + 2 * this.radius;
        if (width < least.width) least = { width, at };
      }
    });
    return least;
  }

  private nodeOf(point: Point): number {
    return nearestOpen(this.walls, this.mask, point, 1, 2);
  }

  /** How far a disc can go in a straight line, up to `limit`. */
  private sight(from: Point, dx: number, dy: number, limit: number): number {
    for (let along = STEP; along < limit; along += STEP)
      if (this.mask[this.walls.nodeAt(from[0] + along * dx, from[1] + along * dy)] === 0) return along - STEP;
    return limit;
  }
}

export const lengthOf = (path: readonly Point[]): number =>
  path.slice(1).reduce((sum, to, leg) => sum + apart(path[leg], to), 0);
