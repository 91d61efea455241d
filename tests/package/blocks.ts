import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

export const TUTORIAL = 'docs/tutorial.md';

/** A page's blocks of code. One whose first line is a comment with a file's name goes by that, and any other by its line. */
export function blocksIn(page) {
  const text = readFileSync(page, 'utf8');
  return [...text.matchAll(/^ *```(\w+)\r?\n([^]*?)^ *```/gm)].map(({ 1: language, 2: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    const extension = code.includes("from 'vitest'") ? 'test.ts' : language;
    const named = /^(?:\/\/|<!--) ([\w.]+\.(?:ts|html))\b/.exec(code)?.[1];
    return { language, code, file: named ?? `${basename(page, '.md')}-line-${line}.${extension}` };
  });
}
