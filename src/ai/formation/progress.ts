import type { Agent } from '../steering/agent.ts';
import { type Field, THINK_SECONDS } from './field.ts';

const STALLED_DECISIONS = Math.round(1.2 / THINK_SECONDS);

/** Notes how far the member has `left`, and returns whether that has not fallen for some time. */
export function hasStalled({ members }: Field, row: number, agent: Agent, left: number): boolean {
  if (left < members.leastLeft[row] - agent.radius / 2) {
    members.leastLeft[row] = left;
    members.stalled[row] = 0;
  } else members.stalled[row]++;
  return members.stalled[row] > STALLED_DECISIONS;
}

/** Whether to look for another way: at once against a stander or alone at a wall, and later if in a queue at one. */
export function isStuck(field: Field, row: number, agent: Agent, left: number): boolean {
  if (!hasStalled(field, row, agent, left)) return false;
  let isInQueue = false;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.distance > 1.2 * (agent.radius + other.radius)) continue;
    if (other.kind === 'firm') return true;
    isInQueue = true;
  }
  const isPatient = isInQueue && field.members.stalled[row] < 3 * STALLED_DECISIONS;
  return !isPatient && field.neighbours.lists.wallCount[row] > 0;
}
