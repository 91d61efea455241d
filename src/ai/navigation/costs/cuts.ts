import { hypot, lerp } from '../../../math/scalar.ts';
import type { Segment } from '../../../math/segment.ts';
import { boxOfSegment } from '../../../world/terrain/lattice.ts';
import { edgeSegment } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { NONE } from '../route/cells.ts';
import { inSlices, SLICE_WORK, type Sliced } from '../slices.ts';
import { Overlay, type Subdivision } from './overlay.ts';

/**
 * Borders are cut into at least this many pieces across the map. The search tries only a few places on each, and
 * on a long one those would be too far apart.
 */
const PIECES_ACROSS = 8;

/** The part of a line, from 0 to 1, that lies in a triangle. */
interface Overlap {
  first: number;
  last: number;
  triangle: number;
}

/** The mesh with edges along the borders. Of its portals, only the half-edges in `chokes` are sure to stay. */
export function* cutAlong(
  base: Mesh,
  chokes: Iterable<number>,
  borders: readonly Segment[],
  hair: number,
): Sliced<Subdivision> {
  const { minX, minY, maxX, maxY } = base.bounds;
  const longest = Math.max(maxX - minX, maxY - minY) / PIECES_ACROSS;
  const overlay = new Overlay(base, hair);
  yield 0.03 * base.corners.length;

  const ends: number[] = [];
  yield* inSlices(borders.length, 25, (index) => {
    const border = withinBounds(borders[index], base);
    const count = Math.ceil(hypot(border.bx - border.ax, border.by - border.ay) / longest);
    for (let part = 0; part < count; part++) {
      const piece = partOf(border, part / count, (part + 1) / count);
      for (const [start, end] of openRuns(base, piece, hair)) {
        const { ax, ay, bx, by } = partOf(piece, start.first, end.last);
        ends.push(overlay.addPoint(start.triangle, ax, ay), overlay.addPoint(end.triangle, bx, by));
      }
    }
  });

  const stays = new Uint8Array(base.corners.length);
  for (const choke of chokes) if (choke !== NONE) stays[choke] = 1;
  yield* overlay.release(stays);
  let work = 0;
  for (let at = 0; at < ends.length; at += 2) {
    work += 2 * overlay.join(ends[at], ends[at + 1]);
    if (work < SLICE_WORK) continue;
    yield work;
    work = 0;
  }
  return overlay.result;
}

function partOf({ ax, ay, bx, by }: Segment, first: number, last: number): Segment {
  return { ax: lerp(ax, bx, first), ay: lerp(ay, by, first), bx: lerp(ax, bx, last), by: lerp(ay, by, last) };
}

/** The first and last span of each stretch of a line that meets no wall, not even at a corner. */
function openRuns(base: Mesh, line: Segment, hair: number): [Overlap, Overlap][] {
  const length = hypot(line.bx - line.ax, line.by - line.ay);
  const triangles = new Set<number>();
  base.locator.forEachIn(boxOfSegment(line), (triangle) => triangles.add(triangle));
  const spans = [...triangles].flatMap((triangle) => spanIn(base, triangle, line, hair) ?? []);
  const runs: [Overlap, Overlap][] = [];
  for (const span of spans.sort((a, b) => a.first - b.first)) {
    const run = runs.at(-1);
    if (run && span.last <= run[1].last) continue;
    const { ax: x, ay: y } = partOf(line, span.first, 1);
    const isAtCorner = [0, 1, 2].some((side) => {
      const { ax, ay } = edgeSegment(base, 3 * span.triangle + side);
      return hypot(ax - x, ay - y) <= hair;
    });
    if (run && !isAtCorner && (span.first - run[1].last) * length <= hair / 4) run[1] = span;
    else runs.push([span, span]);
  }
  return runs.filter(([start, end]) => (end.last - start.first) * length > hair);
}

/** A line along a side, to within a hair, counts as inside. */
function spanIn(
  { points, corners, widths }: Mesh,
  triangle: number,
  line: Segment,
  hair: number,
): Overlap | undefined {
  let first = 0;
  let last = 1;
  for (let side = 0; side < 3; side++) {
    const from = 2 * corners[3 * triangle + side];
    const to = 2 * corners[3 * triangle + ((side + 1) % 3)];
    const dx = (points[to] - points[from]) / widths[3 * triangle + side];
    const dy = (points[to + 1] - points[from + 1]) / widths[3 * triangle + side];
    const a = dx * (line.ay - points[from + 1]) - dy * (line.ax - points[from]);
    const b = dx * (line.by - points[from + 1]) - dy * (line.bx - points[from]);
    if (a >= -hair && b >= -hair) continue;
    if (a <= 0 && b <= 0) return undefined;
    if (a < b) first = Math.max(first, a / (a - b));
    else last = Math.min(last, a / (a - b));
  }
  return last > first ? { first, last, triangle } : undefined;
}

/** A patch may reach far beyond the map. What misses the map comes back with no length. */
function withinBounds(line: Segment, { bounds }: Mesh): Segment {
  let [first, last] = [0, 1];
  for (const [from, to, low, high] of [
    [line.ax, line.bx, bounds.minX, bounds.maxX],
    [line.ay, line.by, bounds.minY, bounds.maxY],
  ]) {
    if (from === to) continue;
    const [enters, leaves] = [(low - from) / (to - from), (high - from) / (to - from)];
    first = Math.max(first, Math.min(enters, leaves));
    last = Math.min(last, Math.max(enters, leaves));
  }
  return partOf(line, first, Math.max(first, last));
}
