import { distance, type Vec2 } from '../../../math/vector.ts';
import { type Field, type UnitGround, groundOf } from '../field.ts';

/** Widths. A body on a shoreline and one just clear of it are half of one apart, and two on either side a whole one. */
const SAME_PLACE = 0.75;

interface PartyDraft {
  readonly flies: number;
  /** The nearest to the goal that its ground comes. */
  readonly nearest: Vec2 | undefined;
  readonly rows: number[];
}

/**
 * Sorts the units of an order into those who can stand in one shape, the largest party first. Boats that are sent
 * inland form up at the shore, and flyers over the heads of the rest.
 */
export function sortIntoParties(
  field: Field,
  rows: readonly number[],
  goal: Vec2,
): readonly (readonly number[])[] {
  const { kind, flies, radius } = field.units;
  if (rows.every((row) => kind[row] === kind[rows[0]])) return [rows];
  // With a width, a walker and a boat are told apart even when the goal is on the shore.
  const width = 2 * rows.reduce((least, row) => Math.min(least, radius[row]), Infinity);
  const nearestOn = new Map<UnitGround['terrain'], Vec2 | undefined>();
  const parties: PartyDraft[] = [];
  for (const row of rows) {
    const { terrain, navMesh } = groundOf(field, row);
    if (!nearestOn.has(terrain)) nearestOn.set(terrain, navMesh.nearestPoint(goal, { width }));
    const nearest = nearestOn.get(terrain);
    const isOwn = (party: PartyDraft): boolean =>
      party.flies === flies[row] &&
      (party.nearest === nearest ||
        (!!nearest && !!party.nearest && distance(party.nearest, nearest) < SAME_PLACE * width));
    if (!parties.find(isOwn)?.rows.push(row)) parties.push({ flies: flies[row], nearest, rows: [row] });
  }
  return parties.map((party) => party.rows).sort((a, b) => b.length - a.length);
}
