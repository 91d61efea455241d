import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

// A folder imports from itself and from earlier rows only.
const ROWS = [
  ['math'],
  ['world'],
  ['vehicles'],
  ['ai/navigation', 'ai/steering'],
  ['ai/formation', 'ai/racing'],
  ['sim'],
  ['formats'],
  ['scenario'],
  ['excalibur', 'api'],
  ['ui', 'cli', 'index.ts'],
  ['vitest'],
];
const folderOf = (file) => ROWS.flat().find((folder) => `${file}/`.startsWith(`${folder}/`));
const rowOf = (file) => ROWS.findIndex((row) => row.includes(folderOf(file)));

const sources = readdirSync('src', { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts'))
  .map((file) => {
    const code = readFileSync(`src/${file}`, 'utf8').replaceAll(/\/\*[^]*?\*\/|\/\/.*/g, '');
    const imports = [...code.matchAll(/(?:from |import\(?\s?)'([^']+)'/g)].map((match) => match[1]);
    return { file, code, imports };
  });

test('folders import only from the rows above them', () => {
  const faults = sources.flatMap(({ file, imports }) =>
    imports
      .filter((name) => name.startsWith('.') && name.endsWith('.ts'))
      .map((name) => posix.join(posix.dirname(file), name))
      .filter((target) => folderOf(target) !== folderOf(file) && rowOf(target) >= rowOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(sources.filter(({ file }) => rowOf(file) < 0).map(({ file }) => file)).toEqual([]);
  expect(faults).toEqual([]);
});

test('only the command line and the test matchers use Node', () => {
  const users = sources.filter(({ imports }) => imports.some((name) => name.startsWith('node:')));
  expect(users.map(({ file }) => file).filter((file) => !/^(cli|vitest)\//.test(file))).toEqual([]);
});

test('the engine never uses the power operator, which engines round differently', () => {
  const engine = sources.filter(({ file }) => rowOf(file) <= rowOf('scenario'));
  expect(engine.filter(({ code }) => / \*\*=? /.test(code)).map(({ file }) => file)).toEqual([]);
});
