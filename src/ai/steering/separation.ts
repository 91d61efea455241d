import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import { type Agent, nudgeOf } from './agent.ts';
import { CLOSING_SECONDS } from './arrive.ts';

/** At its usual weight of a half, it evens out a rank as fast as `arrive` closes on it. */
const RANK_GAIN = 2 / CLOSING_SECONDS;
/** In top speeds. More would drown the other terms. */
const MOST_PRESSURE = 4;

/** Away from those inside the agent's personal space, and along its rank toward the side with more room. */
export function separation(agent: Agent, out: Vec2): void {
  keepApart(agent, out);
  const { rankPressure, speed } = agent;
  if (rankPressure.x === 0 && rankPressure.y === 0) return;
  // Far from the rank, `arrive` is held to the agent's speed. Scaling alike keeps their sum on a straight line.
  const closing = hypot(agent.target.x - agent.x, agent.target.y - agent.y) / CLOSING_SECONDS;
  const gain = Math.min(
    closing > speed ? (RANK_GAIN * speed) / closing : RANK_GAIN,
    (MOST_PRESSURE * speed) / hypot(rankPressure.x, rankPressure.y),
  );
  out.x += rankPressure.x * gain;
  out.y += rankPressure.y * gain;
}

function keepApart(agent: Agent, out: Vec2): void {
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
  const strength = nudgeOf(agent) * agent.looseness;
  out.x = x * strength;
  out.y = y * strength;
}
