import { clamp, hypot } from '../../math/scalar.ts';
import { wrapAngle } from '../../math/trig.ts';
import { headingAt, wantedTwist, wheeledPart } from './anchor.ts';
import { type Corridor, Station } from './corridor.ts';
import { dealPlaces, redealPlaces } from './deal.ts';
import { centreOf, type Field, setGoing } from './field.ts';
import type { Group, Plan, PlanningStep } from './group.ts';
import { layOut } from './layout.ts';
import { locate, locateFromGoal } from './locate.ts';
import { planRoute } from './routing.ts';
import { timeAllowed } from './watchdog.ts';
import { settle } from './settle.ts';
import type { Formation } from './shapes/shape.ts';

const FIXED_COST = 10;

export const CLUSTER: Formation = { shape: 'cluster' };

const station = new Station();

/** Takes waiting groups through their planning steps, as far as this tick's budget goes. */
export function runPlanning(field: Field): void {
  const { budget } = field;
  for (const id of field.toPlan) {
    const group = field.groups.get(id);
    while (group?.nextStep && budget.plans > 0) {
      const step = group.nextStep;
      group.nextStep = undefined;
      budget.plans -= FIXED_COST + STEPS[step](field, group);
    }
    if (group?.nextStep) return;
    field.toPlan.delete(id);
  }
}

/** Each step names the one after it, if any, and returns its cost. */
const STEPS: Record<PlanningStep, (field: Field, group: Group) => number> = {
  layout(field, group) {
    group.draft = { layout: layOut(field, group.members, group.formation ?? CLUSTER) };
    group.nextStep = 'route';
    return 0.3 * group.members.length;
  },

  route(field, group) {
    const plan = planRoute(field, group, group.draft.layout!);
    group.draft = plan;
    group.nextStep = 'start';
    return plan.route.work + plan.corridor.x.length / 2 + 0.1 * group.members.length;
  },

  start(field, group) {
    start(field, group, group.draft as Plan);
    return group.members.length;
  },

  settle(field, group) {
    settle(field, group);
    return 1.5 * group.members.length;
  },

  deal(field, group) {
    if (group.isTravelling) redealPlaces(field, group);
    return 0.8 * group.members.length;
  },
};

function start(field: Field, group: Group, plan: Plan): void {
  const { members } = field;
  const { corridor, layout } = plan;
  // When the goal is among them, each walks straight to its place: there is no way to share.
  const spread = spreadOf(field, group.members);
  const isGathering = corridor.length < spread && !(group.isInShape && spread < layout.extent);
  let alongSum = 0;
  for (const row of group.members) {
    setGoing(field, row);
    members.homing[row] = +isGathering;
    if (isGathering) locateFromGoal(field, corridor, row, station);
    else {
      members.along[row] = roughAlong(corridor, field.units.x[row], field.units.y[row], layout.extent);
      locate(field, corridor, row, station);
    }
    alongSum += Math.min(members.along[row], layout.extent);
  }
  group.plan = plan;
  group.places = layout;
  group.lane = group.wait = undefined;
  if (!group.isTravelling) group.progressTick = field.clock.tick;
  group.planTick = field.clock.tick;
  if (group.deadline === Infinity) group.deadline = field.clock.tick + timeAllowed(plan) / field.clock.dt;
  group.stage = 'marching';
  group.front = group.rear = 0;
  group.drive = 1;

  const marches =
    !isGathering && group.pace === 'march' && !group.formation?.loose && group.members.length > 1;
  if (!marches || (corridor.length < layout.spacing && !group.isInShape)) return settle(field, group);
  const mustWheel = group.isInShape && !layout.isRound;
  group.wheelTo = wantedTwist(plan, 0);
  // The shape turns about if that leaves less to wheel toward the way that it is to face first.
  const turn = group.heading - headingAt(corridor, 0) - group.wheelTo;
  group.setTwist(group.wheelTo + (mustWheel ? wheeledPart(turn) : 0));
  group.heading = wrapAngle(headingAt(corridor, 0) + group.twist);
  const placeSum = layout.forward.reduce((sum, _, place) => sum + group.forwardOf(place), 0);
  group.along = clamp((alongSum - placeSum) / group.members.length, -layout.extent, corridor.length);
  group.isInShape = true;
  dealPlaces(field, group);
}

function spreadOf(field: Field, rows: readonly number[]): number {
  const { x, y } = field.units;
  const centre = centreOf(field, rows);
  return rows.reduce((sum, row) => sum + hypot(x[row] - centre.x, y[row] - centre.y), 0) / rows.length;
}

/** A first guess for `locate`. Only a member far from the start can be nearer to a later part of the corridor. */
function roughAlong(corridor: Corridor, x: number, y: number, extent: number): number {
  let least = hypot(x - corridor.x[0], y - corridor.y[0]);
  if (least < 1.5 * extent) return 0;
  const last = Math.min(corridor.x.length - 1, (1.5 * least) / corridor.step);
  let nearest = 0;
  for (let at = 0; at <= last; at += Math.max(1, Math.floor(last / 16))) {
    const apart = hypot(x - corridor.x[at], y - corridor.y[at]);
    if (apart < least) [nearest, least] = [at, apart];
  }
  return nearest * corridor.step;
}
