import type { EntityHost } from '../../world/host.ts';
import { InputError } from '../../world/input-error.ts';
import { Roster as BodyRoster } from '../../world/roster.ts';
import { UnitState } from '../../world/unit-columns.ts';
import type { UnitSelection } from './schema.ts';
import { UnitComponent, type UnitSource } from './unit-component.ts';

export interface RosterState {
  /** Every name that a set has had. The column `set` points into it. */
  names: string[];
  freeRows: number[];
}

/** The units' entities, the rows that they live in, and the names that they answer to. */
export class UnitRoster extends BodyRoster<UnitComponent> {
  private names: string[] = [];
  private freeRows: number[] = [];
  /** By name: its place in `names`, and its ids in rising order, among which may be some of the dead. */
  private sets = new Map<string, { index: number; ids: number[] }>();
  /** By row, the last call of `rowsOf` that listed it. A `Set` would take most of a large order's time. */
  private listedIn = new Float64Array(0);
  private listings = 0;

  constructor(
    host: EntityHost,
    private readonly army: UnitSource,
  ) {
    super(host, UnitComponent, (units) => ({ do: 'kill', units }));
  }

  get setNames(): string[] {
    return [...this.names];
  }

  rowOf(id: number): number {
    return this.get(id)?.row ?? -1;
  }

  nameOf(row: number): string {
    return this.names[this.army.units.set[row]];
  }

  /** The living units that a selection names, each once. The dead are passed over. */
  rowsOf(selection: UnitSelection): number[] {
    const rows: number[] = [];
    if (this.listedIn.length < this.army.units.rows)
      this.listedIn = new Float64Array(this.army.units.id.length);
    const { listedIn } = this;
    const listing = ++this.listings;
    const add = (id: number): void => {
      const row = this.rowOf(id);
      if (row < 0 || listedIn[row] === listing) return;
      listedIn[row] = listing;
      rows.push(row);
    };
    for (const reference of typeof selection === 'object' ? selection : [selection]) {
      if (typeof reference === 'number') add(reference);
      else if (this.sets.has(reference)) this.sets.get(reference)!.ids.forEach(add);
      else throw new InputError(`no units are named "${reference}"`);
    }
    return rows;
  }

  /** Takes rows for new units. The caller makes room in the columns first, and fills them. */
  enrol(name: string, ids: readonly number[]): number[] {
    const { units } = this.army;
    const set = this.setNamed(name);
    if (set.ids.length > 2 * this.count) set.ids = set.ids.filter((id) => this.get(id));
    return ids.map((id) => {
      const row = this.freeRows.pop() ?? units.rows++;
      units.set[row] = set.index;
      set.ids.push(id);
      this.enter(new UnitComponent(id, row, this.army), name);
      return row;
    });
  }

  /** Moves units to another set. */
  rename(rows: readonly number[], name: string): void {
    const { units } = this.army;
    const set = this.setNamed(name);
    const movers = rows.filter((row) => units.set[row] !== set.index);
    if (movers.length === 0) return;
    const formerSets = new Set(movers.map((row) => this.setNamed(this.nameOf(row))));
    for (const row of movers) units.set[row] = set.index;
    for (const former of formerSets)
      former.ids = former.ids.filter((id) => units.set[this.rowOf(id)] === former.index);
    set.ids = set.ids.concat(movers.map((row) => units.id[row])).sort((a, b) => a - b);
  }

  strike(row: number): void {
    this.leave(this.army.units.id[row]);
    this.freeRows.push(row);
  }

  state(): RosterState {
    return { names: this.names, freeRows: this.freeRows };
  }

  /** Call after the columns have been restored. Units that live in both times keep their entities. */
  restore({ names, freeRows }: RosterState): void {
    this.names = names;
    this.freeRows = freeRows;
    const { id, set, state, rows } = this.army.units;
    const isLiving = (row: number): boolean => row < rows && state[row] !== UnitState.Gone;
    for (const unit of this.links()) if (!isLiving(unit.row) || id[unit.row] !== unit.id) this.leave(unit.id);
    const sets = names.map((_, index) => ({ index, ids: [] as number[] }));
    for (let row = 0; row < rows; row++) {
      if (!isLiving(row)) continue;
      sets[set[row]].ids.push(id[row]);
      if (!this.get(id[row])) this.enter(new UnitComponent(id[row], row, this.army), names[set[row]]);
    }
    for (const { ids } of sets) ids.sort((a, b) => a - b);
    this.sets = new Map(sets.map((each) => [names[each.index], each]));
  }

  private setNamed(name: string): { index: number; ids: number[] } {
    if (!this.sets.has(name)) this.sets.set(name, { index: this.names.push(name) - 1, ids: [] });
    return this.sets.get(name)!;
  }
}
