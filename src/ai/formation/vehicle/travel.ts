import { type Arc, poseAfter } from '../../../math/arcs.ts';
import { clamp, hypot } from '../../../math/scalar.ts';
import { atan2, cos, sin, wrapAngle } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import type { Decision } from '../member/decision.ts';
import type { DriveState } from '../member/member.ts';
import { THINK_SECONDS } from '../tuning.ts';
import type { Clearance } from './clearance.ts';
import { begin, briskPace, lockOf, poseOf } from './drive-state.ts';
import {
  VEHICLE_HEADWAY_SECONDS,
  QUEUE_SECONDS,
  surveyTraffic,
  type Traffic,
  wakeThoseAhead,
} from './traffic.ts';
import { HELD_SECONDS } from './tuning.ts';

/** Radians to either side of the way that it wants, at which it looks for a clearer one. */
const SWERVES = [0.08, 0.2, 0.45, 0.75, 1.1, 1.6];
/** A clear way is worth this much less for each radian that it must turn to it. That keeps it to one side of a thing. */
const STEADINESS = 0.1;
/** A way that others would have to clear is worth this share of one that is clear. */
const PUSHING_WORTH = 0.75;
/** Radii that it likes to have to spare, since it cannot follow a line exactly, and what a way with none is worth less. */
const MARGIN = 0.35;
const SCRAPING = 0.12;
/** The share of its speed at which it still edges on, and so makes others give way. */
const CREEP = 0.12;
/** It gives way for no longer than this at a stretch, in case the other is waiting for it. */
const PATIENCE_SECONDS = 8;
/** Radians. It turns by at least this in a shunt. */
const LEAST_SHUNT = 0.35;
/** Radians from its way, beyond which it is turning round. */
const TURNING_ROUND = 0.9;
/** Radians. A way this far round is straight behind, and all turn to it the same way, so as not to meet. */
const STRAIGHT_BACK = 2.7;
/** Radii. An arc that is no longer than the first gets nowhere, and one as long as the second leaves room to turn. */
const NO_ROOM = 0.25;
const ROOM_TO_TURN = 1.5;
/** Radians that one shunt turns by at most, and the radii that it goes back by so as not to pass an opening. */
const MOST_SHUNT = 1;
const BACK_TO_OPENING = 0.8;
/** Cosines. A march that is further round than the first is an about-turn, and a way beyond the second is backed along. */
const ABOUT_TURN = 0.5;
const ASTERN = -0.5;
/** Cosines. It drives on to retreat within the first of its heading, and steers aside within the second of its side. */
const RETREAT_AHEAD = 0.3;
const RETREAT_ABREAST = 0.9;
/** The share of its speed below which it is not being asked to move. */
const STANDSTILL = 0.01;
/** While it drives on, a target must be this far inside its turning circle to make it reverse, so that it does not dither. */
const INSIDE_CIRCLE = 0.8;
/** The share of a way's worth that depends on how near it is to the one that is wanted. */
const DIRECTNESS = 0.4;

export interface DesiredMotion {
  readonly velocity: Vec2;
  /** The tail is to lead. */
  readonly backs: boolean;
  /** It must come right up to the agent's target, and not only go that way. */
  readonly isExact: boolean;
}

/**
 * Steers toward a velocity. The nose always swings toward it, in reverse while it lies behind, so that the vehicle never
 * drives away from where it wants to go.
 */
