// Attacks, judged from positions. All but the last part is in simulated seconds, the same on every machine.
import { Simulation } from '../dist/index.js';
import { war } from '../tests/sim/army/war/war.ts';
import { createAgents } from './crowd-peer.ts';
import { mean, median, target } from './measure.ts';

const RANGE = 0.2;
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

const approach = (units: string, aim: string) =>
  ({ do: 'approach', units, target: aim, range: RANGE }) as const;

function gapBetween({ army: { units } }: Simulation, a: number, b: number): number {
  return Math.hypot(units.x[a] - units.x[b], units.y[a] - units.y[b]) - units.radius[a] - units.radius[b];
}

function inRangeOf(sim: Simulation, own: string, other: string): number[] {
  const targets = sim.army.rowsOf(other);
  return sim.army.rowsOf(own).filter((row) => targets.some((each) => gapBetween(sim, row, each) <= RANGE));
}

/** Seconds from the first being in range until `count` are. */
function timeToFill(sim: Simulation, count: number, inRange: () => number): number {
  let first = Infinity;
  for (; sim.time < 40; sim.step()) {
    const now = inRange();
    if (now > 0) first = Math.min(first, sim.time);
    if (now >= count) return sim.time - first;
  }
  return Infinity;
}

const attackers = (count: number, seed: number) =>
  ({ name: 'blue', count, at: [50 + 22 * Math.cos(seed), 50 + 22 * Math.sin(seed)], jitter: 0.2 }) as const;

const surrounds = SEEDS.map((seed) => {
  const sim = new Simulation({
    seed,
    units: [attackers(30, seed), { name: 'red', team: 1, positions: [[50, 50]] }],
  });
  sim.issue(approach('blue', 'red'));
  return timeToFill(sim, 6, () => inRangeOf(sim, 'blue', 'red').length);
});
target('30 on one unit: seconds from the first in range to six, at worst', Math.max(...surrounds), {
  atMost: 4.5,
});

const sieges = SEEDS.map((seed) => {
  const map = { size: [100, 100], obstacles: [{ name: 'keep', rect: [47, 47, 6, 6] }] } as const;
  const sim = new Simulation({ seed, map, units: [attackers(45, seed)] });
  sim.issue({ do: 'approach', units: 'blue', obstacle: 'keep', range: RANGE });
  const { x, y } = sim.army.units;
  const isAtWall = (row: number): boolean =>
    Math.hypot(...[x[row], y[row]].map((at) => Math.max(0, Math.abs(at - 50) - 3))) <= 0.5 + RANGE;
  return timeToFill(sim, 24, () => sim.army.rowsOf('blue').filter(isAtWall).length);
});
target('45 on a building with room for 27: seconds from the first to 24, at worst', Math.max(...sieges), {
  atMost: 10,
});

const armour = SEEDS.map((seed) => {
  const map = { size: [100, 100], obstacles: [{ name: 'keep', rect: [46, 46, 8, 8] }] } as const;
  const sim = new Simulation({
    seed,
    map,
    units: [{ ...attackers(12, seed), radius: 1, turnRadius: 3, spacing: 3 }],
  });
  sim.issue({ do: 'approach', units: 'blue', obstacle: 'keep', range: 2 * RANGE });
  const { x, y } = sim.army.units;
  const isAtWall = (row: number): boolean =>
    Math.hypot(...[x[row], y[row]].map((at) => Math.max(0, Math.abs(at - 50) - 4))) <= 1 + 2 * RANGE;
  return timeToFill(sim, 12, () => sim.army.rowsOf('blue').filter(isAtWall).length);
});
target('12 tanks on a building: seconds from the first in range to all, median', median(armour), {
  atMost: 15,
});

const chases = SEEDS.map((seed) => {
  const [wayX, wayY] = [Math.cos(0.4 * (seed - 1)), Math.sin(0.4 * (seed - 1))];
  const hare = { name: 'red', team: 1, positions: [[20, 0]] } as const;
  const sim = new Simulation({ units: [{ name: 'blue', positions: [[0, 0]], speed: 7 }, hare] });
  sim.issue({ do: 'move', units: 'red', to: [20 + 200 * wayX, 200 * wayY] });
  sim.issue(approach('blue', 'red'));
  while (gapBetween(sim, 0, 1) > RANGE && sim.time < 30) sim.step();
  let ideal = 0;
  while (Math.hypot(20 + 3.5 * ideal * wayX, 3.5 * ideal * wayY) - 1 - RANGE > 7 * ideal) ideal += 0.001;
  return sim.time / ideal;
});
target('a chaser twice as fast: time over the ideal, at worst', Math.max(...chases), { atMost: 1.2 });

