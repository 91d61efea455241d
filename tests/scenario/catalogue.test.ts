import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { catalogue, loadScenario } from '../../src/cli/scenario-files.ts';
import { ScenarioRun } from '../../src/index.ts';
import '../../src/vitest/index.ts';
import { browserTest } from '../browser/harness.ts';

const hashes = new Map();

for (const [name, file] of catalogue()) {
  test(`${name} passes, and says what it shows`, () => {
    const scenario = loadScenario(file);
    const run = new ScenarioRun(scenario).finish();
    hashes.set(name, run.sim.hash());
    expect(run).toPassScenario();
    expect(scenario.name && scenario.description).toBeTruthy();
    expect(scenario.expect).not.toEqual([]);
  });
}

for (const folder of new Set([...catalogue().keys()].map(dirname))) {
  browserTest(`every scenario in ${folder} ends on the same hash in Chromium`, async ({ page, open }) => {
    await open();
    for (const [name, file] of [...catalogue()].filter(([name]) => dirname(name) === folder)) {
      const scenario = { ...loadScenario(file), expect: [] };
      const inNode = hashes.get(name) ?? new ScenarioRun(scenario).finish().sim.hash();
      expect.soft(await page.evaluate((data) => window.echelon.runToEnd(data), scenario), name).toBe(inNode);
    }
  });
}
