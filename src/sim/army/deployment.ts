import { chargeRoom } from '../../ai/formation/budget.ts';
import { centreOf, type Field, groundOf, type UnitGround } from '../../ai/formation/field.ts';
import { disembark } from '../../ai/formation/member/crossing.ts';
import { Mode, Outcome, putToRest, setMode, standHere } from '../../ai/formation/member/mode.ts';
import { bury, displace } from '../../ai/formation/orders/give.ts';
import type { DiscMesh } from '../../ai/navigation/crowds/disc-mesh.ts';
import type { NavMesh } from '../../ai/navigation/nav-mesh.ts';
import { createRandom } from '../../math/random.ts';
import { atan2 } from '../../math/trig.ts';
import type { Box, Vec2 } from '../../math/vector.ts';
import { reserveRows } from '../../world/columns.ts';
import { InputError } from '../../world/input-error.ts';
import { growBox } from '../../world/terrain/shape.ts';
import { NO_TARGET, UnitState } from '../../world/unit-columns.ts';
import { countOf } from '../positions.ts';
import type { Context } from '../subsystem.ts';
import { findFooting } from './footing.ts';
import {
  type Footprint,
  footprintAt,
  footprintsOf,
  isOpenAt,
  leaveAlike,
  makeRoom,
  meshRound,
  type SpawnSearches,
  spotsOutside,
} from './placement.ts';
import type { UnitRoster } from './roster.ts';
import { type ArmyEvent, MAX_UNITS, type UnitSet } from './schema.ts';
import { giveTraits } from './traits.ts';

/** There are no `searches` for units that come from a save, and so stand just as contacts left them. */
export function spawn(
  field: Field,
  roster: UnitRoster,
  context: Context<ArmyEvent>,
  sets: readonly UnitSet[],
  searches: SpawnSearches | undefined,
): void {
  const { units, members } = field;
  const total = sets.reduce((sum, set) => sum + countOf(set), roster.count);
  if (total > MAX_UNITS) throw new InputError(`${total} units are more than the limit of ${MAX_UNITS}`);
  const random = createRandom(context.seed, context.tick + total);
  const discsBySet = sets.map((set) => footprintsOf(set, field.ground.layerFor(set), random));
  const homeless = searches && makeRoom(field, discsBySet.flat(), undefined, searches.spotsFor);
  if (homeless) searches.clear();
  refuseIfHomeless(homeless);
  reserveRows(units, total);
  reserveRows(members, total);
  sets.forEach((set, index) => {
    const ids = discsBySet[index].map(() => context.takeId());
    const rows = roster.enrol(set.name ?? 'units', ids);
    rows.forEach((row, at) => {
      units.id[row] = ids[at];
      units.onLink[row] = 0;
      giveTraits(field, row, set);
      units.x[row] = discsBySet[index][at].x;
      units.y[row] = discsBySet[index][at].y;
    });
    findFooting(field, rows);
    rows.forEach((row, at) => {
      units.group[row] = -1;
      units.target[row] = NO_TARGET;
      units.heading[row] = members.spotHeading[row] = set.facing ? atan2(set.facing[1], set.facing[0]) : 0;
      units.shoveX[row] = units.shoveY[row] = 0;
      members.outcome[row] = Outcome.None;
      setDown(field, row, discsBySet[index][at]);
      standHere(field, row);
      putToRest(field, row);
    });
  });
}

export function kill(field: Field, roster: UnitRoster, rows: readonly number[]): void {
  bury(field, rows);
  for (const row of rows) {
    putToRest(field, row);
    setMode(field, row, Mode.None);
    field.crossings.delete(row);
    roster.strike(row);
  }
}

/** The units keep their places relative to each other, and their orders. */
export function teleport(field: Field, rows: readonly number[], to: Vec2): void {
  const from = centreOf(field, rows);
  const discs = discsAt(field, rows, to.x - from.x, to.y - from.y);
  const leaving = new Set(rows);
  refuseIfHomeless(makeRoom(field, discs, (row) => leaving.has(row)));
  rows.forEach((row, at) => jump(field, row, discs[at]));
}

