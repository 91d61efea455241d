import { plural } from '../panels/format.ts';
import type { Workbench } from '../workbench.ts';

export function assignGroup(bench: Workbench, number: number): void {
  const units = bench.selectedIds;
  if (units.length === 0) return bench.say(`Select some units first, to make them group ${number}.`);
  bench.controlGroups.set(number, units);
  bench.say(`Group ${number} is now ${plural(units.length, 'unit')}. Press ${number} to select it.`);
}

/** Selects a group, and with `look` also turns the camera to it. */
export function recallGroup(bench: Workbench, number: number, look: boolean): void {
  const { army } = bench.sim;
  const members = bench.controlGroups.get(number) ?? [];
  const first = members.find((id) => army.rowOf(id) >= 0);
  if (first === undefined)
    return bench.say(`Group ${number} has no units. Shift+${number} makes it of those selected.`);
  bench.selected = members;
  if (look)
    bench.cameraControl.lookAt({ x: army.units.x[army.rowOf(first)], y: army.units.y[army.rowOf(first)] });
}
