import { type Entity, type Transform, TransformComponent, vec } from 'excalibur';
import { hypot, lerp } from '../math/scalar.ts';
import type { Pair } from '../math/vector.ts';
import type { UnitColumns } from '../world/unit-columns.ts';
import type { Unit } from './unit.ts';

/** An actor that the game moves is steered to close its gap with the simulation in this many seconds. */
const CATCH_UP_TIME = 0.1;
/** A gap of less than this share of the radius is left alone, so that the actor comes to a full stop. */
const CLOSE_ENOUGH = 0.01;

/** Keeps one actor and its row of the simulation in step. */
export class Puppet {
  private readonly transform: Transform;
  private readonly moves: boolean;
  private readonly turns: boolean;
  /** Where the simulation last showed it. */
  private x: number;
  private y: number;

  constructor(
    readonly entity: Entity,
    readonly unit: Unit,
    private readonly row: number,
  ) {
    this.transform = entity.get(TransformComponent).get();
    this.moves = unit.options.moves ?? true;
    this.turns = this.moves && (unit.options.turns ?? true);
    this.x = this.transform.globalPos.x;
    this.y = this.transform.globalPos.y;
  }

  /** Where the game has put the actor, if that is not where the simulation has it. */
  strayedTo(): Pair | undefined {
    const { transform } = this;
    const { x, y } = transform.parent ? transform.globalPos : transform.pos;
    if (x === this.x && y === this.y) return undefined;
    // A parent's matrix rounds, and an actor that the game moves always lags a little.
    const leeway = this.unit.options.radius * (this.moves ? CLOSE_ENOUGH : 1);
    if (hypot(x - this.x, y - this.y) <= leeway) return undefined;
    this.x = x;
    this.y = y;
    return [x, y];
  }

  /** Shows the unit `share` of the way through the last tick. */
  show(units: UnitColumns, share: number): void {
    const { row, transform, unit } = this;
    const x = (this.x = lerp(units.previousX[row], units.x[row], share));
    const y = (this.y = lerp(units.previousY[row], units.y[row], share));
    const at = transform.parent ? transform.globalPos : transform.pos;
    unit.velocity.x = units.vx[row];
    unit.velocity.y = units.vy[row];
    unit.heading = units.heading[row];
    if (!this.moves) {
      if (hypot(x - at.x, y - at.y) < CLOSE_ENOUGH * unit.options.radius) return;
      unit.velocity.x += (x - at.x) / CATCH_UP_TIME;
      unit.velocity.y += (y - at.y) / CATCH_UP_TIME;
    } else if (transform.parent) {
      transform.pos = transform.parent.applyInverse(vec(x, y));
    } else {
      at.x = x;
      at.y = y;
    }
    if (this.turns) transform.rotation = unit.heading - (transform.parent?.globalRotation ?? 0);
  }
}
