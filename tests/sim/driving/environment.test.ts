import { expect, test } from 'vitest';
import { RaceEnvironment } from '../../../src/index.ts';

test('a reset with the same seed repeats the episode, noise and all, and one without moves on', () => {
  const race = new RaceEnvironment({
    track: 'meadow',
    cars: [{ model: 'bicycle', manual: true, sensors: { noise: 'race' } }, { count: 2 }],
  });
  const episode = (seed) => [
    race.reset(seed),
    ...Array.from({ length: 20 }, () => race.step({ throttle: 1, wheel: 20 })),
  ];
  const first = episode(5);
  expect(episode()).not.toEqual(first);
  expect(episode(5)).toEqual(first);
});

test('rewards add up to the ground gained, and an episode is truncated or terminated as asked', () => {
  const play = (options) => {
    const race = new RaceEnvironment({ track: 'meadow' }, { ticksPerStep: 6, ...options });
    let gained = race.reset().info.progress;
    for (;;) {
      const result = race.step({ throttle: 7 });
      gained += result.reward;
      if (result.terminated || result.truncated) return { ...result, gained };
    }
  };
  const short = play({ seconds: 2 });
  expect(short).toMatchObject({ truncated: true, terminated: false, info: { tick: 120 } });
  expect(short.gained).toBeCloseTo(short.info.progress);
  expect(short.gained).toBeGreaterThan(10);
  expect(play({ seconds: 60, endOnHit: true })).toMatchObject({
    truncated: false,
    terminated: true,
    info: { wallHits: 1 },
  });
});

test('each agent drives its own car, and a bad step moves nothing', () => {
  const race = new RaceEnvironment({ track: 'meadow', cars: [{ count: 2, model: 'bicycle', manual: true }] });
  expect(() => race.step({})).toThrow(/reset/);
  race.resetAll();
  const hash = race.simulation.hash();
  expect(() => race.step({})).toThrow(/2 agents/);
  expect(() => race.stepAll([{ throttle: 1 }, { wheel: NaN }])).toThrow(/wheel/);
  expect(race.simulation.hash()).toBe(hash);
  const results = race.stepAll([{ throttle: 1 }, { throttle: 1, direction: 'reverse' }]);
  expect(results.map(({ observation }) => Math.sign(observation.speed))).toEqual([1, -1]);
});
