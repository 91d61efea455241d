import { expect, test } from 'vitest';
import { Simulation } from '../../../dist/index.js';
import { play } from './play/play.ts';
import { faultLines } from './play/report.ts';

// To look at one: npx tsx tests/sim/army/play/replay.ts SEED --seconds 40 --largest 100 --write game.json
test.each([1, 2, 3, 4])('in random play with seed %i, every order ends and every report is true', (seed) => {
  const game = play(Simulation, seed, { seconds: 40, largest: 100 });
  expect(faultLines(game)).toEqual([]);
  expect(game.timings.length).toBeGreaterThan(0);
});

test.each([1, 8])('so it is among surfaces, gates and links, with seed %i', (seed) => {
  const game = play(Simulation, seed, { seconds: 25, largest: 40, country: true });
  expect(faultLines(game)).toEqual([]);
  expect(game.orders.some(({ duties }) => duties.some(({ state }) => state === 'arrived'))).toBe(true);
});

test('so it is with vehicles, units that are not solid, tuning and facing', () => {
  const game = play(Simulation, 7, { seconds: 45, largest: 20, motley: true });
  expect(faultLines(game)).toEqual([]);
  expect(game.scenario.commands.some((command) => command.do === 'tuneUnits')).toBe(true);
});
