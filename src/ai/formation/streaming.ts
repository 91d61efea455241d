import { clamp, hypot } from '../../math/scalar.ts';
import type { Agent } from '../steering/agent.ts';
import { isNarrowBetween, sampleAt } from './corridor.ts';
import type { Field } from './field.ts';
import type { Group } from './group.ts';
import { isStuck } from './progress.ts';
import { Strip } from './strip.ts';
import type { Wayfinding } from './wayfinding.ts';

/** Within this many radii of a throat members press forward. Further back they queue, and do not jostle. */
const PRESSING_RADII = 20;
/** The share of its speed at which a queueing member still edges forward. */
const CREEP = 0.1;
/** A queueing member closes up on the one ahead in this time. */
const HEADWAY_SECONDS = 0.15;
/** The cosine of the angle within which a neighbour counts as ahead. */
const AHEAD = 0.6;
/** In narrows, personal space shrinks to this many radii. */
const CLOSE_ORDER = 0.4;

/** How a member moves through narrows, or from far behind: along the corridor, as fast as those ahead allow. */
export class Streaming {
  private readonly here = new Strip();
  private readonly there = new Strip();

  constructor(
    private readonly field: Field,
    private readonly wayfinding: Wayfinding,
  ) {}

  /** With open ground all the way, it makes steadily for the file that its place is on. */
  catchUp(row: number, group: Group, agent: Agent, look: number): void {
    const { wayfinding, there } = this;
    const { along, place } = this.field.members;
    there.place(group, along[row] + look);
    there.offset(clamp(this.towardPlace(row, group, look), there.low, there.high), 0, agent.target);
    agent.stopsAtTarget = false;
    const stuck = isStuck(this.field, row, agent, -along[row]);
    if (!stuck && (wayfinding.knowsWayIsClear(row) || wayfinding.look(row, agent, agent.target))) return;
    wayfinding.rejoinFile(row, group, agent, along[row] + look, group.rightOf(place[row]), stuck);
  }

  /** It keeps its share of a strip that is closing in, so that nobody crosses the stream. */
  funnel(row: number, group: Group, agent: Agent, look: number): void {
    const { wayfinding, there } = this;
    const { members } = this.field;
    const along = members.along[row];
    const across = members.across[row];
    const here = this.here.place(group, along);
    const share = here.shareOf(across);
    const outside = Math.max(0, here.start - across, across - here.start - here.width);
    const { lane } = group;
    const isOnWrongSide =
      lane !== undefined && outside > 0 && lane.side * (across - lane.edge) < agent.radius;
    // One in the other side's lane aims short, which takes it sharply across.
    const furthest = isOnWrongSide ? 0.4 * look : 1.2 * look + 0.3 * outside;
    const stuck = isStuck(this.field, row, agent, -along);
    agent.stopsAtTarget = false;

    // Beside a jamb the furthest aim is out of sight, and a nearer one serves.
    for (let reach = furthest; !stuck; reach = reach > agent.radius ? reach / 2 : 0) {
      there.place(group, along + reach);
      const wanted =
        there.width > here.width ? this.towardPlace(row, group, reach) : there.start + share * there.width;
      there.offset(clamp(wanted, there.start, there.start + there.width), 0, agent.target);
      if (reach === 0 && outside < agent.radius / 2) break;
      const isClear =
        reach === furthest
          ? wayfinding.knowsWayIsClear(row) || wayfinding.look(row, agent, agent.target)
          : wayfinding.canSee(agent, agent.target);
      if (isClear) return this.keepOrder(row, group, agent, look);
      if (reach === 0) break;
    }
    wayfinding.rejoinCorridor(row, group, agent, along + furthest, stuck);
  }

  /** Waits its turn on its own side, short of a stretch where only one fits. */
  standAside(row: number, group: Group, agent: Agent): void {
    const { along, across } = this.field.members;
    const { line } = group.wait!;
    const there = this.there.place(group, Math.max(line, along[row] - 4 * agent.radius));
    const aside = Math.max(across[row], 2.5 * group.plan!.layout.largestRadius);
    there.offset(clamp(aside, there.low, there.high), 0, agent.target);
    agent.looseness = 0;
    if (along[row] <= line && across[row] > 2 * agent.radius) keepHeadway(agent, 0);
  }

  /** The `across` to have `reach` further on, to be on its own file by the time that it gets to its place. */
  private towardPlace(row: number, group: Group, reach: number): number {
    const { along, across, place } = this.field.members;
    const behind = group.along + group.forwardOf(place[row]) - along[row];
    const file = this.there.squeeze(group.rightOf(place[row]));
    return across[row] + (file - across[row]) * (reach < behind ? reach / behind : 1);
  }

  private keepOrder(row: number, group: Group, agent: Agent, look: number): void {
    const { corridor } = group.plan!;
    const along = this.field.members.along[row];
    const throat = corridor.throat[sampleAt(corridor, along)];
    const beside = Math.abs(this.field.members.across[row]) - corridor.room[sampleAt(corridor, throat)] / 2;
    const radiiAway = hypot(Math.max(0, throat - along), Math.max(0, beside)) / agent.radius;
    const pressing = clamp(2 - (2 * radiiAway) / PRESSING_RADII, 0, 1);
    if (isNarrowBetween(corridor, along - look, along + look)) {
      agent.personalSpace = Math.min(agent.personalSpace, agent.radius * CLOSE_ORDER);
      if (along < throat) agent.looseness *= 1 - pressing;
    }
    if (pressing < 1) keepHeadway(agent, CREEP + pressing);
  }
}

/** Holds the agent to the speed of whoever is just ahead, plus `extra` of its own. */
function keepHeadway(agent: Agent, extra: number): void {
  const toTarget = hypot(agent.target.x - agent.x, agent.target.y - agent.y) || 1;
  const wayX = (agent.target.x - agent.x) / toTarget;
  const wayY = (agent.target.y - agent.y) / toTarget;
  let allowed = Infinity;
  for (let at = 0; at < agent.neighbourCount; at++) {
    const other = agent.neighbours[at];
    const theirSpeed = other.vx * wayX + other.vy * wayY;
    const isInQueue = other.kind === 'mate' || (other.kind === 'traffic' && theirSpeed > -agent.speed / 4);
    if (!isInQueue || other.dx * wayX + other.dy * wayY < AHEAD * other.distance) continue;
    const gap = other.distance - other.radius - agent.radius;
    allowed = Math.min(allowed, Math.max(0, theirSpeed) + Math.max(0, gap) / HEADWAY_SECONDS);
  }
  agent.speed = Math.min(agent.speed, allowed + extra * agent.speed);
}
