import { CompletionContext } from '@codemirror/autocomplete';
import { EditorState, Text } from '@codemirror/state';
import { expect, test } from 'vitest';
import { complete, explainAt } from '../../src/ui/script/assist.ts';
import { changesUnder } from '../../src/ui/script/merge.ts';
import { shiftCommands } from '../../src/ui/session/edits/timed.ts';
import { commandMarks, eventMarks, spreadOut } from '../../src/ui/session/marks.ts';
import { benchOf, goTo } from './bench-of.ts';

const SCENE = {
  map: { size: [80, 50] },
  units: [{ name: 'blue', count: 4, at: [10, 10] }],
  cars: [{ name: 'van', at: [40, 30], manual: true }],
};

test.each([
  ['{ "commands": [{ "do": "|" }] }', ['move', 'teleport', 'mouseBall'], 'line'],
  ['{ "commands": [{ "do": "move", "|" }] }', ['to', 'units', 'time'], 'rect'],
  [
    '{ "commands": [{ "do": "move", "formation": { "shape": "|" } }] }',
    ['line', 'bezier', 'compound'],
    'move',
  ],
  ['{ "commands": [{ "do": "stop", "units": ["|"] }] }', ['blue'], 'van'],
  ['{ "$schema": "elsewhere.json", /* note */ "expect": [{ "metric": "|" }] }', ['arrived', 'laps'], 'blue'],
])('completion in %s offers what belongs there', async (marked, wanted, unwanted) => {
  const context = new CompletionContext(
    EditorState.create({ doc: marked.replace('|', '') }),
    marked.indexOf('|'),
    false,
  );
  const labels = (await complete(context, benchOf(SCENE).session.scenario)).options.map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(wanted));
  expect(labels).not.toContain(unwanted);
});

test("a key is explained in the schema's words", async () => {
  expect(await explainAt('{ "duration": 3 }', 4)).toBe('Seconds');
});

test('what play adds on both sides of broken text goes in round it', () => {
  const base = '{ "duration": 9, "name": "Drill", "commands": [] }';
  const play = (text) => text.replace('9', '30').replace('[]', '[{ "do": "stop" }]');
  const typed = base.replace('"Drill"', '"Dri');
  expect(`${changesUnder(typed, base, play(base)).apply(Text.of([typed]))}`).toBe(play(typed));
});

test('a stream of commands has one mark, a trigger one where it fired, and a refused command says why', () => {
  const bench = benchOf({
    ...SCENE,
    commands: [
      { do: 'move', units: 'blue', to: [12, 10] },
      ...[1, 2, 3, 12].map((time) => ({ time, do: 'drive', car: 'van' })),
      { when: { event: 'arrived', delay: 1 }, do: 'hold', units: 'blue' },
      { time: 13, do: 'placeCar', car: 'van', grid: 1 },
    ],
  });
  expect(() => goTo(bench, 800)).toThrow(/needs a track/);
  const [arrival] = eventMarks(bench.session, 0);
  const marks = commandMarks(bench.session);
  expect(marks.filter(({ kind }) => kind !== 'triggered')).toMatchObject([
    { kind: 'order', tick: 0, label: 'move blue' },
    { kind: 'stream', tick: 60, lastTick: 180, moves: [1, 2, 3] },
    { kind: 'stream', tick: 720, moves: [4] },
    { kind: 'refused', tick: 780, label: expect.stringMatching(/needs a track/) },
  ]);
  expect(marks.filter(({ kind }) => kind === 'triggered')).toMatchObject([{ tick: arrival.tick + 60 }]);
});

test('marks at one tick stand side by side, and a crowd of them hides no failure', () => {
  const marks = Array.from({ length: 500 }, (_, index) => ({
    kind: index === 99 ? 'failed' : 'passed',
    tick: 5,
    label: `${index}`,
  }));
  const placed = spreadOut(marks, 10);
  expect(placed.map(({ shownAt }) => shownAt)).toEqual([5, 15, 25, 35, 45, 55, 65, 75]);
  expect(placed.at(-1)).toMatchObject({ kind: 'failed', label: '99, and 492 more' });
});

test('a spawn dragged past another leaves later commands with the bodies that they meant', () => {
  const bench = benchOf({
    ...SCENE,
    commands: [
      { time: 1, do: 'spawn', name: 'first', at: [30, 10], count: 2 },
      { time: 2, do: 'spawn', name: 'second', at: [50, 10], count: 3 },
      { time: 4, do: 'kill', units: [0, 5, 6] },
    ],
  });
  bench.change(shiftCommands([0], 120, bench.session));
  goTo(bench, 240);
  expect(['blue', 'first', 'second'].map((name) => bench.session.run.bodies(name).length)).toEqual([3, 0, 3]);
});
