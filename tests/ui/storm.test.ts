import { expect, test } from 'vitest';
import { InputError, parseScenario, ScenarioRun } from '../../src/index.ts';
import { createRandom, nextFloat } from '../../src/math/random.ts';
import { ReplayCheck } from '../../src/scenario/replay.ts';
import { savedDocument, sharedText } from '../../src/ui/files/export.ts';
import { packLink, unpackLink } from '../../src/ui/files/link.ts';
import { knobsOf } from '../../src/ui/panels/knobs.ts';
import { shiftCommands } from '../../src/ui/session/edits/timed.ts';
import { withExpectation } from '../../src/ui/testing/draft.ts';
import { CommandTool } from '../../src/ui/tools/command.ts';
import { eraseAt } from '../../src/ui/tools/erase.ts';
import { GAITS } from '../../src/ui/tools/gait.ts';
import { keysOf } from '../../src/ui/tools/gaits.ts';
import { freshName } from '../../src/ui/tools/picking.ts';
import { replaceTrack } from '../../src/ui/tools/replace-track.ts';
import { paintPatch, setFactor } from '../../src/ui/tools/surfaces.ts';
import { toggleGate } from '../../src/ui/tools/walls.ts';
import { benchOf, goTo, hashAt, pressAt } from './bench-of.ts';

const SEEDS = Number(process.env.STORM_SEEDS ?? 9);
const ACTIONS = 45;
const LAST_TICK = 240;

const SCENES = [
  `// A bare field
{ "version": 1, "duration": 2, /* metres */ "map": { "size": [80, 60] } }`,
  `{
  "version": 1,
  "duration": 3, // shorter than the play
  "map": { "size": [80, 60], "obstacles": [{ "rect": [38, 20, 4, 20] }] },
  "units": [
    { "name": "blue", "count": 8, "at": [10, 30] }, // ours
    { "name": "red", "count": 4, "at": [70, 30], "team": 1 },
  ],
  "cars": [{ "at": [20, 8], "manual": true }],
  "balls": [{ "at": [60, 50], "velocity": [-5, 0] }],
  "commands": [
    // Out of order, on purpose
    { "time": 2, "do": "removeObstacle", "name": "gate" },
    { "time": 0.5, "do": "move", "units": "blue", "to": [13, 30] },
    { "when": { "event": "arrived", "delay": 0.3 }, "do": "move", "units": "red", "to": [60, 10] },
    { "time": 1, "do": "addObstacle", "name": "gate", "rect": [38, 40, 4, 20] },
  ],
  "expect": [{ "metric": "wallDepth", "atMost": 0.02, "always": true }, { "metric": "speed", "of": "red", "atMost": 1 }]
}`,
  `{
  "version": 1,
  "duration": 3,
  "map": {
    "size": [80, 60],
    "patches": [{ "surface": "water", "rect": [30, 0, 10, 60] }], // a river
    "surfaces": { "water": 0 },
    "links": [{ "from": [26, 30], "to": [44, 30], "seconds": 0.5 }]
  },
  "units": [{ "name": "blue", "count": 4, "at": [23, 30] }],
  "commands": [
    { "time": 0.2, "do": "move", "units": "blue", "to": [50, 30] },
    // These go by their places
    { "time": 1, "do": "addPatch", "surface": "mud", "rect": [44, 20, 9, 20] },
    { "time": 1.5, "do": "addLink", "from": [10, 10], "to": [70, 10] },
    { "time": 2, "do": "removePatch", "name": "patch-2" },
    { "time": 2.5, "do": "removeLink", "name": "link-2" }
  ]
}`,
];

