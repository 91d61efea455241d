import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { ScenarioRun, Simulation } from '../../dist/index.js';
import '../../dist/vitest.js';
import { catalogue, loadScenario } from '../../src/cli/scenario-files.ts';
import { browserTest } from '../browser/harness.ts';
import { future, race, run as runFor, skirmish } from '../sim/saves/games.ts';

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

browserTest('saves go from Node to Chromium and back', async ({ page, open }) => {
  await open();
  for (const make of [skirmish, race]) {
    const sim = runFor(make(1), 103);
    const text = await page.evaluate((saved) => {
      const loaded = window.echelon.bench.session.sim.constructor.load(JSON.parse(saved));
      for (let tick = 0; tick < 100; tick++) loaded.step();
      return JSON.stringify(loaded.save());
    }, JSON.stringify(sim.save()));
    expect(future(Simulation.load(JSON.parse(text)), 50)).toEqual(future(runFor(sim, 100), 50));
  }
});
