import Delaunator from 'delaunator';
import { hypot } from '../../../math/scalar.ts';
import type { Segment } from '../../../math/segment.ts';
import { cos, sin, TAU } from '../../../math/trig.ts';
import type { Box, Vec2 } from '../../../math/vector.ts';
import { cornersOf, growBox } from '../../../world/terrain/shape.ts';
import { nextEdge } from '../../../world/terrain/triangulate.ts';
import { WALL_CLEARANCE } from '../../../world/unit-columns.ts';

/** Discs that stand still, as `x, y, radius` for each in turn. */
export type Discs = readonly number[];

/** A gap beside a disc must be this much wider than the walker, or it could not be found by steering. */
const SQUEEZE_ROOM = 1.04;
/** Points a radius apart make a gap between walls look up to this much wider than it is. */
const SAMPLING_ERROR = 1.04;
/** A disc over this many of the walker's radii is laid as a ring of smaller ones, since Delaunay knows only centres. */
const LARGE = 2;

export const NO_DISC = -1;

/** Whether the walker can cross an edge. `Rim` is wide enough, but leads out of the window. */
export const EdgeState = { Open: 1, Shut: 2, Rim: 3 } as const;

/** Triangles that a walker can get between. */
export interface FreeRegion {
  readonly area: number;
  /** It does not reach the window's rim, so nothing outside the window can be reached from it. */
  readonly isEnclosed: boolean;
}

/**
 * The ground in a window, for a walker of one radius, among walls and discs. Walls become rows of points, and
 * all are joined by a Delaunay triangulation, whose edges are then exactly the gaps. It has no cell size, and
 * costs a few microseconds a disc whatever the size of the map.
 */
export class DiscMesh {
  readonly coords: number[] = [];
  readonly radii: number[] = [];
  /** For each point, the index of its disc. */
  readonly discOf: number[] = [];
  readonly triangles: Uint32Array;
  readonly halfedges: Int32Array;
  /** For each edge. */
  readonly edgeStates: Uint8Array;
  /** For each triangle. */
  readonly regions: FreeRegion[];
  /** 1 or -1: the sign of every triangle's area. */
  readonly winding: number;
  /** For each point, a bit for each side of the window that it is too near to pass. */
  private readonly sides: number[] = [];

  constructor(
    readonly window: Box,
    discs: Discs,
    walls: readonly Segment[],
    readonly radius: number,
    private readonly fitsAt: (point: Vec2) => boolean,
  ) {
    let largest = 0;
    for (let at = 0; at < discs.length; at += 3) largest = Math.max(largest, discs[at + 2]);
    this.addFrame(growBox(window, 2 * largest + radius));
    for (let at = 0; at < discs.length; at += 3)
      this.addDisc(discs[at], discs[at + 1], discs[at + 2], at / 3);
    for (const wall of walls) this.addWall(wall);
    ({ triangles: this.triangles, halfedges: this.halfedges } = new Delaunator(
      new Float64Array(this.coords),
    ));
    this.edgeStates = new Uint8Array(this.triangles.length);
    for (let edge = 0; edge < this.edgeStates.length; edge++)
      this.edgeStates[edge] =
        (this.halfedges[edge] >= 0 && this.edgeStates[this.halfedges[edge]]) || this.measure(edge);
    this.regions = new Array(this.triangles.length / 3);
    for (let triangle = 0; triangle < this.regions.length; triangle++)
      if (!this.regions[triangle]) this.flood(triangle);
    // The frame is made of whole sides, so the triangle on any hull edge has an area.
    this.winding = Math.sign(this.areaOf((this.halfedges.indexOf(-1) / 3) | 0));
  }

  pointAt(point: number): Vec2 {
    return { x: this.coords[2 * point], y: this.coords[2 * point + 1] };
  }

  contains({ x, y }: Vec2): boolean {
    return x >= this.window.minX && x <= this.window.maxX && y >= this.window.minY && y <= this.window.maxY;
  }

  /** The triangle under a point of the window. */
  locate(point: Vec2, from: number = 0): number {
    let triangle = from;
    for (let steps = this.regions.length; steps > 0; steps--) {
      let edge = 3 * triangle;
      while (edge < 3 * triangle + 3 && this.sideOf(edge, point) * this.winding >= 0) edge++;
      if (edge === 3 * triangle + 3 || this.halfedges[edge] < 0) break;
      triangle = (this.halfedges[edge] / 3) | 0;
    }
    return triangle;
  }

