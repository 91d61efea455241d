import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** Full speed toward a point that the agent is to pass. */
export function seek(agent: Agent, out: Vec2): void {
  if (agent.stopsAtTarget) return;
  const dx = agent.target.x - agent.x;
  const dy = agent.target.y - agent.y;
  const distance = hypot(dx, dy);
  if (distance === 0) return;
  out.x = (dx / distance) * agent.speed;
  out.y = (dy / distance) * agent.speed;
}
