import { Entity, type World } from 'excalibur';
import { InputError } from '../../world/input-error.ts';
import { type UnitColumns, UnitComponent, UnitState } from '../../world/unit-columns.ts';
import type { UnitSelection } from './schema.ts';

export interface RosterSnapshot {
  names: readonly string[];
  sets: ReadonlyMap<string, readonly number[]>;
  freeRows: readonly number[];
}

/** Who the units are: their entities, ids and names, and the rows that they live in. */
export class Roster {
  private readonly entities: (Entity | undefined)[] = [];
  private readonly rowsById = new Map<number, number>();
  private names: string[] = [];
  /** The ids ever given each name. A list is replaced and never edited, so snapshots share it. */
  private sets = new Map<string, readonly number[]>();
  private freeRows: number[] = [];

  constructor(
    private readonly world: World,
    private readonly units: UnitColumns,
  ) {}

  get count(): number {
    return this.rowsById.size;
  }

  get setNames(): string[] {
    return [...this.sets.keys()];
  }

  rowOf(id: number): number {
    return this.rowsById.get(id) ?? -1;
  }

  nameOf(row: number): string {
    return this.names[row];
  }

  /** The living units that a selection names, each once. The dead are passed over. */
  rowsOf(selection: UnitSelection): number[] {
    const rows = new Set<number>();
    for (const reference of typeof selection === 'object' ? selection : [selection]) {
      const ids = typeof reference === 'number' ? [reference] : this.sets.get(reference);
      if (!ids) throw new InputError(`no units are named "${reference}"`);
      for (const id of ids) rows.add(this.rowOf(id));
    }
    rows.delete(-1);
    return [...rows];
  }

  /** Takes rows for new units. The caller makes room in the columns and fills them. */
  enrol(name: string, ids: readonly number[]): number[] {
    const living = this.sets.get(name)?.filter((id) => this.rowsById.has(id)) ?? [];
    this.sets.set(name, living.concat(ids));
    return ids.map((id) => {
      const row = this.freeRows.pop() ?? this.units.rows++;
      this.names[row] = name;
      this.addEntity(row, id);
      return row;
    });
  }

  strike(row: number): void {
    this.removeEntity(row);
    this.freeRows.push(row);
  }

  snapshot(): RosterSnapshot {
    return { names: [...this.names], sets: new Map(this.sets), freeRows: [...this.freeRows] };
  }

  /** Call after the columns have been restored. Entities of units that live in both times are kept. */
  restore({ names, sets, freeRows }: RosterSnapshot): void {
    this.names = [...names];
    this.sets = new Map(sets);
    this.freeRows = [...freeRows];
    const { id, state, rows } = this.units;
    const isLiving = (row: number): boolean => row < rows && state[row] !== UnitState.Gone;
    this.entities.forEach((entity, row) => {
      if (entity && !(isLiving(row) && this.rowOf(id[row]) === row)) this.removeEntity(row);
    });
    for (let row = 0; row < rows; row++)
      if (isLiving(row) && !this.entities[row]) this.addEntity(row, id[row]);
  }

  private addEntity(row: number, id: number): void {
    this.entities[row] = new Entity([new UnitComponent(id, row)], this.names[row]);
    this.rowsById.set(id, row);
    this.world.add(this.entities[row]);
  }

  private removeEntity(row: number): void {
    const entity = this.entities[row]!;
    this.rowsById.delete(entity.get(UnitComponent)!.id);
    this.entities[row] = undefined;
    this.world.remove(entity, false);
  }
}
