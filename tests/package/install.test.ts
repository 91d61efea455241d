import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { execute, workspace } from '../cli/echelon.ts';
import { march } from '../scenario/samples.ts';
import { blocksIn, TUTORIAL } from './blocks.ts';

const CORE = `import { ScenarioRun, Simulation, type ScenarioInput } from 'echelon-sandbox';
const scenario: ScenarioInput = { version: 1, duration: 1, units: [{ count: 3, at: [0, 0] }] };
// @ts-expect-error A command's keys are checked, so the types have not decayed to any.
export const wrong = () => new Simulation().issue({ do: 'move', units: 0 });
console.log(new ScenarioRun(scenario).finish().sim.tick);`;
const GAME = `import { FormationSystem, type RaceSystem, Unit } from 'echelon-sandbox/excalibur';
import { Actor, Scene, System, vec } from 'excalibur';
new Actor().addComponent(new Unit({ radius: 8, speed: 50 }));
export function play(formations: FormationSystem<Actor & { health: number }>, race: RaceSystem) {
  formations.events.on('arrived', ({ actors: [first] }) => {
    formations.issue({ do: 'patrol', units: first, points: [first.pos, [first.health, 0]] });
    formations.move(first, [0, 0], { shape: 'slots', points: [vec(0, 0)], facing: first.vel });
    // @ts-expect-error A point has two numbers.
    formations.issue({ do: 'knock', units: first, by: [1] });
  });
  race.events.on('position', ({ actor, previous }) => race.issue({ do: 'placeCar', car: actor, at: actor.pos, speed: previous }));
  race.events.on('raceEnd', ({ actors }) => actors[0].pos);
}
console.log(new FormationSystem(new Scene()) instanceof System);`;
const MATCHERS = `import 'echelon-sandbox/vitest';
import { expect } from 'vitest';
expect('door').not.toPassScenario({ seeds: [1] });
expect('door').toMeet({ metric: 'arrived', atLeast: 1 });
// @ts-expect-error There is no such metric.
expect('door').toMeet({ metric: 'arrive', atLeast: 1 });`;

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

/** The links in a folder's Markdown that lead to no file in it, or to no heading. */
function deadLinks(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((name) =>
    /^(?!dist|node_modules).*\.md$/.test(name),
  );
  const anchorsIn = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  expect(pages).toContain('README.md');
  return pages.flatMap((page) =>
    [...readFileSync(join(folder, page), 'utf8').matchAll(/]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, path, anchor]) => {
        const file = path ? join(folder, dirname(page), path) : join(folder, page);
        return existsSync(file) && (!anchor || anchorsIn(file).includes(anchor)) ? [] : `${page}: ${link}`;
      },
    ),
  );
}

/** The first line of each error, with the declarations of packages checked too. */
async function strictErrors(cwd, ...files) {
  const options = '--ignoreConfig --noEmit --strict --target es2023 --moduleResolution bundler'.split(' ');
  const { stdout } = await execute(
    'node',
    [resolve('node_modules/typescript/bin/tsc'), ...options, ...files],
    { cwd },
  );
  return stdout.split('\n').filter((line) => /^\S/.test(line));
}

async function installAndUse(specifier) {
  const { folder, write } = workspace({
    'package.json': { type: 'module' },
    'a.json': march(),
    'core.ts': CORE,
    'game.ts': GAME,
    'matchers.ts': MATCHERS,
  });
  await succeed(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', specifier);
  const echelon = ['exec', '--no', '--', 'echelon'];
  expect(await succeed(folder, 'npm', ...echelon, 'run', 'a.json')).toMatch(/^RAN/);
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
  const errors = await strictErrors(folder, 'core.ts', 'game.ts');
  expect(errors.filter((line) => !line.startsWith('node_modules/excalibur/'))).toEqual([]);
  expect(await succeed(folder, 'node', 'core.js')).toBe('60');
  expect(await succeed(folder, 'node', 'game.js')).toBe('true');
  return folder;
}

test('installs from npm pack, and a game bundles one Excalibur and none of the page', async () => {
  const source = copyOfSource();
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction');
  const tarball = (await succeed(source, 'npm', 'pack', '--silent')).split('\n').at(-1);
  const root = await installAndUse(join(source, tarball));

  expect(deadLinks(join(root, 'node_modules/echelon-sandbox'))).toEqual([]);

  const tutorial = blocksIn(TUTORIAL);
  expect(tutorial[0].code).toContain(`/${tarball} `);
  for (const { file, code } of tutorial) writeFileSync(join(root, file), code);
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: [join(root, 'game.ts'), join(root, 'index.html')] } },
  });
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds);
  expect(modules.filter((id) => id.includes('node_modules/excalibur/'))).toHaveLength(1);
  expect(modules.filter((id) => id.endsWith('/skirmish.ts'))).toHaveLength(1);
  expect(modules.filter((id) => /uplot|dist\/(page|cli)/.test(id))).toEqual([]);

  // The oldest and the newest in the peer range. The docs' tests use the one between.
  for (const version of ['3.2.0', '5']) {
    await succeed(
      root,
      'npm',
      'install',
      '--prefer-offline',
      '--no-audit',
      '--no-fund',
      '--ignore-scripts',
      `vitest@${version}`,
    );
    expect(
      (await strictErrors(root, 'matchers.ts')).filter((line) => /^matchers|echelon-sandbox/.test(line)),
    ).toEqual([]);
  }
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
