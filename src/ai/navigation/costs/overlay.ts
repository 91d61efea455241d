import { clamp, hypot, lerp } from '../../../math/scalar.ts';
import {
  nextEdge,
  previousEdge,
  sideOfCircle,
  triangleOf,
  type Triangles,
  WALL,
} from '../../../world/terrain/triangulate.ts';
import { inSlices, type Sliced } from '../slices.ts';

/** The sources of half-edges that are no part of a wall or choke: one that may be flipped, and one on a line. */
const FREE = -1;
const FIXED = -2;

export interface Subdivision extends Triangles {
  /** For each triangle, one of the base mesh that lies between the same walls and chokes. */
  readonly parents: Int32Array;
  /** The wall or choke of the base mesh that each half-edge is part of, or a negative number. */
  readonly sources: Int32Array;
}

/**
 * Adds lines to a copy of a mesh, and keeps it Delaunay. First come their ends, while the base triangles are whole
 * and easy to search. Then all portals but the chokes are released, and the ends are joined. A line that cannot be had
 * by flipping edges splits them, so no step can turn a triangle over, however the sums round.
 */
export class Overlay {
  private readonly points: number[];
  private corners: Int32Array;
  private twins: Int32Array;
  private sources: Int32Array;
  private parents: Int32Array;
  private edgeCount: number;
  /** The part of each parent in which the last point was found, where the next search begins. */
  private readonly recent: Int32Array;
  /** A half-edge that starts at each vertex. */
  private readonly outgoing: number[];
  private steps = 0;
  private readonly suspects: number[] = [];

  /** A point within `hair` of a vertex or an edge is put on it. */
  constructor(
    base: Triangles,
    private readonly hair: number,
  ) {
    this.points = Array.from(base.points);
    this.outgoing = new Array<number>(base.points.length / 2).fill(0);
    this.corners = base.corners.slice();
    this.twins = base.twins.slice();
    this.sources = base.corners.map((_, edge) => edge);
    this.edgeCount = base.corners.length;
    this.parents = this.sources.slice(0, this.edgeCount / 3);
    this.recent = this.parents.slice();
  }

  get result(): Subdivision {
    const { edgeCount } = this;
    return {
      points: Float64Array.from(this.points),
      corners: this.corners.slice(0, edgeCount),
      twins: this.twins.slice(0, edgeCount),
      sources: this.sources.slice(0, edgeCount),
      parents: this.parents.slice(0, edgeCount / 3),
    };
  }

  /** Adds a point of a base triangle, before `release`. Returns its vertex. */
  addPoint(parent: number, x: number, y: number): number {
    const edge = this.insert(parent, x, y);
    const vertex = this.corners[edge];
    this.restoreDelaunay();
    return vertex;
  }

  /** From now on, a half-edge may be flipped unless it is part of a wall or of a portal that `stays`. */
  *release(stays: Uint8Array): Sliced<void> {
    const { sources, twins, corners, parents, outgoing } = this;
    const isTouched = new Uint8Array(this.recent.length);
    for (let triangle = isTouched.length; triangle < this.edgeCount / 3; triangle++)
      isTouched[parents[triangle]] = 1;
    yield* inSlices(this.edgeCount, 0.02, (edge) => {
      outgoing[corners[edge]] = edge;
      if (twins[edge] === WALL || sources[edge] < 0 || stays[sources[edge]]) return;
      sources[edge] = FREE;
      if (isTouched[parents[triangleOf(edge)]]) this.suspects.push(edge);
    });
    const suspects = this.suspects.splice(0);
    yield* inSlices(suspects.length, 0.5, (index) => {
      this.suspects.push(suspects[index]);
      this.restoreDelaunay();
    });
  }

  /** Makes edges between two vertices that have no wall between them, after `release`. Returns how many steps it took. */
  join(from: number, to: number): number {
    this.steps = 0;
    if (!this.connect(this.outgoing[from], to) && !this.connect(this.outgoing[to], from)) {
      // Where two walls touch, a vertex has a fan on each side, and the one on record may be the wrong one.
      let edge = this.corners.indexOf(from);
      while (edge >= 0 && edge < this.edgeCount && !this.connect(edge, to))
        edge = this.corners.indexOf(from, edge + 1);
    }
    this.restoreDelaunay();
    return this.steps;
  }

  /** How far a point is on the inner side of a half-edge. */
  private depthOf(edge: number, x: number, y: number): number {
    const { points, corners } = this;
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    const dx = points[b] - points[a];
    const dy = points[b + 1] - points[a + 1];
    return (dx * (y - points[a + 1]) - dy * (x - points[a])) / hypot(dx, dy);
  }

