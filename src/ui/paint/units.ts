import type { Kind } from '../../ai/navigation/path.ts';
import { clamp } from '../../math/scalar.ts';
import type { Box } from '../../math/vector.ts';
import { lookOf } from '../../scenario/surface-looks.ts';
import type { Army } from '../../sim/army/army.ts';
import { BARE_SURFACE } from '../../world/terrain/surfaces.ts';
import { CollisionLayer, UnitState } from '../../world/unit-columns.ts';
import {
  FLIPPERS,
  GEAR_REACH,
  HULL,
  PICK,
  tankSprite,
  UNIT_SPRITE_REACH,
  unitSprite,
  WING_SHADOW,
  WINGS,
} from '../art/unit-sprites.ts';
import type { Sprite } from '../gfx/atlas.ts';
import { faded } from '../gfx/colour.ts';
import { DISC, type QuadMesh, RING } from '../gfx/mesh.ts';
import { PALETTE, teamColour } from '../gfx/palette.ts';
import type { SelectedUnits } from '../selected-units.ts';

/** However far the camera is, a unit is drawn with at least this radius in pixels. */
const LEAST_PIXELS = 1.1;
/** Below this radius in pixels its details would only blur, so it is a dot, which pales when selected. */
const DOT_PIXELS = 2.2;
const HOLDING = faded(PALETTE.ink, 0.55);
const CROSSING = faded(PALETTE.violet, 0.6);

export interface UnitView {
  visible: Box;
  pixel: number;
  blend: number;
  selected: SelectedUnits;
}

/** What shows how a kind of unit gets about. */
function gearOf({ flies, surfaces = {} }: Kind): Sprite | undefined {
  if (flies) return WINGS;
  if (!Object.entries(surfaces).some(([surface, factor]) => factor > 0 && lookOf(surface).water === 'deep'))
    return undefined;
  return surfaces[BARE_SURFACE] === 0 ? HULL : FLIPPERS;
}

/** `under` takes the marks on the ground, so that no unit's ring covers its neighbour. `air` is for those off it. */
export function paintUnits(
  { under, bodies, air }: Record<'under' | 'bodies' | 'air', QuadMesh>,
  army: Army,
  view: UnitView,
): void {
  const { visible, pixel, selected } = view;
  const { units } = army;
  const { state, heading, team } = units;
  const behind = 1 - clamp(view.blend, 0, 1);
  const gears = new Map<number, Sprite | undefined>();
  for (let row = 0; row < units.rows; row++) {
    if (state[row] === UnitState.Gone) continue;
    const radius = Math.max(units.radius[row], LEAST_PIXELS * pixel);
    const reach = radius * UNIT_SPRITE_REACH;
    const x = units.x[row] + (units.previousX[row] - units.x[row]) * behind;
    const y = units.y[row] + (units.previousY[row] - units.y[row]) * behind;
    if (x < visible.minX - 2 * reach || x > visible.maxX + reach) continue;
    if (y < visible.minY - 2 * reach || y > visible.maxY + reach) continue;
    const isSelected = selected.has(units.id[row]);
    const isOnLink = units.layer[row] === CollisionLayer.None && army.crossingOf(row) !== undefined;
    const mesh = isOnLink || units.flies[row] ? air : bodies;
    if (radius < DOT_PIXELS * pixel) {
      mesh.sprite(DISC, x, y, radius * 1.1, 0, isSelected ? PALETTE.mint : teamColour(team[row]));
      continue;
    }
    if (!gears.has(units.kind[row])) gears.set(units.kind[row], gearOf(army.kindOf(row)));
    const gear = gears.get(units.kind[row]) ?? (units.solid[row] ? undefined : PICK);
    const [aheadX, aheadY] = [Math.cos(heading[row]) * radius, Math.sin(heading[row]) * radius];
    const colour = teamColour(team[row]);
    const [gearX, gearY] = [aheadX * GEAR_REACH, aheadY * GEAR_REACH];
    if (units.flies[row]) under.sprite(WING_SHADOW, x + reach, y + 1.3 * reach, gearX, gearY, PALETTE.shadow);
    if (isOnLink) air.sprite(DISC, x, y, reach * 1.3, 0, CROSSING);
    else if (state[row] === UnitState.Holding) under.sprite(DISC, x, y, reach * 1.1, 0, HOLDING);
    if (isSelected)
      (mesh === air ? air : under).sprite(RING, x, y, reach * (gear ? 1.15 : 1.04), 0, PALETTE.mint);
    if (gear) mesh.sprite(gear, x, y, gearX, gearY, colour);
    const size = gear ? 0.78 * UNIT_SPRITE_REACH : UNIT_SPRITE_REACH;
    const isTank = units.turnRadius[row] > 0 && !gear;
    mesh.sprite(
      isTank ? tankSprite(team[row]) : unitSprite(units.role[row], team[row]),
      x,
      y,
      aheadX * size,
      aheadY * size,
      colour,
    );
  }
}
