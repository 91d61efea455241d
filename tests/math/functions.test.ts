import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp, log, pow } from '../../src/math/exponential.ts';
import { createRandom, nextFloat } from '../../src/math/random.ts';
import { distanceToSegment, rayToSegment } from '../../src/math/segment.ts';
import { atan2, cos, sin, turnToward, wrapAngle } from '../../src/math/trig.ts';

const spread = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 1e9 })).map((n) => low + ((high - low) * n) / 1e9);
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 500 });

test('trigonometry agrees with the native functions', () => {
  holds(spread(-100, 100), spread(-100, 100), (a, b) => {
    expect(sin(a)).toBeCloseTo(Math.sin(a), 14);
    expect(cos(a)).toBeCloseTo(Math.cos(a), 14);
    expect(atan2(a, b)).toBeCloseTo(Math.atan2(a, b), 14);
    expect(Math.abs(wrapAngle(a))).toBeLessThanOrEqual(Math.PI);
    expect(Math.sin(wrapAngle(a))).toBeCloseTo(Math.sin(a), 12);
  });
});

test('exponentials agree with the native functions', () => {
  holds(spread(-30, 30), spread(0.001, 50), (x, base) => {
    expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 13);
    expect(log(base)).toBeCloseTo(Math.log(base), 14);
    expect(pow(base, x) / base ** x).toBeCloseTo(1, 12);
  });
});

test('a turn goes the short way and stops on its target', () => {
  expect(turnToward(3, -3, 0.1)).toBeCloseTo(3.1);
  expect(turnToward(3, -3, 1)).toBe(-3);
});

test('a ray aimed at a point of a segment meets it there', () => {
  holds(spread(1, 9), spread(-9, 9), spread(0.01, 0.99), (x, y, share) => {
    const wall = { ax: 0, ay: -5, bx: -1, by: 5 };
    const [hitX, hitY] = [-share, -5 + 10 * share];
    expect(rayToSegment(wall, x, y, hitX - x, hitY - y)).toBeCloseTo(1, 9);
    expect(rayToSegment(wall, x, y, x - hitX, y - hitY)).toBe(Infinity);
    expect(distanceToSegment(wall, hitX, hitY)).toBeCloseTo(0, 9);
  });
});

test('random numbers repeat for a seed, differ by stream, and have the right spread', () => {
  expect(nextFloat(createRandom(0))).toBe(nextFloat(createRandom(0)));
  expect(nextFloat(createRandom(0, 1))).not.toBe(nextFloat(createRandom(0)));
  const random = createRandom(7);
  const tenths = new Array(10).fill(0);
  for (let drawn = 0; drawn < 20_000; drawn++) tenths[Math.floor(10 * nextFloat(random))]++;
  expect(tenths.filter((count) => Math.abs(count - 2000) < 150)).toHaveLength(10);
});
