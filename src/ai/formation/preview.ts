import { atan2 } from '../../math/trig.ts';
import type { Vec2 } from '../../math/vector.ts';
import { centreOf, type Field } from './field.ts';
import { fitToGround } from './fit.ts';
import { layOut } from './layout.ts';
import { facingFor, formerGroup } from './orders.ts';
import { CLUSTER } from './planner.ts';
import { chooseSite } from './site.ts';
import type { Formation } from './shapes/shape.ts';

export interface Preview {
  places: Vec2[];
  facing: number;
}

/** Lays out and fits a move as planning would, without the route. */
export function preview(field: Field, rows: readonly number[], goal: Vec2, formation?: Formation): Preview {
  if (rows.length === 0) return { places: [], facing: 0 };
  const former = formerGroup(field, rows);
  const layout = layOut(field, rows, formation ?? former?.formation ?? CLUSTER);
  const reachableFrom = { x: field.units.x[rows[0]], y: field.units.y[rows[0]] };
  const entry =
    field.ground.navMesh.nearestPoint(goal, { width: 2 * layout.largestRadius, reachableFrom }) ?? goal;
  const from = centreOf(field, rows);
  const facing =
    facingFor({ task: { kind: 'move', goal }, formation }, former) ??
    atan2(entry.y - from.y, entry.x - from.x);
  const site = chooseSite(field, layout, { centre: goal, entry, heading: facing });
  const chosen = new Set(rows);
  return { places: fitToGround(field, layout, site, (row) => chosen.has(row)), facing };
}
