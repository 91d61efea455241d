import { describe, expect, it } from 'vitest';
import { Simulation } from '../../../src/index.ts';

/** Pillars so close that fitting a host among them takes many ticks. */
function forest(sets) {
  const obstacles = Array.from({ length: 225 }, (_, at) => ({
    rect: [5 + 6 * (at % 15), 5 + 6 * Math.floor(at / 15), 2.5, 2.5] as const,
  }));
  return new Simulation({ map: { size: [100, 100], obstacles }, units: sets });
}

const HOSTS = {
  'one size': [{ name: 'host', count: 1500, at: [45, 45] }],
  'two sizes, packed': [
    { name: 'host', count: 70, at: [45, 45], radius: 1.4 },
    { name: 'host', count: 260, at: [45, 45], radius: 1 },
  ],
};
const ORDER = { do: 'move', units: 'host', to: [51, 51], formation: { shape: 'line' } } as const;

describe('planning that is spread over ticks', () => {
  it.each(Object.entries(HOSTS))('goes on bit for bit from a save at any tick: %s', (_, sets) => {
    const [sim, other] = [forest(sets), forest(sets)];
    sim.issue(ORDER);
    let ticks = 0;
    for (; sim.army.groups[0].cohorts.some(({ state }) => state === 'planning'); ticks++) {
      other.restore(ticks % 2 ? sim.snapshot() : JSON.parse(JSON.stringify(sim.snapshot())));
      sim.step();
      other.step();
      expect(other.hash(), `tick ${ticks}`).toBe(sim.hash());
    }
    expect(ticks).toBeGreaterThan(3);
  });

  it('does so too for a host that takes several steps to set out on a march', () => {
    const setup = { units: [{ name: 'host', count: 2100, at: [0, 0] }] };
    const [sim, other] = [new Simulation(setup), new Simulation(setup)];
    sim.issue({ do: 'move', units: 'host', to: [300, 0], formation: { shape: 'box' } });
    for (let tick = 0; tick < 10; tick++) {
      other.restore(JSON.parse(JSON.stringify(sim.snapshot())));
      sim.step();
      other.step();
      expect(other.hash(), `tick ${tick}`).toBe(sim.hash());
    }
    expect(sim.army.groups[0].cohorts[0].state).toBe('marching');
  });

  it('ends, though a far corner of the map keeps changing', () => {
    const units = [{ name: 'host', count: 6000, at: [150, 150] }];
    const sim = new Simulation({ map: { size: [900, 900] }, units });
    sim.issue({ do: 'move', units: 'host', to: [700, 150], formation: { shape: 'box' } });
    for (let edit = 0; edit < 30; edit++) {
      sim.issue({ do: 'addObstacle', rect: [880 - 4 * edit, 880, 3, 3] });
      sim.step();
    }
    expect(sim.army.groups[0].cohorts[0].state).toBe('marching');
  });

  it('ends, though a member dies on every tick', () => {
    const sim = forest(HOSTS['one size']);
    sim.issue(ORDER);
    for (let id = 0; id < 60; id++) {
      sim.issue({ do: 'kill', units: id });
      sim.step();
      if (sim.army.groups[0].cohorts.some(({ state }) => state === 'settling')) return;
    }
    expect.unreachable('it never had places');
  });

  it.each([
    ['marching', 300],
    ['settling', 5],
  ])('gives each of a host a place of its own for %s, though some die between two steps', (wanted, x) => {
    const sim = new Simulation({ units: [{ name: 'host', count: 2100, at: [0, 0] }] });
    sim.issue({ do: 'move', units: 'host', to: [x, 0], formation: { shape: 'box' } });
    for (let id = 0; id < 40 && sim.army.groups[0].cohorts[0].state === 'planning'; id++) {
      sim.issue({ do: 'kill', units: id });
      sim.step();
    }
    expect(sim.army.groups[0].cohorts.map(({ state }) => state)).toEqual([wanted]);
    const places = sim.army.rowsOf('host').map((row) => JSON.stringify(sim.army.placeOf(row)));
    expect(new Set(places).size).toBe(places.length);
  });
});
