import { InputError } from '../world/input-error.ts';

/** The keys of tracks, cars and their commands that hold points, lengths or speeds. */
const LENGTHS =
  /^(centre|left|right|width|sectors|from|to|at|distance|offset|spacing|speed|rect|polygon|by)$/;

function divided(value: unknown, by: number): unknown {
  if (typeof value === 'number') return value / by;
  return Array.isArray(value) ? value.map((item) => divided(item, by)) : value;
}

/** A track or a command whose points are pairs, from pixels to metres. A car's `spec` and `sensors` are left alone. */
export function inMetres<Data extends object>(data: Data, pixelsPerMetre: number): Data {
  const entries = Object.entries(data).map(([key, value]) => {
    if (key === 'patches' && Array.isArray(value))
      return [key, value.map((patch) => inMetres(Object(patch), pixelsPerMetre))];
    // One number of `sectors` is how many there are.
    const isLength = LENGTHS.test(key) && !(key === 'sectors' && typeof value === 'number');
    return [key, isLength ? divided(value, pixelsPerMetre) : value];
  });
  return Object.fromEntries(entries);
}

/** Runs `work`, and says what the figures mean in any refusal that has some. */
export function notingMetres<Result>(pixelsPerMetre: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || !/\d/.test(error.message)) throw error;
    throw new InputError(`${error.message} (any lengths are in metres of ${pixelsPerMetre} pixels)`);
  }
}
