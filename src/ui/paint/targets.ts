import { clamp } from '../../math/scalar.ts';
import { nearestShare } from '../../math/segment.ts';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import type { Army } from '../../sim/army/army.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Obstacle } from '../../world/terrain/terrain.ts';
import { NO_TARGET, UnitState } from '../../world/unit-columns.ts';
import { type Colour, faded } from '../gfx/colour.ts';
import { type QuadMesh, RING } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { PickedTarget } from '../tools/aim.ts';
import type { Workbench } from '../workbench.ts';

const ON_THE_WAY = faded(PALETTE.chalk, 0.3);
/** Among more units than this, lines to distant targets would hide the battle. */
const MOST_WITH_LINES = 400;

/** Where the unit is drawn. */
function shownAt({ units }: Army, row: number, blend: number): Vec2 {
  const before = { x: units.previousX[row], y: units.previousY[row] };
  return between(before, { x: units.x[row], y: units.y[row] }, clamp(blend, 0, 1));
}

function nearestOf(points: readonly Vec2[], from: Vec2): Vec2 {
  return points.reduce((best, point) => (distance(point, from) < distance(best, from) ? point : best));
}

function nearestOn({ polygon }: Obstacle, from: Vec2): Vec2 {
  const points = polygon.map((a, at) => {
    const b = polygon[(at + 1) % polygon.length];
    return between(a, b, nearestShare({ ax: a.x, ay: a.y, bx: b.x, by: b.y }, from.x, from.y));
  });
  return nearestOf(points, from);
}

/** The nearest of an approach's targets to a point, if any is left. */
export function nearestTarget(
  { army, ground }: Simulation,
  { target = [], obstacle = [] }: { target?: Parameters<Army['rowsOf']>[0]; obstacle?: string | string[] },
  from: Vec2,
): Vec2 | undefined {
  const names = [obstacle].flat();
  const known = [target].flat().filter((each) => typeof each === 'number' || army.names.includes(each));
  const points = [
    ...army.rowsOf(known).map((row) => shownAt(army, row, 1)),
    ...ground.terrain.obstacles
      .filter(({ name }) => names.includes(name))
      .map((each) => nearestOn(each, from)),
  ];
  return points.length > 0 ? nearestOf(points, from) : undefined;
}

/** A ring round a unit, or an obstacle's outline. */
export function paintAim(
  mesh: QuadMesh,
  { sim, camera, blend }: Workbench,
  aim: PickedTarget,
  colour: Colour,
): void {
  if (typeof aim !== 'number') return mesh.polyline(aim.polygon, 2.5 * camera.pixel, colour, true);
  const row = sim.army.rowOf(aim);
  if (row < 0) return;
  const { x, y } = shownAt(sim.army, row, blend);
  mesh.sprite(RING, x, y, Math.max(1.5 * sim.army.units.radius[row], 5 * camera.pixel), 0, colour);
}

/** A line from each selected unit to its target, or from every unit under the overlay. It is bright once in range. */
export function paintTargets(under: QuadMesh, over: QuadMesh, bench: Workbench): void {
  const { sim, selected, overlays, camera, blend } = bench;
  const { army, ground } = sim;
  const { id, target, state, radius } = army.units;
  const showsAll = overlays.has('targets');
  if (!showsAll && selected.size === 0) return;
  const isCrowded = (showsAll ? army.count : selected.size) > MOST_WITH_LINES;
  const aims = new Map<number | string, PickedTarget>();
  for (let row = 0; row < army.units.rows; row++) {
    if (target[row] === NO_TARGET || state[row] === UnitState.Gone) continue;
    const found = showsAll || selected.has(id[row]) ? army.targetOf(row) : undefined;
    if (!found || (isCrowded && !found.inRange)) continue;
    const key = found.unit ?? found.obstacle!;
    const aim = aims.get(key) ?? found.unit ?? ground.terrain.obstacles.find(({ name }) => name === key)!;
    aims.set(key, aim);
    const from = shownAt(army, row, blend);
    const to = typeof aim === 'number' ? shownAt(army, army.rowOf(aim), blend) : nearestOn(aim, from);
    under.line(from, to, (found.inRange ? 2 : 1) * camera.pixel, found.inRange ? PALETTE.rose : ON_THE_WAY);
    if (!found.inRange) continue;
    // At arm's length the line is hidden by the bodies, so the side that strikes is marked too.
    const edge = between(from, to, radius[row] / distance(from, to));
    const size = Math.max(0.3 * radius[row], 1.2 * camera.pixel);
    over.disc(edge, size + camera.pixel, PALETTE.ink);
    over.disc(edge, size, PALETTE.rose);
  }
  for (const aim of aims.values()) paintAim(under, bench, aim, faded(PALETTE.rose, 0.8));
}
