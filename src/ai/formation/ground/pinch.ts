import { distanceToSegment } from '../../../math/segment.ts';
import { cos, sin, TAU } from '../../../math/trig.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import type { DiscMesh } from '../../navigation/crowds/disc-mesh.ts';
import { type Field, groundOf, positionOf } from '../field.ts';
import { PRESSED_WIDTH } from '../tuning.ts';
import { firmAlong } from './firm-units.ts';

/** Radii to the steps that are tried, and the ways: enough that one runs along any wall. */
const STEPS = [1, 2, 4];
const WAYS = 64;
/** Radii within which a firm unit pinches. It covers the room that the mesh asks of a gap. */
const ROOM = 1.1;
/** A step may pass a firm unit at this share of the distance that it starts at, which allows for the angle between ways. */
const NO_NEARER = 0.995;

/**
 * A unit can be pressed into a gap that is too tight to steer through, and the mesh then has it shut in. This is a
 * straight step from there to open ground that takes it no nearer to those who pinch it, if it has one.
 */
export function stepOutOfPinch(
  field: Field,
  row: number,
  mesh: DiscMesh,
  from: Vec2,
  toward: Vec2,
): Vec2 | undefined {
  const { radius } = mesh;
  const isPinched = (point: Vec2): boolean => firmAlong(field, row, point, point, ROOM * radius).length > 0;
  const own = mesh.regionAt(from);
  if (!own.isEnclosed || !isPinched(from)) return undefined;
  const { navMesh } = groundOf(field, row);
  const leadsOut = (to: Vec2): boolean => {
    if (!mesh.contains(to) || !navMesh.lineOfSight(from, to, PRESSED_WIDTH * radius)) return false;
    const line = { ax: from.x, ay: from.y, bx: to.x, by: to.y };
    const isLeft = (firm: number): boolean => {
      const centre = positionOf(field, firm);
      return distanceToSegment(line, centre.x, centre.y) >= NO_NEARER * distance(from, centre);
    };
    return (
      mesh.regionAt(to).area > own.area &&
      !isPinched(to) &&
      firmAlong(field, row, from, to, ROOM * radius).every(isLeft)
    );
  };
  for (const step of STEPS) {
    const [best] = Array.from({ length: WAYS }, (_, at) => ({
      x: from.x + step * radius * cos((TAU * at) / WAYS),
      y: from.y + step * radius * sin((TAU * at) / WAYS),
    }))
      .filter(leadsOut)
      .sort((a, b) => distance(a, toward) - distance(b, toward));
    if (best) return best;
  }
  return undefined;
}
