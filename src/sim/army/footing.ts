import { type Field, groundOf } from '../../ai/formation/field.ts';
import type { Kind } from '../../ai/navigation/path.ts';
import { limitSpeed } from '../../vehicles/unit-motor.ts';
import { UnitState } from '../../world/unit-columns.ts';
import type { Factors } from './factors.ts';

export type Surfaces = NonNullable<Kind['surfaces']>;

/** Kinds with no units that are kept, so that a buff which comes and goes is not charted each time. */
const SPARE_KINDS = 8;

/** The place of a set's `surfaces` in the field's list of them, to which it is added if new. */
export function numberSurfaces({ surfaceTables }: Field, surfaces: Surfaces): number {
  const isSame = (table: Surfaces): boolean =>
    Object.keys(table).length === Object.keys(surfaces).length &&
    Object.entries(table).every(([name, factor]) => surfaces[name] === factor);
  const at = surfaceTables.findIndex(isSame);
  return at >= 0 ? at : surfaceTables.push({ ...surfaces }) - 1;
}

export function kindOf({ units, surfaceTables, passes }: Field, row: number): Kind {
  return {
    surfaces: surfaceTables[units.surfaces[row]],
    team: units.team[row],
    pass: passes[units.pass[row]],
    flies: units.flies[row] === 1,
  };
}

/** Call when units have been set down or tuned. Puts each on the ground of its kind, at the speed that it has there. */
export function findFooting(field: Field, rows: readonly number[]): void {
  const { units } = field;
  const kinds = new Map<string, number>();
  for (const row of rows) {
    const key = `${units.surfaces[row]} ${units.pass[row]} ${units.team[row]} ${units.flies[row]}`;
    if (!kinds.has(key)) kinds.set(key, field.ground.enlist(kindOf(field, row)));
    units.kind[row] = kinds.get(key)!;
    setSpeeds(field, row);
  }
}

/** Call once a tick. Every edit of the map costs work for each kind, so those that no unit is of any more must not pile up. */
export function retireKinds({ units, ground }: Field): void {
  const count = ground.layers.length;
  if (count <= SPARE_KINDS) return;
  const isHeld = new Uint8Array(count);
  // The dead count too, so that every row has a kind to be renumbered.
  for (let row = 0; row < units.rows; row++) isHeld[units.kind[row]] = 1;
  // The first is that of cars and balls.
  const kept = [...isHeld.keys()].filter((kind) => kind === 0 || isHeld[kind]);
  if (count - kept.length <= SPARE_KINDS) return;
  ground.keepKinds(kept);
  const numbers = new Int32Array(count);
  kept.forEach((kind, at) => (numbers[kind] = at));
  for (let row = 0; row < units.rows; row++) units.kind[row] = numbers[units.kind[row]];
}

/** Call when the map has been edited. */
export function renewFooting(field: Field, factors: Factors): void {
  const { units, neighbours } = field;
  factors.refresh();
  for (let row = 0; row < units.rows; row++) {
    if (units.state[row] === UnitState.Gone) continue;
    const peak = units.peakSpeed[row];
    setSpeeds(field, row, factors);
    if (units.peakSpeed[row] !== peak) neighbours.resized(row, 1);
  }
  neighbours.endCalm();
}

/** Call once a tick. Each moving unit takes the speed of the ground under its centre. */
export function keepFooting(field: Field, factors: Factors, moving: Int32Array, movingCount: number): void {
  const { layers } = field.ground;
  if (layers.every(({ isUniform }) => isUniform)) return;
  const { factor } = field.units;
  factors.refresh();
  for (let at = 0; at < movingCount; at++) {
    const row = moving[at];
    const here = factors.under(row);
    if (here !== factor[row] && here !== 0) setFactor(field, row, here);
  }
}

function setSpeeds(field: Field, row: number, factors?: Factors): void {
  const { units } = field;
  const { isUniform, fastest, factorAt } = groundOf(field, row);
  units.peakSpeed[row] = units.speed[row] * fastest;
  const here = isUniform ? 1 : factors ? factors.under(row) : factorAt(units.x[row], units.y[row]);
  // One that stands on barred ground is about to be lifted off it.
  setFactor(field, row, here || fastest);
}

function setFactor({ units }: Field, row: number, factor: number): void {
  units.factor[row] = factor;
  units.topSpeed[row] = units.speed[row] * factor;
  limitSpeed(units, row);
}
