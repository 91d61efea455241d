import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario, ScenarioRun } from '../../src/index.ts';
import { fileNameOf, savedDocument, sharedText } from '../../src/ui/files/export.ts';
import { sessionFromFiles } from '../../src/ui/files/read.ts';
import { shiftCommands } from '../../src/ui/session/edits/timed.ts';
import { eraseAt } from '../../src/ui/tools/erase.ts';
import { replaceTrack } from '../../src/ui/tools/replace-track.ts';
import { CircuitTool } from '../../src/ui/tools/shape-circuit.ts';
import { benchOf, goTo, hashAt, pressAt } from './bench-of.ts';

const GATE = readFileSync('scenarios/gallery/shut-gate.json', 'utf8');
const FIELD = { map: { size: [80, 50] } };
const ARMY = {
  ...FIELD,
  units: [
    { name: 'blue', count: 4, at: [10, 10] },
    { name: 'red', count: 4, at: [10, 40] },
  ],
};
const WALL = { do: 'addObstacle', name: 'wall 1', rect: [60, 2, 2, 4] };

const played = (text) => new ScenarioRun(parseScenario(text)).finish();
const wallsOf = ({ sim }) => sim.ground.terrain.obstacles.map(({ name }) => name);
const placeOf = (run, of) => run.bodies(of).map(({ x, y }) => [x, y].map((far) => Math.round(far / 10) * 10));
const commandsOf = (bench) => bench.session.document.source.commands;
function settled(bench, ...steps) {
  for (const step of steps) {
    bench[step]();
    bench.session.travel(Infinity);
  }
  return bench.sim;
}

test('a wall drawn in a scene is shared with the rest of its script, and its expectations', () => {
  const bench = benchOf(GATE);
  goTo(bench, 120);
  bench.issue(WALL);
  const run = new ScenarioRun(parseScenario(sharedText(bench.session))).advance(6);
  expect(wallsOf(run).slice(-2)).toEqual(['wall 1', 'gate']);
  expect([run.scenario.duration, run.scenario.expect]).toEqual([60, parseScenario(GATE).expect]);
});

test('a shipped scene saved at its start is the same file', () => {
  expect(savedDocument(benchOf(GATE).session).text).toBe(GATE);
});

test('a scene built by hand is its setup, so it is there after a restart, in a save and in a link', () => {
  const bench = benchOf(FIELD);
  for (const command of [
    { do: 'addCars', name: 'car 1', at: [40, 40], manual: true },
    { do: 'spawn', name: 'squad 1', at: [10, 10], count: 5 },
    WALL,
    { ...WALL, name: 'wall 2' },
    { do: 'addBalls', name: 'ball 1', at: [30, 30] },
    { do: 'moveObstacle', name: 'wall 1', by: [0.1, 0.2] },
    { do: 'moveObstacle', name: 'wall 1', by: [0.2, 0.1] },
    { do: 'removeObstacle', name: 'wall 2' },
    { do: 'removeBall', ball: 6 },
  ]) {
    goTo(bench, bench.sim.tick + 50);
    bench.issue(command);
  }
  goTo(bench, 0);
  for (const text of [savedDocument(bench.session).text, sharedText(bench.session)]) {
    const run = new ScenarioRun(parseScenario(text));
    expect(run.bodies().map(({ kind }) => kind[0])).toEqual([...'uuuuuc']);
    expect(run.scenario.map.obstacles).toEqual([{ name: 'wall 1', rect: [60.3, 2.3, 2, 4] }]);
    expect(run.scenario.commands).toEqual([]);
  }
});

test('an edit in play is a timed command, and is still saved after a restart', () => {
  const bench = benchOf(ARMY);
  bench.issue({ do: 'move', units: [0, 1, 2, 3], to: [30, 10] });
  goTo(bench, 60);
  bench.issue(WALL);
  goTo(bench, 0);
  expect(JSON.parse(savedDocument(bench.session).text).commands).toEqual([
    { time: 0, do: 'move', units: 'blue', to: [30, 10] },
    { time: 1, ...WALL },
  ]);
});

