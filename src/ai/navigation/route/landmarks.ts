import FlatQueue from 'flatqueue';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, SLICE_WORK, type Sliced } from '../slices.ts';
import { type Cells, NONE } from './cells.ts';
import { type Crossings, nextDoor, POST_SHARES, POSTS } from './crossings.ts';

/** To settle a choke, in rough microseconds. */
const CHOKE_WORK = 0.3;

/**
 * The distance from every post to each of a few landmarks, post by post. Two places are at least as far apart
 * as their distances to a landmark differ, which guides A* round bays and walls that a straight line ignores.
 * Each separate region has landmarks of its own, each as far as can be from those before.
 */
export function* measureLandmarks(
  mesh: Mesh,
  cells: Cells,
  crossings: Crossings,
  count: number,
): Sliced<Float32Array> {
  if (count === 0) return new Float32Array();
  const table = new Float32Array(count * POSTS * cells.chokeCount);
  const regions = new Int32Array(cells.chokeCount);
  const spans = new Float64Array(cells.chokeCount);
  yield* inSlices(cells.chokeCount, 0.15, (choke) => {
    const door = cells.chokeDoors[2 * choke];
    regions[choke] = mesh.regions.of(triangleOf(cells.doorEdges[door]), 0);
    spans[choke] = Math.min(crossings.alongChoke(door), crossings.alongChoke(cells.facing(door)));
  });
  const nearest = new Float64Array(cells.chokeCount).fill(Infinity);
  const spread = new Spread(cells, crossings, spans);
  for (let landmark = 0; landmark < count; landmark++) {
    const farthest = new Map<number, number>();
    yield* inSlices(cells.chokeCount, 0.02, (choke) => {
      const rival = farthest.get(regions[choke]);
      if (rival === undefined || nearest[choke] > nearest[rival]) farthest.set(regions[choke], choke);
    });
    spread.begin(farthest.values());
    for (let work = spread.advance(); work > 0; work = spread.advance()) yield work;
    yield* inSlices(cells.chokeCount, 0.02, (choke) => {
      for (let post = POSTS * choke; post < POSTS * (choke + 1); post++)
        table[count * post + landmark] = spread.distances[post];
      nearest[choke] = Math.min(nearest[choke], spread.distances[POSTS * choke]);
    });
  }
  return table;
}

/**
 * Dijkstra's algorithm over posts, from some to all. The queue holds whole chokes, so it is a fifth as busy. A choke comes
 * round again if a post of it has got nearer, and each time at least one more of its posts is final.
 */
class Spread {
  readonly distances: Float64Array;
  /** For each choke, a bit for each post that has got nearer since it was last passed on. */
  private readonly fresh: Uint8Array;
  /** The place that each choke has in the queue, or Infinity. */
  private readonly ranks: Float64Array;
  private readonly queue = new FlatQueue<number>();

  /** `spans` has the cost of going the length of each choke. */
  constructor(
    private readonly cells: Cells,
    private readonly crossings: Crossings,
    private readonly spans: Float64Array,
  ) {
    this.distances = new Float64Array(POSTS * cells.chokeCount);
    this.fresh = new Uint8Array(cells.chokeCount);
    this.ranks = new Float64Array(cells.chokeCount).fill(Infinity);
  }

  begin(chokes: Iterable<number>): void {
    this.distances.fill(Infinity);
    for (const choke of chokes) {
      this.fresh[choke] = 1;
      this.queue.push(choke, (this.distances[POSTS * choke] = this.ranks[choke] = 0));
    }
  }

  /** Does a slice of the work, and says how much that was. */
  advance(): number {
    const { queue, ranks } = this;
    let work = 0;
    while (queue.length > 0 && work < SLICE_WORK) {
      const rank = queue.peekValue();
      const choke = queue.pop()!;
      if (rank !== ranks[choke]) continue;
      ranks[choke] = Infinity;
      this.passOn(choke, this.spreadAlong(choke));
      work += CHOKE_WORK;
    }
    return work;
  }

  /** Without steps along a choke, a goal beside it would be a short cut, and the heuristic could be too high. */
  private spreadAlong(choke: number): number {
    const { distances } = this;
    const first = POSTS * choke;
    let fresh = this.fresh[choke];
    this.fresh[choke] = 0;
    for (let step = 1; step >= -1; step -= 2)
      for (let to = step > 0 ? 1 : POSTS - 2; to >= 0 && to < POSTS; to += step) {
        const distance =
          distances[first + to - step] +
          this.spans[choke] * step * (POST_SHARES[to] - POST_SHARES[to - step]);
        if (distance >= distances[first + to]) continue;
        distances[first + to] = distance;
        fresh |= 1 << to;
      }
    return fresh;
  }

  private passOn(choke: number, posts: number): void {
    const { cells, crossings, distances, fresh, ranks } = this;
    const { lengths } = crossings;
    for (let side = 0; side < 2; side++) {
      const from = cells.chokeDoors[2 * choke + side];
      for (let to = nextDoor(from); to !== from; to = nextDoor(to)) {
        const next = cells.doorChokes[to];
        if (next === NONE) continue;
        const table = crossings.indexOf(from, to);
        const rowStride = crossings.strideOf(from, to);
        const columnStride = crossings.strideOf(to, from);
        let rank = ranks[next];
        for (let row = 0; row < POSTS; row++) {
          if (!(posts & (1 << row))) continue;
          const here = distances[POSTS * choke + row];
          for (let column = 0, at = table + rowStride * row; column < POSTS; column++, at += columnStride) {
            const distance = here + lengths[at];
            if (distance >= distances[POSTS * next + column]) continue;
            distances[POSTS * next + column] = distance;
            fresh[next] |= 1 << column;
            if (distance < rank) rank = distance;
          }
        }
        if (rank < ranks[next]) this.queue.push(next, (ranks[next] = rank));
      }
    }
  }
}
