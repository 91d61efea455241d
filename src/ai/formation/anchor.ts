import { clamp } from '../../math/scalar.ts';
import { atan2, wrapAngle } from '../../math/trig.ts';
import { type Corridor, sampleAt } from './corridor.ts';
import type { Group, Plan } from './group.ts';

/** While it wheels, a formation gives this share of its speed to the turn. */
const WHEEL_SHARE = 0.55;
/** A little over a right angle, so that an exact quarter turn wheels. */
const ABOUT_FACE = 1.65;

export function headingAt(corridor: Corridor, along: number): number {
  const at = sampleAt(corridor, along);
  return atan2(corridor.wayY[at], corridor.wayX[at]);
}

/** Of a turn, the part made by wheeling. The other half circle, if any, members make on the spot. */
export function wheeledPart(turn: number): number {
  const angle = wrapAngle(turn);
  return Math.abs(angle) > ABOUT_FACE ? wrapAngle(angle + Math.PI) : angle;
}

/** The twist with which the shape must reach the goal. */
export function finalTwist({ corridor, site }: Plan): number {
  return wheeledPart(site.heading - headingAt(corridor, corridor.length));
}

/** The twist that the shape should be turning to: none on the way, and the final one in time for the goal. */
export function wantedTwist(plan: Plan, along: number): number {
  const { corridor, layout } = plan;
  const twist = finalTwist(plan);
  const wheelingRun = (Math.abs(twist) * layout.extent * (1 - WHEEL_SHARE)) / WHEEL_SHARE;
  const isShortMove = corridor.length < 2 * wheelingRun + layout.extent;
  return isShortMove || corridor.length - along <= wheelingRun + layout.extent / 4 ? twist : 0;
}

/** Walks the anchor along the corridor, and wheels the shape no faster than its outermost member can. */
export function advanceAnchor(group: Group, dt: number): void {
  const { corridor, layout } = group.plan!;
  const pace = layout.slowestSpeed * group.drive;
  const turn = group.wheelTo - group.twist;
  const end = Math.min(corridor.length, group.wait ? Math.max(group.along, group.wait.line) : Infinity);
  let speed = group.along < end ? pace : 0;
  if (turn !== 0) {
    const most = ((speed > 0 ? WHEEL_SHARE : 0.9) * pace * dt) / (layout.extent || 1);
    group.setTwist(Math.abs(turn) <= most ? group.wheelTo : group.twist + clamp(turn, -most, most));
    speed *= 1 - WHEEL_SHARE;
  }
  group.speed = speed;
  group.along = Math.min(end, group.along + speed * dt);
}
