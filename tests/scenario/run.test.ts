import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario, Recorder, ScenarioRun, scenarioText, Simulation } from '../../src/index.ts';
import { ENGINE_VERSION } from '../../src/sim/version.ts';
import { ReplayCheck } from '../../src/scenario/replay.ts';
import { march, medley } from './samples.ts';

const ticksOfCommands = (run) =>
  run.recording().commands.map(({ time }) => Math.round(time * run.scenario.tickRate));

test.each([50, 60, 144, 1000])('commands at %i Hz keep their ticks, through a recording too', (tickRate) => {
  const ticks = Array.from({ length: 400 }, (_, tick) => tick);
  const commands = ticks.map((tick) => ({ time: tick / tickRate, do: 'stop', units: 'blue' })).reverse();
  const run = new ScenarioRun(march({ tickRate, duration: 400 / tickRate, commands }));
  const given = [0];
  run.sim.commandListeners.add(({ tick }) => given.push(tick));
  expect(run.finish().sim.tick).toBe(400);
  expect(given).toEqual(ticks);
  expect(ticksOfCommands(new ScenarioRun(run.recording()).finish())).toEqual(ticks);
});

test('a trigger waits for its own event, then for its delay', () => {
  const run = new ScenarioRun(
    march({
      units: [
        { name: 'near', at: [5, 5] },
        { name: 'far', at: [5, 15] },
      ],
      commands: [
        { do: 'move', units: 'near', to: [7, 5] },
        { do: 'move', units: 'far', to: [20, 15] },
        { when: { event: 'arrived', of: 'far', delay: 0.5 }, do: 'kill', units: 'near' },
      ],
      expect: [{ metric: 'events', event: 'arrived', of: 'far', atLeast: 1, by: 12 }],
    }),
  ).finish();
  expect(ticksOfCommands(run)).toEqual([0, 0, run.results[0].tick + 30]);
  expect(run.bodies().map(({ set }) => set)).toEqual(['far']);
});

test('a trigger fires once, unless it repeats', () => {
  const spawned = (when) => {
    const legs = [10, 12, 14, 16].map((x) => ({ do: 'move', units: 'blue', to: [x, 10], queue: true }));
    const commands = [
      legs[0],
      ...legs.slice(1).map((leg, index) => ({ ...leg, when: { event: 'arrived', count: index + 1 } })),
      { when: { event: 'arrived', ...when }, do: 'spawn', name: 'new', at: [35, 10] },
    ];
    return new ScenarioRun(march({ duration: 30, commands }))
      .finish()
      .measure({ metric: 'count', of: 'new' });
  };
  expect([{}, { repeat: true }, { repeat: true, count: 2 }, { count: 5 }].map(spawned)).toEqual([1, 4, 2, 0]);
});

test('a command that fails only in the run names its place and tick', () => {
  const remove = { do: 'removeObstacle', name: 'rock' };
  const map = { size: [40, 20], obstacles: [{ name: 'rock', rect: [1, 1, 1, 1] }] };
  const run = new ScenarioRun(march({ map, commands: [{ time: 1, ...remove }] })).issue(remove);
  expect(() => run.finish()).toThrow(/^commands\[0\]: no obstacle is named "rock".*at tick 60/);
});

test('a run can be stepped, waited on and inspected', () => {
  const run = new ScenarioRun(march());
  expect(run.advance(1).sim.tick).toBe(60);
  expect(run.until(() => run.measure({ metric: 'arrived', of: 'blue' }) === 1)).toBe(true);
  expect(run.bodies('blue').map(({ x }) => x)).toEqual(Array(6).fill(expect.closeTo(23, 0)));
  expect(run.until(() => false)).toBe(false);
  expect(run.sim.tick).toBe(720);
  expect(() => run.measure({ metric: 'count', of: 'bleu' })).toThrow('"bleu"');
});

test('restoring at any tick and running on equals never having stopped', () => {
  const straight = new ScenarioRun(medley(), { checkpoints: true });
  const snapshots = [straight.snapshot()];
  while (!straight.done) {
    straight.step();
    if (straight.sim.tick % 29 === 2) snapshots.push(straight.snapshot());
  }
  const ending = (run) => ({ results: run.results, recording: run.recording() });
  const wanted = ending(straight);
  expect(straight.passed).toBe(true);
  for (const snapshot of snapshots) {
    for (const run of [straight, new ScenarioRun(medley(), { checkpoints: true })]) {
      run.restore(snapshot);
      expect(ending(run.finish())).toEqual(wanted);
    }
  }
});

test('runs that take turns in one process do not affect each other', () => {
  const alone = [1, 2].map((seed) => new ScenarioRun(medley(), { seed }).finish().sim.hash());
  const runs = [1, 2].map((seed) => new ScenarioRun(medley(), { seed }));
  while (!runs[0].done) for (const run of runs) run.step();
  expect(runs.map(({ sim }) => sim.hash())).toEqual(alone);
  expect(alone[0]).not.toBe(alone[1]);
});

function replay(recording) {
  const run = new ScenarioRun(parseScenario(scenarioText(recording)));
  const check = new ReplayCheck(run);
  run.finish();
  return check.difference;
}

test('a play replays, and leaves out a future that was abandoned', () => {
  const run = new ScenarioRun(medley(), { checkpoints: true }).advance(1.5);
  const fork = run.snapshot();
  run.issue({ do: 'kill', units: 'blue' }).advance(2).restore(fork);
  run
    .issue({ do: 'knock', units: 'blue', by: [0, 2] })
    .advance(6)
    .issue({ do: 'kill', units: 'scout' });
  expect(run.bodies('blue')).toHaveLength(11);
  expect(replay(run.recording())).toBeUndefined();
});

test('a play with negative zeros replays, though JSON cannot write them', () => {
  const run = new ScenarioRun(
    { ...medley(), units: [{ at: [5, 5], facing: [-1, -0] }], commands: [], expect: [] },
    { checkpoints: true },
  );
  run
    .issue({ do: 'drive', car: 'car', steer: -0 })
    .issue({ do: 'placeBall', ball: 'ball', velocity: [-0, -0] });
  expect(replay(run.advance(1).recording())).toBeUndefined();
});

test('a replay names the first tick that differs', () => {
  const sim = new Simulation({ units: [{ count: 4, at: [0, 0] }] });
  const recorder = new Recorder(sim);
  for (let tick = 0; tick < 200; tick++) {
    if (tick === 77) sim.issue({ do: 'teleport', units: 0, to: [9, 9] });
    sim.step();
  }
  const recording = recorder.scenario();
  expect(replay(recording)).toBeUndefined();
  recording.commands[0].to = [9, 9.000001];
  expect(replay(recording)).toEqual({ tick: 78, agreedAt: 77 });
  delete recording.recording.checkpoints;
  expect(replay(recording)).toEqual({ tick: 200, agreedAt: 0 });
});

test('recordings carry the version of the package', () => {
  expect(ENGINE_VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test.each([structuredClone, (data) => JSON.parse(JSON.stringify(data))])(
  "a run's snapshot can be restored into another run after %o",
  (copy) => {
    const scenario = march({ expect: [{ metric: 'speed', atMost: 1, always: true }] });
    const [first, second] = [0, 1].map(() => new ScenarioRun(scenario, { checkpoints: true }));
    second.restore(copy(first.advance(2).snapshot()));
    const [expected, actual] = [first, second].map((run) => [run.advance(2).results, run.recording()]);
    expect(actual).toEqual(expected);
  },
);
