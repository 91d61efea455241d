import { expect, test } from 'vitest';
import { ScenarioRun } from '../../src/index.ts';
import { SceneDocument } from '../../src/ui/session/document.ts';
import { referenceTo } from '../../src/ui/session/edits/commands.ts';
import { aimsFor } from '../../src/ui/testing/aims.ts';
import { metricsFor, usualBound, withExpectation } from '../../src/ui/testing/draft.ts';
import { examinedIn } from '../../src/ui/testing/examined-result.ts';
import { MetricHistory } from '../../src/ui/testing/metric-history.ts';
import { trial } from '../../src/ui/testing/seed-result.ts';
import { vitestText } from '../../src/ui/testing/vitest-text.ts';
import '../../src/vitest/index.ts';
import { benchOf, goTo } from './bench-of.ts';

const MARCH = {
  duration: 10,
  map: { size: [80, 40] },
  units: [
    { name: 'spears', count: 4, at: [10, 10] },
    { name: 'bows', count: 3, at: [10, 30] },
  ],
  commands: [{ do: 'move', units: 'spears', to: [30, 10] }],
};

test('a selection is named by its whole sets, and by ids for the rest', () => {
  const bodies = benchOf(MARCH).session.run.bodies();
  expect(referenceTo([0, 1, 2, 3], bodies)).toBe('spears');
  expect(referenceTo([1, 4, 5, 6], bodies)).toEqual([1, 'bows']);
});

test('each metric on offer can be measured of the bodies that it is offered for', () => {
  const { run } = benchOf({ ...MARCH, cars: [{ at: [50, 20] }], balls: [{ at: [70, 30] }] }).session;
  for (const body of [run.bodies()[0], ...run.bodies().slice(-2)]) {
    const offered = metricsFor([body]).filter((metric) => metric !== 'inside' && metric !== 'events');
    expect(offered.includes('laps')).toBe(body.kind === 'car');
    const [aim] = aimsFor(run.sim, run.observer.select(body.id)).values();
    const needs = { inRange: { ...aim, range: 1 }, targetGap: aim };
    for (const metric of offered)
      run.measure({ metric, of: referenceTo([body.id], run.bodies()), ...needs[metric] });
  }
});

test('a suggested bound is round, and holds for the value that it came from', () => {
  expect([usualBound('speed', 'atMost', 3.412), usualBound('progress', 'atLeast', -27.35)]).toEqual([
    3.5, -28,
  ]);
  expect([usualBound('wallHits', 'atMost', 123), usualBound('inside', 'atLeast', 0.4)]).toEqual([123, 1]);
});

test('an expectation past the end lengthens the scene, and one in the past is judged at once', () => {
  const bench = benchOf(MARCH);
  bench.drawer = 'test';
  goTo(bench, 300);
  bench.change(withExpectation({ metric: 'arrived', of: 'spears', atLeast: 1, at: 14.5 }));
  bench.change(withExpectation({ metric: 'displacement', atMost: 5, always: true }));
  goTo(bench, 300);
  expect(bench.session.scenario.duration).toBe(15);
  const { index, result } = examinedIn(bench);
  expect([index, result.status, result.ids.every((id) => id < 4)]).toEqual([1, 'failed', true]);
});

test('the plot of an expectation is its metric from the start, with the tick that broke it', () => {
  const query = { metric: 'displacement', of: 'spears' };
  const bench = benchOf({ ...MARCH, duration: 70, expect: [{ ...query, atMost: 5, always: true }] });
  goTo(bench, 400);
  const { run, scenario } = bench.session;
  const [verdict] = run.results;
  const points = new MetricHistory(bench.session, scenario.expect[0]).points(verdict, Infinity);
  expect(points.length).toBeGreaterThan(50);
  expect(points.find(([, value]) => value > 5)[0]).toBe(verdict.tick);
  const truth = new ScenarioRun(scenario);
  for (const [tick, value] of points) {
    truth.until(({ sim }) => sim.tick === tick);
    expect(value).toBe(truth.measure(query));
  }
});

test('a trial gives the tick and the reason of the first failure, or of a refused command', () => {
  const scenario = { version: 1, ...MARCH, expect: [{ metric: 'moving', atMost: 0, at: 2 }] };
  expect(trial(scenario, 3)).toEqual({
    seed: 3,
    failure: { tick: 120, reason: expect.stringMatching(/^moving at most 0/) },
  });
  expect(trial({ ...scenario, commands: [] }, 3)).toEqual({ seed: 3 });
  const offTheMap = { time: 1, do: 'addBalls', at: [500, 500] };
  expect(trial({ ...scenario, commands: [offTheMap] }, 3).failure).toMatchObject({
    tick: 60,
    reason: /off the map/,
  });
});

test("the copied test runs, keeps the comments, and never runs the user's text as code", () => {
  const run = (bound, seeds) => {
    const text = JSON.stringify({
      version: 1,
      name: "it's `${a}`",
      ...MARCH,
      expect: [{ metric: 'Arrived', of: 'spears', atLeast: bound }],
    });
    const file = vitestText(
      SceneDocument.parse(`// Why\u2028 0; throw 'ran'; const other =\n${text} // End`),
      seeds,
    );
    const names = [];
    new Function('expect', 'test', file.replaceAll(/^import .*/gm, ''))(
      expect,
      (name, _, body) => (names.push(name), body()),
    );
    return [names, file.includes('// Why')];
  };
  expect(run(1, 2)).toEqual([["it's `${a}`"], true]);
  expect(() => run(2)).toThrow(/failed with seed 1/);
});
