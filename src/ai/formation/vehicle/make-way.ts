import { type Arc, poseAlong } from '../../../math/arcs.ts';
import { hypot, lerp } from '../../../math/scalar.ts';
import { distanceToSegment, type Segment } from '../../../math/segment.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { standsFirm } from '../../../world/unit-columns.ts';
import type { Decision } from '../member/decision.ts';
import type { DriveState } from '../member/member.ts';
import { Mode } from '../member/mode.ts';
import { notePinning } from '../member/wedged.ts';
import { BERTH } from '../tuning.ts';
import { Clearance, unitsAround } from './clearance.ts';
import { begin, briskPace, driveStateOf, lockOf, poseOf } from './drive-state.ts';
import { BACKWARDS, HELD_SECONDS } from './tuning.ts';

/** Radii, beyond a turning radius, within which it heeds those who need to pass. */
const NOTICE = 4;
/** One on foot can mostly walk round it, and is heeded after this many decisions without progress. */
const WALKER_STALLS = 5;
/** One with an order of its own heeds a vehicle with an earlier one after this many. */
const SENIOR_STALLS = 10;
/** Radii of its own way that it then needs to be clear before it goes on. */
const ONWARD = 2;
/** A request to make way is handed on through this many vehicles. */
const LONGEST_CHAIN = 3;
/** Radians that it may turn by before it goes straight. */
const TURNS = [0, 0.5, -0.5, 1.2, -1.2];
/** In radii driven, what it costs to stay in a lane, and to need others to move. */
const IN_LANE = 30;
const PUSHING_COST = 12;

/** The ground that a passer is about to cross, and how far from it the vehicle's centre must be. */
interface SweptLane extends Segment {
  readonly berth: number;
}

/**
 * An idle vehicle cannot step aside, so it drives to the nearest ground that is in nobody's lane, or else on ahead of
 * them. It stays there for as long as they need its spot. One with an order does the same for an oncoming vehicle with
 * an earlier order that is stuck, or two columns would lock for good. Returns whether it is making way.
 */
export function makeWay(decision: Decision): boolean {
  const { field, row, agent } = decision;
  const driveState = driveStateOf(field, row);
  const pose = poseOf(field, row);
  const reach = lockOf(field, row) + NOTICE * agent.radius;
  const around = unitsAround(field, row, reach);
  const lanes = lanesOf(decision, driveState, around, reach);
  const isIdle = field.units.idle[row] > 0;
  const share = Math.min(1, (ONWARD * agent.radius) / distance(agent, agent.target));
  const spot = isIdle
    ? { x: field.members.spotX[row], y: field.members.spotY[row] }
    : { x: lerp(agent.x, agent.target.x, share), y: lerp(agent.y, agent.target.y, share) };
  const isDriving =
    driveState.move === 'aside' && driveState.arcs.length > 0 && driveState.heldFor < HELD_SECONDS;
  const halfway = { x: (pose.x + spot.x) / 2, y: (pose.y + spot.y) / 2 };
  const isInTheWay = isInLane(lanes, pose);
  if (isIdle) notePinning(decision, isInTheWay);
  if (!isDriving && isInTheWay) {
    driveState.pace = briskPace(decision);
    begin(driveState, 'aside', wayOut(decision, lanes, around, reach));
  } else if (!isDriving && (isInLane(lanes, spot) || isInLane(lanes, halfway)))
    begin(driveState, 'aside', []);
  else if (!isDriving && driveState.move === 'aside') begin(driveState, 'travel', []);

  const isMakingWay = driveState.move === 'aside';
  if (!isIdle && !isMakingWay) return false;
  agent.stopsAtTarget = true;
  agent.looseness = agent.targetVelocity.x = agent.targetVelocity.y = 0;
  const aim = isMakingWay ? poseAlong(pose, driveState.arcs) : spot;
  agent.target.x = aim.x;
  agent.target.y = aim.y;
  return isMakingWay;
}

