import { distanceToSegment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';
import { type Columns, createColumns, reserveRows, usedRows } from '../columns.ts';
import { isSameWall, type Wall } from '../terrain/outline.ts';
import { packWalls, unpackWalls } from '../terrain/packed-walls.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { CollisionLayer, type UnitColumns, UnitState } from '../unit-columns.ts';
import { Newcomers } from './newcomers.ts';
import {
  indexFromState,
  indexRuns,
  type RunIndex,
  type RunIndexState,
  type Runs,
  sortIntoRuns,
  stateOfIndex,
  withNewcomers,
} from './runs.ts';

const CYCLE_SECONDS = 0.1;
/** A list lasts this many cycles. Near another group it is renewed in each, so that steering sees strangers early. */
const CYCLES_A_LIST = 2;
const CYCLES_BETWEEN_SORTS = 11;
/** Steering wants to see at least this many radii beyond a unit's edge. */
const LEAST_SIGHT = 1.3;
/** Runs that may be listed out of turn in one tick, for units that have just woken. */
const EARLY_RUNS = 48;
/** Taking in one newcomer costs about as much as listing this many units afresh. */
const NEWCOMER_COST = 16;

/** A reach that has to grow takes this much more than it needs, since tuning comes in steps, and shrinks only when it is the second too long. */
const HEADROOM = 1.2;
const MOST_SPARE = 3;

const LIST_COLUMNS = {
  /** Two units are listed together when closer than the sum of their reaches. */
  reach: Float64Array,
  /** The value of `now` at which the unit's lists no longer hold, and the pool that they are in. */
  expiresAt: Int32Array,
  pool: Uint8Array,
  /** 1 if only its own group was near its run when they were made. */
  isAmongOwn: Uint8Array,
  runOf: Int32Array,
  /** The last value of `now` at which no listed unit can touch this one, whatever they do. Others come nearer while it rests. */
  calmUntil: Int32Array,
  /** The same for walls. */
  offWallsUntil: Int32Array,
  firstUnit: Int32Array,
  unitCount: Int32Array,
  firstWall: Int32Array,
  wallCount: Int32Array,
};

/** Lists made in one cycle, end to end. */
interface Pool {
  units: Int32Array;
  unitsUsed: number;
  walls: Wall[];
}

/** Lists are up to two cycles old and steering sees them as they are, so they cannot be made again from positions. */
export interface NeighboursState {
  lists: Columns<typeof LIST_COLUMNS>;
  /** Their walls point into `walls`, which may hold some that the terrain has since lost. */
  pools: { units: Int32Array; walls: Int32Array }[];
  walls: Float64Array;
  index: RunIndexState | undefined;
  newcomers: number[];
  cycle: number;
  tickOfCycle: number;
  now: number;
}

/**
 * The walls near each moving unit, and the units that it meets. Lists have a margin, so they last for several ticks, and each
 * tick renews only its share of them.
 */
export class Neighbours {
  readonly lists = createColumns(LIST_COLUMNS);
  /** Cycles write to the pools in turn, so a list is never overwritten while it lasts. */
  private pools: Pool[] = Array.from({ length: CYCLES_A_LIST + 1 }, () => ({
    units: new Int32Array(1024),
    unitsUsed: 0,
    walls: [],
  }));
  private index: RunIndex | undefined;
  private readonly newcomers: Newcomers;
  private cycle = 0;
  private tickOfCycle = 0;
  /** Counts the ticks in which any unit moves, or all are listed afresh. */
  now = 0;
  private readonly cycleTicks: number;
  private readonly listTicks: number;
  private readonly candidates = createColumns({
    row: Int32Array,
    x: Float64Array,
    y: Float64Array,
    reach: Float64Array,
  });

  constructor(
    private readonly units: UnitColumns,
    private readonly ground: { readonly layers: readonly { readonly terrain: Terrain }[] },
    private readonly dt: number,
  ) {
    this.newcomers = new Newcomers(units, this.lists);
    this.cycleTicks = Math.max(1, Math.round(CYCLE_SECONDS / dt));
    this.listTicks = CYCLES_A_LIST * this.cycleTicks;
  }

  /** Whether the unit knows its surroundings. One that does not must stand still. */
  isListed(row: number): boolean {
    return this.lists.expiresAt[row] > this.now;
  }

  /** The array into which `lists.firstUnit[row]` points. */
  unitsFor(row: number): Int32Array {
    return this.pools[this.lists.pool[row]].units;
  }

  /** The array into which `lists.firstWall[row]` points. */
  wallsFor(row: number): readonly Wall[] {
    return this.pools[this.lists.pool[row]].walls;
  }

  /** Call when a unit has appeared or jumped. */
  placed(row: number): void {
    if (row >= this.lists.reach.length) reserveRows(this.lists, row + 1);
    this.lists.reach[row] = this.reachOf(row);
    this.forget(row);
    this.newcomers.add(row);
  }

  /** Call when a unit's radius or speed has changed. Only one that has outgrown its reach has the lists round it made afresh. */
  resized(row: number, headroom: number = HEADROOM): void {
    const { reach } = this.lists;
    const needed = this.reachOf(row);
    if (needed > reach[row]) this.newcomers.add(row);
    if (needed > reach[row] || MOST_SPARE * needed < reach[row]) reach[row] = headroom * needed;
  }

  /** Call when any unit has become larger or faster, and so may touch another sooner than that expects. */
  endCalm(): void {
    this.lists.calmUntil.fill(0);
    this.lists.offWallsUntil.fill(0);
  }

  /** Call when the walls round a unit have changed. */
  forget(row: number): void {
    this.lists.expiresAt[row] = 0;
  }

  /** Visits every unit that touches the box. */
  forEachIn(box: Box, visit: (row: number) => void): void {
    const { state, x, y, radius } = this.units;
    const consider = (row: number): void => {
      if (state[row] === UnitState.Gone) return;
      if (x[row] + radius[row] < box.minX || x[row] - radius[row] > box.maxX) return;
      if (y[row] + radius[row] >= box.minY && y[row] - radius[row] <= box.maxY) visit(row);
    };
    const { newcomers } = this;
    const hasNewcomers = newcomers.rows.size > 0;
    if (hasNewcomers) for (const row of newcomers.near(box)) consider(row);
    if (!this.index) return;
    const { rows, starts, tree } = this.index;
    for (const { run } of tree.search(box)) {
      for (let at = starts[run]; at < starts[run + 1]; at++)
        if (!hasNewcomers || !newcomers.rows.has(rows[at])) consider(rows[at]);
    }
  }

  boxes(): Box[] {
    return [...(this.index?.boxes ?? [])];
  }

  /** Call once a tick, with the rows that are moving. */
  refresh(moving: Int32Array, movingCount: number): void {
    const newcomerCount = this.newcomers.rows.size;
    if (!this.index) return this.listAfresh();
    if (newcomerCount > 0) {
      if (NEWCOMER_COST * newcomerCount + 2 * this.index.boxes.length > this.units.rows)
        return this.listAfresh();
      this.takeInNewcomers(this.index);
    }
    if (movingCount === 0) return;
    this.now++;
    if (this.tickOfCycle === this.cycleTicks) this.startCycle();
    // Loading the tree is the first tick's share of the work.
    const shares = Math.max(1, this.cycleTicks - 1);
    const share = this.cycleTicks === 1 ? 0 : this.tickOfCycle - 1;
    this.tickOfCycle++;
    if (share >= 0)
      for (let run = share; run < this.index.starts.length - 1; run += shares)
        if (this.isDue(run)) this.listRun(run);

    const { now } = this;
    const { expiresAt, runOf } = this.lists;
    for (let at = 0, early = 0; at < movingCount && early < EARLY_RUNS; at++) {
      if (expiresAt[moving[at]] > now) continue;
      this.listRun(runOf[moving[at]]);
      early++;
    }
  }

  state(): NeighboursState {
    const { index, cycle, tickOfCycle, now } = this;
    const walls: Wall[] = [];
    // By value, because a restore gives the pools walls of their own beside the terrain's.
    const places = new Map<number, number[]>();
    const placeOf = (wall: Wall): number => {
      if (!places.has(wall.id)) places.set(wall.id, []);
      const alike = places.get(wall.id)!;
      return alike.find((at) => isSameWall(walls[at], wall)) ?? alike[alike.push(walls.push(wall) - 1) - 1];
    };
    const pools = this.pools.map((pool) => ({
      units: pool.units.subarray(0, pool.unitsUsed),
      walls: new Int32Array(pool.walls.map(placeOf)),
    }));
    const lists = usedRows(this.lists, this.units.rows);
    return {
      lists,
      pools,
      walls: packWalls(walls),
      index: index && stateOfIndex(index),
      newcomers: [...this.newcomers.rows],
      cycle,
      tickOfCycle,
      now,
    };
  }

  restore({ lists, pools, walls: packed, index, newcomers, cycle, tickOfCycle, now }: NeighboursState): void {
    const walls = unpackWalls(packed);
    Object.assign(this.lists, lists);
    this.pools = pools.map(({ units, walls: places }) => ({
      units,
      unitsUsed: units.length,
      walls: Array.from(places, (at) => walls[at]),
    }));
    this.index = index && indexFromState(index);
    this.newcomers.clear();
    for (const row of newcomers) this.newcomers.add(row);
    this.cycle = cycle;
    this.tickOfCycle = tickOfCycle;
    this.now = now;
    reserveRows(this.candidates, this.units.rows);
  }

  private reachOf(row: number): number {
    const { radius, peakSpeed } = this.units;
    const walk = peakSpeed[row] * this.listTicks * this.dt;
    return radius[row] + Math.max(walk, LEAST_SIGHT * radius[row]);
  }

  private listAfresh(): void {
    this.index = undefined;
    this.newcomers.clear();
    this.lists.expiresAt.fill(0);
    this.now++;
    this.startCycle();
    this.tickOfCycle++;
    for (let run = 0; run < this.index!.starts.length - 1; run++) this.listRun(run);
  }

  /** Only the lists of those who can reach a newcomer are made again. */
  private takeInNewcomers(before: RunIndex): void {
    const { newcomers, units, lists } = this;
    const runs = this.numbered(withNewcomers(before, newcomers.rows, units));
    const { rows, starts, tree } = (this.index = indexRuns(
      runs,
      units,
      lists.reach,
      this.cycleTicks * this.dt,
      before,
    ));
    const stale = new Set<number>();
    for (const row of newcomers.rows) for (const { run } of tree.search(newcomers.boxOf(row))) stale.add(run);
    newcomers.clear();
    for (const run of stale) {
      for (let at = starts[run]; at < starts[run + 1]; at++) this.forget(rows[at]);
      this.listRun(run);
    }
  }

  private startCycle(): void {
    this.cycle++;
    this.tickOfCycle = 0;
    const pool = this.pools[this.cycle % this.pools.length];
    pool.unitsUsed = 0;
    pool.walls.length = 0;
    const runs =
      this.index && this.cycle % CYCLES_BETWEEN_SORTS !== 0
        ? this.index
        : this.numbered(sortIntoRuns(this.units));
    this.index = indexRuns(runs, this.units, this.lists.reach, this.cycleTicks * this.dt, this.index);
  }

  private numbered(runs: Runs): Runs {
    const { runOf } = this.lists;
    for (let run = 0; run < runs.starts.length - 1; run++) {
      for (let at = runs.starts[run]; at < runs.starts[run + 1]; at++) runOf[runs.rows[at]] = run;
    }
    reserveRows(this.candidates, runs.rows.length);
    return runs;
  }

  /** Whether the run's lists must be renewed at this turn, and cannot wait for the next. */
  private isDue(run: number): boolean {
    // A sort deals out the turns afresh.
    if ((this.cycle + 1) % CYCLES_BETWEEN_SORTS === 0) return true;
    const { rows, starts } = this.index!;
    const { state } = this.units;
    const { expiresAt, isAmongOwn } = this.lists;
    const nextTurn = this.now + this.cycleTicks;
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      if (state[row] === UnitState.Moving && (expiresAt[row] < nextTurn || !isAmongOwn[row])) return true;
    }
    return false;
  }

  /** One search of each index serves the whole run. */
  private listRun(run: number): void {
    const { rows, starts } = this.index!;
    const { x, y, layer, kind, state } = this.units;
    const { reach, expiresAt, pool, isAmongOwn, calmUntil, offWallsUntil } = this.lists;
    const poolNow = this.cycle % this.pools.length;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      if (state[row] !== UnitState.Moving) continue;
      minX = Math.min(minX, x[row] - reach[row]);
      minY = Math.min(minY, y[row] - reach[row]);
      maxX = Math.max(maxX, x[row] + reach[row]);
      maxY = Math.max(maxY, y[row] + reach[row]);
    }
    if (minX === Infinity) return;
    const box = { minX, minY, maxX, maxY };
    let [gathered, candidateCount]: number[] = [CollisionLayer.None, 0];
    let isOneGroup = true;
    let searched = -1;
    let walls: readonly Wall[] = [];
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = rows[at];
      if (state[row] !== UnitState.Moving) continue;
      if (layer[row] !== CollisionLayer.None && layer[row] !== gathered) {
        candidateCount = this.gather(box, (gathered = layer[row]));
        isOneGroup = this.areOneGroup(candidateCount);
      }
      this.listUnits(this.pools[poolNow], row, layer[row] === CollisionLayer.None ? 0 : candidateCount);
      if (kind[row] !== searched) walls = this.ground.layers[(searched = kind[row])].terrain.wallsNear(box);
      this.listWalls(this.pools[poolNow], row, walls);
      expiresAt[row] = this.now + this.listTicks;
      pool[row] = poolNow;
      isAmongOwn[row] = +isOneGroup;
      calmUntil[row] = offWallsUntil[row] = 0;
    }
  }

  /** Packs the layer's units that reach into the box side by side, so that the pair tests read memory in order. */
  private gather(box: Box, wanted: number): number {
    const { rows, starts, tree } = this.index!;
    const { x, y, layer } = this.units;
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
          +(layer[row] === wanted) &
          +(x[row] + margin >= minX) &
          +(x[row] - margin <= maxX) &
          +(y[row] + margin >= minY) &
          +(y[row] - margin <= maxY);
      }
    }
    return count;
  }

  private areOneGroup(candidateCount: number): boolean {
    const { group } = this.units;
    const { row } = this.candidates;
    for (let at = 1; at < candidateCount; at++) if (group[row[at]] !== group[row[0]]) return false;
    return true;
  }

  private listUnits(pool: Pool, row: number, candidateCount: number): void {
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

  private listWalls({ walls: listed }: Pool, row: number, walls: readonly Wall[]): void {
    const first = listed.length;
    for (const wall of walls) {
      if (distanceToSegment(wall, this.units.x[row], this.units.y[row]) < this.lists.reach[row])
        listed.push(wall);
    }
    this.lists.firstWall[row] = first;
    this.lists.wallCount[row] = listed.length - first;
  }
}
