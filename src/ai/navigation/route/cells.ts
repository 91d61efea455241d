import { triangleOf, WALL } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';

export const NONE = -1;
/** A triangle with this many ways out is a junction. */
const JUNCTION = 3;

/** A list of portals to cross in turn, each as the half-edge of the triangle that is left. */
export class Channel {
  edges = new Int32Array(256);
  length = 0;

  push(edge: number): void {
    if (this.length === this.edges.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.edges);
      this.edges = grown;
    }
    this.edges[this.length++] = edge;
  }
}

/**
 * The mesh reduced to its choices. Dead ends are peeled off; what is left is junction triangles and the
 * corridors between them. Each corridor's narrowest portal is a choke point, and the chokes cut the mesh into cells.
 * A cell is a tree of triangles, so there is just one way between any two of them and no search is needed.
 * A triangle on a border between surfaces counts as a junction, so the pace is even within a cell.
 * A door is one side of a choke: cell `c` has doors `3c` to `3c + 2`, not all of which need exist.
 */
export class Cells {
  readonly cellOf: Int32Array;
  /** Whether a triangle is on a loop or between loops, as opposed to in a dead end. */
  readonly isThrough: Uint8Array;
  /** The half-edge by which each door leaves its cell, or `NONE`. */
  doorEdges = new Int32Array();
  doorChokes = new Int32Array();
  /** The two doors of each choke in turn. */
  chokeDoors = new Int32Array();
  chokeCount = 0;
  /** The half-edge that leads toward the root of the cell. */
  private readonly exits: Int32Array;
  /** The triangle beyond it. */
  private readonly parents: Int32Array;
  private readonly depths: Int32Array;
  private readonly descent = new Channel();

  constructor(private readonly mesh: Mesh) {
    const count = mesh.corners.length / 3;
    this.cellOf = new Int32Array(count).fill(NONE);
    this.isThrough = new Uint8Array(count).fill(1);
    this.exits = new Int32Array(count);
    this.parents = new Int32Array(count);
    this.depths = new Int32Array(count);
  }

  /** The pace of the cell that a door belongs to, which must exist. */
  paceAt(door: number): number {
    const { paces } = this.mesh;
    return paces ? paces[triangleOf(this.doorEdges[door])] : 1;
  }

  /** The door on the other side of the same choke. */
  facing(door: number): number {
    const choke = this.doorChokes[door];
    return this.chokeDoors[2 * choke] + this.chokeDoors[2 * choke + 1] - door;
  }

  /** Adds the portals from one triangle to another of the same cell. */
  extend(channel: Channel, from: number, to: number): void {
    const { exits, parents, depths, descent } = this;
    const { twins } = this.mesh;
    let near = from;
    let far = to;
    descent.length = 0;
    while (near !== far) {
      if (depths[near] >= depths[far]) {
        channel.push(exits[near]);
        near = parents[near];
      } else {
        descent.push(twins[exits[far]]);
        far = parents[far];
      }
    }
    for (let index = descent.length - 1; index >= 0; index--) channel.push(descent.edges[index]);
  }

  /** Adds the portals from a triangle to the mouth of its dead end, if it is in one. Returns the triangle there. */
  leaveDeadEnd(channel: Channel, from: number): number {
    const { exits, isThrough } = this;
    let triangle = from;
    for (; !isThrough[triangle]; triangle = this.parents[triangle]) channel.push(exits[triangle]);
    return triangle;
  }

  /** Adds the portals from a triangle out through a door of its cell. */
  extendThrough(channel: Channel, from: number, door: number): void {
    this.extend(channel, from, triangleOf(this.doorEdges[door]));
    channel.push(this.doorEdges[door]);
  }

