// The least time between two points, by Dijkstra's search on the judge's grid, in 32 directions.
import FlatQueue from 'flatqueue';
import type { Kind, Land } from './land.ts';
import { type Point, STEP } from './walls.ts';

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
const SPAN = [-3, -2, -1, 0, 1, 2, 3];
/** Each with the nodes that it passes, at six points along it. */
const MOVES = SPAN.flatMap((dx) => SPAN.map((dy) => [dx, dy]))
  .filter(([dx, dy]) => gcd(Math.abs(dx), Math.abs(dy)) === 1)
  .map(([dx, dy]) => ({
    dx,
    dy,
    length: STEP * Math.hypot(dx, dy),
    passed: [1, 3, 5, 7, 9, 11].map((share) => [dx, dy].map((by) => Math.round((by * share) / 12))),
  }));

/** Seconds from `from` to each point asked for. Infinity where there is no way. */
export function quickestFrom(
  land: Land,
  kind: Kind,
  radius: number,
  speed: number,
  from: Point,
): (to: Point) => number {
  const walls = land.wallsFor(kind);
  const { columns } = walls;
  const slowness = Float32Array.from(walls.mask(radius), (isOpen, node) =>
    isOpen ? 1 / speed / land.factorAt(kind, ...walls.pointOf(node)) : Infinity,
  );
  const moves = MOVES.map(({ dx, dy, length, passed }) => ({
    step: dy * columns + dx,
    length,
    passed: passed.map(([x, y]) => y * columns + x),
  }));
  const rides = land
    .ridesFor(kind)
    .map((ride) => ({ ...ride, from: walls.nodeAt(...ride.from), to: walls.nodeAt(...ride.to) }));
  const times = new Float64Array(slowness.length).fill(Infinity);
  const queue = new FlatQueue<number>();
  const offer = (node: number, time: number) => {
    if (!(time < times[node])) return;
    times[node] = time;
    queue.push(node, time);
  };
  offer(walls.nodeAt(...from), 0);
  while (queue.length > 0) {
    const time = queue.peekValue();
    const node = queue.pop();
    if (time > times[node]) continue;
    for (const { step, length, passed } of moves) {
      if (times[node + step] <= time) continue;
      let sum = 0;
      for (const by of passed) sum += slowness[node + by];
      offer(node + step, time + (length * sum) / passed.length);
    }
    for (const ride of rides) if (ride.from === node) offer(ride.to, time + ride.seconds);
  }
  return (to) => times[walls.nodeAt(...to)];
}
