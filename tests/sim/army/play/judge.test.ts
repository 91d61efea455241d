// The judge is shown scripted units, which tell the truth or lie.
import { expect, test } from 'vitest';
import { Judge } from './judge.ts';

const GOAL = [35, 10];
const WALL = { do: 'addObstacle', name: 'wall', rect: [20, 0, 1, 20] };

/** Unit 0 is at (5, 10) with an order to go to `GOAL`, and unit 1 idles at (5, 2). Both walk at 5 m/s. */
function stage(columns = {}) {
  const both = (value) => [value, value];
  const units = { id: [0, 1], x: both(5), y: [10, 2], vx: both(0), vy: both(0) };
  Object.assign(units, { radius: both(0.5), speed: both(5), team: both(0), role: both(1) }, columns);
  const army = { units, rowOf: (id) => id };
  const sim = {
    setup: { map: { size: [60, 20] } },
    army,
    nextId: 2,
    tick: 0,
    time: 0,
    dt: 1 / 60,
    events: [],
  };
  const judge = new Judge(sim);
  const step = (events = []) => {
    Object.assign(sim, { tick: sim.tick + 1, time: (sim.tick + 1) / 60, events });
    judge.watch();
  };
  const script = {
    judge,
    walk(seconds, vx = 5, vy = 0) {
      for (let tick = 0; tick < 60 * seconds; tick++) {
        units.x[0] += vx / 60;
        units.y[0] += vy / 60;
        step();
      }
      return script;
    },
    jostleOther(seconds) {
      for (let tick = 0; tick < 60 * seconds; tick++) {
        units.x[1] += tick % 2 ? 0.05 : -0.05;
        step();
      }
      return script;
    },
    wait: (seconds) => script.walk(seconds, 0),
    say: (type, more) => (step([{ type, units: [0], ...more }]), script),
    hear: (command) => (judge.hear(command), script),
    set: (column, value) => ((units[column][0] = value), script),
    faults() {
      script.wait(2);
      judge.finish();
      return judge.faults.map(({ kind }) => kind);
    },
  };
  return script.hear({ do: 'move', units: [0], to: GOAL });
}

const arrive = () => stage().walk(6).say('arrived');
const block = () => stage().hear(WALL).walk(2).say('blocked');
const open = () => block().wait(3).hear({ do: 'removeObstacle', name: 'wall' });
const queueBack = { do: 'move', units: [0], to: [5, 10], queue: true };

test.each([
  ['arrives', arrive],
  ['is walled off and says so', block],
  ['goes on when the wall is gone', () => open().say('resumed').walk(4).say('arrived')],
  [
    'is told to stop',
    () =>
      stage()
        .walk(1)
        .hear({ do: 'stop', units: [0] }),
  ],
  ['goes on from a goal that is cut off', () => block().hear(queueBack).walk(2, -5).say('arrived')],
  [
    'waits at a way that shut just after it set out',
    () => stage().walk(1).hear(WALL).say('blocked').hear(queueBack),
  ],
  ['passes a waypoint', () => stage().hear(queueBack).walk(6).say('arrived').walk(6, -5).say('arrived')],
])('no fault is found with a unit that %s', (_, script) => {
  expect(script().faults()).toEqual([]);
});

test.each([
  ['false arrived', () => stage().walk(5).say('arrived')],
  [
    'false arrived',
    () =>
      stage()
        .hear(WALL)
        .walk(2)
        .say('goalAdjusted', { to: [15, 10] })
        .say('arrived'),
  ],
  [
    'false goalAdjusted',
    () =>
      stage()
        .walk(2)
        .say('goalAdjusted', { to: [15, 10] })
        .say('arrived'),
  ],
  [
    'false arrived',
    () =>
      stage()
        .hear({ do: 'move', units: [0], to: GOAL, formation: { shape: 'circle', radius: 5 } })
        .hear({ ...WALL, rect: [33.6, 0, 0.5, 20] })
        .walk(5.6)
        .say('arrived'),
  ],
  ['false blocked', () => stage().walk(2).say('blocked')],
  ['late blocked', () => stage().hear(WALL).wait(7).say('blocked')],
  ['false resumed', () => block().say('resumed').say('blocked')],
  ['not resumed', () => open().wait(12)],
  ['unfinished', () => stage().walk(6)],
  ['unfinished', () => block().hear(queueBack)],
  ['stray event', () => arrive().say('arrived')],
  ['arrived moving', () => arrive().walk(0.1, 0.5)],
  ['moved unbidden', () => arrive().wait(2).walk(1)],
  ['velocity at rest', () => arrive().set('vx', 0.01)],
  ['too fast', () => stage().walk(5, 6).say('arrived')],
  [
    'in a wall',
    () =>
      stage()
        .hear(WALL)
        .walk(6)
        .hear({ do: 'stop', units: [0] }),
  ],
  [
    'overlap',
    () =>
      stage()
        .walk(1.5, 0, -5)
        .hear({ do: 'stop', units: [0] }),
  ],
])('the judge finds: %s', (kind, script) => {
  expect(script().faults()).toEqual([kind]);
});

test('a stranger who is jostled in a door may bar it at its own goal, but not on its way', () => {
  const faultsFor = (to) =>
    stage({ x: [5, 20.5], y: [10, 10], team: [0, 1] })
      .hear({ ...WALL, rect: [20, 0, 1, 9] })
      .hear({ ...WALL, name: 'other', rect: [20, 11, 1, 9] })
      .hear({ do: 'move', units: [1], to })
      .jostleOther(4)
      .say('blocked')
      .faults();
  expect(faultsFor([20.5, 10])).not.toContain('false blocked');
  expect(faultsFor([55, 10])).toContain('false blocked');
});

test('an order is timed against its walk', () => {
  const [{ seconds, walk, isFree }] = stage().wait(3).walk(6).say('arrived').judge.timings;
  expect([Math.round(seconds), walk, isFree]).toEqual([9, 6, true]);
});
