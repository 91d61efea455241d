import { parseJson } from '../formats/json.ts';
import { noFiles, type ReadFile } from '../formats/text.ts';
import { checkScenario } from './check.ts';
import { inlineFiles } from './inline.ts';
import { withLines } from './lines.ts';
import { respell } from './respell.ts';
import type { Scenario } from './schema.ts';

/** A scenario file's text as a checked scenario, with its map and track inside. Errors give the line. */
export function parseScenario(text: string, readFile: ReadFile = noFiles): Scenario {
  const data = parseJson(text);
  return withLines(text, () => checkScenario(inlineFiles(respell(data), readFile)));
}
