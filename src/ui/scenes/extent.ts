import { boxAround, type Box } from '../../math/vector.ts';
import { bodiesOf } from '../../scenario/bodies.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { growBox } from '../../world/terrain/shape.ts';

/** The part of the world where things happen. */
export function extentOf(sim: Simulation): Box {
  const { track } = sim.race;
  const { bounds } = sim.ground.terrain;
  if (track && !(bounds && sim.army.units.rows > 0)) return growBox(track.bounds, track.width / 2);
  if (bounds) return bounds;
  const bodies = bodiesOf(sim);
  const largest = bodies.reduce((size, { radius }) => Math.max(size, radius), 0);
  return bodies.length > 0 ? boxAround(bodies, 40 * largest) : { minX: 0, minY: 0, maxX: 160, maxY: 100 };
}

/** The size of a typical body, which sets the height of walls and the size of details. */
export function grainOf(sim: Simulation): number {
  const { setup, race } = sim;
  const radius = (setup.units.at(-1) ?? setup.balls[0])?.radius;
  if (radius || race.track) return 2 * (radius ?? race.track!.scale);
  const { minX, maxX } = extentOf(sim);
  return (maxX - minX) / 160;
}
