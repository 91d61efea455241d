import { hypot } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { NONE } from './cells.ts';
import { POSTS } from './crossings.ts';
import type { Legs } from './legs.ts';
import type { Network } from './network.ts';

/** Overrating what is left by this much skips the many routes that are all but equal. */
const GREED = 1.04;
/** With only a few chokes there is less to skip. On a surface mesh nothing is, so that bends come out truer. */
const FEW_CHOKES = 150;
const GREED_AMONG_FEW = 1.02;
/** A surface mesh has many landmarks, and each query uses only this many. */
const ACTIVE_ON_SURFACES = 4;

/** The heuristic: how far a post is from the goal at least, by straight line and by landmarks. */
export class Heuristic {
  /** From the goal to each landmark. */
  readonly goalDistances: Float64Array;
  private goal!: Vec2;
  /** The landmarks in use, the most telling first. */
  private readonly chosen: Int32Array;
  private readonly scores: Float64Array;
  private readonly greed: number = GREED;
  private readonly active: number;

  constructor(
    private readonly network: Network,
    isUneven: boolean,
  ) {
    this.chosen = new Int32Array(network.landmarkCount).map((_, landmark) => landmark);
    this.scores = new Float64Array(network.landmarkCount);
    if (network.cells.chokeCount < FEW_CHOKES) this.greed = isUneven ? 1 : GREED_AMONG_FEW;
    this.active = Math.min(network.landmarkCount, isUneven ? ACTIVE_ON_SURFACES : Infinity);
    this.goalDistances = new Float64Array(network.landmarkCount);
  }

  aimAt(goal: Vec2, legs: Legs): void {
    const { firstDoor, lengths } = legs;
    const { landmarks, landmarkCount, cells } = this.network;
    this.goal = goal;
    for (let leg = 0; leg < 3 && landmarkCount > 0; leg++) legs.measure(leg);
    for (let landmark = 0; landmark < landmarkCount; landmark++) {
      let least = Infinity;
      for (let leg = 0; leg < 3; leg++) {
        const choke = cells.doorChokes[firstDoor + leg];
        for (let post = 0; post < POSTS && choke !== NONE; post++) {
          const distance =
            landmarks[landmarkCount * (POSTS * choke + post) + landmark] + lengths[POSTS * leg + post];
          if (distance < least) least = distance;
        }
      }
      this.goalDistances[landmark] = least;
    }
  }

  /** Puts first the landmarks that set a post near the start furthest from the goal. */
  chooseFor(post: number): void {
    const { landmarks, landmarkCount } = this.network;
    const { chosen, scores, goalDistances } = this;
    if (this.active === landmarkCount) return;
    for (let landmark = 0; landmark < landmarkCount; landmark++) {
      const score = (scores[landmark] = Math.abs(
        landmarks[landmarkCount * post + landmark] - goalDistances[landmark],
      ));
      let at = landmark;
      for (; at > 0 && scores[chosen[at - 1]] < score; at--) chosen[at] = chosen[at - 1];
      chosen[at] = landmark;
    }
  }

  /** The least that a whole route can cost, given the cost to each post of a choke. */
  totalFrom(choke: number, costs: readonly number[]): number {
    const { landmarks, landmarkCount } = this.network;
    const { posts } = this.network.crossings;
    const { goalDistances, chosen, active, greed } = this;
    const { x, y } = this.goal;
    let total = Infinity;
    for (let index = 0, post = POSTS * choke; index < POSTS; index++, post++) {
      if (costs[index] === Infinity) continue;
      let bound = hypot(posts[2 * post] - x, posts[2 * post + 1] - y);
      for (let rank = 0; rank < active; rank++) {
        const landmark = chosen[rank];
        bound = Math.max(
          bound,
          Math.abs(landmarks[landmarkCount * post + landmark] - goalDistances[landmark]),
        );
      }
      total = Math.min(total, costs[index] + greed * bound);
    }
    return total;
  }
}
