import type { Field } from '../../ai/formation/field.ts';
import { driveUnits } from '../../vehicles/unit-motor.ts';
import { Contacts } from '../../world/crowd/contacts.ts';
import { takeShove } from '../../world/crowd/shoves.ts';
import { UnitState } from '../../world/unit-columns.ts';

/** The bodies' side of a tick: who is moving, and moving them. */
export class Crowd {
  moving = new Int32Array(0);
  movingCount = 0;
  /** Rows that outside forces are moving. */
  shoved = new Set<number>();
  private readonly contacts: Contacts;

  constructor(private readonly field: Field) {
    this.contacts = new Contacts(field.units, field.neighbours, field.clock.dt);
  }

  sense(): void {
    const { rows, state } = this.field.units;
    if (this.moving.length < rows) this.moving = new Int32Array(state.length);
    const { moving } = this;
    let count = 0;
    for (let row = 0; row < rows; row++) if (state[row] === UnitState.Moving) moving[count++] = row;
    this.movingCount = count;
    this.field.neighbours.refresh(moving, count);
  }

  drive(): void {
    driveUnits(this.field.units, this.moving, this.movingCount, this.field.clock.dt);
  }

  integrate(): void {
    const { x, y, previousX, previousY } = this.field.units;
    if (this.movingCount === 0) return;
    previousX.set(x);
    previousY.set(y);
  }

  collide(): void {
    this.contacts.move(this.moving, this.movingCount, this.field.clock.tick);
    for (const row of this.shoved) this.moveShoved(row);
  }

  shove(row: number, dx: number, dy: number): void {
    this.field.units.shoveX[row] += dx;
    this.field.units.shoveY[row] += dy;
    this.field.members.restless[row] = 0;
    this.shoved.add(row);
  }

  private moveShoved(row: number): void {
    const { units, ground, neighbours } = this.field;
    if (units.state[row] === UnitState.Gone || !takeShove(units, row, ground.terrain))
      this.shoved.delete(row);
    if (units.state[row] === UnitState.Gone) return;
    neighbours.placed(row);
    units.state[row] = UnitState.Moving;
  }
}
