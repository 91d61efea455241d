import type { Field } from '../../ai/formation/field.ts';
import type { Group } from '../../ai/formation/group/group.ts';
import type { DriveState, LinkCrossing, OwnWay } from '../../ai/formation/member/member.ts';
import { usedRows } from '../../world/columns.ts';
import type { NeighboursState } from '../../world/crowd/neighbours.ts';

export interface FieldState extends Pick<
  Field,
  'units' | 'members' | 'idleCount' | 'budget' | 'traffic' | 'yielders' | 'surfaceTables' | 'passes'
> {
  neighbours: NeighboursState;
  groups: Group[];
  ways: [number, OwnWay][];
  driveStates: [number, DriveState][];
  toPlan: number[];
  crossings: [number, LinkCrossing][];
}

export function stateOfField({
  units,
  members,
  idleCount,
  budget,
  traffic,
  yielders,
  neighbours,
  groups,
  ways,
  driveStates,
  toPlan,
  crossings,
  surfaceTables,
  passes,
}: Field): FieldState {
  return {
    units: usedRows(units, units.rows),
    members: usedRows(members, units.rows),
    idleCount,
    budget,
    traffic,
    yielders,
    neighbours: neighbours.state(),
    groups: [...groups.values()],
    ways: [...ways],
    driveStates: [...driveStates],
    toPlan: [...toPlan],
    crossings: [...crossings],
    passes,
    surfaceTables,
  };
}

/** The field's tables and collections keep their identity, because every phase holds on to them. */
export function restoreField(field: Field, state: FieldState): void {
  const { groups, ways, driveStates, toPlan, crossings } = field;
  for (const part of ['units', 'members', 'idleCount', 'budget'] as const)
    Object.assign(field[part], state[part]);
  field.traffic = state.traffic;
  field.yielders = state.yielders;
  field.passes = state.passes;
  field.surfaceTables = state.surfaceTables;
  field.neighbours.restore(state.neighbours);
  for (const collection of [groups, ways, driveStates, toPlan, crossings]) collection.clear();
  for (const group of state.groups) groups.set(group.id, group);
  for (const [row, way] of state.ways) ways.set(row, way);
  for (const [row, driveState] of state.driveStates) driveStates.set(row, driveState);
  for (const id of state.toPlan) toPlan.add(id);
  for (const [row, crossing] of state.crossings) crossings.set(row, crossing);
}
