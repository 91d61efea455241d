import { Component } from 'excalibur';

export const UnitState = {
  /** A free row. */
  Gone: 0,
  /** At rest, and skipped by every phase until something wakes it. */
  Resting: 1,
  /** At rest, and never pushed. */
  Holding: 2,
  Moving: 3,
} as const;

const COLUMN_TYPES = {
  id: Int32Array,
  team: Int32Array,
  /** Lower roles stand further forward in a ranked formation. */
  role: Int32Array,
  /** The id of the group whose order the unit follows, or -1. */
  group: Int32Array,
  state: Uint8Array,
  radius: Float64Array,
  topSpeed: Float64Array,
  x: Float64Array,
  y: Float64Array,
  /** Where the unit was a tick ago, for drawing between ticks. */
  previousX: Float64Array,
  previousY: Float64Array,
  /** The velocity that it really had over the last tick. */
  vx: Float64Array,
  vy: Float64Array,
  heading: Float64Array,
};

type Columns = { [Name in keyof typeof COLUMN_TYPES]: InstanceType<(typeof COLUMN_TYPES)[Name]> };

/**
 * The numbers that every tick touches, one row for each unit. Rows below `rows` whose state is `Gone` are
 * free. Spawning may replace the arrays, so do not keep one from tick to tick.
 */
export type UnitColumns = Columns & { rows: number };

export function createUnitColumns(capacity: number): UnitColumns {
  const columns = Object.entries(COLUMN_TYPES).map(([name, Type]) => [name, new Type(capacity)]);
  return { rows: 0, ...Object.fromEntries(columns) };
}

/** Ties an entity to its row of the columns. */
export class UnitComponent extends Component {
  constructor(
    readonly id: number,
    readonly row: number,
  ) {
    super();
  }
}
