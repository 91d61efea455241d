import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ScenarioRun } from '../../src/index.ts';
import '../../src/vitest/index.ts';
import { workspace } from '../cli/echelon.ts';
import { march } from '../scenario/samples.ts';

const arrivingBy = (by) => march({ expect: [{ metric: 'arrived', atLeast: 1, by }] });

test('toPassScenario takes data or a path, and names the seed that fails', () => {
  expect(join(workspace({ 'a.json': arrivingBy(12) }).folder, 'a.json')).toPassScenario({ seeds: [1, 2] });
  expect(arrivingBy(1)).not.toPassScenario();
  expect(() => expect(arrivingBy(1)).toPassScenario({ seeds: [7] })).toThrow(
    /seed 7:\n.*arrived at least 1 by 1 s: 0 at tick 60.*ids 0, 1/,
  );
  expect(() => expect(arrivingBy(12)).not.toPassScenario()).toThrow('to fail');
});

test('toMeet steps only as far as it must', () => {
  const run = new ScenarioRun(march());
  expect(run).toMeet({ metric: 'count', atLeast: 6 });
  expect(run.sim.tick).toBe(0);
  expect(run).toMeet(
    { metric: 'moving', atLeast: 1, at: 2 },
    { metric: 'overlap', atMost: 0.1, always: true, until: 3 },
  );
  expect(run.sim.tick).toBe(180);
  expect(() => expect(run).toMeet({ metric: 'arrived', atLeast: 1 })).toThrow(
    'arrived at least 1 now: 0 at tick 180',
  );
  expect(() => expect(run).toMeet({ metric: 'moving', atLeast: 1, by: 2 })).toThrow('its time has gone by');
  expect(run.finish()).toMeet({ metric: 'events', event: 'arrived', atLeast: 1 });
});

test('a failure leaves its trails and recording where it is asked to', () => {
  const { folder } = workspace();
  vi.stubEnv('ECHELON_FAILURES', folder);
  expect(() => expect(arrivingBy(1)).toPassScenario()).toThrow(folder);
  vi.unstubAllEnvs();
  expect(readdirSync(folder).map((name) => name.split('seed-1')[1])).toEqual(['.recording.json', '.svg']);
});
