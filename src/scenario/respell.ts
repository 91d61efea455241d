import * as z from 'zod/mini';
import { scenarioSchema } from './schema.ts';

const fold = (key: string, word: string): string => `${key}:${word.trim().toLowerCase()}`;

/** A surface may have any name, but tyres know these. */
const TYRE_SURFACES = ['dirt', 'ice'];

/** The format's fixed words, such as `move` and `line`, by their keys and their lower-case forms. */
function collectWords(schema: z.core.$ZodType, words: Map<string, string>): Map<string, string> {
  if (schema instanceof z.ZodMiniObject) {
    for (const [key, field] of Object.entries(schema.shape)) {
      for (const word of field._zod.values ?? [])
        if (typeof word === 'string') words.set(fold(key, word), word);
      collectWords(field, words);
    }
  } else if (schema instanceof z.core.$ZodUnion)
    schema._zod.def.options.forEach((option) => collectWords(option, words));
  else if (schema instanceof z.ZodMiniArray) collectWords(schema.def.element, words);
  else if ('innerType' in schema._zod.def) collectWords(schema._zod.def.innerType as z.core.$ZodType, words);
  return words;
}

function forEachField(data: unknown, visit: (fields: Record<string, unknown>, key: string) => void): void {
  if (typeof data !== 'object' || data === null) return;
  if (Array.isArray(data)) return data.forEach((item) => forEachField(item, visit));
  const fields = data as Record<string, unknown>;
  for (const key in fields) {
    visit(fields, key);
    forEachField(fields[key], visit);
  }
}

/** Mends the letter case and stray spaces of fixed words, in place. Keys and users' own names stay as they are. */
export function respell(data: unknown): unknown {
  const words = collectWords(
    scenarioSchema,
    new Map(TYRE_SURFACES.map((word) => [fold('surface', word), word])),
  );
  // A surface that is given a factor is the user's own, and would lose the factor under another name.
  const own = new Set<string>();
  forEachField(data, (fields, key) => {
    if (key === 'surfaces') for (const surface in Object(fields[key])) own.add(surface);
  });
  forEachField(data, (fields, key) => {
    const value = fields[key];
    if (typeof value === 'string' && !(key === 'surface' && own.has(value)))
      fields[key] = words.get(fold(key, value)) ?? value;
  });
  return data;
}
