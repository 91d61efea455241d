import * as z from 'zod/mini';
import { parseMapFile } from '../formats/map-file.ts';
import type { ReadFile } from '../formats/text.ts';
import { parseTrack } from '../formats/track.ts';
import { described } from '../sim/fields.ts';
import { DataError, validate } from '../sim/validate.ts';
import { InputError, within } from '../world/input-error.ts';

export const filePath = described(
  z.string().check(z.minLength(1), z.maxLength(4096)),
  'Absolute, or relative to the scenario',
);

type Parser = (path: string, text: string, readFile: ReadFile, extra: object) => object;

const PARSERS: Record<string, Parser> = {
  map: parseMapFile,
  track: (path, text, _readFile, extra) => ({ ...within(path, () => parseTrack(text)), ...extra }),
};

/** Replaces `{ "file": ... }` with what the file holds. Keys beside `file` are added to that. */
export function inlineFiles(data: unknown, readFile: ReadFile): unknown {
  let inlined = data as Record<string, unknown> | null;
  for (const [key, parse] of Object.entries(PARSERS)) {
    const { file, ...rest } = Object(inlined?.[key]);
    if (file === undefined) continue;
    try {
      const path = validate(filePath, file);
      inlined = { ...inlined, [key]: parse(path, readFile(path), readFile, rest) };
    } catch (error) {
      const isPlaced = error instanceof DataError && error.path[0] === key;
      throw error instanceof InputError && !isPlaced ? new DataError([key, 'file'], error.message) : error;
    }
  }
  return inlined;
}
