// Steering toward a point cannot line a vehicle up with a gap that leaves it little to spare, so that takes a manoeuvre.
import { type Arc, type Pose, poseAfter } from '../../../math/arcs.ts';
import { atan2, cos, sin } from '../../../math/trig.ts';
import { between, boxAround, distance, type Vec2 } from '../../../math/vector.ts';
import { cohortOf, isUnderway } from '../group/state.ts';
import type { Decision } from '../member/decision.ts';
import { pointsAhead } from '../member/find-way.ts';
import type { DriveState } from '../member/member.ts';
import { isOnCorridor } from '../member/mode.ts';
import { PRESSED_WIDTH } from '../tuning.ts';
import { Clearance } from './clearance.ts';
import { begin, lockOf } from './drive-state.ts';
import { gapTo, jambsIn, throatAt } from './jambs.ts';
import { planManoeuvre } from './manoeuvre.ts';
import { HELD_SECONDS } from './tuning.ts';

/** A gap is tight if it leaves less to spare than this many turning radii, or this many of the vehicle's own. */
const TIGHT = { locks: 0.5, radii: 2 };
/** It looks for one this many turning radii ahead, and this many of its own. */
const NOTICE = { locks: 2, radii: 3 };
/** The straights, in turning radii, by which it may come up to the gap. */
const RUN_UPS = [0, 0.15, 0.35, 0.6, 1, 1.5];
/** Radii. This near to the mouth it is in the gap, and this far beyond it the manoeuvre ends, so that it need not brake. */
const INSIDE = 0.25;
const BEYOND = 2;

/** Drives into the next tight gap on its way, if it has the ground before that to itself. Returns whether it is doing so. */
export function enterGap(decision: Decision, driveState: DriveState): boolean {
  const { field, row, agent } = decision;
  const lock = lockOf(field, row);
  const isEntering = driveState.move === 'enter';
  // A manoeuvre may begin by leading away from its gap.
  const reach = (isEntering ? 2 : 1) * (NOTICE.locks * lock + NOTICE.radii * agent.radius);
  const goesOn = isEntering && driveState.arcs.length > 0 && driveState.heldFor < HELD_SECONDS;
  // It may even back into an earlier gap, which is no reason to give it up.
  if (goesOn && gapAhead(decision, reach, driveState.goal)) {
    driveState.pace = agent.speed;
    return true;
  }
  const gap = gapAhead(decision, reach);
  const way = gap && wayInto(decision, gap);
  if (!way) {
    if (isEntering) begin(driveState, 'travel', []);
    return false;
  }
  driveState.pace = agent.speed;
  driveState.goal = gap;
  driveState.swing = 0;
  begin(driveState, 'enter', way);
  return true;
}

/** The middle of the mouth of the next gap or of the one `sought`, heading in. There is none for a vehicle that is in it. */
function gapAhead(decision: Decision, reach: number, sought?: Vec2): Pose | undefined {
  const { field, row, agent } = decision;
  const jambs = jambsIn(field, row, boxAround([agent], reach));
  if (jambs.length < 2) return undefined;
  const width = 2 * agent.radius + Math.max(TIGHT.locks * lockOf(field, row), TIGHT.radii * agent.radius);
  let from: Vec2 = agent;
  let [walked, next] = [0, 0];
  for (const to of wayAhead(decision)) {
    const length = distance(from, to);
    while (next < Math.min(reach, walked + length)) {
      const point = between(from, to, (next - walked) / length);
      const clearance = jambs.reduce((least, jamb) => Math.min(least, gapTo(jamb, point)), reach);
      const throat = clearance < width / 2 && throatAt(jambs, point);
      if (throat && distance(...throat) < width && distance(...throat) > PRESSED_WIDTH * agent.radius) {
        const [a, b] = throat;
        const middle = between(a, b, 0.5);
        const side = Math.sign((b.x - a.x) * (to.y - from.y) - (b.y - a.y) * (to.x - from.x));
        const heading = atan2(side * (b.x - a.x), -side * (b.y - a.y));
        const shortOf = ({ x, y }: Vec2): number =>
          (middle.x - x) * cos(heading) + (middle.y - y) * sin(heading);
        const isSought = !sought || distance(middle, sought) < agent.radius;
        const isIn = shortOf(agent) <= INSIDE * agent.radius;
        if (isSought && isIn && next === 0) return undefined;
        // The jambs of a gap that it has just left may still be the nearest to its way.
        if (isSought && (!isIn || shortOf(point) > 0)) return { ...middle, heading };
      }
      next += Math.max(agent.radius / 2, clearance - width / 2);
    }
    [from, walked] = [to, walked + length];
    if (walked > reach) break;
  }
  return undefined;
}

function wayAhead({ field, row, agent }: Decision): readonly Vec2[] {
  if (field.ways.has(row)) return pointsAhead(field, row);
  const state = cohortOf(field, field.groups.get(field.units.group[row]), row)?.state;
  if (!state || !isUnderway(state) || !isOnCorridor(field, row)) return [agent.target];
  if (state.wait) return [];
  // The corridor is smoothed, and may miss the gap that its route goes through.
  const { points, links } = state.plan.route;
  let [next, passed] = [1, 0];
  for (; next < points.length; next++) {
    if (links?.some(({ index }) => index === next - 1)) continue;
    passed += distance(points[next - 1], points[next]);
    if (passed > field.members.along[row]) break;
  }
  return points.slice(next, (links?.find(({ index }) => index >= next)?.index ?? Infinity) + 1);
}

function wayInto(decision: Decision, gap: Pose): Arc[] | undefined {
  const { field, row, agent } = decision;
  const most = BEYOND * agent.radius;
  const walls = new Clearance(field, row).addWalls(distance(agent, gap) + most);
  const beyond = walls.runAlong(gap, 0, most);
  return planManoeuvre(decision, {
    goal: poseAfter(gap, 0, beyond),
    runUps: RUN_UPS.map((locks) => beyond + locks * lockOf(field, row)),
    longestDetour: Infinity,
    avoids: () => true,
  });
}
