import { expect, test } from 'vitest';
import { decodeText } from '../../src/formats/text.ts';
import { assignGroup, recallGroup } from '../../src/ui/input/control-groups.ts';
import { meaningOf } from '../../src/ui/input/keys.ts';
import { createShortcuts } from '../../src/ui/input/shortcuts.ts';
import { chooseCar } from '../../src/ui/input/driving-input.ts';
import { createTools } from '../../src/ui/tools/tools.ts';
import { benchOf, goTo, pressAt } from './bench-of.ts';

const MIXED = {
  map: { size: [200, 120] },
  units: [
    { name: 'giants', count: 6, at: [20, 20], radius: 1.5 },
    { name: 'foot', count: 40, at: [20, 40], radius: 0.4 },
  ],
};

function page(scenario) {
  const bench = benchOf(scenario);
  const tool = createTools(bench);
  const shortcuts = createShortcuts({ bench, tool, pointers: { cancel: () => false } });
  const given = [];
  const issue = bench.issue.bind(bench);
  bench.issue = (command) => (given.push(command), issue(command));
  const begin = ([x, y], to, more) => {
    const gesture = tool().press(pressAt(x, y, more));
    gesture.move({ x: to[0], y: to[1] });
    return gesture;
  };
  return {
    bench,
    given,
    tool,
    begin,
    key: (name) => shortcuts.find(({ keys }) => keys.includes(name)).run(),
    drag: (from, to, more) => begin(from, to, more).finish(pressAt(...to, more)),
  };
}

test('with nothing selected, the order keys arm nothing and say why', () => {
  const { bench, key, drag, given } = page(MIXED);
  const before = { ...bench.orders };
  for (const name of 'PQE') key(name);
  expect([bench.orders, bench.notice.text]).toEqual([before, 'Select some units first.']);
  drag([0, 0], [40, 28]);
  drag([0, 30], [40, 60]);
  expect([given, bench.selectedIds.length]).toEqual([[], 40]);
});

test('a patrol is armed for one selection only', () => {
  const { bench, key, drag, given } = page(MIXED);
  key('Ctrl+A');
  key('P');
  bench.selected = new Set();
  drag([0, 0], [40, 28]);
  drag([0, 30], [40, 60]);
  expect([given, bench.selectedIds.length]).toEqual([[], 40]);
});

test('an empty selection does not wipe a group, nor an empty group the selection', () => {
  const { bench } = page({ ...MIXED, view: { select: 'giants' } });
  assignGroup(bench, 1);
  recallGroup(bench, 2, false);
  expect(bench.selectedIds).toHaveLength(6);
  bench.selected = new Set();
  assignGroup(bench, 1);
  recallGroup(bench, 1, false);
  expect(bench.selectedIds).toHaveLength(6);
});

test.each([
  ['AZERTY 6', { key: '-', code: 'Digit6' }, { number: 6, assign: false }],
  ['AZERTY Shift+1', { key: '1', code: 'Digit1', shiftKey: true }, { number: 1, assign: true }],
  ['Czech 1', { key: '+', code: 'Digit1' }, { number: 1, assign: false }],
  ['the number pad', { key: '3', code: 'Numpad3', ctrlKey: true }, { number: 3, assign: true }],
  ['the pad without Num Lock', { key: 'ArrowUp', code: 'Numpad8' }, { number: 8, assign: false }],
  [
    'AZERTY AltGr+5',
    { key: '[', code: 'Digit5', ctrlKey: true, altKey: true, altGraph: true },
    { names: ['['] },
  ],
  ['AZERTY A', { key: 'a', code: 'KeyQ' }, { names: ['A', 'Q'] }],
  ['AZERTY Ctrl+Z', { key: 'z', code: 'KeyW', ctrlKey: true }, { names: ['Ctrl+Z'] }],
  ["the browser's Alt+F", { key: 'f', code: 'KeyF', altKey: true }, { names: [] }],
])('the key %s has its meaning', (_, press, meaning) => {
  expect(meaningOf({ shiftKey: false, ...press })).toMatchObject(meaning);
});

test('choosing another car lets go of the first, with a track or without', () => {
  const yard = { map: { size: [400, 100] }, cars: [20, 60].map((y) => ({ at: [20, y], manual: true })) };
  for (const scenario of [yard, { track: 'meadow', cars: [{ count: 2 }] }]) {
    const bench = benchOf(scenario);
    bench.issue({ do: 'drive', car: 0, throttle: 1, assist: true });
    goTo(bench, 20);
    chooseCar(bench, 1);
    expect(bench.sim.race.cars[0].manual?.throttle ?? 0).toBe(0);
  }
});

/** How many rows there are across the screen, and how many stand in the fullest. */
function ranksAndFiles({ places }) {
  const rows = new Map();
  for (const { y } of places) rows.set(y.toFixed(1), (rows.get(y.toFixed(1)) ?? 0) + 1);
  return { line: rows.size, column: Math.max(...rows.values()) };
}

test.each([
  ['line', 40, [1, 1, 1, -1, -1, -1]],
  ['line', 14, [-1, -1, 1, 1]],
  ['column', 6, [1, 1, -1, -1, -1]],
])('each notch of the wheel changes a mixed %s %d m wide the way it turns', (shape, width, notches) => {
  const { bench, key, begin } = page(MIXED);
  key('Ctrl+A');
  Object.assign(bench.orders, { shape, ranked: true });
  const gesture = begin([100, 60], [100 + width, 60], { secondary: true });
  const count = () => ranksAndFiles(gesture.places())[shape];
  for (const notch of notches) {
    const before = count();
    gesture.wheel(notch);
    expect(Math.sign(count() - before)).toBe(notch);
  }
});

