const constants = new WeakSet<object>();

/** Promises that a value, and all inside it, never changes again. Copies share it, and it is hashed only once. */
export function constant<Value extends object>(value: Value): Value {
  constants.add(value);
  return value;
}

export function isConstant(value: object): boolean {
  return constants.has(value);
}

/** A deep copy. Unlike `structuredClone` it shares constants, and takes only the part of a buffer that a view shows. */
export function copyData<Value>(value: Value): Value {
  return copy(value, new Map()) as Value;
}

/** Users' drivers may keep maps, sets and cycles in their memory, so `copies` follows what has been met. */
function copy(value: unknown, copies: Map<object, unknown>): unknown {
  if (typeof value !== 'object' || value === null || constants.has(value)) return value;
  const known = copies.get(value);
  if (known) return known;
  const result = shallowCopy(value);
  copies.set(value, result);
  if (Array.isArray(result)) {
    for (let index = 0; index < result.length; index++)
      if (typeof result[index] === 'object') result[index] = copy(result[index], copies);
  } else if (value instanceof Map) {
    for (const [key, item] of value)
      (result as Map<unknown, unknown>).set(copy(key, copies), copy(item, copies));
  } else if (value instanceof Set) {
    for (const item of value) (result as Set<unknown>).add(copy(item, copies));
  } else if (!ArrayBuffer.isView(result)) {
    const fields = result as Record<string, unknown>;
    for (const key in fields) if (typeof fields[key] === 'object') fields[key] = copy(fields[key], copies);
  }
  return result;
}

function shallowCopy(value: object): object {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) return { ...value };
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return (value as unknown[]).slice();
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  return Object.assign(Object.create(prototype), value);
}
