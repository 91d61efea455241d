// Sets of directed lattice edges that bound a region, which lies on their right.
import type { Segment } from '../../math/segment.ts';
import type { Box, Vec2 } from '../../math/vector.ts';
import { BoxTree } from '../box-tree.ts';
import { InputError } from '../input-error.ts';
import { boxOfSegment, pointKey } from './lattice.ts';

const MAX_CROSSINGS = 250_000;
const MAX_NEAR_PAIRS = 10_000_000;

const sideOf = ({ ax, ay, bx, by }: Segment, x: number, y: number): number =>
  Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));

const along = ({ ax, ay, bx, by }: Segment, x: number, y: number): number =>
  (bx - ax) * (x - ax) + (by - ay) * (y - ay);

export const edgeKey = ({ ax, ay, bx, by }: Segment): string => `${ax},${ay},${bx},${by}`;

export const reversed = ({ ax, ay, bx, by }: Segment): Segment => ({ ax: bx, ay: by, bx: ax, by: ay });

export function edgesOfRing(ring: readonly Vec2[]): Segment[] {
  return ring.map(({ x, y }, index) => {
    const next = ring[(index + 1) % ring.length];
    return { ax: x, ay: y, bx: next.x, by: next.y };
  });
}

function byStart(edges: readonly Segment[]): Map<number, Segment[]> {
  const leaving = new Map<number, Segment[]>();
  for (const edge of edges) {
    const key = pointKey(edge.ax, edge.ay);
    if (!leaving.get(key)?.push(edge)) leaving.set(key, [edge]);
  }
  return leaving;
}

/** Chains edges into closed rings. Where several meet, any choice bounds the same region. */
export function ringsOf(edges: readonly Segment[]): Vec2[][] {
  const leaving = byStart(edges);
  const rings: Vec2[][] = [];
  for (const waiting of leaving.values()) {
    const ring: Vec2[] = [];
    for (let edge = waiting.pop(); edge; edge = leaving.get(pointKey(edge.bx, edge.by))!.pop())
      ring.push({ x: edge.ax, y: edge.ay });
    if (ring.length > 0) rings.push(ring);
  }
  return rings;
}

/** Whether as many edges leave each point as reach it. */
export function isClosed(edges: readonly Segment[]): boolean {
  const sorted = (keys: number[]): Float64Array => Float64Array.from(keys).sort();
  const ends = sorted(edges.map(({ bx, by }) => pointKey(bx, by)));
  return sorted(edges.map(({ ax, ay }) => pointKey(ax, ay))).every((key, index) => key === ends[index]);
}

/** Joins edges that run straight on through a point where nothing else meets. */
export function joinStraightRuns(edges: readonly Segment[]): Segment[] {
  const leaving = byStart(edges);
  const continuation = (edge: Segment): Segment | undefined => {
    const [next, other] = leaving.get(pointKey(edge.bx, edge.by))!;
    return !other && sideOf(edge, next.bx, next.by) === 0 ? next : undefined;
  };
  const continuations = new Set(edges.map(continuation));
  return edges
    .filter((edge) => !continuations.has(edge))
    .map((first) => {
      let last = first;
      for (let next = continuation(last); next; next = continuation(last)) last = next;
      return { ax: first.ax, ay: first.ay, bx: last.bx, by: last.by };
    });
}

interface Indexed extends Box {
  edge: Segment;
  order: number;
  cuts: Vec2[];
}

function cutIfInside({ edge, cuts }: Indexed, x: number, y: number): void {
  const position = along(edge, x, y);
  if (position > 0 && position < along(edge, edge.bx, edge.by)) cuts.push({ x, y });
}

function cutWhereTheyMeet(first: Indexed, second: Indexed): void {
  const p = first.edge;
  const q = second.edge;
  const qa = sideOf(p, q.ax, q.ay);
  const qb = sideOf(p, q.bx, q.by);
  if (qa * qb > 0) return;
  const pa = sideOf(q, p.ax, p.ay);
  const pb = sideOf(q, p.bx, p.by);
  if (qa === 0) cutIfInside(first, q.ax, q.ay);
  if (qb === 0) cutIfInside(first, q.bx, q.by);
  if (pa === 0) cutIfInside(second, p.ax, p.ay);
  if (pb === 0) cutIfInside(second, p.bx, p.by);
  if (qa * qb < 0 && pa * pb < 0) {
    const share =
      ((q.ax - p.ax) * (q.by - q.ay) - (q.ay - p.ay) * (q.bx - q.ax)) /
      ((p.bx - p.ax) * (q.by - q.ay) - (p.by - p.ay) * (q.bx - q.ax));
    const crossing = {
      x: Math.round(p.ax + (p.bx - p.ax) * share),
      y: Math.round(p.ay + (p.by - p.ay) * share),
    };
    first.cuts.push(crossing);
    second.cuts.push(crossing);
  }
}

function piecesOf({ edge, cuts }: Indexed): Segment[] {
  if (cuts.length === 0) return [edge];
  cuts.sort((a, b) => along(edge, a.x, a.y) - along(edge, b.x, b.y));
  return edgesOfRing([{ x: edge.ax, y: edge.ay }, ...cuts, { x: edge.bx, y: edge.by }])
    .slice(0, -1)
    .filter(({ ax, ay, bx, by }) => ax !== bx || ay !== by);
}

function forEachNearPair(
  edges: readonly Segment[],
  visit: (first: Indexed, second: Indexed) => void,
): Indexed[] {
  const items = edges.map((edge, order): Indexed => {
    const { minX, minY, maxX, maxY } = boxOfSegment(edge);
    return { minX, minY, maxX, maxY, edge, order, cuts: [] };
  });
  const index = new BoxTree(items);
  for (const item of items)
    for (const other of index.search(item)) if (other.order > item.order) visit(item, other);
  return items;
}

/** A few thousand edges can cross each other millions of times, and working that out would take minutes. */
export function refuseTangle(edges: readonly Segment[]): void {
  if (edges.length * edges.length < 2 * MAX_CROSSINGS) return;
  let pairs = 0;
  let crossings = 0;
  forEachNearPair(edges, ({ edge: p }, { edge: q }) => {
    if (
      sideOf(p, q.ax, q.ay) * sideOf(p, q.bx, q.by) < 0 &&
      sideOf(q, p.ax, p.ay) * sideOf(q, p.bx, p.by) < 0
    )
      crossings++;
    if (crossings > MAX_CROSSINGS)
      throw new InputError(`the obstacles' edges cross more than ${MAX_CROSSINGS} times, the limit`);
    if (++pairs > MAX_NEAR_PAIRS)
      throw new InputError(
        `more than ${MAX_NEAR_PAIRS} pairs of obstacle edges lie alongside each other, the limit`,
      );
  });
}

/** Whether edges meet only at their ends. */
export function isUntangled(edges: readonly Segment[]): boolean {
  return forEachNearPair(edges, cutWhereTheyMeet).every(({ cuts }) => cuts.length === 0);
}

/**
 * Clipper's rounded output has T-junctions and slight crossings. This cuts edges until they meet only at
 * their ends. A cut is rounded too and can cause another, hence the loop.
 */
export function untangle(tangled: readonly Segment[]): Segment[] {
  let edges = tangled.filter(({ ax, ay, bx, by }) => ax !== bx || ay !== by);
  for (;;) {
    const items = forEachNearPair(edges, cutWhereTheyMeet);
    if (items.every(({ cuts }) => cuts.length === 0)) return edges;
    edges = items.flatMap(piecesOf);
  }
}
