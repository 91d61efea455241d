import { hypot } from '../../../math/scalar.ts';
import { Scratch, type Vec2 } from '../../../math/vector.ts';
import { UnitState } from '../../../world/unit-columns.ts';
import { createAgent } from '../../steering/agent.ts';
import { blend, type SteeringTerm } from '../../steering/blend.ts';
import { face } from '../../steering/face.ts';
import { type Field, secondsSince, ticksIn } from '../field.ts';
import { aimFighter } from '../fight/close-in.ts';
import { Room } from '../fight/columns.ts';
import type { Cohort } from '../group/group.ts';
import { assignmentOf } from '../group/places.ts';
import { cohortOf, isUnderway, siteOf } from '../group/state.ts';
import { recoverIdler, recoverMember } from '../recovery.ts';
import { ON_SPOT, PLAN_GRACE_SECONDS, STIFFEST_RANK, THINK_SECONDS, WALKING } from '../tuning.ts';
import { drive, easeAim, hasParked } from '../vehicle/drive.ts';
import { makeWay } from '../vehicle/make-way.ts';
import { driveRound } from '../vehicle/surround.ts';
import type { MemberDecision } from './decision.ts';
import { guide } from './guide.ts';
import { idle, warnIdlers } from './idle.ts';
import { isInStep } from './march.ts';
import { isRooted, Mode, putToRest } from './mode.ts';
import { perceive, recallAim, rememberAim } from './perceive.ts';
import { takeSeat } from './settle.ts';

/** Radii. Within this of its spot, an idle unit steps aside and back without turning, as people do. */
const SIDESTEP = 6;

/** Watches for bodies that units should keep out of the way of. */
export interface HazardSensor {
  /** Wakes those who are in danger at this tick, and returns whether any are. */
  survey(field: Field): boolean;
  isInDanger(row: number): boolean;
  /** Changes the velocity so as to keep the unit clear. Returns whether it had to. */
  evade(field: Field, row: number, velocity: Vec2): boolean;
}

/** Rows take their turns in stripes of 2 to this power. Long ones suit the memory, and 48 or more share the work evenly. */
function stripeOf(rows: number): number {
  return Math.max(3, 31 - Math.clz32(rows / 48));
}

/** Turns each moving unit's situation into the velocity and heading that it asks for. */
export class Steering {
  private readonly decision: MemberDecision;
  private readonly velocity = new Scratch();

  private rankShare = NaN;
  private hazardSensor: HazardSensor | undefined;

  constructor(private readonly field: Field) {
    const agent = createAgent();
    this.decision = {
      field,
      agent,
      neighbourRows: [],
      row: 0,
      seesFirm: false,
      look: NaN,
      group: undefined!,
      assignment: undefined!,
    };
  }

  steer(
    moving: Int32Array,
    movingCount: number,
    terms: readonly SteeringTerm[],
    hazardSensor?: HazardSensor,
  ): void {
    this.hazardSensor = hazardSensor;
    const { field, decision } = this;
    const { units, members, groups, neighbours, clock } = field;
    const period = ticksIn(field, THINK_SECONDS);
    const turn = clock.tick % period;
    this.rankShare = Math.min(1, STIFFEST_RANK / terms.find(({ name }) => name === 'separation')!.weight);
    const stripe = stripeOf(units.rows);
    let cohort: Cohort | undefined;
    for (let at = 0; at < movingCount; at++) {
      const row = moving[at];
      if ((row >> stripe) % period !== turn || !neighbours.isListed(row)) continue;
      decision.row = row;
      if (units.idle[row]) {
        this.decideIdle(terms);
        continue;
      }
      if (members.isCalm[row] && members.mode[row] === Mode.March) {
        members.isCalm[row] = 0;
        continue;
      }
      if (members.fights[row]) {
        this.decideFighter(terms);
        continue;
      }
      if (cohort?.id !== members.cohort[row] || decision.group.id !== units.group[row]) {
        decision.group = groups.get(units.group[row])!;
        cohort = cohortOf(field, decision.group, row)!;
        if (isUnderway(cohort.state))
          decision.assignment = assignmentOf(cohort.state, siteOf(decision.group, cohort));
      }
      if (members.mode[row] === Mode.Await) this.awaitPlan(cohort, terms);
      else this.decideMember(terms);
    }
  }

