import type { Vec2 } from '../../math/vector.ts';
import type { Neighbours } from '../../world/crowd/neighbours.ts';
import type { Area } from '../../world/terrain/shape.ts';
import type { Terrain } from '../../world/terrain/terrain.ts';
import type { DiscMesh, Discs } from '../navigation/crowds/disc-mesh.ts';
import type { NavMesh } from '../navigation/nav-mesh.ts';
import type { Kind, Link } from '../navigation/path.ts';
import type { Group, SweptGround, Yielders } from './group/group.ts';
import type { DriveState, IdleCount, LinkCrossing, MemberColumns, OwnWay } from './member/member.ts';
import type { LayoutSource } from './plan/layout.ts';
import type { Hop } from './plan/plan.ts';

export type GroupEvent =
  | { type: 'arrived' | 'blocked' | 'resumed' | 'inRange' | 'outOfRange'; group: number; units: number[] }
  | { type: 'goalAdjusted'; group: number; units: number[]; to: [number, number] }
  | { type: 'linkEntered' | 'linkLeft'; link: string; units: number[] };

/** The map as one kind of unit meets it. Barred surfaces and shut gates are walls. */
export interface UnitGround {
  readonly terrain: Terrain;
  /** It takes links. Whatever a member must walk by itself is asked of `navMesh.onFoot`. */
  readonly navMesh: NavMesh;
  /** Whether the factor on speed is 1 on all open ground, and the least and greatest that it is. */
  readonly isUniform: boolean;
  readonly slowest: number;
  readonly fastest: number;
  readonly factorAt: (x: number, y: number) => number;
}

/** Everything that formations work on. */
export interface Field extends LayoutSource {
  readonly members: MemberColumns;
  readonly idleCount: IdleCount;
  /** By row. */
  readonly ways: Map<number, OwnWay>;
  /** By row, for the vehicles that are moving. */
  readonly driveStates: Map<number, DriveState>;
  readonly groups: Map<number, Group>;
  /** Ids of the groups that wait for planning, first come first served. */
  readonly toPlan: Set<number>;
  /** Work that searches may still take, and that orders and evictions have taken since the last tick, in rough microseconds. */
  readonly budget: { plans: number; ways: number; extra: number; isSkipped: boolean };
  /** The ground that groups were on or about to cross, at the last survey. */
  traffic: readonly SweptGround[];
  yielders: Yielders[];
  readonly windows: WindowCache;
  readonly neighbours: Neighbours;
  /** By row, for those who are on links. */
  readonly crossings: Map<number, LinkCrossing>;
  /** Each different `pass` and `surfaces` that a set has had. */
  passes: string[];
  surfaceTables: NonNullable<Kind['surfaces']>[];
  readonly ground: {
    /** Every obstacle, whoever may pass it. */
    readonly terrain: Terrain;
    readonly layers: readonly UnitGround[];
    readonly links: readonly Link[];
    readonly patches: readonly Area[];
    readonly kinds: readonly Kind[];
    readonly surfaces: Kind['surfaces'];
    enlist(kind: Kind): number;
    keepKinds(kept: readonly number[]): void;
    layerFor(kind: Kind): UnitGround;
  };
  readonly clock: { readonly tick: number; readonly dt: number };
  rowOf(id: number): number;
  /** The living units that have these ids, or are in the sets of these names. */
  rowsOf(selection: readonly (string | number)[]): number[];
  /** The first order that waits for any of the group, with its goal if it takes the whole group somewhere. */
  queuedFor(group: Group): { goal?: Vec2 } | undefined;
  /** Whether the link is still there, with room for the unit at its far end. */
  mayCross(row: number, hop: Hop): boolean;
  /** The nearest place to a link's exit that idle units leave free for this one. Undefined if they fill all that joins it. */
  roomAt(row: number, exit: Vec2): Vec2 | undefined;
  emit(event: GroupEvent): void;
}

/** The walls and the navmesh as they are for this unit. Kinds of unit differ in where they may go. */
export function groundOf({ ground, units }: Field, row: number): UnitGround {
  return ground.layers[units.kind[row]];
}

export function ticksIn(field: Field, seconds: number): number {
  return Math.max(1, Math.round(seconds / field.clock.dt));
}

export function secondsSince(field: Field, tick: number): number {
  return (field.clock.tick - tick) * field.clock.dt;
}

export function idsOf(field: Field, rows: readonly number[]): number[] {
  return rows.map((row) => field.units.id[row]);
}

export function positionOf({ units }: LayoutSource, row: number): Vec2 {
  return { x: units.x[row], y: units.y[row] };
}

export function centreOf({ units }: LayoutSource, rows: readonly number[]): Vec2 {
  let [x, y] = [0, 0];
  for (const row of rows) {
    x += units.x[row];
    y += units.y[row];
  }
  return { x: x / rows.length, y: y / rows.length };
}

/** The meshes last used, latest first. A miss costs time and changes nothing else, so it is not saved. */
export type WindowCache = { mesh: DiscMesh; inputs: readonly unknown[]; discs: Discs }[];

export function areSame(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** A death in a host must not cost a pass over all of it, so a few are cut out by native calls. */
export function without(rows: readonly number[], gone: readonly number[]): readonly number[] {
  if (gone.length > 8) {
    const leaving = new Set(gone);
    return rows.filter((row) => !leaving.has(row));
  }
  const left = rows.slice();
  for (const row of gone) {
    const at = left.indexOf(row);
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}
