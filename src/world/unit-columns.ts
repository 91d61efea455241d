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

/** An idle unit gives way to every friend. It does so for other teams only to let out one that it has formed up round. A holder never does. */
export const Idleness = { Firm: 1, Yielding: 2, Holding: 3 } as const;

/** Units meet only those of their own layer, and those of `None` meet nobody. Others they pass through, and do not see. */
export const CollisionLayer = { None: 0, Ground: 1, Air: 2 } as const;

/** The share of its radius that a unit keeps from walls. The slack lets it into a gap of its exact width. */
export const WALL_CLEARANCE = 0.99;

/** Far below that of any unit under orders. */
export const IDLE_PRIORITY = -1e10;

export const NO_TARGET = -1;

const COLUMN_TYPES = {
  id: Int32Array,
  /** Which of the roster's names its set has. */
  set: Int32Array,
  team: Int32Array,
  /** Lower roles stand further forward in a ranked formation. */
  role: Int32Array,
  /** The id of the group whose order the unit follows, or -1. */
  group: Int32Array,
  /** The row of the unit that it is going for, or less than 0. */
  target: Int32Array,
  state: Uint8Array,
  /** 0 while it has somewhere to go, and otherwise one of `Idleness`. */
  idle: Uint8Array,
  solid: Uint8Array,
  flies: Uint8Array,
  onLink: Uint8Array,
  /** One of `CollisionLayer`. Only `updateLayer` writes it. */
  layer: Uint8Array,
  radius: Float64Array,
  /** Its places in the army's lists of `surfaces` and of passes, and the number of the ground that it sees. */
  surfaces: Int32Array,
  pass: Int32Array,
  kind: Int32Array,
  /** Its set's speed, the factor of the ground under it, and their product, which it never exceeds. */
  speed: Float64Array,
  factor: Float64Array,
  topSpeed: Float64Array,
  /** Its top speed on the fastest ground that the map has. */
  peakSpeed: Float64Array,
  /** Above 0 for a vehicle, which moves only along its heading. */
  turnRadius: Float64Array,
  /** Its own range, for orders that give none. 0 leaves that to its radius. */
  range: Float64Array,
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

export function layerOf({ solid, flies }: { solid: boolean; flies?: boolean }): number {
  return !solid ? CollisionLayer.None : flies ? CollisionLayer.Air : CollisionLayer.Ground;
}

/** If this changes the layer of a unit that is on the field, its `Neighbours` must be told that it is `placed`. */
export function updateLayer({ layer, solid, flies, onLink }: UnitColumns, row: number): void {
  layer[row] = layerOf({ solid: solid[row] === 1 && onLink[row] === 0, flies: flies[row] === 1 });
}

/** Neighbour lists hold only those whom a unit meets. Any other search for units in its way must ask this. */
export function meet({ layer }: UnitColumns, row: number, other: number): boolean {
  return (layer[row] & layer[other]) !== 0;
}

/** Whether `other` stands its ground against `row`: it holds, or idles as its target or on another team and in another group. */
export function standsFirm(units: UnitColumns, other: number, row: number): boolean {
  return (
    units.idle[other] === Idleness.Holding ||
    (units.target[row] === other && units.idle[other] > 0) ||
    (units.team[other] !== units.team[row] &&
      units.idle[other] === Idleness.Firm &&
      (units.group[other] < 0 || units.group[other] !== units.group[row]))
  );
}
