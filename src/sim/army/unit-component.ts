import { Component, vec, type Vector } from 'excalibur';
import type { UnitTarget } from '../../ai/formation/fight/target.ts';
import type { UnitColumns } from '../../world/unit-columns.ts';
import type { UnitOrder } from './schema.ts';

/** What a unit's component reads. */
export interface UnitSource {
  readonly units: UnitColumns;
  nameOf(row: number): string;
  crossingOf(row: number): { link: string; share: number } | undefined;
  orderOf(row: number): UnitOrder | undefined;
  targetOf(row: number): UnitTarget | undefined;
}

/** Makes an entity a unit. It reads the simulation as it is now; change that through commands. Once dead it gives NaN. */
export class UnitComponent extends Component {
  constructor(
    readonly id: number,
    /** Its row in `army.units`, or -1 once it is dead. */
    public row: number,
    private readonly army: UnitSource,
  ) {
    super();
  }

  get position(): Vector {
    return vec(this.read('x'), this.read('y'));
  }

  get velocity(): Vector {
    return vec(this.read('vx'), this.read('vy'));
  }

  get heading(): number {
    return this.read('heading');
  }

  get radius(): number {
    return this.read('radius');
  }

  get topSpeed(): number {
    return this.read('topSpeed');
  }

  get solid(): boolean {
    return this.read('solid') === 1;
  }

  get flies(): boolean {
    return this.read('flies') === 1;
  }

  /** The name of the link that it is on, and how far over it is, from 0 to 1. */
  get crossing(): { link: string; share: number } | undefined {
    return this.row < 0 ? undefined : this.army.crossingOf(this.row);
  }

  get team(): number {
    return this.read('team');
  }

  /** The name of its set. */
  get set(): string | undefined {
    return this.row < 0 ? undefined : this.army.nameOf(this.row);
  }

  /** The order that it is under, as a command without `units`. */
  get order(): UnitOrder | undefined {
    return this.row < 0 ? undefined : this.army.orderOf(this.row);
  }

  /** What it is going for or stands in range of, under `approach` or `engage`. */
  get target(): UnitTarget | undefined {
    return this.row < 0 ? undefined : this.army.targetOf(this.row);
  }

  /** A copy of an entity is no unit. */
  override clone(): UnitComponent {
    return new UnitComponent(-1, -1, this.army);
  }

  /** Leaves the simulation out of what Excalibur's serializer writes. */
  override serialize(): { type: string; id: number } {
    return { type: 'UnitComponent', id: this.id };
  }

  /** @internal */
  release(): void {
    this.row = -1;
  }

  private read(column: Exclude<keyof UnitColumns, 'rows'>): number {
    return this.row < 0 ? NaN : this.army.units[column][this.row];
  }
}
