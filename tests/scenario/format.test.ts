import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { catalogue } from '../../src/cli/scenario-files.ts';
import { readText } from '../../src/cli/files.ts';
import { parseScenario, ScenarioRun, scenarioText } from '../../src/index.ts';
import { scenarioJsonSchema } from '../../src/scenario/json-schema.ts';
import { edited, oddEdit, shareAccepted } from '../fuzz.ts';
import { crossing, march, medley } from './samples.ts';

const commands = (...list) => march({ commands: list });
const expecting = (expectation) => march({ expect: [expectation] });
const hold = { do: 'hold', units: 'blue' };
const gate = { do: 'addObstacle', name: 'gate', rect: [1, 1, 1, 1] };

test.each([
  [{ version: 1, durtion: 5 }, 'unknown key "durtion"'],
  [{ version: 1 }, 'duration: missing'],
  [{ version: 2, duration: 5 }, 'version: expected 1, not 2'],
  [march({ duration: '5' }), 'duration: expected a number, not "5"'],
  [march({ duration: -1 }), 'duration: must be more than 0'],
  [march({ duration: Infinity }), 'duration: expected a number, not Infinity'],
  [march({ duration: 1e9 }), 'duration: must be at most 86400'],
  [march({ units: [{ count: 1e9, at: [0, 0] }] }), 'units[0].count: must be at most'],
  [commands({ do: 'dance' }), /commands\[0\]\.do: expected "move".* not "dance"/],
  [commands({ do: 'move', units: 'blue', too: [1, 1] }), 'commands[0].too: unknown key "too"'],
  [commands({ do: 'move', units: 'blue', to: [1, NaN] }), 'commands[0].to[1]: expected a number, not NaN'],
  [
    commands({ do: 'hold', units: {} }),
    'commands[0].units: expected text, a number or a list, not an object',
  ],
  [commands({ do: 'hold', units: [0, -1] }), 'commands[0].units[1]: must be at least 0'],
  [commands({ do: 'spawn', count: 3 }), 'commands[0]: needs either'],
  [
    commands(hold, { time: 9, do: 'hold', units: 'bleu' }),
    /commands\[1\]\.units: no unit is named "bleu".*"blue"/,
  ],
  [commands({ do: 'hold', units: [0, 6] }), 'commands[0].units[1]: no unit has the id 6'],
  [
    commands({ time: 2, do: 'spawn', name: 'late', at: [5, 5] }, { time: 1, do: 'hold', units: 'late' }),
    'commands[1].units',
  ],
  [
    commands({ time: 2, ...gate }, { time: 1, do: 'removeObstacle', name: 'gate' }),
    'commands[1].name: no obstacle is named "gate"',
  ],
  [commands(gate, { time: 5, ...gate }), 'commands[1].name: an obstacle named "gate" already stands'],
  [
    { ...commands({ time: 5, ...gate }), map: undefined },
    'commands[0]: addObstacle needs the scenario to have a map',
  ],
  [commands({ time: 5, do: 'drive', car: 'blue' }), 'commands[0].car: no car is named "blue"'],
  [commands({ ...hold, when: { event: 'arived' } }), 'commands[0].when.event'],
  [commands({ ...hold, when: { event: 'arrived', of: 'red' } }), 'commands[0].when.of'],
  [expecting({ metric: 'arrived' }), 'expect[0]: needs "atLeast" or "atMost"'],
  [expecting({ metric: 'arrived', of: 'red', atLeast: 1 }), 'expect[0].of: no unit is named "red"'],
  [expecting({ metric: 'laps', of: 'blue', atLeast: 1 }), 'expect[0].of: no car is named "blue"'],
  [
    expecting({ metric: 'arrived', atLeast: 1, by: 3, always: true }),
    'expect[0].always: cannot go with "by"',
  ],
  [expecting({ metric: 'arrived', atLeast: 1, at: 13 }), 'expect[0].at: is after the end'],
  [expecting({ metric: 'inside', atLeast: 1 }), 'expect[0].region: missing'],
  [expecting({ metric: 'inside', atLeast: 1, region: { circle: [1, 2, -3] } }), 'expect[0].region.circle[2]'],
])('refuses bad scenario %# before it runs, naming the place', (scenario, message) => {
  expect(() => new ScenarioRun(scenario)).toThrow(message);
});