  /** Each term's share of the unit's velocity, for the aim that it last took. Changes nothing. */
  explain(row: number, terms: readonly SteeringTerm[]): { name: string; x: number; y: number }[] {
    const { field, decision } = this;
    if (
      field.units.state[row] !== UnitState.Moving ||
      isRooted(field, row) ||
      !field.neighbours.isListed(row)
    )
      return [];
    decision.row = row;
    perceive(decision, undefined);
    recallAim(decision);
    const shares: { name: string; x: number; y: number }[] = [];
    blend(terms, decision.agent, this.velocity, (name, x, y) => shares.push({ name, x, y }));
    return shares;
  }

  private decideMember(terms: readonly SteeringTerm[]): void {
    const { field, decision, velocity } = this;
    const { members, units } = field;
    const { row, assignment, group } = decision;
    const mayTrade = members.gap[row] > units.radius[row] && field.clock.tick < assignment.state.tradesUntil;
    const isAmongMates = perceive(decision, mayTrade ? assignment : undefined);
    const left = guide(decision);
    if (members.mode[row] === Mode.Await) return;
    if (!isAmongMates) warnIdlers(decision);
    this.act(terms, assignment.site ? members.spotHeading[row] : group.heading!, left);

    if (members.mode[row] === Mode.Settle) takeSeat(decision, velocity);
    else if (members.mode[row] === Mode.March && isAmongMates) members.isCalm[row] = +isInStep(decision);
    if (!units.idle[row]) recoverMember(decision, left);
  }

  private decideFighter(terms: readonly SteeringTerm[]): void {
    perceive(this.decision, undefined);
    const facing = aimFighter(this.decision);
    if (facing === undefined) return;
    if (this.field.units.turnRadius[this.decision.row] > 0) driveRound(this.decision);
    if (this.field.members.room[this.decision.row] !== Room.Full) warnIdlers(this.decision);
    this.act(terms, facing, this.field.members.gap[this.decision.row]);
  }

  private decideIdle(terms: readonly SteeringTerm[]): void {
    const { field, decision } = this;
    const { members, units } = field;
    const { row, agent } = decision;
    const facing = members.spotHeading[row];
    if (isRooted(field, row)) {
      units.desiredHeading[row] = facing;
      if (units.turnRadius[row] > 0 || units.heading[row] === facing) putToRest(field, row);
      return;
    }
    perceive(decision, undefined);
    const isMakingWay = idle(decision);
    const isSlow = hypot(units.drivenX[row], units.drivenY[row]) < WALKING * agent.speed;
    const isVehicle = units.turnRadius[row] > 0;
    const isOnSpot =
      !isMakingWay && (isVehicle ? hasParked(decision) : members.gap[row] < ON_SPOT * agent.radius);
    const isFacing = isVehicle || units.heading[row] === facing;
    if (isOnSpot && isSlow && isFacing && !this.hazardSensor?.isInDanger(row)) return putToRest(field, row);
    this.act(terms, facing, members.gap[row]);
    if (members.gap[row] < SIDESTEP * agent.radius) units.desiredHeading[row] = facing;
    if (!isOnSpot) recoverIdler(decision);
  }

  private awaitPlan({ state }: Cohort, terms: readonly SteeringTerm[]): void {
    const { field, decision } = this;
    const { agent, group, row } = decision;
    if (state.kind !== 'planning' || secondsSince(field, state.tick) < PLAN_GRACE_SECONDS) return;
    perceive(decision, undefined);
    agent.target.x = group.leg.goal.x;
    agent.target.y = group.leg.goal.y;
    agent.speed /= 2;
    this.act(terms, field.units.heading[row]);
  }

  /** `facing` is the heading to have at the end of the way, of which `left` is left. */
  private act(terms: readonly SteeringTerm[], facing: number, left: number = Infinity): void {
    const { decision, velocity } = this;
    const { row, agent } = decision;
    const { units } = this.field;
    agent.rankPressure.x *= this.rankShare;
    agent.rankPressure.y *= this.rankShare;
    const isVehicle = units.turnRadius[row] > 0;
    if (isVehicle && !units.idle[row] && !this.field.members.fights[row]) makeWay(decision);
    if (isVehicle) easeAim(decision);
    blend(terms, agent, velocity);
    rememberAim(decision);
    const evades = this.hazardSensor?.evade(this.field, row, velocity);
    if (isVehicle) drive(decision, velocity, evades ? undefined : facing, evades ? 0 : left);
    units.desiredX[row] = velocity.x;
    units.desiredY[row] = velocity.y;
    units.desiredHeading[row] = face(agent, velocity, facing);
  }
}
