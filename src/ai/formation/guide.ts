import { scramble } from '../../math/hash.ts';
import { hypot } from '../../math/scalar.ts';
import { distance } from '../../math/vector.ts';
import type { Agent } from '../steering/agent.ts';
import { isNarrowBetween, sampleAt, Station } from './corridor.ts';
import { type Field, resetProgress } from './field.ts';
import type { Group } from './group.ts';
import { locate, locateFromGoal } from './locate.ts';
import { Marching } from './marching.ts';
import { isStuck } from './progress.ts';
import { Streaming } from './streaming.ts';
import type { Wayfinding } from './wayfinding.ts';

/** Members look this far ahead, in seconds of walking and at least in radii. */
const LOOK_SECONDS = 1;
const LOOK_RADII = 6;
/** On the march, faster members may beat the slowest one's pace by this much to regain their places. */
const CATCH_UP = 1.3;
/** In the order of who goes first into a gap, a step off its middle counts as this much of a step back. */
const OFF_CENTRE = 0.4;
const WAITING_PENALTY = 1e8;

/** Answers, for one member at a time, "where should it head?". */
export class Guide {
  private readonly station = new Station();
  private readonly marching: Marching;
  private readonly streaming: Streaming;

  constructor(
    private readonly field: Field,
    private readonly wayfinding: Wayfinding,
  ) {
    this.marching = new Marching(field, wayfinding);
    this.streaming = new Streaming(field, wayfinding);
  }

  aimMember(row: number, group: Group, agent: Agent): void {
    const { members, units } = this.field;
    const { corridor, layout } = group.plan!;
    if (group.pace === 'march') {
      const allowance = group.stage === 'marching' || members.homing[row] ? CATCH_UP : 1;
      agent.speed = Math.min(agent.speed, allowance * layout.slowestSpeed);
    }
    agent.personalSpace = layout.bands[layout.bandOfPlace[members.place[row]]].spacing - 2 * agent.radius;
    agent.looseness = group.formation?.style === 'ranked' ? 0 : 1;

    if (members.homing[row]) {
      locateFromGoal(this.field, corridor, row, this.station);
      this.aimHome(row, agent);
    } else if (!this.wayfinding.followDetour(row, agent)) {
      if (units.idle[row]) return this.aimHome(row, agent);
      this.aimOnCorridor(row, group, agent);
    }
    units.priority[row] = this.priorityOf(row, group, agent);
  }

  aimHome(row: number, agent: Agent): void {
    const { members } = this.field;
    const { wayfinding } = this;
    if (wayfinding.followDetour(row, agent)) return;
    agent.target.x = members.homeX[row];
    agent.target.y = members.homeY[row];
    const left = (members.left[row] = hypot(agent.target.x - agent.x, agent.target.y - agent.y));
    const stuck = isStuck(this.field, row, agent, left);
    if (left < agent.radius / 2) return;
    if (!stuck && (wayfinding.knowsWayIsClear(row) || wayfinding.look(row, agent, agent.target))) return;
    wayfinding.detourTo(row, agent, agent.target, 0, stuck);
  }

  private aimOnCorridor(row: number, group: Group, agent: Agent): void {
    const { members } = this.field;
    const { corridor, layout } = group.plan!;
    const { wait, lane } = group;
    locate(this.field, corridor, row, this.station);
    const along = members.along[row];
    const placeAlong = group.along + group.forwardOf(members.place[row]);
    const look = Math.max(LOOK_RADII * agent.radius, LOOK_SECONDS * agent.speed);
    members.left[row] = hypot(placeAlong - along, group.rightOf(members.place[row]) - members.across[row]);

    if (wait && along < wait.exit && along + look > wait.line)
      return this.streaming.standAside(row, group, agent);
    if (group.stage === 'marching') {
      if (isNarrowBetween(corridor, along, Math.max(placeAlong, along + look / 2)))
        this.streaming.funnel(row, group, agent, look);
      else if (placeAlong - along > look) this.streaming.catchUp(row, group, agent, look);
      else this.marching.aim(row, group, agent, look);
      return;
    }

    const last = Math.min(placeAlong, corridor.length);
    const isHemmedIn =
      (lane && along < lane.to && last > lane.from) || isNarrowBetween(corridor, along, last);
    if (isHemmedIn && last - along > look) return this.streaming.funnel(row, group, agent, look);
    if (last - along > 2 * look + (group.isAmongWalls ? 0 : 2 * layout.extent))
      return this.streaming.catchUp(row, group, agent, look);
    members.homing[row] = 1;
    resetProgress(this.field, row);
    this.aimHome(row, agent);
  }

  /**
   * Near a gap, whoever is furthest through goes first, whichever group it is in. In the open, whoever is most
   * out of place does, so that one group cannot carry another off.
   */
  private priorityOf(row: number, group: Group, agent: Agent): number {
    const { members } = this.field;
    const { corridor, layout } = group.plan!;
    const along = members.along[row];
    // Of two that are wedged in a gap, the one with the right of way may be the only one that can back off.
    const lot =
      members.setbacks[row] > 0 ? (scramble(agent.id * 8191 + members.setbacks[row]) & 31) * agent.radius : 0;
    if (members.detourStep[row] > 0) return -distance(agent, agent.target) - lot;
    if (
      !group.wait &&
      !isNarrowBetween(corridor, along - layout.extent, Math.max(along, group.along) + layout.extent)
    ) {
      return members.left[row] + group.forwardOf(members.place[row]) / 10;
    }
    const pastThroat = along - corridor.throat[sampleAt(corridor, along)];
    const offCentre = pastThroat < 0 ? OFF_CENTRE * Math.abs(members.across[row]) : 0;
    return pastThroat - offCentre - (group.wait && along < group.wait.exit ? WAITING_PENALTY : 0);
  }
}