export function travel(
  decision: Decision,
  driveState: DriveState,
  { velocity, backs, isExact }: DesiredMotion,
): void {
  const { field, row, agent } = decision;
  const { radius, speed } = agent;
  driveState.pace = briskPace(decision);
  if (driveState.move === 'shunt' && driveState.arcs.length > 0 && driveState.heldFor < HELD_SECONDS / 2)
    return;
  const wanted = hypot(velocity.x, velocity.y);
  const pose = poseOf(field, row);
  const lock = lockOf(field, row);
  const toTarget = isExact ? distance(agent, agent.target) : Infinity;
  const look = Math.min(Math.max(lock, wanted / 2) + radius, Math.max(toTarget, NO_ROOM * radius));
  const traffic = surveyTraffic(decision, driveState, velocity, look);
  const { obstacles, ahead, senior } = traffic;
  if (makeRoom(decision, driveState, traffic)) return;

  // A formation that sets off the other way turns as one, and sorts itself out afterwards.
  const march = agent.targetVelocity;
  const isAbout =
    !backs &&
    march.x * cos(pose.heading) + march.y * sin(pose.heading) < ABOUT_TURN * hypot(march.x, march.y);
  const bearing = isAbout ? atan2(march.y, march.x) : atan2(velocity.y, velocity.x);
  if (wanted < STANDSTILL * speed && !isAbout) return begin(driveState, 'travel', []);
  const roomOn = (side: number): number =>
    obstacles.runAlong(pose, -side / lock, -Math.min(lock, ROOM_TO_TURN * radius));
  const isHemmedIn = (side: number): boolean => roomOn(side) < Math.min(lock, ROOM_TO_TURN * radius);
  // It keeps to one end through a turn, since swinging the other end to the way would undo it.
  if (driveState.swing === 0 || driveState.move === 'shunt')
    driveState.lead =
      backs || (cos(bearing - pose.heading) < ASTERN && isHemmedIn(1) && isHemmedIn(-1)) ? -1 : 1;
  const { lead } = driveState;
  const front = lead < 0 ? pose.heading + Math.PI : pose.heading;
  const way = clearestWay(decision, traffic, bearing, front, look);
  driveState.isPushing =
    !field.units.idle[row] && traffic.parked.runAlong({ ...pose, heading: way }, 0, look) < look;
  if (driveState.isPushing) wakeThoseAhead(decision, traffic.idlers, velocity);
  const error = wrapAngle(way - front);
  // It sees a turn through while the way is behind it, or a way that wavers would swing it to and fro for ever.
  const begun = cos(error) < 0 ? driveState.swing : 0;
  const side = begun || (Math.abs(error) > STRAIGHT_BACK ? (isHemmedIn(1) ? -1 : 1) : Math.sign(error) || 1);
  const isTooTight =
    toTarget < 2 * lock * Math.abs(sin(error)) * (driveState.gear === lead ? INSIDE_CIRCLE : 1);
  const gear = cos(error) < 0 || (isTooTight && toTarget > radius / 2) ? -lead : lead;
  // It means to have turned to the way in two decisions, and at least in a length that suits its size.
  const settling = Math.max(2 * THINK_SECONDS * wanted, Math.min(radius, lock) / 2);
  const curvature = gear * side * Math.min(1 / lock, Math.abs(error) / settling);
  const turn = Math.min(look, Math.max(settling, Math.abs(error) * lock));
  const runBy = (clearance: Clearance, most: number): number =>
    clearance.runAlong(pose, curvature, gear * most);

  const overshoots =
    Math.abs(error) > LEAST_SHUNT &&
    losesSight(decision, obstacles, { curvature, length: (gear * radius) / 2 });
  driveState.swing = Math.abs(error) > TURNING_ROUND && !isExact ? side : 0;
  if (
    driveState.swing !== 0 &&
    !overshoots &&
    turnRound(decision, driveState, traffic, gear, Math.abs(error) - TURNING_ROUND)
  )
    return;

  const room = runBy(obstacles, turn);
  const isBarred = room < Math.min(turn, NO_ROOM * radius) && Math.abs(error) > LEAST_SHUNT / 2;
  const isStuck = driveState.heldFor > (runBy(ahead, NO_ROOM * radius) > 0 ? HELD_SECONDS : QUEUE_SECONDS);
  if ((isBarred || isStuck || overshoots) && (driveState.move !== 'shunt' || driveState.gear === gear)) {
    const length = -gear * lock * clamp(Math.abs(error) / 2, LEAST_SHUNT, MOST_SHUNT);
    return shunt(decision, driveState, obstacles, {
      curvature: (-gear * side) / lock,
      length: overshoots ? -gear * radius * BACK_TO_OPENING : length,
    });
  }
  const headway = Math.min(look, wanted * VEHICLE_HEADWAY_SECONDS);
  const paceFor = (run: number, most: number): number =>
    run < most ? run / VEHICLE_HEADWAY_SECONDS : wanted;
  const edging = Math.max(
    CREEP * speed,
    Math.min(paceFor(runBy(ahead, headway), headway), paceFor(room, turn)),
  );
  const yielding = paceFor(runBy(senior, headway), headway);
  driveState.waitedFor = yielding < CREEP * speed ? driveState.waitedFor + THINK_SECONDS : 0;
  driveState.pace = Math.min(wanted, edging, driveState.waitedFor > PATIENCE_SECONDS ? wanted : yielding);
  begin(driveState, 'travel', [
    { curvature, length: gear * turn },
    { curvature: 0, length: gear * (look - turn) },
  ]);
}

