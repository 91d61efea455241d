import { distanceToSegment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';
import { type Columns, copyColumns, createColumns, reserveRows } from '../columns.ts';
import type { Wall } from '../terrain/outline.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { type UnitColumns, UnitState } from '../unit-columns.ts';
import { indexRuns, type RunIndex, type Runs, sortIntoRuns } from './runs.ts';

const CYCLE_SECONDS = 0.1;
const CYCLES_BETWEEN_SORTS = 10;
/** Steering wants to see at least this many radii beyond a unit's edge. */
const LEAST_SIGHT = 1.3;
/** Runs that may be listed out of turn in one tick, for units that have just woken. */
const EARLY_RUNS = 48;

const LIST_COLUMNS = {
  /** Two units are listed together when closer than the sum of their reaches. */
  reach: Float64Array,
  /** The cycle in which the unit's lists were made. They last through the next one. */
  listedIn: Int32Array,
  runOf: Int32Array,
  /** For how many more ticks no listed unit can touch this one, whatever they do. */
  calmFor: Int32Array,
  firstUnit: Int32Array,
  unitCount: Int32Array,
  firstWall: Int32Array,
  wallCount: Int32Array,
};
const UNLISTED = -2;

/** Lists made in one cycle, end to end. */
interface Pool {
  units: Int32Array;
  unitsUsed: number;
  walls: Wall[];
}

export interface NeighboursSnapshot {
  lists: Columns<typeof LIST_COLUMNS>;
  pools: Pool[];
  index: RunIndex | undefined;
  cycle: number;
  tickOfCycle: number;
}

/**
 * The units and walls near each moving unit. Lists have a margin, so they last for several ticks, and each
 * tick renews only its share of them.
 */
export class Neighbours {
  readonly lists = createColumns(LIST_COLUMNS);
  /** Even and odd cycles write to different pools, so a list is never overwritten while it lasts. */
  private pools: Pool[] = [0, 1].map(() => ({ units: new Int32Array(1024), unitsUsed: 0, walls: [] }));
  private index: RunIndex | undefined;
  private cycle = 0;
  private tickOfCycle = 0;
  private readonly cycleTicks: number;
  private readonly candidates = createColumns({
    row: Int32Array,
    x: Float64Array,
    y: Float64Array,
    reach: Float64Array,
  });

  constructor(
    private readonly units: UnitColumns,
    private readonly ground: { readonly terrain: Terrain },
    private readonly dt: number,
  ) {
    this.cycleTicks = Math.max(1, Math.round(CYCLE_SECONDS / dt));
  }

  /** Whether the unit knows its surroundings. One that does not must stand still. */
  isListed(row: number): boolean {
    return this.lists.listedIn[row] >= this.cycle - 1;
  }

  /** The array into which `lists.firstUnit[row]` points. */
  unitsFor(row: number): Int32Array {
    return this.pools[this.lists.listedIn[row] & 1].units;
  }

  /** The array into which `lists.firstWall[row]` points. */
  wallsFor(row: number): readonly Wall[] {
    return this.pools[this.lists.listedIn[row] & 1].walls;
  }

  /** Call when a unit has appeared or jumped. */
  placed(row: number): void {
    const { radius, topSpeed } = this.units;
    if (row >= this.lists.reach.length) reserveRows(this.lists, row + 1);
    const walk = topSpeed[row] * 2 * this.cycleTicks * this.dt;
    this.lists.reach[row] = radius[row] + Math.max(walk, LEAST_SIGHT * radius[row]);
    this.forget(row);
    this.index = undefined;
  }

  /** Call when the walls round a unit have changed. */
  forget(row: number): void {
    this.lists.listedIn[row] = UNLISTED;
  }

  /** Visits every unit that touches the box. */
  forEachIn(box: Box, visit: (row: number) => void): void {
    const { state, x, y, radius } = this.units;
    const consider = (row: number): void => {
      if (state[row] === UnitState.Gone) return;
      if (x[row] + radius[row] < box.minX || x[row] - radius[row] > box.maxX) return;
      if (y[row] + radius[row] >= box.minY && y[row] - radius[row] <= box.maxY) visit(row);
    };
    if (!this.index) {
      for (let row = 0; row < this.units.rows; row++) consider(row);
      return;
    }
    const { rows, starts, tree } = this.index;
    for (const { run } of tree.search(box)) {
      for (let at = starts[run]; at < starts[run + 1]; at++) consider(rows[at]);
    }
  }

  boxes(): Box[] {
    return this.index?.tree.all() ?? [];
  }

  /** Call once a tick, with the rows that are moving. */
  refresh(moving: Int32Array, movingCount: number): void {
    if (!this.index) return this.listAfresh();
    if (movingCount === 0) return;
    if (this.tickOfCycle === this.cycleTicks) this.startCycle();
    // Loading the tree is the first tick's share of the work.
    const shares = Math.max(1, this.cycleTicks - 1);
    const share = this.cycleTicks === 1 ? 0 : this.tickOfCycle - 1;
    this.tickOfCycle++;
    if (share >= 0)
      for (let run = share; run < this.index.starts.length - 1; run += shares) this.listRun(run);

    for (let at = 0, early = 0; at < movingCount && early < EARLY_RUNS; at++) {
      if (this.isListed(moving[at])) continue;
      this.listRun(this.lists.runOf[moving[at]]);
      early++;
    }
  }

  snapshot(): NeighboursSnapshot {
    const { lists, pools, index, cycle, tickOfCycle } = this;
    return { lists: copyColumns(lists), pools: pools.map(copyPool), index, cycle, tickOfCycle };
  }

  restore({ lists, pools, index, cycle, tickOfCycle }: NeighboursSnapshot): void {
    Object.assign(this.lists, copyColumns(lists));
    Object.assign(this, { pools: pools.map(copyPool), index, cycle, tickOfCycle });
    reserveRows(this.candidates, this.units.rows);
  }

  private listAfresh(): void {
    this.cycle++;
    this.startCycle();
    this.tickOfCycle++;
    for (let run = 0; run < this.index!.starts.length - 1; run++) this.listRun(run);
  }

  private startCycle(): void {
    this.cycle++;
    this.tickOfCycle = 0;
    const pool = this.pools[this.cycle & 1];
    pool.unitsUsed = 0;
    pool.walls.length = 0;
    const runs = this.index && this.cycle % CYCLES_BETWEEN_SORTS !== 0 ? this.index : this.sort();
    this.index = indexRuns(runs, this.units, this.lists.reach, this.cycleTicks * this.dt);
  }

  private sort(): Runs {
    const runs = sortIntoRuns(this.units);
    const { runOf } = this.lists;
    for (let run = 0; run < runs.starts.length - 1; run++) {
      for (let at = runs.starts[run]; at < runs.starts[run + 1]; at++) runOf[runs.rows[at]] = run;
    }
    reserveRows(this.candidates, runs.rows.length);
    return runs;
  }

  private needsList(row: number): boolean {
    return this.units.state[row] === UnitState.Moving && this.lists.listedIn[row] !== this.cycle;
  }

  /** One search of each index serves the whole run. */
  private listRun(run: number): void {
    const { rows, starts } = this.index!;
    const { x, y } = this.units;
    const { reach } = this.lists;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      if (!this.needsList(row)) continue;
      minX = Math.min(minX, x[row] - reach[row]);
      minY = Math.min(minY, y[row] - reach[row]);
      maxX = Math.max(maxX, x[row] + reach[row]);
      maxY = Math.max(maxY, y[row] + reach[row]);
    }
    if (minX === Infinity) return;
    const box = { minX, minY, maxX, maxY };
    const candidateCount = this.gather(box);
    const walls = this.ground.terrain.wallsNear(box);
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      if (!this.needsList(row)) continue;
      this.listUnits(row, candidateCount);
      this.listWalls(row, walls);
      this.lists.listedIn[row] = this.cycle;
      this.lists.calmFor[row] = 0;
    }
  }

  /** Packs the units that reach into the box side by side, so that the pair tests read memory in order. */
  private gather(box: Box): number {
    const { rows, starts, tree } = this.index!;
    const { x, y } = this.units;
    const { reach } = this.lists;
    const { row: packedRow, x: packedX, y: packedY, reach: packedReach } = this.candidates;
    const { minX, minY, maxX, maxY } = box;
    let count = 0;
    for (const { run } of tree.search(box)) {
      for (let at = starts[run], end = starts[run + 1]; at < end; at++) {
        const row = rows[at];
        const margin = reach[row];
        packedRow[count] = row;
        packedX[count] = x[row];
        packedY[count] = y[row];
        packedReach[count] = margin;
        // Every candidate is written and only a hit is kept, since a branch here cannot be predicted.
        count +=
          +(x[row] + margin >= minX) &
          +(x[row] - margin <= maxX) &
          +(y[row] + margin >= minY) &
          +(y[row] - margin <= maxY);
      }
    }
    return count;
  }

  private listUnits(row: number, candidateCount: number): void {
    const pool = this.pools[this.cycle & 1];
    if (pool.unitsUsed + candidateCount > pool.units.length) {
      const grown = new Int32Array(2 * (pool.unitsUsed + candidateCount));
      grown.set(pool.units);
      pool.units = grown;
    }
    const { row: packedRow, x: packedX, y: packedY, reach: packedReach } = this.candidates;
    const listed = pool.units;
    const x = this.units.x[row];
    const y = this.units.y[row];
    const reach = this.lists.reach[row];
    let used = pool.unitsUsed;
    for (let at = 0; at < candidateCount; at++) {
      const dx = packedX[at] - x;
      const dy = packedY[at] - y;
      const range = packedReach[at] + reach;
      listed[used] = packedRow[at];
      used += +(dx * dx + dy * dy < range * range) & +(packedRow[at] !== row);
    }
    this.lists.firstUnit[row] = pool.unitsUsed;
    this.lists.unitCount[row] = used - pool.unitsUsed;
    pool.unitsUsed = used;
  }

  private listWalls(row: number, walls: readonly Wall[]): void {
    const listed = this.pools[this.cycle & 1].walls;
    const first = listed.length;
    for (const wall of walls) {
      if (distanceToSegment(wall, this.units.x[row], this.units.y[row]) < this.lists.reach[row])
        listed.push(wall);
    }
    this.lists.firstWall[row] = first;
    this.lists.wallCount[row] = listed.length - first;
  }
}

function copyPool({ units, unitsUsed, walls }: Pool): Pool {
  return { units: units.slice(0, unitsUsed), unitsUsed, walls: [...walls] };
}
