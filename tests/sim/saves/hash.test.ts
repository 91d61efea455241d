import { expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';

const SETUP = {
  map: { size: [60, 40], obstacles: [{ name: 'rock', rect: [30, 30, 2, 2] }] },
  units: [{ name: 'blue', count: 4, at: [10, 10] }],
  cars: [{ name: 'car', at: [40, 20] }],
  balls: [{ name: 'ball', positions: [[50, 5]] }],
};
const move = (changes) => ({ do: 'move', units: 'blue', to: [20, 10], ...changes });
const withUnits = (changes) => ({ units: [{ ...SETUP.units[0], ...changes }] });

function hashOf([changes, ...commands]) {
  const sim = new Simulation({ ...SETUP, ...changes });
  for (const command of commands) sim.issue(command);
  return sim.hash();
}

const GAMES = [
  [{}],
  [{ seed: 2 }],
  [{ tickRate: 50 }],
  [{ map: { ...SETUP.map, size: [61, 40] } }],
  [{ race: { countdown: 3 } }],
  ...[{ team: 1 }, { speed: 4 }, { role: 'heavy' }, { name: 'red' }].map((changes) => [withUnits(changes)]),
  [{}, move()],
  [{}, move({ to: [20, 11] })],
  [{}, move({ pace: 'rush' })],
  [{}, move({ formation: { shape: 'circle' } })],
  [{}, move(), move({ queue: true, to: [5, 5] })],
  [{}, move(), move({ queue: true, to: [5, 6] })],
  [{}, { do: 'hold', units: 'blue' }],
  [{}, { do: 'knock', units: 0, by: [1, 0] }],
  [{}, { do: 'setSteering', weights: { separation: 3 } }],
  [{}, { do: 'moveObstacle', name: 'rock', by: [1, 0] }],
  [{}, { do: 'addObstacle', name: 'a', rect: [1, 1, 1, 1] }],
  [{}, { do: 'addObstacle', name: 'b', rect: [1, 1, 1, 1] }],
  [{}, { do: 'setDriver', car: 'car', skill: 0.1 }],
  [{}, { do: 'aimLidar', car: 'car', aim: { front: 5 } }],
  [{}, { do: 'setRace', walls: 'stop' }],
  [{}, { do: 'tuneBalls', physics: { drag: 1 } }],
  [{}, { do: 'mouseBall', to: [1, 1] }],
];

test('games that differ in anything hash differently before a body has moved, and the same ones alike', () => {
  const hashes = GAMES.map(hashOf);
  expect(GAMES.filter((_, index) => hashes.indexOf(hashes[index]) !== index)).toEqual([]);
  expect(GAMES.map(hashOf)).toEqual(hashes);
});

test('peers agree although one has heard of a later command sooner', () => {
  const [early, late] = [new Simulation(SETUP), new Simulation(SETUP)];
  const later = [{ tick: 3, command: move() }];
  early.schedule(later);
  for (let tick = 0; tick < 6; tick++) {
    if (tick === 2) late.schedule(later);
    for (const sim of [early, late]) sim.step();
    expect(early.hash()).toBe(late.hash());
  }
});
