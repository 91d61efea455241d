import { hypot } from '../../math/scalar.ts';
import { offsetFromSegment } from '../../math/segment.ts';
import { Scratch } from '../../math/vector.ts';
import { createColumns, reserveRows } from '../columns.ts';
import { IDLE_PRIORITY, standsFirm, type UnitColumns, UnitState, WALL_CLEARANCE } from '../unit-columns.ts';
import type { Neighbours } from './neighbours.ts';
import { StepLimits } from './step-limits.ts';

/** No step ever brings two centres closer than this share of the two radii. */
export const CLOSEST = 0.925;
/** One on its way backs off to this share. One that is about to rest backs off all the way. */
const PACKED = 0.96;
/** Closer than this share, a unit is holding up the one that leans on it, if that is below this share of its speed. */
const SQUEEZED = 0.94;
const HELD_UP = 0.02;
/** A priority changes by this at each unit that passes it on. */
const HANDED_DOWN = 1e-4;
const NO_SPEED = 1e-6;
const LOAN_SECONDS = 0.5;
const LONGEST_CALM = 1000;

/** Scratch space, filled before each use. */
const away = new Scratch();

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
  private readonly touched = createColumns({ nx: Float64Array, ny: Float64Array, distance: Float64Array });
  private retreatCount = 0;
  private near = new Int32Array(0);

  constructor(
    private readonly units: UnitColumns,
    private readonly neighbours: Neighbours,
    private readonly dt: number,
  ) {}

  move(moving: Int32Array, movingCount: number, tick: number): void {
    // All loans end together. If they ended one by one, two units could pass one back and forth for ever.
    if (tick % Math.ceil(LOAN_SECONDS / this.dt) === 0) this.units.borrowedPriority.fill(-Infinity);
    const { x, y, vx, vy, drivenX, drivenY, state, topSpeed } = this.units;
    const { limits, dt } = this;
    const { now, lists } = this.neighbours;
    const { expiresAt, calmUntil, offWallsUntil, wallCount } = lists;
    for (let at = 0; at < movingCount; at++) {
      const row = moving[at];
      // One may have come to rest since the list was made.
      if (state[row] !== UnitState.Moving || expiresAt[row] <= now) {
        vx[row] = vy[row] = 0;
        continue;
      }
      const nearCount = calmUntil[row] >= now ? 0 : this.findNear(row);
      const touchedCount = wallCount[row] === 0 || offWallsUntil[row] >= now ? 0 : this.findWalls(row);
      let ownX = drivenX[row];
      let ownY = drivenY[row];
      if (nearCount + touchedCount > 0) {
        this.limitStep(row, nearCount, touchedCount);
        ownX = limits.x / dt;
        ownY = limits.y / dt;
      }
      // One that is hemmed in, or exactly on its spot, is left with a velocity of rounding error.
      if (Math.abs(ownX) + Math.abs(ownY) < NO_SPEED * topSpeed[row]) ownX = ownY = 0;
      vx[row] = ownX;
      vy[row] = ownY;
      x[row] += ownX * dt;
      y[row] += ownY * dt;
    }
  }

  /** Fills `near` with the units that one step could touch, and works out for how long none can. */
  private findNear(row: number): number {
    const { x, y, radius, topSpeed, peakSpeed } = this.units;
    const { now, lists } = this.neighbours;
    const { firstUnit, unitCount, calmUntil } = lists;
    if (this.near.length < unitCount[row]) this.near = new Int32Array(2 * unitCount[row]);
    const { near, dt } = this;
    const listed = this.neighbours.unitsFor(row);
    const ownX = x[row];
    const ownY = y[row];
    const range = radius[row] + topSpeed[row] * dt;
    let leastGap = Infinity;
    let fastest = 0;
    let count = 0;
    for (let at = firstUnit[row], end = at + unitCount[row]; at < end; at++) {
      const other = listed[at];
      const dx = ownX - x[other];
      const dy = ownY - y[other];
      const gap = Math.sqrt(dx * dx + dy * dy) - radius[other] - range;
      // No branch, since none here could be predicted.
      near[count] = other;
      count += +(gap < 0);
      leastGap = Math.min(leastGap, gap);
      fastest = Math.max(fastest, peakSpeed[other]);
    }
    // At peak speeds, so that it holds when either steps onto quicker ground.
    calmUntil[row] = now + Math.min(LONGEST_CALM, leastGap / ((peakSpeed[row] + fastest) * dt));
    return count;
  }

  private limitStep(row: number, nearCount: number, touchedCount: number): void {
    const { units, limits, retreats, dt } = this;
    const isVehicle = units.turnRadius[row] > 0;
    const fastest = isVehicle ? hypot(units.drivenX[row], units.drivenY[row]) : units.topSpeed[row];
    limits.start(units.drivenX[row] * dt, units.drivenY[row] * dt, fastest * dt);
    this.retreatCount = 0;
    if (isVehicle) this.keepToLine(row, fastest);
    if (touchedCount > 0) this.limitByWalls(row, touchedCount);
    if (nearCount > 0) this.limitByUnits(row, nearCount, touchedCount);
    // Pushed along its line, a vehicle would lurch. Its driver makes room instead.
    if (isVehicle) this.retreatCount = 0;
    for (let at = 0; at < this.retreatCount; at++)
      limits.add(retreats.nx[at], retreats.ny[at], retreats.least[at]);
  }

  /** A vehicle can be slowed or stopped, but never turned aside. */
  private keepToLine(row: number, speed: number): void {
    if (speed === 0) return;
    const wayX = this.units.drivenX[row] / speed;
    const wayY = this.units.drivenY[row] / speed;
    this.limits.add(-wayY, wayX, 0);
    this.limits.add(wayY, -wayX, 0);
  }

  /** Fills `touched` with the walls that one step could touch, and works out for how long none can. */
  private findWalls(row: number): number {
    const x = this.units.x[row];
    const y = this.units.y[row];
    const range = this.units.radius[row] * WALL_CLEARANCE + this.units.topSpeed[row] * this.dt;
    const { touched } = this;
    const { now, lists } = this.neighbours;
    const walls = this.neighbours.wallsFor(row);
    const first = lists.firstWall[row];
    const end = first + lists.wallCount[row];
    if (touched.nx.length < end - first) reserveRows(touched, 2 * (end - first));
    let count = 0;
    let nearest = Infinity;
    for (let at = first; at < end; at++) {
      const distance = offsetFromSegment(walls[at], x, y, away);
      nearest = Math.min(nearest, distance);
      if (distance >= range || distance === 0) continue;
      touched.nx[count] = away.x / distance;
      touched.ny[count] = away.y / distance;
      touched.distance[count++] = distance;
    }
    const longest = this.units.peakSpeed[row] * this.dt;
    lists.offWallsUntil[row] = now + Math.min(LONGEST_CALM, (nearest - range) / longest);
    return count;
  }

  private limitByWalls(row: number, count: number): void {
    const { touched } = this;
    const radius = this.units.radius[row] * WALL_CLEARANCE;
    // One that has outgrown a passage may close on all but the nearest wall, or it could not get past the jambs.
    let nearest = radius;
    for (let at = 0; at < count; at++) nearest = Math.min(nearest, touched.distance[at]);
    for (let at = 0; at < count; at++) {
      const distance = touched.distance[at];
      this.limits.add(touched.nx[at], touched.ny[at], Math.min(radius, (nearest + distance) / 2) - distance);
      if (distance < radius && distance === nearest)
        this.retreat(touched.nx[at], touched.ny[at], radius - distance, Infinity);
    }
  }

  private limitByUnits(row: number, nearCount: number, touchedCount: number): void {
    const { x, y, radius, topSpeed, drivenX, drivenY, state, idle, priority, borrowedPriority } = this.units;
    const longest = topSpeed[row] * this.dt;
    const own = Math.max(priority[row], borrowedPriority[row]);
    for (let at = 0; at < nearCount; at++) {
      const other = this.near[at];
      if (state[other] === UnitState.Gone) continue;
      const dx = x[row] - x[other];
      const dy = y[row] - y[other];
      const touching = radius[row] + radius[other];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const nx = distance > 0 ? dx / distance : Math.sign(row - other);
      const ny = distance > 0 ? dy / distance : 0;

      const firm = standsFirm(this.units, other, row);
      // A vehicle between two that stand firm could move neither forwards nor back without a little give.
      const floor = (firm && this.units.turnRadius[row] === 0 ? touching : CLOSEST * touching) - distance;
      if (floor > -longest) this.limits.add(nx, ny, Math.min(0, floor));

      const leaving = drivenX[row] * nx + drivenY[row] * ny;
      const theirs = Math.max(priority[other], borrowedPriority[other]);
      const outranked = this.units.turnRadius[other] > 0 || theirs > own || (theirs === own && other < row);
      // One that holds another up takes on the pusher's priority, so a push carries through a file of any length.
      // If it is going the pusher's way it takes a little more, so that the front of a jam still goes first.
      if (outranked && !firm && distance < SQUEEZED * touching && (idle[row] || this.isHeldUp(other))) {
        // So does one that is pressed into a corner, since only the pusher can make room.
        const isAhead = !idle[row] && (leaving > topSpeed[row] / 2 || this.isCornered(touchedCount, nx, ny));
        borrowedPriority[row] = Math.max(
          borrowedPriority[row],
          theirs + (isAhead ? HANDED_DOWN : -HANDED_DOWN),
        );
        // The pusher keeps as much, or it would be pushed back with its own loan as soon as its priority fell.
        borrowedPriority[other] = theirs;
      }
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
  }

  /** Whether a step that way is turned back by a touched wall on either hand. */
  private isCornered(touchedCount: number, wayX: number, wayY: number): boolean {
    const { nx, ny } = this.touched;
    let hands = 0;
    for (let at = 0; at < touchedCount; at++)
      if (nx[at] * wayX + ny[at] * wayY < 0) hands |= nx[at] * wayY > ny[at] * wayX ? 1 : 2;
    return hands === 3;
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
