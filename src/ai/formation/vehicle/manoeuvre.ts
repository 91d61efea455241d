import { type Arc, type Pose, poseAfter, poseAlong, waysBetween } from '../../../math/arcs.ts';
import { distance } from '../../../math/vector.ts';
import type { Field } from '../field.ts';
import type { Decision } from '../member/decision.ts';
import { Clearance, FROM_OTHERS, unitsAround } from './clearance.ts';
import { driveStateOf, lockOf, poseOf } from './drive-state.ts';
import { BACKWARDS } from './tuning.ts';

/** A change between forwards and backwards costs as much as driving for this long. */
const SHUNT_SECONDS = 0.4;
/** Costs are rounded to this many turning radii, so that neighbours with a choice of two mirrored ways take the same. */
const COST_STEP = 0.05;
/** Radii between the points at which two manoeuvres are compared. */
const STRIDE = 0.5;

export interface ManoeuvreRequest {
  readonly goal: Pose;
  /** The straights by which it may end, negative backwards. */
  readonly runUps: readonly number[];
  /** A way that is this many turning radii longer than the best is not worth taking, even if it is clear. */
  readonly longestDetour: number;
  /** Whether to keep off the ground that another is on now. Those in a manoeuvre of their own count where that takes them. */
  readonly avoids: (other: number) => boolean;
}

/** The cheapest clear way on to a pose, if there is one. */
export function planManoeuvre(
  { field, row, agent }: Decision,
  { goal, runUps, longestDetour, avoids }: ManoeuvreRequest,
): Arc[] | undefined {
  const pose = poseOf(field, row);
  const lock = lockOf(field, row);
  const reach = distance(pose, goal) + 2 * lock;
  const clearance = new Clearance(field, row).addWalls(reach);
  const movers: number[] = [];
  for (const other of unitsAround(field, row, reach)) {
    if (isInManoeuvre(field, other)) movers.push(other);
    else if (avoids(other)) clearance.addUnit(other);
  }
  const { speed } = driveStateOf(field, row);
  const costOf = (arcs: readonly Arc[]): number =>
    arcs.reduce((sum, { length }, at) => {
      const shunts = length * (at > 0 ? arcs[at - 1].length : speed) < 0;
      return sum + (length < 0 ? -BACKWARDS * length : length) + (shunts ? SHUNT_SECONDS * agent.speed : 0);
    }, 0);
  const ways = runUps
    .flatMap((length) =>
      waysBetween(pose, poseAfter(goal, 0, -length), lock).map((arcs) =>
        length === 0 ? arcs : [...arcs, { curvature: 0, length }],
      ),
    )
    .map((arcs) => ({ arcs, cost: COST_STEP * Math.round(costOf(arcs) / lock / COST_STEP) }))
    .sort((a, b) => a.cost - b.cost);
  return ways.find(
    ({ arcs, cost }) =>
      cost < ways[0].cost + longestDetour &&
      clearance.allows(pose, arcs) &&
      !movers.some((other) => wouldMeet(field, row, arcs, other)),
  )?.arcs;
}

function isInManoeuvre({ driveStates }: Field, row: number): boolean {
  const state = driveStates.get(row);
  return state?.move === 'manoeuvre' && state.heldFor === 0;
}

/** It takes both to drive equally fast. */
function wouldMeet(field: Field, row: number, arcs: readonly Arc[], other: number): boolean {
  const { radius } = field.units;
  const [own, theirs] = [poseOf(field, row), poseOf(field, other)];
  const least = FROM_OTHERS * Math.min(radius[row] + radius[other], distance(own, theirs));
  const stride = STRIDE * radius[row];
  const whole = arcs.reduce((sum, { length }) => sum + Math.abs(length), 0);
  const theirArcs = driveStateOf(field, other).arcs;
  for (let run = stride; run < whole + 2 * stride; run += stride)
    if (distance(poseAlong(own, arcs, run), poseAlong(theirs, theirArcs, run)) < least) return true;
  return false;
}
