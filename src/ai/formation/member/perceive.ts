import { hypot } from '../../../math/scalar.ts';
import { standsFirm, UnitState } from '../../../world/unit-columns.ts';
import type { Assignment } from '../group/group.ts';
import { offerTrade } from '../group/places.ts';
import type { Decision } from './decision.ts';

/** Fills in the agent, trades places within `trading` on the way, and returns whether it sees only mates. */
export function perceive(decision: Decision, trading: Assignment | undefined): boolean {
  const { field, row, agent, neighbourRows } = decision;
  const { units, neighbours } = field;
  const { x, y, vx, vy, radius, state, idle, group, target } = units;
  agent.id = units.id[row];
  agent.x = x[row];
  agent.y = y[row];
  agent.vx = vx[row];
  agent.vy = vy[row];
  agent.radius = agent.personalSpace = radius[row];
  agent.speed = units.topSpeed[row];
  agent.targetVelocity.x = agent.targetVelocity.y = agent.rankPressure.x = agent.rankPressure.y = 0;
  agent.stopsAtTarget = true;
  agent.looseness = 1;
  decision.seesFirm = false;

  const listed = neighbours.unitsFor(row);
  const first = neighbours.lists.firstUnit[row];
  // On its way to its place, it must get round those with whom it cannot trade.
  const { place, gap, cohort, fights } = field.members;
  const bands =
    trading && trading.layout.bands.length > 1 && gap[row] > 3 * radius[row]
      ? trading.layout.bandOfPlace
      : undefined;
  let count = 0;
  let mates = 0;
  for (let at = first, end = first + neighbours.lists.unitCount[row]; at < end; at++) {
    const other = listed[at];
    if (state[other] === UnitState.Gone) continue;
    const isOwn = group[other] === group[row];
    // A chaser keeps pace with every sidestep, and so would herd its target far off its way.
    if (!isOwn && target[other] === row && !idle[other] && !fights[row]) continue;
    const seen = (agent.neighbours[count] ??= {
      dx: 0,
      dy: 0,
      distance: 0,
      vx: 0,
      vy: 0,
      radius: 0,
      kind: 'idle',
    });
    neighbourRows[count++] = other;
    seen.dx = x[other] - agent.x;
    seen.dy = y[other] - agent.y;
    seen.distance = hypot(seen.dx, seen.dy);
    seen.vx = vx[other];
    seen.vy = vy[other];
    seen.radius = radius[other];
    if (idle[other]) seen.kind = standsFirm(units, other, row) ? 'firm' : 'idle';
    else seen.kind = isOwn && !(bands && bands[place[other]] !== bands[place[row]]) ? 'mate' : 'traffic';
    if (seen.kind === 'mate') mates++;
    else if (seen.kind === 'firm') decision.seesFirm = true;
    if (trading && isOwn && cohort[other] === cohort[row]) offerTrade(field, trading, row, other);
  }
  agent.neighbourCount = count;
  return mates === count;
}

export function rememberAim({ field: { members }, row, agent }: Decision): void {
  members.aimX[row] = agent.target.x;
  members.aimY[row] = agent.target.y;
  members.aimVx[row] = agent.targetVelocity.x;
  members.aimVy[row] = agent.targetVelocity.y;
  members.aimPressX[row] = agent.rankPressure.x;
  members.aimPressY[row] = agent.rankPressure.y;
  members.aimStops[row] = +agent.stopsAtTarget;
  members.aimSpeed[row] = agent.speed;
  members.aimLooseness[row] = agent.looseness;
  members.aimSpace[row] = agent.personalSpace;
}

export function recallAim({ field: { members }, row, agent }: Decision): void {
  agent.target.x = members.aimX[row];
  agent.target.y = members.aimY[row];
  agent.targetVelocity.x = members.aimVx[row];
  agent.targetVelocity.y = members.aimVy[row];
  agent.rankPressure.x = members.aimPressX[row];
  agent.rankPressure.y = members.aimPressY[row];
  agent.stopsAtTarget = members.aimStops[row] === 1;
  agent.speed = members.aimSpeed[row];
  agent.looseness = members.aimLooseness[row];
  agent.personalSpace = members.aimSpace[row];
}
