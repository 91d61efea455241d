import { clamp, hypot, square } from '../../../math/scalar.ts';
import { boxAround, type Vec2 } from '../../../math/vector.ts';
import { CollisionLayer, Idleness, UnitState } from '../../../world/unit-columns.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { Mode } from './mode.ts';
import { PRESSED_WIDTH, THINK_SECONDS } from '../tuning.ts';
import { clearStall } from './progress.ts';
import type { HazardSensor } from './steering.ts';

/** Units heed what would reach them within this long. */
const DODGE_SECONDS = 2;
/** Radii that a unit leaves between its edge and what passes. */
const DODGE_GAP = 1;
/** A unit needs this long to notice a lane and stop short of it. */
const STOPPING_SECONDS = 4 * THINK_SECONDS;
/** It means to be clear in this share of the time that it has. */
const HASTE = 0.5;
/** Above the priority of all who are in no danger, so that those in its way give way too. */
const FLEEING = 3e9;

/** A moving body that would shove units aside. */
export interface Hazard extends Vec2 {
  readonly vx: number;
  readonly vy: number;
  /** From its centre to its edge, across the way that it is going and along it. */
  readonly halfWidth: number;
  readonly halfLength: number;
  /** Whether it could ever get to a point, if more than walls may stop it. */
  readonly canReach?: (point: Vec2) => boolean;
}

/** Keeps units out of the lanes of hazards. It looks afresh on every tick, and so has no state. */
export class Dodging implements HazardSensor {
  private readonly dangers = new Map<number, Hazard[]>();

  constructor(private readonly hazards: () => readonly Hazard[]) {}

  survey(field: Field): boolean {
    const { dangers } = this;
    if (dangers.size > 0) dangers.clear();
    const hazards = field.units.rows > 0 ? this.hazards() : [];
    if (hazards.length === 0) return false;
    let widest = 0;
    for (let row = 0; row < field.units.rows; row++) widest = Math.max(widest, marginOf(field, row));
    for (const hazard of hazards) this.warnOf(field, hazard, widest);
    return dangers.size > 0;
  }

  isInDanger(row: number): boolean {
    return this.dangers.has(row);
  }

  evade(field: Field, row: number, velocity: Vec2): boolean {
    const hazards = this.dangers.get(row);
    if (!hazards) return false;
    const own = positionOf(field, row);
    const secondsOff = ({ x, y, vx, vy }: Hazard): number => hypot(own.x - x, own.y - y) / hypot(vx, vy);
    // The nearest has the last word.
    let evades = false;
    for (const hazard of hazards.sort((a, b) => secondsOff(b) - secondsOff(a)))
      evades = keepClear(field, row, hazard, velocity) || evades;
    if (evades) clearStall(field, row);
    return evades;
  }

  private warnOf(field: Field, hazard: Hazard, widest: number): void {
    const { units, members, neighbours } = field;
    const { x, y, vx, vy, halfWidth, halfLength } = hazard;
    const speed = hypot(vx, vy);
    const end = { x: x + vx * DODGE_SECONDS, y: y + vy * DODGE_SECONDS };
    neighbours.forEachIn(boxAround([hazard, end], halfWidth + halfLength + widest), (row) => {
      if (units.layer[row] !== CollisionLayer.Ground || units.idle[row] === Idleness.Holding) return;
      const [dx, dy, radius] = [units.x[row] - x, units.y[row] - y, units.radius[row]];
      const ahead = (dx * vx + dy * vy) / speed;
      if (ahead < -halfLength - radius || ahead > speed * DODGE_SECONDS + halfLength + radius) return;
      // One at rest is woken only if it would be brushed, and not for the berth alone.
      const margin = units.state[row] === UnitState.Moving ? marginOf(field, row) : (DODGE_GAP * radius) / 2;
      if (Math.abs(dy * vx - dx * vy) / speed > halfWidth + radius + margin) return;
      const own = positionOf(field, row);
      if (hazard.canReach?.(own) === false || !groundOf(field, row).navMesh.lineOfSight(own, hazard)) return;
      if (!this.dangers.get(row)?.push(hazard)) this.dangers.set(row, [hazard]);
      units.state[row] = UnitState.Moving;
      if (members.mode[row] === Mode.March) members.isCalm[row] = 0;
    });
  }
}

/** How far from a lane a unit on the move must heed it. */
function marginOf({ units }: Field, row: number): number {
  return DODGE_GAP * units.radius[row] + units.topSpeed[row] * STOPPING_SECONDS;
}

/** If the velocity would have the unit in the hazard's lane as that passes, turns it out of the lane, or stops it short. */
function keepClear(field: Field, row: number, hazard: Hazard, velocity: Vec2): boolean {
  const { units } = field;
  const own = positionOf(field, row);
  const [radius, top] = [units.radius[row], units.topSpeed[row]];
  const speed = hypot(hazard.vx, hazard.vy);
  const [wayX, wayY] = [hazard.vx / speed, hazard.vy / speed];
  const ahead = (own.x - hazard.x) * wayX + (own.y - hazard.y) * wayY;
  const right = (own.y - hazard.y) * wayX - (own.x - hazard.x) * wayY;
  const onward = velocity.x * wayX + velocity.y * wayY;
  const rightward = velocity.y * wayX - velocity.x * wayY;
  if (onward >= speed) return false;
  const comes = Math.max(0, ahead - hazard.halfLength - radius) / (speed - onward);
  const goes = (ahead + hazard.halfLength + radius) / (speed - onward);
  const lane = hazard.halfWidth + (1 + DODGE_GAP) * radius;
  const [first, last] = [right + rightward * comes, right + rightward * goes];
  if (Math.min(first, last) >= lane || Math.max(first, last) <= -lane) return false;

  const isOpen = (side: number): boolean => {
    const across = side * (hazard.halfWidth + radius) - right;
    const refuge = { x: own.x - wayY * across, y: own.y + wayX * across };
    return (
      side * across <= 0 || groundOf(field, row).navMesh.lineOfSight(own, refuge, PRESSED_WIDTH * radius)
    );
  };
  const drift = (units.vy[row] * wayX - units.vx[row] * wayY) * 2 * THINK_SECONDS;
  const nearer = right + drift >= 0 ? 1 : -1;
  const side = isOpen(nearer) || !isOpen(-nearer) ? nearer : -nearer;
  const short = lane - side * right;
  const seconds = short > 0 ? HASTE * Math.min(comes, DODGE_SECONDS) : goes;
  const aside = side * clamp(short / Math.max(seconds, 2 * THINK_SECONDS), -top, top);
  const most = Math.sqrt(Math.max(0, square(top) - square(aside)));
  const along = clamp(onward, -most, most);
  velocity.x = wayX * along - wayY * aside;
  velocity.y = wayY * along + wayX * aside;
  if (short > 0) units.priority[row] = FLEEING + short / radius;
  return true;
}
