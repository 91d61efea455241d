import { hypot } from '../../math/scalar.ts';
import { Scratch, type Vec2 } from '../../math/vector.ts';
import type { Agent, Behaviour } from './agent.ts';

export interface SteeringTerm {
  name: string;
  behaviour: Behaviour;
  weight: number;
  /** A term that leads the agent to its target keeps its weight there. The others fade, so that it can stop. */
  leads?: boolean;
}

const part = new Scratch();

/** From 1 on the way to 0 at a target where the agent is to stop, over the last four radii. */
export function fadeOf(agent: Agent): number {
  if (!agent.stopsAtTarget || agent.targetVelocity.x !== 0 || agent.targetVelocity.y !== 0) return 1;
  const radiiLeft = hypot(agent.target.x - agent.x, agent.target.y - agent.y) / agent.radius;
  return Math.min(1, (radiiLeft * radiiLeft) / 16);
}

/** The weighted sum of the terms, no faster than the agent's speed. `report` hears each term's share. */
export function blend(
  terms: readonly SteeringTerm[],
  agent: Agent,
  out: Vec2,
  report?: (name: string, x: number, y: number) => void,
): void {
  const fade = fadeOf(agent);
  let x = 0;
  let y = 0;
  for (const term of terms) {
    const weight = term.leads ? term.weight : term.weight * fade;
    part.x = part.y = 0;
    if (weight > 0) term.behaviour(agent, part);
    x += part.x * weight;
    y += part.y * weight;
    report?.(term.name, part.x * weight, part.y * weight);
  }
  const speed = hypot(x, y);
  if (!Number.isFinite(speed))
    throw new RangeError('A steering behaviour gave a velocity that is not a number');
  const share = speed > agent.speed ? agent.speed / speed : 1;
  out.x = x * share;
  out.y = y * share;
}
