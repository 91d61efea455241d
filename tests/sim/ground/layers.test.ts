import { expect, test } from 'vitest';
import { Simulation } from '../../../src/sim/simulation.ts';
import { meshFaults } from '../../ai/navigation/invariants.ts';
import { randomGround, seeds } from '../../ai/navigation/random-maps.ts';

const at = (x, y) => ({ x, y });
const throughJson = (data) => JSON.parse(JSON.stringify(data));
const KINDS = [
  { team: 0 },
  { team: 1, surfaces: { water: 0.5 } },
  { team: 2, surfaces: { ground: 0, water: 1 } },
];

function settle(sim) {
  const { version } = sim.ground;
  while (sim.ground.version === version) sim.step();
}

/** The map as it now is, written as a setup would have it. */
function mapNow({ ground }, { size, grid, origin }) {
  const obstacles = ground.terrain.obstacles.map(({ shape, openTo }) => ({ ...shape, openTo }));
  const patches = ground.patches.map(({ shape, surface }) => ({ ...shape, surface }));
  return { size, grid, origin, obstacles, patches, surfaces: ground.surfaces };
}

function randomEdit({ ground }, { patch, link, real }) {
  const pick = (items) => items[Math.floor(real(0, items.length))];
  return pick([
    { do: 'addPatch', ...patch() },
    { do: 'addPatch', ...patch(), surface: 'water' },
    { do: 'addLink', ...link() },
    { do: 'setGate', name: pick(ground.terrain.obstacles).name, openTo: pick([[], [0], [1, 2]]) },
    ...ground.patches.slice(0, 2).map(() => ({ do: 'removePatch', name: pick(ground.patches).name })),
    ...ground.links.slice(0, 1).map(({ name }) => ({ do: 'removeLink', name })),
  ]);
}

test('kinds share one layer until the ground tells them apart', () => {
  const sim = new Simulation({
    map: { size: [60, 20], obstacles: [{ name: 'gate', rect: [30, 0, 2, 20] }] },
  });
  const [friend, foe] = [0, 1].map((team) => sim.ground.enlist({ team }));
  expect(new Set(sim.ground.layers).size).toBe(1);
  sim.issue({ do: 'setGate', name: 'gate', openTo: [0] });
  expect([friend, foe].map((id) => sim.ground.layers[id].terrain.isOpen(31, 5))).toEqual([true, false]);
  settle(sim);
  expect([friend, foe].map((id) => sim.ground.layers[id].navMesh.isReachable(at(5, 5), at(55, 5)))).toEqual([
    true,
    false,
  ]);

  const hash = sim.hash();
  expect(sim.ground.layerFor({ surfaces: { ground: 0 } }).terrain.isOpen(5, 5)).toBe(false);
  expect(sim.hash()).toBe(hash);
});

test('after random edits, the layer of each kind is that of the map as it then is', () => {
  for (const seed of seeds(2)) {
    const made = randomGround(['boxes', 'polygons', 'mixed', 'slivers'][seed % 4], seed);
    const sim = new Simulation({ map: made.map });
    const ids = KINDS.map((kind) => sim.ground.enlist(kind));
    for (let edit = 0; edit < 6; edit++) {
      sim.issue(randomEdit(sim, made));
      settle(sim);
    }
    KINDS.forEach((kind, index) => {
      const { navMesh } = sim.ground.layers[ids[index]];
      const probes = Array.from({ length: 20 }, made.point);
      expect(meshFaults(navMesh, mapNow(sim, made.map), probes, kind), `seed ${seed}`).toEqual([]);
    });
  }
});

test('kinds that units have been tuned out of do not pile up, and the rest keep their ground', () => {
  const sim = new Simulation({
    map: {
      size: [60, 20],
      surfaces: { water: 0 },
      patches: [{ surface: 'water', rect: [30, 0, 6, 20] }],
      obstacles: [{ rect: [10, 0, 2, 20], openTo: [1] }],
    },
    units: [{ name: 'scout', at: [5, 10] }],
  });
  let copy;
  for (let buff = 1; buff <= 30; buff++) {
    const commands = [
      { do: 'tuneUnits', units: 'scout', team: +(buff > 3), surfaces: { water: buff / 30 } },
      buff === 6 && { do: 'spawn', name: 'boat', at: [33, 3], surfaces: { ground: 0, water: 1 } },
      buff % 4 === 0 && { do: 'addObstacle', rect: [40 + buff / 2, 0, 1, 1] },
    ];
    if (buff === 15) copy = Simulation.load(throughJson(sim.save()));
    for (const each of copy ? [sim, copy] : [sim]) {
      for (const command of commands) if (command) each.issue(command);
      each.step();
    }
  }
  expect(copy.hash()).toBe(sim.hash());
  expect(sim.ground.layers.length).toBeLessThan(12);
  sim.issue({ do: 'move', units: ['scout', 'boat'], to: [50, 10] });
  while (sim.time < 16) sim.step();
  const [scout, boat] = sim.army.units.x;
  expect(scout).toBeGreaterThan(48);
  expect(boat).toBeCloseTo(35, -0.3);
});

