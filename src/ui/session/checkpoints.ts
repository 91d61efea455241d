interface Checkpoint<State> {
  tick: number;
  /** Milliseconds of simulating from the checkpoint before. */
  cost: number;
  state: State;
}

const FIRST_SPACING_MS = 50;
/** Where few can be kept they are large and slow to take, so those few cover at least this much work. */
const LEAST_SPAN_MS = 2500;

/**
 * Snapshots along the timeline. They are spaced by the work between them and not by ticks, since that is
 * what a scrub waits for. When there are too many, every other one goes.
 */
export class Checkpoints<State> {
  private kept: Checkpoint<State>[];
  private spacing = FIRST_SPACING_MS;
  private unsavedCost = 0;

  constructor(first: State) {
    this.kept = [{ tick: 0, cost: 0, state: first }];
  }

  /** Notes that reaching `tick` took `cost` milliseconds, and takes a snapshot if one is due. */
  passed(tick: number, cost: number, capacity: number, snapshot: () => State): void {
    if (tick <= this.kept.at(-1)!.tick) return;
    this.unsavedCost += cost;
    this.spacing = Math.max(this.spacing, LEAST_SPAN_MS / capacity);
    if (this.unsavedCost < this.spacing) return;
    this.take(tick, snapshot);
    if (this.kept.length <= capacity) return;
    this.spacing *= 2;
    this.kept = this.kept
      .map((point, index, all) => ({ ...point, cost: point.cost + (all[index - 1]?.cost ?? 0) }))
      .filter((_, index) => index % 2 === 0);
  }

  /** Takes a snapshot now, unless there is one from this tick or later. */
  take(tick: number, snapshot: () => State): void {
    if (tick <= this.kept.at(-1)!.tick) return;
    this.kept.push({ tick, cost: this.unsavedCost, state: snapshot() });
    this.unsavedCost = 0;
  }

  atOrBefore(tick: number): Checkpoint<State> {
    return this.kept.findLast((point) => point.tick <= tick)!;
  }

  /** The tick nearest to `tick` that can be reached within `budget` milliseconds, if it lies among the snapshots. */
  withinReach(tick: number, budget: number): number {
    const from = this.atOrBefore(tick);
    const next = this.kept.find((point) => point.tick > tick);
    if (!next) return tick;
    const reach = from.tick + Math.floor(((next.tick - from.tick) * budget) / next.cost);
    if (tick <= reach) return tick;
    return next.tick - tick < tick - reach ? next.tick : reach;
  }

  /** Forgets a future that will no longer happen. The snapshot of tick 0 stays. */
  dropFrom(tick: number): void {
    this.kept = this.kept.filter((point) => point.tick < Math.max(1, tick));
  }
}
