import { clamp } from '../../math/scalar.ts';
import type { Box } from '../../math/vector.ts';
import { type UnitColumns, UnitState } from '../../world/unit-columns.ts';
import { UNIT_SPRITE_REACH, unitSprite } from '../art/unit-sprites.ts';
import { faded } from '../gfx/colour.ts';
import { DISC, type Mesh, RING } from '../gfx/mesh.ts';
import { PALETTE, teamColour } from '../gfx/palette.ts';

/** However far the camera is, a unit is drawn with at least this radius in pixels. */
const LEAST_PIXELS = 1.1;
/** Below this radius in pixels its details would only blur, so it is a dot, which pales when selected. */
const DOT_PIXELS = 2.2;
const HOLDING = faded(PALETTE.ink, 0.55);

export interface UnitView {
  visible: Box;
  pixel: number;
  blend: number;
  selected: ReadonlySet<number>;
}

/** `under` takes the marks on the ground, so that no unit's ring covers its neighbour. */
export function paintUnits(mesh: Mesh, under: Mesh, units: UnitColumns, view: UnitView): void {
  const { visible, pixel, selected } = view;
  const { state, heading, team } = units;
  const behind = 1 - clamp(view.blend, 0, 1);
  for (let row = 0; row < units.rows; row++) {
    if (state[row] === UnitState.Gone) continue;
    const radius = Math.max(units.radius[row], LEAST_PIXELS * pixel);
    const reach = radius * UNIT_SPRITE_REACH;
    const x = units.x[row] + (units.previousX[row] - units.x[row]) * behind;
    const y = units.y[row] + (units.previousY[row] - units.y[row]) * behind;
    if (x < visible.minX - reach || x > visible.maxX + reach) continue;
    if (y < visible.minY - reach || y > visible.maxY + reach) continue;
    const isSelected = selected.size > 0 && selected.has(units.id[row]);
    if (radius < DOT_PIXELS * pixel) {
      mesh.sprite(DISC, x, y, radius * 1.1, 0, isSelected ? PALETTE.mint : teamColour(team[row]));
      continue;
    }
    if (state[row] === UnitState.Holding) under.sprite(DISC, x, y, reach * 1.1, 0, HOLDING);
    if (isSelected) under.sprite(RING, x, y, reach * 1.04, 0, PALETTE.mint);
    const sprite = unitSprite(units.role[row], team[row]);
    mesh.sprite(
      sprite,
      x,
      y,
      Math.cos(heading[row]) * reach,
      Math.sin(heading[row]) * reach,
      teamColour(team[row]),
    );
  }
}
