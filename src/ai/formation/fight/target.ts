// A target is one number: a unit's row or, below `NO_TARGET`, a place in the list of obstacles that the order names.
import { hypot } from '../../../math/scalar.ts';
import { nearestShare } from '../../../math/segment.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { areaContains } from '../../../world/terrain/shape.ts';
import type { Obstacle } from '../../../world/terrain/terrain.ts';
import { meet, NO_TARGET, UnitState } from '../../../world/unit-columns.ts';
import type { Field } from '../field.ts';
import { WALKING } from '../tuning.ts';
import { ESCAPE_SECONDS } from './tuning.ts';

/** A unit's target, as it is now. */
export interface UnitTarget {
  /** The id of the unit, or the name of the obstacle. */
  readonly unit?: number;
  readonly obstacle?: string;
  /** Between their edges. */
  readonly gap: number;
  readonly inRange: boolean;
}

const side = { ax: NaN, ay: NaN, bx: NaN, by: NaN };

export function obstacleNamed(field: Field, name: string): Obstacle | undefined {
  return field.ground.terrain.obstacleIndex().byName.get(name);
}

/** Turns a place in the list of obstacles into a target, and back. */
export function flipObstacle(number: number): number {
  return NO_TARGET - 1 - number;
}

/** The obstacle that is this target to the fighter, if that still stands. */
export function obstacleOf(field: Field, row: number, target: number): Obstacle | undefined {
  const { task } = field.groups.get(field.units.group[row])!.order;
  const name = task.kind === 'approach' ? task.obstacles[flipObstacle(target)] : undefined;
  return name === undefined ? undefined : obstacleNamed(field, name);
}

export function hasTarget(field: Field, row: number): boolean {
  const { units, members } = field;
  const target = units.target[row];
  if (target < 0) return target !== NO_TARGET && obstacleOf(field, row, target) !== undefined;
  return units.id[target] === members.targetId[row] && units.state[target] !== UnitState.Gone;
}

/** Whether the target is going nowhere, so that there are spots round it. One that is only jostled counts as still. */
export function isStanding({ units }: Field, target: number): boolean {
  return (
    target < 0 ||
    units.idle[target] > 0 ||
    hypot(units.vx[target], units.vy[target]) < WALKING * units.topSpeed[target]
  );
}

/** Whether the other is out to fight this one's side, and so will come to meet it. */
export function isOpponent({ members, units }: Field, row: number, other: number): boolean {
  const { team, target } = units;
  return (
    other >= 0 &&
    members.fights[other] === 1 &&
    target[other] >= 0 &&
    team[other] !== team[row] &&
    team[target[other]] === team[row] &&
    meet(units, row, other)
  );
}

/** How a target lies from some point. `x` and `y` are the nearest point of its edge. */
export class Bearing {
  x = NaN;
  y = NaN;
  /** The direction from there to the point. */
  outX = NaN;
  outY = NaN;
  /** What the gap would be if the fighter stood on the point. */
  gap = NaN;
  vx = NaN;
  vy = NaN;

  /** From where the fighter is to its own target. */
  of(field: Field, row: number): this {
    const { x, y, target } = field.units;
    return this.take(field, row, target[row], x[row], y[row]);
  }

  take(field: Field, row: number, target: number, x: number, y: number): this {
    const { units } = field;
    const size = target < 0 ? 0 : units.radius[target];
    const isStill = isStanding(field, target);
    this.vx = isStill ? 0 : units.vx[target];
    this.vy = isStill ? 0 : units.vy[target];
    let sign = 1;
    if (target < 0) {
      const obstacle = obstacleOf(field, row, target)!;
      this.moveOnto(obstacle.polygon, x, y);
      if (areaContains(obstacle, x, y)) sign = -1;
    } else {
      this.x = units.x[target];
      this.y = units.y[target];
    }
    const apart = sign * hypot(x - this.x, y - this.y);
    this.outX = apart === 0 ? 1 : (x - this.x) / apart;
    this.outY = apart === 0 ? 0 : (y - this.y) / apart;
    this.x += this.outX * size;
    this.y += this.outY * size;
    this.gap = apart - size - units.radius[row];
    return this;
  }

  /** The point that is this far out from the edge. */
  pointAt(out: number): Vec2 {
    return { x: this.x + this.outX * out, y: this.y + this.outY * out };
  }

  /** Whether one that stood still on the point would be in range, and stay so for a while. */
  staysWithin(range: number): boolean {
    const dx = this.vx * ESCAPE_SECONDS;
    const dy = this.vy * ESCAPE_SECONDS;
    return this.gap + Math.max(0, -dx * this.outX - dy * this.outY) <= range;
  }

  private moveOnto(polygon: readonly Vec2[], x: number, y: number): void {
    let least = Infinity;
    ({ x: side.bx, y: side.by } = polygon[polygon.length - 1]);
    for (const corner of polygon) {
      side.ax = side.bx;
      side.ay = side.by;
      side.bx = corner.x;
      side.by = corner.y;
      const share = nearestShare(side, x, y);
      const nearX = side.ax + (side.bx - side.ax) * share;
      const nearY = side.ay + (side.by - side.ay) * share;
      const apart = hypot(x - nearX, y - nearY);
      if (apart >= least) continue;
      least = apart;
      this.x = nearX;
      this.y = nearY;
    }
  }
}

export function targetOf(field: Field, row: number): UnitTarget | undefined {
  const { members, units } = field;
  if (!members.fights[row] || !hasTarget(field, row)) return undefined;
  const target = units.target[row];
  const { gap } = new Bearing().of(field, row);
  const which = target < 0 ? { obstacle: obstacleOf(field, row, target)!.name } : { unit: units.id[target] };
  return { ...which, gap, inRange: gap <= members.range[row] };
}