const canyons = SEEDS.map((seed) => {
  const army = { count: 60, columns: 7 + (seed % 4), jitter: seed > 4 ? 0.2 : 0 };
  const units = [
    { name: 'blue', at: [25, 7], ...army },
    { name: 'red', team: 1, at: [75 + seed / 7, 7], ...army },
  ] as const;
  const sim = new Simulation({ seed, map: { size: [100, 14] }, units: [...units] });
  sim.issue(approach('blue', 'red'));
  sim.issue(approach('red', 'blue'));
  const { x, y } = sim.army.units;
  const walked = new Float64Array(120);
  while (sim.time < 30) {
    const [fromX, fromY] = [x.slice(), y.slice()];
    sim.step();
    if (sim.time > 18)
      walked.forEach((_, row) => (walked[row] += Math.hypot(x[row] - fromX[row], y[row] - fromY[row])));
  }
  const [blue, red] = ['blue', 'red'].map((name) => sim.army.rowsOf(name).map((row) => x[row]));
  return {
    front: Math.min(inRangeOf(sim, 'blue', 'red').length, inRangeOf(sim, 'red', 'blue').length),
    mingling: Math.max(...blue) - Math.min(...red),
    shimmer: Math.max(...walked),
  };
});
const worst = (key: 'mingling' | 'shimmer'): number => Math.max(...canyons.map((each) => each[key]));
target('canyon: fewest of a side in range', Math.min(...canyons.map(({ front }) => front)), { atLeast: 11 });
target('canyon: metres from the foremost of one side back to that of the other', worst('mingling'), {
  atMost: 2,
});
target('canyon: furthest that any walks from 18 s to 30 s, m', worst('shimmer'), { atMost: 0.05 });

const games = Array.from({ length: 24 }, (_, at) => war(Simulation, at + 1));
const faults = games.flatMap((game) => game.faults);
for (const { line } of faults) console.log(`       ${line}`);
target(
  `${games.reduce((sum, { attacks }) => sum + attacks, 0)} attacks of random play: faults`,
  faults.length,
  { atMost: 0 },
);

const TICKS = 1500;
const ROUNDS = 3;
const HOSTS = {
  map: { size: [260, 160] as const, obstacles: [] },
  units: [
    { name: 'blue', count: 2500, at: [80, 80] as const, jitter: 0.2 },
    { name: 'red', team: 1, count: 2500, at: [180, 80] as const, jitter: 0.2 },
  ],
};

/** Each tick's milliseconds, with its orders and kills, and who died in it. All in range strike twice a second. */
function battle(orders: readonly Parameters<Simulation['issue']>[0][]): {
  times: number[];
  deaths: number[][];
} {
  const sim = new Simulation(HOSTS);
  sim.step();
  const health = Array.from({ length: 5000 }, (_, id) => 4 + (id % 5));
  const deaths: number[][] = [];
  const times = Array.from({ length: TICKS }, (_, tick) => {
    const struck = tick % 30 > 0 ? [] : sim.army.rowsOf(['blue', 'red']).map((row) => sim.army.targetOf(row));
    deaths.push(struck.flatMap((hit) => (hit?.inRange && --health[hit.unit!] === 0 ? hit.unit! : [])));
    const start = performance.now();
    if (tick === 0) for (const order of orders) sim.issue(order);
    if (deaths[tick].length > 0) sim.issue({ do: 'kill', units: deaths[tick] });
    sim.step();
    return performance.now() - start;
  });
  return { times, deaths };
}

/** The same armies, each agent sent at the enemy opposite, with the same deaths. Choosing targets is left out. */
function detourBattle(deaths: readonly number[][]): number {
  const start = new Simulation(HOSTS);
  const { crowd, agents } = createAgents(HOSTS, start);
  const { x, y } = start.army.units;
  agents.forEach((agent, row) => agent.requestMoveTarget({ x: 260 - x[row], y: 0, z: y[row] }));
  const began = performance.now();
  for (const dead of deaths) {
    for (const id of dead) crowd.removeAgent(agents[id]);
    crowd.raw.update(start.dt, undefined!);
  }
  return (performance.now() - began) / deaths.length;
}

const engage = { sight: 8, range: RANGE };
let peer: number | undefined;
for (const [name, orders] of Object.entries({
  approach: [approach('blue', 'red'), approach('red', 'blue')],
  engage: [
    { do: 'move', units: 'blue', to: [200, 80], engage },
    { do: 'move', units: 'red', to: [60, 80], engage },
  ] as const,
})) {
  // Each tick's median over the rounds, after one to warm up.
  const rounds = Array.from({ length: ROUNDS + 1 }, () => battle(orders)).slice(1);
  const ticks = rounds[0].times.map((_, tick) => median(rounds.map(({ times }) => times[tick])));
  const slowest = Math.max(...ticks);
  peer ??= detourBattle(rounds[0].deaths);
  console.log(
    `       2500 against 2500 by ${name}, ${rounds[0].deaths.flat().length} deaths: ${mean(ticks).toFixed(2)} ms a tick, slowest ${slowest.toFixed(2)} at tick ${ticks.indexOf(slowest)}; DetourCrowd ${peer.toFixed(2)}`,
  );
  target(`${name}: times DetourCrowd's speed`, peer / mean(ticks), { atLeast: 5 });
  target(`${name}: slowest tick over DetourCrowd's mean`, slowest / peer, { atMost: 0.7 });
}
