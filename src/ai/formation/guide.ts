import { clamp, hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Agent } from '../steering/agent.ts';
import { isNarrowBetween, NARROWING, sampleAt, Station } from './corridor.ts';
import { type Field, resetProgress, THINK_SECONDS } from './field.ts';
import type { Group } from './group.ts';
import { locate } from './locate.ts';
import { Strip } from './strip.ts';
import type { Wayfinding } from './wayfinding.ts';

/** Members look this far ahead, in seconds of walking and at least in radii. */
const LOOK_SECONDS = 1;
const LOOK_RADII = 6;
/** On the march, faster members may beat the slowest one's pace by this much to regain their places. */
const CATCH_UP = 1.3;
/** An organic member on the march is content anywhere within this share of a spacing along its rank. */
const RANK_SLACK = 0.25;
const STUCK_DECISIONS = Math.round(1.2 / THINK_SECONDS);
const WAITING_PENALTY = 1e8;

/** Answers, for one member at a time, "where should it head?". */
export class Guide {
  private readonly here = new Strip();
  private readonly there = new Strip();
  private readonly goal = new Station();
  private readonly probe: Vec2 = { x: 0.5, y: 0.5 };

  constructor(
    private readonly field: Field,
    private readonly wayfinding: Wayfinding,
  ) {}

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
      this.goal.moveTo(corridor, corridor.length);
      members.along[row] = corridor.length + this.goal.forwardTo(agent.x, agent.y);
      members.across[row] = this.goal.rightTo(agent.x, agent.y);
      this.aimHome(row, agent);
    } else if (members.detourStep[row] === 0 || !this.keepToDetour(row, agent)) {
      if (units.idle[row]) return this.aimHome(row, agent);
      this.aimOnCorridor(row, group, agent);
    }

    // Whoever is furthest through a gap goes first, whichever group it is in. In the open, whoever is
    // most out of place does, so that one group cannot carry another off.
    const along = members.along[row];
    if (
      !isNarrowBetween(corridor, along - layout.extent, Math.max(along, group.along) + layout.extent) &&
      !group.wait
    ) {
      units.priority[row] = members.left[row] + group.forwardOf(members.place[row]) / 10;
      return;
    }
    const pastThroat = along - corridor.throat[sampleAt(corridor, along)];
    const offCentre = pastThroat < 0 ? Math.abs(members.across[row]) / 2 : 0;
    units.priority[row] =
      pastThroat - offCentre - (group.wait && along < group.wait.exit ? WAITING_PENALTY : 0);
  }

  aimHome(row: number, agent: Agent): void {
    const { members } = this.field;
    if (members.detourStep[row] > 0 && this.keepToDetour(row, agent)) return;
    agent.target.x = members.homeX[row];
    agent.target.y = members.homeY[row];
    const left = (members.left[row] = hypot(agent.target.x - agent.x, agent.target.y - agent.y));
    const isStuck = this.noteProgress(row, agent, left) && this.isAgainstSomething(row, agent);
    if (left < agent.radius / 2) return;
    if (!isStuck && (this.wayfinding.knowsWayIsClear(row) || this.wayfinding.look(row, agent, agent.target)))
      return;
    this.detourTo(row, agent, agent.target, 0, isStuck);
  }

  private aimOnCorridor(row: number, group: Group, agent: Agent): void {
    const { members } = this.field;
    const { corridor, layout } = group.plan!;
    locate(this.field, corridor, row, this.here);
    const along = members.along[row];
    const place = members.place[row];
    const placeAlong = group.along + group.forwardOf(place);
    const behind = placeAlong - along;
    const look = Math.max(LOOK_RADII * agent.radius, LOOK_SECONDS * agent.speed);
    members.left[row] = hypot(behind, group.rightOf(place) - members.across[row]);

    if (group.wait && along < group.wait.exit && along + look > group.wait.line)
      return this.standAside(row, group, agent);
    if (group.stage === 'marching') {
      const isHemmedIn = isNarrowBetween(corridor, along, Math.max(placeAlong, along + look / 2));
      if (isHemmedIn || behind > look) this.stream(row, group, agent, look, isHemmedIn);
      else this.keepPlace(row, group, agent, look);
      return;
    }

    const last = Math.min(placeAlong, corridor.length);
    const isInLane = group.lane !== undefined && along < group.lane.to && last > group.lane.from;
    const isHemmedIn = isInLane || isNarrowBetween(corridor, along, last);
    if (last - along > (isHemmedIn ? look : 2 * look + 2 * layout.extent))
      return this.stream(row, group, agent, look, isHemmedIn);
    members.homing[row] = 1;
    resetProgress(this.field, row);
    this.aimHome(row, agent);
  }

  /** In the open: head for its moving place. */
  private keepPlace(row: number, group: Group, agent: Agent, look: number): void {
    const { members } = this.field;
    const { layout } = group.plan!;
    const place = members.place[row];
    const along = members.along[row];
    let forward = group.along + group.forwardOf(place) - along;
    let right = group.rightOf(place);
    if (agent.looseness > 0) {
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

    const there = this.there.place(group, along + forward);
    there.offset(there.squeeze(right), 0, agent.target);
    agent.targetVelocity.x = there.wayX * group.speed;
    agent.targetVelocity.y = there.wayY * group.speed;
    const shortfall = hypot(agent.target.x - agent.x, agent.target.y - agent.y);
    members.left[row] = Math.min(members.left[row], shortfall);

    const isStuck = shortfall > 2 * agent.radius && this.isStuckOnCorridor(row, agent);
    if (forward < -agent.radius || (!isStuck && this.wayfinding.knowsWayIsClear(row))) return;
    const ahead = Math.min(along + look, group.plan!.corridor.length + group.forwardOf(place));
    there.place(group, ahead).offset(there.squeeze(right), 0, this.probe);
    if (isStuck || !this.wayfinding.look(row, agent, this.probe))
      this.goRound(row, group, agent, ahead, right, look, isStuck);
  }

  /** Through narrows, or from far behind: follow the corridor at full speed. */
  private stream(row: number, group: Group, agent: Agent, look: number, isHemmedIn: boolean): void {
    const { members } = this.field;
    const { corridor } = group.plan!;
    const along = members.along[row];
    const across = members.across[row];
    const here = this.here.place(group, along);
    const outside = Math.max(0, here.start - across, across - here.start - here.width);
    const behind = group.along + group.forwardOf(members.place[row]) - along;
    const ahead = look + (isHemmedIn ? outside * NARROWING : 0);
    const there = this.there;
    agent.stopsAtTarget = false;
    if (isNarrowBetween(corridor, along - look, along + look)) {
      agent.looseness = GAP_LOOSENESS;
      agent.personalSpace = Math.min(agent.personalSpace, agent.radius * GAP_SPACE);
    }

    let right = group.rightOf(members.place[row]);
    const isStuck = this.isStuckOnCorridor(row, agent);
    if (!isHemmedIn) {
      there.place(group, along + ahead);
      const wanted = across + (there.squeeze(right) - across) * Math.min(1, ahead / behind);
      there.offset(clamp(wanted, there.low, there.high), 0, agent.target);
      if (
        !isStuck &&
        (this.wayfinding.knowsWayIsClear(row) || this.wayfinding.look(row, agent, agent.target))
      )
        return;
    } else {
      // It keeps its share of the strip, so nobody crosses the stream. Nearer aims serve beside a jamb.
      const share = here.shareOf(across);
      for (let reach = ahead; !isStuck; reach = reach > agent.radius ? reach / 2 : 0) {
        there.place(group, along + reach).offset(there.start + share * there.width, 0, agent.target);
        const isWorthwhile = reach > 0 || outside > agent.radius / 2;
        if (isWorthwhile && reach === ahead && this.wayfinding.knowsWayIsClear(row)) return;
        if (isWorthwhile && this.wayfinding.look(row, agent, agent.target)) {
          if (reach < ahead) members.clearFor[row] = 0;
          return;
        }
        if (reach === 0) break;
      }
      right = NaN;
    }
    this.goRound(row, group, agent, along + ahead, right, look, isStuck);
  }

  /** Waits its turn on its own side, short of a stretch where only one fits. */
  private standAside(row: number, group: Group, agent: Agent): void {
    const { line } = group.wait!;
    const { members } = this.field;
    const along = members.along[row];
    const there = this.there.place(group, Math.max(line, along - 4 * agent.radius));
    const aside = Math.max(members.across[row], 2.5 * group.plan!.layout.largestRadius);
    there.offset(clamp(aside, there.low, there.high), 0, agent.target);
    agent.looseness = 0;
    for (let at = 0; at < agent.neighbourCount && along <= line; at++) {
      const other = agent.neighbours[at];
      const ahead = other.dx * (agent.target.x - agent.x) + other.dy * (agent.target.y - agent.y);
      const isQueueing =
        other.distance < 1.15 * (agent.radius + other.radius) &&
        ahead > 0.5 * other.distance * hypot(agent.target.x - agent.x, agent.target.y - agent.y);
      if (isQueueing) agent.speed = 0;
    }
  }

  /** Finds its own way to the first open ground on its file from `along` on, or to the corridor's middle. */
  private goRound(
    row: number,
    group: Group,
    agent: Agent,
    along: number,
    right: number,
    look: number,
    isStuck: boolean,
  ): void {
    const { corridor, layout } = group.plan!;
    const { navMesh } = this.field.ground;
    const last = Math.min(along + layout.extent, corridor.length + layout.halfDepth);
    for (let ahead = along; ahead <= last && !Number.isNaN(right); ahead += look / 2) {
      this.there.place(group, ahead).offset(this.there.squeeze(right), 0, this.probe);
      if (navMesh.clearance(this.probe, agent.radius) < agent.radius) continue;
      if (!navMesh.isReachable(agent, this.probe, 2 * agent.radius)) break;
      return this.detourTo(row, agent, this.probe, ahead, isStuck);
    }
    const ahead = clamp(along, 0, corridor.length);
    this.detourTo(row, agent, this.there.moveTo(corridor, ahead).offset(0, 0, this.probe), ahead, isStuck);
  }

  private detourTo(row: number, agent: Agent, point: Vec2, along: number, isStuck: boolean): void {
    this.wayfinding.startDetour(row, agent, point, along, isStuck);
    if (this.field.members.detourStep[row] > 0) this.keepToDetour(row, agent);
  }

  private keepToDetour(row: number, agent: Agent): boolean {
    const { members } = this.field;
    const left = this.wayfinding.followDetour(row, agent);
    if (left < 0) return false;
    agent.targetVelocity.x = agent.targetVelocity.y = 0;
    agent.looseness = Math.min(agent.looseness, GAP_LOOSENESS);
    if (this.noteProgress(row, agent, left)) resetProgress(this.field, row);
    members.left[row] = left;
    return true;
  }

  private isStuckOnCorridor(row: number, agent: Agent): boolean {
    return (
      this.noteProgress(row, agent, -this.field.members.along[row]) && this.isAgainstSomething(row, agent)
    );
  }

  /** Returns whether `left` has not fallen for some time. */
  private noteProgress(row: number, agent: Agent, left: number): boolean {
    const { leastLeft, stalled } = this.field.members;
    if (left < leastLeft[row] - agent.radius / 2) {
      leastLeft[row] = left;
      stalled[row] = 0;
    } else stalled[row]++;
    return stalled[row] > STUCK_DECISIONS;
  }

  /** Being held up in a queue is no reason to look for another way. Being up against a stander or a wall alone is. */
  private isAgainstSomething(row: number, agent: Agent): boolean {
    let isInQueue = false;
    for (let at = 0; at < agent.neighbourCount; at++) {
      const other = agent.neighbours[at];
      if (other.distance > 1.2 * (agent.radius + other.radius)) continue;
      if (other.kind === 'firm') return true;
      isInQueue = true;
    }
    return !isInQueue && this.field.neighbours.lists.wallCount[row] > 0;
  }
}

const GAP_LOOSENESS = 0.3;
const GAP_SPACE = 0.3;
