import { quote } from '../../sim/validate.ts';
import { InputError } from '../../world/input-error.ts';
import type { TiledProperties } from './schema.ts';

/** The value from the first of these lists that has it. As in Excalibur's plugin, a name may be in any case. */
export function propertyIn(lists: readonly TiledProperties[], name: string): unknown {
  for (const list of lists) {
    const pairs = Array.isArray(list)
      ? list.map((each) => [each.name, each.value] as const)
      : Object.entries(list ?? {});
    const pair = pairs.findLast(([key]) => key.toLowerCase() === name);
    if (pair) return pair[1];
  }
  return undefined;
}

export function surfaceIn(lists: readonly TiledProperties[]): string | undefined {
  for (const list of lists) {
    const value = propertyIn([list], 'surface') ?? '';
    if (typeof value !== 'string')
      throw new InputError(`the property "surface" must be a name, such as "mud", not ${quote(value)}`);
    if (value.trim() !== '') return value.trim();
  }
  return undefined;
}
