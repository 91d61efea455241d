import type { Vec2 } from '../../math/vector.ts';
import { type Columns, createColumns } from '../../world/columns.ts';
import type { Neighbours } from '../../world/crowd/neighbours.ts';
import type { Terrain } from '../../world/terrain/terrain.ts';
import { IDLE_PRIORITY, UnitState, WALL_CLEARANCE } from '../../world/unit-columns.ts';
import type { NavMesh } from '../navigation/nav-mesh.ts';
import type { Group, PlanningStep } from './group.ts';
import type { LayoutSource } from './layout.ts';

/** Members decide, and groups take stock, this often. Each tick serves its share of them. */
export const THINK_SECONDS = 0.1;

const MEMBER_COLUMNS = {
  /** Its place in the group's shape. Members trade places as they go. */
  place: Int32Array,
  /** Where it is on the group's corridor. */
  along: Float64Array,
  across: Float64Array,
  /** 1 once it has left the corridor to walk straight to its place at the goal. */
  homing: Uint8Array,
  /** Where it stands when it has nothing to do, and which way it faces there. */
  homeX: Float64Array,
  homeY: Float64Array,
  homeHeading: Float64Array,
  /** 1 if it holds its ground, and so goes back to holding after being knocked off it. */
  holds: Uint8Array,
  /** 1 if it gave up because it has no way to its place. */
  stranded: Uint8Array,
  /** How far it is from its place, the least that has been, and for how many decisions that has not fallen. */
  left: Float64Array,
  leastLeft: Float64Array,
  stalled: Int32Array,
  /** How tired it is of getting back home, since anyone on the move was near. */
  restless: Int32Array,
  /** Where it was when its group last checked that someone is getting somewhere. */
  checkedX: Float64Array,
  checkedY: Float64Array,
  /** For how many more decisions the way ahead is known to be clear. */
  clearFor: Int32Array,
  /** 1 if it is in step with nothing in its way, and can go without its next decision. */
  coasts: Uint8Array,
  /** The next point of its detour, counting from 1, or 0 if it has none. */
  detourStep: Int32Array,
  /** How many detours in a row have got it nowhere. */
  setbacks: Int32Array,
  /** What it was last told to aim at, kept so that its steering can be explained. */
  aimX: Float64Array,
  aimY: Float64Array,
  aimVx: Float64Array,
  aimVy: Float64Array,
  aimStops: Uint8Array,
  aimSpeed: Float64Array,
  aimLooseness: Float64Array,
  aimSpace: Float64Array,
};

export type MemberColumns = Columns<typeof MEMBER_COLUMNS>;

export function createMemberColumns(): MemberColumns {
  return createColumns(MEMBER_COLUMNS);
}

/** One member's own way round something that the shared path does not deal with. */
export interface Detour {
  readonly points: readonly Vec2[];
  /** The member's `along` at the end. */
  readonly along: number;
  /** Follow it to its end, even with that in sight: a look alone has led the member wrong here. */
  readonly isStrict: boolean;
  readonly isCutOff: boolean;
}

export type GroupEvent =
  | { type: 'arrived' | 'blocked' | 'resumed'; group: number; units: number[] }
  | { type: 'goalAdjusted'; group: number; units: number[]; to: [number, number] };

/** Everything that formations work on. */
export interface Field extends LayoutSource {
  readonly members: MemberColumns;
  readonly detours: Map<number, Detour>;
  readonly groups: Map<number, Group>;
  /** Ids of the groups that wait for planning, first come first served. */
  readonly toPlan: Set<number>;
  /** Work that searches may still take, in rough microseconds. Counted and not timed, so that runs repeat. */
  readonly budget: { plans: number; detours: number };
  readonly neighbours: Neighbours;
  readonly ground: { readonly terrain: Terrain; readonly navMesh: NavMesh };
  readonly clock: { readonly tick: number; readonly dt: number };
  rowOf(id: number): number;
  emit(event: GroupEvent): void;
}

export function ticksIn(field: Field, seconds: number): number {
  return Math.max(1, Math.round(seconds / field.clock.dt));
}

export function secondsSince(field: Field, tick: number): number {
  return (field.clock.tick - tick) * field.clock.dt;
}

const STEP_ORDER: readonly PlanningStep[] = ['layout', 'route', 'start', 'settle', 'deal'];

/** Asks for planning from `step` on, unless an earlier step is due already. */
export function requestPlanning(field: Field, group: Group, step: PlanningStep): void {
  if (!group.nextStep || STEP_ORDER.indexOf(step) < STEP_ORDER.indexOf(group.nextStep)) group.nextStep = step;
  field.toPlan.add(group.id);
}

/** In radii. A little under a unit's width, so that one that is pressed against a wall still fits where it is. */
export const PRESSED_WIDTH = 2 * WALL_CLEARANCE * 0.995;

export function canReach({ units, ground }: Field, row: number, point: Vec2): boolean {
  return ground.navMesh.isReachable(
    { x: units.x[row], y: units.y[row] },
    point,
    PRESSED_WIDTH * units.radius[row],
  );
}

export function idsOf(field: Field, rows: readonly number[]): number[] {
  return rows.map((row) => field.units.id[row]);
}

export function centreOf({ units }: LayoutSource, rows: readonly number[]): Vec2 {
  let [x, y] = [0, 0];
  for (const row of rows) {
    x += units.x[row];
    y += units.y[row];
  }
  return { x: x / rows.length, y: y / rows.length };
}

/** Forgets how the unit was getting on, because it is now heading somewhere else. */
export function resetProgress({ members, detours }: Field, row: number): void {
  members.leastLeft[row] = Infinity;
  members.stalled[row] = members.clearFor[row] = members.coasts[row] = 0;
  if (members.detourStep[row] > 0) detours.delete(row);
  members.detourStep[row] = 0;
}

export function setGoing(field: Field, row: number): void {
  field.units.state[row] = UnitState.Moving;
  field.units.idle[row] =
    field.members.stranded[row] =
    field.members.restless[row] =
    field.members.holds[row] =
      0;
  resetProgress(field, row);
}

/** Makes the spot where the unit is its home. */
export function standHere(field: Field, row: number): void {
  const { units, members } = field;
  units.idle[row] = 1;
  members.homeX[row] = units.x[row];
  members.homeY[row] = units.y[row];
  members.left[row] = 0;
  resetProgress(field, row);
}

/** Stops the unit dead, and takes it out of every phase. */
export function putToRest(field: Field, row: number): void {
  const { units } = field;
  units.state[row] = field.members.holds[row] ? UnitState.Holding : UnitState.Resting;
  units.idle[row] = 1;
  units.priority[row] = units.borrowedPriority[row] = IDLE_PRIORITY;
  units.vx[row] = units.vy[row] = units.drivenX[row] = units.drivenY[row] = 0;
  units.desiredX[row] = units.desiredY[row] = 0;
  units.desiredHeading[row] = units.heading[row];
  units.previousX[row] = units.x[row];
  units.previousY[row] = units.y[row];
  resetProgress(field, row);
}
