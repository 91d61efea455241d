// The quickest time between two points by Dijkstra's algorithm on a fine grid, from the map as it was written.
import FlatQueue from 'flatqueue';
import { distance } from '../../../src/math/vector.ts';

const REACH = 3;
const divisor = (a, b) => (b === 0 ? a : divisor(b, a % b));
const span = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
/** 32 directions, so that no straight line is more than 1.3% out. Each lists the cells that it passes over. */
const MOVES = span
  .flatMap((dx) => span.map((dy) => ({ dx, dy })))
  .filter(({ dx, dy }) => divisor(Math.abs(dx), Math.abs(dy)) === 1)
  .map(({ dx, dy }) => {
    const count = 2 * Math.max(1, Math.abs(dx)) * Math.max(1, Math.abs(dy));
    const over = Array.from({ length: count }, (_, index) =>
      [dx, dy].map((part) => Math.round((part * (index + 0.5)) / count)),
    );
    return { dx, dy, over, each: Math.hypot(dx, dy) / count };
  });

export class FineGrid {
  /** `truth` is a `BruteForce` for a square map. A cell is open if a disc of the radius fits all over it. */
  constructor(truth, count, radius) {
    const { minX, minY, maxX } = truth.ground.box;
    this.step = (maxX - minX) / count;
    this.side = count + 2 * REACH;
    this.origin = { x: minX - (REACH - 0.5) * this.step, y: minY - (REACH - 0.5) * this.step };
    this.paces = new Float64Array(this.side * this.side).map((_, cell) => {
      const point = this.pointOf(cell);
      return truth.clearance(point) > Math.hypot(radius + this.step / 2, this.step / 2)
        ? 1 / truth.factorAt(point.x, point.y)
        : Infinity;
    });
    this.moves = MOVES.map(({ dx, dy, over, each }) => ({
      offset: dy * this.side + dx,
      over: over.map(([x, y]) => y * this.side + x),
      each: each * this.step,
    }));
  }

  pointOf(cell) {
    const { origin, step, side } = this;
    return { x: origin.x + (cell % side) * step, y: origin.y + Math.floor(cell / side) * step };
  }

  /** Undefined unless it is open. */
  cellAt({ x, y }) {
    const { origin, step, side } = this;
    const cell = Math.round((y - origin.y) / step) * side + Math.round((x - origin.x) / step);
    return this.paces[cell] < Infinity ? cell : undefined;
  }

  /** Seconds at a speed of 1 to every cell. */
  timesFrom(start, links = []) {
    const { paces, moves } = this;
    const rides = links.flatMap(({ from, to, seconds, oneWay }) => {
      const ends = [from, to].map(([x, y]) => ({ x, y, cell: this.cellAt({ x, y }) }));
      if (ends.some(({ cell }) => cell === undefined)) return [];
      const steps = ends.reduce(
        (sum, end) => sum + paces[end.cell] * distance(end, this.pointOf(end.cell)),
        0,
      );
      return [ends, ...(oneWay ? [] : [ends.toReversed()])].map(([a, b]) => [
        a.cell,
        b.cell,
        seconds + steps,
      ]);
    });
    const times = new Float64Array(paces.length).fill(Infinity);
    const isDone = new Uint8Array(paces.length);
    const queue = new FlatQueue();
    const reach = (cell, time) => time < times[cell] && queue.push(cell, (times[cell] = time));
    reach(start, 0);
    while (queue.length > 0) {
      const cell = queue.pop();
      if (isDone[cell]) continue;
      isDone[cell] = 1;
      for (const { offset, over, each } of moves) {
        if (isDone[cell + offset]) continue;
        let sum = 0;
        for (const under of over) sum += paces[cell + under];
        reach(cell + offset, times[cell] + each * sum);
      }
      for (const [entry, exit, seconds] of rides) if (entry === cell) reach(exit, times[cell] + seconds);
    }
    return times;
  }
}

/** Paths from one random place to several others, each with the grid's time if it has a way. */
export function* trials({ map, unit, point }, navMesh, grid, width, count) {
  const openCell = () =>
    Array.from({ length: 20 }, () => grid.cellAt(point())).find((cell) => cell !== undefined);
  const first = openCell();
  if (first === undefined) return;
  const times = grid.timesFrom(first, map.links);
  for (let index = 0; index < count; index++) {
    const last = openCell();
    if (last === undefined || last === first) continue;
    const [start, goal] = [grid.pointOf(first), grid.pointOf(last)];
    yield { start, goal, quickest: times[last], path: navMesh.findPath(start, goal, { ...unit, width }) };
  }
}
