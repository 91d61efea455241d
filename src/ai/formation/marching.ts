import { clamp, hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from '../steering/agent.ts';
import type { Field } from './field.ts';
import type { Group } from './group.ts';
import { isStuck } from './progress.ts';
import { Strip } from './strip.ts';
import type { Wayfinding } from './wayfinding.ts';

/** An organic member on the march is content anywhere within this share of a spacing along its rank. */
const RANK_SLACK = 0.2;

/** How a member moves in the open: it heads for its place, which moves with the anchor. */
export class Marching {
  private readonly strip = new Strip();
  private readonly ahead: Vec2 = { x: 0, y: 0 };

  constructor(
    private readonly field: Field,
    private readonly wayfinding: Wayfinding,
  ) {}

  aim(row: number, group: Group, agent: Agent, look: number): void {
    const { members } = this.field;
    const { layout, corridor } = group.plan!;
    const { strip, wayfinding } = this;
    const place = members.place[row];
    const along = members.along[row];
    let forward = group.along + group.forwardOf(place) - along;
    let right = group.rightOf(place);
    if (agent.looseness > 0) {
      // It seeks the nearest point of its stretch of the rank, and leaves the spacing to separation.
      const rankRight = layout.rankForward[place] * group.twistSin + layout.rankRight[place] * group.twistCos;
      const rankForward =
        layout.rankForward[place] * group.twistCos - layout.rankRight[place] * group.twistSin;
      const slack = RANK_SLACK * (agent.personalSpace + 2 * agent.radius);
      const slide = clamp((members.across[row] - right) * rankRight - forward * rankForward, -slack, slack);
      right += slide * rankRight;
      forward += slide * rankForward;
    }
    // One that is ahead of its place waits for it, and does not walk back.
    if (group.speed > 0) forward = Math.max(forward, -group.speed / 4);

    strip.place(group, along + forward).offset(strip.squeeze(right), 0, agent.target);
    agent.targetVelocity.x = strip.wayX * group.speed;
    agent.targetVelocity.y = strip.wayY * group.speed;
    const shortfall = hypot(agent.target.x - agent.x, agent.target.y - agent.y);
    members.left[row] = Math.min(members.left[row], shortfall);

    const stuck = shortfall > 2 * agent.radius && isStuck(this.field, row, agent, -along);
    if (forward < -agent.radius || (!stuck && wayfinding.knowsWayIsClear(row))) return;
    const further = Math.min(along + look, corridor.length + group.forwardOf(place));
    strip.place(group, further).offset(strip.squeeze(right), 0, this.ahead);
    if (stuck || !wayfinding.look(row, agent, this.ahead))
      wayfinding.rejoinFile(row, group, agent, further, right, stuck);
  }
}
