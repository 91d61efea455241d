import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashData } from '../../src/world/hash-data.ts';
import { constant, copyData } from '../../src/world/plain-data.ts';

test('the hash sees order, kind, nesting and the last bit', () => {
  const values = [
    [[1, 2], [2, 1], [1 + Number.EPSILON, 2], [[1], 2], [1, [2]], [1, 2, 0], [-1, -2], [], {}],
    [{ a: 1, b: 2 }, { a: 2, b: 1 }, { a: { b: 1 } }, { b: { a: 1 } }, { a: null }],
    [0, '', '\0', '0', false, null, undefined, NaN, Infinity],
    [new Int32Array(2), new Int32Array(3), Int32Array.of(0, 0, 1), Float64Array.of(-0), Float64Array.of(0)],
  ].flat();
  expect(new Set(values.map(hashData)).size).toBe(values.length);
});

test('any two bits of a column change the first digits, which are all that a recording keeps', () => {
  const checkpoints = [];
  for (let first = 0; first < 192; first++) {
    for (let second = 0; second < first; second++) {
      const column = Float64Array.of(1.5, 1.5, 1.5);
      for (const bit of [first, second]) new Uint8Array(column.buffer)[bit >> 3] ^= 1 << (bit & 7);
      if (!column.some(Number.isNaN)) checkpoints.push(hashData(column));
    }
  }
  expect(new Set(checkpoints).size).toBe(checkpoints.length);
  // By chance alone, 87% of so many would differ in four digits.
  expect(new Set(checkpoints.map((hash) => hash.slice(0, 4))).size / checkpoints.length).toBeGreaterThan(
    0.85,
  );
});

test('the hash ignores what JSON and processors change', () => {
  expect(hashData({ a: -0, b: [1], c: undefined })).toBe(hashData({ b: constant([1]), a: 0 }));
  const [arm, intel] = [0x7ff80000, 0xfff80000].map((top) => new Float64Array(Uint32Array.of(0, top).buffer));
  expect(hashData(arm)).toBe(hashData(intel));
});

test('a copy is equal, hashes alike, and shares only constants', () => {
  const anything = fc.anything({ withMap: true, withSet: true, withTypedArray: true });
  fc.assert(
    fc.property(anything, (value) => {
      expect(copyData(value)).toEqual(value);
      expect(hashData(copyData(value))).toBe(hashData(value));
    }),
    { seed: 1 },
  );
  const state = { plan: constant({ points: [1] }), members: [{ id: 1 }] };
  expect(copyData(state).plan).toBe(state.plan);
  expect(copyData(state).members[0]).not.toBe(state.members[0]);
});
