// Orders given in the face of an army that stands its ground.
import { Simulation } from '../dist/index.js';
import { createRandom, nextBetween } from '../src/math/random.ts';
import { detourCrowd } from './crowd-peer.ts';
import type { Workload } from './crowd-workloads.ts';
import { mean, median, target, timeEach } from './measure.ts';
import { apart, placesOf, timeToRest } from './positions.ts';

/** Long enough for the last squad to get there. */
const TICKS = 1200;
const ROUNDS = 3;

/** 100 squads of 10, each sent at one of 1,000 enemies who stand in so many blocks. */
function assault(blocks: number): Workload {
  const enemies = Array.from({ length: blocks }, (_, at) => ({
    name: 'enemy',
    team: 1,
    count: 1000 / blocks,
    at: [85, 110 + 20 * (at - (blocks - 1) / 2)] as const,
    columns: blocks === 1 ? 20 : 10,
  }));
  const squads = Array.from({ length: 100 }, (_, at) => ({
    name: `s${at}`,
    count: 10,
    at: [25 + 7 * (at % 5), 110 + 8 * (Math.floor(at / 5) - 9.5)] as const,
  }));
  const setup = { map: { size: [160, 220] as const, obstacles: [] }, units: [...squads, ...enemies] };
  const standers = placesOf(new Simulation(setup), 'enemy');
  const random = createRandom(1);
  const orders = squads.map(({ name, at: [, y] }) => {
    const opposite = standers.filter((place) => Math.abs(place.y - y) < 45);
    const { x: toX, y: toY } = opposite[Math.floor(nextBetween(random, 0, opposite.length))];
    return { do: 'move', units: name, to: [toX, toY] } as const;
  });
  return { setup, orders };
}

/** Each tick's median over the rounds, after one to warm up. The first tick gives all the orders. */
function timeTicks({ setup, orders }: Workload): number[] {
  const rounds = Array.from({ length: ROUNDS + 1 }, () => {
    const sim = new Simulation(setup);
    sim.step();
    return timeEach(TICKS, () => {
      if (sim.tick === 1) for (const order of orders) sim.issue(order);
      sim.step();
    });
  }).slice(1);
  return rounds[0].map((_, tick) => median(rounds.map((round) => round[tick])));
}

for (const [name, blocks] of Object.entries({ 'one block': 1, 'ten blocks': 10 })) {
  const workload = assault(blocks);
  const ticks = timeTicks(workload);
  const worst = Math.max(...ticks);
  const peer = mean(timeEach(TICKS, detourCrowd(workload, new Simulation(workload.setup)).step));
  console.log(
    `       100 squads at 1000 in ${name}: ${mean(ticks).toFixed(2)} ms a tick, slowest ${worst.toFixed(2)} at tick ${ticks.indexOf(worst)}; DetourCrowd ${peer.toFixed(2)}`,
  );
  target(`${name}: times DetourCrowd's speed`, peer / mean(ticks), { atLeast: 4 });
  target(`${name}: slowest tick over DetourCrowd's mean`, worst / peer, { atMost: 1.5 });
}

const [START, GOAL, SPEED] = [{ x: 40, y: 100 }, { x: 260, y: 100 }, 3.5];
for (const count of [30, 200]) {
  const sim = new Simulation({
    map: { size: [300, 200] },
    units: [
      { name: 'march', count, at: [START.x, START.y], speed: SPEED },
      { name: 'enemy', count: 2500, at: [150, 100], team: 1 },
    ],
  });
  const before = placesOf(sim, 'enemy');
  sim.issue({ do: 'move', units: 'march', to: [GOAL.x, GOAL.y], formation: { shape: 'line' } });
  const ratio = timeToRest(sim, 'march', GOAL) / (apart(START, GOAL) / SPEED);
  target(`${count} march past 2500: time to rest over the straight walk`, ratio, { atMost: 1.3 });
  const shifts = placesOf(sim, 'enemy').map((place, at) => apart(place, before[at]));
  target(`${count} march past 2500: furthest that one is moved, m`, Math.max(...shifts), { atMost: 0.05 });
}
