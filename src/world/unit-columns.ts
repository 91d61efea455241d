import { Component } from 'excalibur';
import { type Columns, createColumns } from './columns.ts';

export const UnitState = {
  /** A free row. */
  Gone: 0,
  /** At rest, and skipped by every phase until something wakes it. */
  Resting: 1,
  /** At rest, and never pushed by other units. */
  Holding: 2,
  Moving: 3,
} as const;

/** The share of its radius that a unit keeps from walls. The slack lets it into a gap of its exact width. */
export const WALL_CLEARANCE = 0.99;

/** Far below that of any unit under orders. */
export const IDLE_PRIORITY = -1e10;

const COLUMN_TYPES = {
  id: Int32Array,
  team: Int32Array,
  /** Lower roles stand further forward in a ranked formation. */
  role: Int32Array,
  /** The id of the group whose order the unit follows, or -1. */
  group: Int32Array,
  state: Uint8Array,
  /** 1 when it has nowhere to go. It then gives way to every friend, and to no other team. */
  idle: Uint8Array,
  radius: Float64Array,
  topSpeed: Float64Array,
  x: Float64Array,
  y: Float64Array,
  /** Where the unit was a tick ago, for drawing between ticks. */
  previousX: Float64Array,
  previousY: Float64Array,
  /** The velocity that steering asks for. */
  desiredX: Float64Array,
  desiredY: Float64Array,
  /** The velocity that the motor gives, on its way to the desired one. */
  drivenX: Float64Array,
  drivenY: Float64Array,
  /** The velocity that it really had over the last tick, after contacts. */
  vx: Float64Array,
  vy: Float64Array,
  heading: Float64Array,
  desiredHeading: Float64Array,
  /** Of two units that touch, the one with the lower priority gives way. */
  priority: Float64Array,
  /** A higher priority that it has for the moment, from a unit that it holds up. */
  borrowedPriority: Float64Array,
  /** How far outside forces have still to move it. */
  shoveX: Float64Array,
  shoveY: Float64Array,
};

/**
 * The numbers that every tick touches, one row for each unit. Rows below `rows` whose state is `Gone` are
 * free. Spawning may replace the arrays, so do not keep one from tick to tick.
 */
export type UnitColumns = Columns<typeof COLUMN_TYPES> & { rows: number };

export function createUnitColumns(): UnitColumns {
  return { rows: 0, ...createColumns(COLUMN_TYPES) };
}

/** Whether `other` stands its ground against `row`: it holds, or idles on another team and in another group. */
export function standsFirm(units: UnitColumns, other: number, row: number): boolean {
  return (
    units.state[other] === UnitState.Holding ||
    (units.team[other] !== units.team[row] &&
      units.idle[other] === 1 &&
      (units.group[other] < 0 || units.group[other] !== units.group[row]))
  );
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
