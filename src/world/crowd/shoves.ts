import { hypot } from '../../math/scalar.ts';
import { offsetFromSegment } from '../../math/segment.ts';
import { boxAround, Scratch } from '../../math/vector.ts';
import type { Terrain } from '../terrain/terrain.ts';
import type { UnitColumns } from '../unit-columns.ts';
import { StepLimits } from './step-limits.ts';

/** In one tick a shove carries a unit no more than this many radii. The rest is left for the next. */
const RADII_A_TICK = 2;

const limits = new StepLimits();
const away = new Scratch();

/** Moves a unit by a part of what has shoved it, sliding along walls. Returns whether any is left. */
export function takeShove(units: UnitColumns, row: number, terrain: Terrain): boolean {
  const { x, y, shoveX, shoveY } = units;
  const radius = units.radius[row];
  const length = hypot(shoveX[row], shoveY[row]);
  if (length === 0) return false;
  const share = Math.min(1, (RADII_A_TICK * radius) / length);
  const step = length * share;

  limits.start(shoveX[row] * share, shoveY[row] * share, step);
  for (const wall of terrain.wallsNear(boxAround([{ x: x[row], y: y[row] }], radius + step))) {
    const distance = offsetFromSegment(wall, x[row], y[row], away);
    if (distance > 0) limits.add(away.x / distance, away.y / distance, Math.min(0, radius - distance));
  }
  x[row] += limits.x;
  y[row] += limits.y;

  const left = hypot(limits.x, limits.y) < step / 10 ? 0 : 1 - share;
  shoveX[row] *= left;
  shoveY[row] *= left;
  return left > 0;
}