  *fill(): Sliced<void> {
    const { twins, paces } = this.mesh;
    const count = this.cellOf.length;
    const ways = new Uint8Array(count);
    yield* inSlices(twins.length, 0.01, (edge) => {
      if (twins[edge] === WALL) return;
      const isBorder = paces && paces[triangleOf(edge)] !== paces[triangleOf(twins[edge])];
      ways[triangleOf(edge)] += isBorder ? JUNCTION : 1;
    });
    yield* inSlices(count, 0.04, (triangle) => this.peel(triangle, ways));

    const chokes = new Int32Array(twins.length).fill(NONE);
    const walked = new Uint8Array(twins.length);
    const roots: number[] = [];
    const walkFrom = (root: number): void => {
      roots.push(root);
      for (let edge = 3 * root; edge < 3 * root + 3; edge++)
        if (this.leadsThrough(edge) && !walked[edge]) this.placeChoke(edge, ways, walked, chokes);
    };
    yield* inSlices(count, 0.03, (triangle) => {
      if (ways[triangle] >= JUNCTION) walkFrom(triangle);
    });
    // What is left has no junction: a ring round a single island, or the last triangle of a tree.
    yield* inSlices(count, 0.01, (triangle) => {
      const edge = 3 * triangle;
      if (this.isThrough[triangle] && !(walked[edge] || walked[edge + 1] || walked[edge + 2]))
        walkFrom(triangle);
    });
    this.doorEdges = new Int32Array(3 * roots.length).fill(NONE);
    this.doorChokes = this.doorEdges.slice();
    this.chokeDoors = new Int32Array(2 * this.chokeCount).fill(NONE);
    yield* inSlices(roots.length, (0.05 * count) / roots.length, (cell) =>
      this.grow(cell, roots[cell], chokes),
    );
  }

  private leadsThrough(edge: number): boolean {
    const twin = this.mesh.twins[edge];
    return twin !== WALL && this.isThrough[triangleOf(twin)] === 1;
  }

  private peel(first: number, ways: Uint8Array): void {
    for (let triangle = first; ways[triangle] === 1;) {
      let edge = 3 * triangle;
      while (!this.leadsThrough(edge)) edge++;
      ways[triangle] = 0;
      this.isThrough[triangle] = 0;
      triangle = triangleOf(this.mesh.twins[edge]);
      ways[triangle]--;
    }
  }

  private placeChoke(first: number, ways: Uint8Array, walked: Uint8Array, chokes: Int32Array): void {
    const { twins, widths } = this.mesh;
    let narrowest = first;
    for (let edge = first; ;) {
      const entry = twins[edge];
      const triangle = triangleOf(entry);
      walked[edge] = walked[entry] = 1;
      if (widths[edge] < widths[narrowest]) narrowest = edge;
      if (ways[triangle] >= JUNCTION || triangle === triangleOf(first)) break;
      for (edge = 3 * triangle; edge === entry || !this.leadsThrough(edge);) edge++;
    }
    chokes[narrowest] = chokes[twins[narrowest]] = this.chokeCount++;
  }

  private grow(cell: number, root: number, chokes: Int32Array): void {
    const { twins } = this.mesh;
    const { cellOf, exits, depths, doorEdges, doorChokes, chokeDoors } = this;
    const waiting = [root];
    let door = 3 * cell;
    cellOf[root] = cell;
    while (waiting.length > 0) {
      const triangle = waiting.pop()!;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const choke = chokes[edge];
        const neighbour = triangleOf(twins[edge]);
        if (choke !== NONE) {
          chokeDoors[chokeDoors[2 * choke] === NONE ? 2 * choke : 2 * choke + 1] = door;
          doorEdges[door] = edge;
          doorChokes[door++] = choke;
        } else if (twins[edge] !== WALL && cellOf[neighbour] === NONE) {
          cellOf[neighbour] = cell;
          exits[neighbour] = twins[edge];
          this.parents[neighbour] = triangle;
          depths[neighbour] = depths[triangle] + 1;
          waiting.push(neighbour);
        }
      }
    }
  }
}
