import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { ScenarioRun } from '../../src/index.ts';
import { march, medley } from '../scenario/samples.ts';
import { workspace } from './echelon.ts';

const arrivingBy = (by, name) => march({ name, expect: [{ metric: 'arrived', of: 'blue', atLeast: 1, by }] });
const rowsOf = (text) => Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

test('prints one JSON value, with the hash that the library gives for that seed', async () => {
  const { status, stdout } = await workspace({ 'a.json': arrivingBy(12) }).echelon(
    'run',
    'a.json',
    '--json',
    '--seed',
    '-5',
  );
  const hash = new ScenarioRun(march(), { seed: -5 }).finish().sim.hash();
  expect(JSON.parse(stdout)).toMatchObject({ passed: true, ticks: 720, hash });
  expect(status).toBe(0);
});

test('reads a file saved as UTF-16 with Windows line endings', async () => {
  const text = JSON.stringify(march({ name: 'Marché', duration: 1 }), null, 1).replaceAll('\n', '\r\n');
  const { stdout } = await workspace({ 'a.json': Buffer.from(`\uFEFF${text}`, 'utf16le') }).echelon(
    'run',
    'a.json',
  );
  expect(stdout).toMatch(/^RAN +Marché/);
});

test('a run that checks nothing says so, and so does a command that is never given', async () => {
  const commands = [{ time: 5, do: 'stop', units: 'blue' }];
  const { echelon, read } = workspace({
    'a.json': march({ duration: 1, commands }),
    'b.json': arrivingBy(12),
  });
  const { status, stdout, stderr } = await echelon('run', '.', '--junit', 'out.xml');
  expect(stdout).toMatch(
    /^RAN +a: .*\n.*no expectations[^]*1 of 2 scenarios passed, and 1 had no expectations/,
  );
  expect(stderr).toContain(
    'a.json: commands[0] (stop) was never given: it is due at 5 s, after the end at 1 s',
  );
  expect(read('out.xml')).toContain('<skipped ');
  expect(status).toBe(0);
});

test('a failure runs the whole duration, exits with 1, and can leave its evidence', async () => {
  const { echelon, read } = workspace({ 'a.json': arrivingBy(1) });
  const { status, stdout } = await echelon('run', 'a.json', '--failures', 'out');
  expect(stdout).toMatch(/\n +id 0 \(blue\) was at \([\d.]+, [\d.]+\), moving at/);
  expect(stdout).toMatch(/FAIL a: 720 ticks[^]*0 at tick 60 \(1 s\), expected at least 1; ids 0, 1, 2/);
  expect(status).toBe(1);
  expect(read('out/a.svg')).toContain('at tick 60');
  expect(JSON.parse(read('out/a.recording.json')).view.tick).toBe(60);
  expect((await echelon('run', '.', '--failures', 'out')).stdout).toContain('0 of 1 scenarios passed');
});

test.each([
  [['nowhere.json'], 'nowhere.json: no such file'],
  [['cut.json'], 'cut.json: line 1, column 15'],
  [['name.json'], /name\.json: line \d+, column \d+: commands\[0\]\.units: no unit is named "red"/],
  [['maps/lost.json'], /map\.file: maps.lost\.map: no such file/],
  [['huge.json'], 'larger than the limit'],
  [['good.json', '--seed', 'x'], 'Expected a whole number'],
  [['good.json', '--trace-every', '0'], 'Expected a whole number'],
  [['good.json', '--trace', 'maps'], 'is a folder'],
  [['good.json', '--trace', './good.json'], 'already reads or writes that file'],
])('%j is bad input', async (args, message) => {
  const { echelon, folder } = workspace({
    'good.json': march(),
    'cut.json': '{"version": 1,',
    'huge.json': '',
    'name.json': march({ commands: [{ do: 'hold', units: 'red' }] }),
    'maps/lost.json': march({ map: { file: 'lost.map' } }),
  });
  truncateSync(join(folder, 'huge.json'), 2 ** 28);
  const { status, stdout, stderr } = await echelon('run', ...args, '--json');
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
});