test('in a reopened save, an earlier order replaces the later ones to those units, and no others', () => {
  const first = benchOf({ ...ARMY, duration: 20 });
  goTo(first, 120);
  first.issue({ do: 'move', units: ['blue', 'red'], to: [40, 40] });
  const bench = benchOf(savedDocument(first.session).text);
  goTo(bench, 60);
  bench.issue({ do: 'move', units: [0, 1, 2, 3, 4], to: [30, 10] });
  const run = played(bench.session.document.text);
  expect(placeOf(run, [0, 1, 2, 3, 4])).toEqual(Array(5).fill([30, 10]));
  expect(placeOf(run, [5, 6, 7])).toEqual(Array(3).fill([40, 40]));
});

test('an order given while a reload catches up comes after all that was played', () => {
  const first = benchOf(ARMY);
  for (const [tick, command] of [
    [10, { do: 'move', units: 'blue', to: [30, 10] }],
    [200, WALL],
    [300, { do: 'move', units: 'blue', to: [30, 30] }],
  ]) {
    goTo(first, tick);
    first.issue(command);
  }
  goTo(first, 360);
  const bench = benchOf(first.work.content.text, first.work);
  for (let tick = 0; tick < 50; tick++) bench.session.step();
  bench.issue({ do: 'stop', units: 'blue' });
  expect(commandsOf(bench)).toEqual([...commandsOf(first), { time: 6, do: 'stop', units: 'blue' }]);
  bench.session.travel(Infinity);
  expect([bench.sim.tick, bench.sim.hash()]).toEqual([360, hashAt(bench.session.document.text, 360)]);
});

test('bodies added in the past leave later commands with the bodies that they meant', () => {
  const bench = benchOf(ARMY);
  bench.issue({ do: 'hold', units: 'red' });
  goTo(bench, 60);
  bench.issue({ do: 'spawn', name: 'late', at: [40, 20], count: 2 });
  bench.issue({ do: 'kill', units: [0, 9] });
  goTo(bench, 30);
  bench.issue({ do: 'spawn', name: 'early', at: [60, 20], count: 3 });
  goTo(bench, 61);
  expect(['blue', 'early', 'late'].map((name) => bench.session.run.bodies(name).length)).toEqual([3, 3, 1]);
});

test('the selection, the groups and the chosen car stay with their bodies when an edit renumbers them', () => {
  const bench = benchOf({
    ...ARMY,
    commands: [
      { do: 'move', units: 'blue', to: [11, 10] },
      { when: { event: 'arrived' }, do: 'spawn', name: 'wave', at: [20, 25], count: 2 },
      { time: 9, do: 'spawn', name: 'late', at: [40, 20], count: 2 },
      { time: 9, do: 'addCars', name: 'van', at: [60, 40], manual: true },
    ],
  });
  const held = () => {
    goTo(bench, 800);
    const { run } = bench.session;
    const ids = [...bench.selected, ...bench.controlGroups.get(1), bench.carId];
    return ids.map((id) => run.bodies(id)[0].set).join();
  };
  goTo(bench, 800);
  Object.assign(bench, { selected: new Set([0, 10]), carId: 12 }).controlGroups.set(1, [8, 11]);
  const spawnAt = (tick) => {
    goTo(bench, tick);
    bench.issue({ do: 'spawn', name: `at ${tick}`, at: [60, 20], count: 3 });
  };
  for (const act of [
    () => {},
    () => spawnAt(1),
    () => spawnAt(500),
    () => bench.undo(),
    () => bench.redo(),
    () => bench.rewrite(bench.session.document.text.replace('"count": 4', '"count": 6')),
  ]) {
    act();
    expect(held()).toBe('blue,late,wave,late,van');
  }
  bench.rewrite(bench.session.document.text.replace('"late"', '"later"'));
  expect(held()).toBe('blue,later,wave,later,van');
});

test('a group loses the units that an undo takes away, and gains none that come in their place', () => {
  const bench = benchOf(ARMY);
  bench.issue({ do: 'spawn', name: 'squad 1', at: [40, 10], count: 2 });
  bench.controlGroups.set(1, [0, 8, 9]);
  bench.undo();
  bench.issue({ do: 'spawn', name: 'squad 2', at: [40, 30], count: 2 });
  expect(bench.controlGroups.get(1)).toEqual([0]);
});

