import * as z from 'zod';
import { parseJson, placeInJson } from '../formats/json.ts';
import { parseMovingAiMap } from '../formats/map.ts';
import { parseTrack } from '../formats/track.ts';
import { DataError, validate } from '../sim/validate.ts';
import { InputError, within } from '../world/input-error.ts';
import { checkScenario } from './check.ts';
import { respell } from './respell.ts';
import type { Scenario } from './schema.ts';

/** Gives the text of a file that a scenario refers to, or throws an `InputError`. */
export type ReadFile = (path: string) => string;

export const filePath = z.string().min(1).max(4096).describe('Absolute, or relative to the scenario');

const PARSERS = { map: parseMovingAiMap, track: parseTrack };

const noFiles: ReadFile = (path) => {
  throw new InputError(`${path}: there is no way to read other files here`);
};

/** Replaces `{ "file": ... }` with what the file holds. Keys beside `file` are added to that. */
function inlineFiles(data: unknown, readFile: ReadFile): unknown {
  let inlined = data as Record<string, unknown> | null;
  for (const [key, parse] of Object.entries(PARSERS)) {
    const { file, ...rest } = Object(inlined?.[key]);
    if (file === undefined) continue;
    try {
      const path = validate(filePath, file);
      const text = readFile(path);
      inlined = { ...inlined, [key]: { ...within<object>(path, () => parse(text)), ...rest } };
    } catch (error) {
      throw error instanceof InputError ? new DataError([key, 'file'], error.message) : error;
    }
  }
  return inlined;
}

/** A scenario file's text as a checked scenario, with its map and track inside. Errors give the line. */
export function parseScenario(text: string, readFile: ReadFile = noFiles): Scenario {
  const data = parseJson(text);
  return withLines(text, () => checkScenario(inlineFiles(respell(data), readFile)));
}

/** Runs `work`, and adds the line in `text` to any error that it raises about a place in that scenario. */
export function withLines<Result>(text: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof DataError
      ? new InputError(`${placeInJson(text, error.path)}: ${error.message}`)
      : error;
  }
}
