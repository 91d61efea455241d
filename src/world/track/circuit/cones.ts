import Delaunator from 'delaunator';
import { distanceToSegment, nearestShare, type Segment } from '../../../math/segment.ts';
import { between, distance, type Pair, toPair, type Vec2 } from '../../../math/vector.ts';
import { InputError } from '../../input-error.ts';
import { around, median } from '../gates.ts';
import { checkCloses } from './loop.ts';

/** A mark beside or on the road, with y up, as in files. One with no side shapes an edge only if it stands along it. */
export interface Cone extends Vec2 {
  side: 'left' | 'right' | null;
  /** Of its file, for messages. */
  line: number;
}

/** A line across the road, from a left cone to a right one. */
type ConePair = readonly [left: Cone, right: Cone];

/** A road that passes fewer of the cones than this is only a part of the layout. */
const LEAST_SHARE = 0.8;
/** In road widths: how near an edge a cone stands to belong to it, and how near each other the start's marks are. */
const ALONG_AN_EDGE = 0.25;
const START_AREA = 4;

const segmentFrom = (edge: readonly Vec2[], index: number): Segment => {
  const [from, to] = [edge[index], around(edge, index + 1)];
  return { ax: from.x, ay: from.y, bx: to.x, by: to.y };
};
const stepsOf = (edge: readonly Vec2[]): number[] =>
  edge.map((point, index) => distance(point, around(edge, index + 1)));
const lengthOf = (edge: readonly Vec2[]): number => stepsOf(edge).reduce((sum, step) => sum + step);
const startingAt = <Item>(loop: readonly Item[], first: number): Item[] => [
  ...loop.slice(first),
  ...loop.slice(0, first),
];

/**
 * The two edges that cones mark out, whatever order they are listed in. The start line is amid the `start` marks, or
 * with none at the first left cone.
 */
export function edgesFromCones(
  cones: readonly Cone[],
  start: readonly Vec2[],
): { left: Pair[]; right: Pair[] } {
  const sides = (['left', 'right'] as const).map((side) => {
    const listed = cones.filter((cone) => cone.side === side);
    if (listed.length < 3)
      throw new InputError(
        `a track needs at least three cones on the ${side}, and there are ${listed.length}`,
      );
    return listed;
  });
  const road = longestRoad(sides.flat());
  const width = median(road.map((span) => distance(...span)));
  const edges = sides.map((_, side) =>
    road.map((span) => span[side]).filter((cone, index, all) => cone !== around(all, index - 1)),
  );
  const passed = new Set(edges.flat());
  const leftOut = takeIn(
    edges,
    cones.filter((cone) => !passed.has(cone)),
    ALONG_AN_EDGE * width,
  );
  const strays = leftOut.filter(({ side }) => side);
  if (edges.some(({ length }) => length < 3) || strays.length > (1 - LEAST_SHARE) * sides.flat().length) {
    const stray =
      strays.length > 0
        ? `: the road misses ${strays.length} of them, the first on line ${strays[0].line}`
        : '';
    throw new InputError(`the cones do not mark out one loop${stray}`);
  }

  const [left, right] = edges.map((edge, side) => {
    const best = asListed(edge, ALONG_AN_EDGE * width);
    const steps = stepsOf(best);
    const open = startingAt(best, steps.indexOf(Math.max(...steps)) + 1);
    const ends = `from line ${open[0].line} to line ${open.at(-1)!.line}`;
    checkCloses(open.map(toPair), `the ${side === 0 ? 'left' : 'right'} edge, ${ends},`);
    return best;
  });
  const marks = start.filter((mark) => distance(mark, start[0]) < START_AREA * width);
  const middle = marks.reduce(
    (mean, mark, index) => between(mean, mark, 1 / (index + 1)),
    marks[0] ?? sides[0][0],
  );
  return { left: startingBeside(left, middle).map(toPair), right: startingBeside(right, middle).map(toPair) };
}

