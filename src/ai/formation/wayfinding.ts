import { clamp } from '../../math/scalar.ts';
import { distance, type Vec2 } from '../../math/vector.ts';

import type { Agent } from '../steering/agent.ts';
import { canReach, type Detour, type Field, PRESSED_WIDTH, resetProgress, standHere } from './field.ts';
import type { Group } from './group.ts';
import { hasStalled } from './progress.ts';
import { addStanders, outlinesOf } from './standers.ts';
import { Strip } from './strip.ts';

const FIXED_COST = 5;

/** One look serves for this many further decisions, or for one beside a wall. */
const LOOK_LASTS = 3;
const DETOUR_LOOSENESS = 0.3;

/** What a single member can see, and its own way round what the shared path does not deal with. */
export class Wayfinding {
  private readonly strip = new Strip();
  private readonly point: Vec2 = { x: 0, y: 0 };

  constructor(private readonly field: Field) {}

  canSee(agent: Agent, point: Vec2): boolean {
    return this.field.ground.navMesh.lineOfSight(agent, point, PRESSED_WIDTH * agent.radius);
  }

  /** Whether an earlier `look` still holds. */
  knowsWayIsClear(row: number): boolean {
    const { clearFor } = this.field.members;
    if (clearFor[row] < (this.field.neighbours.lists.wallCount[row] > 0 ? LOOK_LASTS : 1)) return false;
    clearFor[row]--;
    return true;
  }

  look(row: number, agent: Agent, point: Vec2): boolean {
    const isClear = this.canSee(agent, point);
    this.field.members.clearFor[row] = isClear ? LOOK_LASTS : 0;
    return isClear;
  }

  /** Makes for the first open ground on the member's own file from `along` on, if there is any near. */
  rejoinFile(row: number, group: Group, agent: Agent, along: number, right: number, isStuck: boolean): void {
    const { corridor, layout } = group.plan!;
    const { navMesh } = this.field.ground;
    const { strip, point } = this;
    const last = Math.min(along + layout.extent, corridor.length + layout.halfDepth);
    for (let ahead = along; ahead <= last && this.field.budget.detours > 0; ahead += 3 * agent.radius) {
      strip.place(group, ahead).offset(strip.squeeze(right), 0, point);
      if (navMesh.clearance(point, agent.radius) < agent.radius) continue;
      if (!canReach(this.field, row, point)) break;
      return this.detourTo(row, agent, point, ahead, isStuck);
    }
    this.rejoinCorridor(row, group, agent, along, isStuck);
  }

  rejoinCorridor(row: number, group: Group, agent: Agent, along: number, isStuck: boolean): void {
    const { corridor, layout } = group.plan!;
    const inside = clamp(along, 0, corridor.length);
    // The corridor is smoothed across small obstacles, so its middle may lie in a pocket among them.
    for (const to of [inside, Math.min(corridor.length, inside + layout.extent), corridor.length]) {
      this.strip.moveTo(corridor, to).offset(0, 0, this.point);
      const isReachable = canReach(this.field, row, this.point);
      if (isReachable || to === corridor.length) return this.detourTo(row, agent, this.point, to, isStuck);
    }
  }

  /** Does nothing if this tick's budget is spent; the member asks again at its next decision. */
  detourTo(row: number, agent: Agent, to: Vec2, along: number, isStuck: boolean): void {
    if (this.field.budget.detours <= 0) return;
    const { field } = this;
    const from = { x: agent.x, y: agent.y };
    const standers = new Set<number>();
    if (isStuck) addStanders(field, row, [from, to], 2 * agent.radius, agent.radius, standers);
    const avoid = standers.size > 0 ? outlinesOf(field, standers) : undefined;
    const { points, status, work } = field.ground.navMesh.findPath(from, to, {
      width: 2 * agent.radius,
      avoid,
    });
    field.budget.detours -= FIXED_COST + work;

    const isCutOff = status === 'cutOff' || status === 'noRoom';
    const { homing, homeX, homeY, detourStep } = field.members;
    const plan =
      homing[row] || field.units.idle[row] ? undefined : field.groups.get(field.units.group[row])!.plan!;
    // A point on the way may lie in a pocket among standers. Only the goal being cut off is a reason to give up.
    if (isCutOff && plan && along < plan.corridor.length) {
      field.budget.detours = Math.max(field.budget.detours, 1);
      return this.detourTo(row, agent, plan.site.entry, plan.corridor.length, isStuck);
    }
    // A place that something now stands on is given up for the nearest free ground.
    if (!isCutOff && !plan) ({ x: homeX[row], y: homeY[row] } = points.at(-1)!);
    resetProgress(field, row);
    field.detours.set(row, { points, along, isStrict: isStuck || isCutOff || points.length <= 2, isCutOff });
    detourStep[row] = 1;
    this.followDetour(row, agent);
  }

  /** Aims the agent along its detour. Returns false if it has none, or none left. */
  followDetour(row: number, agent: Agent): boolean {
    const { field } = this;
    const { members } = field;
    if (members.detourStep[row] === 0) return false;
    const detour = field.detours.get(row)!;
    const { points } = detour;
    const next = this.nextPoint(detour, members.detourStep[row] - 1, agent);
    if (next === points.length) {
      members.setbacks[row] = 0;
      resetProgress(field, row);
      if (detour.isCutOff) this.strand(row);
      else if (!members.homing[row]) members.along[row] = detour.along;
      return false;
    }

    members.detourStep[row] = next + 1;
    agent.target.x = points[next].x;
    agent.target.y = points[next].y;
    agent.stopsAtTarget = false;
    agent.targetVelocity.x = agent.targetVelocity.y = 0;
    agent.looseness = Math.min(agent.looseness, DETOUR_LOOSENESS);
    let left = distance(agent, points[next]);
    for (let at = next + 1; at < points.length; at++) left += distance(points[at - 1], points[at]);
    members.left[row] = left;
    if (hasStalled(field, row, agent, left)) {
      members.setbacks[row]++;
      resetProgress(field, row);
    }
    return true;
  }

  /** The furthest point in sight, or the next in turn on a strict detour. With the end in sight, none is needed. */
  private nextPoint({ points, isStrict }: Detour, from: number, agent: Agent): number {
    const near = Math.max(agent.radius, agent.speed * 0.12);
    const last = points.length - 1;
    let next = from;
    while (next <= last && distance(agent, points[next]) < near) next++;
    if (isStrict) return next;
    while (next < last && this.canSee(agent, points[next + 1])) next++;
    return next === last && this.canSee(agent, points[last]) ? points.length : next;
  }

  private strand(row: number): void {
    if (!this.field.units.idle[row]) this.field.members.stranded[row] = 1;
    standHere(this.field, row);
  }
}
