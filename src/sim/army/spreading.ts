import { type Field, groundOf, positionOf, secondsSince } from '../../ai/formation/field.ts';
import { isRooted, stayHere } from '../../ai/formation/member/mode.ts';
import { scramble } from '../../math/hash.ts';
import { hypot } from '../../math/scalar.ts';
import { cos, sin, TAU } from '../../math/trig.ts';
import { boxAround, distance, type Vec2 } from '../../math/vector.ts';
import { CLOSEST } from '../../world/crowd/contacts.ts';
import { Idleness, meet, UnitState, WALL_CLEARANCE } from '../../world/unit-columns.ts';
import { liftOut } from './deployment.ts';

/** Two that are to rest are clear of each other at this share of their radii, and step apart to the second. */
const CLEAR = 0.99;
const APART = 1.04;
/** Each takes this share of an overlap in a tick. Any more, and one among six would overshoot. */
const GAIN = 0.3;
/** Those who touch keep this share of their mean velocity, so that a crowd opens out as one and not by diffusion. */
const FLOW = 0.9;
/** Units whose overlaps have not shrunk by this share, in this long, have no room to walk to. */
const SHRINKING = 0.01;
const PATIENCE_SECONDS = 2;

export interface SpreadingState {
  rows: number[];
  /** The least that their overlaps have added up to, and when. */
  least: number;
  leastTick: number;
}

/** Units that a change of body has left on others or in a wall. They walk clear, and a crowd spreads to let them. */
export class Spreading {
  private rows = new Set<number>();
  private least = Infinity;
  private leastTick = 0;
  /** By row, for this tick only. */
  private readonly steps = new Map<number, Vec2>();

  constructor(private readonly field: Field) {}

  add(row: number): void {
    this.rows.add(row);
    this.least = Infinity;
  }

  /** Call before the moving units are listed, since it wakes some. */
  sense(): void {
    const { field, rows, steps } = this;
    if (steps.size > 0) steps.clear();
    if (rows.size === 0) return;
    const { units } = field;
    let [depth, turning] = [0, 0];
    for (const row of rows) if (units.state[row] === UnitState.Gone || units.onLink[row]) rows.delete(row);
    for (const row of rows) {
      const step = { x: 0, y: 0 };
      const inWall = this.leaveWalls(row, step);
      const onUnits = this.leaveUnits(row, step);
      depth += inWall + onUnits;
      if (isRooted(field, row)) continue;
      turning = Math.max(turning, (TAU * units.turnRadius[row]) / units.topSpeed[row]);
      if (depth > 0 && hypot(step.x, step.y) > 0) units.state[row] = UnitState.Moving;
      if (units.turnRadius[row] > 0) this.steerClear(row, step, inWall + onUnits > 0);
      else if (inWall > 0 || (units.idle[row] && hypot(step.x, step.y) > 0)) steps.set(row, step);
    }
    if (depth === 0) return this.end();
    if (depth < (1 - SHRINKING) * this.least) [this.least, this.leastTick] = [depth, field.clock.tick];
    if (secondsSince(field, this.leastTick) < PATIENCE_SECONDS + turning) return;
    liftOut(field, [...rows]);
    this.end();
  }

  /** Call after the motors, whose velocities it replaces. */
  drive(): void {
    const { units, clock } = this.field;
    for (const [row, { x, y }] of this.steps) {
      const rate = Math.min(1 / clock.dt, units.topSpeed[row] / hypot(x, y));
      units.drivenX[row] = x * rate;
      units.drivenY[row] = y * rate;
    }
  }

  /** Call after contacts. An idle unit does not walk back to where it had no room. */
  keepGains(): void {
    for (const row of this.steps.keys()) if (this.field.units.idle[row]) stayHere(this.field, row);
  }

  state(): SpreadingState {
    return { rows: [...this.rows], least: this.least, leastTick: this.leastTick };
  }

  restore({ rows, least, leastTick }: SpreadingState): void {
    this.rows = new Set(rows);
    this.least = least;
    this.leastTick = leastTick;
  }

  /** A vehicle cannot step aside, so an idle one is given a spot to drive to. */
  private steerClear(row: number, step: Vec2, isCramped: boolean): void {
    const { units, members } = this.field;
    const length = hypot(step.x, step.y);
    if (!units.idle[row] || !isCramped || length === 0) return;
    if (members.gap[row] > units.radius[row] / 2 && units.state[row] === UnitState.Moving) return;
    members.spotX[row] = units.x[row] + (units.radius[row] * step.x) / length;
    members.spotY[row] = units.y[row] + (units.radius[row] * step.y) / length;
    members.gap[row] = units.radius[row];
  }

  private end(): void {
    const { units } = this.field;
    for (const row of this.rows) if (units.idle[row]) units.drivenX[row] = units.drivenY[row] = 0;
    this.rows.clear();
    this.steps.clear();
  }

  /** Adds the way to the nearest ground where the unit fits, and returns its length. */
  private leaveWalls(row: number, step: Vec2): number {
    const { navMesh } = groundOf(this.field, row);
    const radius = this.field.units.radius[row];
    const own = positionOf(this.field, row);
    if (navMesh.clearance(own, radius) >= 0.999 * WALL_CLEARANCE * radius) return 0;
    const open = navMesh.nearestPoint(own, { width: 2 * radius }) ?? own;
    step.x += open.x - own.x;
    step.y += open.y - own.y;
    return distance(own, open);
  }

  /** Adds a step away from those that the unit is on, who must then make room too. Returns how deep it is in them. */
  private leaveUnits(row: number, step: Vec2): number {
    const { field } = this;
    const { units } = field;
    const { x, y, radius, idle, id } = units;
    let [depth, touched] = [0, 1];
    const flow = { x: units.vx[row], y: units.vy[row] };
    field.neighbours.forEachIn(boxAround([positionOf(field, row)], APART * radius[row]), (other) => {
      if (other === row || !meet(units, row, other)) return;
      const touching = radius[row] + radius[other];
      const [dx, dy] = [x[row] - x[other], y[row] - y[other]];
      const apart = hypot(dx, dy);
      if (apart >= APART * touching) return;
      touched++;
      flow.x += units.vx[other];
      flow.y += units.vy[other];
      const push = GAIN * (APART * touching - apart);
      step.x += push * (apart > 0 ? dx / apart : cos(scramble(id[row]) & 1023));
      step.y += push * (apart > 0 ? dy / apart : sin(scramble(id[row]) & 1023));
      if (apart >= (idle[row] && idle[other] ? CLEAR : 0.999 * CLOSEST) * touching) return;
      depth += touching - apart;
      if (idle[other] !== Idleness.Holding) this.rows.add(other);
    });
    const carried = touched > 1 ? (FLOW * field.clock.dt) / touched : 0;
    step.x += carried * flow.x;
    step.y += carried * flow.y;
    return depth;
  }
}
