import { expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { future, throughJson } from '../saves/games.ts';
import { apart, drill } from './drill.ts';

const RIVER = {
  size: [40, 24],
  surfaces: { water: 0, mud: 0.25 },
  patches: [{ surface: 'water', rect: [16, 0, 8, 24] }],
};
const BOAT = { ground: 0, water: 1 };
const FLEET = [
  { name: 'walkers', count: 4, at: [6, 12] },
  { name: 'boats', count: 4, at: [20, 4], surfaces: BOAT },
  { name: 'flyers', count: 4, at: [6, 12], flies: true },
];
const SAIL = { do: 'move', units: FLEET.map(({ name }) => name), to: [34, 12] };

test('spawning, teleports and knocks all keep a unit on its own ground', () => {
  const { sim, of, run } = drill({
    map: RIVER,
    units: [
      { name: 'walker', positions: [[17, 12]] },
      { name: 'boat', positions: [[5, 5]], surfaces: BOAT },
      { name: 'flyer', positions: [[20, 12]], flies: true },
    ],
  });
  const xs = () => of(['walker', 'boat', 'flyer']).map(({ x }) => Math.round(10 * x) / 10);
  expect(xs()).toEqual([15.5, 16.5, 20]);
  sim.issue({ do: 'teleport', units: 'boat', to: [35, 5] });
  sim.issue({ do: 'knock', units: 'walker', by: [6, 0] });
  run(0.1);
  expect(xs()).toEqual([15.5, 23.5, 20]);
});

test('the preview of a mixed order shows where each kind comes to rest', () => {
  const { sim, of, run } = drill({ map: RIVER, units: FLEET });
  const { places } = sim.army.preview(SAIL);
  sim.issue(SAIL);
  run(12);
  expect(places).toHaveLength(12);
  for (const unit of of(SAIL.units))
    expect(Math.min(...places.map((place) => apart(place, unit)))).toBeLessThan(0.3);
});

test('kinds that have the same way keep together, at the pace of the slower in mud', () => {
  const { sim, centre, run, hasArrived } = drill(
    {
      map: { ...RIVER, patches: [{ surface: 'mud', rect: [16, 0, 8, 24] }] },
      units: [
        { name: 'foot', count: 4, at: [6, 10] },
        { name: 'horse', count: 4, at: [6, 14], surfaces: { mud: 0.8 } },
      ],
    },
    [{ do: 'move', units: ['foot', 'horse'], to: [34, 12], formation: { shape: 'line', width: 10.5 } }],
  );
  run(1);
  expect(sim.army.groups[0].cohorts).toHaveLength(1);
  expect(run(20, () => Math.abs(centre('foot').x - centre('horse').x) > 1)).toBe(false);
  expect(hasArrived(['foot', 'horse'])).toBe(true);
});

test.each([{ team: 1 }, { pass: 'key' }, { flies: true }])('tuning to %o opens a gate', (change) => {
  const map = { size: [24, 8], obstacles: [{ rect: [11, 0, 2, 8], openTo: [1, 'key'] }] };
  const { sim, run, arrive, heard } = drill({ map, units: [{ count: 2, at: [6, 4] }] }, [
    { do: 'move', units: 'units', to: [20, 4] },
  ]);
  run(3);
  sim.issue({ do: 'tuneUnits', units: 'units', ...change });
  expect(arrive('units', 8)).toBe(true);
  run(0.5);
  expect(heard()).toEqual(['blocked', 'resumed', 'arrived']);
});

test('a flyer that lands on water, or an amphibian that can no longer swim, is put ashore', () => {
  const { sim, of } = drill({
    map: RIVER,
    units: [
      { positions: [[18, 5]], flies: true },
      { positions: [[22, 15]], surfaces: { water: 1 } },
    ],
  });
  sim.issue({ do: 'tuneUnits', units: 'units', flies: false, surfaces: {} });
  expect(of('units').map(({ x }) => Math.round(10 * x) / 10)).toEqual([15.5, 24.5]);
});

test('a road that is laid beside the way is taken', () => {
  const { sim, arrive, run } = drill(
    { map: { size: [80, 20], surfaces: { road: 3 } }, units: [{ positions: [[4, 4]] }] },
    [{ do: 'move', units: 0, to: [76, 4] }],
  );
  run(1);
  sim.issue({ do: 'addPatch', surface: 'road', rect: [0, 10, 80, 3] });
  expect(arrive(0, 12)).toBe(true);
});

test.each([true, false])('a ball meets a unit unless it flies: %s', (flies) => {
  const sim = new Simulation({
    units: [{ positions: [[5, 0]], flies }],
    balls: [{ positions: [[0, 0]], velocity: [10, 0] }],
  });
  sim.issue({ do: 'hold', units: 0 });
  while (sim.time < 0.8) sim.step();
  expect(sim.balls.balls[0].x > 5).toBe(flies);
});

test('a save keeps the kinds', () => {
  const { sim, run } = drill({ map: RIVER, units: FLEET }, [SAIL]);
  run(1);
  const lasting = Simulation.load(throughJson(sim.save({ exact: false })));
  const kindsIn = ({ army }) => army.rowsOf(SAIL.units).map((row) => army.kindOf(row));
  expect(kindsIn(lasting)).toEqual(kindsIn(sim));
  expect(kindsIn(lasting)[4].surfaces).toEqual(BOAT);
  expect(future(Simulation.load(throughJson(sim.save())), 200)).toEqual(future(sim, 200));
});

test('walkers and boats that are sent to the very shore each form the whole shape', () => {
  const units = ['walkers', 'boats'];
  const { of, run, hasArrived } = drill({ map: RIVER, units: FLEET }, [
    { do: 'move', units, to: [16, 12], formation: { shape: 'line', width: 9, facing: [1, 0] } },
  ]);
  run(10);
  expect(hasArrived(units)).toBe(true);
  for (const name of units) {
    const ys = of(name).map(({ y }) => y);
    expect(Math.max(...ys) - Math.min(...ys)).toBeGreaterThan(8);
    for (const { x } of of(name)) expect(Math.abs(x - 16)).toBeLessThan(2);
  }
});

test('boats that were left with no water take to the next that is laid, and go on', () => {
  const map = { ...RIVER, patches: [{ name: 'lake', surface: 'water', rect: [20, 0, 20, 24] }] };
  const { sim, run, arrive } = drill({ map, units: [{ count: 4, at: [34, 18], surfaces: BOAT }] }, [
    { do: 'move', units: 'units', to: [22, 4] },
  ]);
  sim.issue({ do: 'removePatch', name: 'lake' });
  run(2);
  sim.issue({ do: 'addPatch', surface: 'water', rect: [0, 0, 26, 8] });
  expect(arrive('units', 8)).toBe(true);
});
