// There are no spots round a target that is on the move, so those behind must find their own way round their front.
import { distance } from '../../../math/vector.ts';
import type { Decision } from '../member/decision.ts';
import { AHEAD } from '../tuning.ts';
import { WAITING_GAP } from './tuning.ts';

/** Radii to the side that it aims. More would fill the flanks sooner, but make it weave. */
const VEER = 0.6;
/** Going aside at full speed counts as this many friends on the other side, so that it does not dither. */
const PERSISTENCE = 10;

/** Aims a chaser past the friends just ahead who are keeping pace with their targets, on the side that has fewer. */
export function overtake({ field: { members, units }, row, agent, neighbourRows }: Decision): void {
  if (units.turnRadius[row] > 0) return;
  const length = distance(agent, agent.target);
  const wayX = (agent.target.x - agent.x) / length;
  const wayY = (agent.target.y - agent.y) / length;
  const paceX = units.vx[units.target[row]];
  const paceY = units.vy[units.target[row]];
  // To step aside from one that is pressing toward it would be to let that through.
  if (paceX * wayX + paceY * wayY < 0) return;
  const close = (1 + WAITING_GAP) * agent.radius;
  let lean = 0;
  let isHeldUp = false;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const seen = agent.neighbours[at];
    const ahead = seen.dx * wayX + seen.dy * wayY;
    if (ahead <= 0 || !members.isToldInRange[other] || units.team[other] !== units.team[row]) continue;
    lean += (seen.dy * wayX - seen.dx * wayY) / seen.distance;
    isHeldUp ||= ahead > AHEAD * seen.distance && seen.distance - seen.radius < close;
  }
  if (!isHeldUp) return;
  agent.targetVelocity.x = paceX;
  agent.targetVelocity.y = paceY;
  const drift = ((agent.vy - paceY) * wayX - (agent.vx - paceX) * wayY) / agent.speed;
  const aside = (lean > PERSISTENCE * drift ? -VEER : VEER) * agent.radius;
  agent.target.x = agent.x - wayY * aside;
  agent.target.y = agent.y + wayX * aside;
  agent.stopsAtTarget = true;
}
