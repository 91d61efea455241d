import { distance, type Vec2 } from '../../../math/vector.ts';
import { type Field, groundOf } from '../field.ts';
import { WADING } from '../tuning.ts';

/** Radii of walking that a short cut may lose, so that a graze or rounding does not forbid it. */
const NEGLIGIBLE = 0.2;

/** Whether going straight takes no longer than going by the corner. Walls are not looked for. */
export function isShortCut(field: Field, row: number, from: Vec2, corner: Vec2, to: Vec2): boolean {
  const { isUniform, navMesh } = groundOf(field, row);
  if (isUniform) return true;
  const byCorner = navMesh.costAlong(from, corner) + navMesh.costAlong(corner, to);
  return navMesh.costAlong(from, to) <= byCorner + NEGLIGIBLE * field.units.radius[row];
}

/** Whether the line goes through ground that is slower than at both its ends, so that a way round may be quicker. */
export function crossesSlowGround(field: Field, row: number, from: Vec2, to: Vec2): boolean {
  const { isUniform, navMesh, factorAt } = groundOf(field, row);
  if (isUniform) return false;
  const factor = Math.min(factorAt(from.x, from.y), factorAt(to.x, to.y));
  return navMesh.costAlong(from, to) > (distance(from, to) + WADING * field.units.radius[row]) / factor;
}
