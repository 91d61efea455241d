import type { Vec2 } from '../../math/vector.ts';
import { type Agent, nudgeOf } from './agent.ts';

/** Toward the middle of the mates in sight. */
export function cohesion(agent: Agent, out: Vec2): void {
  if (agent.looseness === 0) return;
  let x = 0;
  let y = 0;
  let distances = 0;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.kind !== 'mate') continue;
    x += other.dx;
    y += other.dy;
    distances += other.distance;
  }
  if (distances === 0) return;
  out.x = (x / distances) * nudgeOf(agent) * agent.looseness;
  out.y = (y / distances) * nudgeOf(agent) * agent.looseness;
}