test.each([
  ['drawn', (bench) => (goTo(bench, 30), bench.issue(WALL))],
  ['drawn at the start', (bench) => (goTo(bench, 0), bench.issue(WALL))],
  ['dragged', (bench) => bench.change(shiftCommands([2], -150, bench.session))],
])("a script's unnamed obstacle stays erased when a wall is %s before it", (_, act) => {
  const commands = [20, 30, 40].map((x, index) => ({
    time: 1 + index,
    do: 'addObstacle',
    rect: [x, 2, 2, 2],
  }));
  const bench = benchOf({ ...ARMY, commands });
  goTo(bench, 200);
  eraseAt(bench, { x: 31, y: 3 });
  act(bench);
  goTo(bench, 210);
  const lefts = bench.sim.ground.terrain.obstacles.map(({ box }) => box.minX);
  expect(lefts.filter((x) => x < 60).sort()).toEqual([20, 40]);
  expect(bench.sim.hash()).toBe(hashAt(bench.session.document.text, 210));
});

test('undo and typing check again only the commands that differ, and still refuse any bad text', () => {
  const commands = [1, 2, 3].map((time) => ({ time, do: 'stop', units: 'blue' }));
  const bench = benchOf({ ...ARMY, commands });
  const [checked, { text }] = [bench.session.scenario.commands, bench.session.document];
  const kept = () => bench.session.scenario.commands.map((command, index) => command === checked[index]);
  bench.rewrite(text.replace('"time": 2', '"time": 5'));
  expect([kept(), commandsOf(bench)[1].time]).toEqual([[true, false, true], 5]);
  bench.undo();
  expect([kept(), commandsOf(bench)]).toEqual([[true, false, true], commands]);
  const start = '{ "version": 1, "duration": 9, "commands": ';
  for (const bad of [
    'null',
    '3',
    '[]',
    `${start} null }`,
    `${start} [null] }`,
    text.replace('"time": 3', '"time": -3'),
  ])
    expect(() => bench.rewrite(bad), bad).toThrow(/^line \d+, column/);
});

test('erasing in the past takes with it the commands that needed what was erased', () => {
  const commands = [
    { do: 'hold', units: 'red' },
    { time: 2, do: 'drive', car: 'van', throttle: 1 },
    { time: 2, do: 'moveObstacle', name: 'gate', by: [1, 0] },
    { time: 3, do: 'addObstacle', name: 'post', rect: [1, 1, 1, 1] },
  ];
  const map = { size: [80, 50], obstacles: [{ name: 'gate', rect: [60, 30, 4, 4] }] };
  const bench = benchOf({ ...ARMY, map, cars: [{ name: 'van', at: [40, 10], manual: true }], commands });
  goTo(bench, 30);
  eraseAt(bench, { x: 40, y: 10 });
  eraseAt(bench, { x: 62, y: 32 });
  goTo(bench, 200);
  expect([wallsOf(bench), bench.sim.race.cars]).toEqual([['post'], []]);
});

test('undo takes back the last order, and then the squad', () => {
  const bench = benchOf(FIELD);
  bench.issue({ do: 'spawn', name: 'squad 1', at: [10, 10], count: 20 });
  goTo(bench, 30);
  bench.issue({ do: 'move', units: 'squad 1', to: [40, 10] });
  goTo(bench, 200);
  expect([settled(bench, 'undo').army.count, bench.sim.tick]).toEqual([20, 200]);
  expect(bench.session.run.measure({ metric: 'displacement' })).toBe(0);
  expect(settled(bench, 'undo').army.count).toBe(0);
});

test('undo and redo of an erase never make more units', () => {
  const bench = benchOf(FIELD);
  bench.issue({ do: 'spawn', name: 'squad 1', at: [10, 10], count: 20 });
  eraseAt(bench, bench.session.run.bodies()[3]);
  const counts = ['undo', 'undo', 'redo', 'redo', 'undo'].map((step) => settled(bench, step).army.count);
  expect(counts).toEqual([20, 0, 20, 19, 20]);
});

