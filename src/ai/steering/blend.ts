import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent, Behaviour } from './agent.ts';

export interface SteeringTerm {
  name: string;
  behaviour: Behaviour;
  weight: number;
  /** A term that leads the agent to its target keeps its weight there. The others fade, so that it can stop. */
  leads?: boolean;
}

const part: Vec2 = { x: 0, y: 0 };

/** The weighted sum of the terms, no faster than the agent's speed. `report` hears each term's share. */
export function blend(
  terms: readonly SteeringTerm[],
  agent: Agent,
  out: Vec2,
  report?: (name: string, x: number, y: number) => void,
): void {
  const isStopping = agent.stopsAtTarget && agent.targetVelocity.x === 0 && agent.targetVelocity.y === 0;
  const radiiLeft = hypot(agent.target.x - agent.x, agent.target.y - agent.y) / agent.radius;
  const fade = isStopping ? Math.min(1, (radiiLeft * radiiLeft) / 16) : 1;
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
