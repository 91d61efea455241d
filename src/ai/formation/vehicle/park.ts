import type { Pose } from '../../../math/arcs.ts';
import { cos, sin, wrapAngle } from '../../../math/trig.ts';
import { distance } from '../../../math/vector.ts';
import { UnitState } from '../../../world/unit-columns.ts';
import type { Decision } from '../member/decision.ts';
import type { DriveState } from '../member/member.ts';
import { THINK_SECONDS } from '../tuning.ts';
import { Clearance, unitsAround } from './clearance.ts';
import { begin, lockOf, poseOf } from './drive-state.ts';
import { planManoeuvre } from './manoeuvre.ts';
import { HELD_SECONDS, ON_HEADING, PARKED } from './tuning.ts';

/** Radii: the straights by which it may drive or back in between its neighbours. */
const RUN_UPS = [0, 2, -2, 4, -4];
/** Turning radii. Rather than go further out of its way, it gets nearer first. */
const LONGEST_DETOUR = 2;
/** After this many manoeuvres have been cut short, it drives up to its spot and turns there. */
const MOST_FAILURES = 3;
/** Radii to either side of its spot that it uses to turn there. */
const SHUFFLE = 1;
/** Radii by which it becomes less particular for each second that it has been near its spot, and how near that is. */
const RELENTING = 0.12;
const NEAR = 2.5;

/** Drives the last stretch to a pose. Returns false if there is nothing for it but to get nearer first. */
export function park(decision: Decision, driveState: DriveState, goal: Pose): boolean {
  const { field, row, agent } = decision;
  const pose = poseOf(field, row);
  const gap = distance(pose, goal);
  noteGoal(driveState, goal, agent.radius);
  if (gap < NEAR * agent.radius) driveState.nearFor += THINK_SECONDS;
  if (driveState.move !== 'shunt') driveState.pace = agent.speed;
  const isHeld = driveState.heldFor > HELD_SECONDS / 2;
  if (driveState.move !== 'travel' && driveState.arcs.length > 0 && !isHeld) return true;
  if (driveState.move === 'manoeuvre' && isHeld) driveState.failures++;

  const isNear = gap < agent.radius * (PARKED + RELENTING * Math.max(0, driveState.nearFor - 1));
  const error = wrapAngle(goal.heading - pose.heading);
  if (isNear && Math.abs(error) < ON_HEADING) {
    begin(driveState, 'parked', []);
    return true;
  }
  // Those who are under way are mostly going the same way, and will have moved.
  const avoids = (other: number): boolean => driveState.failures > 0 || isStanding(decision, other);
  const runUps = RUN_UPS.map((radii) => radii * agent.radius);
  const way =
    driveState.failures < MOST_FAILURES &&
    planManoeuvre(decision, { goal, runUps, longestDetour: LONGEST_DETOUR, avoids });
  if (way) begin(driveState, 'manoeuvre', way);
  else if (isNear || (driveState.move === 'shuffle' && Math.abs(error) >= ON_HEADING))
    shuffle(decision, driveState, goal, avoids);
  else return false;
  return true;
}

function noteGoal(driveState: DriveState, goal: Pose, radius: number): void {
  const moved = driveState.goal ? distance(driveState.goal, goal) / radius : Infinity;
  const turned = driveState.goal ? Math.abs(wrapAngle(driveState.goal.heading - goal.heading)) : Infinity;
  if (moved < PARKED / 2 && turned < ON_HEADING / 2) return;
  if (moved > 1 || turned > 1) driveState.nearFor = driveState.failures = 0;
  if (driveState.move === 'manoeuvre') driveState.move = 'travel';
  driveState.goal = goal;
}

function isStanding({ field: { units, driveStates } }: Decision, other: number): boolean {
  return units.state[other] !== UnitState.Moving || driveStates.get(other)?.move === 'parked';
}

/** One arc of a turn with many points. It needs next to no room, and is as long in all as a turn with three. */
function shuffle(
  { field, row, agent }: Decision,
  driveState: DriveState,
  goal: Pose,
  avoids: (other: number) => boolean,
): void {
  const pose = poseOf(field, row);
  const lock = lockOf(field, row);
  const error = wrapAngle(goal.heading - pose.heading);
  const ahead = (goal.x - pose.x) * cos(pose.heading) + (goal.y - pose.y) * sin(pose.heading);
  const gear = driveState.move === 'shuffle' ? -driveState.gear : Math.sign(ahead) || 1;
  const curvature = (Math.sign(error) * gear) / lock;
  const turn = Math.abs(error) * lock;
  // The last two arcs share what is left, so as to end on the spot.
  const beyond = Math.min(SHUFFLE * agent.radius, lock / 2, (turn - gear * ahead) / 2);
  const length = Math.min(turn, Math.max(gear * ahead + beyond, PARKED * agent.radius));
  const clearance = new Clearance(field, row).addWalls(length);
  for (const other of unitsAround(field, row, length)) if (avoids(other)) clearance.addUnit(other);
  const run = clearance.runAlong(pose, curvature, gear * length);
  begin(driveState, 'shuffle', [
    { curvature, length: gear * Math.min(length, Math.max(run, PARKED * agent.radius)) },
  ]);
}