test('an error in a file gives its line', () => {
  const text =
    '{\n  "version": 1,\n  "duration": 5,\n  "units": [\n    { "at": [0, 0], "colums": 2 }\n  ]\n}';
  expect(() => parseScenario(text)).toThrow('line 5, column 21: units[0].colums: unknown key "colums"');
});

test('a map in a file is read through the given reader, and keys beside it are added', () => {
  const files = {
    'a.map': 'type octile\nheight 2\nwidth 3\nmap\n..@\n...\n',
    'bad.map': 'type octile\nheight two',
  };
  const obstacles = [{ rect: [0, 0, 1, 1] }];
  const parse = (file) =>
    parseScenario(
      JSON.stringify({ version: 1, duration: 1, map: { file, obstacles } }),
      (path) => files[path],
    );
  expect(parse('a.map').map).toEqual({ grid: ['..@', '...'], obstacles });
  expect(() => parse('bad.map')).toThrow(/map\.file: bad\.map: line \d/);
});

test('fixed words can be typed in any case, and names keep theirs', () => {
  const typed = (move, line, metric) =>
    parseScenario(
      JSON.stringify(
        march({
          units: [{ name: 'Move', at: [5, 5] }],
          commands: [{ do: move, units: 'Move', to: [9, 9], formation: { shape: line } }],
          expect: [{ metric, atMost: 1 }],
        }),
      ),
    );
  expect(typed('Move', ' LINE', 'walldepth')).toEqual(typed('move', 'line', 'wallDepth'));
  expect(typed('Move', 'line', 'speed').units[0].name).toBe('Move');
});

test('a written scenario reads back the same', () => {
  const { scenario } = new ScenarioRun(medley());
  expect(parseScenario(scenarioText(scenario))).toEqual(scenario);
});

test('the JSON Schema takes the whole catalogue, and catches what an editor should', () => {
  const fits = new Ajv({ strictTuples: false, strictTypes: false }).compile(scenarioJsonSchema());
  for (const [name, file] of catalogue()) expect(fits(JSON.parse(readText(file))), name).toBe(true);
  expect(fits(medley())).toBe(true);
  expect(fits(march({ map: { file: 'a.map' }, track: { file: 'a.csv' } }))).toBe(true);
  expect(fits(march({ durtion: 1 }))).toBe(false);
  expect(fits(commands({ do: 'move', units: 'blue' }))).toBe(false);
  expect(fits(expecting({ metric: 'arived', atLeast: 1 }))).toBe(false);
});

test.each([
  ['of units, cars and balls', medley(), 0.1],
  ['of battles and ground', crossing(), 0.35],
])('with any one value replaced, a scenario %s runs or is refused as bad input', (_, scenario, seconds) => {
  const share = shareAccepted(oddEdit(scenario), 200, (edit) => {
    const bodies = new ScenarioRun(edited(scenario, edit)).advance(seconds).bodies();
    expect(bodies.filter(({ x, y }) => !Number.isFinite(x + y))).toEqual([]);
  });
  expect(share).toBeGreaterThan(0.03);
});

test('a factor for a surface that lies nowhere gets a warning, unless a later patch has it', () => {
  const scenario = crossing();
  expect(new ScenarioRun(scenario).warnings).toEqual([]);
  scenario.units[0].surfaces = { watr: 0.5, MUD: 0.5, ground: 2 };
  expect(new ScenarioRun(scenario).warnings).toEqual([
    'units[0].surfaces: no patch has the surface "watr", so its factor does nothing; expected "ground", "water" or "mud"',
  ]);
});
