import type { Arc, Pose } from '../../../math/arcs.ts';
import type { Field } from '../field.ts';
import type { Decision } from '../member/decision.ts';
import type { DriveState } from '../member/member.ts';
import { THINK_SECONDS } from '../tuning.ts';

/** It steers a little wider than it may, so that the chords of a sampled path are no tighter either. */
const WIDER = 1.01;
/** Turning radii that it may drive without progress. */
const ROAMING = 8;

export function driveStateOf({ driveStates, units }: Field, row: number): DriveState {
  if (!driveStates.has(row))
    driveStates.set(row, {
      arcs: [],
      pace: units.topSpeed[row],
      speed: 0,
      curvature: 0,
      gained: 0,
      move: 'travel',
      gear: 1,
      lead: 1,
      swing: 0,
      heldFor: 0,
      waitedFor: 0,
      isPushing: false,
      chain: 0,
      goal: undefined,
      nearFor: 0,
      failures: 0,
      roamed: 0,
    });
  return driveStates.get(row)!;
}

export function begin(driveState: DriveState, move: DriveState['move'], arcs: Arc[]): void {
  if (move !== 'travel') driveState.heldFor = 0;
  driveState.move = move;
  driveState.isPushing &&= move === 'travel' || move === 'shunt';
  driveState.arcs = arcs.filter(({ length }) => length !== 0);
  if (driveState.arcs.length > 0) driveState.gear = Math.sign(driveState.arcs[0].length);
}

/** Call when a vehicle has been moved off its course. */
export function leaveCourse({ driveStates }: Field, row: number): void {
  const driveState = driveStates.get(row);
  if (driveState) begin(driveState, 'travel', []);
}

/** A vehicle drives on, with its course eased to the new radius until its next decision. A walker starts from a standstill. */
export function setTurnRadius(field: Field, row: number, turnRadius: number): void {
  const { units, driveStates } = field;
  const driveState = driveStates.get(row);
  const easing = Math.min(1, units.turnRadius[row] / turnRadius);
  units.turnRadius[row] = turnRadius;
  if (turnRadius === 0) driveStates.delete(row);
  else if (!driveState) units.drivenX[row] = units.drivenY[row] = 0;
  else
    begin(
      driveState,
      'travel',
      driveState.arcs.map(({ curvature, length }) => ({ curvature: easing * curvature, length })),
    );
}

/** Call at each decision. A vehicle may have to drive a few circles' worth before it gets any nearer, which is no stall. */
export function isTurningRound(field: Field, row: number): boolean {
  const { units, members } = field;
  const driveState = driveStateOf(field, row);
  driveState.roamed =
    members.stalled[row] === 0 ? 0 : driveState.roamed + Math.abs(driveState.speed) * THINK_SECONDS;
  const isDriving = driveState.arcs.length > 0 && driveState.heldFor === 0 && driveState.pace > 0;
  return isDriving && driveState.roamed < ROAMING * (units.turnRadius[row] + units.radius[row]);
}

/** The pace of a move that is driven to its end. A vehicle makes those briskly, even in a queue that is standing still. */
export function briskPace({ field, row, agent }: Decision): number {
  return Math.max(agent.speed, field.units.topSpeed[row] / 2);
}

export function poseOf({ units }: Field, row: number): Pose {
  return { x: units.x[row], y: units.y[row], heading: units.heading[row] };
}

export function lockOf({ units }: Field, row: number): number {
  return WIDER * units.turnRadius[row];
}
