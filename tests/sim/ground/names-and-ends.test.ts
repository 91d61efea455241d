import { expect, test } from 'vitest';
import { buildNavMesh, Simulation } from '../../../src/index.ts';

const BOG = { surface: 'mud', rect: [0, 0, 40, 10] };

/** How far a unit gets in two seconds. */
function stride(map, surfaces, ...commands) {
  const sim = new Simulation({ map: { size: [40, 10], ...map }, units: [{ at: [2, 5], surfaces }] });
  for (const command of [...commands, { do: 'move', units: 0, to: [38, 5] }]) sim.issue(command);
  for (let tick = 0; tick < 120; tick++) sim.step();
  return sim.army.units.x[0] - 2;
}

test('a factor finds its surface in any letter case, even one that is laid later', () => {
  const slowed = stride({ patches: [BOG] }, { mud: 0.25 });
  expect(slowed).toBeLessThan(stride({ patches: [BOG] }) / 2);
  expect(stride({ patches: [BOG] }, { Mud: 0.25 })).toBe(slowed);
  expect(stride({ patches: [BOG], surfaces: { MUD: 0.25 } })).toBe(slowed);
  expect(stride({ patches: [BOG], surfaces: { mud: 0 } }, { Mud: 0.25 })).toBe(slowed);
  expect(stride({}, { Mud: 0.25 }, { do: 'addPatch', ...BOG })).toBeCloseTo(slowed, 0);
});

test("a factor for a grid's water does so too", () => {
  const navMesh = buildNavMesh({ grid: ['.W.'], surfaces: { Water: 0.5 } });
  expect(navMesh.findPath({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 }).cost).toBeCloseTo(3);
});

test('a link may end in the edge of the map, but not far off it', () => {
  const map = { size: [100, 50], origin: [10, 0] };
  const fault = '(500, 5) is off the map, which runs from (10, 0) to (110, 50)';
  const link = { from: [20, 5], to: [500, 5] };
  expect(() => buildNavMesh({ ...map, links: [link] })).toThrow(`links[0].to: ${fault}`);
  const sim = new Simulation({ map });
  expect(() => sim.issue({ do: 'addLink', ...link })).toThrow(`to: ${fault}`);
  sim.issue({ do: 'addLink', from: [9.9, 5], to: [110, 50] });
  expect(sim.ground.links).toHaveLength(1);
});
