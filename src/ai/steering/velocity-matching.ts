import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** Toward the mean velocity of the mates in sight. */
export function velocityMatching(agent: Agent, out: Vec2): void {
  if (agent.looseness === 0) return;
  let x = 0;
  let y = 0;
  let mates = 0;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.kind !== 'mate') continue;
    x += other.vx;
    y += other.vy;
    mates++;
  }
  if (mates === 0) return;
  out.x = (x / mates - agent.vx) * agent.looseness;
  out.y = (y / mates - agent.vy) * agent.looseness;
}
