import { hypot } from './scalar.ts';
import { atan2, cos, sin, wrapAngle } from './trig.ts';
import type { Vec2 } from './vector.ts';

export interface Pose extends Vec2 {
  heading: number;
}

export interface Arc {
  /** Radians that the heading gains for each unit of length forwards. 0 is a straight line. */
  readonly curvature: number;
  /** Negative backwards. */
  length: number;
}

/** In turning radii. A shorter arc is rounding error. */
const NO_LENGTH = 1e-6;

export function poseAfter({ x, y, heading }: Pose, curvature: number, length: number): Pose {
  const half = (curvature * length) / 2;
  const chord = half === 0 ? length : (length * sin(half)) / half;
  return {
    x: x + chord * cos(heading + half),
    y: y + chord * sin(heading + half),
    heading: heading + 2 * half,
  };
}

/** After driving this far along the arcs, or to their end. */
export function poseAlong(start: Pose, arcs: readonly Arc[], run: number = Infinity): Pose {
  let [pose, left] = [start, run];
  for (const { curvature, length } of arcs) {
    pose = poseAfter(pose, curvature, Math.sign(length) * Math.min(left, Math.abs(length)));
    left -= Math.abs(length);
    if (left <= 0) break;
  }
  return pose;
}

/**
 * The ways of up to three pieces between two poses, for something that turns on circles of `radius` and can reverse:
 * a turn at each end, joined by a straight or by a turn the other way. These are the short words of Reeds and Shepp.
 */
export function waysBetween(from: Pose, to: Pose, radius: number): Arc[][] {
  const turn = (side: number, start: number, end: number): Arc => ({
    curvature: side / radius,
    length: side * radius * wrapAngle(end - start),
  });
  const ways: Arc[][] = [];
  for (const first of [1, -1]) {
    for (const last of [1, -1]) {
      const [a, b] = [centreOfTurn(from, first * radius), centreOfTurn(to, last * radius)];
      const apart = hypot(b.x - a.x, b.y - a.y);
      const bearing = atan2(b.y - a.y, b.x - a.x);
      const across = (last - first) * radius;
      for (const sign of [1, -1]) {
        if (apart >= Math.abs(across)) {
          const length = sign * Math.sqrt(apart * apart - across * across);
          const heading = bearing - atan2(across, length);
          ways.push([
            turn(first, from.heading, heading),
            { curvature: 0, length },
            turn(last, heading, to.heading),
          ]);
        }
        if (first !== last || apart > 4 * radius) continue;
        const splay = sign * atan2(Math.sqrt(16 * radius * radius - apart * apart), apart);
        const enters = bearing + splay + (first * Math.PI) / 2;
        const leaves = bearing - splay - (first * Math.PI) / 2;
        ways.push([
          turn(first, from.heading, enters),
          turn(-first, enters, leaves),
          turn(last, leaves, to.heading),
        ]);
      }
    }
  }
  return ways.map((way) => way.filter(({ length }) => Math.abs(length) > NO_LENGTH * radius));
}

function centreOfTurn({ x, y, heading }: Pose, right: number): Vec2 {
  return { x: x - right * sin(heading), y: y + right * cos(heading) };
}
