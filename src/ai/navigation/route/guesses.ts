import { hypot } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { NONE } from './cells.ts';
import { POSTS } from './crossings.ts';
import type { Legs } from './legs.ts';
import type { Network } from './network.ts';

/** Overrating what is left by this much skips the many routes that are all but equal. */
const GREED = 1.04;

/** The heuristic: how far a post is from the goal at least, by straight line and by landmarks. */
export class Guesses {
  private readonly goalDistances: Float64Array;
  private goal!: Vec2;

  constructor(private readonly network: Network) {
    this.goalDistances = new Float64Array(network.landmarkCount);
  }

  aimAt(goal: Vec2, { firstDoor, lengths }: Legs): void {
    const { landmarks, landmarkCount, cells } = this.network;
    this.goal = goal;
    for (let landmark = 0; landmark < landmarkCount; landmark++) {
      let least = Infinity;
      for (let leg = 0; leg < 3; leg++) {
        const gate = cells.doorGates[firstDoor + leg];
        for (let post = 0; post < POSTS && gate !== NONE; post++) {
          const distance =
            landmarks[landmarkCount * (POSTS * gate + post) + landmark] + lengths[POSTS * leg + post];
          if (distance < least) least = distance;
        }
      }
      this.goalDistances[landmark] = least;
    }
  }

  from(post: number): number {
    const { landmarks, landmarkCount, crossings } = this.network;
    const { goalDistances, goal } = this;
    let bound = hypot(crossings.posts[2 * post] - goal.x, crossings.posts[2 * post + 1] - goal.y);
    for (let landmark = 0; landmark < landmarkCount; landmark++)
      bound = Math.max(bound, Math.abs(landmarks[landmarkCount * post + landmark] - goalDistances[landmark]));
    return GREED * bound;
  }
}
