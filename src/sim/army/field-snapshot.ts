import type { Detour, Field, MemberColumns } from '../../ai/formation/field.ts';
import type { Group } from '../../ai/formation/group.ts';
import { copyColumns } from '../../world/columns.ts';
import type { NeighboursSnapshot } from '../../world/crowd/neighbours.ts';
import type { UnitColumns } from '../../world/unit-columns.ts';

export interface FieldSnapshot {
  units: UnitColumns;
  members: MemberColumns;
  neighbours: NeighboursSnapshot;
  groups: Group[];
  detours: [number, Detour][];
  toPlan: number[];
  budget: Field['budget'];
}

export function snapshotField(field: Field): FieldSnapshot {
  return {
    units: copyColumns(field.units),
    members: copyColumns(field.members),
    neighbours: field.neighbours.snapshot(),
    groups: Array.from(field.groups.values(), (group) => group.copy()),
    detours: [...field.detours],
    toPlan: [...field.toPlan],
    budget: { ...field.budget },
  };
}

/** The field's tables and collections keep their identity, because every phase holds on to them. */
export function restoreField(field: Field, snapshot: FieldSnapshot): void {
  const { groups, detours, toPlan } = field;
  Object.assign(field.units, copyColumns(snapshot.units));
  Object.assign(field.members, copyColumns(snapshot.members));
  Object.assign(field.budget, snapshot.budget);
  field.neighbours.restore(snapshot.neighbours);
  for (const collection of [groups, detours, toPlan]) collection.clear();
  for (const group of snapshot.groups) groups.set(group.id, group.copy());
  for (const [row, detour] of snapshot.detours) detours.set(row, detour);
  for (const id of snapshot.toPlan) toPlan.add(id);
}