  private locate(parent: number, x: number, y: number): number {
    let triangle = this.recent[parent];
    for (let steps = 0, tried = 0; tried < 3 && steps < this.edgeCount;) {
      // Varying the edge that is tried first keeps the walk from going round in circles.
      const edge = 3 * triangle + ((tried + (Math.imul(steps, 0x9e3779b1) >>> 20)) % 3);
      if (this.sources[edge] < 0 && this.depthOf(edge, x, y) < -this.hair / 2) {
        triangle = triangleOf(this.twins[edge]);
        tried = 0;
        steps++;
      } else tried++;
    }
    return (this.recent[parent] = triangle);
  }

  /** Returns a half-edge of the parent that starts at the point. */
  private insert(parent: number, x: number, y: number): number {
    const first = 3 * this.locate(parent, x, y);
    let nearest = first;
    let least = Infinity;
    let isInside = true;
    for (let edge = first; edge < first + 3; edge++) {
      isInside &&= this.depthOf(edge, x, y) > this.hair;
      const away = this.distanceTo(edge, this.shareOf(edge, x, y), x, y);
      if (away < least) [nearest, least] = [edge, away];
    }
    if (!isInside) return this.splitEdge(nearest, this.shareOf(nearest, x, y));
    const vertex = this.addVertex(x, y);
    const [a, b] = [this.corners[first], this.corners[first + 1]];
    const rest = this.splitSide(first, vertex);
    const third = this.addTriangle(parent);
    this.set(third, a, this.twins[first], this.sources[first]);
    this.set(third + 1, b, rest, FREE);
    this.set(third + 2, vertex, first, FREE);
    this.sources[first] = this.sources[rest] = FREE;
    this.suspects.push(third);
    return rest;
  }

  /** How far along a half-edge its nearest point to (x, y) is. */
  private shareOf(edge: number, x: number, y: number): number {
    const { points, corners } = this;
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    const dx = points[b] - points[a];
    const dy = points[b + 1] - points[a + 1];
    return clamp(((x - points[a]) * dx + (y - points[a + 1]) * dy) / (dx * dx + dy * dy), 0, 1);
  }

  private distanceTo(edge: number, share: number, x: number, y: number): number {
    const { points, corners } = this;
    const a = 2 * corners[edge];
    const b = 2 * corners[nextEdge(edge)];
    return hypot(lerp(points[a], points[b], share) - x, lerp(points[a + 1], points[b + 1], share) - y);
  }

  /** Makes edges from the start of a half-edge to a vertex, and fixes them. Returns false if a wall is in the way. */
  private connect(start: number, target: number): boolean {
    const { points, hair } = this;
    for (let out = start, budget = this.edgeCount; this.corners[out] !== target && budget > 0; budget--) {
      const x = points[2 * this.corners[out]];
      const y = points[2 * this.corners[out] + 1];
      const length = hypot(points[2 * target] - x, points[2 * target + 1] - y);
      const dx = (points[2 * target] - x) / length;
      const dy = (points[2 * target + 1] - y) / length;
      const aside = (edge: number): number =>
        (points[2 * this.corners[edge] + 1] - y) * dx - (points[2 * this.corners[edge]] - x) * dy;
      const isOnLine = (edge: number): boolean => {
        const along =
          (points[2 * this.corners[edge]] - x) * dx + (points[2 * this.corners[edge] + 1] - y) * dy;
        return (
          this.corners[edge] === target || (Math.abs(aside(edge)) <= hair && along > 0 && along < length)
        );
      };
      this.steps++;
      const fan = this.fanOf(out);
      const along = fan.find((edge) => isOnLine(nextEdge(edge)) || isOnLine(previousEdge(edge)));
      if (along !== undefined) {
        const isForward = isOnLine(nextEdge(along));
        this.fix(isForward ? along : previousEdge(along));
        out = isForward ? nextEdge(along) : previousEdge(along);
        continue;
      }
      const facing = fan.find((edge) => aside(nextEdge(edge)) < 0 && aside(previousEdge(edge)) > 0);
      if (facing === undefined || this.twins[nextEdge(facing)] === WALL) return false;
      const crossed = nextEdge(facing);
      if (this.sources[crossed] === FREE && this.canFlip(crossed)) {
        this.flip(crossed);
        out = facing;
        continue;
      }
      const from = this.corners[facing];
      out = this.splitEdge(crossed, aside(crossed) / (aside(crossed) - aside(nextEdge(crossed))));
      for (const edge of this.fanOf(out)) {
        if (this.corners[nextEdge(edge)] === from) this.fix(edge);
      }
    }
    return true;
  }

  /** The half-edges that start where this one does, from wall to wall. */
  private fanOf(start: number): number[] {
    const { twins } = this;
    const fan = [start];
    for (let edge = start; twins[previousEdge(edge)] !== WALL; fan.push(edge)) {
      edge = twins[previousEdge(edge)];
      if (edge === start) return fan;
    }
    for (let edge = start; twins[edge] !== WALL; fan.push(edge)) edge = nextEdge(twins[edge]);
    return fan;
  }

