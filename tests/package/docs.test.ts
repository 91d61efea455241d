import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { execute, workspace } from '../cli/echelon.ts';
import { blocksIn } from './blocks.ts';

const pages = ['.', 'docs'].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

function blocksOf(wanted) {
  const blocks = pages.flatMap(blocksIn).filter(({ language }) => language === wanted);
  expect(blocks.length).toBeGreaterThan(0);
  return Object.fromEntries(blocks.map(({ file, code }) => [file, code]));
}

test('every scenario in the docs passes', async () => {
  const { status, stdout, stderr } = await workspace(blocksOf('json')).echelon('run', '.');
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toContain(`of ${Object.keys(blocksOf('json')).length} scenarios passed`);
});

test('every program in the docs and examples type-checks, and runs against the built package', async () => {
  const blocks = blocksOf('ts');
  const programs = [
    // One that starts an engine needs a browser.
    ...Object.keys(blocks).filter(
      (name) => !name.endsWith('.test.ts') && !blocks[name].includes('new Engine('),
    ),
    'examples/custom-shape/main.ts',
  ];
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    target: 'es2023',
    module: 'esnext',
    moduleResolution: 'bundler',
    types: ['node'],
  };
  const { folder } = workspace({
    ...blocks,
    'package.json': { type: 'module' },
    'tsconfig.json': { compilerOptions },
    'vitest.config.js': `export default { test: { testTimeout: 60000, silent: true, isolate: false, maxWorkers: 1, server: { deps: { external: [/dist/] } } } };`,
    'programs.test.js': `import { test } from 'vitest';\n${programs.map((name) => `test('${name}', () => import('./${name}'));`).join('\n')}`,
  });
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/echelon-sandbox'), 'junction');
  for (const name of ['excalibur', 'vitest', '@types'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name), 'junction');

  for (const [tool, ...args] of [['typescript/bin/tsc'], ['vitest/vitest.mjs', 'run']]) {
    const { status, stdout, stderr } = await execute(
      process.execPath,
      [resolve('node_modules', tool), ...args],
      { cwd: folder },
    );
    expect.soft(status, stdout + stderr).toBe(0);
  }
});
