import { expect, test } from 'vitest';
import { createDice } from './dice.ts';
import { polygonAround } from './maps.ts';
import { lengthOf, Walks } from './walks.ts';
import { distanceTo, Walls } from './walls.ts';
import { areCutOff, haveWay, isCaged } from './ways.ts';

const [WEST, EAST] = [
  [5, 5],
  [35, 5],
];

function door(width, top = 20) {
  const obstacles = [{ rect: [19, 0, 2, top] }, { rect: [19, top + width, 2, 40] }];
  return { walls: Walls.of({ size: [40, 40], obstacles }), discs: [] };
}

const verdicts = (ground, radius, goal = EAST) => [
  ...haveWay(ground, radius, [WEST], goal),
  ...areCutOff(ground, radius, [WEST], goal, 0),
];

test('a door is a way only if the disc fits, and cuts off only if it does not, wherever it lies on the grid', () => {
  const { between, pick } = createDice(1, 0);
  for (let trial = 0; trial < 60; trial++) {
    const radius = pick([0.3, 0.5, 0.8, 1.2]);
    const spare = between(-Math.min(1, 2 * radius), 1);
    const [hasWay, isCutOff] = verdicts(door(2 * radius + spare, between(10, 30)), radius);
    if (spare < 0.2 * radius) expect(hasWay).toBe(false);
    if (spare > -0.2 * radius) expect(isCutOff).toBe(false);
    if (spare > 0.2 * radius + 0.35) expect(hasWay).toBe(true);
    if (spare < -0.2 * radius - 0.36) expect(isCutOff).toBe(true);
  }
});

test('a unit that stands in a door shuts it', () => {
  expect(verdicts(door(2), 0.5)).toEqual([true, false]);
  expect(verdicts({ ...door(2), discs: [[20, 21, 0.8]] }, 0.5)).toEqual([false, true]);
});

test('a goal in a wall or a crowd has a way to its side, and one inside a closed ring has none', () => {
  const { walls } = door(4);
  const block = Array.from({ length: 25 }, (_, at) => [
    27 + 1.5 * (at % 5),
    17 + 1.5 * Math.floor(at / 5),
    0.5,
  ]);
  const ring = polygonAround(30, 20, 5, 28, 0).map((place) => [...place, 0.5]);
  expect(verdicts({ walls, discs: [] }, 0.5, [20, 5])).toEqual([true, false]);
  expect(verdicts({ walls, discs: block }, 0.5, [30, 20])).toEqual([true, false]);
  expect(verdicts({ walls, discs: ring }, 0.5, [30, 20])).toEqual([false, true]);
});

test('a link serves the ground round a crowd on its end, but none behind a wall', () => {
  const { walls } = door(0);
  const crowd = polygonAround(10, 5, 1, 6, 0).map((place) => [...place, 0.5]);
  const from = (end, discs = []) => ({ walls, discs, rides: [{ from: end, to: [30, 5] }] });
  expect(verdicts(from([10, 5]), 0.5)).toEqual([true, false]);
  expect(verdicts(from([10, 5], crowd), 0.5)).toEqual([false, false]);
  expect(verdicts(from([22.25, 5]), 1.2)).toEqual([false, true]);
});

test('a block of units on the far end of a link does not cut riders off, but a roomy ring round it does', () => {
  const { walls } = door(0);
  const to = (places) => ({
    walls,
    discs: places.map((place) => [...place, 0.5]),
    rides: [{ from: [10, 5], to: [30, 25] }],
  });
  const block = Array.from({ length: 81 }, (_, at) => [26 + (at % 9), 21 + Math.floor(at / 9)]);
  expect(verdicts(to(block), 0.5)).toEqual([false, false]);
  expect(verdicts(to(polygonAround(30, 25, 5, 32, 0)), 0.5)).toEqual([false, true]);
});

test('one between a wall and two strangers is caged, and with either gone is not', () => {
  const { walls } = door(0);
  const strangers = [
    [1.9, 8.8, 0.8],
    [1.9, 11.2, 0.8],
  ];
  const among = (discs) => isCaged({ walls, discs }, [0.8, 10], 0.8);
  expect([strangers, [strangers[0]], [strangers[1]]].map(among)).toEqual([true, false, false]);
});

test('cells that touch at their corners are a wall', () => {
  const grid = Array.from({ length: 40 }, (_, y) => `${'.'.repeat(39 - y)}@${'.'.repeat(y)}`);
  expect(verdicts({ walls: Walls.of({ grid }), discs: [] }, 0.5, [35, 35])).toEqual([false, true]);
});

test('a way is as long as a taut string, and as narrow as its door', () => {
  const walks = new Walks(door(3), 0.5, EAST);
  const path = walks.path(WEST);
  expect(lengthOf(path) / (2 * Math.hypot(14, 15) + 2 + 0.5 * (Math.PI / 2))).toBeCloseTo(1, 1);
  expect(walks.narrowest(path).width).toBeCloseTo(3, 0);
  expect(lengthOf(walks.path([25, 29]))).toBeCloseTo(26, 1);
  expect(new Walks(door(0.5), 0.5, EAST).roughLength(WEST)).toBe(Infinity);
});

test('depth in a wall is exact', () => {
  const { between } = createDice(2, 0);
  const polygon = polygonAround(10, 10, 4, 5, 0.3);
  const walls = Walls.of({ size: [20, 20] }).with([polygon]);
  expect(distanceTo(polygon, 10, 10)).toBe(0);
  expect(walls.depthOf(0.4, 10, 0.5)).toBeCloseTo(0.2);
  for (let trial = 0; trial < 500; trial++) {
    const [x, y] = [between(4, 16), between(4, 16)];
    expect(walls.depthOf(x, y, 0.8)).toBeCloseTo(Math.max(0, 1 - distanceTo(polygon, x, y) / 0.8));
  }
});
