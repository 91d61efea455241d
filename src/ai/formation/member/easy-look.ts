import { clamp } from '../../../math/scalar.ts';
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { factorAlong, sampleAt, Station, withinWalk } from '../plan/corridor.ts';
import type { Corridor } from '../plan/plan.ts';
import { SLOWER, THINK_SECONDS } from '../tuning.ts';
import type { MemberDecision } from './decision.ts';

/** A chord may take this many times as long as the corridor that it cuts. */
const TOLERANCE = 1.02;
/** A member aims this much further than it looks, at most. */
const OVERREACH = 1.25;
const SHORTENING = 0.6;
/** Radii to the right at which a member looks for quicker ground, nearest first. */
const SIDESTEPS = [0.4, -0.4, 0.8, -0.8, 1.6, -1.6];
/** Radii. A member that is no further than this into slow ground beside the way is only brushing it. */
const BRUSHING = 2;

const station = new Station();
const aim: Vec2 = { x: NaN, y: NaN };

/** Aiming ahead cuts corners. This is how far a member may look without cutting one through slower ground. */
export function easyLook({ field, row, agent, assignment, look }: MemberDecision): number {
  const { corridor } = assignment.state.plan;
  const { navMesh } = groundOf(field, row);
  const along = field.members.along[row];
  const first = sampleAt(corridor, along);
  const shortest = Math.max(1.5 * agent.radius, 2 * THINK_SECONDS * agent.speed);
  for (let reach = look; reach > shortest; reach *= SHORTENING) {
    const until = Math.min(corridor.length, withinWalk(corridor, along, along + OVERREACH * reach));
    const last = sampleAt(corridor, until);
    let slowness = 0;
    for (let at = first; at <= last; at++) slowness += 1 / corridor.factor[at] / (last + 1 - first);
    station.moveTo(corridor, until);
    station.offset(clamp(field.members.across[row], station.low, station.high), 0, aim);
    const allowed = TOLERANCE * slowness * Math.max(until - along, distance(agent, aim));
    const cost = navMesh.costAlong(agent, aim);
    // A wall in the way is seen to by whoever aims, and creeping up on it would not help.
    if (cost <= allowed || cost === Infinity) return reach;
  }
  return Math.min(look, shortest);
}

/** Even the shortest look clips a sharp corner. A member that is about to, or has, steps aside onto the quicker ground. */
export function skirtSlowGround({ field, row, agent, assignment }: MemberDecision): void {
  const { corridor } = assignment.state.plan;
  const { factorAt } = groundOf(field, row);
  const along = field.members.along[row];
  const least = SLOWER * Math.min(factorAlong(corridor, along), factorAlong(corridor, along + corridor.step));
  const apart = distance(agent, agent.target) || 1;
  const wayX = (agent.target.x - agent.x) / apart;
  const wayY = (agent.target.y - agent.y) / apart;
  const ahead = 2 * THINK_SECONDS * agent.speed;
  const x = agent.x + wayX * ahead;
  const y = agent.y + wayY * ahead;
  const factor = factorAt(x, y);
  if (factor === 0 || factor >= least) return;
  for (const radii of SIDESTEPS) {
    const right = radii * agent.radius;
    if (factorAt(x - wayY * right, y + wayX * right) < least) continue;
    agent.target.x = x - wayY * right;
    agent.target.y = y + wayX * right;
    return;
  }
}

/** The factor by which a member holds its shape back. One that only brushes slow ground gets out sooner if the rest go on. */
export function paceFactorOf(field: Field, corridor: Corridor, row: number): number {
  const { units, members } = field;
  if (corridor.factor.length === 0) return units.factor[row];
  const own = positionOf(field, row);
  station.moveTo(corridor, members.along[row]).offset(clamp(0, station.low, station.high), 0, aim);
  const { x, y } = between(own, aim, Math.min(1, (BRUSHING * units.radius[row]) / distance(own, aim)));
  return Math.max(units.factor[row], groundOf(field, row).factorAt(x, y));
}
