// Units decide 5 to 10 times a second at any tick rate, and Detour's agents on every tick, so the lead depends on the rate.
import { Simulation, type Vec2 } from '../dist/index.js';
import { detourCrowd } from './crowd-peer.ts';
import { referenceField, type Workload } from './crowd-workloads.ts';
import { median, target, timeEach } from './measure.ts';
import { apart } from './positions.ts';

const SECONDS = 7;
const ROUNDS = 3;
const TWO_RADII = 1;

interface March {
  step: () => void;
  places: () => Vec2[];
}

function ours({ setup, orders }: Workload): March {
  const sim = new Simulation(setup);
  for (const order of orders) sim.issue(order);
  const { x, y, rows } = sim.army.units;
  return {
    step: () => sim.step(),
    places: () => Array.from({ length: rows }, (_, row) => ({ x: x[row], y: y[row] })),
  };
}

function detour(workload: Workload): March {
  const { step, agents } = detourCrowd(workload, new Simulation(workload.setup));
  return { step, places: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })) };
}

/** As a share of two radii. */
function worstOverlap(places: Vec2[]): number {
  places.sort((a, b) => a.x - b.x);
  let nearest = TWO_RADII;
  for (const [at, place] of places.entries())
    for (let next = at + 1; next < places.length && places[next].x - place.x < nearest; next++)
      nearest = Math.min(nearest, apart(place, places[next]));
  return 1 - nearest / TWO_RADII;
}

/** The ms of work for each simulated second. A run of its own finds the overlap, and warms the code. */
function measure(start: () => March, tickRate: number): { ms: number; overlap: number } {
  const watched = start();
  let overlap = 0;
  for (let tick = 0; tick < SECONDS * tickRate; tick++) {
    watched.step();
    overlap = Math.max(overlap, worstOverlap(watched.places()));
  }
  const totals = Array.from({ length: ROUNDS }, () =>
    timeEach(SECONDS * tickRate, start().step).reduce((sum, ms) => sum + ms),
  );
  return { ms: median(totals) / SECONDS, overlap };
}

const { setup, orders } = referenceField(1000);
for (const tickRate of [60, 30, 10]) {
  const workload = { setup: { ...setup, tickRate }, orders };
  const [own, peer] = [ours, detour].map((side) => measure(() => side(workload), tickRate));
  const [ownText, peerText] = [own, peer].map(
    ({ ms, overlap }) => `${ms.toFixed(1)} ms a simulated second, overlap ${(100 * overlap).toFixed(1)}%`,
  );
  console.log(`       1000 units at ${tickRate} ticks a second: ${ownText}; DetourCrowd ${peerText}`);
  target(`at ${tickRate}, times DetourCrowd's speed`, peer.ms / own.ms, { atLeast: 2 });
  target(`at ${tickRate}, overlap`, own.overlap, { atMost: 0.1 });
}
