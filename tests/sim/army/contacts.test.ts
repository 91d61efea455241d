import { expect, it } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { CLOSEST } from '../../../src/world/crowd/contacts.ts';

it('one that sets off again after a short halt does not walk into one that came up meanwhile', () => {
  let least = Infinity;
  for (let halt = 8; halt < 20; halt++)
    for (let pause = 4; pause < 11; pause++) {
      const sim = new Simulation({ units: [0, 13.5].map((x) => ({ at: [x, 0], speed: 30 })) });
      const go = { do: 'move', units: 0, to: [50, 0] } as const;
      sim.schedule([
        { tick: 0, command: go },
        { tick: 0, command: { do: 'approach', units: 1, target: 0, range: 0 } },
        { tick: halt, command: { do: 'hold', units: 0 } },
        { tick: halt + pause, command: go },
      ]);
      while (sim.tick < halt + pause + 8) {
        sim.step();
        const { x, y } = sim.army.units;
        least = Math.min(least, Math.hypot(x[0] - x[1], y[0] - y[1]));
      }
    }
  expect(least).toBeGreaterThan(CLOSEST - 1e-6);
  expect(least).toBeLessThan(1);
});
