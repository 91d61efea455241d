import { hypot } from '../../math/scalar.ts';
import { IDLE_PRIORITY, UnitState } from '../../world/unit-columns.ts';
import type { Agent } from '../steering/agent.ts';
import { type Field, resetProgress, standHere, THINK_SECONDS } from './field.ts';
import { stepAside } from './give-way.ts';
import type { Guide } from './guide.ts';

/** A unit is at its place within this share of its radius. */
const AT_HOME = 0.04;
/** An idle unit that cannot get back for this many decisions stays where it is. */
const PATIENCE = Math.round(2.5 / THINK_SECONDS);
/** Far from home, its patience lasts this many times longer. */
const LONG_WALK = 20;
const MAKING_WAY_BONUS = 1000;

/** Aims a unit with no order out of its friends' way, or back home. Returns whether it may rest. */
export function aimIdler(
  field: Field,
  guide: Guide,
  row: number,
  agent: Agent,
  neighbourRows: readonly number[],
): boolean {
  const { units, members } = field;
  agent.looseness = 0;
  const isMakingWay = stepAside(field, row, agent, neighbourRows);
  const isPushed = units.borrowedPriority[row] > IDLE_PRIORITY / 2;
  // One that is being carried away from home is not failing to get there.
  const isCarried = agent.vx * units.desiredX[row] + agent.vy * units.desiredY[row] < 0;
  if (isMakingWay || isPushed || isCarried) resetProgress(field, row);
  if (isMakingWay) members.left[row] = hypot(members.homeX[row] - agent.x, members.homeY[row] - agent.y);
  else guide.aimHome(row, agent);
  // The further one has been pushed the more it may push in turn, so a shove spreads through a block.
  units.priority[row] =
    IDLE_PRIORITY + members.left[row] / agent.radius + (isMakingWay ? MAKING_WAY_BONUS : 0);

  let isInTraffic = isPushed;
  for (let at = 0; at < agent.neighbourCount; at++) isInTraffic ||= !units.idle[neighbourRows[at]];
  const fidgeting = members.left[row] < 2 * agent.radius ? LONG_WALK : 1;
  members.restless[row] = isInTraffic ? 0 : members.restless[row] + fidgeting;
  const isDone = !field.groups.get(units.group[row])?.isTravelling;
  if (isDone && !isInTraffic && field.neighbours.lists.wallCount[row] > 0)
    swapWithBlocker(field, row, agent, neighbourRows);
  // Two whose homes overlap would push each other off them for ever, so in the end each stays where it is.
  if (members.restless[row] > LONG_WALK * PATIENCE || members.stalled[row] > PATIENCE) {
    standHere(field, row);
    units.priority[row] = IDLE_PRIORITY - 1;
  }
  const isSlow = hypot(units.drivenX[row], units.drivenY[row]) < agent.speed / 4;
  return !isMakingWay && members.left[row] < AT_HOME * agent.radius && isSlow;
}

/** Those who come back into a passage in the wrong order cannot pass each other, so they take each other's homes. */
function swapWithBlocker(field: Field, row: number, agent: Agent, neighbourRows: readonly number[]): void {
  const { units, members } = field;
  const { homeX, homeY } = members;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const { dx, dy, distance, radius, kind } = agent.neighbours[at];
    const isAlike =
      kind === 'idle' &&
      radius === agent.radius &&
      units.group[other] === units.group[row] &&
      units.role[other] === units.role[row];
    if (!isAlike || members.holds[row] || members.holds[other] || distance > 2.1 * radius) continue;
    const isCrossed = dx * (homeX[row] - homeX[other]) + dy * (homeY[row] - homeY[other]) > distance * radius;
    const isSingleFile =
      field.ground.navMesh.clearance({ x: agent.x + dx / 2, y: agent.y + dy / 2 }, 2 * radius) < 2 * radius;
    if (!isCrossed || !isSingleFile) continue;
    [homeX[row], homeX[other]] = [homeX[other], homeX[row]];
    [homeY[row], homeY[other]] = [homeY[other], homeY[row]];

    units.state[other] = UnitState.Moving;
    resetProgress(field, row);
    resetProgress(field, other);
    return;
  }
}
