// Schemas use zod/mini, because a bundler can drop the parts of it that a game does not reach.
import * as z from 'zod/mini';

/** No coordinate, length or speed is larger. It keeps products of them exact enough for geometry. */
export const MAX_MAGNITUDE = 1e7;

export function number(least: number, most: number): z.ZodMiniNumber<number> {
  return z.number().check(z.gte(least), z.lte(most));
}

export function integer(least: number, most: number = Number.MAX_SAFE_INTEGER): z.ZodMiniNumberFormat {
  return z.int().check(z.gte(least), z.lte(most));
}

export function list<Item extends z.ZodMiniType>(
  item: Item,
  least: number,
  most?: number,
): z.ZodMiniArray<Item> {
  const atLeast = least > 0 ? [z.minLength(least)] : [];
  const atMost = most === undefined ? [] : [z.maxLength(most)];
  return z.array(item).check(...atLeast, ...atMost);
}

/** `about` is what an editor shows, through the published JSON Schema. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, about?: string): Schema {
  return about === undefined ? schema : schema.check(z.describe(about));
}

export function optional<Schema extends z.ZodMiniType>(
  schema: Schema,
  about?: string,
): z.ZodMiniOptional<Schema> {
  return described(z.optional(schema), about);
}

export function withDefault<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: z.util.NoUndefined<z.output<Schema>>,
  about?: string,
): z.ZodMiniDefault<Schema> {
  return described(z._default(schema, value), about);
}

export const coordinate = number(-MAX_MAGNITUDE, MAX_MAGNITUDE);
export const positive = z.number().check(z.positive(), z.lte(MAX_MAGNITUDE));
export const pair = z.readonly(z.tuple([coordinate, coordinate]));
export const label = z.string().check(z.minLength(1), z.maxLength(200));
/** Any 32 bits, signed or not. */
export const seed = integer(-0x80000000, 0xffffffff);

/** A body's id or name, or the name of a set. Ids are tried first, since long lists are of those and a miss is slow. */
export const reference = z.union([integer(0), label]);

/** One reference, or a list of `least` to `most` of them. */
export function selectionOf(about: string, least: number, most?: number) {
  return described(z.union([label, integer(0), list(reference, least, most)]), about);
}

/** Any quantity in a saved game. No play comes near this, and past it squares overflow. */
export const real = number(-1e15, 1e15);