/**
 * In a Delaunay triangulation, a triangle with cones of both sides has two spans. So those triangles join into strips,
 * and the longest is the road. Its spans come in the order that keeps the left cones on the left.
 */
function longestRoad(cones: Cone[]): ConePair[] {
  const { triangles, halfedges } = Delaunator.from(
    cones,
    ({ x }) => x,
    ({ y }) => y,
  );
  const next = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
  const spanOf = (edge: number): ConePair => [cones[triangles[edge]], cones[triangles[next(edge)]]];
  const runs = (edge: number, from: Cone['side']): boolean => {
    const [first, second] = spanOf(edge);
    return first.side === from && second.side !== from;
  };
  const entries = Array.from(triangles.keys()).filter((edge) => runs(edge, 'right'));
  const seen = new Set<number>();
  let longest: { spans: ConePair[]; closed: boolean } = { spans: [], closed: false };
  // A strip that does not close must be walked from its end, which is on the hull.
  for (const first of [...entries.filter((edge) => halfedges[edge] < 0), ...entries]) {
    const spans: ConePair[] = [];
    let edge = first;
    while (edge >= 0 && !seen.has(edge)) {
      seen.add(edge);
      const [right, left] = spanOf(edge);
      spans.push([left, right]);
      edge = halfedges[runs(next(edge), 'left') ? next(edge) : next(next(edge))];
    }
    if (spans.length > longest.spans.length) longest = { spans, closed: edge === first };
  }
  const { spans, closed } = longest;
  if (closed) return spans;
  if (spans.length === 0) throw new InputError('the cones all stand in one line');
  const [[from], [to]] = [spans[0], spans.at(-1)!];
  throw new InputError(
    `the track does not close: it runs from the cone on line ${from.line} to that on line ${to.line}, ` +
      `with a gap of ${Number(distance(from, to).toPrecision(4))} m between them`,
  );
}

function nearestStep(edge: readonly Vec2[], { x, y }: Vec2): { index: number; gap: number } {
  const nearest = { index: 0, gap: Infinity };
  for (let index = 0; index < edge.length; index++) {
    const gap = distanceToSegment(segmentFrom(edge, index), x, y);
    if (gap < nearest.gap) Object.assign(nearest, { index, gap });
  }
  return nearest;
}

/** Puts each cone into the edge that it stands along, and returns those that stand along none. */
function takeIn(edges: Cone[][], cones: readonly Cone[], reach: number): Cone[] {
  return cones.filter((cone) => {
    for (const edge of edges) {
      const { index, gap } = nearestStep(edge, cone);
      if (gap >= reach) continue;
      edge.splice(index + 1, 0, cone);
      return false;
    }
    return true;
  });
}

/** Where two stretches run close, a triangle can reach a cone of the other. A file in driving order knows better. */
function asListed(edge: Cone[], reach: number): Cone[] {
  const cones = [...new Set(edge)].sort((a, b) => a.line - b.line);
  if (cones.length === edge.length) return edge;
  const listed = cones.filter(({ side }) => side);
  takeIn(
    [listed],
    cones.filter(({ side }) => !side),
    reach,
  );
  if (lengthOf(listed) >= lengthOf(edge)) return edge;
  return Math.sign(areaOf(listed)) === Math.sign(areaOf(edge)) ? listed : listed.toReversed();
}

function areaOf(edge: readonly Vec2[]): number {
  return edge.reduce(
    (sum, { x, y }, index) => sum + x * around(edge, index + 1).y - y * around(edge, index + 1).x,
    0,
  );
}

/** The same loop, from its nearest point to `mark`. */
function startingBeside(edge: readonly Vec2[], mark: Vec2): Vec2[] {
  const { index } = nearestStep(edge, mark);
  const share = nearestShare(segmentFrom(edge, index), mark.x, mark.y);
  return [between(edge[index], around(edge, index + 1), share), ...startingAt(edge, index + 1)];
}
