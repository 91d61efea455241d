import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import { standsFirm, UnitState } from '../../world/unit-columns.ts';
import { type Agent, createAgent } from '../steering/agent.ts';
import { blend, type SteeringTerm } from '../steering/blend.ts';
import { face } from '../steering/face.ts';
import { type Field, putToRest, secondsSince, THINK_SECONDS, ticksIn } from './field.ts';
import { warnIdlers } from './give-way.ts';
import type { Group } from './group.ts';
import { Guide } from './guide.ts';
import { aimIdler } from './idling.ts';
import { offerTrade } from './trade.ts';
import { Wayfinding } from './wayfinding.ts';

/** If a plan takes longer than this, members set off straight toward the goal meanwhile. */
const PLAN_GRACE_SECONDS = 0.05;

/** Turns each moving unit's situation into the velocity and heading that it asks for. */
export class Steering {
  private readonly agent: Agent = createAgent();
  private readonly neighbourRows: number[] = [];
  private readonly velocity: Vec2 = { x: 0, y: 0 };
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
    if (units.idle[row]) mayRest = aimIdler(this.field, this.guide, row, agent, this.neighbourRows);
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
        dx: 0,
        dy: 0,
        distance: 0,
        vx: 0,
        vy: 0,
        radius: 0,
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
