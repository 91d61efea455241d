import { boxAround, type Vec2 } from '../../../math/vector.ts';
import { DiscMesh } from '../../navigation/crowds/disc-mesh.ts';
import { areSame, type Field, groundOf } from '../field.ts';
import { firmIn } from './firm-units.ts';

/** Radii from the middle of the smallest window to its side. */
const SMALLEST = 16;
const KEPT = 12;

/** The firm units round some point, and the mesh of the gaps between them and the walls. */
export interface Window {
  readonly mesh: DiscMesh;
  /** The row of each of the mesh's discs. */
  readonly rows: readonly number[];
  /** From its middle to its side. */
  readonly half: number;
  readonly work: number;
}

/** Sizes double and centres snap to a grid, so that those who face the same crowd share a mesh. */
export function windowAround(field: Field, row: number, radius: number, point: Vec2, reach: number): Window {
  const { units, windows } = field;
  let half = SMALLEST * radius;
  while (0.75 * half < reach) half *= 2;
  const snap = (value: number): number => (Math.round((2 * value) / half) * half) / 2;
  const box = boxAround([{ x: snap(point.x), y: snap(point.y) }], half);
  const rows = firmIn(field, row, box);
  const discs: number[] = [];
  for (const firm of rows) discs.push(units.x[firm], units.y[firm], units.radius[firm]);

  const { navMesh, terrain } = groundOf(field, row);
  // The discs have a list of their own, since one that held objects too would box each number.
  const inputs = [navMesh, terrain.walls, radius, half, box.minX, box.minY];
  const at = windows.findIndex(
    (kept) => kept.inputs.every((input, index) => input === inputs[index]) && areSame(kept.discs, discs),
  );
  // A gap between walls that the navmesh refuses must be shut here too, or members would be led to it and turn back.
  const fitsAt = (spot: Vec2): boolean => navMesh.clearance(spot, radius) >= radius - terrain.tolerance;
  const mesh =
    at >= 0
      ? windows.splice(at, 1)[0].mesh
      : new DiscMesh(box, discs, terrain.wallsNear(box), radius, fitsAt);
  windows.length = Math.min(KEPT, windows.unshift({ mesh, inputs, discs }));
  return { mesh, rows, half, work: 60 + mesh.radii.length };
}