test.each([
  ['order', { ...ARMY, commands: [{ do: 'move', units: 'blue', to: [70, 10] }] }, 120],
  ['laps', { track: 'pretzel', cars: [{ driver: 'flags' }] }, 3000],
])('undoing an erase brings a body back with its %s', (_, scenario, tick) => {
  const bench = benchOf(scenario);
  const first = bench.session.document.text;
  goTo(bench, tick);
  eraseAt(bench, bench.session.run.bodies()[0]);
  goTo(bench, tick + 60);
  expect(bench.sim.hash()).not.toBe(hashAt(first, tick + 60));
  expect(settled(bench, 'undo').hash()).toBe(hashAt(first, tick + 60));
});

test('undo after a scrub throws no step away', () => {
  const bench = benchOf({ ...ARMY, commands: [{ do: 'hold', units: 'red' }] });
  for (const number of [1, 2, 3]) {
    goTo(bench, 60 * number);
    bench.issue({ ...WALL, name: `wall ${number}` });
  }
  goTo(bench, 10);
  settled(bench, 'undo', 'undo', 'redo');
  goTo(bench, 200);
  expect(wallsOf(bench)).toEqual(['wall 1', 'wall 2']);
  expect(wallsOf({ sim: settled(bench, 'redo') })).toEqual(['wall 1', 'wall 2', 'wall 3']);
});

test('a stroke, a spell of driving and the drag of a slider are one step each', () => {
  const bench = benchOf({ ...ARMY, cars: [{ at: [40, 30], manual: true }] });
  const stroke = [[50, 5], [52, 5], null].map((to) => ({ do: 'mouseBall', to }));
  const driving = [1, 0].map((throttle) => ({ do: 'drive', car: 8, throttle }));
  const slide = [1.5, 2].map((separation) => ({ do: 'setSteering', weights: { separation } }));
  for (const command of [...stroke, ...stroke, ...driving, ...slide]) {
    bench.session.step();
    bench.issue(command);
  }
  const left = [1, 2, 3, 4].map(() => (bench.undo(), bench.session.scenario.commands.length));
  expect(left).toEqual([8, 6, 3, 0]);
});

test('an order in the middle of a mouse-ball stroke leaves the stroke its end', () => {
  const commands = [
    { time: 1, do: 'mouseBall', to: [50, 5] },
    { time: 2, do: 'mouseBall', to: null },
  ];
  const bench = benchOf({ ...ARMY, commands });
  goTo(bench, 90);
  bench.issue({ do: 'stop', units: 'blue' });
  goTo(bench, 130);
  expect(bench.sim.balls.mouse).toBeNull();
});

test('a command past the end lengthens the scenario, and changes no verdict', () => {
  const checks = [
    { metric: 'displacement', atMost: 0.1 },
    { metric: 'speed', atMost: 0.1, always: true },
  ];
  const bench = benchOf({ ...ARMY, duration: 1, expect: checks });
  goTo(bench, 120);
  const { sim } = bench;
  bench.issue({ do: 'move', units: 'blue', to: [30, 10] });
  expect([bench.sim === sim, bench.session.goal]).toEqual([true, undefined]);
  const run = played(bench.session.document.text);
  expect([run.passed, placeOf(run, 0)]).toEqual([true, [[30, 10]]]);
});

test("editing a file's track keeps its name, units and comments, and a click on the road changes nothing", () => {
  const text = `{
    "version": 1, "name": "Mine", "duration": 30,
    "track": "pretzel",
    "cars": [{ "name": "van", "driver": "flags" }],
    "units": [{ "name": "crowd", "count": 6, "at": [0, 0] }] // they watch
  }`;
  const bench = benchOf(text);
  const tool = new CircuitTool(bench);
  const road = bench.sim.race.track.pointAt(25);
  const click = tool.press(pressAt(road.x, road.y));
  click.move(road);
  click.finish({});
  expect(bench.session.document.text).toBe(text);

  replaceTrack(bench, 'meadow');
  expect(bench.session.document.text).toBe(text.replace('pretzel', 'meadow'));
  expect([bench.sim.army.count, bench.sim.race.cars.length]).toEqual([6, 1]);
});

