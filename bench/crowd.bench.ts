import { execFileSync } from 'node:child_process';
import { Simulation } from '../dist/index.js';
import {
  field,
  maze,
  mixedSizes,
  oneGroup,
  referenceField,
  squads,
  type Workload,
} from './crowd-workloads.ts';
import { LOADER, mean, median, quantile, target, timeEach } from './measure.ts';

const TICKS = 420;
const ROUNDS = 5;
/** Native RVO2 cannot run here. These are its ms a tick, and DetourCrowd's on the same machine, by number of units. */
const MEASURED_APART: Record<number, { rvo2: number; detour: number }> = {
  1000: { rvo2: 0.8, detour: 4.6 },
  10_000: { rvo2: 8.8, detour: 40 },
};

interface Timing {
  mean: number;
  p99: number;
  slowest: number;
  order: number;
  rest: number;
}

/** Times the tick that gives the orders, and the seven seconds after it. Medians over rounds, after one to warm up. */
function time({ setup, orders }: Workload, rounds: number): Timing {
  const sim = new Simulation(setup);
  sim.step();
  const start = sim.snapshot();
  const samples = Array.from({ length: rounds + 1 }, () => {
    sim.restore(start);
    const rest = mean(timeEach(60, () => sim.step()));
    const [order] = timeEach(1, () => {
      for (const command of orders) sim.issue(command);
      sim.step();
    });
    const ticks = timeEach(TICKS, () => sim.step());
    return { mean: mean(ticks), p99: quantile(ticks, 0.99), slowest: Math.max(...ticks), order, rest };
  }).slice(1);
  const middle = (key: keyof Timing): number => median(samples.map((sample) => sample[key]));
  return {
    mean: middle('mean'),
    p99: middle('p99'),
    slowest: middle('slowest'),
    order: middle('order'),
    rest: middle('rest'),
  };
}

function report(name: string, timing: Timing): Timing {
  const [tick, p99, slowest, order] = [timing.mean, timing.p99, timing.slowest, timing.order].map((ms) =>
    ms.toFixed(2),
  );
  console.log(
    `       ${name}: ${tick} ms a tick, 99th percentile ${p99}, slowest ${slowest}, order tick ${order}`,
  );
  return timing;
}

if (process.argv[2] === 'memory') {
  const { setup, orders } = field(50_000);
  const sim = new Simulation(setup);
  for (const command of orders) sim.issue(command);
  timeEach(TICKS, () => sim.step());
  console.log(process.resourceUsage().maxRSS / 1024);
  process.exit();
}

const { detourCrowd } = await import('./crowd-peer.ts');
for (const units of [1000, 10_000]) {
  const workload = referenceField(units);
  const ours = report(`field of ${units}`, time(workload, ROUNDS));
  const peer = mean(timeEach(TICKS, detourCrowd(workload, new Simulation(workload.setup)).step));
  const rvo2 = (peer * MEASURED_APART[units].rvo2) / MEASURED_APART[units].detour;
  console.log(
    `       DetourCrowd: ${peer.toFixed(2)} ms a tick; native RVO2, scaled by that: ${rvo2.toFixed(2)}`,
  );
  target(`${units} units, times DetourCrowd's speed`, peer / ours.mean, { atLeast: units < 10_000 ? 8 : 12 });
  if (units < 10_000) continue;
  target('99th percentile over the mean', ours.p99 / ours.mean, { atMost: 2 });
  target('order tick over the mean, 100 groups', ours.order / ours.mean, { atMost: 3 });
  target('at rest over moving', ours.rest / ours.mean, { atMost: 0.1 });
}

const army = report('one group of 10000', time(oneGroup(10_000), 3));
target('order tick over the mean, one group', army.order / army.mean, { atMost: 3 });
const [small, large] = [5000, 50_000].map(
  (units) => report(`field of ${units}`, time(field(units), units > 5000 ? 1 : ROUNDS)).mean / units,
);
target('cost for each unit, 50000 over 5000', large / small, { atMost: 1.3 });
const peak = execFileSync(process.execPath, [...LOADER, import.meta.filename, 'memory'], {
  encoding: 'utf8',
});
target('peak memory of a process with 50000 moving, MB', Number(peak), { atMost: 400 });

for (const [name, make] of Object.entries({
  'groups of five': squads,
  'crowd in a maze': maze,
  'radii 0.3 to 5 m': mixedSizes,
})) {
  for (const units of [1000, 10_000]) report(`${name}, ${units}`, time(make(units), 1));
}
