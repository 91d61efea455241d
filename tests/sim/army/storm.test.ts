import { expect, test } from 'vitest';
import { InputError, ScenarioRun, Simulation, UnitState } from '../../../dist/index.js';
import { createRandom, nextBetween } from '../../../src/math/random.ts';

const SIDE = 60;
const COMMAND_SECONDS = 25;
const QUIET_SECONDS = 10;
const FIRST_SEED = Number(process.env.STORM_FROM ?? 1);
const SEEDS = Array.from({ length: Number(process.env.STORM_SEEDS ?? 12) }, (_, at) => FIRST_SEED + at);

/** A random map with random units, and a source of random commands for them. */
function storm(seed) {
  const random = createRandom(seed);
  const between = (low, high) => nextBetween(random, low, high);
  const pick = (...choices) => choices[Math.floor(between(0, choices.length))];
  const spot = () => [between(-2, SIDE + 2), between(-2, SIDE + 2)];
  const slab = () => {
    const [[x, y], angle, long, thick] = [spot(), pick(0, between(0, 3)), between(1, 11), between(0.1, 2)];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const corners = [
      [-long, -thick],
      [long, -thick],
      [long, thick],
      [-long, thick],
    ];
    return { polygon: corners.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]) };
  };
  const set = (name) => ({
    name,
    count: pick(1, 4, 12, 30),
    at: spot(),
    team: pick(0, 0, 1),
    radius: pick(0.3, 0.5, 0.5, 0.9),
    speed: pick(2.5, 3.5, 7),
  });
  const names = ['a', 'b', 'c', 'd'];
  const units = () => pick(pick(...names), pick(...names), [pick(...names), Math.floor(between(0, 40))]);
  const formation = () => ({
    ...pick(
      { shape: 'line', width: between(1, 25) },
      { shape: 'circle', radius: between(1, 9) },
      { shape: pick('wedge', 'column', 'box', 'arrow') },
    ),
    facing: [between(-1, 1), between(0.1, 1)],
    style: pick('organic', 'ranked'),
    loose: pick(false, false, true),
  });
  const move = () => ({
    do: 'move',
    units: units(),
    to: spot(),
    formation: pick(undefined, formation(), formation()),
    queue: pick(false, false, true),
    pace: pick('march', 'rush'),
  });
  const command = () =>
    pick(
      move,
      move,
      move,
      () => ({ do: pick('stop', 'hold'), units: units() }),
      () => ({ do: 'join', units: units(), target: units() }),
      () => ({ do: 'kill', units: Math.floor(between(0, 60)) }),
      () => ({ do: 'spawn', ...set(pick(...names)), count: 3 }),
      () => ({ do: 'teleport', units: units(), to: spot() }),
      () => ({ do: 'addObstacle', name: pick('p', 'q'), ...slab() }),
      () => ({ do: 'removeObstacle', name: pick('p', 'q') }),
    )();
  return {
    setup: {
      seed,
      map: { size: [SIDE, SIDE], obstacles: Array.from({ length: between(2, 14) }, slab) },
      units: names.map(set),
    },
    command,
  };
}

function issueIfValid(sim, command) {
  try {
    sim.issue(command);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

test.each(SEEDS)('in storm %i, all come to rest, and none is ever in a wall or deep in another', (seed) => {
  const { setup, command } = storm(seed);
  const limits = [
    { metric: 'overlap', atMost: 0.1, always: true },
    { metric: 'wallDepth', atMost: 0.02, always: true },
  ];
  const run = new ScenarioRun({ version: 1, duration: 1500, ...setup, expect: limits });
  const { army } = run.sim;
  for (let turn = 0; turn < 2 * COMMAND_SECONDS; turn++) issueIfValid(run.advance(0.5).sim, command());
  let movedAt = run.sim.time;
  const isOver = () => {
    if (army.units.state.includes(UnitState.Moving)) movedAt = run.sim.time;
    return run.sim.time > movedAt + QUIET_SECONDS;
  };
  expect(run.advance(0.5).until(isOver)).toBe(true);
  expect(run.results.filter((result) => result.status === 'failed')).toEqual([]);
});

test.each(SEEDS.slice(0, 6))(
  'in storm %i, restoring a snapshot and running on equals never having stopped',
  (seed) => {
    const { setup, command } = storm(seed);
    const commands = Array.from({ length: 30 }, command);
    const play = (sim, from, to) => {
      for (let turn = from; turn < to; turn++) {
        issueIfValid(sim, commands[turn]);
        for (let tick = 0; tick < 23; tick++) sim.step();
      }
      return sim.hash();
    };
    const sim = new Simulation(setup);
    play(sim, 0, 13);
    const snapshot = sim.snapshot();
    const expected = play(sim, 13, 30);
    for (const restored of [sim, sim, new Simulation(setup)]) {
      restored.restore(snapshot);
      expect(play(restored, 13, 30)).toBe(expected);
    }
  },
);
