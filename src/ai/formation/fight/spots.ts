import { hypot } from '../../../math/scalar.ts';
import { TAU } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { DiscTree } from '../../../world/crowd/disc-tree.ts';
import { NO_TARGET, WALL_CLEARANCE } from '../../../world/unit-columns.ts';
import type { FreeRegion } from '../../navigation/crowds/disc-mesh.ts';
import { type Field, groundOf } from '../field.ts';
import { isClear } from '../ground/firm-units.ts';
import type { Window } from '../ground/windows.ts';
import { depthOf } from './fighter.ts';
import type { TargetSet } from './target-set.ts';
import { Bearing, obstacleOf } from './target.ts';
import { MOST_SPOTS, PITCH, VEHICLE_PITCH } from './tuning.ts';

/** Radii: the shortest step along a target's edge, and so how tightly spots are packed. */
const LEAST_STEP = 0.03;

/** A free place in range of a target. */
export interface Spot extends Vec2 {
  readonly target: number;
  /** A point behind it, where a vehicle has room to turn in. The spot itself may be a notch between two friends, which no path leads into. */
  readonly door: Vec2;
  /** Where another could pass behind one who stood on it, unless a wall or a firm unit is there. */
  readonly lane: Vec2 | undefined;
  readonly region: FreeRegion;
}

/** Finds spots in a window for fighters like `row`. Each touches a friend or another spot, so that no room is wasted. */
export class Spots {
  readonly found: Spot[] = [];
  work = 0;
  private readonly bearing = new Bearing();
  private readonly firm: DiscTree;
  private readonly radius: number;
  private readonly depth: number;
  private readonly pitch: number;
  private triangle = 0;

  /** `taken` is the ground that spots must keep off, to which each is added. */
  constructor(
    private readonly field: Field,
    private readonly targetSet: TargetSet,
    private readonly row: number,
    private readonly window: Window,
    private readonly taken: (Vec2 & { radius: number })[],
  ) {
    this.firm = new DiscTree(field.units, window.rows);
    this.radius = field.units.radius[row];
    this.pitch = field.units.turnRadius[row] > 0 ? VEHICLE_PITCH : PITCH;
    this.depth = depthOf(field, row);
  }

  /** Takes a spot from an earlier survey again, if it is still free. */
  keep(target: number, near: Vec2): Spot | undefined {
    const point = this.project(target, near.x, near.y);
    const isFree =
      this.window.mesh.contains(point) && this.roomAt(point) > -(this.pitch - 1) * 2 * this.radius;
    return isFree ? this.add(target, point) : undefined;
  }

  /** Goes round the target both ways, from whatever stands at it nearest to `from`. */
  addRound(target: number, from: Vec2): void {
    const half = this.lapOf(target) / 2;
    const first = this.project(target, from.x, from.y);
    let start = first;
    let reach = half;
    for (const turn of [1, -1])
      this.walk(target, first, turn, reach, (point, room, walked) => {
        if (room < 0) [start, reach] = [point, walked];
        return room < 0 ? undefined : room;
      });
    for (const turn of [1, -1]) {
      const most = this.found.length + MOST_SPOTS;
      this.walk(target, start, turn, half, (point, room) => {
        if (room < 0) return -room;
        this.add(target, point);
        return this.found.length < most ? 2 * this.radius : undefined;
      });
    }
  }

  /** `visit` returns how far on to look next. The walk ends there if it does not, and at the window's rim. */
  private walk(
    target: number,
    from: Vec2,
    turn: number,
    length: number,
    visit: (point: Vec2, room: number, walked: number) => number | undefined,
  ): void {
    const { bearing, radius } = this;
    let point = this.project(target, from.x, from.y);
    for (let walked = 0; walked < length && this.window.mesh.contains(point);) {
      const [alongX, alongY] = [-turn * bearing.outY, turn * bearing.outX];
      const asked = visit(point, this.roomAt(point), walked);
      if (asked === undefined) return;
      const step = Math.min(Math.max(asked, LEAST_STEP * radius), (radius + this.depth) / 2);
      point = this.project(target, point.x + alongX * step, point.y + alongY * step);
      walked += step;
    }
  }

  /** How far a fighter on the point could move before it met something or, below zero, must move to be clear. */
  private roomAt(point: Vec2): number {
    const { field, radius, depth, firm, targetSet, row } = this;
    const { x, y } = point;
    const keep = (2 * this.pitch - 1) * radius;
    let room = Infinity;
    this.work += 1 + this.taken.length / 100;
    for (const other of this.taken)
      room = Math.min(room, hypot(other.x - x, other.y - y) - other.radius - keep);
    if (room < 0) return room;
    // The target is among the firm, and may be no further off than the spot's depth.
    const least = radius + Math.min(depth / 2, LEAST_STEP * radius);
    const near = firm.nearest(x, y, 4 * radius);
    if (firm.gap < least) return firm.gap - least;
    if (near >= 0 && !targetSet.has(row, near)) room = Math.min(room, firm.gap - least);
    // On its way to a spot that is deep in the range of another target, a fighter would have stopped for that one.
    const shallowest = Math.max(0, depth - radius);
    if (targetSet.nearest(row, x, y, shallowest) !== NO_TARGET) return targetSet.gap - shallowest;
    const clearance = groundOf(field, row).navMesh.clearance(point, radius) - WALL_CLEARANCE * radius;
    return clearance < 0 ? clearance : Math.min(room, radius);
  }

  private add(target: number, point: Vec2): Spot {
    const { radius, bearing } = this;
    const { mesh } = this.window;
    const { field, row } = this;
    const behind = bearing.pointAt(1.5 * radius + this.depth);
    let door = groundOf(field, row).navMesh.clearance(behind, radius) < radius ? point : behind;
    if (field.units.turnRadius[row] > 0) {
      const runUp = bearing.pointAt(1.5 * radius + this.depth + field.units.turnRadius[row]);
      if (mesh.contains(runUp) && isClear(field, row, door, runUp)) door = runUp;
    }
    this.triangle = mesh.locate(door, this.triangle);
    const passing = bearing.pointAt((1 + 2 * this.pitch) * radius + this.depth);
    const isOpen =
      this.firm.nearest(passing.x, passing.y, radius) < 0 &&
      groundOf(field, row).navMesh.clearance(passing, radius) >= radius;
    const lane = isOpen ? passing : undefined;
    const spot = { x: point.x, y: point.y, target, door, lane, region: mesh.regions[this.triangle] };
    this.taken.push({ x: point.x, y: point.y, radius });
    this.found.push(spot);
    return spot;
  }

  private project(target: number, x: number, y: number): Vec2 {
    return this.bearing.take(this.field, this.row, target, x, y).pointAt(this.radius + this.depth);
  }

  private lapOf(target: number): number {
    const { field, row } = this;
    const corners = target < 0 ? obstacleOf(field, row, target)!.polygon : [];
    const sides = corners.reduce((sum, corner, at) => sum + distance(corner, corners.at(at - 1)!), 0);
    return sides + TAU * (this.radius + this.depth + (target < 0 ? 0 : field.units.radius[target]));
  }
}
