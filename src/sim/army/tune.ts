import { type Field, groundOf, positionOf } from '../../ai/formation/field.ts';
import { reconsider } from '../../ai/formation/group/state.ts';
import { noteBodyChange, turnOnSpot } from '../../ai/formation/member/mode.ts';
import { changeRooting } from '../../ai/formation/orders/rooting.ts';
import { atan2 } from '../../math/trig.ts';
import { InputError } from '../../world/input-error.ts';
import { liftOut } from './deployment.ts';
import { findFooting, kindOf } from './footing.ts';
import type { UnitRoster } from './roster.ts';
import { type ArmyCommand, speedFault } from './schema.ts';
import type { Spreading } from './spreading.ts';
import { changeTraits } from './traits.ts';

type Tuning = Extract<ArmyCommand, { do: 'tuneUnits' }>;

/** Changes living units. One that already is as asked costs a comparison, so a game may tune on every tick. */
export function tune(
  field: Field,
  roster: UnitRoster,
  spreading: Spreading,
  rows: readonly number[],
  tuning: Tuning,
): void {
  const { units, neighbours, groups } = field;
  check(field, rows, tuning);
  if (tuning.name !== undefined) roster.rename(rows, tuning.name);
  let isFaster = false;
  const walledIn: number[] = [];
  const rootedOrFreed: number[] = [];
  for (const row of rows) {
    if (tuning.facing && units.idle[row]) turnOnSpot(field, row, atan2(tuning.facing[1], tuning.facing[0]));
    const [speed, radius, layer] = [units.topSpeed[row], units.radius[row], units.layer[row]];
    const peak = units.peakSpeed[row];
    const { terrain } = groundOf(field, row);
    const needs = changeTraits(field, row, tuning);
    if (!needs) continue;
    findFooting(field, [row]);
    const own = groundOf(field, row).terrain;
    if (own !== terrain) neighbours.forget(row);
    if (!units.onLink[row] && !own.isOpen(units.x[row], units.y[row])) walledIn.push(row);
    if ((speed === 0) !== (units.topSpeed[row] === 0)) rootedOrFreed.push(row);
    isFaster ||= units.peakSpeed[row] > peak || units.radius[row] > radius;

    if (units.layer[row] === layer) neighbours.resized(row);
    else neighbours.placed(row);
    if (needs.refits) spreading.add(row);
    if (!needs.replans) continue;
    noteBodyChange(field, row);
    const group = groups.get(units.group[row]);
    if (group) reconsider(group);
  }
  if (rootedOrFreed.length > 0) changeRooting(field, rootedOrFreed);
  if (isFaster) neighbours.endCalm();
  liftOut(field, walledIn);
}

function check(field: Field, rows: readonly number[], { speed, radius, surfaces, flies }: Tuning): void {
  const { units, ground } = field;
  for (const row of rows) {
    const fault = speedFault(speed ?? units.speed[row], radius ?? units.radius[row]);
    if (fault) throw new InputError(`the speed of unit ${units.id[row]} ${fault}`);
    if (ground.terrain.bounds) continue;
    // With no map, this refuses a kind that some patch would bar.
    const kind = kindOf(field, row);
    ground.layerFor({ surfaces: surfaces ?? kind.surfaces, flies: flies ?? kind.flies });
  }
  const growing = radius === undefined ? undefined : rows.find((row) => units.radius[row] < radius);
  if (
    growing !== undefined &&
    !groundOf(field, growing).navMesh.nearestPoint(positionOf(field, growing), { width: 2 * radius! })
  )
    throw new InputError(`there is no room on the map for a unit of radius ${radius}`);
}
