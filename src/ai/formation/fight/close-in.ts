import { hypot } from '../../../math/scalar.ts';
import { atan2, cos, sin } from '../../../math/trig.ts';
import { boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { meet } from '../../../world/unit-columns.ts';
import type { Agent } from '../../steering/agent.ts';
import { isAtLink } from '../member/crossing.ts';
import type { Decision } from '../member/decision.ts';
import { followWay } from '../member/find-way.ts';
import { Mode } from '../member/mode.ts';
import { clearStall, hasProgressed, stallsOf } from '../member/progress.ts';
import { THINK_SECONDS } from '../tuning.ts';
import { Lead, Room } from './columns.ts';
import { depthOf, forgetRoom, isNear, setTarget, standFirm, wait } from './fighter.ts';
import { overtake } from './overtake.ts';
import { joinQueue } from './queue.ts';
import { recoverFighter } from './recovery.ts';
import { hasOpening } from './sight.ts';
import { Bearing, hasTarget, isOpponent, isStanding } from './target.ts';
import { DRESSING, PITCH, LEAD_SECONDS, LEEWAY, ON_ITS_SPOT, SIDLE_SECONDS, STAND_OFF } from './tuning.ts';

/** Above any length, so that one with a spot goes first. So, at every other try, does one that is stuck. */
const HAS_SPOT = 1e5;
/** It aims this many times as far as its spot is, since `arrive` alone would creep over the last step. */
const EAGERNESS = 1.5;
/** The share of its speed at which a chaser comes into range. */
const LUNGE = 0.3;
/** How much of its flocking a fighter keeps while it is far from its target. */
const LOOSENESS = 0.5;

/** The cosine of the angle within which a vehicle faces its target. */
const FACES = 0.9;

const bearing = new Bearing();
const atSpot = new Bearing();

/** Aims a fighter, or stops it. Returns the heading that it should have when it slows, unless it has stopped. */
export function aimFighter(decision: Decision): number | undefined {
  const { field, row, agent } = decision;
  const { members, units } = field;
  // Its next review finds it another.
  if (!hasTarget(field, row)) return undefined;
  meetEnemy(decision);
  const { gap } = bearing.of(field, row);
  const range = members.range[row];
  const isClose = isNear(field, row, gap);
  if (!isClose && members.room[row] === Room.Full) forgetRoom(field, row);
  const room = members.room[row];
  if (bearing.staysWithin(range)) {
    if (room !== Room.Claimed && dress(decision)) return atan2(-bearing.outY, -bearing.outX);
    if (room !== Room.Claimed || isPlaced(decision)) return void standFirm(field, row);
  }

  agent.looseness = isClose ? 0 : LOOSENESS;
  const left = aimOnward(decision);
  members.gap[row] = left;
  if (room !== Room.Claimed) {
    const ahead = joinQueue(decision, false);
    if (ahead >= 0 || hasComeUp(decision, left)) return void wait(field, row, ahead);
  }
  units.priority[row] = (room === Room.Claimed || members.failures[row] % 2 === 1 ? HAS_SPOT : 0) - left;
  if (isClose) ignoreTraffic(decision);

  // A chase is not stalled for being long.
  const isChase = !isStanding(field, units.target[row]);
  if (isChase && hypot(agent.vx, agent.vy) > agent.speed / 2) clearStall(field, row);
  if (!hasProgressed(field, row, left) && stallsOf(field, row) > 0) recoverFighter(decision, gap, isChase);
  if (units.idle[row]) return undefined;
  return atan2(-bearing.outY, -bearing.outX);
}

/** Along its way, and from the end of that at whatever it is making for. Returns how far it has left. */
function aimOnward(decision: Decision): number {
  const { field, row, agent } = decision;
  const { members } = field;
  const onWay = members.mode[row] === Mode.FindWay ? followWay(decision) : 0;
  if (members.mode[row] === Mode.FindWay) return onWay;
  if (members.room[row] === Room.Claimed) aimAtSpot(decision);
  else if (members.cutOffTick[row] >= 0 || members.lead[row] === Lead.Link) {
    aim(agent, { x: members.endX[row], y: members.endY[row] });
    if (members.lead[row] === Lead.Link && isAtLink(field, row, agent.target)) members.routeDue[row] = 0;
  } else {
    aimAtTarget(decision);
    const target = field.units.target[row];
    if (bearing.gap > members.range[row] && !isStanding(field, target) && !isOpponent(field, row, target))
      overtake(decision);
    return bearing.gap;
  }
  return distance(agent, agent.target);
}

/** Whether one with no spot is as near as there is any point in being. */
function hasComeUp({ field, row, agent }: Decision, left: number): boolean {
  const { members } = field;
  if (members.cutOffTick[row] >= 0) return left < agent.radius && members.lead[row] !== Lead.Link;
  const isBehindFront = bearing.gap < members.range[row] + STAND_OFF * agent.radius;
  return members.room[row] === Room.Full && isBehindFront && !hasOpening(field, row);
}

/** Two that are coming for each other's side stop where they meet, whatever spots they had, or the armies would mingle. */
function meetEnemy({ field, row, agent, neighbourRows }: Decision): void {
  const { members, units } = field;
  const target = units.target[row];
  if (target < 0 || members.room[row] !== Room.Claimed) return;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const { distance: apart, radius } = agent.neighbours[at];
    if (units.idle[other] || units.set[other] !== units.set[target]) continue;
    if (apart - radius > 2 * agent.radius || !isOpponent(field, row, other)) continue;
    forgetRoom(field, row);
    return setTarget(field, row, other);
  }
}

