import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import { standsFirm, UnitState } from '../../world/unit-columns.ts';
import { type Agent, createAgent } from '../steering/agent.ts';
import { blend, type SteeringTerm } from '../steering/blend.ts';
import { face } from '../steering/face.ts';
import { offerTrade } from './trade.ts';
import {
  type Field,
  IDLE_PRIORITY,
  putToRest,
  resetProgress,
  secondsSince,
  standHere,
  THINK_SECONDS,
  ticksIn,
} from './field.ts';
import { stepAside, warnIdlers } from './give-way.ts';
import type { Group } from './group.ts';
import { Guide } from './guide.ts';
import { Wayfinding } from './wayfinding.ts';

/** A unit is at its place within this share of its radius. */
const AT_HOME = 0.04;
/** An idle unit that cannot get back for this many decisions stays where it is. */
const IDLE_PATIENCE = Math.round(2.5 / THINK_SECONDS);
/** If a plan takes longer than this, members set off straight toward the goal meanwhile. */
const PLAN_GRACE_SECONDS = 0.05;

/** Turns each moving unit's situation into the velocity and heading that it asks for. */
export class Steering {
  private readonly agent: Agent = createAgent();
  private readonly neighbourRows: number[] = [];
  private readonly velocity: Vec2 = { x: 0.5, y: 0.5 };

  private readonly guide: Guide;

  constructor(private readonly field: Field) {
    this.guide = new Guide(field, new Wayfinding(field));
  }

  steer(moving: Int32Array, movingCount: number, terms: readonly SteeringTerm[]): void {
    const { units, members, groups, neighbours, clock } = this.field;
    const period = ticksIn(this.field, THINK_SECONDS);
    const turn = clock.tick % period;

    let group: Group | undefined;
    for (let at = 0; at < movingCount; at++) {
      const row = moving[at];
      if ((row >> 3) % period !== turn || !neighbours.isListed(row)) continue;
      if (members.coasts[row]) {
        members.coasts[row] = 0;
        continue;
      }
      if (group?.id !== units.group[row]) group = groups.get(units.group[row]);
      this.decide(row, group, terms);
    }
  }

  /** Each term's share of the unit's velocity, for the aim that it last took. Changes nothing. */
  explain(row: number, terms: readonly SteeringTerm[]): { name: string; x: number; y: number }[] {
    const { units, members, neighbours } = this.field;
    if (units.state[row] !== UnitState.Moving || !neighbours.isListed(row)) return [];
    const { agent } = this;
    this.perceive(row, undefined);
    agent.target.x = members.aimX[row];
    agent.target.y = members.aimY[row];
    agent.targetVelocity.x = members.aimVx[row];
    agent.targetVelocity.y = members.aimVy[row];
    agent.stopsAtTarget = members.aimStops[row] === 1;
    agent.speed = members.aimSpeed[row];
    agent.looseness = members.aimLooseness[row];
    agent.personalSpace = members.aimSpace[row];
    const shares: { name: string; x: number; y: number }[] = [];
    blend(terms, agent, this.velocity, (name, x, y) => shares.push({ name, x, y }));
    return shares;
  }

  private rememberAim(row: number): void {
    const { members } = this.field;
    const { agent } = this;
    members.aimX[row] = agent.target.x;
    members.aimY[row] = agent.target.y;
    members.aimVx[row] = agent.targetVelocity.x;
    members.aimVy[row] = agent.targetVelocity.y;
    members.aimStops[row] = +agent.stopsAtTarget;
    members.aimSpeed[row] = agent.speed;
    members.aimLooseness[row] = agent.looseness;
    members.aimSpace[row] = agent.personalSpace;
  }

  private decide(row: number, group: Group | undefined, terms: readonly SteeringTerm[]): void {
    const { units, members } = this.field;
    const { agent, velocity } = this;
    const mayTrade = group !== undefined && group.isTravelling && !units.idle[row];
    const isAmongMates = this.perceive(
      row,
      mayTrade && members.left[row] > units.radius[row] ? group : undefined,
    );
    let facing = members.homeHeading[row];
    let mayRest = false;
    if (units.idle[row]) mayRest = this.aimIdler(row);
    else if (mayTrade) {
      this.guide.aimMember(row, group, agent);
      if (group.stage === 'marching') facing = group.heading;
      if (!isAmongMates) warnIdlers(this.field, agent, this.neighbourRows);
      else if (group.stage === 'marching') members.coasts[row] = +this.isInStep(row);
      if (members.homing[row] && members.left[row] < agent.radius / 2 && agent.stopsAtTarget)
        units.idle[row] = 1;
    } else {
      if (secondsSince(this.field, group!.orderTick) < PLAN_GRACE_SECONDS) return;
      agent.target.x = group!.goal.x;
      agent.target.y = group!.goal.y;
      agent.speed /= 2;
      facing = units.heading[row];
    }

    if (mayRest && units.heading[row] === facing) return putToRest(this.field, row);
    blend(terms, agent, velocity);
    this.rememberAim(row);
    units.desiredX[row] = velocity.x;
    units.desiredY[row] = velocity.y;
    // Those who make way do so without turning, as people do.
    units.desiredHeading[row] =
      units.idle[row] && members.left[row] < 6 * agent.radius ? facing : face(agent, velocity, facing);
  }

