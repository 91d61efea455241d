import { hypot } from '../../../math/scalar.ts';
import { distance, Scratch, type Vec2 } from '../../../math/vector.ts';
import { CLOSING_SECONDS } from '../../steering/arrive.ts';
import { fadeOf } from '../../steering/blend.ts';
import { driftOf, isChasing } from '../orders/follow.ts';
import { AT_SPOT, CALM_SPEED } from '../tuning.ts';
import type { MemberDecision } from './decision.ts';
import { findWayToSpot, isWayDirect } from './find-way.ts';
import { locateFromGoal } from './locate.ts';
import { Mode, setMode } from './mode.ts';
import { clearStall } from './progress.ts';
import { RankFinder } from './rank.ts';

const rank = new RankFinder();
const spot = new Scratch();

/** Off the corridor, a member walks straight to its rank or slot. Returns how far it has left. */
export function settle(decision: MemberDecision): number {
  const { field, row, agent, group, assignment } = decision;
  const { members } = field;
  const { spots, ranks, holders } = assignment.site!;
  const { target, rankPressure, targetVelocity } = agent;
  locateFromGoal(field, assignment.state.plan.corridor, row);
  const age = driftOf(field, group, targetVelocity);
  const driftX = targetVelocity.x * age;
  const driftY = targetVelocity.y * age;
  // A chaser has no speed to spare for flocking.
  if (isChasing(group)) agent.looseness = 0;

  rank.find(field, row, agent.x - driftX, agent.y - driftY, spots.xs, spots.ys, ranks, holders);
  target.x = rank.nearest.x + driftX;
  target.y = rank.nearest.y + driftY;
  rankPressure.x = rank.pressure.x;
  rankPressure.y = rank.pressure.y;
  // Places may be closer together than it likes, so flocking ends at the rank, and only the rank's pressure is left.
  agent.looseness *= fadeOf(agent);
  spot.x = members.spotX[row];
  spot.y = members.spotY[row];
  const gap = (members.gap[row] = hypot(spot.x + driftX - agent.x, spot.y + driftY - agent.y));
  if (gap >= AT_SPOT * agent.radius && !isWayDirect(decision, spot)) findWayToSpot(decision, assignment.site);
  return gap;
}

/** Call with the velocity that its steering asks for. A member on its slot is idle at once; one in a rank waits for the rest. */
export function takeSeat(decision: MemberDecision, velocity: Vec2): void {
  const { field, row, agent, group, assignment } = decision;
  const { members } = field;
  const { first, last } = assignment.site!.ranks;
  const isSlot = first[members.place[row]] === last[members.place[row]];
  const isThere = distance(agent, agent.target) < AT_SPOT * agent.radius;
  const isBalanced = isSlot || hypot(velocity.x, velocity.y) < CALM_SPEED * agent.radius;
  members.isCalm[row] = +(isThere && isBalanced && !isChasing(group));
  const isOnSpot = members.gap[row] < 2 * agent.radius && !isChasing(group);
  // With little separation, a member far from an even spacing may still be where its steering wants it.
  const wanted = Math.max(distance(agent, agent.target), 2 * CLOSING_SECONDS * hypot(velocity.x, velocity.y));
  if (!isSlot) members.gap[row] = Math.min(members.gap[row], wanted);
  if (members.isCalm[row] || (isThere && isChasing(group))) clearStall(field, row);
  if ((isSlot && members.isCalm[row]) || (isOnSpot && isInTheWay(decision))) setMode(field, row, Mode.Idle);
}

/** A rank that is evening out would close on one who must cross it, and cannot trade. Idle members step aside. */
function isInTheWay({
  field: { members, units },
  row,
  agent,
  neighbourRows,
  assignment,
}: MemberDecision): boolean {
  const { bandOfPlace } = assignment.layout;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const isAlike =
      units.group[other] === units.group[row] &&
      bandOfPlace[members.place[other]] === bandOfPlace[members.place[row]];
    if (
      !isAlike &&
      !units.idle[other] &&
      members.gap[other] > units.radius[other] &&
      units.team[other] === units.team[row]
    )
      return true;
  }
  return false;
}
