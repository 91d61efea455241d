import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from './agent.ts';

/** A meeting counts as head-on, and both bear right, until it is off centre by this share of two radii. */
const KEEP_RIGHT = 0.6;
const PASSING_ROOM = 1.15;

/** Sidesteps strangers with whom the agent would collide on its way to its target. */
export function avoidance(agent: Agent, out: Vec2): void {
  const toTargetX = agent.target.x - agent.x;
  const toTargetY = agent.target.y - agent.y;
  const toTarget = hypot(toTargetX, toTargetY);
  if (toTarget < agent.radius) return;
  const wayX = toTargetX / toTarget;
  const wayY = toTargetY / toTarget;

  let rightward = 0;
  let leftward = 0;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.kind === 'mate' || other.kind === 'idle') continue;
    const ahead = other.dx * wayX + other.dy * wayY;
    if (ahead <= 0 || (agent.stopsAtTarget && ahead > toTarget)) continue;
    const closingX = wayX * agent.speed - other.vx;
    const closingY = wayY * agent.speed - other.vy;
    const closing = hypot(closingX, closingY);
    if (closing === 0 || other.dx * closingX + other.dy * closingY <= 0) continue;
    const touching = agent.radius + other.radius;
    const passesOnRight = (other.dy * closingX - other.dx * closingY) / closing;
    if (Math.abs(passesOnRight) > touching * PASSING_ROOM) continue;

    const urgency = Math.min(1, closing / agent.speed) * Math.min(1, (touching * 1.5) / other.distance);
    const isOncoming = other.vx * wayX + other.vy * wayY < 0;
    if (passesOnRight <= (isOncoming ? KEEP_RIGHT * touching : 0)) rightward = Math.max(rightward, urgency);
    else leftward = Math.max(leftward, urgency);
  }
  const sidestep = (rightward >= leftward ? rightward : -leftward) * agent.speed;
  out.x = -wayY * sidestep;
  out.y = wayX * sidestep;
}
