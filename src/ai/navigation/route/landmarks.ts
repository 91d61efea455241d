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
  const postCount = POSTS * cells.gateCount;
  const table = new Float32Array(count * postCount);
  const nearest = new Float64Array(postCount).fill(Infinity);
  const regions = Int32Array.from({ length: cells.gateCount }, (_, gate) =>
    mesh.regions.of(triangleOf(cells.doorEdges[cells.gateDoors[2 * gate]]), 0),
  );
  const spread = new Spread(cells, crossings);
  for (let landmark = 0; landmark < count; landmark++) {
    const farthest = new Map<number, number>();
    yield* inSlices(cells.gateCount, 0.05, (gate) => {
      const rival = farthest.get(regions[gate]);
      if (rival === undefined || nearest[POSTS * gate] > nearest[rival])
        farthest.set(regions[gate], POSTS * gate);
    });
    spread.begin(farthest.values());
    yield* inSlices(postCount, 0.3, () => spread.settleNext());
    yield* inSlices(postCount, 0.01, (post) => {
      table[count * post + landmark] = spread.distances[post];
      nearest[post] = Math.min(nearest[post], spread.distances[post]);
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

  begin(sources: Iterable<number>): void {
    this.distances.fill(Infinity);
    for (const post of sources) this.lower(post, 0);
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
        const row = crossings.indexOf(from, to) + POSTS * (post - POSTS * gate);
        const first = POSTS * cells.doorGates[to];
        for (let column = 0; column < POSTS; column++) {
          const distance = here + lengths[row + column];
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
