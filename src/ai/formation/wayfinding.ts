import { hypot } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import { WALL_CLEARANCE } from '../../world/unit-columns.ts';
import type { Agent } from '../steering/agent.ts';
import { type Field, resetProgress, standHere } from './field.ts';
import { addStanders, outlinesOf } from './standers.ts';

/** Work that members' own searches may take in one tick, as in the planner. */
const BUDGET = 700;
const FIXED_COST = 5;
/** A little under a unit's width, so that one that is pressed against a wall can still see along it. */
const SIGHT_WIDTH = 2 * WALL_CLEARANCE * 0.995;
/** Away from walls, one look serves for this many further decisions. */
const LOOK_LASTS = 3;

/** What a single member can see, and its own way round what the shared path does not deal with. */
export class Wayfinding {
  private budget = 0;

  constructor(private readonly field: Field) {}

  startTick(): void {
    this.budget = BUDGET;
  }

  canSee(agent: Agent, point: Vec2): boolean {
    return this.field.ground.navMesh.lineOfSight(agent, point, SIGHT_WIDTH * agent.radius);
  }

  /** Whether an earlier look still holds. If not, follow with `look`. */
  knowsWayIsClear(row: number): boolean {
    const { clearFor } = this.field.members;
    if (clearFor[row] === 0 || this.field.neighbours.lists.wallCount[row] > 0) return false;
    clearFor[row]--;
    return true;
  }

  look(row: number, agent: Agent, point: Vec2): boolean {
    const isClear = this.canSee(agent, point);
    this.field.members.clearFor[row] = isClear ? LOOK_LASTS : 0;
    return isClear;
  }

  /** Does nothing if this tick's budget is spent; the member asks again at its next decision. */
  startDetour(row: number, agent: Agent, to: Vec2, along: number, isStuck: boolean): void {
    if (this.budget <= 0) return;
    const { field } = this;
    const from = { x: agent.x, y: agent.y };
    const standers = new Set<number>();
    if (isStuck) addStanders(field, row, [from, to], 2 * agent.radius, agent.radius, standers);
    const avoid = standers.size > 0 ? outlinesOf(field, standers) : undefined;
    const path = field.ground.navMesh.findPath(from, to, { width: 2 * agent.radius, avoid });
    this.budget -= FIXED_COST + path.work;
    const isCutOff = path.status === 'cutOff' || path.status === 'noRoom';
    const { homing, homeX, homeY } = field.members;
    // A place that something now stands on is given up for the nearest free ground.
    if (!isCutOff && (homing[row] || field.units.idle[row]))
      ({ x: homeX[row], y: homeY[row] } = path.points.at(-1)!);
    field.detours.set(row, { points: path.points, along, isStrict: isStuck || isCutOff, isCutOff });
    field.members.detourStep[row] = 1;
    field.members.stalled[row] = 0;
    field.members.leastLeft[row] = Infinity;
  }

  /** Aims the agent along its detour, and returns how far is left, or -1 if the detour is over. */
  followDetour(row: number, agent: Agent): number {
    const { members, detours } = this.field;
    const detour = detours.get(row)!;
    const { points } = detour;
    const distanceTo = (point: Vec2): number => hypot(point.x - agent.x, point.y - agent.y);
    const near = Math.max(agent.radius, agent.speed * 0.12);
    const last = points.length - 1;
    let next = members.detourStep[row] - 1;
    while (next <= last) {
      const isPassed = distanceTo(points[next]) < near && (detour.isStrict || next === last);
      if (!isPassed && (detour.isStrict || next === last || !this.canSee(agent, points[next + 1]))) break;
      next++;
    }
    const isInSight = !detour.isStrict && next === last && this.canSee(agent, points[last]);
    if (next > last || isInSight) {
      resetProgress(this.field, row);
      if (detour.isCutOff) this.strand(row);
      else if (!members.homing[row]) members.along[row] = detour.along;
      return -1;
    }
    // A corner that it cannot see past yet is rounded by making for the point after it, along the wall.
    const aim = distanceTo(points[next]) < near ? points[next + 1] : points[next];
    if (
      !detour.isStrict &&
      aim === points[next] &&
      next > 0 &&
      !this.canSee(agent, aim) &&
      !this.canSee(agent, points[next - 1])
    ) {
      resetProgress(this.field, row);
      return -1;
    }
    members.detourStep[row] = next + 1;
    agent.target.x = aim.x;
    agent.target.y = aim.y;
    agent.stopsAtTarget = false;
    let left = distanceTo(points[next]);
    for (let at = next; at < last; at++)
      left += hypot(points[at + 1].x - points[at].x, points[at + 1].y - points[at].y);
    return left;
  }

  private strand(row: number): void {
    if (!this.field.units.idle[row]) this.field.members.stranded[row] = 1;
    standHere(this.field, row);
  }
}
