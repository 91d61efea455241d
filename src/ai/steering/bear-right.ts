import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** The full sidestep comes when the traffic round the agent closes on it at this share of its own speed. */
const FULL_CLOSING = 0.25;

/** Drifts right while paths converge. When everyone does, a pile-up turns into a roundabout. */
export function bearRight(agent: Agent, out: Vec2): void {
  const toTarget = hypot(agent.target.x - agent.x, agent.target.y - agent.y);
  if (toTarget < agent.radius || agent.looseness === 0) return;
  const wayX = (agent.target.x - agent.x) / toTarget;
  const wayY = (agent.target.y - agent.y) / toTarget;
  let closing = 0;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.kind !== 'traffic') continue;
    const speed = hypot(other.vx, other.vy);
    if (speed === 0 || other.distance === 0) continue;
    const approach = (wayX - other.vx / speed) * other.dx + (wayY - other.vy / speed) * other.dy;
    closing += Math.max(0, approach / other.distance);
  }
  const sidestep = Math.min(1, closing / FULL_CLOSING) * agent.speed * agent.looseness;
  out.x = -wayY * sidestep;
  out.y = wayX * sidestep;
}
