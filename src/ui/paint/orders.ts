import type { Group } from '../../ai/formation/group.ts';
import type { Preview } from '../../ai/formation/preview.ts';
import { fromPair, type Vec2 } from '../../math/vector.ts';
import type { Army } from '../../sim/army/army.ts';
import { GHOST, UNIT_SPRITE_REACH } from '../art/unit-sprites.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import { type Mesh, RING } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import { dashes } from './shapes.ts';

const MOST_GROUPS = 40;
const MOST_SAMPLES = 200;

export function paintGhosts(mesh: Mesh, { places, facing }: Preview, radius: number, pixel: number): void {
  const reach = Math.max(radius, 1.5 * pixel) * UNIT_SPRITE_REACH;
  const [aheadX, aheadY] = [Math.cos(facing) * reach, Math.sin(facing) * reach];
  for (const { x, y } of places) mesh.sprite(GHOST, x, y, aheadX, aheadY, PALETTE.chalk);
}

/** The part of a group's way that lies ahead of its anchor. */
function wayAhead({ plan, along, stage }: Readonly<Group>): Vec2[] {
  if (!plan || stage !== 'marching') return [];
  const { x, y, step } = plan.corridor;
  const stride = Math.ceil(x.length / MOST_SAMPLES);
  const points: Vec2[] = [];
  for (let at = x.length - 1; at >= Math.max(0, along / step); at -= stride)
    points.push({ x: x[at], y: y[at] });
  return points.reverse();
}

function paintWaypoint(mesh: Mesh, { x, y }: Vec2, pixel: number, colour: Colour): void {
  mesh.sprite(RING, x, y, 7 * pixel, 0, colour);
  mesh.disc({ x, y }, 2.5 * pixel, colour);
}

/** Where the selected units are going: their way, their goal, and the orders that wait after it. */
export function paintOrders(mesh: Mesh, army: Army, selected: ReadonlySet<number>, pixel: number): void {
  if (selected.size === 0) return;
  const { id } = army.units;
  const groups = army.groups.filter(
    ({ members, status }) =>
      (status === 'moving' || status === 'blocked') && members.some((row) => selected.has(id[row])),
  );
  for (const group of groups.slice(0, MOST_GROUPS)) {
    const { task, goal, status, members } = group;
    const colour = status === 'blocked' ? PALETTE.rose : PALETTE.mint;
    const way = wayAhead(group);
    mesh.polyline(way, 1.5 * pixel, faded(colour, 0.55));
    const stops = task?.kind === 'patrol' ? [...task.points, task.points[0]] : [goal];
    for (const { ids, command } of army.queued) {
      if (!ids.includes(id[members[0]])) continue;
      if (command.do === 'move') stops.push(fromPair(command.to));
      if (command.do === 'patrol') stops.push(...command.points.map(fromPair));
    }
    dashes(mesh, stops, 1.5 * pixel, faded(PALETTE.amber, 0.8));
    stops.forEach((stop, index) => paintWaypoint(mesh, stop, pixel, index === 0 ? colour : PALETTE.amber));
  }
}
