import { hypot } from '../../math/scalar.ts';
import { nearestShare } from '../../math/segment.ts';
import { createColumns, reserveRows } from '../columns.ts';
import { IDLE_PRIORITY, standsFirm, type UnitColumns, UnitState, WALL_CLEARANCE } from '../unit-columns.ts';
import type { Neighbours } from './neighbours.ts';
import { StepLimits } from './step-limits.ts';

/** No step ever brings two centres closer than this share of the two radii. */
const CLOSEST = 0.925;
/** One on its way backs off to this share. One that is about to rest backs off all the way. */
const PACKED = 0.96;
/** Closer than this share, a unit is holding up the one that leans on it, if that is below this share of its speed. */
const SQUEEZED = 0.94;
const HELD_UP = 0.02;
/** A priority changes by this at each unit that passes it on. */
const HANDED_DOWN = 1e-4;
const LOAN_SECONDS = 0.5;
const LONGEST_CALM = 1000;

/**
 * Moves units one at a time, each by the legal step nearest to the one that its motor gives, so overlap, wall
 * depth and speed are bounded on every tick by construction. A unit may lean a little into one of lower
 * priority, which must then back off. That is what breaks the arches that jam a crowd at a door.
 */
export class Contacts {
  private readonly limits = new StepLimits();
  private readonly retreats = createColumns({
    nx: Float64Array,
    ny: Float64Array,
    least: Float64Array,
    priority: Float64Array,
  });
  private retreatCount = 0;

  constructor(
    private readonly units: UnitColumns,
    private readonly neighbours: Neighbours,
    private readonly dt: number,
  ) {}

  move(moving: Int32Array, movingCount: number, tick: number): void {
    // All loans end together. If they ended one by one, two units could pass one back and forth for ever.
    if (tick % Math.ceil(LOAN_SECONDS / this.dt) === 0) this.units.borrowedPriority.fill(-Infinity);
    const { x, y, vx, vy, drivenX, drivenY } = this.units;
    const { neighbours, dt } = this;
    const { calmFor, wallCount } = neighbours.lists;
    for (let at = 0; at < movingCount; at++) {
      const row = moving[at];
      if (!neighbours.isListed(row)) vx[row] = vy[row] = 0;
      else if (calmFor[row]-- > 0 && wallCount[row] === 0) {
        vx[row] = drivenX[row];
        vy[row] = drivenY[row];
      } else this.findVelocity(row);
      x[row] += vx[row] * dt;
      y[row] += vy[row] * dt;
    }
  }

  private findVelocity(row: number): void {
    const { units, limits, retreats, dt } = this;
    const { calmFor, wallCount } = this.neighbours.lists;
    limits.start(units.drivenX[row] * dt, units.drivenY[row] * dt, units.topSpeed[row] * dt);
    this.retreatCount = 0;
    if (wallCount[row] > 0) this.limitByWalls(row);
    if (calmFor[row] < 0) this.limitByUnits(row);
    for (let at = 0; at < this.retreatCount; at++)
      limits.add(retreats.nx[at], retreats.ny[at], retreats.least[at]);
    units.vx[row] = limits.x / dt;
    units.vy[row] = limits.y / dt;
  }

