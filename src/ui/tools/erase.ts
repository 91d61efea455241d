import type { Link } from '../../ai/navigation/path.ts';
import { unitAt } from '../../excalibur/gestures.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import { AreaFinder } from '../../world/terrain/area-finder.ts';
import type { Patch } from '../../world/terrain/surfaces.ts';
import { CLICK_PIXELS } from '../input/gesture.ts';
import { linkEndRadius } from '../paint/passages.ts';
import { grainOf } from '../scenes/extent.ts';
import type { Workbench } from '../workbench.ts';
import { carAt } from './picking.ts';

export function eraseUnits(bench: Workbench, units: number[]): void {
  if (units.length === 0) return;
  bench.issue({ do: 'kill', units });
  bench.selected = [];
}

/** Deletes whatever is on top at a point. */
export function eraseAt(bench: Workbench, at: Vec2): void {
  const { sim } = bench;
  const slack = CLICK_PIXELS * bench.camera.pixel;
  const unit = unitAt(sim.army, at, slack);
  const car = carAt(sim, at, slack);
  const ball = sim.balls.balls.find((other) => distance(other, at) < other.radius + slack);
  if (car) bench.issue({ do: 'removeCar', car: car.id });
  else if (ball) bench.issue({ do: 'removeBall', ball: ball.id });
  else if (unit !== undefined) eraseUnits(bench, [unit]);
  else if (linkAt(bench, at)) eraseLinkAt(bench, at);
  else if (sim.ground.terrain.obstacleAt(at.x, at.y)) eraseWallAt(bench, at);
  else erasePatchAt(bench, at);
}

/** The link with an end nearest to a point, if that end is drawn there. */
export function linkAt({ sim, camera }: Workbench, at: Vec2): Link | undefined {
  const gapTo = ({ from, to }: Link): number => Math.min(distance(from, at), distance(to, at));
  const reach = linkEndRadius(grainOf(sim), camera.pixel);
  return sim.ground.links.filter((link) => gapTo(link) < reach).sort((a, b) => gapTo(a) - gapTo(b))[0];
}

export function eraseLinkAt(bench: Workbench, at: Vec2): void {
  const link = linkAt(bench, at);
  if (link) bench.issue({ do: 'removeLink', name: link.name });
}

export function patchAt({ sim }: Workbench, { x, y }: Vec2): Patch | undefined {
  return AreaFinder.of(sim.ground.patches).at(x, y);
}

export function erasePatchAt(bench: Workbench, at: Vec2): void {
  const patch = patchAt(bench, at);
  if (patch) bench.issue({ do: 'removePatch', name: patch.name });
}

export function eraseWallAt(bench: Workbench, { x, y }: Vec2): void {
  const obstacle = bench.sim.ground.terrain.obstacleAt(x, y);
  if (obstacle) bench.issue({ do: 'removeObstacle', name: obstacle.name });
}
