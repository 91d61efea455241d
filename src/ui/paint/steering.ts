import type { Colour } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import type { Labels } from './labels.ts';

const TERM_COLOURS = [
  PALETTE.amber,
  PALETTE.chalk,
  PALETTE.rose,
  PALETTE.violet,
  PALETTE.sky,
  PALETTE.mint,
  PALETTE.kerb,
];
/** The length of an arrow at the unit's top speed. */
const FULL_SPEED_PIXELS = 150;
const LEAST_LABELLED_PIXELS = 12;
/** With more units selected than this, arrows would only be clutter. */
export const MOST_EXPLAINED = 6;

export interface TermArrow {
  name: string;
  colour: Colour;
  /** As a share of the unit's top speed. */
  x: number;
  y: number;
}

export function termArrowsOf({ sim: { army } }: Workbench, id: number): TermArrow[] {
  const names = Object.keys(army.weights);
  const topSpeed = army.units.topSpeed[army.rowOf(id)];
  return army.explain(id).map(({ name, x, y }) => ({
    name,
    colour: TERM_COLOURS[names.indexOf(name) % TERM_COLOURS.length],
    x: x / topSpeed,
    y: y / topSpeed,
  }));
}

/** Each steering term of the selected unit as an arrow. */
export function paintSteering(mesh: QuadMesh, labels: Labels, bench: Workbench): void {
  if (bench.selected.size > MOST_EXPLAINED) return;
  const { army } = bench.sim;
  const { pixel } = bench.camera;
  for (const id of bench.selectedIds) {
    const from = { x: army.units.x[army.rowOf(id)], y: army.units.y[army.rowOf(id)] };
    for (const { name, colour, x, y } of termArrowsOf(bench, id)) {
      const tip = { x: from.x + x * FULL_SPEED_PIXELS * pixel, y: from.y + y * FULL_SPEED_PIXELS * pixel };
      mesh.arrow(from, tip, 2.5 * pixel, colour);
      if (bench.selected.size === 1 && Math.hypot(x, y) * FULL_SPEED_PIXELS > LEAST_LABELLED_PIXELS)
        labels.add(tip, name, colour);
    }
  }
}