const commentsOf = (text) => text.match(/\/\/.*|\/\*.*?\*\//g);
const verdicts = (run) => run.results.map(({ status, tick }) => [status, tick]);

/** What a user can do. An action that returns a workbench has opened it in place of the old one. */
function actionsOf(random) {
  const below = (limit) => Math.floor(nextFloat(random) * limit);
  const pick = (items) => items[below(items.length)];
  const spot = () => [4 + below(72), 4 + below(52)];
  const bodies = (bench, kind) => bench.session.run.bodies().filter((body) => !kind || body.kind === kind);
  const withOne = (list, act) => void (list.length > 0 && act(pick(list)));
  const order = (bench) => {
    const ids = bodies(bench, 'unit').map(({ id }) => id);
    const units = ids.slice(below(2) * below(ids.length));
    if (units.length > 0) bench.issue({ do: 'move', units, to: spot(), queue: below(4) === 0 });
  };
  const select = (bench) => {
    const { team } = bench.sim.army.units;
    const side = below(2);
    const ids = bodies(bench, 'unit').flatMap(({ id }) =>
      team[bench.sim.army.rowOf(id)] === side ? id : [],
    );
    bench.selected = new Set(ids.slice(below(2) * below(ids.length)));
    return ids.length > 0;
  };
  /** Orders a team with the mouse, at a unit, an obstacle or the ground. */
  const command = (armed) => (bench) => {
    if (!select(bench)) return;
    for (const each of armed) bench.toggleArmed(each);
    Object.assign(bench.orders, { range: pick([undefined, 3]), sight: pick([undefined, 40]) });
    const walls = bench.sim.ground.terrain.obstacles.map(({ box }) => [box.minX + 1, box.minY + 1]);
    const units = bodies(bench, 'unit').map(({ x, y }) => [x, y]);
    const at = pick(armed.length > 0 ? [spot()] : [...walls, ...units]);
    const press = pressAt(...at, { secondary: true, shift: below(4) === 0, double: below(3) === 0 });
    new CommandTool(bench).press(press).finish(press);
  };
  const tune = (bench) => {
    if (!select(bench)) return;
    const {
      options,
      limits,
      command: tuning,
    } = pick(knobsOf(bench.sim, undefined, bench.selectedIds)[0].knobs);
    bench.issue(tuning(options ? pick(options) : limits ? (1 + below(6)) / 4 : below(2) === 0));
  };
  const scrub = (bench) => {
    // A snapshot is taken wherever a scrub starts.
    bench.session.scrub(0);
    goTo(bench, below(4) === 0 ? 0 : below(LAST_TICK));
  };
  return [
    order,
    order,
    ...[[], [], ['attack'], ['attack', 'patrol'], ['face']].map(command),
    tune,
    scrub,
    scrub,
    scrub,
    (bench) => goTo(bench, Math.min(LAST_TICK, bench.sim.tick + below(40))),
    (bench) => bench.issue({ do: 'addObstacle', name: freshName(bench, 'wall'), rect: [...spot(), 2, 3] }),
    (bench) => bench.issue({ do: 'spawn', name: freshName(bench, 'squad'), at: spot(), count: 1 + below(4) }),
    (bench) => {
      const keys = keysOf(pick(GAITS), bench.sim.ground, 0.5);
      bench.issue({
        do: 'spawn',
        name: freshName(bench, 'squad'),
        at: spot(),
        count: 2,
        team: below(2),
        ...keys,
      });
    },
    (bench) => paintPatch(bench, pick(['road', 'mud', 'water', 'jam']), { rect: [...spot(), 12, 7] }),
    (bench) => setFactor(bench, pick(['road', 'mud', 'jam']), below(4) / 2),
    (bench) => bench.issue({ do: 'addLink', name: freshName(bench, 'link'), from: spot(), to: spot() }),
    (bench) => withOne(bench.sim.ground.terrain.obstacles, (wall) => toggleGate(bench, wall, below(2))),
    (bench) => {
      const { patches, links } = bench.sim.ground;
      const places = [
        ...patches.map(({ box }) => ({ x: box.minX + 1, y: box.minY + 1 })),
        ...links.map(({ to }) => to),
      ];
      withOne(places, (place) => eraseAt(bench, place));
    },
    (bench) => bench.issue({ do: 'addCars', name: freshName(bench, 'car'), at: spot(), manual: true }),
    (bench) => bench.issue({ do: 'addBalls', name: freshName(bench, 'ball'), at: spot() }),
    (bench) => withOne(bodies(bench), (body) => eraseAt(bench, body)),
    (bench) =>
      withOne(bench.sim.ground.terrain.obstacles, ({ name }) =>
        bench.issue(
          below(2) ? { do: 'removeObstacle', name } : { do: 'moveObstacle', name, by: [0.1, -0.2] },
        ),
      ),
    (bench) =>
      withOne(bodies(bench, 'car'), ({ id }) =>
        bench.issue({ do: 'drive', car: id, throttle: below(2), assist: true }),
      ),
    (bench) => bench.issue({ do: 'mouseBall', to: below(3) ? spot() : null }),
    (bench) => bench.issue({ do: 'setSteering', weights: { separation: below(3) } }),
    (bench) => {
      bench.session.seek(Math.min(LAST_TICK, bench.sim.tick + 30));
      order(bench);
    },
    (bench) => {
      // A car's or a ball's command that is dragged out of its lifetime is rightly refused when its time comes.
      const timed = [...bench.session.scenario.commands.entries()].filter(
        ([, command]) => !command.when && !/Car|Ball|drive/.test(command.do),
      );
      withOne(timed, ([index, { time = 0 }]) =>
        bench.change(shiftCommands([index], below(LAST_TICK) - Math.round(time * 60), bench.session)),
      );
    },
    (bench) => bench.rewrite(`${bench.session.document.text}\n/* ${below(99)} */${below(3) ? '' : ','}`),
    (bench) =>
      void (
        below(4) === 0 &&
        replaceTrack(bench, {
          centre: [
            [15, 15],
            [65, 15],
            [65, 45 + below(20)],
            [15, 45],
          ],
          width: 10,
          smooth: true,
        })
      ),
    (bench) =>
      bench.rewrite(
        bench.session.document.text.replace(/"time": [\d.]+(?=, "do": "move")/, `"time": ${below(20) / 10}`),
      ),
    (bench) => bench.change(withExpectation({ metric: 'count', atLeast: below(12), by: 1 + below(4) })),
    (bench) => bench.undo(),
    (bench) => bench.undo(),
    (bench) => bench.redo(),
    (bench) => {
      const work = JSON.parse(JSON.stringify(bench.work));
      return benchOf(work.content.text, work);
    },
  ];
}

function expectToReplay({ session, sim }) {
  const [tick, hash] = [sim.tick, sim.hash()];
  expect(hashAt(unpackLink(packLink(sharedText(session))), tick)).toBe(hash);

  const run = new ScenarioRun(parseScenario(savedDocument(session).text));
  const check = tick > 0 ? new ReplayCheck(run) : undefined;
  while (run.sim.tick < tick) run.step();
  expect([run.sim.hash(), check?.difference]).toEqual([hash, undefined]);
  if (session.scenario.expect.length > 0) expect(verdicts(run)).toEqual(verdicts(session.run));
  else expect(run.passed).toBe(true);
  for (const { time = 0 } of run.scenario.commands) expect(time).toBeLessThanOrEqual(run.scenario.duration);
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'in storm %i of page actions, saves and links replay, and undoing everything gives the first document',
  (seed) => {
    const random = createRandom(seed, 0);
    const actions = actionsOf(random);
    const first = SCENES[seed % SCENES.length];
    let bench = benchOf(first);
    for (let turn = 1; turn <= ACTIONS; turn++) {
      const before = bench.session.document;
      const member = bench.session.run.bodies().findLast(({ kind }) => kind === 'unit');
      bench.controlGroups.set(1, member ? [member.id] : []);
      try {
        bench = actions[Math.floor(nextFloat(random) * actions.length)](bench) ?? bench;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(bench.session.document, error.message).toBe(before);
      }
      bench.session.travel(Infinity);
      expect(commentsOf(bench.session.document.text)).toEqual(expect.arrayContaining(commentsOf(first)));
      for (const { id, set } of bench.session.run.bodies())
        if (bench.controlGroups.get(1).includes(id)) expect(set).toBe(member.set);
      if (turn % 5 === 0) expectToReplay(bench);
    }

    const [last, tick, hash] = [bench.session.document.text, bench.sim.tick, bench.sim.hash()];
    let steps = 0;
    for (; bench.history.canUndo; steps++) bench.undo();
    bench.session.travel(Infinity);
    expect([bench.session.document.text, bench.sim.hash()]).toEqual([first, hashAt(first, tick)]);
    while (steps-- > 0) bench.redo();
    bench.session.travel(Infinity);
    expect([bench.session.document.text, bench.sim.hash()]).toEqual([last, hash]);
  },
);
