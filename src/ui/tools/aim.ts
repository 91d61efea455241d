import { targetAt, usualSight } from '../../excalibur/gestures.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import type { Gesture } from '../input/gesture.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Workbench } from '../workbench.ts';
import { tidy } from './picking.ts';

/** A unit's id, or an obstacle. */
export type PickedTarget = number | Obstacle;

/** What a click here would send the selection at. A patrol or a turn is about a place, whatever stands on it. */
export function aimAt(
  { sim, orders, selected }: Workbench,
  at: Vec2,
  slack: number,
): PickedTarget | undefined {
  if (selected.size === 0 || orders.patrol || orders.face) return undefined;
  return targetAt(sim.army, sim.ground.terrain, selected.rowsIn(sim.army), at, slack);
}

/** The `engage` of the next move or patrol. */
export function engagement({
  sim: { army },
  orders,
  selected,
}: Workbench): { sight: number; range?: number } | undefined {
  const { attack, sight, range } = orders;
  return attack ? { sight: sight ?? usualSight(army, selected.rowsIn(army)), range } : undefined;
}

/** `wholeSet` takes the set that a unit is in, of which each goes for the nearest. */
export function approach(
  bench: Workbench,
  aim: PickedTarget,
  shift: boolean,
  wholeSet: boolean = false,
): void {
  const { sim, orders, selectedIds: units } = bench;
  const row = typeof aim === 'number' ? sim.army.rowOf(aim) : undefined;
  if (row === -1) return;
  const what =
    typeof aim === 'number' ? { target: wholeSet ? sim.army.nameOf(row!) : [aim] } : { obstacle: aim.name };
  bench.issue({
    do: 'approach',
    units,
    ...what,
    range: orders.range,
    queue: shift || orders.queue || undefined,
  });
}

/** A click has each unit face that point, and a drag has all face along it. */
export function faceGesture(bench: Workbench, start: Vec2, slack: number): Gesture {
  const { pixel } = bench.camera;
  let way = { x: 0, y: 0 };
  const isDragged = (): boolean => Math.hypot(way.x, way.y) > slack;
  return {
    move: ({ x, y }) => (way = { x: x - start.x, y: y - start.y }),
    paint(mesh) {
      if (isDragged()) mesh.arrow(start, { x: start.x + way.x, y: start.y + way.y }, 2 * pixel, PALETTE.mint);
      else mesh.disc(start, 3 * pixel, PALETTE.mint);
    },
    finish({ shift }) {
      const where = isDragged() ? { facing: tidy(way, pixel) } : { toward: tidy(start, pixel) };
      const queue = shift || bench.orders.queue || undefined;
      bench.issue({ do: 'face', units: bench.selectedIds, ...where, queue });
      bench.disarm();
    },
  };
}
