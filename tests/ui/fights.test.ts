import { expect, test } from 'vitest';
import { QuadMesh } from '../../src/ui/gfx/mesh.ts';
import { paintTargets } from '../../src/ui/paint/targets.ts';
import { knobsOf } from '../../src/ui/panels/knobs.ts';
import { eventMarks } from '../../src/ui/session/marks.ts';
import { aimsFor, usualRange } from '../../src/ui/testing/aims.ts';
import { withExpectation } from '../../src/ui/testing/draft.ts';
import { eraseAt } from '../../src/ui/tools/erase.ts';
import { createTools } from '../../src/ui/tools/tools.ts';
import { benchOf, goTo, hashAt, pressAt } from './bench-of.ts';

const SCENE = {
  map: {
    size: [60, 40],
    obstacles: [
      { name: 'keep', rect: [20, 28, 6, 6] },
      { name: 'door', rect: [40, 28, 6, 6], openTo: [0] },
    ],
  },
  units: [
    { name: 'blue', count: 3, at: [10, 10] },
    { name: 'red', team: 1, count: 2, columns: 1, spacing: 10, at: [20, 15] },
    { name: 'ally', at: [10, 20] },
  ],
  view: { select: 'blue' },
};

function page() {
  const bench = benchOf(SCENE);
  bench.camera.zoom = 16;
  const tool = createTools(bench);
  const use = (from, how = {}, to = from) => {
    const gesture = tool().press(pressAt(...from, how));
    gesture.move({ x: to[0], y: to[1] });
    gesture.finish(pressAt(...to, how));
    return bench.session.document.source.commands?.at(-1);
  };
  return { bench, tool, use };
}

const [RIGHT, FINGER] = [{ secondary: true }, { touch: true }];

test.each([RIGHT, FINGER])('a click with %o approaches enemies and buildings, and a drag moves', (how) => {
  const { bench, use } = page();
  expect(use([20, 10], how)).toEqual({ time: 0, do: 'approach', units: 'blue', target: 3 });
  expect(use([20, 10], { ...how, double: true }).target).toBe('red');
  bench.orders.range = 2;
  expect(use([22, 30], { ...how, shift: true })).toMatchObject({ obstacle: 'keep', range: 2, queue: true });
  expect(use([20, 10], how, [20, 18]).do).toBe('move');
  expect(use([42, 30], how).do).toBe('move');
  expect(use([10, 20], how).do).toBe('move');
  expect(bench.selectedIds).toEqual(how.touch ? [5] : [0, 1, 2]);
});

test('the caption says what a click would do', () => {
  const { bench, tool } = page();
  const captions = () => [10, 5].map((y) => tool().caption({ x: 20, y }));
  expect(captions()).toEqual(['Right-click to approach', undefined]);
  bench.toggleArmed('attack');
  expect(captions()).toEqual(['Approach', 'Attack-move']);
  bench.toggleArmed('patrol');
  expect(captions()).toEqual(['Patrol and attack', 'Patrol and attack']);
  bench.toggleArmed('face');
  expect(captions()).toEqual(['Face', 'Face']);
  bench.selected = new Set();
  expect(captions()).toEqual([undefined, undefined]);
});

test('attack-moves chain with Shift, go on patrol, and are spent by a plain click', () => {
  const { bench, use } = page();
  bench.toggleArmed('attack');
  expect(use([30, 5], { shift: true })).toMatchObject({ do: 'move', engage: { sight: 8 }, queue: true });
  Object.assign(bench.orders, { sight: 5, range: 1 });
  bench.toggleArmed('patrol');
  expect(use([40, 5])).toMatchObject({ do: 'patrol', engage: { sight: 5, range: 1 } });
  expect(use([40, 5], RIGHT)).not.toHaveProperty('engage');
});

test('a face order turns to a click, or along a drag', () => {
  const { bench, use } = page();
  bench.toggleArmed('face');
  expect(use([20, 10])).toMatchObject({ do: 'face', toward: [20, 10] });
  bench.toggleArmed('face');
  use([30, 10], {}, [30, 15]);
  goTo(bench, 90);
  expect(bench.sim.army.units.heading[0]).toBeCloseTo(Math.PI / 2);
});

test('only those who are in range are marked so, and the timeline has the event', () => {
  const { bench, use } = page();
  use([20, 10], RIGHT);
  const seen = new Set();
  for (let tick = 10; tick <= 300; tick += 10) {
    goTo(bench, tick);
    const over = new QuadMesh();
    paintTargets(new QuadMesh(), over, bench);
    const [foe] = bench.session.run.bodies('red');
    const near = bench.session.run
      .bodies('blue')
      .filter(({ x, y }) => Math.hypot(x - foe.x, y - foe.y) <= 1.2);
    expect(over.quads / 2).toBe(near.length);
    seen.add(near.length);
  }
  expect([...seen]).toEqual(expect.arrayContaining([0, 3]));
  expect(eventMarks(bench.session, 1).some(({ label }) => label.includes('inRange'))).toBe(true);
});

test('tanks and workers are placed, and the selection is tuned in one step that replays', () => {
  const { bench, use } = page();
  bench.tool = 'unit';
  for (const [at, gait] of ['tank', 'worker'].entries()) {
    Object.assign(bench.brush, { gait, count: 2 });
    use([35 + 10 * at, 10]);
  }
  expect(bench.session.document.source.units.slice(-2)).toMatchObject([
    { radius: 1, turnRadius: 2 },
    { solid: false },
  ]);
  const knob = (name) => knobsOf(bench.sim, undefined, [0, 1])[0].knobs.find((each) => each.name === name);
  bench.issue(knob('team').command('2'));
  for (const speed of [4, 5, 6]) bench.issue(knob('speed').command(speed));
  goTo(bench, 5);
  expect([knob('speed').values, knob('team').values]).toEqual([
    [6, 6],
    ['2', '2'],
  ]);
  expect(hashAt(bench.session.document.text, 5)).toBe(bench.sim.hash());
  bench.undo();
  goTo(bench, 5);
  expect([knob('speed').values[0], knob('team').values[0]]).toEqual([3.5, '2']);
});

test("an expectation about range is offered the selection's own target and range", () => {
  const { bench, use } = page();
  const offer = () => {
    const blue = bench.session.run.observer.select('blue');
    return [[...aimsFor(bench.sim, blue).values()][0], usualRange(bench.sim, blue)];
  };
  expect(offer()).toEqual([{ target: 'red' }, 0.2]);
  bench.orders.range = 3;
  use([22, 30], RIGHT);
  goTo(bench, 10);
  expect(offer()).toEqual([{ obstacle: 'keep' }, 3]);
});

test.each([
  [{ obstacle: 'keep' }, { x: 22, y: 30 }],
  [{ target: 'ally' }, { x: 10, y: 20 }],
])('what an expectation measures gaps to can be erased: %o', (aim, place) => {
  const { bench } = page();
  bench.change(withExpectation({ metric: 'inRange', ...aim, range: 99, atLeast: 0.5, at: 0.1 }));
  eraseAt(bench, place);
  goTo(bench, 10);
  expect(bench.session.run.results[0].status).toBe('failed');
});
