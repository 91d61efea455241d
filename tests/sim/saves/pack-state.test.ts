import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packState, unpackState } from '../../../src/sim/pack-state.ts';
import { constant, isConstant } from '../../../src/world/plain-data.ts';

test('lists and columns of any numbers come back to the bit, in runs or not', () => {
  const value = fc.oneof(fc.double(), fc.integer(), fc.constantFrom(0, -0, NaN, Infinity, 2 ** 31));
  fc.assert(
    fc.property(fc.array(fc.tuple(value, fc.nat(30))), (runs) => {
      const list = runs.flatMap(([item, count]) => Array(count).fill(item));
      const state = [
        list,
        [...list, undefined],
        ...[Float64Array, Float32Array, Int32Array, Uint8Array].map((Type) => new Type(list)),
      ];
      expect(unpackState(packState(state))).toStrictEqual(state);
    }),
    { seed: 1 },
  );
});

test('what was shared is shared, and what was constant is constant', () => {
  const [list, plan] = [Array(40).fill(1), constant({ length: 1 })];
  const [first, second, onePlan, otherPlan] = unpackState(packState([list, list, plan, plan]));
  expect([first === second, onePlan === otherPlan, isConstant(onePlan), isConstant(first)]).toEqual([
    true,
    true,
    true,
    false,
  ]);
});
