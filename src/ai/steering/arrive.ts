import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** The agent aims to close the gap in this time. Much less, and it would overshoot between two decisions. */
export const CLOSING_SECONDS = 0.25;

/** Closes on a place, slowing as it nears, and then keeps pace with it. */
export function arrive(agent: Agent, out: Vec2): void {
  if (!agent.stopsAtTarget) return;
  const x = (agent.target.x - agent.x) / CLOSING_SECONDS + agent.targetVelocity.x;
  const y = (agent.target.y - agent.y) / CLOSING_SECONDS + agent.targetVelocity.y;
  const speed = hypot(x, y);
  const share = speed > agent.speed ? agent.speed / speed : 1;
  out.x = x * share;
  out.y = y * share;
}