/** Shows new obstacles to the units round them, and lifts out any that they have been put on. `before` is the ground without them, for each kind. */
export function evict(field: Field, boxes: readonly Box[], before: readonly UnitGround[]): void {
  const { neighbours } = field;
  let widest = 0;
  for (const reach of neighbours.lists.reach) widest = Math.max(widest, reach);
  for (const box of boxes) {
    neighbours.forEachIn(growBox(box, widest), (row) => neighbours.forget(row));
    evictFrom(field, box, before);
  }
}

function evictFrom(field: Field, box: Box, before: readonly UnitGround[]): void {
  const { neighbours, units, ground } = field;
  const under = new Set<number>();
  neighbours.forEachIn(box, (row) => {
    const disc = footprintAt(field, row, units.x[row], units.y[row]);
    // One that is only pressed against an old wall, or another unit, stays where it is.
    if (!units.onLink[row] && !isOpenAt({ ...disc, radius: 0.995 * disc.radius }, disc)) under.add(row);
  });
  const meshes = new Map<string, DiscMesh>();
  const meshBefore = (disc: Footprint): NavMesh =>
    (before[ground.layers.indexOf(disc.ground)] ?? disc.ground).navMesh;
  const spotsFor = (disc: Footprint): Iterator<Vec2> => {
    const key = `${ground.layers.indexOf(disc.ground)} ${disc.radius}`;
    if (!meshes.has(key)) meshes.set(key, meshRound(box, disc));
    return spotsOutside(box, meshes.get(key)!, meshBefore(disc), disc);
  };
  liftOut(field, [...under], spotsFor, (a, b) => leaveAlike(box, meshBefore(a), a, b));
}

/** A boat whose only water was drained stays where it was, until there is some again. */
export function rescueStranded(field: Field): void {
  const { rows, state, onLink, x, y } = field.units;
  const stranded: number[] = [];
  for (let row = 0; row < rows; row++) {
    if (state[row] === UnitState.Gone || onLink[row]) continue;
    if (!groundOf(field, row).terrain.isOpen(x[row], y[row])) stranded.push(row);
  }
  liftOut(field, stranded);
}

/** Moves those of the units that are in a wall or on another to the nearest free ground, if there is any. */
export function liftOut(
  field: Field,
  rows: readonly number[],
  spotsFor?: (disc: Footprint) => Iterator<Vec2>,
  goAlike?: (a: Footprint, b: Footprint) => boolean,
): void {
  const { units } = field;
  const lifted = new Set(rows);
  const discs = discsAt(field, rows, 0, 0);
  makeRoom(field, discs, (row) => lifted.has(row), spotsFor, goAlike);
  chargeRoom(field, rows.length);
  rows.forEach((row, at) => {
    if (discs[at].x !== units.x[row] || discs[at].y !== units.y[row]) jump(field, row, discs[at]);
  });
}

function discsAt(field: Field, rows: readonly number[], dx: number, dy: number): Footprint[] {
  return rows.map((row) => footprintAt(field, row, field.units.x[row] + dx, field.units.y[row] + dy));
}

function refuseIfHomeless(disc: Footprint | undefined): void {
  if (disc)
    throw new InputError(`there is no room for a unit of radius ${disc.radius} near [${disc.x}, ${disc.y}]`);
}

function jump(field: Field, row: number, to: Vec2): void {
  setDown(field, row, to);
  if (field.units.onLink[row]) disembark(field, row, false);
  displace(field, row);
}

function setDown({ units, neighbours }: Field, row: number, { x, y }: Vec2): void {
  units.x[row] = units.previousX[row] = x;
  units.y[row] = units.previousY[row] = y;
  neighbours.placed(row);
}
