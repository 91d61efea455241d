import type { Hasher } from '../../math/hash.ts';

/** Takes in whatever a driver may keep in its memory. An object that is met twice counts once. */
export function hashPlainData(hasher: Hasher, value: unknown, seen: Set<object> = new Set()): void {
  if (typeof value === 'number') hasher.number(Number.isNaN(value) ? Infinity : value);
  else if (typeof value !== 'object' || value === null) hasher.text(String(value));
  else if (!seen.has(value)) {
    seen.add(value);
    const items = Symbol.iterator in value ? (value as Iterable<unknown>) : Object.values(value);
    for (const item of items) hashPlainData(hasher, item, seen);
  }
}
