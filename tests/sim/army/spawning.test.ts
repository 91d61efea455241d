import { expect, it } from 'vitest';
import { Simulation } from '../../../src/index.ts';

it('spawns on one point stand where they would after a restore between each two', () => {
  const setup = { map: { size: [40, 40], obstacles: [{ rect: [22, 10, 2, 20] }] } } as const;
  const [sim, other] = [new Simulation(setup), new Simulation(setup)];
  for (let count = 0; count < 60; count++) {
    other.restore(other.snapshot());
    for (const each of [sim, other]) {
      each.issue({ do: 'spawn', at: [20, 20], radius: count % 3 ? 0.5 : 0.8 });
      if (count % 7 === 6) each.issue({ do: 'kill', units: count - 5 });
    }
  }
  expect(other.hash()).toBe(sim.hash());
});

it('a host on the march never walks into those who appear or land just ahead of it', () => {
  const sim = new Simulation({ units: [{ name: 'host', count: 400, at: [0, 0], spacing: 2.5 }] });
  sim.issue({
    do: 'move',
    units: 'host',
    to: [200, 0],
    formation: { shape: 'line', spacing: 2.5, ranks: 20 },
  });
  const newcomers: number[] = [];
  let least = Infinity;
  for (let tick = 0; tick < 120; tick++) {
    const { x, y } = sim.army.units;
    const ahead = [x[(37 * tick) % 400] + 1.15, y[(37 * tick) % 400]] as const;
    if (tick >= 40 && tick % 2) sim.issue({ do: 'teleport', units: newcomers[0], to: ahead });
    else if (tick >= 40) {
      newcomers.push(sim.nextId);
      sim.issue({ do: 'spawn', at: ahead });
    }
    if (tick >= 40) sim.issue({ do: 'hold', units: newcomers });
    sim.step();
    const { units } = sim.army;
    for (const row of sim.army.rowsOf(newcomers))
      for (let other = 0; other < 400; other++)
        least = Math.min(least, Math.hypot(units.x[row] - units.x[other], units.y[row] - units.y[other]));
  }
  expect(least).toBeGreaterThan(0.9);
  expect(least).toBeLessThan(1.1);
});
