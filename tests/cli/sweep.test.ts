import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { parseParameter, parseSeeds, parseShard, planTrials } from '../../src/cli/sweep-plan.ts';
import { ScenarioRun } from '../../src/index.ts';
import { march } from '../scenario/samples.ts';
import { workspace } from './echelon.ts';

const scenario = march({ expect: [{ name: '=home', metric: 'arrived', atLeast: 1, by: 12 }] });
const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

test('reads seeds and ranges', () => {
  expect(['3', '5..7', '5-6', '1,4,8..9'].map(parseSeeds)).toEqual([
    [1, 2, 3],
    [5, 6, 7],
    [5, 6],
    [1, 4, 8, 9],
  ]);
  const values = (text) => parseParameter(`a=${text}`)[0].values;
  expect(['0.1..0.3:0.1', 'line,box', '[1,2],[3,4]'].map(values)).toEqual([
    [0.1, 0.2, 0.3],
    ['line', 'box'],
    [
      [1, 2],
      [3, 4],
    ],
  ]);
  for (const bad of ['1..5:0', '5..1', '1..1000000000']) expect(() => values(bad)).toThrow('range');
  for (const bad of ['0/2', '3/2', 'x']) expect(() => parseShard(bad)).toThrow('i/n');
});

test('shards share out every run exactly once', () => {
  const plan = (shard) => planTrials([1, 2, 3, 4, 5], parseParameter('a=1,2'), shard);
  const shards = [1, 2, 3].flatMap((index) => plan({ index, count: 3 }));
  expect(shards.sort((a, b) => a.run - b.run)).toEqual(plan());
});

test('gives a table and a row for each run, equal to running each alone', async () => {
  const { echelon, read } = workspace({ 'a.json': scenario });
  const { status, stdout } = await echelon(
    'sweep',
    'a.json',
    '--seeds',
    '2',
    '--set',
    'units[0].speed=0.5,4',
    '--out',
    'a.csv',
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/0\.5 +│ 0\/2[^]*4 +│ 2\/2/);
  const alone = (speed, seed) =>
    new ScenarioRun(march({ seed, units: [{ ...scenario.units[0], speed }] })).finish().sim.hash();
  expect(rowsOf(read('a.csv')).map((row) => [row.hash, row["'=home: passed"]])).toEqual([
    [alone(0.5, 1), 'false'],
    [alone(0.5, 2), 'false'],
    [alone(4, 1), 'true'],
    [alone(4, 2), 'true'],
  ]);
});

test.each([
  ['units[0].sped=1', 'unknown key "sped"'],
  ['units[3].speed=1', 'the scenario has no units.3'],
  ['units[0].speed=1,-1', 'run 2: units[0].speed: must be at least 0, not -1'],
])('--set %s is bad input', async (setting, message) => {
  const { status, stderr } = await workspace({ 'a.json': scenario }).echelon(
    'sweep',
    'a.json',
    '--set',
    setting,
  );
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test.each([
  [{}, 'a.csv'],
  [{ 'a.csv': 'old' }, 'a.partial.csv'],
])('Ctrl-C keeps the finished rows, and any older result', async (files, kept) => {
  const { echelon, read } = workspace({ 'a.json': scenario, ...files });
  const running = echelon('sweep', 'a.json', '--seeds', '50000', '--jobs', '1', '--out', 'a.csv');
  // The first line of progress shows that some runs have finished.
  await new Promise((resolve) => running.child.stderr.once('data', resolve));
  running.child.kill('SIGINT');
  expect((await running).status).toBe(130);
  const rows = rowsOf(read(kept));
  expect(rows.length).toBeGreaterThan(0);
  expect(rows.map(({ seed, passed }) => [Number(seed), passed])).toEqual(
    rows.map((_, index) => [index + 1, 'true']),
  );
  if (files['a.csv']) expect(read('a.csv')).toBe('old');
});
