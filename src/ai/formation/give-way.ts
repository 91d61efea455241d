import { hypot } from '../../math/scalar.ts';
import { UnitState } from '../../world/unit-columns.ts';
import type { Agent } from '../steering/agent.ts';
import type { Field } from './field.ts';

/** Room that an idle unit leaves to one that passes, as a share of their two radii. */
const BERTH = 1.1;

/** Wakes the idle friends that stand in the agent's way, so that they step aside before it gets there. */
export function warnIdlers({ units }: Field, agent: Agent, neighbourRows: readonly number[]): void {
  const toTargetX = agent.target.x - agent.x;
  const toTargetY = agent.target.y - agent.y;
  const toTarget = hypot(toTargetX, toTargetY);
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    if (other.kind !== 'idle' || units.state[neighbourRows[at]] !== UnitState.Resting) continue;
    const ahead = (other.dx * toTargetX + other.dy * toTargetY) / toTarget;
    const aside = Math.abs(other.dy * toTargetX - other.dx * toTargetY) / toTarget;
    if (ahead > 0 && ahead < toTarget && aside < agent.radius + other.radius)
      units.state[neighbourRows[at]] = UnitState.Moving;
  }
}

/** Aims an idle agent out of the way of friends who are bearing down on it, and returns whether any are. */
export function stepAside(
  { units, members }: Field,
  row: number,
  agent: Agent,
  neighbourRows: readonly number[],
): boolean {
  const { homeX, homeY } = members;
  let isInTheWay = false;
  let x = homeX[row] - agent.x;
  let y = homeY[row] - agent.y;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    if (units.idle[other] || units.team[other] !== units.team[row]) continue;
    const speed = hypot(units.desiredX[other], units.desiredY[other]);
    const { dx, dy, radius } = agent.neighbours[at];
    const berth = BERTH * (agent.radius + radius);
    if (speed < units.topSpeed[other] / 4) continue;
    const wayX = units.desiredX[other] / speed;
    const wayY = units.desiredY[other] / speed;
    const ahead = -dx * wayX - dy * wayY;
    if (ahead < -berth / 2 || (members.homing[other] && ahead > members.left[other] + berth / 2)) continue;
    // It keeps to the side that it is on, and goes no nearer home than the passer allows.
    const side = dx * wayY - dy * wayX >= 0 ? 1 : -1;
    const shortfall = berth - side * ((y - dy) * wayX - (x - dx) * wayY);
    if (shortfall <= 0) continue;
    x -= wayY * side * shortfall;
    y += wayX * side * shortfall;
    isInTheWay = true;
  }
  agent.target.x = agent.x + x;
  agent.target.y = agent.y + y;
  return isInTheWay;
}