  private isInStep(row: number): boolean {
    const { members, neighbours } = this.field;
    return (
      this.agent.stopsAtTarget &&
      members.left[row] < this.agent.radius &&
      neighbours.lists.wallCount[row] === 0
    );
  }

  /** Returns whether it is at home with nobody to make way for. */
  private aimIdler(row: number): boolean {
    const { units, members } = this.field;
    const { agent } = this;
    agent.looseness = 0;
    const isMakingWay = stepAside(this.field, row, agent, this.neighbourRows);
    if (isMakingWay) {
      resetProgress(this.field, row);
      members.left[row] = hypot(members.homeX[row] - agent.x, members.homeY[row] - agent.y);
    } else this.guide.aimHome(row, agent);
    // The further one has been pushed the more it may push in turn, so a shove spreads through a block.
    units.priority[row] = IDLE_PRIORITY + members.left[row] / agent.radius + (isMakingWay ? 1000 : 0);
    let isInTraffic = false;
    for (let at = 0; at < agent.neighbourCount; at++) isInTraffic ||= !units.idle[this.neighbourRows[at]];
    const restless = (members.restless[row] = isInTraffic ? 0 : members.restless[row] + 1);
    // Two whose homes overlap would push each other off them for ever, so in the end each stays where it is.
    const isNearHome = members.left[row] < 2 * agent.radius;
    if (
      restless > (isNearHome ? IDLE_PATIENCE : 10 * IDLE_PATIENCE) ||
      members.stalled[row] > IDLE_PATIENCE
    ) {
      standHere(this.field, row);
      units.priority[row] = IDLE_PRIORITY - 1;
    }
    const isSlow = hypot(units.drivenX[row], units.drivenY[row]) < agent.speed / 4;
    return !isMakingWay && members.left[row] < AT_HOME * agent.radius && isSlow;
  }

  /** Fills in the agent, trades places within `trading` on the way, and returns whether it sees only mates. */
  private perceive(row: number, trading: Group | undefined): boolean {
    const { units, neighbours } = this.field;
    const { x, y, vx, vy, radius, state, idle, group } = units;
    const { agent } = this;
    agent.id = units.id[row];
    agent.x = x[row];
    agent.y = y[row];
    agent.vx = vx[row];
    agent.vy = vy[row];
    agent.radius = agent.personalSpace = radius[row];
    agent.speed = units.topSpeed[row];
    agent.targetVelocity.x = agent.targetVelocity.y = 0;
    agent.stopsAtTarget = true;
    agent.looseness = 1;

    const listed = neighbours.unitsFor(row);
    const first = neighbours.lists.firstUnit[row];
    // On its way to its place, it must get round those with whom it cannot trade.
    const { place, left } = this.field.members;
    const layout = trading?.plan!.layout;
    const bands =
      layout && layout.bands.length > 1 && left[row] > 3 * radius[row] ? layout.bandOfPlace : undefined;
    let count = 0;
    let mates = 0;
    for (let at = first, end = first + neighbours.lists.unitCount[row]; at < end; at++) {
      const other = listed[at];
      if (state[other] === UnitState.Gone) continue;
      const seen = (agent.neighbours[count] ??= {
        dx: 0.5,
        dy: 0.5,
        distance: 0.5,
        vx: 0.5,
        vy: 0.5,
        radius: 0.5,
        kind: 'idle',
      });
      this.neighbourRows[count++] = other;
      seen.dx = x[other] - agent.x;
      seen.dy = y[other] - agent.y;
      seen.distance = hypot(seen.dx, seen.dy);
      seen.vx = vx[other];
      seen.vy = vy[other];
      seen.radius = radius[other];
      if (idle[other]) {
        seen.kind = standsFirm(units, other, row) ? 'firm' : 'idle';
      } else
        seen.kind =
          group[other] === group[row] && !(bands && bands[place[other]] !== bands[place[row]])
            ? 'mate'
            : 'traffic';
      if (seen.kind === 'mate') mates++;
      if (trading && group[other] === trading.id) offerTrade(this.field, trading, row, other);
    }
    agent.neighbourCount = count;
    return mates === count;
  }
}