  /** The free length of an edge. */
  gapOf(edge: number): number {
    const { coords, radii } = this;
    const a = this.triangles[edge];
    const b = this.triangles[nextEdge(edge)];
    return hypot(coords[2 * a] - coords[2 * b], coords[2 * a + 1] - coords[2 * b + 1]) - radii[a] - radii[b];
  }

  regionAt(point: Vec2): FreeRegion {
    return this.regions[this.locate(point)];
  }

  private flood(first: number): void {
    const region = { area: 0, isEnclosed: true };
    this.regions[first] = region;
    for (const stack = [first]; stack.length > 0;) {
      const triangle = stack.pop()!;
      region.area += Math.abs(this.areaOf(triangle));
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const next = (this.halfedges[edge] / 3) | 0;
        if (this.edgeStates[edge] === EdgeState.Rim) region.isEnclosed = false;
        if (this.edgeStates[edge] !== EdgeState.Open || this.regions[next]) continue;
        this.regions[next] = region;
        stack.push(next);
      }
    }
  }

  private measure(edge: number): number {
    const a = this.triangles[edge];
    const b = this.triangles[nextEdge(edge)];
    const widths = this.gapOf(edge) / (2 * this.radius);
    const isBetweenWalls = this.discOf[a] === NO_DISC && this.discOf[b] === NO_DISC;
    if (widths < (isBetweenWalls ? WALL_CLEARANCE * 0.995 : SQUEEZE_ROOM)) return EdgeState.Shut;
    if (this.sides[a] & this.sides[b] || this.halfedges[edge] < 0) return EdgeState.Rim;
    if (!isBetweenWalls || widths > SAMPLING_ERROR) return EdgeState.Open;
    const [p, q] = [this.pointAt(a), this.pointAt(b)];
    return this.fitsAt({ x: (p.x + q.x) / 2, y: (p.y + q.y) / 2 }) ? EdgeState.Open : EdgeState.Shut;
  }

  private areaOf(triangle: number): number {
    return this.sideOf(3 * triangle, this.pointAt(this.triangles[3 * triangle + 2])) / 2;
  }

  private sideOf(edge: number, { x, y }: Vec2): number {
    const { coords } = this;
    const a = 2 * this.triangles[edge];
    const b = 2 * this.triangles[nextEdge(edge)];
    return (coords[b] - coords[a]) * (y - coords[a + 1]) - (coords[b + 1] - coords[a + 1]) * (x - coords[a]);
  }

  private addFrame(frame: Box): void {
    cornersOf(frame).forEach(({ x, y }, at, corners) => {
      const next = corners[(at + 1) % 4];
      for (let part = 0; part < 1; part += 1 / 4)
        this.add(x + (next.x - x) * part, y + (next.y - y) * part, 0, NO_DISC);
    });
  }

  private addDisc(x: number, y: number, size: number, disc: number): void {
    this.add(x, y, size, disc);
    if (size <= LARGE * this.radius) return;
    const ring = size - this.radius;
    const count = Math.ceil((TAU * ring) / this.radius);
    for (let at = 0; at < count; at++)
      this.add(x + ring * cos((TAU * at) / count), y + ring * sin((TAU * at) / count), this.radius, disc);
  }

  private addWall({ ax, ay, bx, by }: Segment): void {
    const count = Math.ceil(hypot(bx - ax, by - ay) / this.radius);
    const point = { x: ax, y: ay };
    for (let at = 0; at < count; at++) {
      point.x = ax + ((bx - ax) * at) / count;
      point.y = ay + ((by - ay) * at) / count;
      if (this.contains(point)) this.add(point.x, point.y, 0, NO_DISC);
    }
  }

  private add(x: number, y: number, size: number, disc: number): void {
    const { minX, minY, maxX, maxY } = this.window;
    const rim = size + 3 * this.radius;
    this.coords.push(x, y);
    this.radii.push(size);
    this.discOf.push(disc);
    this.sides.push(
      +(x < minX + rim) | (+(x > maxX - rim) << 1) | (+(y < minY + rim) << 2) | (+(y > maxY - rim) << 3),
    );
  }
}
