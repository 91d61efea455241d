import { parseJson } from '../../formats/json.ts';
import type { SceneDocument } from '../session/document.ts';
import { rewriteJson } from '../session/json-text.ts';

/** Vitest's own limit of 5 s is too short for a large scene. */
const TIMEOUT_MS = 600_000;

/** A test file that holds the document, comments and all. With `seeds`, it runs on so many. */
export function vitestText({ text, source, scenario }: SceneDocument, seeds?: number): string {
  // A file may have "Move" for "move", but data may not.
  const respelt = rewriteJson(text, parseJson(text), source);
  // JSON with comments is JavaScript, except that these two would end a comment and let its text run as code.
  const literal = respelt.trim().replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
  const options = seeds ? `{ seeds: Array.from({ length: ${seeds} }, (_, index) => index + 1) }` : '';
  return `import 'echelon-sandbox/vitest';
import { expect, test } from 'vitest';

const scenario = ${literal}${literal.endsWith('\n}') ? ';' : ''}

test(${JSON.stringify(scenario.name ?? 'the scenario passes')}, { timeout: ${TIMEOUT_MS} }, () => {
  expect(scenario).toPassScenario(${options});
});
`;
}
