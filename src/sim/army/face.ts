import type { Field } from '../../ai/formation/field.ts';
import { Mode, turnOnSpot } from '../../ai/formation/member/mode.ts';
import { halt } from '../../ai/formation/orders/give.ts';
import { atan2 } from '../../math/trig.ts';
import type { OrderCommand } from './schema.ts';

/** Ends the units' orders, and turns each where it stands. Holders go on holding. */
export function turnUnits(
  field: Field,
  rows: readonly number[],
  { facing, toward }: Extract<OrderCommand, { do: 'face' }>,
): void {
  const { units, members, groups } = field;
  // The rest keep their spots, so that the order may be repeated on every tick.
  const isBusy = (row: number): boolean =>
    (groups.get(units.group[row])?.order.task.kind ?? 'stop') !== 'stop';
  const busy = rows.filter(isBusy);
  if (busy.length > 0) halt(field, busy, Mode.Idle);
  for (const row of rows) {
    const [x, y] = facing ?? [toward![0] - members.spotX[row], toward![1] - members.spotY[row]];
    if (x !== 0 || y !== 0) turnOnSpot(field, row, atan2(y, x));
  }
}
