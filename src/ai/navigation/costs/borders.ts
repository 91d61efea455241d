import { hypot } from '../../../math/scalar.ts';
import type { Segment } from '../../../math/segment.ts';
import { between, type Box, type Vec2 } from '../../../math/vector.ts';
import { BoxTree } from '../../../world/box-tree.ts';
import { AreaFinder } from '../../../world/terrain/area-finder.ts';
import { boxOfSegment } from '../../../world/terrain/lattice.ts';
import { growBox } from '../../../world/terrain/shape.ts';
import type { Speeds } from '../../../world/terrain/surfaces.ts';
import { inSlices, type Sliced } from '../slices.ts';

/** One side of a patch. */
interface Side extends Box {
  a: Vec2;
  b: Vec2;
  order: number;
}

const BATCH = 256;

/**
 * The lines across which a body's speed changes, without those that are walls to it. Sides that are hidden, or
 * that lie between patches of one speed, are left out. Points within `hair` of each other count as one.
 */
export function* findBorders(speeds: Speeds, hair: number): Sliced<Segment[]> {
  const { patches } = speeds;
  const sides: Side[] = [];
  yield* inSlices(patches.length, 1, (order) => {
    const { polygon } = patches[order];
    polygon.forEach((a, index) => {
      const b = polygon[(index + 1) % polygon.length];
      const { minX, minY, maxX, maxY } = boxOfSegment({ ax: a.x, ay: a.y, bx: b.x, by: b.y });
      if (maxX - minX + maxY - minY > hair) sides.push({ minX, minY, maxX, maxY, a, b, order });
    });
  });
  const index = new BoxTree<Side>();
  yield* inSlices(Math.ceil(sides.length / BATCH), BATCH, (batch) => {
    index.load(sides.slice(BATCH * batch, BATCH * (batch + 1)));
  });

  const finder = AreaFinder.of(patches);
  const factorOf = (order: number): number => (order < 0 ? speeds.bare : speeds.of(patches[order].surface));
  const borders: Segment[] = [];
  yield* inSlices(sides.length, 8, (at) => {
    const side = sides[at];
    const { a, b } = side;
    const length = hypot(b.x - a.x, b.y - a.y);
    const nx = (hair * (a.y - b.y)) / length;
    const ny = (hair * (b.x - a.x)) / length;
    let from = a;
    let passed = 0;
    for (const along of cutsOf(side, index.search(growBox(side, hair)), hair)) {
      if (along - passed <= hair) continue;
      const to = along === length ? b : between(a, b, along / length);
      const { x, y } = between(from, to, 0.5);
      const right = finder.orderAt(x + nx, y + ny);
      const left = finder.orderAt(x - nx, y - ny);
      const [onLeft, onRight] = [factorOf(left), factorOf(right)];
      // A line between two patches belongs to the upper. Each runs with the quicker ground on its right.
      if (Math.max(left, right) === side.order && onLeft !== onRight && onLeft * onRight > 0) {
        const [start, end] = onRight > onLeft ? [from, to] : [to, from];
        borders.push({ ax: start.x, ay: start.y, bx: end.x, by: end.y });
      }
      from = to;
      passed = along;
    }
  });
  return yield* joinRuns(borders, hair);
}

/** How far along a side the others meet it, in order, and then its length. */
function cutsOf({ a, b }: Side, others: readonly Side[], hair: number): number[] {
  const length = hypot(b.x - a.x, b.y - a.y);
  const dx = (b.x - a.x) / length;
  const dy = (b.y - a.y) / length;
  const cuts = [length];
  const cutAt = ({ x, y }: Vec2): void => {
    const along = (x - a.x) * dx + (y - a.y) * dy;
    if (along > hair && along < length - hair) cuts.push(along);
  };
  for (const other of others) {
    const first = (other.a.y - a.y) * dx - (other.a.x - a.x) * dy;
    const second = (other.b.y - a.y) * dx - (other.b.x - a.x) * dy;
    if (Math.abs(first) <= hair) cutAt(other.a);
    if (Math.abs(second) <= hair) cutAt(other.b);
    if (first * second < 0) cutAt(between(other.a, other.b, first / (first - second)));
  }
  return cuts.sort((first, second) => first - second);
}

/** Joins borders that run straight on, as those of a row of tiles do. */
function* joinRuns(borders: readonly Segment[], hair: number): Sliced<Segment[]> {
  const keyOf = (x: number, y: number): string => `${Math.round(x / hair)},${Math.round(y / hair)}`;
  const leaving = new Map<string, Segment>();
  yield* inSlices(borders.length, 0.5, (at) =>
    leaving.set(keyOf(borders[at].ax, borders[at].ay), borders[at]),
  );
  const sequels = new Map<Segment, Segment>();
  const continuing = new Set<Segment>();
  yield* inSlices(borders.length, 0.8, (at) => {
    const { ax, ay, bx, by } = borders[at];
    const next = leaving.get(keyOf(bx, by));
    if (!next || continuing.has(next)) return;
    const aside = (bx - ax) * (next.by - by) - (by - ay) * (next.bx - bx);
    const along = (bx - ax) * (next.bx - bx) + (by - ay) * (next.by - by);
    if (along <= 0 || Math.abs(aside) > 1e-12 * along) return;
    sequels.set(borders[at], next);
    continuing.add(next);
  });
  return borders
    .filter((border) => !continuing.has(border))
    .map((first) => {
      let last = first;
      while (sequels.has(last)) last = sequels.get(last)!;
      return { ax: first.ax, ay: first.ay, bx: last.bx, by: last.by };
    });
}
