import fc from 'fast-check';
import { InputError } from '../src/index.ts';

/** Seeded, so that a run always tries the same inputs. `FUZZ=20` tries twenty times as many. */
export const runs = (count) => ({ seed: 3, numRuns: count * Number(process.env.FUZZ ?? 1) });

const ODD = [undefined, null, 0, -1, 0.5, 1000, 1e300, NaN, '', 'blue', true, [], [0, 0], {}];

const placesIn = (value, path = []) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...placesIn(inner, [...path, key])])
    : [];

/** A path into the data, and an odd value to put there. */
export const oddEdit = (data) => fc.tuple(fc.constantFrom(...placesIn(data)), fc.constantFrom(...ODD));

export function edited(data, [path, value]) {
  const copy = structuredClone(data);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = structuredClone(value);
  return copy;
}

/** Checks that `use` either works or refuses its input as bad, and returns the share of inputs for which it worked. */
export function shareAccepted(inputs, count, use) {
  let accepted = 0;
  const check = (input) => {
    try {
      use(input);
      accepted++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  fc.assert(fc.property(inputs, check), runs(count));
  return accepted / runs(count).numRuns;
}
