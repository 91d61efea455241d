import { Entity } from 'excalibur';
import type { Pair, Vec2 } from '../math/vector.ts';

/** A `Vector`, anything else with `x` and `y`, or `[x, y]`. */
export type Point = Vec2 | Pair;

/** The same data, with a `Vector` allowed wherever it has an `[x, y]`. */
export type WithPoints<Data> = Data extends Pair
  ? Point
  : Data extends readonly unknown[]
    ? number extends Data['length']
      ? readonly WithPoints<Data[number]>[]
      : Data
    : Data extends object
      ? { [Key in keyof Data]: WithPoints<Data[Key]> }
      : Data;

/** No command nests deeper, and the schemas refuse what is left as it is. */
const DEEPEST = 8;

/** A copy in which each point is an `[x, y]`. */
export function withPairs(data: unknown, depth: number = 0): unknown {
  if (typeof data !== 'object' || data === null || data instanceof Entity || depth > DEEPEST) return data;
  if (Array.isArray(data)) return data.map((item) => withPairs(item, depth + 1));
  if ('x' in data && 'y' in data && depth > 0) return [data.x, data.y];
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withPairs(value, depth + 1)]));
}
