import { expect, test } from 'vitest';
import { mapScene } from '../../src/scenario/map-scene.ts';
import { paintPatch, setFactor, strokeWidth } from '../../src/ui/tools/surfaces.ts';
import { benchOf, goTo, hashAt } from './bench-of.ts';

test.each(['units', 'commands'])(
  'a boat in %s takes to new water, and keeps off a new dry surface',
  (key) => {
    const boat = { name: 'boat', at: [2, 5], surfaces: { ground: 0, water: 1 } };
    const bench = benchOf({
      map: { size: [20, 10], patches: [{ surface: 'water', rect: [0, 0, 5, 10] }] },
      [key]: [key === 'units' ? boat : { do: 'spawn', time: 0.05, ...boat }],
    });
    bench.brush.factors.set('canal', 0);
    for (const [index, surface] of ['jam', 'canal'].entries()) {
      goTo(bench, 10 * (index + 1));
      paintPatch(bench, surface, { rect: [10 - 5 * index, 0, 5, 10] });
    }
    goTo(bench, 30);
    bench.issue({ do: 'move', units: 'boat', to: [13, 5] });
    goTo(bench, 270);
    expect(bench.sim.army.units.x[0]).toBeCloseTo(9.5, 0);
    expect(hashAt(bench.session.document.text, 270)).toBe(bench.sim.hash());
  },
);

test("painting on an opened map does not set it up again, or slow a grid's own swamp", () => {
  const bench = benchOf(mapScene('fen', { grid: Array(12).fill('SS..........') }));
  goTo(bench, 10);
  bench.issue({ do: 'hold', units: 'army' });
  const { sim } = bench;
  for (const surface of ['mud', 'swamp']) paintPatch(bench, surface, { rect: [9, 0, 2, 2] });
  expect(bench.sim === sim).toBe(true);
  expect([sim.ground.surfaces.mud, sim.ground.surfaces.swamp]).toEqual([0.3, undefined]);
});

test('the first patch of a surface plays nothing again, and is one step of undo', () => {
  const bench = benchOf({
    map: { size: [40, 10], patches: [{ surface: 'water', rect: [0, 0, 5, 10] }] },
    units: [{ at: [10, 5] }, { at: [2, 5], surfaces: { ground: 0, water: 1 } }],
    commands: [{ do: 'move', units: 0, to: [38, 5] }],
  });
  goTo(bench, 60);
  const { sim, session } = bench;
  const before = session.document.text;
  paintPatch(bench, 'mud', { rect: [5, 0, 35, 10] });
  expect([bench.sim === sim, sim.tick]).toEqual([true, 60]);

  goTo(bench, 120);
  expect(session.run.measure({ metric: 'speed', of: 0 })).toBeCloseTo(0.3 * 3.5, 1);
  expect(hashAt(session.document.text, 120)).toBe(sim.hash());
  expect(() => sim.issue({ do: 'addPatch', surface: 'mud', factor: 2, rect: [0, 0, 1, 1] })).toThrow(
    'already on the map, with the factor 0.3',
  );
  setFactor(bench, 'mud', 0.5);
  goTo(bench, 120);
  expect(session.run.measure({ metric: 'speed', of: 0 })).toBeCloseTo(0.5 * 3.5, 1);
  bench.undo();
  bench.undo();
  expect(session.document.text).toBe(before);
});

test.each([
  [[12, 8], 0.5, 0.8],
  [[160, 100], 0.5, 6],
  [[2000, 1200], 8, 100],
])('a stroke on a map of %j, among units of radius %d, is %d wide', (size, radius, width) => {
  expect(strokeWidth(benchOf({ map: { size }, units: [{ at: [4, 4], radius }] }))).toBe(width);
});