test('a wall that displaces ghosts does not turn the wheel round', () => {
  const { key, begin, given } = page({
    ...MIXED,
    map: { size: [200, 120], obstacles: [{ rect: [104, 50, 32, 14] }] },
  });
  key('Ctrl+A');
  const ranksAfter = (notches) => {
    const gesture = begin([100, 66], [140, 66], { secondary: true });
    for (const notch of notches) gesture.wheel(notch);
    gesture.finish(pressAt(140, 66));
    return given.at(-1).formation.ranks;
  };
  const [one, two, back] = [[1], [1, 1], [1, 1, -1]].map(ranksAfter);
  expect(two).toBeGreaterThan(one);
  expect(back).toBeLessThan(two);
});

test('a wall cannot be drawn or carried off the field', () => {
  const { bench, drag, given } = page({
    map: { size: [40, 40], obstacles: [{ name: 'hut', rect: [5, 5, 4, 4] }] },
  });
  bench.tool = 'wall';
  expect(() => drag([-9, 10], [-3, 20])).toThrow('must stand on the field');
  expect(() => drag([7, 7], [50, 7])).toThrow('must stand on the field');
  drag([-9, 20], [3, 30]);
  expect(given).toMatchObject([{ do: 'addObstacle' }]);
});

test('E during a drag changes the ghosts and the order', () => {
  const { key, begin, given } = page(MIXED);
  key('Ctrl+A');
  const gesture = begin([100, 60], [120, 60], { secondary: true });
  gesture.wheel(1);
  key('E');
  const radii = gesture.places().places.map(({ x, y }) => Math.hypot(x - 100, y - 60));
  expect(Math.min(...radii)).toBeGreaterThan(14);
  expect(gesture.wheel).toBeUndefined();
  gesture.finish(pressAt(120, 60));
  expect(given).toMatchObject([{ to: [100, 60], formation: { shape: 'circle', radius: 20 } }]);
});

test('a finger that drags from a unit gives an order, and one that taps it selects it', () => {
  const { bench, drag, given } = page({ ...MIXED, view: { select: 'foot' } });
  const [{ x, y, id }] = bench.session.run.bodies('giants');
  drag([x, y], [x + 30, y], { touch: true });
  expect([given.length, bench.selectedIds.length]).toEqual([1, 40]);
  drag([x, y], [x + 0.1, y], { touch: true });
  expect([given.length, bench.selectedIds]).toEqual([1, [id]]);
  // A drag that comes hard on a tap is still an order, and only a second tap selects the kind.
  drag([x, y], [x + 30, y], { touch: true, double: true });
  expect([given.length, bench.selectedIds]).toEqual([2, [id]]);
  drag([x, y], [x, y], { touch: true, double: true });
  expect([given.length, bench.selectedIds.length]).toEqual([2, 6]);
});

test('the Wall tool says in plain words that a scene has no field', () => {
  const { bench, tool } = page({ track: 'meadow' });
  bench.tool = 'wall';
  expect(() => tool().press(pressAt(0, 0))).toThrow(/^Walls stand on a field[^{]*$/);
});

test.each([
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', /a picture/],
  ['\xff\xd8\xff\xe0', /a picture/],
  ['PK\x03\x04', /spreadsheet/],
  ['\x7fELF\x02\x01\x01\0', /not a text file/],
])('a file that is not text is refused for what it is', (start, cause) => {
  expect(() => decodeText(Buffer.from(start, 'latin1'))).toThrow(cause);
  expect(decodeText(Buffer.from('\ufeffPK,x', 'utf16le'))).toBe('PK,x');
});

test('going back to the start lets go of a held pedal where it was held', () => {
  const { bench, key } = page({ track: 'meadow', cars: [{}] });
  goTo(bench, 10);
  bench.issue({ do: 'drive', car: 0, throttle: 1, assist: true });
  goTo(bench, 40);
  key('R');
  const throttleAt = (tick) => (goTo(bench, tick), bench.car.manual.throttle);
  expect([throttleAt(39), throttleAt(41)]).toEqual([1, 0]);
});

test('going back to the start lets go of no pedal that the script holds', () => {
  const commands = [{ do: 'drive', car: 0, throttle: 1, assist: true }];
  const { bench, key } = page({ track: 'meadow', cars: [{}], commands });
  goTo(bench, 40);
  key('R');
  expect(bench.history.canUndo).toBe(false);
});

test('choosing another car in the replay of a drive leaves the drive alone', () => {
  const commands = [1, 0].map((throttle, time) => ({ time, do: 'drive', car: 0, throttle, assist: true }));
  const bench = benchOf({ track: 'meadow', cars: [{ count: 2 }], commands });
  const { document } = bench.session;
  goTo(bench, 30);
  chooseCar(bench, 1);
  expect(bench.session.document).toBe(document);
});

test('a tool that is refused names no place in a file', () => {
  const { bench, drag } = page({ track: 'meadow', cars: [{}] });
  bench.tool = 'car';
  expect(() => drag([900, 900], [900, 900])).toThrow(/^\(900, 900\) is not on the track/);
});
