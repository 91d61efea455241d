import { toPair } from '../math/vector.ts';
import type { ScenarioInput } from './schema.ts';
import type { MapData } from '../sim/ground/schema.ts';
import { Simulation } from '../sim/simulation.ts';

const SAMPLES_ACROSS = 24;
const ARMY = { least: 6, most: 100 };
/** Metres. Where a map has no room for an army of the usual size, as one of a few tiles has not, its units are smaller. */
const RADII = [0.5, 0.25, 0.125];
const RADII_A_SECOND = 7;
/** Metres across, at which units can be made out. */
const CLOSE_VIEW = 140;

/** Factors on speed for surfaces that a scene has not given any yet. They are written into it, to be changed. */
export const USUAL_SURFACES: ReadonlyMap<string, number> = new Map(
  Object.entries({ road: 1.6, mud: 0.3, water: 0, ford: 0.5, sand: 0.7, forest: 0.5, swamp: 0.4, lava: 0 }),
);

function withUsualSurfaces(map: MapData): MapData {
  const usual = new Map(USUAL_SURFACES);
  // A grid's own swamp is as quick as open ground.
  if (map.grid?.some((row) => /s/i.test(row))) usual.delete('swamp');
  return { surfaces: Object.fromEntries(usual), ...map };
}

/** A bare map with an army on its most open ground. */
export function mapScene(name: string, bare: MapData): ScenarioInput {
  const map = withUsualSurfaces(bare);
  // Only what bars the way bears on room, and a navmesh with costs takes several times as long to build.
  const barred = Object.entries(map.surfaces ?? {}).filter(([, factor]) => factor === 0);
  const { navMesh, terrain } = new Simulation({ map: { ...map, surfaces: Object.fromEntries(barred) } })
    .ground;
  const { minX, minY, maxX, maxY } = terrain.bounds!;
  const samples = Array.from({ length: SAMPLES_ACROSS * SAMPLES_ACROSS }, (_, index) => {
    const x = minX + (((index % SAMPLES_ACROSS) + 0.5) * (maxX - minX)) / SAMPLES_ACROSS;
    const y = minY + ((Math.floor(index / SAMPLES_ACROSS) + 0.5) * (maxY - minY)) / SAMPLES_ACROSS;
    return { x, y, room: navMesh.clearance({ x, y }, maxX - minX) };
  });
  const best = samples.reduce((a, b) => (b.room > a.room ? b : a));
  const countAt = (radius: number): number => Math.floor((0.2 * best.room * best.room) / (radius * radius));
  const radius = RADII.find((each) => countAt(each) >= ARMY.least) ?? RADII.at(-1)!;
  const count = Math.min(ARMY.most, countAt(radius));
  const size = radius < RADII[0] && { radius, speed: RADII_A_SECOND * radius };
  return {
    version: 1,
    name: name.slice(0, 200),
    description: 'Right-drag to send the army somewhere. F shows the whole map.',
    duration: 120,
    map,
    units: count > 0 ? [{ name: 'army', count, at: toPair(best), ...size }] : [],
    view: {
      select: 'army',
      ...(maxX - minX > 2 * CLOSE_VIEW && {
        look: [best.x - CLOSE_VIEW / 2, best.y - CLOSE_VIEW / 4, CLOSE_VIEW, CLOSE_VIEW / 2],
      }),
    },
  };
}