test('a track edit says that it drops the driving, and one undo brings that back', () => {
  const bench = benchOf({ track: 'pretzel', cars: [{}] });
  bench.issue({ do: 'drive', car: 0, throttle: 1, assist: true });
  const { text } = bench.session.document;
  replaceTrack(bench, 'meadow');
  expect([commandsOf(bench), bench.notice.text]).toEqual([[], expect.stringMatching(/driving .* dropped/)]);
  bench.undo();
  expect(bench.session.document.text).toBe(text);
});

test.each([
  ['(Draft) Gate 2!', 'draft-gate-2.json'],
  ['???', 'scene.json'],
])('the scene "%s" is saved as %s, which a command line takes for a file', (name, file) => {
  expect(fileNameOf(benchOf({ name }).session.document)).toBe(file);
});

test('a first track gets a field of cars, and the map grows to hold it', () => {
  const bench = benchOf(ARMY);
  replaceTrack(bench, 'meadow');
  expect([bench.sim.army.count, bench.sim.race.cars.length]).toEqual([8, 6]);
});

test('a file with its map beside it becomes one document, with its comments', () => {
  const { document } = sessionFromFiles([
    {
      name: 'a.json',
      text: '\uFEFF{ "version": 1, // first\r\n "duration": 5, "map": { "file": "b.map" } }',
    },
    { name: 'b.map', text: 'type octile\nheight 2\nwidth 3\nmap\n...\n..@\n' },
  ]);
  expect(document.text).toContain('// first');
  expect(parseScenario(document.text)).toMatchObject({ name: 'a.json', map: { grid: ['...', '..@'] } });
});

test('new text replays to the same tick, and text that is refused stays as a draft', () => {
  const bench = benchOf(GATE);
  goTo(bench, 100);
  const good = GATE.replace('"time": 5,', '"time": 1, /* sooner */');
  bench.rewrite(good);
  bench.session.travel(Infinity);
  expect([bench.sim.tick, wallsOf(bench).at(-1), bench.draft]).toEqual([100, 'gate', undefined]);

  const lineOf = (words) => good.split('\n').findIndex((line) => line.includes(words)) + 1;
  for (const [bad, cause] of [
    [
      good.replace('"units": "column"', '"units": "colum"'),
      `line ${lineOf('"units": "column"')}, column 7: commands[0].units`,
    ],
    [good.replace('60,', '60'), `line ${lineOf('"map"')}, column 3: expected ","`],
  ]) {
    expect(() => bench.rewrite(bad)).toThrow(cause);
    expect(bench.work.content).toMatchObject({ text: good, draft: { text: bad, base: good } });
  }
  expect(bench.sim.hash()).toBe(hashAt(good, 100));
});

test('a view that is typed shows at once', () => {
  const bench = benchOf(GATE);
  bench.rewrite(GATE.replace('["path"]', '["navmesh"]'));
  expect([...bench.overlays]).toEqual(['navmesh']);
});

test('the run log holds the events and verdicts of the present document alone', () => {
  const bench = benchOf({
    ...ARMY,
    commands: [{ time: 1, do: 'move', units: 'blue', to: [14, 10] }],
    expect: [{ metric: 'arrived', of: 'blue', atLeast: 1, by: 15 }],
  });
  const { runLog } = bench.session;
  const known = () => [runLog.events.map(({ tick }) => tick), runLog.verdictOf(0)?.tick];
  goTo(bench, 900);
  const [[arrival], verdict] = known();
  expect(Math.abs(arrival - verdict)).toBeLessThan(60);
  goTo(bench, 0);
  expect(known()).toEqual([[arrival], verdict]);
  bench.change(shiftCommands([0], 360, bench.session));
  expect(known()).toEqual([[], undefined]);
  goTo(bench, 900);
  expect(known()).toEqual([[expect.toSatisfy((tick) => tick > 420)], expect.toSatisfy((tick) => tick > 420)]);
});
