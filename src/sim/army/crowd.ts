import { type Field, groundOf } from '../../ai/formation/field.ts';
import { clearStall } from '../../ai/formation/member/progress.ts';
import { leaveCourse } from '../../ai/formation/vehicle/drive-state.ts';
import { driveUnits } from '../../vehicles/unit-motor.ts';
import { driveCourse, followCourse } from '../../vehicles/wheeled-motor.ts';
import { Contacts } from '../../world/crowd/contacts.ts';
import { takeShove } from '../../world/crowd/shoves.ts';
import { UnitState } from '../../world/unit-columns.ts';
import { carry } from './crossings.ts';
import { Factors } from './factors.ts';
import { keepFooting } from './footing.ts';
import { Spreading, type SpreadingState } from './spreading.ts';

export interface CrowdState {
  shoved: number[];
  spreading: SpreadingState;
}

/** The bodies' side of a tick: who is moving, and moving them. */
export class Crowd {
  moving = new Int32Array(0);
  movingCount = 0;
  readonly spreading: Spreading;
  readonly factors: Factors;
  /** Rows that outside forces are moving. */
  private shoved = new Set<number>();
  private readonly contacts: Contacts;

  constructor(private readonly field: Field) {
    this.contacts = new Contacts(field.units, field.neighbours, field.clock.dt);
    this.factors = new Factors(field);
    this.spreading = new Spreading(field);
  }

  sense(): void {
    this.spreading.sense();
    const { rows, state, onLink } = this.field.units;
    if (this.moving.length < rows) this.moving = new Int32Array(state.length);
    const { moving } = this;
    let count = 0;
    for (let row = 0; row < rows; row++)
      if (state[row] === UnitState.Moving && onLink[row] === 0) moving[count++] = row;
    this.movingCount = count;
    keepFooting(this.field, this.factors, moving, count);
    this.field.neighbours.refresh(moving, count);
  }

  drive(): void {
    const { units, driveStates, clock } = this.field;
    driveUnits(units, this.moving, this.movingCount, clock.dt);
    for (const [row, driveState] of driveStates) driveCourse(units, row, driveState, clock.dt);
    this.spreading.drive();
  }

  integrate(): void {
    const { x, y, previousX, previousY } = this.field.units;
    if (this.movingCount === 0) return;
    previousX.set(x);
    previousY.set(y);
  }

  collide(): void {
    const { units, driveStates, clock } = this.field;
    this.contacts.move(this.moving, this.movingCount, clock.tick);
    for (const [row, driveState] of driveStates) {
      if (units.state[row] === UnitState.Moving) followCourse(units, row, driveState, clock.dt);
      else driveStates.delete(row);
    }
    this.spreading.keepGains();
    for (const row of this.shoved) this.moveShoved(row);
    carry(this.field);
  }

  shove(row: number, dx: number, dy: number): void {
    if (this.field.units.onLink[row]) return;
    this.field.units.shoveX[row] += dx;
    this.field.units.shoveY[row] += dy;
    clearStall(this.field, row);
    this.shoved.add(row);
  }

  state(): CrowdState {
    return { shoved: [...this.shoved], spreading: this.spreading.state() };
  }

  restore({ shoved, spreading }: CrowdState): void {
    this.movingCount = 0;
    this.shoved = new Set(shoved);
    this.spreading.restore(spreading);
  }

  private moveShoved(row: number): void {
    const { units, neighbours } = this.field;
    if (units.state[row] === UnitState.Gone || !takeShove(units, row, groundOf(this.field, row).terrain))
      this.shoved.delete(row);
    if (units.state[row] === UnitState.Gone) return;
    neighbours.placed(row);
    leaveCourse(this.field, row);
    units.state[row] = UnitState.Moving;
  }
}