/** Far off its way, turning matters more than getting on, so it uses whichever gear has room. Returns whether either has. */
function turnRound(
  decision: Decision,
  driveState: DriveState,
  { parked, vehicles }: Traffic,
  wanted: number,
  angle: number,
): boolean {
  const { field, row, agent } = decision;
  const pose = poseOf(field, row);
  const lock = lockOf(field, row);
  const length = Math.max(agent.radius, Math.min(angle * lock, 2 * agent.radius));
  const arcIn = (gear: number): Arc => {
    const curvature = (gear * driveState.swing) / lock;
    const run = Math.min(...[parked, vehicles].map((each) => each.runAlong(pose, curvature, gear * length)));
    return { curvature, length: gear * run };
  };
  const [onward, back] = [arcIn(wanted), arcIn(-wanted)];
  const isOpen =
    Math.abs(onward.length) >= Math.min(Math.abs(back.length), agent.radius / 2) &&
    driveState.heldFor < HELD_SECONDS;
  if (Math.abs((isOpen ? onward : back).length) < NO_ROOM * agent.radius) return false;
  begin(driveState, isOpen ? 'travel' : 'shunt', [isOpen ? onward : back]);
  return true;
}

/** Whether an arc would carry it past the opening through which it sees its target. */
function losesSight(
  { field, row, agent: { target } }: Decision,
  obstacles: Clearance,
  { curvature, length }: Arc,
): boolean {
  const sees = (from: Vec2): boolean =>
    obstacles.allows({ ...from, heading: atan2(target.y - from.y, target.x - from.x) }, [
      { curvature: 0, length: distance(from, target) },
    ]);
  const pose = poseOf(field, row);
  return !sees(poseAfter(pose, curvature, length)) && sees(pose);
}

/** Backs or edges away from a vehicle that has the right of way and is stuck. Returns whether there is one. */
function makeRoom(decision: Decision, driveState: DriveState, { retreat, obstacles }: Traffic): boolean {
  if ((retreat.x === 0 && retreat.y === 0) || driveState.move === 'shunt') return false;
  const { field, row, agent } = decision;
  const { heading } = poseOf(field, row);
  const gear =
    retreat.x * cos(heading) + retreat.y * sin(heading) > RETREAT_AHEAD * hypot(retreat.x, retreat.y)
      ? 1
      : -1;
  const right = retreat.y * cos(heading) - retreat.x * sin(heading);
  const isAbreast = Math.abs(right) > RETREAT_ABREAST * hypot(retreat.x, retreat.y);
  shunt(decision, driveState, obstacles, {
    curvature: isAbreast ? Math.sign(right) / lockOf(field, row) : 0,
    length: gear * agent.radius,
  });
  return true;
}

function shunt(
  { field, row, agent }: Decision,
  driveState: DriveState,
  obstacles: Clearance,
  { curvature, length }: Arc,
): void {
  const run = obstacles.runAlong(poseOf(field, row), curvature, length);
  begin(driveState, 'shunt', [
    { curvature, length: Math.sign(length) * Math.max(run, NO_ROOM * agent.radius) },
  ]);
}

/** It goes round idle vehicles if a swerve will do, and otherwise has them make way. */
function clearestWay(
  { agent }: Decision,
  { obstacles, parked }: Traffic,
  wanted: number,
  front: number,
  look: number,
): number {
  const { x, y, target } = agent;
  const runTo = (clearance: Clearance, heading: number): number =>
    clearance.runAlong({ x, y, heading }, 0, look) / look;
  const scraping = (heading: number): number =>
    SCRAPING * clamp(1 - obstacles.gapAlong({ x, y, heading }, look) / (MARGIN * agent.radius), 0, 1);
  if (runTo(parked, wanted) === 1 && scraping(wanted) === 0) return wanted;
  let [best, most] = [wanted, -Infinity];
  const direct = atan2(target.y - y, target.x - x);
  for (const way of [wanted, direct, ...SWERVES.flatMap((swerve) => [wanted + swerve, wanted - swerve])]) {
    const run = runTo(parked, way) === 1 ? 1 : PUSHING_WORTH * runTo(obstacles, way);
    const worth =
      run * (1 - DIRECTNESS * (1 - cos(way - wanted))) -
      scraping(way) -
      STEADINESS * Math.min(1, Math.abs(wrapAngle(way - front)));
    if (worth > most) [best, most] = [way, worth];
  }
  return best;
}
