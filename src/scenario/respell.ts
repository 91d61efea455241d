import * as z from 'zod';
import { scenarioSchema } from './schema.ts';

const fold = (key: string, word: string): string => `${key}:${word.trim().toLowerCase()}`;

/** The format's fixed words, such as `move` and `line`, by their keys and their lower-case forms. */
function collectWords(schema: z.core.$ZodType, words: Map<string, string>): Map<string, string> {
  if (schema instanceof z.ZodObject) {
    for (const [key, field] of Object.entries<z.ZodType>(schema.shape)) {
      for (const word of field._zod.values ?? [])
        if (typeof word === 'string') words.set(fold(key, word), word);
      collectWords(field, words);
    }
  } else if (schema instanceof z.ZodUnion) schema.options.forEach((option) => collectWords(option, words));
  else if ('unwrap' in schema) collectWords((schema as z.ZodOptional).unwrap(), words);
  return words;
}

/** Mends the letter case and stray spaces of fixed words, in place. Keys and users' own names stay as they are. */
export function respell(
  data: unknown,
  words: Map<string, string> = collectWords(scenarioSchema, new Map()),
): unknown {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) for (const item of data) respell(item, words);
  else {
    const fields = data as Record<string, unknown>;
    for (const key in fields) {
      const value = fields[key];
      fields[key] =
        typeof value === 'string' ? (words.get(fold(key, value)) ?? value) : respell(value, words);
    }
  }
  return data;
}
