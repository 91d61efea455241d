import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failureReport, ScenarioRun } from '../../src/index.ts';
import { querySchema } from '../../src/scenario/expectation-schema.ts';
import { deepestOverlaps } from '../../src/scenario/overlap.ts';
import { suggestExpectations } from '../../src/scenario/suggest.ts';
import { march, medley } from './samples.ts';

const resultOf = (expectation, scenario = march()) =>
  new ScenarioRun({ ...scenario, expect: [expectation] }).finish().results[0];

describe('timing', () => {
  // One unit that is put at x = 10 at 1 s, and back at x = 0 at 2 s. Commands follow the judging of their tick.
  const hop = {
    version: 1,
    duration: 3,
    units: [{ positions: [[0, 0]] }, { name: 'other', positions: [[0, 5]] }],
    commands: [
      { time: 1, do: 'teleport', units: 0, to: [10, 0] },
      { time: 2, do: 'teleport', units: 0, to: [0, 0] },
    ],
  };
  const away = { metric: 'displacement', of: 0, atLeast: 5 };
  const home = { metric: 'displacement', atMost: 5 };

  test.each([
    [{ ...away, by: 3 }, 'passed', 61],
    [{ ...away, by: 99 }, 'passed', 61],
    [{ ...away, by: 0.5 }, 'failed', 30],
    [{ ...away, by: 3, from: 2.5 }, 'failed', 180],
    [{ ...away, at: 1.5 }, 'passed', 90],
    [{ ...away, at: 2.5 }, 'failed', 150],
    [away, 'failed', 180],
    [home, 'passed', 180],
    [{ ...home, always: true }, 'failed', 61],
    [{ ...home, always: true, until: 1 }, 'passed', 60],
    [{ ...home, always: true, from: 2.1 }, 'passed', 180],
    [{ ...home, always: true, take: 'any' }, 'passed', 180],
    [{ ...home, always: true, take: 'mean' }, 'passed', 180],
    [{ ...home, always: true, take: 'sum' }, 'failed', 61],
  ])('%j is %s at tick %i', (expectation, status, tick) => {
    expect(resultOf(expectation, hop)).toMatchObject({ status, tick });
  });

  test('a failure gives the tick, the bodies, and the value against the bound', () => {
    const { description, message } = resultOf({ ...home, always: true }, hop);
    expect(description).toBe('displacement at most 5 always');
    expect(message).toBe('10 at tick 61 (1.02 s), expected at most 5; id 0');
  });

  test('an expectation that the end cuts short fails with that cause', () => {
    expect(resultOf({ ...home, always: true, from: 2.1, until: 120 }, hop)).toMatchObject({
      status: 'failed',
      tick: 180,
      message: expect.stringMatching(/^the run ends at 3 s, before 120 s; it held until then/),
    });
    expect(resultOf({ ...away, from: 2.1, by: 120 }, hop).message).toMatch(
      /^the run ends at 3 s, before 120 s; 0 at/,
    );
    expect(resultOf({ ...home, always: true, until: 120 }, hop).message).toMatch(/^10 at tick 61/);
    expect(resultOf({ ...home, always: true, from: 2.1, until: 3 }, hop).status).toBe('passed');
  });

  test('a failure says where the bodies were, and which events explain it', () => {
    const walled = march({ map: { size: [40, 20], obstacles: [{ rect: [15, 0, 25, 20] }] } });
    const run = new ScenarioRun({
      ...walled,
      expect: [{ metric: 'inside', region: { rect: [16, 0, 24, 20] }, atLeast: 1 }],
    }).finish();
    const [{ x, y }] = run.bodies(0);
    const [{ details }] = run.results;
    expect(details[0]).toContain(`id 0 (blue) was at (${+x.toFixed(2)}, ${+y.toFixed(2)})`);
    expect(details.join('\n')).toMatch(/"goalAdjusted" at [\d.]+ s for ids/);
  });

  test('commands that were never given are reported', () => {
    const stop = { do: 'stop', units: 0 };
    const commands = [
      { time: 3, ...stop },
      { time: 3.1, ...stop },
      { do: 'move', units: 0, to: [0.5, 0] },
      { when: { event: 'arrived', delay: 10 }, ...stop },
      { when: { event: 'blocked' }, ...stop },
    ];
    expect(new ScenarioRun({ ...hop, commands }).finish().unplayed).toEqual([
      'commands[1] (stop) was never given: it is due at 3.1 s, after the end at 3 s',
      expect.stringMatching(/^commands\[3].*after the end/),
      'commands[4] (stop) was never given: it was still waiting for "blocked"',
    ]);
  });

  test('nothing passes for want of anybody to measure', () => {
    const empty = { ...hop, commands: [{ do: 'kill', units: 'other' }] };
    for (const when of [{}, { by: 2 }, { always: true }])
      expect(resultOf({ ...home, of: 'other', ...when }, empty).status).toBe('failed');
  });

  test('a failure report shows the moment, with names kept as text', () => {
    const run = new ScenarioRun({ ...hop, expect: [{ ...home, always: true, name: '<b>&amp;' }] }).finish();
    const { svg, recording } = failureReport(run);
    expect(svg).toContain('&#60;b&#62;&#38;amp;: 10 at tick 61');
    expect(svg.match(/<circle[^>]*#d1001f/g)).toHaveLength(1);
    expect(recording.view.tick).toBe(61);
    expect(new ScenarioRun(recording).finish().results[0]).toMatchObject({ status: 'failed', tick: 61 });
  });
});

describe('each metric can pass and can fail', () => {
  const racing = {
    version: 1,
    duration: 40,
    track: { tiles: [0, 0, 0, 0, 0, 2, 0, 2, 2, 0, 0, 2, 0, 2, 2, 0] },
    cars: [{ name: 'fast' }, { name: 'parked', manual: true, grid: 6 }],
    race: { laps: 1 },
  };
  const driven = (car, drive, duration = 3) => ({
    ...racing,
    duration,
    race: { countdown: 0 },
    cars: [{ name: 'car', manual: true, distance: 4, ...car }],
    commands: [{ do: 'drive', car: 'car', ...drive }],
  });
  const throwing = (...others) =>
    march({ duration: 2, commands: [], balls: [{ at: [35, 10], velocity: [20, 0] }, ...others] });
  const head = {
    ...driven({}, { throttle: 1 }),
    cars: [
      { name: 'car', manual: true, distance: 2 },
      { manual: true, distance: 12 },
    ],
  };
  const start = { rect: [0, 0, 12, 20] };
  const hunt = march({
    units: [
      { name: 'blue', at: [8, 10] },
      { name: 'red', at: [20, 10], team: 1 },
    ],
    commands: [{ do: 'approach', units: 'blue', target: 'red', range: 1 }],
  });

  // A query, a bound that holds, a bound that does not, and a scenario.
  const cases = [
    [{ metric: 'inRange', of: 'blue', target: 'red', range: 1 }, { atLeast: 1 }, { atLeast: 1, at: 1 }, hunt],
    [{ metric: 'targetGap', of: 'blue', target: 'red' }, { atMost: 1 }, { atMost: 0.5 }, hunt],
    [{ metric: 'arrived' }, { atLeast: 1, by: 12 }, { atLeast: 0.1, by: 2 }],
    [{ metric: 'shapeDistance' }, { atMost: 0.5 }, { atMost: 0.5, at: 0.1 }],
    [{ metric: 'evenness' }, { atLeast: 0.5 }, { atMost: 0.5 }],
    [
      { metric: 'overlap' },
      { atMost: 1, always: true },
      { atMost: 0.01, always: true },
      throwing({ at: [38, 10] }),
    ],
    [{ metric: 'wallDepth' }, { atMost: 2 }, { atMost: 0.001, always: true }, throwing()],
    [{ metric: 'speed' }, { atMost: 3.6, always: true }, { atMost: 2, always: true }],
    [{ metric: 'speedRatio' }, { atMost: 1.05, always: true }, { atMost: 0.5, always: true }],
    [{ metric: 'moving' }, { atMost: 0 }, { atMost: 0, at: 2 }],
    [{ metric: 'inside', region: start }, { atLeast: 1, at: 0.1 }, { atLeast: 0.1 }],
    [
      { metric: 'count', region: { circle: [23, 10, 6] } },
      { atLeast: 6, atMost: 6 },
      { atLeast: 1, by: 1 },
    ],
    [{ metric: 'displacement' }, { atLeast: 12 }, { atLeast: 20 }],
    [{ metric: 'spread' }, { atMost: 4.5 }, { atMost: 3 }],
    [{ metric: 'cohesion' }, { atMost: 3.5 }, { atMost: 2 }],
    [
      { metric: 'events', event: 'arrived' },
      { atLeast: 1, atMost: 1 },
      { atLeast: 1, from: 11.5 },
    ],
    [{ metric: 'laps', of: 'fast' }, { atLeast: 1 }, { atLeast: 2 }, racing],
    [{ metric: 'bestLap' }, { atMost: 30, take: 'any' }, { atMost: 30 }, racing],
    [{ metric: 'lastLap', of: 'fast' }, { atMost: 30 }, { atMost: 1 }, racing],
    [{ metric: 'position', of: 'parked' }, { atLeast: 2 }, { atMost: 1 }, racing],
    [{ metric: 'progress', of: 'parked' }, { atMost: 0 }, { atLeast: 10 }, racing],
    [{ metric: 'finished' }, { atLeast: 0.5 }, { atLeast: 1 }, racing],
    [
      { metric: 'wrongWay' },
      { atMost: 0, at: 0.5 },
      { atMost: 0, always: true },
      driven({ distance: 28 }, { throttle: 1, reverse: true }, 5),
    ],
    [
      { metric: 'forwardSpeed' },
      { atMost: -1, at: 1 },
      { atLeast: 0, always: true },
      driven({}, { throttle: 1, reverse: true }),
    ],
    [{ metric: 'wallHits' }, { atMost: 0, at: 0.2 }, { atMost: 0 }, driven({}, { throttle: 1 }, 5)],
    [{ metric: 'carHits' }, { atMost: 0, at: 0.1 }, { atMost: 0 }, head],
    [
      { metric: 'yawRate' },
      { atMost: 10, always: true },
      { atMost: 0.1, always: true },
      driven({}, { throttle: 1, steer: -1 }),
    ],
    [
      { metric: 'slipAngle' },
      { atMost: 4, always: true },
      { atMost: 0.01, always: true },
      driven({ speed: 20 }, { steer: -1 }),
    ],
  ];

  test.each(cases)('%j', (query, holds, breaks, scenario = march()) => {
    const run = new ScenarioRun({
      ...scenario,
      expect: [holds, breaks].map((bound) => ({ ...query, ...bound })),
    });
    const { results } = run.finish();
    expect(
      results.map(({ status }) => status),
      results.map(({ message }) => message).join('\n'),
    ).toEqual(['passed', 'failed']);
    expect(run.passed).toBe(false);
  });

  test('and none is left out', () => {
    expect(cases.map(([{ metric }]) => metric).sort()).toEqual(querySchema.shape.metric.options.toSorted());
  });
});

test('overlap and wall depth come from positions, whatever the engine believes', () => {
  const map = { size: [40, 20], obstacles: [{ rect: [30, 0, 10, 20] }] };
  const run = new ScenarioRun(
    march({ map, units: [{ at: [5, 5] }, { at: [20, 5], radius: 1.5 }], commands: [] }),
  );
  const measureAt = (x, metric) => {
    run.sim.army.units.x[0] = x;
    return run.issue({ do: 'hold', units: 1 }).measure({ metric, of: 0 });
  };
  expect([17, 18.5, 20].map((x) => measureAt(x, 'overlap'))).toEqual([0, 0.25, 1]);
  expect([29, 29.75, 30.25, 35, -1].map((x) => measureAt(x, 'wallDepth'))).toEqual(
    [0, 0.5, 1.5, 2, 2].map((depth) => expect.closeTo(depth, 4)),
  );
  expect(measureAt(10, 'wallDepth')).toBe(0);
  run.issue({ do: 'addObstacle', rect: [8, 3, 4, 4] });
  expect(measureAt(10, 'wallDepth')).toBe(2);
});

test('overlaps agree with trying every pair', () => {
  const place = fc.integer({ min: -2000, max: 2000 }).map((value) => value / 100);
  const body = fc.record({ x: place, y: place, radius: fc.constantFrom(0.3, 0.5, 5) });
  fc.assert(
    fc.property(fc.array(body, { maxLength: 60, size: 'max' }), (list) => {
      const bodies = list.map((item, id) => ({ ...item, id, layer: 1 }));
      const depth = (a, b) => (a === b ? 0 : 1 - Math.hypot(a.x - b.x, a.y - b.y) / (a.radius + b.radius));
      const wanted = bodies.map((a) => expect.closeTo(Math.max(...bodies.map((b) => depth(a, b))), 9));
      expect(deepestOverlaps(bodies, bodies)).toEqual(wanted);
    }),
    { seed: 4 },
  );
});

test.each([0.5, 2.5, 8])('a play saved at %d s passes its suggested expectations', (time) => {
  const run = new ScenarioRun(medley()).advance(time).issue({ do: 'spawn', name: 'placed', at: [5, 25] });
  const suggested = suggestExpectations(run);
  expect(suggested.length).toBeGreaterThan(5);
  expect(new ScenarioRun({ ...run.recording(), expect: suggested }).finish().passed).toBe(true);
  const later = { ...run.recording(), expect: suggested, duration: time + 10 };
  expect(new ScenarioRun(later).finish().passed).toBe(false);
});