test('a trace holds every body from tick 0, as the library has them', async () => {
  const scenario = medley();
  scenario.units.push({ name: '=1+1, "é"', at: [55, 3], facing: [0, -1] });
  const { echelon, read } = workspace({ 'a.json': scenario });
  await echelon('run', 'a.json', '--trace', 'a.csv', '--trace-every', '90');
  const run = new ScenarioRun(scenario);
  const wanted = [0, 1.5, 1.5, 1.5, 1.5].flatMap((time) =>
    run
      .advance(time)
      .bodies()
      .map(({ id, set, kind, x, y, heading, speed }) => ({
        tick: run.sim.tick,
        time: run.sim.time,
        id,
        group: set.replace(/^=/, "'="),
        kind,
        ...Object.fromEntries(
          Object.entries({ x, y, heading, speed }).map(([key, value]) => [key, expect.closeTo(value, 5)]),
        ),
      })),
  );
  expect(rowsOf(read('a.csv'))).toEqual(wanted);
});

test('Ctrl-C leaves the old file whole, and nothing else behind', async () => {
  const endless = march({
    duration: 86_400,
    commands: [{ do: 'patrol', units: 'blue', points: [[30, 10]] }],
  });
  const { echelon, read, folder } = workspace({ 'a.json': endless, 'a.csv': 'old' });
  const running = echelon('run', 'a.json', '--trace', 'a.csv');
  await vi.waitUntil(
    () => readdirSync(folder).some((name) => name.startsWith('.') && read(name).length > 1000),
    20_000,
  );
  running.child.kill('SIGINT');
  expect((await running).status).toBe(130);
  expect(read('a.csv')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.csv', 'a.json']);
});

test('a folder runs all its scenarios past a bad one, and reports them in JUnit', async () => {
  const { echelon, read } = workspace({
    'suite/bad.json': { duration: 1 },
    'suite/deeper/slow.json': arrivingBy(1, '<&x;>\u0007'),
    'suite/good.json': arrivingBy(12),
    'suite/track.json': [0, 0, 0, 0],
  });
  const { status, stdout } = await echelon('run', 'suite', '--junit', 'report.xml', '--json');
  expect(status).toBe(2);
  expect(JSON.parse(stdout).runs.map(({ passed }) => passed)).toEqual([false, false, true]);
  expect(read('report.xml')).toContain('<testsuites name="echelon" tests="3" failures="1" errors="1"');
  expect(read('report.xml')).toContain('name="&#60;&#38;x;&#62;\uFFFD"');
});

test('runs what it lists', async () => {
  const { echelon } = workspace();
  const [name] = (await echelon('list')).stdout.match(/^cars\/\S+/m);
  expect(await echelon('run', name)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^PASS/) });
});

test('a recording needs no other file, replays, and says where and why it may differ', async () => {
  const map = `type octile\nheight 20\nwidth 40\nmap\n${`${'.'.repeat(39)}@\n`.repeat(20)}`;
  const { echelon, read, write } = workspace({
    'in/a.json': march({ map: { file: 'a.map' } }),
    'in/a.map': map,
  });
  await echelon('run', 'in/a.json', '--record', 'take.json');
  write('in/a.map', '');
  expect(await echelon('replay', 'take.json')).toMatchObject({ status: 0, stderr: '' });

  const take = JSON.parse(read('take.json'));
  take.recording.engine = '0.0.1';
  take.commands.push({ time: 2, do: 'kill', units: 0 });
  write('take.json', take);
  expect(await echelon('replay', 'take.json')).toEqual({
    status: 1,
    stdout: 'The replay first differs at tick 121\n',
    stderr: expect.stringContaining('Recorded with Echelon 0.0.1'),
  });
});
