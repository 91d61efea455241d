import type { Army } from '../sim/army/army.ts';
import { UnitState } from '../world/unit-columns.ts';

/** The ids of the selected units. A frame asks about every unit, so they are also marked in an array. */
export class SelectedUnits implements Iterable<number> {
  private readonly ids: readonly number[];
  private readonly marks: Uint8Array;

  constructor(ids: Iterable<number> = []) {
    this.ids = [...new Set(ids)];
    this.marks = new Uint8Array(this.ids.reduce((last, id) => Math.max(last, id), -1) + 1);
    for (const id of this.ids) this.marks[id] = 1;
  }

  get size(): number {
    return this.ids.length;
  }

  has(id: number): boolean {
    return id < this.marks.length && this.marks[id] === 1;
  }

  /** The rows of those that exist now. */
  rowsIn({ units: { rows, id, state } }: Army): number[] {
    const found: number[] = [];
    for (let row = 0; row < rows; row++)
      if (this.has(id[row]) && state[row] !== UnitState.Gone) found.push(row);
    return found;
  }

  [Symbol.iterator](): Iterator<number> {
    return this.ids.values();
  }
}
