import {
  BodyComponent,
  type CollisionGroup,
  type Transform,
  TransformComponent,
  vec,
  Vector,
} from 'excalibur';
import { hypot, lerp } from '../math/scalar.ts';
import { TAU } from '../math/trig.ts';
import type { UnitComponent } from '../sim/army/unit-component.ts';
import type { UnitSimulation } from '../sim/unit-simulation.ts';
import { CollisionLayer, type UnitColumns } from '../world/unit-columns.ts';
import { PASS_PREFIX, passOf } from './passes.ts';

/** An actor that the game moves is steered to close its gap with the simulation in this many seconds. */
const CATCH_UP_TIME = 0.1;
/** A gap of less than this share of the radius is left alone, so that the actor comes to a full stop. */
const CLOSE_ENOUGH = 0.01;

/** Keeps one actor and its row of the simulation in step. */
export class ActorSync {
  private readonly units: UnitColumns;
  private readonly row: number;
  private readonly transform: Transform;
  private readonly body: BodyComponent | undefined;
  private readonly moves: boolean;
  private readonly turns: boolean;
  /** Where the simulation last showed it. A field that starts undefined would allocate on every write. */
  private x = NaN;
  private y = NaN;
  private rotation = NaN;
  /** While the transform keeps this version, the game has not touched it, and its position need not be read. */
  private shownVersion = -1;
  /** The collision group as it was last read. */
  private group?: CollisionGroup;
  /** Whether it is on a link, or has just left one. A link moves even an actor that the game moves. */
  private isCarried = false;

  constructor(
    readonly unit: UnitComponent,
    private readonly sim: UnitSimulation,
    { moves = true, turns = true }: { moves?: boolean; turns?: boolean } = {},
  ) {
    this.units = sim.army.units;
    this.row = unit.row;
    this.transform = unit.owner!.get(TransformComponent).get();
    this.body = unit.owner!.get(BodyComponent);
    this.moves = moves;
    this.turns = moves && turns;
    this.x = this.position.x;
    this.y = this.position.y;
  }

  get velocity(): Vector {
    const { units, row } = this;
    if (this.isCarried) return vec(0, 0);
    const velocity = vec(units.vx[row], units.vy[row]);
    const gap = vec(this.x, this.y).sub(this.position);
    if (this.moves || gap.magnitude < CLOSE_ENOUGH * units.radius[row]) return velocity;
    return velocity.add(gap.scale(1 / CATCH_UP_TIME));
  }

  /** The pass that the unit should now be given, if its actor's collision group has changed. */
  readPass(): string | undefined {
    const group = this.body?.group;
    if (group === this.group) return undefined;
    this.group = group;
    const [pass = '', held = ''] = [passOf(group!), this.sim.army.kindOf(this.row).pass];
    return pass !== held && (pass || held.startsWith(PASS_PREFIX)) ? pass : undefined;
  }

  /** Moves the unit to the actor, if the game has put that elsewhere. */
  read(): void {
    if (this.transform.version === this.shownVersion || this.isCarried) return;
    const { x, y } = this.position;
    if (!this.hasStrayed(x, y)) return;
    this.x = x;
    this.y = y;
    this.sim.issue({ do: 'teleport', units: this.unit.id, to: [x, y] });
  }

  /** Says that it has left a link, which may have taken no time at all. */
  land(): void {
    this.isCarried = !this.moves;
  }

  /** Shows the unit `share` of the way through the last tick. `jumps` moves even an actor that the game moves. */
  show(share: number, jumps: boolean = false): void {
    const { units, row, transform } = this;
    const x = lerp(units.previousX[row], units.x[row], share);
    const y = lerp(units.previousY[row], units.y[row], share);
    const isThere = x === this.x && y === this.y && transform.version === this.shownVersion;
    this.x = x;
    this.y = y;
    if (!this.moves) {
      const wasCarried = this.isCarried;
      this.isCarried =
        units.layer[row] === CollisionLayer.None && this.sim.army.crossingOf(row) !== undefined;
      if (!jumps && !wasCarried && !this.isCarried) return;
    }
    const { parent, pos } = transform;
    if (parent) transform.pos = parent.applyInverse(vec(x, y));
    else if (!isThere) {
      pos.x = x;
      pos.y = y;
    }
    const rotation = parent ? units.heading[row] - parent.globalRotation : units.heading[row];
    if (this.turns && rotation !== this.rotation) {
      this.rotation = rotation;
      // Excalibur wraps the angle again on each frame, by way of a sum that must find nothing left to round.
      const turned = (rotation < 0 ? rotation + TAU : rotation) + TAU;
      // It wraps with two remainders, which are much quicker for a negative angle.
      transform.rotation = turned - 2 * TAU;
    }
    // Setting `globalPos` leaves a plain vector in the transform, whose changes no longer raise its version.
    if (this.moves && (isThere || pos.constructor !== Vector)) this.shownVersion = transform.version;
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
