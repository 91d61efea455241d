import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { execute, workspace } from '../cli/echelon.ts';
import { march } from '../scenario/samples.ts';

const CORE = `import { ScenarioRun, Simulation, type ScenarioInput } from 'echelon-sandbox';
const scenario: ScenarioInput = { version: 1, duration: 1, units: [{ count: 3, at: [0, 0] }] };
// @ts-expect-error A command's keys are checked, so the types have not decayed to any.
export const wrong = () => new Simulation().issue({ do: 'move', units: 0 });
console.log(new ScenarioRun(scenario).finish().sim.tick);`;
const GAME = `import { FormationSystem, Unit } from 'echelon-sandbox/excalibur';
import { Actor, Scene, System } from 'excalibur';
new Actor().addComponent(new Unit({ radius: 8, speed: 50 }));
console.log(new FormationSystem(new Scene()) instanceof System);`;

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await execute(program, args, {
    cwd,
    shell: process.platform === 'win32',
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout.trim();
}

/** The working tree without what is built, so that packing it cannot disturb the dist/ that other tests use. */
function copyOfSource() {
  const { folder } = workspace();
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    encoding: 'utf8',
  });
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(folder, file));
  return folder;
}

async function installAndUse(specifier) {
  const { folder, write } = workspace({
    'package.json': { type: 'module' },
    'a.json': march(),
    'core.ts': CORE,
    'game.ts': GAME,
  });
  await succeed(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', specifier);
  const echelon = ['exec', '--no', '--', 'echelon'];
  expect(await succeed(folder, 'npm', ...echelon, 'run', 'a.json')).toMatch(/^PASS/);
  const cli = join(folder, 'node_modules/echelon-sandbox/dist/cli.js');
  expect(await succeed(folder, 'node', cli, 'sweep', 'a.json', '--seeds', '2')).toContain('2/2');
  expect(await succeed(folder, 'node', cli, 'list')).toContain('gallery/');
  const [address] = await once(
    execute('node', [cli, 'open', 'a.json', '--port', '0'], { cwd: folder }).child.stdout,
    'data',
  );
  expect(await (await fetch(address)).text()).toContain('<script type="module"');

  for (const [module, moduleResolution, files] of [
    ['esnext', 'bundler', ['core.ts', 'game.ts']],
    ['nodenext', 'nodenext', ['core.ts']],
  ]) {
    write('tsconfig.json', {
      files,
      compilerOptions: {
        module,
        moduleResolution,
        strict: true,
        skipLibCheck: true,
        target: 'es2023',
        types: [],
      },
    });
    await succeed(folder, 'node', resolve('node_modules/typescript/bin/tsc'));
  }
  const strictly = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--target',
    'es2023',
    '--moduleResolution',
    'bundler',
    'core.ts',
    'game.ts',
  ];
  const { stdout } = await execute('node', [resolve('node_modules/typescript/bin/tsc'), ...strictly], {
    cwd: folder,
  });
  expect(
    stdout.split('\n').filter((line) => /^\S/.test(line) && !line.startsWith('node_modules/excalibur/')),
  ).toEqual([]);
  expect(await succeed(folder, 'node', 'core.js')).toBe('60');
  expect(await succeed(folder, 'node', 'game.js')).toBe('true');
  return folder;
}

test('installs from npm pack, and a game bundles one Excalibur and none of the page', async () => {
  const source = copyOfSource();
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction');
  const tarball = (await succeed(source, 'npm', 'pack', '--silent')).split('\n').at(-1);
  const root = await installAndUse(join(source, tarball));

  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: join(root, 'game.ts') } },
  });
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds);
  expect(modules.filter((id) => id.includes('node_modules/excalibur/'))).toHaveLength(1);
  expect(modules.filter((id) => /tweakpane|uplot|dist\/(page|cli)/.test(id))).toEqual([]);
}, 300_000);

test('installs from a git URL', async (context) => {
  context.skip(!process.env.CI, 'it installs every development package again; set CI=true to run it');
  const source = copyOfSource();
  await succeed(source, 'git', 'init', '-q');
  await succeed(source, 'git', 'add', '.');
  await succeed(
    source,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    'commit',
    '-qm',
    'copy',
  );
  await installAndUse(`git+${pathToFileURL(source)}`);
}, 300_000);