  private limitByWalls(row: number): void {
    const x = this.units.x[row];
    const y = this.units.y[row];
    const radius = this.units.radius[row] * WALL_CLEARANCE;
    const range = radius + this.units.topSpeed[row] * this.dt;
    const walls = this.neighbours.wallsFor(row);
    const first = this.neighbours.lists.firstWall[row];
    for (let at = first, end = first + this.neighbours.lists.wallCount[row]; at < end; at++) {
      const wall = walls[at];
      const share = nearestShare(wall, x, y);
      const dx = x - wall.ax - (wall.bx - wall.ax) * share;
      const dy = y - wall.ay - (wall.by - wall.ay) * share;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance >= range || distance === 0) continue;
      this.limits.add(dx / distance, dy / distance, Math.min(0, radius - distance));
      if (distance < radius) this.retreat(dx / distance, dy / distance, radius - distance, Infinity);
    }
  }

  private limitByUnits(row: number): void {
    const { x, y, radius, topSpeed, drivenX, drivenY, state, idle, priority, borrowedPriority } = this.units;
    const longest = topSpeed[row] * this.dt;
    const ownX = x[row];
    const ownY = y[row];
    const ownRadius = radius[row];
    let leastGap = Infinity;
    let fastest = 0;
    const own = Math.max(priority[row], borrowedPriority[row]);
    const listed = this.neighbours.unitsFor(row);
    const first = this.neighbours.lists.firstUnit[row];
    for (let at = first, end = first + this.neighbours.lists.unitCount[row]; at < end; at++) {
      const other = listed[at];
      const dx = ownX - x[other];
      const dy = ownY - y[other];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const touching = ownRadius + radius[other];
      leastGap = Math.min(leastGap, distance - touching);
      fastest = Math.max(fastest, topSpeed[other]);
      if (distance - touching >= longest || state[other] === UnitState.Gone) continue;

      const nx = distance > 0 ? dx / distance : Math.sign(row - other);
      const ny = distance > 0 ? dy / distance : 0;

      const firm = standsFirm(this.units, other, row);
      const floor = (firm ? touching : CLOSEST * touching) - distance;
      if (floor > -longest) this.limits.add(nx, ny, Math.min(0, floor));

      const leaving = drivenX[row] * nx + drivenY[row] * ny;
      const isAhead = !idle[row] && leaving > topSpeed[row] / 2;
      const theirs = Math.max(priority[other], borrowedPriority[other]);
      const outranked = theirs > own || (theirs === own && other < row);
      // One that holds another up takes on the pusher's priority, so a push carries through a file of any length.
      // If it is going the pusher's way it takes a little more, so that the front of a jam still goes first.
      if (outranked && !firm && distance < SQUEEZED * touching && (idle[row] || this.isHeldUp(other)))
        borrowedPriority[row] = Math.max(
          borrowedPriority[row],
          theirs + (isAhead ? HANDED_DOWN : -HANDED_DOWN),
        );
      if (firm || outranked)
        this.retreat(
          nx,
          ny,
          (firm || idle[row] ? touching : PACKED * touching) - distance,
          firm ? Infinity : theirs,
        );
      // Two idlers that merely touch must not wake each other, or neither would ever rest.
      const isPushing = distance < touching * 0.999 && (own > IDLE_PRIORITY / 2 || leaving < 0);
      if (isPushing && !firm && state[other] === UnitState.Resting) state[other] = UnitState.Moving;
    }

    this.neighbours.lists.calmFor[row] = Math.min(
      LONGEST_CALM,
      (leastGap - longest) / (longest + fastest * this.dt),
    );
  }

  private isHeldUp(row: number): boolean {
    return hypot(this.units.vx[row], this.units.vy[row]) < HELD_UP * this.units.topSpeed[row];
  }

  /** A limit to keep if there is room, after all those that must hold. The highest priority comes first. */
  private retreat(nx: number, ny: number, least: number, priority: number): void {
    const { retreats } = this;
    if (this.retreatCount === retreats.nx.length) reserveRows(retreats, this.retreatCount + 16);
    let at = this.retreatCount++;
    for (; at > 0 && retreats.priority[at - 1] < priority; at--) {
      retreats.nx[at] = retreats.nx[at - 1];
      retreats.ny[at] = retreats.ny[at - 1];
      retreats.least[at] = retreats.least[at - 1];
      retreats.priority[at] = retreats.priority[at - 1];
    }
    retreats.nx[at] = nx;
    retreats.ny[at] = ny;
    retreats.least[at] = least;
    retreats.priority[at] = priority;
  }
}