function aim(agent: Agent, { x, y }: Vec2): void {
  agent.target.x = x;
  agent.target.y = y;
}

/**
 * Where two charges meet there are no spots yet. Each steps a little along the front, so as to leave the nearest friend
 * who has stopped either no gap or room for a whole number of others. Returns whether it is doing so.
 */
function dress(decision: Decision): boolean {
  const { field, row, agent } = decision;
  const { members, units, neighbours } = field;
  const target = units.target[row];
  if (target < 0 || !members.fights[target] || ++members.sidled[row] > SIDLE_SECONDS / THINK_SECONDS)
    return false;
  let [friend, apart] = [-1, DRESSING * agent.radius];
  neighbours.forEachIn(boxAround([agent], apart), (other) => {
    if (
      members.mode[other] !== Mode.Hold ||
      units.team[other] !== units.team[row] ||
      !meet(units, row, other)
    )
      return;
    const away = hypot(units.x[other] - agent.x, units.y[other] - agent.y);
    if (away < apart || (away === apart && other < friend)) [friend, apart] = [other, away];
  });
  if (friend < 0) return false;
  const pitch = 2 * PITCH * agent.radius;
  const spare = apart - PITCH * (agent.radius + units.radius[friend]);
  const places = Math.round(spare / pitch);
  const step = (places > 0 ? places * pitch + LEEWAY * agent.radius : 0) - spare;
  if (Math.abs(step) < ON_ITS_SPOT * agent.radius || spare < 0) return false;
  const share = (EAGERNESS * step) / apart;
  const [x, y] = [
    agent.x + (agent.x - units.x[friend]) * share,
    agent.y + (agent.y - units.y[friend]) * share,
  ];
  const { gap, outX, outY } = atSpot.take(field, row, target, x, y);
  const closing = Math.max(0, gap - depthOf(field, row));
  aim(agent, { x: x - outX * closing, y: y - outY * closing });
  agent.looseness = 0;
  ignoreTraffic(decision);
  units.priority[row] = HAS_SPOT;
  return true;
}

/** Whether one that is in range is as good as on its spot. */
function isPlaced({ field: { members, units }, row, agent }: Decision): boolean {
  const [dx, dy] = [members.spotX[row] - agent.x, members.spotY[row] - agent.y];
  if (hypot(dx, dy) > 2 * agent.radius) return false;
  const aside = Math.abs(dx * bearing.outY - dy * bearing.outX);
  // A vehicle cannot turn once it has stopped, nor step aside.
  if (units.turnRadius[row] > 0)
    return cos(units.heading[row]) * bearing.outX + sin(units.heading[row]) * bearing.outY < -FACES;
  return aside < ON_ITS_SPOT * agent.radius || ++members.sidled[row] > SIDLE_SECONDS / THINK_SECONDS;
}

/** The spot was found for a like fighter and a moment ago, so it is put at this one's own depth from the target. */
function aimAtSpot({ field, row, agent }: Decision): void {
  const { spotX, spotY } = field.members;
  atSpot.take(field, row, field.units.target[row], spotX[row], spotY[row]);
  // A vehicle parks to within a quarter of its radius, which must be in range.
  const isVehicle = field.units.turnRadius[row] > 0;
  const spot = atSpot.pointAt(
    agent.radius + Math.max(0, depthOf(field, row) - (isVehicle ? agent.radius / 4 : 0)),
  );
  agent.targetVelocity.x = atSpot.vx;
  agent.targetVelocity.y = atSpot.vy;
  const eagerness = !isVehicle && distance(agent, spot) < 2 * agent.radius ? EAGERNESS : 1;
  agent.target.x = agent.x + (spot.x - agent.x) * eagerness;
  agent.target.y = agent.y + (spot.y - agent.y) * eagerness;
}

/** Runs to where it can first meet the target, and from close by keeps pace with it. */
function aimAtTarget({ field, row, agent }: Decision): void {
  const { vx, vy, outX, outY, gap } = bearing;
  const range = field.members.range[row];
  const inner = Math.max(range / 4, range - 2 * agent.radius);
  const target = field.units.target[row];
  aim(agent, bearing.pointAt(agent.radius + inner));
  // One that is itself coming to fight will not be where its velocity points.
  const isComing = vx * outX + vy * outY > 0 && field.members.fights[target] === 1;
  if (isStanding(field, target) || isComing) return;
  const away = -vx * outX - vy * outY;
  const across = vx * outY - vy * outX;
  const closing = Math.sqrt(Math.max(0, agent.speed * agent.speed - across * across)) - away;
  if (gap < range + agent.radius) {
    // Until it is in range it keeps some way on, since `arrive` alone would creep over the last step.
    const lunge = gap > range ? LUNGE * agent.speed : 0;
    agent.targetVelocity.x = vx - outX * lunge;
    agent.targetVelocity.y = vy - outY * lunge;
    return;
  }
  const seconds = closing > 0 ? Math.min(LEAD_SECONDS, (gap - inner) / closing) : 0;
  // Walls may turn the target, or be in the chaser's way.
  if (field.neighbours.lists.wallCount[row] === 0) {
    agent.target.x += vx * seconds;
    agent.target.y += vy * seconds;
  }
  agent.stopsAtTarget = false;
}

/** To sidestep those who are coming to fight it would be to pass them. */
function ignoreTraffic({ field, row, agent, neighbourRows }: Decision): void {
  const { members, units } = field;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = neighbourRows[at];
    const isEnemy = units.team[other] !== units.team[row] && (members.fights[other] || !units.idle[other]);
    if (other === units.target[row] || isEnemy || (members.fights[other] && !units.idle[other]))
      agent.neighbours[at].kind = 'mate';
  }
}
