import { expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';

const SETUP = {
  map: { size: [80, 40], obstacles: [{ name: 'keep', rect: [60, 30, 6, 6] }] },
  units: [
    { name: 'swords', count: 3, at: [14, 15] },
    { name: 'bows', count: 3, at: [10, 15], range: 6 },
    { name: 'foe', at: [40, 15], team: 1 },
  ],
};

function gapsAfter(sim, seconds, set) {
  for (let tick = 0; tick < 60 * seconds; tick++) sim.step();
  const { x, y } = sim.army.units;
  const [foe] = sim.army.rowsOf('foe');
  return sim.army.rowsOf(set).map((row) => Math.hypot(x[row] - x[foe], y[row] - y[foe]) - 1);
}

test.each([
  { do: 'approach', target: 'foe' },
  { do: 'move', to: [70, 15], engage: { sight: 8 } },
])('under one $do, each set stops at its own range', (order) => {
  const sim = new Simulation(SETUP);
  sim.issue({ ...order, units: ['swords', 'bows'] });
  for (const gap of gapsAfter(sim, 14, 'swords')) expect(gap).toBeLessThanOrEqual(0.2);
  for (const gap of gapsAfter(sim, 0, 'bows')) expect(Math.abs(gap - 5.5)).toBeLessThanOrEqual(0.5);
});

test("an order's range overrides the set's", () => {
  const sim = new Simulation(SETUP);
  sim.issue({ do: 'approach', units: 'bows', target: 'foe', range: 1 });
  for (const gap of gapsAfter(sim, 12, 'bows')) expect(gap).toBeLessThanOrEqual(1);
});
