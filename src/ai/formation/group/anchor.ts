import { clamp } from '../../../math/scalar.ts';
import { atan2, cos, sin, wrapAngle } from '../../../math/trig.ts';
import { factorAlong, isNarrowBetween, sampleAt } from '../plan/corridor.ts';
import type { Corridor, Plan } from '../plan/plan.ts';
import { ABOUT_FACE, WHEEL_SHARE } from '../tuning.ts';
import type { Anchor, Marching, Underway } from './group.ts';

export function anchorAtEnd({ length }: Corridor): Anchor {
  return { along: length, speed: 0, drive: 0, factor: 1, angle: 0, cos: 1, sin: 0, wheelTo: 0 };
}

/** An anchor that puts the shape over its members, whose mean `along` is given. `heading` is theirs, if they have one. */
export function anchorOver(plan: Plan, meanAlong: number, heading: number | undefined): Anchor {
  const { corridor, layout } = plan;
  const wheelTo = wantedAngle(plan, 0);
  // The shape turns about if that leaves less to wheel toward the way that it is to face first.
  const turn =
    heading === undefined || layout.isRound ? 0 : wheeledPart(heading - headingAt(corridor, 0) - wheelTo);
  const anchor = { ...anchorAtEnd(corridor), drive: 1, wheelTo };
  turnTo(anchor, wheelTo + turn);
  const ahead = layout.forward.reduce(
    (sum, forward, place) => sum + forward * anchor.cos - layout.right[place] * anchor.sin,
    0,
  );
  anchor.along = clamp(meanAlong - ahead / layout.forward.length, -layout.extent, corridor.length);
  return anchor;
}

/** Where a place is on the corridor. */
export function alongOf({ anchor, places }: Underway, place: number): number {
  return anchor.along + places.forward[place] * anchor.cos - places.right[place] * anchor.sin;
}

export function acrossOf({ anchor, places }: Underway, place: number): number {
  return places.forward[place] * anchor.sin + places.right[place] * anchor.cos;
}

export function headingOf({ plan, anchor }: Marching): number {
  return wrapAngle(headingAt(plan.corridor, anchor.along) + anchor.angle);
}

export function hasWheeled({ plan, anchor }: Marching): boolean {
  return Math.abs(anchor.angle - finalAngle(plan)) < 0.05;
}

export function isInGap({ plan: { corridor, layout }, anchor: { along } }: Marching): boolean {
  return isNarrowBetween(corridor, along - layout.halfDepth, along + layout.halfDepth);
}

/** Slows the anchor for bends, for members who lag by that many spacings, and for the slowest ground under any in shape. */
export function paceAnchor(state: Marching, meanLag: number, worstLag: number, leastFactor: number): void {
  const { plan, anchor } = state;
  const { corridor, layout } = plan;
  const { along } = anchor;
  anchor.wheelTo = wantedAngle(plan, along);
  anchor.factor = leastFactor === Infinity || isInGap(state) ? factorAlong(corridor, along) : leastFactor;
  const quarter = layout.frontage / 4;
  const bend = Math.abs(
    wrapAngle(headingAt(corridor, along + quarter) - headingAt(corridor, along - quarter)),
  );
  const waiting = clamp(1.1 - meanLag / 2, 0.1, clamp(1.04 - worstLag / 8, 0.78, 1));
  const isFarAhead = along - state.front > layout.extent + 4 * layout.spacing;
  // To wait in a gap would stop it up. The anchor goes on until the whole shape is clear, and waits there.
  anchor.drive = isInGap(state) && !isFarAhead ? 1 : waiting / (1 + 0.6 * bend);
}

/** Walks the anchor along the corridor, and wheels the shape no faster than its outermost member can. */
export function advanceAnchor(
  { plan: { corridor, layout }, anchor, wait, speed: topPace }: Marching,
  dt: number,
): void {
  const pace = topPace * anchor.drive * anchor.factor;
  const turn = anchor.wheelTo - anchor.angle;
  const end = Math.min(corridor.length, wait ? Math.max(anchor.along, wait.line) : Infinity);
  let speed = anchor.along < end ? pace : 0;
  if (turn !== 0) {
    const most = ((speed > 0 ? WHEEL_SHARE : 0.9) * pace * dt) / (layout.extent || 1);
    turnTo(anchor, Math.abs(turn) <= most ? anchor.wheelTo : anchor.angle + clamp(turn, -most, most));
    speed *= 1 - WHEEL_SHARE;
  }
  anchor.speed = speed;
  anchor.along = Math.min(end, anchor.along + speed * dt);
}

function turnTo(anchor: Anchor, angle: number): void {
  anchor.angle = angle;
  anchor.cos = cos(angle);
  anchor.sin = sin(angle);
}

function headingAt(corridor: Corridor, along: number): number {
  const at = sampleAt(corridor, along);
  return atan2(corridor.wayY[at], corridor.wayX[at]);
}

/** Of a turn, the part made by wheeling. The other half circle, if any, members make on the spot. */
function wheeledPart(turn: number): number {
  const angle = wrapAngle(turn);
  return Math.abs(angle) > ABOUT_FACE ? wrapAngle(angle + Math.PI) : angle;
}

/** The angle with which the shape must reach the goal. */
function finalAngle({ corridor, layout, facing }: Plan): number {
  return layout.isRound ? 0 : wheeledPart(facing - headingAt(corridor, corridor.length));
}

/** The angle that the shape should be turning to: none on the way, and the final one in time for the goal. */
function wantedAngle(plan: Plan, along: number): number {
  const { corridor, layout } = plan;
  const angle = finalAngle(plan);
  const wheelingRun = (Math.abs(angle) * layout.extent * (1 - WHEEL_SHARE)) / WHEEL_SHARE;
  const isShortMove = corridor.length < 2 * wheelingRun + layout.extent;
  return isShortMove || corridor.length - along <= wheelingRun + layout.extent / 4 ? angle : 0;
}
