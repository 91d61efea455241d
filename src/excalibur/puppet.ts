import { type Entity, type Transform, TransformComponent, vec, type Vector } from 'excalibur';
import { hypot, lerp } from '../math/scalar.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { UnitColumns } from '../world/unit-columns.ts';
import type { UnitOptions } from './unit.ts';

/** An actor that the game moves is steered to close its gap with the simulation in this many seconds. */
const CATCH_UP_TIME = 0.1;
/** A gap of less than this share of the radius is left alone, so that the actor comes to a full stop. */
const CLOSE_ENOUGH = 0.01;

/** Keeps one actor and its row of the simulation in step. */
export class Puppet {
  private readonly units: UnitColumns;
  private readonly row: number;
  private readonly transform: Transform;
  private readonly moves: boolean;
  private readonly turns: boolean;
  /** Where the simulation last showed it. A field that starts undefined would allocate on every write. */
  private x = NaN;
  private y = NaN;
  private rotation = NaN;
  /** While the transform keeps this version, the game has not touched it, and its position need not be read. */
  private shownVersion = -1;

  constructor(
    readonly entity: Entity,
    readonly id: number,
    private readonly sim: Simulation,
    { moves = true, turns = true }: UnitOptions,
  ) {
    this.units = sim.army.units;
    this.row = sim.army.rowOf(id);
    this.transform = entity.get(TransformComponent).get();
    this.moves = moves;
    this.turns = moves && turns;
    this.x = this.position.x;
    this.y = this.position.y;
  }

  get heading(): number {
    return this.units.heading[this.row];
  }

  get velocity(): Vector {
    const { units, row } = this;
    const velocity = vec(units.vx[row], units.vy[row]);
    const gap = vec(this.x, this.y).sub(this.position);
    if (this.moves || gap.magnitude < CLOSE_ENOUGH * units.radius[row]) return velocity;
    return velocity.add(gap.scale(1 / CATCH_UP_TIME));
  }

  /** Shows the unit `share` of the way through the last tick, unless the game has put the actor elsewhere. */
  show(share: number): void {
    const { units, row, transform, position } = this;
    if (transform.version !== this.shownVersion && this.hasStrayed(position.x, position.y))
      this.sim.issue({ do: 'teleport', units: this.id, to: [position.x, position.y] });

    const x = (this.x = lerp(units.previousX[row], units.x[row], share));
    const y = (this.y = lerp(units.previousY[row], units.y[row], share));
    if (!this.moves) return;
    if (transform.parent) transform.pos = transform.parent.applyInverse(vec(x, y));
    else position.setTo(x, y);
    const rotation = units.heading[row] - (transform.parent?.globalRotation ?? 0);
    if (this.turns && rotation !== this.rotation) transform.rotation = this.rotation = rotation;
    this.shownVersion = transform.version;
  }

  /** `globalPos` works out a matrix each time, which only a child needs. */
  private get position(): Vector {
    return this.transform.parent ? this.transform.globalPos : this.transform.pos;
  }

  /** A parent's matrix rounds, and an actor that the game moves always lags a little. */
  private hasStrayed(x: number, y: number): boolean {
    return hypot(x - this.x, y - this.y) > this.units.radius[this.row] * (this.moves ? CLOSE_ENOUGH : 1);
  }
}
