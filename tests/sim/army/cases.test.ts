import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseMovingAiMap, ScenarioRun } from '../../../dist/index.js';
import { dataPath, testWithData } from '../../public-data.ts';
import { transformed } from './transformed.ts';

// These run the built library, where a tick is several times cheaper than under the test runner's loader.
const load = (file) => JSON.parse(readFileSync(`scenarios/units/${file}`, 'utf8'));
const failures = (scenario, seed) =>
  new ScenarioRun(scenario, { seed })
    .finish()
    .results.filter((result) => result.status !== 'passed')
    .map((result) => ({ seed, ...result }));
const isLarge = (file) => ['door.json', 'swap.json', 'crossing.json'].includes(file);
const files = readdirSync('scenarios/units');

test.each(files.filter((file) => !isLarge(file)))('%s passes on 20 seeds', (file) => {
  expect(Array.from({ length: 20 }, (_, seed) => failures(load(file), seed + 1)).flat()).toEqual([]);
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
