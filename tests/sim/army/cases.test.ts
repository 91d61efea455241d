import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseMovingAiMap, ScenarioRun } from '../../../dist/index.js';
import { dataPath, testWithData } from '../../public-data.ts';
import { transformed } from './transformed.ts';

// These run the built library, where a tick is several times cheaper than under the test runner's loader.
const load = (file) => JSON.parse(readFileSync(`scenarios/units/${file}`, 'utf8'));
const failuresOf = ({ results }, seed) =>
  results.filter((result) => result.status !== 'passed').map((result) => ({ seed, ...result }));
const failures = (scenario, seed) => failuresOf(new ScenarioRun(scenario, { seed }).finish(), seed);
const SEEDS = Number(process.env.CASE_SEEDS ?? 8);
const files = readdirSync('scenarios/units');
// The others are about exact symmetry, which any jitter would spoil.
const seeded = files.filter((file) => load(file).units.some((set) => set.jitter));

test.each(seeded)('%s passes on seeds that really differ', (file) => {
  const scenario = load(file);
  const size = scenario.units.reduce((sum, set) => sum + (set.count ?? set.positions.length), 0);
  const count = size > 150 || scenario.duration > 65 ? 2 : SEEDS;
  const runs = Array.from({ length: count }, (_, at) => new ScenarioRun(scenario, { seed: at + 1 }));
  const starts = runs.map(({ sim }) => sim.army.units.x.join());
  expect(new Set(starts).size).toBe(count);
  expect(runs.flatMap((run, at) => failuresOf(run.finish(), at + 1))).toEqual([]);
});

test.each(files)('%s passes turned, and 32 times the size', (file) => {
  expect(failures(transformed(load(file), 0.6, 32), 1)).toEqual([]);
});

testWithData('100 units cross BigGameHunters, stop in a line, and never enter a wall', () => {
  const scenario = {
    version: 1,
    duration: 240,
    map: parseMovingAiMap(readFileSync(dataPath('maps/BigGameHunters.map'), 'utf8')),
    units: [{ count: 100, at: [490, 488] }],
    commands: [
      {
        time: 0,
        do: 'move',
        units: 'units',
        to: [30, 67],
        formation: { shape: 'line', width: 28.5, facing: [-1, 0] },
      },
    ],
    expect: [
      { metric: 'arrived', atLeast: 1 },
      { metric: 'inside', region: { rect: [26.9, 52.6, 6.2, 28.8] }, atLeast: 1 },
      { metric: 'evenness', atLeast: 0.98 },
      { metric: 'wallDepth', atMost: 0.02, always: true },
    ],
  };
  expect(failures(scenario, 1)).toEqual([]);
});

testWithData('a building on Aurora does not send a column round the cliff', () => {
  const scenario = {
    version: 1,
    duration: 60,
    map: parseMovingAiMap(readFileSync(dataPath('maps/Aurora.map'), 'utf8')),
    units: [{ count: 100, at: [765.04, 388.97] }],
    commands: [
      { do: 'move', units: 'units', to: [817.46, 421.51], formation: { shape: 'column' } },
      { time: 12.11, do: 'addObstacle', rect: [792, 407, 5, 5] },
    ],
    expect: [
      { metric: 'arrived', atLeast: 1 },
      { metric: 'displacement', atMost: 110, always: true },
    ],
  };
  expect(failures(scenario, 1)).toEqual([]);
});
