import { fileURLToPath } from 'node:url';
import { ScenarioRun } from 'echelon-sandbox';
import { loadScenario } from 'echelon-sandbox/vitest';
import { expect, test } from 'vitest';

const gate = loadScenario(fileURLToPath(new URL('gate.json', import.meta.url)));

test('the squad gets through the gate on any seed', () => {
  expect(gate).toPassScenario({ seeds: [1, 2, 3] });
});

test('it waits while the gate is shut, and goes on when it opens', () => {
  const run = new ScenarioRun(gate).advance(1);
  run.issue({ do: 'addObstacle', name: 'gate', rect: [39, 18, 2, 4] });
  expect(run).toMeet({ metric: 'events', event: 'blocked', atLeast: 1, by: 2 });
  expect(run).toMeet({ metric: 'count', region: { rect: [41, 0, 39, 40] }, atMost: 0, at: 12 });
  run.issue({ do: 'removeObstacle', name: 'gate' });
  expect(run).toMeet({ metric: 'arrived', atLeast: 1, by: 40 });
});
