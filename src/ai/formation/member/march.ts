import { hypot } from '../../../math/scalar.ts';
import { Scratch } from '../../../math/vector.ts';
import { fadeOf } from '../../steering/blend.ts';
import { alongOf } from '../group/anchor.ts';
import { withinWalk } from '../plan/corridor.ts';
import { EVEN } from '../tuning.ts';
import type { MemberDecision } from './decision.ts';
import { knowsWayIsClear, lookAt, rejoin } from './find-way.ts';
import { RankFinder } from './rank.ts';
import { Strip } from './strip.ts';

const strip = new Strip();
const rank = new RankFinder();
const ahead = new Scratch();

/** In the open, a member keeps to its rank or slot as that moves with the anchor. */
export function march(decision: MemberDecision): void {
  const { field, row, agent, assignment, look } = decision;
  const { members } = field;
  const { state, layout, holders } = assignment;
  const { along: anchorAlong, cos, sin, speed } = state.anchor;
  const along = members.along[row];
  const placeAlong = alongOf(state, members.place[row]);
  // One that is ahead of its place waits for it, and does not walk back.
  const rearmost = withinWalk(state.plan.corridor, along, speed > 0 ? along - speed / 4 : -Infinity);
  const stripAlong = Math.max(placeAlong, rearmost);
  strip.place(state, stripAlong);

  const right = strip.spread(members.across[row]);
  const forward = along - anchorAlong;
  rank.find(
    field,
    row,
    right * cos - forward * sin,
    forward * cos + right * sin,
    layout.right,
    layout.forward,
    layout.ranks,
    holders,
  );
  const { nearest, pressure } = rank;
  const file = nearest.y * sin + nearest.x * cos;
  const across = strip.squeeze(file);
  strip.offset(
    across,
    Math.max(anchorAlong + nearest.y * cos - nearest.x * sin, rearmost) - stripAlong,
    agent.target,
  );
  const pressedRight = strip.squeeze(file + pressure.y * sin + pressure.x * cos) - across;
  const pressedForward = pressure.y * cos - pressure.x * sin;
  agent.rankPressure.x = strip.wayX * pressedForward - strip.wayY * pressedRight;
  agent.rankPressure.y = strip.wayY * pressedForward + strip.wayX * pressedRight;
  agent.targetVelocity.x = strip.wayX * speed;
  agent.targetVelocity.y = strip.wayY * speed;
  agent.looseness *= fadeOf(agent);
  members.gap[row] = Math.min(members.gap[row], hypot(agent.target.x - agent.x, agent.target.y - agent.y));

  if (stripAlong - along < -agent.radius || knowsWayIsClear(decision)) return;
  const further = Math.min(along + look, state.plan.corridor.length + placeAlong - anchorAlong);
  strip.place(state, further).offset(strip.squeeze(file), 0, ahead);
  if (!lookAt(decision, ahead)) rejoin(decision, further, file);
}

/** Such a member goes without its next decision. A rank that is evening out cannot, or it would weave. */
export function isInStep({ field: { members, neighbours }, row, agent }: MemberDecision): boolean {
  const pressure = hypot(agent.rankPressure.x, agent.rankPressure.y);
  return (
    members.gap[row] < agent.radius && pressure < EVEN * agent.radius && neighbours.lists.wallCount[row] === 0
  );
}
