import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** Away from mates and traffic inside the agent's personal space, and harder the closer they are. */
export function separation(agent: Agent, out: Vec2): void {
  const { neighbours, neighbourCount, personalSpace } = agent;
  if (agent.looseness === 0 || personalSpace === 0) return;
  let x = 0;
  let y = 0;
  for (let at = 0; at < neighbourCount; at++) {
    const other = neighbours[at];
    const gap = other.distance - agent.radius - other.radius;
    if (gap >= personalSpace || other.distance === 0 || other.kind === 'idle') continue;
    const push = Math.min(1, 1 - gap / personalSpace) / other.distance;
    x -= other.dx * push;
    y -= other.dy * push;
  }
  out.x = x * agent.speed * agent.looseness;
  out.y = y * agent.speed * agent.looseness;
}