test('units have the speed of the ground under them as patches come and go, at rest or on the move', () => {
  const made = randomGround('boxes', 2);
  const positions = Array.from({ length: 40 }, made.point).map(({ x, y }) => [x, y]);
  const sim = new Simulation({ map: made.map, units: [{ positions, radius: 0.2, speed: 1 }] });
  const { units } = sim.army;
  sim.issue({ do: 'move', units: [0, 1, 2, 3], to: positions[9] });
  const seen = new Set();
  for (let edit = 0; edit < 20; edit++) {
    sim.issue(randomEdit(sim, made));
    sim.step();
    // They take their speed before they move.
    for (let row = 0; row < 40; row++) {
      const isMoving = units.vx[row] !== 0 || units.vy[row] !== 0;
      const [x, y] = isMoving ? [units.previousX[row], units.previousY[row]] : [units.x[row], units.y[row]];
      const factor = sim.ground.layerFor({}).factorAt(x, y);
      if (factor > 0) expect(units.topSpeed[row]).toBe(factor);
      seen.add(factor);
    }
  }
  expect(seen.size).toBeGreaterThan(2);
});

test('a game saved amid edits goes on exactly, and its lasting part keeps them', () => {
  const made = randomGround('boxes', 4);
  const sim = new Simulation({ map: made.map });
  KINDS.forEach((kind) => sim.ground.enlist(kind));
  const [start, goal] = [made.point(), made.point()];
  const costs = ({ ground }) => KINDS.map((kind) => ground.layerFor(kind).navMesh.findPath(start, goal));
  for (let round = 0; round < 3; round++) {
    for (let edit = 0; edit < 2; edit++) {
      sim.issue(randomEdit(sim, made));
      sim.step();
    }
    const loaded = Simulation.load(throughJson(sim.save()));
    const command = randomEdit(sim, made);
    for (const game of [sim, loaded]) {
      game.issue(command);
      for (let tick = 0; tick < 20; tick++) game.step();
    }
    expect([loaded.hash(), costs(loaded)]).toEqual([sim.hash(), costs(sim)]);
  }
  const opened = Simulation.load(throughJson(sim.save({ exact: false })));
  expect([mapNow(opened, made.map), opened.ground.links]).toEqual([mapNow(sim, made.map), sim.ground.links]);
});

test('setMap replaces the patches and links that it is given, and keeps the rest', () => {
  const patches = [{ surface: 'water', rect: [10, 0, 2, 99] }];
  const sim = new Simulation({ map: { size: [20, 20], patches, surfaces: { water: 0 } } });
  sim.issue({ do: 'setMap', size: [40, 40] });
  expect(sim.ground.navMesh.isReachable(at(5, 30), at(30, 30))).toBe(false);
  sim.issue({ do: 'setMap', size: [40, 40], links: [{ from: [5, 5], to: [30, 5] }] });
  expect(sim.ground.navMesh.findPath(at(5, 30), at(30, 30)).links).toHaveLength(1);
});

test('cars feel patches come and go, with or without a map', () => {
  const surfaceUnder = (map, surface) => {
    const sim = new Simulation({ map, cars: [{ at: [20, 20] }] });
    sim.issue({ do: 'addPatch', name: 'spill', surface, rect: [10, 10, 20, 20] });
    sim.step();
    const on = sim.race.cars[0].surface;
    sim.issue({ do: 'removePatch', name: 'spill' });
    sim.step();
    return [on, sim.race.cars[0].surface];
  };
  const map = { size: [50, 50], surfaces: { mud: 0.3, road: 2 } };
  expect([surfaceUnder(undefined, 'Oil'), surfaceUnder(map, 'mud'), surfaceUnder(map, 'road')]).toEqual([
    ['ice', 'asphalt'],
    ['dirt', 'asphalt'],
    ['asphalt', 'asphalt'],
  ]);
});

test.each([
  [{ do: 'removePatch', name: 'bog' }, 'no patch is named "bog"'],
  [{ do: 'removeLink', name: 'bog' }, 'no link is named "bog"'],
  [{ do: 'setGate', name: 'bog', openTo: [] }, 'no obstacle is named "bog"'],
  [{ do: 'addLink', name: 'link-1', from: [1, 1], to: [2, 2] }, 'there is already a link named "link-1"'],
])('%j is refused, and changes nothing', (command, message) => {
  const sim = new Simulation({ map: { size: [20, 20], links: [{ from: [1, 1], to: [9, 9] }] } });
  const hash = sim.hash();
  expect(() => sim.issue(command)).toThrow(message);
  expect(sim.hash()).toBe(hash);
});

test('a kind with its own walls goes on exactly after a load, on a grid of any cell size', () => {
  const grid = ['........', '.@..W...', '....W.@.', '..@.W...', '........'];
  const sim = new Simulation({ map: { grid, cellSize: 0.7 } });
  const loaded = Simulation.load(throughJson(sim.save()));
  const results = [sim, loaded].map((game) => {
    game.issue({ do: 'addObstacle', rect: [2.5, 0.2, 0.5, 1] });
    settle(game);
    return [game.hash(), game.ground.navMesh.findPath(at(0.3, 1.5), at(5, 1), { width: 0.3 })];
  });
  expect(results[1]).toEqual(results[0]);
  expect(meshFaults(loaded.ground.navMesh, { ...mapNow(loaded, { grid }), cellSize: 0.7 }, [])).toEqual([]);
});
