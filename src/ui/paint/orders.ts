import type { CohortView } from '../../ai/formation/group/view.ts';
import type { Preview } from '../../ai/formation/plan/preview.ts';
import { fromPair, type Vec2 } from '../../math/vector.ts';
import type { UnitOrder } from '../../sim/army/schema.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { GHOST, UNIT_SPRITE_REACH } from '../art/unit-sprites.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import { type QuadMesh, RING } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { SelectedUnits } from '../selected-units.ts';
import { dashes } from './shapes.ts';
import { nearestTarget } from './targets.ts';

const MOST_GROUPS = 40;
const MOST_SAMPLES = 200;

export function paintGhosts(mesh: QuadMesh, { places, radii, ranks, facing }: Preview, pixel: number): void {
  for (const rank of ranks) mesh.polyline(rank, 2 * pixel, faded(PALETTE.mint, 0.7));
  const [wayX, wayY] = [Math.cos(facing), Math.sin(facing)];
  places.forEach(({ x, y }, at) => {
    const reach = Math.max(radii[at], 1.5 * pixel) * UNIT_SPRITE_REACH;
    mesh.sprite(GHOST, x, y, wayX * reach, wayY * reach, PALETTE.chalk);
  });
}

/** The part of a cohort's way that lies ahead of its anchor. */
function wayAhead({ plan, anchor }: CohortView): Vec2[] {
  if (!plan || !anchor) return [];
  const { x, y, step } = plan.corridor;
  const stride = Math.ceil(x.length / MOST_SAMPLES);
  const points: Vec2[] = [];
  for (let at = x.length - 1; at >= Math.max(0, anchor.along / step); at -= stride)
    points.push({ x: x[at], y: y[at] });
  return points.reverse();
}

/** A place that an order leads to. One that is reached fighting is crossed. */
type OrderStop = Vec2 & { fights?: boolean };

function paintWaypoint(mesh: QuadMesh, { x, y, fights }: OrderStop, pixel: number, colour: Colour): void {
  const arm = 8 * pixel;
  mesh.sprite(RING, x, y, 7 * pixel, 0, colour);
  if (!fights) return mesh.disc({ x, y }, 2.5 * pixel, colour);
  for (const rise of [arm, -arm])
    mesh.line({ x: x - arm, y: y - rise }, { x: x + arm, y: y + rise }, 2 * pixel, colour);
}

function stopsOf(sim: Simulation, order: UnitOrder, from: Vec2): OrderStop[] {
  if (order.do === 'approach') {
    const target = nearestTarget(sim, order, from);
    return target ? [{ ...target, fights: true }] : [];
  }
  if (order.do !== 'move' && order.do !== 'patrol') return [];
  const points = order.do === 'move' ? [order.to] : order.points;
  return points.map((point) => ({ ...fromPair(point), fights: order.engage !== undefined }));
}

/** Where the selected units are going: their way, their goal, and the orders that wait after it. */
export function paintOrders(mesh: QuadMesh, sim: Simulation, selected: SelectedUnits, pixel: number): void {
  if (selected.size === 0) return;
  const { army } = sim;
  const { id, x, y } = army.units;
  const groups = army.groups.filter(
    ({ members, status }) =>
      status !== 'arrived' && status !== 'stopped' && members.some((row) => selected.has(id[row])),
  );
  for (const { cohorts, goal, status, members } of groups.slice(0, MOST_GROUPS)) {
    const [first] = members;
    const colour = status === 'blocked' ? PALETTE.rose : PALETTE.mint;
    for (const cohort of cohorts) mesh.polyline(wayAhead(cohort), 1.5 * pixel, faded(colour, 0.55));
    const order = army.orderOf(first);
    const here = { x: x[first], y: y[first] };
    const stops = order?.do === 'patrol' || order?.do === 'approach' ? stopsOf(sim, order, here) : [];
    if (order?.do !== 'approach') stops.push({ ...goal, fights: order && 'engage' in order });
    for (const { ids, command } of army.queued)
      if (ids.includes(id[first])) stops.push(...stopsOf(sim, command, stops.at(-1) ?? here));
    dashes(mesh, stops, 1.5 * pixel, faded(PALETTE.amber, 0.8));
    // The targets of an approach that is under way have marks of their own.
    stops.forEach((stop, index) => {
      if (index > 0 || order?.do !== 'approach')
        paintWaypoint(mesh, stop, pixel, index === 0 ? colour : PALETTE.amber);
    });
  }
}
