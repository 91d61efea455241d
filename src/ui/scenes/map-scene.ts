import { toPair } from '../../math/vector.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import type { MapData } from '../../sim/ground/schema.ts';
import { Simulation } from '../../sim/simulation.ts';

const SAMPLES_ACROSS = 24;
const ARMY = 100;
/** Metres across, at which units can be made out. */
const CLOSE_VIEW = 140;

/** A bare map with an army on its most open ground. */
export function mapScene(name: string, map: MapData): ScenarioInput {
  const { navMesh, terrain } = new Simulation({ map }).ground;
  const { minX, minY, maxX, maxY } = terrain.bounds!;
  const samples = Array.from({ length: SAMPLES_ACROSS ** 2 }, (_, index) => {
    const x = minX + (((index % SAMPLES_ACROSS) + 0.5) * (maxX - minX)) / SAMPLES_ACROSS;
    const y = minY + ((Math.floor(index / SAMPLES_ACROSS) + 0.5) * (maxY - minY)) / SAMPLES_ACROSS;
    return { x, y, room: navMesh.clearance({ x, y }, maxX - minX) };
  });
  const best = samples.reduce((a, b) => (b.room > a.room ? b : a));
  const count = Math.min(ARMY, Math.floor(best.room ** 2 * 0.8));
  return {
    version: 1,
    name: name.slice(0, 200),
    description: 'Right-drag to send the army somewhere. F shows the whole map.',
    duration: 120,
    map,
    units: count > 0 ? [{ name: 'army', count, at: toPair(best) }] : [],
    view: {
      select: 'army',
      ...(maxX - minX > 2 * CLOSE_VIEW && {
        look: [best.x - CLOSE_VIEW / 2, best.y - CLOSE_VIEW / 4, CLOSE_VIEW, CLOSE_VIEW / 2],
      }),
    },
  };
}
