import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, ScenarioRun, Simulation } from '../../../src/index.ts';
import { bodiesOf } from '../../../src/scenario/bodies.ts';
import { writeSave } from '../../../src/sim/saved-game.ts';
import { edited, oddEdit, shareAccepted } from '../../fuzz.ts';
import { crossing } from '../../scenario/samples.ts';
import { run, skirmish } from './games.ts';

const sim = run(skirmish(2), 30);
const save = sim.save();

test.each([
  [null, 'not a saved game'],
  [{ version: 1, duration: 5 }, 'not a saved game'],
  [sim.snapshot(), 'not a saved game'],
  [JSON.stringify(save), 'give it to JSON.parse first'],
  [{ ...save, version: 2 }, 'has format 2, from a later release'],
  [{ ...save, version: '1' }, 'damaged: version: expected 1, not "1"'],
  [{ ...save, exact: undefined }, 'damaged: exact: missing'],
  [{ ...save, exact: save.exact.slice(0, -100) }, 'changed or cut short'],
  [{ ...save, engine: '0.0.1' }, 'does not match its checksum'],
  [{ ...save, lasting: { ...save.lasting, tick: 'soon' } }, 'damaged: lasting.tick: expected a number'],
])('bad save %# is refused with its cause', (data, message) => {
  expect(() => Simulation.load(data)).toThrow(InputError);
  expect(() => Simulation.load(data)).toThrow(message);
});

test.each([true, false])('no changed character goes unnoticed, with exact: %s', (exact) => {
  const text = JSON.stringify(sim.save({ exact }));
  let refused = 0;
  fc.assert(
    fc.property(fc.nat(text.length - 1), fc.constantFrom(...'0159aZ'), (at, character) => {
      let data;
      try {
        data = JSON.parse(text.slice(0, at) + character + text.slice(at + 1));
      } catch {
        return;
      }
      if (JSON.stringify(data) === text) return;
      expect(() => Simulation.load(data)).toThrow(InputError);
      refused++;
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(refused).toBeGreaterThan(50);
});

test('a store that reorders keys does no damage', () => {
  const reorder = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  expect(Simulation.load(JSON.parse(JSON.stringify(save, reorder))).hash()).toBe(sim.hash());
});

test('a save that is taken for a snapshot is refused, and changes nothing', () => {
  const hash = sim.hash();
  expect(() => sim.restore(save)).toThrow('not a snapshot; a saved game is opened with load');
  expect(sim.hash()).toBe(hash);
});

test.each([{ seed: 2 }, { tickRate: 30 }, { map: { size: [50, 50] } }, { map: undefined }])(
  'a snapshot is refused by a simulation that differs by %j, and changes nothing',
  (change) => {
    const setup = { map: { size: [40, 40] }, units: [{ count: 4, at: [10, 10] }] };
    const snapshot = new Simulation(setup).snapshot();
    const other = new Simulation({ ...setup, ...change });
    other.step();
    const hash = other.hash();
    for (const given of [snapshot, JSON.parse(JSON.stringify(snapshot))])
      expect(() => other.restore(given)).toThrow(`of a game with another ${Object.keys(change)}`);
    expect(other.hash()).toBe(hash);
  },
);

test.each([
  ['units', () => sim],
  ['ground and a battle', () => new ScenarioRun(crossing()).advance(0.18).sim],
  [
    'a race',
    () =>
      run(
        new Simulation({ track: 'meadow', cars: [{ count: 2, driver: 'lidar' }], balls: [{ at: [0, 0] }] }),
        30,
      ),
  ],
])('with any one value of its lasting part replaced, a save of %s goes on or is refused', (_, play) => {
  const { lasting } = play().save({ exact: false });
  const share = shareAccepted(oddEdit(lasting), 40, (edit) => {
    // With a true checksum, as a tool that rewrites saves would give it.
    const bodies = bodiesOf(run(Simulation.load(writeSave(edited(lasting, edit), undefined)), 3));
    expect(bodies.filter(({ x, y }) => !Number.isFinite(x + y))).toEqual([]);
  });
  expect(share).toBeGreaterThan(0.03);
});
