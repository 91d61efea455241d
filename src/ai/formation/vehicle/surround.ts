import { distance } from '../../../math/vector.ts';
import { Room } from '../fight/columns.ts';
import { depthOf } from '../fight/fighter.ts';
import { Bearing } from '../fight/target.ts';
import { isClear } from '../ground/firm-units.ts';
import { crossesSlowGround } from '../ground/surfaces.ts';
import type { Decision } from '../member/decision.ts';

/** The lane is this far beyond the spots, in turning radii and in its own radii. */
const LANE = { turns: 0.75, radii: 2 };
/** Turning radii, beyond its own radius, to either side of its spot from which it turns in. */
const TURNING_IN = 1.2;
/** It looks no more than this many radii along the lane. */
const FURTHEST = 64;

const lane = new Bearing();

/**
 * A vehicle cannot hug the front and then step in, as one on foot does. It keeps to a lane that is far enough out to
 * turn in from, and to pass those who are turning in. Aims it along that, unless it is abreast of its spot or shut off.
 */
export function driveRound({ field, row, agent }: Decision): void {
  const { members, units } = field;
  if (members.room[row] !== Room.Claimed) return;
  const [target, turnRadius] = [units.target[row], units.turnRadius[row]];
  const width = LANE.turns * turnRadius + LANE.radii * agent.radius;
  const out = agent.radius + depthOf(field, row) + width;
  const turning = lane.take(field, row, target, members.spotX[row], members.spotY[row]).pointAt(out);
  const [dx, dy] = [agent.x - lane.x, agent.y - lane.y];
  const reach = TURNING_IN * turnRadius + agent.radius;
  if (dx * lane.outX + dy * lane.outY > 0 && Math.abs(dx * lane.outY - dy * lane.outX) < reach) return;

  // The furthest point of the lane that it can see, or one a little way on if it is in the lane already.
  let point = lane.of(field, row).pointAt(out);
  const side =
    Math.sign((agent.target.y - agent.y) * lane.outX - (agent.target.x - agent.x) * lane.outY) || 1;
  const step = side * agent.radius;
  for (let steps = 0; steps < FURTHEST && distance(point, turning) > agent.radius; steps++) {
    const isSeen = (agent.x - point.x) * lane.outX + (agent.y - point.y) * lane.outY > 0;
    if (!isSeen && steps * agent.radius > width) break;
    point = lane
      .take(field, row, target, point.x - lane.outY * step, point.y + lane.outX * step)
      .pointAt(out);
  }
  if (!isClear(field, row, agent, point) || crossesSlowGround(field, row, agent, point)) return;
  agent.target.x = point.x;
  agent.target.y = point.y;
  agent.stopsAtTarget = false;
}
