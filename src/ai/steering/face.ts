import { square } from '../../math/scalar.ts';
import { atan2 } from '../../math/trig.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** Below this share of its speed a unit shuffles into place without turning. */
const SHUFFLE = 0.35;

/** The heading to turn to: the way that the agent is going, or `facing` when it has all but stopped. */
export function face(agent: Agent, velocity: Vec2, facing: number): number {
  const walks = square(velocity.x) + square(velocity.y) > square(SHUFFLE * agent.speed);
  return walks ? atan2(velocity.y, velocity.x) : facing;
}