function lanesOf(
  decision: Decision,
  driveState: DriveState,
  around: readonly number[],
  reach: number,
): SweptLane[] {
  const { field, row, agent } = decision;
  const { units, members, driveStates } = field;
  const isBusy = !units.idle[row];
  const lanes: SweptLane[] = [];
  driveState.chain = LONGEST_CHAIN;
  for (const other of around) {
    const theirs = driveStates.get(other);
    if (isBusy && (!theirs || units.idle[other] || units.group[other] > units.group[row])) continue;
    const isPasser = !units.idle[other] && (!isBusy || isSeniorStuck(decision, driveState, other));
    let chain = isPasser ? 0 : LONGEST_CHAIN;
    if (theirs?.move === 'aside') chain = theirs.heldFor > 0 ? theirs.chain : LONGEST_CHAIN;
    const [ax, ay] = [units.x[other], units.y[other]];
    const speed = hypot(units.desiredX[other], units.desiredY[other]);
    const isHeeded = theirs
      ? theirs.isPushing || isBusy || chain > 0 || driveState.move === 'aside'
      : members.stalled[other] >= WALKER_STALLS;
    if (chain >= LONGEST_CHAIN || speed === 0 || !isHeeded || standsFirm(units, row, other)) continue;
    const isEnding = chain > 0 || members.mode[other] === Mode.Settle;
    const length = Math.min(
      2 * reach,
      isEnding ? hypot(members.aimX[other] - ax, members.aimY[other] - ay) : Infinity,
    );
    const [wayX, wayY] = [units.desiredX[other] / speed, units.desiredY[other] / speed];
    if ((agent.x - ax) * wayX + (agent.y - ay) * wayY < 0 && driveState.move !== 'aside') continue;
    lanes.push({
      ax,
      ay,
      bx: ax + wayX * length,
      by: ay + wayY * length,
      berth: BERTH * (agent.radius + units.radius[other]),
    });
    driveState.chain = Math.min(driveState.chain, chain + 1);
  }
  return lanes;
}

/** Whether the other is coming against it under an earlier order, and is stuck or is being let by already. */
function isSeniorStuck(
  { field: { units, members }, row, agent }: Decision,
  driveState: DriveState,
  other: number,
): boolean {
  const along =
    units.desiredX[other] * (agent.target.x - agent.x) + units.desiredY[other] * (agent.target.y - agent.y);
  return (
    units.group[other] < units.group[row] &&
    along <= 0 &&
    (driveState.move === 'aside' || members.stalled[other] >= SENIOR_STALLS)
  );
}

function isInLane(lanes: readonly SweptLane[], { x, y }: Vec2, spare: number = 0): boolean {
  return lanes.some((lane) => distanceToSegment(lane, x, y) < lane.berth + spare);
}

/** The best of a few turns, forwards and back, each with a straight after it. */
function wayOut(
  { field, row, agent }: Decision,
  lanes: readonly SweptLane[],
  around: readonly number[],
  reach: number,
): Arc[] {
  const { radius } = agent;
  const { units, driveStates } = field;
  const pose = poseOf(field, row);
  const lock = lockOf(field, row);
  const hard = new Clearance(field, row).addWalls(reach);
  const soft = new Clearance(field, row);
  for (const other of around) {
    const isJunior = !units.idle[row] && units.group[other] >= units.group[row];
    const yields =
      (units.idle[other] || isJunior || !driveStates.has(other)) && !standsFirm(units, other, row);
    (yields ? soft : hard).addUnit(other);
  }
  let [best, least]: [Arc[], number] = [[], Infinity];
  for (const gear of [1, -1]) {
    for (const turn of TURNS) {
      for (let length = radius / 2; length <= reach; length += radius / 2) {
        const bend = Math.min(length, Math.abs(turn) * lock);
        const arcs = [
          { curvature: Math.sign(turn) / lock, length: gear * bend },
          { curvature: 0, length: gear * (length - bend) },
        ];
        if (!hard.allows(pose, arcs)) break;
        const end = poseAlong(pose, arcs);
        const isOut = !isInLane(lanes, end, radius / 4);
        const lead = Math.min(...lanes.map(({ ax, ay }) => distance(end, { x: ax, y: ay })));
        const driven = (gear < 0 ? BACKWARDS : 1) * length;
        const cost =
          (isOut ? driven / radius : IN_LANE - lead / radius) + (soft.allows(pose, arcs) ? 0 : PUSHING_COST);
        if (cost < least) [best, least] = [arcs, cost];
        if (isOut) break;
      }
    }
  }
  return best;
}