  private fix(edge: number): void {
    if (this.sources[edge] === FREE) this.sources[edge] = this.sources[this.twins[edge]] = FIXED;
  }

  /** Returns a half-edge on the same side that starts at the new vertex, or at an end if that is as good. */
  private splitEdge(edge: number, share: number): number {
    const { points } = this;
    const a = 2 * this.corners[edge];
    const b = 2 * this.corners[nextEdge(edge)];
    const length = hypot(points[b] - points[a], points[b + 1] - points[a + 1]);
    if (Math.min(share, 1 - share) * length <= this.hair) return share < 0.5 ? edge : nextEdge(edge);
    const vertex = this.addVertex(
      lerp(points[a], points[b], share),
      lerp(points[a + 1], points[b + 1], share),
    );
    const twin = this.twins[edge];
    const rest = this.splitSide(edge, vertex);
    if (twin === WALL) return rest;
    const twinRest = this.splitSide(twin, vertex);
    this.set(rest, vertex, twin, this.sources[edge]);
    this.set(twinRest, vertex, edge, this.sources[twin]);
    return rest;
  }

  /** Ends a half-edge at a vertex. Returns the half-edge for the rest of it, which has no twin yet. */
  private splitSide(edge: number, vertex: number): number {
    const following = nextEdge(edge);
    const rest = this.addTriangle(this.parents[triangleOf(edge)]);
    this.set(rest, vertex, WALL, this.sources[edge]);
    this.set(rest + 1, this.corners[following], this.twins[following], this.sources[following]);
    this.set(following, vertex, rest + 2, FREE);
    this.set(rest + 2, this.corners[previousEdge(edge)], following, FREE);
    this.suspects.push(rest + 1, previousEdge(edge), following);
    return rest;
  }

  private canFlip(edge: number): boolean {
    const { points, corners } = this;
    const apex = 2 * corners[previousEdge(edge)];
    const facing = 2 * corners[previousEdge(this.twins[edge])];
    const dx = points[facing] - points[apex];
    const dy = points[facing + 1] - points[apex + 1];
    const aside = (vertex: number): number =>
      dx * (points[2 * vertex + 1] - points[apex + 1]) - dy * (points[2 * vertex] - points[apex]);
    const margin = (this.hair / 2) * hypot(dx, dy);
    return aside(corners[edge]) < -margin && aside(corners[nextEdge(edge)]) > margin;
  }

  private flip(edge: number): void {
    const { corners, twins, sources } = this;
    const twin = twins[edge];
    const before = previousEdge(edge);
    const twinBefore = previousEdge(twin);
    this.set(edge, corners[twinBefore], twins[twinBefore], sources[twinBefore]);
    this.set(twin, corners[before], twins[before], sources[before]);
    this.set(before, corners[before], twinBefore, FREE);
    sources[twinBefore] = FREE;
    this.outgoing[corners[twinBefore]] = twinBefore;
    for (const side of [nextEdge(edge), nextEdge(twin)]) this.outgoing[corners[side]] = side;
    this.suspects.push(edge, twin, before, nextEdge(edge), nextEdge(twin));
  }

  private restoreDelaunay(): void {
    const { points, corners, twins, sources, suspects } = this;
    for (let edge = suspects.pop(); edge !== undefined; edge = suspects.pop()) {
      if (sources[edge] !== FREE) continue;
      const twin = twins[edge];
      const [apex, facing] = [corners[previousEdge(edge)], corners[previousEdge(twin)]];
      if (sideOfCircle(points, corners[edge], corners[twin], apex, facing) > 0 && this.canFlip(edge))
        this.flip(edge);
    }
  }

  private set(edge: number, corner: number, twin: number, source: number): void {
    this.corners[edge] = corner;
    this.outgoing[corner] = edge;
    this.twins[edge] = twin;
    this.sources[edge] = source;
    if (twin !== WALL) this.twins[twin] = edge;
  }

  private addVertex(x: number, y: number): number {
    return this.points.push(x, y) / 2 - 1;
  }

  private addTriangle(parent: number): number {
    if (this.edgeCount === this.corners.length) {
      this.corners = doubled(this.corners);
      this.twins = doubled(this.twins);
      this.sources = doubled(this.sources);
      this.parents = doubled(this.parents);
    }
    this.parents[this.edgeCount / 3] = parent;
    return (this.edgeCount += 3) - 3;
  }
}

function doubled(array: Int32Array): Int32Array {
  const grown = new Int32Array(2 * array.length);
  grown.set(array);
  return grown;
}
