import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseTrack } from '../../../src/index.ts';
import { dataPath, testWithData } from '../../public-data.ts';
import { judge, PAIRINGS } from './trials.ts';

const touches = ({ sim, records }) =>
  records.reduce((sum, { contacts }) => sum + contacts, 0) +
  sim.race.cars.reduce((sum, { wallHits }) => sum + wallHits, 0);
const circuit = (name) => parseTrack(readFileSync(dataPath('circuits', 'tracks', `${name}.csv`), 'utf8'));

test('lidar cars queue through the bends of a full grid, and keep facing along the road', () => {
  const cars = Array.from({ length: 30 }, (_, index) => ({
    driver: 'lidar',
    model: PAIRINGS[index % 2].model,
  }));
  const race = judge({ track: 'pretzel', cars, race: { laps: 1 } }, 12);
  expect(touches(race)).toBeLessThanOrEqual(4);
  for (const { forwardX, forwardY, place } of race.sim.race.cars) {
    const road = race.sim.race.track.gates[place.cell];
    expect(forwardX * road.forwardX + forwardY * road.forwardY).toBeGreaterThan(0.5);
  }
  expect(Math.min(...race.sim.race.cars.map(({ speed }) => speed))).toBeGreaterThan(1);
});

test.each(PAIRINGS)('$driver does not swerve into a car alongside to miss a patch', (pairing) => {
  const track = { shipped: 'meadow', patches: [{ surface: 'ice', from: 120, to: 168, across: [0, 1] }] };
  for (const seed of [15, 24]) {
    const cars = [{ ...pairing, count: 10 }];
    expect(touches(judge({ seed, track, cars, race: { laps: 1 } }, 12))).toBe(0);
  }
});

test('arcade cars brake on ice for the bend that it covers', () => {
  const track = { shipped: 'quarry', patches: [{ surface: 'ice', from: 241, to: 289 }] };
  expect(touches(judge({ seed: 41, track, cars: [{ count: 10 }], race: { laps: 1 } }, 20))).toBe(0);
});

testWithData('flags keeps off the inside of a hairpin that narrows', () => {
  expect(touches(judge({ track: circuit('Norisring'), cars: [{ skill: 1 }], race: { laps: 1 } }, 25))).toBe(
    0,
  );
});

testWithData('a driver that leaves the inside open under braking still makes the bend', () => {
  const cars = [
    { count: 11, model: 'bicycle' },
    { model: 'bicycle', skill: 1, aggression: 1 },
  ];
  expect(touches(judge({ track: circuit('Zandvoort'), cars, race: { laps: 3 } }, 170))).toBe(0);
});
