import { type Arc, type Pose, poseAfter } from '../../../math/arcs.ts';
import { distanceToSegment, type Segment } from '../../../math/segment.ts';
import { cos, sin } from '../../../math/trig.ts';
import { boxAround, type Vec2 } from '../../../math/vector.ts';
import { meet, standsFirm } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { stallsOf } from '../member/progress.ts';

/** Radii between the points at which an arc is tried, at least. */
const STRIDE = 0.15;
/** The shares of touching that it keeps from a firm unit and from any other. Contacts allow a little less. */
const FROM_FIRM = 1.01;
export const FROM_OTHERS = 0.98;
/** Paths lead through gaps with nothing to spare, so one that has stalled goes nearly as close as contacts allow. */
const WHEN_STALLED = 0.94;
/** Radii that it may close on something that it is already too near. */
const GRAZE = 0.002;

/** A wall, a unit or the ground that one is about to cross, and how near the vehicle's centre may come. */
interface NearObstacle extends Segment {
  readonly least: number;
}

/** What a vehicle has to keep clear of, from where it is now. */
export class Clearance {
  private readonly obstacles: NearObstacle[] = [];
  private readonly from: Vec2;
  private readonly radius: number;

  constructor(
    private readonly field: Field,
    private readonly row: number,
  ) {
    this.from = positionOf(field, row);
    this.radius = field.units.radius[row];
  }

  addWalls(reach: number): this {
    for (const wall of groundOf(this.field, this.row).terrain.wallsNear(
      boxAround([this.from], reach + this.radius),
    ))
      this.add(wall, this.radius);
    return this;
  }

  /** The ground that the unit will be on between two times from now, with `room` radii to spare. */
  addUnit(other: number, from: number = 0, until: number = 0, room: number = 0): void {
    const { units } = this.field;
    const [x, y, vx, vy] = [units.x[other], units.y[other], units.vx[other], units.vy[other]];
    const fromFirm = stallsOf(this.field, this.row) > 0 ? WHEN_STALLED : FROM_FIRM;
    const share = standsFirm(units, other, this.row) ? fromFirm : FROM_OTHERS;
    const sweep = { ax: x + vx * from, ay: y + vy * from, bx: x + vx * until, by: y + vy * until };
    this.add(sweep, share * (this.radius + units.radius[other]) + room * this.radius);
  }

  addAll({ obstacles }: Clearance): this {
    this.obstacles.push(...obstacles);
    return this;
  }

  /** How much of an arc it can drive. */
  runAlong(pose: Pose, curvature: number, length: number): number {
    const whole = Math.abs(length);
    for (let run = 0, gap = this.gapAt(pose); run < whole;) {
      const next = Math.min(whole, run + Math.max(gap, STRIDE * this.radius));
      gap = this.gapAt(poseAfter(pose, curvature, Math.sign(length) * next));
      if (gap < 0) return run;
      run = next;
    }
    return whole;
  }

  /** The least gap on a straight line, leaving out its first stride. */
  gapAlong({ x, y, heading }: Pose, length: number): number {
    const [wayX, wayY] = [cos(heading), sin(heading)];
    let least = Infinity;
    for (let run = length; run > 0 && this.obstacles.length > 0; run -= this.radius / 2)
      least = Math.min(least, this.gapAt({ x: x + wayX * run, y: y + wayY * run }));
    return least;
  }

  allows(start: Pose, arcs: readonly Arc[]): boolean {
    let pose = start;
    for (const { curvature, length } of arcs) {
      if (this.runAlong(pose, curvature, length) < Math.abs(length)) return false;
      pose = poseAfter(pose, curvature, length);
    }
    return true;
  }

  private add({ ax, ay, bx, by }: Segment, least: number): void {
    const now = distanceToSegment({ ax, ay, bx, by }, this.from.x, this.from.y);
    this.obstacles.push({ ax, ay, bx, by, least: Math.min(least, now - GRAZE * this.radius) });
  }

  private gapAt({ x, y }: Vec2): number {
    let gap = Infinity;
    for (const each of this.obstacles) gap = Math.min(gap, distanceToSegment(each, x, y) - each.least);
    return gap;
  }
}

/** The units that the vehicle could touch within `reach`. A vehicle must look further than its neighbour list goes. */
export function unitsAround(field: Field, row: number, reach: number): number[] {
  const { units, neighbours } = field;
  const found: number[] = [];
  neighbours.forEachIn(boxAround([positionOf(field, row)], reach + units.radius[row]), (other) => {
    if (other !== row && meet(units, row, other)) found.push(other);
  });
  return found;
}
