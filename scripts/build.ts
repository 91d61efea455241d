// Builds dist/. Name parts to build only those: `npm run build -- library cli`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build, type InlineConfig, type Rolldown } from 'vite';

/** Replaces dist/FOLDER with the code that the entries share, and puts the entries themselves in dist/. */
async function bundle(
  folder: string,
  input: Record<string, string>,
  output: Rolldown.OutputOptions,
  config: InlineConfig = {},
): Promise<void> {
  rmSync(`dist/${folder}`, { recursive: true, force: true });
  await build({
    ...config,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      ssr: true,
      target: 'es2023',
      emptyOutDir: false,
      rolldownOptions: { input, output, optimization: { inlineConst: { mode: 'all', pass: 3 } } },
      ...config.build,
    },
  });
}

const parts: Record<string, () => Promise<unknown>> = {
  // Packages stay outside, so that a game has one copy of Excalibur. Modules stay apart, because a bundler drops
  // a whole module that is not used, but must keep the schemas that an unused part of a used module builds.
  library() {
    const entries = {
      index: 'src/index.ts',
      excalibur: 'src/excalibur/index.ts',
      vitest: 'src/vitest/index.ts',
    };
    return bundle('library', entries, {
      // Constants go where they are used, which a game's own build does not do for them. Names stay, for stack traces.
      topLevelVar: false,
      minify: {
        compress: { target: 'es2023', keepNames: { function: true, class: true } },
        mangle: false,
        codegen: { removeWhitespace: false },
      },
      preserveModules: true,
      preserveModulesRoot: 'src',
      entryFileNames: ({ name }) => (name in entries ? '[name].js' : 'library/[name].js'),
    });
  },

  // Packages go inside, because finding and reading hundreds of modules takes longer than a small scenario does.
  async cli() {
    await bundle(
      'cli',
      { cli: 'src/cli/main.ts', 'sweep-worker': 'src/cli/sweep-worker.ts' },
      // With any other character, V8 would decode a whole chunk to two bytes for each.
      { chunkFileNames: 'cli/[name].js', charset: 'ascii' },
      {
        ssr: { noExternal: true, external: ['jiti', 'tinypool'] },
        resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
        build: { license: { fileName: 'cli/licenses.md' }, minify: true },
      },
    );
    chmodSync('dist/cli.js', 0o755);
  },

  async types() {
    rmSync('dist/types', { recursive: true, force: true });
    const tsc = ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'];
    const [status] = await once(spawn(process.execPath, tsc, { stdio: 'inherit' }), 'exit');
    if (status !== 0) throw new Error('The type declarations did not build');
  },

  async schema() {
    const { scenarioJsonSchema } = await import('../src/scenario/json-schema.ts');
    writeFileSync('dist/scenario.schema.json', `${JSON.stringify(scenarioJsonSchema())}\n`);
  },

  page: () => build({ logLevel: 'warn' }),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = wanted.find((name) => !(name in parts));
if (unknown) throw new Error(`No part is named ${unknown}; there are ${Object.keys(parts).join(', ')}`);
mkdirSync('dist', { recursive: true });
await Promise.all(wanted.map((name) => parts[name]()));
