import { centreOf, type Field, putToRest, requestPlanning, standHere } from '../../ai/formation/field.ts';
import { dismiss } from '../../ai/formation/orders.ts';
import { createRandom } from '../../math/random.ts';
import { atan2 } from '../../math/trig.ts';
import type { Box, Vec2 } from '../../math/vector.ts';
import { reserveRows } from '../../world/columns.ts';
import { InputError } from '../../world/input-error.ts';
import { growBox } from '../../world/terrain/shape.ts';
import { UnitState } from '../../world/unit-columns.ts';
import type { Context } from '../subsystem.ts';
import { type Disc, discsOf, makeRoom, sizeOf } from './placement.ts';
import type { Roster } from './roster.ts';
import { type ArmyEvent, MAX_UNITS, ROLES, type UnitSet } from './schema.ts';

export function spawn(
  field: Field,
  roster: Roster,
  context: Context<ArmyEvent>,
  sets: readonly UnitSet[],
): void {
  const { units, members } = field;
  const total = sets.reduce((sum, set) => sum + sizeOf(set), roster.count);
  if (total > MAX_UNITS) throw new InputError(`${total} units are more than the limit of ${MAX_UNITS}`);
  const random = createRandom(context.seed, context.tick + total);
  const discsBySet = sets.map((set) => discsOf(set, random));
  refuseIfHomeless(makeRoom(field, discsBySet.flat()));
  reserveRows(units, total);
  reserveRows(members, total);
  sets.forEach((set, index) => {
    const ids = discsBySet[index].map(() => context.takeId());
    roster.enrol(set.name ?? 'units', ids).forEach((row, at) => {
      units.id[row] = ids[at];
      units.team[row] = set.team;
      units.role[row] = ROLES.indexOf(set.role);
      units.group[row] = -1;
      units.radius[row] = set.radius;
      units.topSpeed[row] = set.speed;
      units.heading[row] = members.homeHeading[row] = set.facing ? atan2(set.facing[1], set.facing[0]) : 0;
      units.shoveX[row] =
        units.shoveY[row] =
        members.stranded[row] =
        members.homing[row] =
        members.restless[row] =
        members.holds[row] =
          0;
      setDown(field, row, discsBySet[index][at]);
      standHere(field, row);
      putToRest(field, row);
    });
  });
}

export function kill(field: Field, roster: Roster, rows: readonly number[]): void {
  dismiss(field, rows);
  for (const row of rows) {
    putToRest(field, row);
    field.units.state[row] = UnitState.Gone;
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

/** Shows a new obstacle to the units round it, and lifts out any that it has been put on. */
export function evict(field: Field, box: Box): void {
  const { units, neighbours } = field;
  const widest = neighbours.lists.reach.reduce((most, reach) => Math.max(most, reach), 0);
  neighbours.forEachIn(growBox(box, widest), (row) => neighbours.forget(row));
  const under = new Set<number>();
  neighbours.forEachIn(box, (row) => under.add(row));
  const rows = [...under];
  const discs = discsAt(field, rows, 0, 0);
  makeRoom(field, discs, (row) => under.has(row));
  rows.forEach((row, at) => {
    if (discs[at].x !== units.x[row] || discs[at].y !== units.y[row]) jump(field, row, discs[at]);
  });
}

function discsAt({ units }: Field, rows: readonly number[], dx: number, dy: number): Disc[] {
  return rows.map((row) => ({ x: units.x[row] + dx, y: units.y[row] + dy, radius: units.radius[row] }));
}

function refuseIfHomeless(disc: Disc | undefined): void {
  if (disc)
    throw new InputError(`there is no room for a unit of radius ${disc.radius} near [${disc.x}, ${disc.y}]`);
}

function jump(field: Field, row: number, to: Vec2): void {
  setDown(field, row, to);
  const group = field.groups.get(field.units.group[row]);
  if (group && group.stage !== 'standing') requestPlanning(field, group, 'layout');
  if (field.units.idle[row]) standHere(field, row);
}

function setDown({ units, neighbours }: Field, row: number, { x, y }: Vec2): void {
  units.x[row] = units.previousX[row] = x;
  units.y[row] = units.previousY[row] = y;
  neighbours.placed(row);
}
