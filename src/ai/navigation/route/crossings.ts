import { hypot, lerp } from '../../../math/scalar.ts';
import { edgeSegment, triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { type Cells, Channel, NONE } from './cells.ts';
import { Funnel } from './funnel.ts';

/** Where on a choke a route may cross it, for costing. One point would misjudge routes through wide chokes. */
export const POSTS = 5;
export const POST_SHARES = [0.001, 0.22, 0.5, 0.78, 0.999];

/** The next door of the same cell, round and round. */
export const nextDoor = (door: number): number => (door % 3 === 2 ? door - 2 : door + 1);
export const cellOfDoor = (door: number): number => (door / 3) | 0;

/** The exact cost of the best way across each cell, from every post of a door to every post of another. */
export class Crossings {
  /** The x and y of each post, choke by choke. */
  readonly posts: Float64Array;
  /** See `indexOf`. */
  readonly lengths: Float32Array;

  constructor(
    private readonly mesh: Mesh,
    private readonly cells: Cells,
  ) {
    this.posts = new Float64Array(2 * POSTS * cells.chokeCount);
    this.lengths = new Float32Array(cells.chokeCount > 0 ? POSTS * POSTS * cells.doorEdges.length : 0);
  }

  /** Where the table between two doors of a cell starts. One table serves both ways: see `strideOf`. */
  indexOf(from: number, to: number): number {
    return POSTS * POSTS * (to === nextDoor(from) ? from : to);
  }

  /** How far apart, in the table between two doors, the entries for successive posts of the first are. */
  strideOf(door: number, other: number): number {
    return other === nextDoor(door) ? POSTS : 1;
  }

  /** From a post of one door to a post of another of the same cell, or of the same door. */
  between(from: number, fromPost: number, to: number, toPost: number): number {
    if (from === to) return this.alongChoke(from) * Math.abs(POST_SHARES[toPost] - POST_SHARES[fromPost]);
    return this.lengths[
      this.indexOf(from, to) + this.strideOf(from, to) * fromPost + this.strideOf(to, from) * toPost
    ];
  }

  /** The cost of going the length of a choke on the side of one of its doors. */
  alongChoke(door: number): number {
    const { ax, ay, bx, by } = edgeSegment(this.mesh, this.cells.doorEdges[door]);
    return this.cells.paceAt(door) * hypot(bx - ax, by - ay);
  }

  *fill(): Sliced<void> {
    const { mesh, cells, posts, lengths } = this;
    const { doorEdges, doorChokes, chokeDoors } = cells;
    yield* inSlices(cells.chokeCount, 0.2, (choke) => {
      const { ax, ay, bx, by } = edgeSegment(mesh, doorEdges[chokeDoors[2 * choke]]);
      for (let post = 0; post < POSTS; post++) {
        posts[2 * (POSTS * choke + post)] = lerp(ax, bx, POST_SHARES[post]);
        posts[2 * (POSTS * choke + post) + 1] = lerp(ay, by, POST_SHARES[post]);
      }
    });

    const channel = new Channel();
    const funnel = new Funnel(mesh);
    const workEach = 1 + (0.15 * cells.cellOf.length) / doorEdges.length;
    yield* inSlices(doorEdges.length, workEach, (from) => {
      const to = nextDoor(from);
      if (doorEdges[from] === NONE || doorEdges[to] === NONE) return;
      channel.length = 0;
      cells.extendThrough(channel, triangleOf(doorEdges[from]), to);
      const table = this.indexOf(from, to);
      const pace = cells.paceAt(from);
      for (let row = 0; row < POSTS; row++) {
        const start = 2 * (POSTS * doorChokes[from] + row);
        funnel.pull(posts[start], posts[start + 1], channel);
        for (let column = 0; column < POSTS; column++) {
          const end = 2 * (POSTS * doorChokes[to] + column);
          lengths[table + POSTS * row + column] = pace * funnel.lengthTo(posts[end], posts[end + 1]);
        }
      }
    });
  }
}
