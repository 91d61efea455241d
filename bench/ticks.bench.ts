// The slowest tick after things that a game does all at once, and how their cost grows with their number.
import { Simulation } from '../dist/index.js';
import { BULK } from './bulk-workloads.ts';
import { target, workOf } from './measure.ts';
import { ERRANDS, range, SCENES } from './tick-workloads.ts';

const WORST_MS = 12;
const RUNS = 3;

function play(sim: Simulation, commands: readonly object[], ticks: number): void {
  for (const command of commands) sim.issue(command);
  for (let tick = 0; tick < ticks; tick++) sim.step();
}

/** Each tick's time is its least over runs from one snapshot. The first includes giving the commands. */
function timeTicks(sim: Simulation, commands: readonly object[], ticks: number): number[] {
  const start = sim.snapshot();
  const runs = range(RUNS).map(() => {
    sim.restore(start);
    return range(ticks).map((tick) => workOf(() => play(sim, tick === 0 ? commands : [], 1)));
  });
  return range(ticks).map((tick) => Math.min(...runs.map((run) => run[tick])));
}

for (const [name, make] of Object.entries(SCENES)) {
  const scene = make();
  if (!scene) {
    console.log(`skipped ${name}: it needs ECHELON_DATA`);
    continue;
  }
  const sim = new Simulation(scene.setup);
  const placeOf = (units: string | number): [number, number] => {
    const [row] = sim.army.rowsOf(units);
    return [sim.army.units.x[row], sim.army.units.y[row]];
  };
  play(sim, scene.orders, scene.lead ?? 30);
  const start = sim.snapshot();
  for (const [burst, { before, commands, ticks }] of Object.entries(scene.bursts)) {
    sim.restore(start);
    if (before) play(sim, before(placeOf), ticks);
    const times = timeTicks(sim, commands(placeOf), ticks);
    const worst = Math.max(...times);
    target(`${name}, ${burst}: slowest tick (number ${times.indexOf(worst)}), ms`, worst, {
      atMost: WORST_MS,
    });
  }
}

for (const [name, ready] of Object.entries(BULK)) {
  globalThis.gc?.();
  const [many, few] = [2000, 200].map((count) => Math.min(...range(RUNS).map(() => workOf(ready(count)))));
  target(`2,000 ${name} (${many.toFixed(0)} ms) over 200`, many / few, { atMost: 13 });
}

for (const [name, make] of Object.entries(ERRANDS)) {
  const workload = make();
  if (!workload) {
    console.log(`skipped ${name}: it needs ECHELON_DATA`);
    continue;
  }
  const sim = new Simulation(workload.setup);
  const start = sim.snapshot();
  play(sim, workload.orders, 0);
  const waiting = new Set(sim.army.groups.map(({ id }) => id));
  while (waiting.size > 0) {
    sim.step();
    for (const { id, plan } of sim.army.groups) if (plan) waiting.delete(id);
  }
  const { tick, time } = sim;
  sim.restore(start);
  const times = timeTicks(sim, workload.orders, tick);
  const label = `2,000 separate orders on ${name}`;
  target(`${label}: simulated seconds until each has a plan`, time, { atMost: 0.5 });
  target(`${label}: seconds of work in those ticks`, times.reduce((a, b) => a + b) / 1000, { atMost: 0.5 });
  target(`${label}: slowest of them, ms`, Math.max(...times), { atMost: WORST_MS });
}
