import type { Field } from '../../ai/formation/field.ts';
import { claimsOf } from '../../ai/formation/group/state.ts';
import { formerGroup, headingFor, orderFor, shapeOf } from '../../ai/formation/orders/give.ts';
import { type Preview, preview } from '../../ai/formation/plan/preview.ts';
import type { Formation } from '../../ai/formation/shapes/shape.ts';
import { fromPair, type Pair, type Vec2 } from '../../math/vector.ts';
import { firstGoalOf, type QueuedOrder } from './dispatch.ts';

export interface PreviewedMove {
  to: Pair;
  formation?: Formation;
  queue?: boolean;
}

/** Where the units would stand after this move and, if it is queued, after all that comes before it. */
export function previewMove(
  field: Field,
  queue: readonly QueuedOrder[],
  rows: readonly number[],
  move: PreviewedMove,
): Preview {
  const former = formerGroup(field, rows);
  const claims = claimsOf(field);
  const isBusy = move.queue && former !== undefined && !['stop', 'approach'].includes(former.order.task.kind);
  let shape = former && shapeOf(former);
  let from = isBusy ? (former.leg.site?.centre ?? former.leg.goal) : undefined;
  if (isBusy && former.order.task.kind === 'move' && shape?.formation)
    shape = { ...shape, facing: former.leg.facing };

  const show = (goal: Vec2, formation: Formation | undefined): Preview => {
    const order = orderFor({ task: { kind: 'move', goal }, formation }, shape);
    const heading = headingFor(order, former) ?? field.units.heading[rows[0]] ?? 0;
    const shown = preview(
      field,
      rows,
      { goal, formation: order.formation, facing: order.facing, heading, from, isQueued: from !== undefined },
      claims,
    );
    shape = { formation: order.formation, facing: order.formation && shown.facing };
    from = shown.centre;
    return shown;
  };
  for (const { ids, command } of move.queue ? queue : []) {
    const goal = firstGoalOf(command);
    if (goal && (command.do === 'move' || command.do === 'patrol') && ids.includes(field.units.id[rows[0]]))
      show(goal, command.formation);
  }
  return show(fromPair(move.to), move.formation);
}
