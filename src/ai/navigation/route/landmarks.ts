import { hypot } from '../../../math/scalar.ts';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { inSlices, type Sliced } from '../slices.ts';
import { type Cells, NONE } from './cells.ts';
import { type Crossings, nextDoor, POSTS } from './crossings.ts';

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
  const postCount = POSTS * cells.gateCount;
  const table = new Float32Array(count * postCount);
  const nearest = new Float64Array(cells.gateCount).fill(Infinity);
  const spread = new Spread(cells, crossings);
  for (let landmark = 0; landmark < count; landmark++) {
    const farthest = new Map<number, number>();
    yield* inSlices(cells.gateCount, 0.05, (gate) => {
      const region = mesh.regions.of(triangleOf(cells.doorEdges[cells.gateDoors[2 * gate]]), 0);
      const rival = farthest.get(region);
      if (rival === undefined || nearest[gate] > nearest[rival]) farthest.set(region, gate);
    });
    spread.begin(farthest.values());
    yield* inSlices(postCount, 0.3, () => spread.settleNext());
    yield* inSlices(cells.gateCount, 0.05, (gate) => {
      for (let post = POSTS * gate; post < POSTS * (gate + 1); post++)
        table[count * post + landmark] = spread.distances[post];
      nearest[gate] = Math.min(nearest[gate], spread.distances[POSTS * gate]);
    });
  }
  return table;
}

/** Dijkstra's algorithm over posts, from some to all. */
class Spread {
  readonly distances: Float64Array;
  private readonly heap: Int32Array;
  private readonly places: Int32Array;
  private size = 0;

  constructor(
    private readonly cells: Cells,
    private readonly crossings: Crossings,
  ) {
    this.distances = new Float64Array(POSTS * cells.gateCount);
    this.heap = new Int32Array(this.distances.length);
    this.places = new Int32Array(this.distances.length);
  }

  begin(gates: Iterable<number>): void {
    this.distances.fill(Infinity);
    for (const gate of gates) this.lower(POSTS * gate, 0);
  }

  settleNext(): void {
    const { cells, crossings, distances } = this;
    const post = this.pop();
    const here = distances[post];
    const gate = (post / POSTS) | 0;
    // Without steps along a gate, a goal beside it would be a short cut, and guesses could be too high.
    const { posts, lengths } = crossings;
    for (
      let other = Math.max(post - 1, POSTS * gate);
      other <= post + 1 && other < POSTS * (gate + 1);
      other++
    ) {
      const distance =
        here + hypot(posts[2 * other] - posts[2 * post], posts[2 * other + 1] - posts[2 * post + 1]);
      if (distance < distances[other]) this.lower(other, distance);
    }
    for (let side = 0; side < 2; side++) {
      const from = cells.gateDoors[2 * gate + side];
      for (let to = nextDoor(from); to !== from; to = nextDoor(to)) {
        if (cells.doorGates[to] === NONE) continue;
        const row = crossings.indexOf(from, to) + crossings.strideOf(from, to) * (post - POSTS * gate);
        const stride = crossings.strideOf(to, from);
        const first = POSTS * cells.doorGates[to];
        for (let column = 0; column < POSTS; column++) {
          const distance = here + lengths[row + stride * column];
          if (distance < distances[first + column]) this.lower(first + column, distance);
        }
      }
    }
  }

  private lower(post: number, distance: number): void {
    const { heap, places, distances } = this;
    let place = distances[post] === Infinity ? this.size++ : places[post];
    distances[post] = distance;
    for (; place > 0 && distances[heap[(place - 1) >> 1]] > distance; place = (place - 1) >> 1)
      places[(heap[place] = heap[(place - 1) >> 1])] = place;
    places[(heap[place] = post)] = place;
  }

  private pop(): number {
    const { heap, places, distances } = this;
    const first = heap[0];
    const last = heap[--this.size];
    let place = 0;
    for (let child = 1; child < this.size; place = child, child = 2 * child + 1) {
      if (child + 1 < this.size && distances[heap[child + 1]] < distances[heap[child]]) child++;
      if (distances[heap[child]] >= distances[last]) break;
      places[(heap[place] = heap[child])] = place;
    }
    places[(heap[place] = last)] = place;
    return first;
  }
}
