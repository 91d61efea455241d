import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { clear, createStore, get, keys, setMany } from 'idb-keyval';
import { beforeEach, expect, test, vi } from 'vitest';
import { parseScenario } from '../../src/index.ts';
import { Autosave } from '../../src/ui/files/autosave.ts';
import { migrateWork } from '../../src/ui/files/earlier-work.ts';
import { unpackLink } from '../../src/ui/files/link.ts';
import { sessionFromFiles } from '../../src/ui/files/read.ts';
import { forgetWork, listWork, readWork } from '../../src/ui/files/saved-work.ts';
import { benchOf, goTo } from './bench-of.ts';

const FIELD = { name: 'Field', map: { size: [80, 50] }, units: [{ name: 'blue', count: 4, at: [10, 10] }] };
const store = createStore('echelon', 'work');
const stored = (name) => readFileSync(`tests/ui/stored/0.1.0/${name}`, 'utf8');

beforeEach(() => clear(store));

function tabOn(bench, claim) {
  const tab = { bench, autosave: new Autosave(bench, (id) => (tab.id = id)), id: claim?.id };
  tab.autosave.begin(claim, true);
  return tab;
}

async function openTab(id) {
  const { document, claim, ...work } = await readWork(id);
  const bench = benchOf(document.text, work);
  bench.session.travel(Infinity);
  return tabOn(bench, claim);
}

function draw({ bench, autosave }, name) {
  bench.issue({ do: 'addObstacle', name, rect: [60, 2, 2, 4] });
  return autosave.flush();
}

/** The walls of each piece of work. */
async function versions() {
  const documents = await Promise.all(
    (await listWork()).map(async ({ id }) => (await readWork(id)).document),
  );
  return documents.map(({ scenario }) => scenario.map.obstacles.map(({ name }) => name).join('')).sort();
}

test('a scene is kept once it is changed, with its pause, control groups, undo, redo and draft', async () => {
  const first = tabOn(benchOf(FIELD));
  await first.autosave.flush();
  expect(await listWork()).toEqual([]);
  for (const name of 'abc') await draw(first, name);
  first.bench.undo();
  goTo(first.bench, 40);
  first.bench.pace.paused = true;
  first.bench.controlGroups.set(3, [1, 2]);
  first.bench.type('{ half');
  await first.autosave.flush();

  const { bench } = await openTab(first.id);
  expect([bench.sim.tick, bench.pace.paused, bench.controlGroups.get(3)]).toEqual([40, true, [1, 2]]);
  expect(bench.draft.text).toBe('{ half');
  const walls = ['redo', 'undo', 'undo', 'undo'].map(
    (step) => (bench[step](), bench.sim.ground.terrain.obstacles.length),
  );
  expect(walls).toEqual([3, 2, 1, 0]);
});

test('a tab never writes over what another has changed', async () => {
  const first = tabOn(benchOf(FIELD));
  await draw(first, 'a');
  const second = await openTab(first.id);
  await first.autosave.flush();
  await draw(second, 'b');
  expect(await versions()).toEqual(['ab']);
  await first.autosave.flush();
  expect([await versions(), first.bench.notice.text]).toEqual([
    ['a', 'ab'],
    expect.stringMatching(/Another tab/),
  ]);
  await Promise.all([draw(first, 'c'), draw(second, 'd'), draw(first, 'e')]);
  expect(await versions()).toEqual(['abd', 'ace']);
});

test('a tab that is reloaded while it writes its copy stores the copy afterwards', async () => {
  const first = tabOn(benchOf(FIELD));
  await draw(first, 'a');
  await draw(await openTab(first.id), 'b');
  // The page goes, with the write begun and the claim as it then stands in the tab's memory.
  let remembered;
  const leaving = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    remembered = structuredClone(first.autosave.claim);
    throw new DOMException('The page has gone', 'AbortError');
  });
  await first.autosave.flush();
  leaving.mockRestore();
  await forgetWork(remembered.id);

  await tabOn(first.bench, remembered).autosave.flush();
  expect(await versions()).toEqual(['a', 'ab']);
});

test('deleted work stays deleted, until a tab that has it open changes it', async () => {
  const tab = tabOn(benchOf(FIELD));
  await draw(tab, 'a');
  await forgetWork(tab.id);
  await tab.autosave.flush();
  expect(await keys(store)).toEqual([]);
  await draw(tab, 'b');
  expect(await versions()).toEqual(['ab']);
});

test('work that a full store refuses can still be opened, and is stored when there is room', async () => {
  const tab = tabOn(benchOf(FIELD));
  await draw(tab, 'a');
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('No room', 'QuotaExceededError');
  });
  await draw(tab, 'b');
  expect([tab.bench.notice.text, tab.autosave.isKept]).toEqual([
    expect.stringMatching(/storage is full/),
    false,
  ]);
  const other = tabOn(benchOf(FIELD));
  expect(await versions()).toEqual(['ab']);
  full.mockRestore();
  await other.autosave.flush();
  expect((await get(`content ${tab.id}`, store)).text).toContain('"b"');
});

test('work that version 0.1 kept in the browser opens whole, and takes changes', async () => {
  const { entries } = JSON.parse(stored('browser-work.json'));
  const [[, inputs], [, scenario], [, { id }]] = entries;
  await setMany(entries, store);
  expect(await listWork()).toMatchObject([{ id, name: 'Choke point' }]);
  const tab = await openTab(id);
  const commands = [
    ...scenario.commands,
    ...inputs.map(({ tick, command }) => ({ time: tick / 60, ...command })),
  ];
  expect(tab.bench.session.scenario).toEqual({ ...parseScenario(JSON.stringify(scenario)), commands });
  expect([tab.bench.sim.tick, tab.bench.sim.ground.terrain.obstacles.at(-1).name]).toEqual([480, 'wall 1']);

  await draw(tab, 'wall 2');
  expect(await keys(store)).toEqual([`content ${id}`, `summary ${id}`]);
  expect((await readWork(id)).document.scenario.commands).toMatchObject([...commands, { name: 'wall 2' }]);
});

test('work from version 0.1 opens although it was played past its end, or erased a wall that its script needed', () => {
  const map = { size: [80, 50], obstacles: [{ name: 'gate', rect: [1, 1, 1, 1] }] };
  const commands = [{ time: 4, do: 'removeObstacle', name: 'gate' }];
  const inputs = [
    { tick: 60, command: { do: 'removeObstacle', name: 'gate' } },
    { tick: 6000, command: { do: 'stop', units: 'blue' } },
  ];
  const { scenario } = migrateWork(benchOf({ ...FIELD, map, commands }).session.scenario, inputs);
  expect(scenario.commands.map(({ time }) => time)).toEqual([1, 100]);
  expect(scenario.duration).toBeGreaterThan(100);
});

test.each(['page-save.json', 'race-recording.json', 'balls-recording.json', 'link.txt'])(
  '%s from version 0.1 opens whole, and plays every command',
  (name) => {
    const text = name === 'link.txt' ? unpackLink(stored(name).trim().replace('#scene=', '')) : stored(name);
    const session = sessionFromFiles([{ name, text }]);
    expect(session.document.text).toBe(text);
    expect(session.scenario).toMatchObject(JSON.parse(text));
    const due = session.scenario.commands.filter(({ time }) => time > 0);
    const given = [];
    session.sim.commandListeners.add(({ command }) => given.push(command.do));
    goTo({ session }, Math.round(60 * (due.at(-1)?.time ?? 1)));
    expect(given).toEqual(due.map((command) => command.do));
  },
);
