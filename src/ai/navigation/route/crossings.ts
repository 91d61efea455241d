import { lerp } from '../../../math/scalar.ts';
import { segmentOf, triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { type Cells, Channel, NONE } from './cells.ts';
import { Funnel } from './funnel.ts';

/** Where on a gate a route may cross it, for costing. One point would misjudge routes through wide gates. */
const POST_SHARES = [0.001, 0.22, 0.5, 0.78, 0.999];
export const POSTS = POST_SHARES.length;

/** The next door of the same cell, round and round. */
export const nextDoor = (door: number): number => (door % 3 === 2 ? door - 2 : door + 1);
export const cellOfDoor = (door: number): number => (door / 3) | 0;

/** The exact length of the shortest way across each cell, from every post of a door to every post of another. */
export class Crossings {
  /** The x and y of each post, gate by gate. */
  readonly posts: Float64Array;
  /** See `indexOf`. */
  readonly lengths: Float32Array;

  constructor(
    private readonly mesh: Mesh,
    private readonly cells: Cells,
  ) {
    this.posts = new Float64Array(2 * POSTS * cells.gateCount);
    this.lengths = new Float32Array(cells.gateCount > 0 ? POSTS * POSTS * cells.doorEdges.length : 0);
  }

  /** Where the table between two doors of a cell starts. One table serves both ways: see `strideOf`. */
  indexOf(from: number, to: number): number {
    return POSTS * POSTS * (to === nextDoor(from) ? from : to);
  }

  /** How far apart, in the table between two doors, the entries for successive posts of the first are. */
  strideOf(door: number, other: number): number {
    return other === nextDoor(door) ? POSTS : 1;
  }

  *fill(): Sliced<void> {
    const { mesh, cells, posts, lengths } = this;
    const { doorEdges, doorGates, gateDoors } = cells;
    yield* inSlices(cells.gateCount, 0.2, (gate) => {
      const { ax, ay, bx, by } = segmentOf(mesh, doorEdges[gateDoors[2 * gate]]);
      for (let post = 0; post < POSTS; post++) {
        posts[2 * (POSTS * gate + post)] = lerp(ax, bx, POST_SHARES[post]);
        posts[2 * (POSTS * gate + post) + 1] = lerp(ay, by, POST_SHARES[post]);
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
      for (let row = 0; row < POSTS; row++) {
        const start = 2 * (POSTS * doorGates[from] + row);
        funnel.pull(posts[start], posts[start + 1], channel);
        for (let column = 0; column < POSTS; column++) {
          const end = 2 * (POSTS * doorGates[to] + column);
          lengths[table + POSTS * row + column] = funnel.lengthTo(posts[end], posts[end + 1]);
        }
      }
    });
  }
}
