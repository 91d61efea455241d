import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ScenarioRun, Simulation } from '../../../dist/index.js';
import { loneWalks } from './play/lone.ts';
import { transformed } from './transformed.ts';

test.each(readdirSync('scenarios/ground'))('%s passes, also turned and 32 times the size', (file) => {
  const scenario = JSON.parse(readFileSync(`scenarios/ground/${file}`, 'utf8'));
  [scenario, scenario, transformed(scenario, 0.6, 32)].forEach((each, at) => {
    const { results } = new ScenarioRun(each, { seed: at + 1 }).finish();
    expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  });
});

test('a lone unit takes little longer than the quickest way on a fine grid', () => {
  const ratios = loneWalks(Simulation, 8, 5).map(({ ratio }) => ratio);
  expect(ratios).toHaveLength(5);
  expect(Math.min(...ratios)).toBeGreaterThan(0.98);
  expect(Math.max(...ratios)).toBeLessThan(1.18);
});
