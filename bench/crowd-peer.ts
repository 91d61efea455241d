import { Crowd, type CrowdAgent, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import type { Simulation } from '../src/index.ts';
import type { Workload } from './crowd-workloads.ts';

const AVOID_AND_SEPARATE = 7;
const AGENT = {
  radius: 0.5,
  height: 2,
  maxSpeed: 3.5,
  maxAcceleration: 20,
  collisionQueryRange: 2.5,
  separationWeight: 1,
  updateFlags: AVOID_AND_SEPARATE,
};

await init();

/** DetourCrowd on the same field, with an agent on each unit of `start`. */
export function createAgents(
  setup: Workload['setup'],
  start: Simulation,
): { crowd: Crowd; agents: CrowdAgent[] } {
  const { size, obstacles } = setup.map as { size: number[]; obstacles: { rect: number[] }[] };
  // An obstacle is a ceiling too low to pass under.
  const quads = [[0, 0, ...size, 0], ...obstacles.map(({ rect }) => [...rect, 1])];
  const corners = quads.flatMap(([x, z, w, d, y]) => [x, y, z, x, y, z + d, x + w, y, z + d, x + w, y, z]);
  const triangles = quads.flatMap((_, at) =>
    (at === 0 ? [0, 1, 2, 0, 2, 3] : [2, 1, 0, 3, 2, 0]).map((corner) => 4 * at + corner),
  );
  const { navMesh } = generateSoloNavMesh(corners, triangles, {
    cs: 0.5,
    ch: 0.2,
    walkableHeight: 10,
    walkableRadius: 1,
    walkableClimb: 1,
  });
  const { units } = start.army;
  const crowd = new Crowd(navMesh!, { maxAgents: units.rows, maxAgentRadius: 0.5 });
  const agents = Array.from({ length: units.rows }, (_, row) =>
    crowd.addAgent({ x: units.x[row], y: 0, z: units.y[row] }, AGENT),
  );
  return { crowd, agents };
}

/** The same, with each agent sent as far as its block is. */
export function detourCrowd(
  { setup, orders }: Workload,
  start: Simulation,
): { step: () => void; agents: CrowdAgent[] } {
  const { crowd, agents } = createAgents(setup, start);
  const { units } = start.army;
  for (const order of orders) {
    if (order.do !== 'move') continue;
    const rows = start.army.rowsOf(order.units);
    const [dx, dz] = [units.x, units.y].map(
      (axis, at) => order.to[at] - rows.reduce((sum, row) => sum + axis[row], 0) / rows.length,
    );
    for (const row of rows)
      agents[row].requestMoveTarget({ x: units.x[row] + dx, y: 0, z: units.y[row] + dz });
  }
  // The raw call leaves out the wrapper's interpolation, which is not the crowd's work.
  return { step: () => crowd.raw.update(start.dt, undefined!), agents };
}
