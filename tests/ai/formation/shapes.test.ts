import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apart, centre, drill, mean, span, tally } from '../../sim/army/drill.ts';

const EAST = [1, 0];
const GOAL = { x: 30, y: 0 };

function formed(formation, units = [{ name: 'a', count: 40, at: [0, 0] }], more = {}) {
  const names = units.map((set) => set.name);
  const order = { do: 'move', units: names, to: [30, 0], formation: { facing: EAST, ...formation } };
  const field = drill({ units, map: more.map }, [order], more.extensions);
  expect(field.arrive(names)).toBe(true);
  return field;
}

test('a line fills its frontage, then further ranks, centred on the goal and facing as told', () => {
  const { of, sim } = formed({ shape: 'line', width: 20 });
  const units = of('a');
  expect(span(units.map((unit) => unit.y))).toBeCloseTo(20, 0);
  expect(tally(units.map((unit) => -unit.x))).toEqual([14, 14, 12]);
  expect(apart(centre(units), GOAL)).toBeLessThan(0.05);
  expect(units.every((unit) => unit.heading === 0 && unit.speed === 0)).toBe(true);
  expect(sim.army.shapeQuality(sim.army.rowsOf('a')).evenness).toBeGreaterThan(0.97);
});

test.each([1, 2, 5])('a line stands in %i ranks when asked', (ranks) => {
  const units = formed({ shape: 'line', ranks }).of('a');
  expect(tally(units.map((unit) => unit.x))).toEqual(Array(ranks).fill(40 / ranks));
});

test('a circle puts those who do not fit in a ring inside it', () => {
  const radii = formed({ shape: 'circle', radius: 6 })
    .of('a')
    .map((unit) => apart(unit, GOAL));
  expect(tally(radii)).toEqual([15, 25]);
  expect(Math.max(...radii)).toBeCloseTo(6, 1);
});

test('a column, a wedge and a box have their outlines', () => {
  expect(
    tally(
      formed({ shape: 'column', files: 4 })
        .of('a')
        .map((unit) => unit.y),
    ),
  ).toEqual([10, 10, 10, 10]);
  expect(
    tally(
      formed({ shape: 'wedge' })
        .of('a')
        .map((unit) => -unit.x),
    ),
  ).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 4]);
  for (const { x, y } of formed({ shape: 'box', width: 16 }).of('a')) {
    expect(Math.max(Math.abs(x - 30), Math.abs(y))).toBeCloseTo(8, 1);
  }
});

test('an arrow has one leader ahead of a head that is wider than its shaft', () => {
  const ranks = tally(
    formed({ shape: 'arrow' })
      .of('a')
      .map((unit) => -unit.x),
  );
  expect(ranks.slice(0, 7)).toEqual([1, 1, 2, 3, 4, 5, 6]);
  expect(Math.max(...ranks.slice(7))).toBe(2);
});

test('units stand along a Bézier curve and along a drawn line', () => {
  const few = [{ name: 'a', count: 12, at: [0, 0] }];
  for (const { x, y } of formed(
    {
      shape: 'bezier',
      points: [
        [-10, 0],
        [0, 10],
        [10, 0],
      ],
    },
    few,
  ).of('a')) {
    expect(x - 30).toBeCloseTo(5 - (y * y) / 20, 1);
  }
  for (const { x, y } of formed(
    {
      shape: 'curve',
      points: [
        [-8, 0],
        [0, 8],
        [8, 0],
      ],
    },
    few,
  ).of('a')) {
    expect(x - 30).toBeCloseTo(8 - Math.abs(y), 1);
  }
});

test("users' shapes work as data and as a function, and surplus units stand behind", () => {
  const three = [{ name: 'a', count: 3, at: [0, 0] }];
  const data = formed(
    {
      shape: 'slots',
      points: [
        [-3, 1],
        [3, 1],
      ],
    },
    three,
  ).of('a');
  expect(data.map(({ x, y }) => [Math.round(x * 2) / 2, Math.round(y) + 0]).sort()).toEqual([
    [29.5, 0],
    [31, -3],
    [31, 3],
  ]);
  const shapes = {
    slant: ({ count, spacing }) => Array.from({ length: count }, (_, at) => [at * spacing, at * spacing]),
  };
  for (const { x, y } of formed({ shape: 'custom', name: 'slant' }, three, { extensions: { shapes } }).of(
    'a',
  )) {
    expect(x - 30).toBeCloseTo(y, 1);
  }
});

test('a faulty shape is refused when it is ordered', () => {
  const { sim } = drill({ units: [{ count: 2, at: [0, 0] }] }, [], { shapes: { bad: () => [[0, NaN]] } });
  const order = (name) => () =>
    sim.issue({ do: 'move', units: 0, to: [5, 0], formation: { shape: 'custom', name } });
  expect(order('bad')).toThrow('shape "bad": point 0');
  expect(order('toString')).toThrow('no shape is named "toString"');
  expect(sim.army.groups).toEqual([]);
});

test('the parts of a compound keep their offsets on the march, though the leader is much faster', () => {
  const units = [
    { name: 'king', positions: [[0, 0]], speed: 9 },
    { name: 'guard', count: 10, at: [-5, 0] },
  ];
  const parts = [
    { shape: 'cluster', units: 'king', leader: true, offset: [0, 6] },
    { shape: 'line', width: 14 },
  ];
  const field = drill({ units }, [
    {
      do: 'move',
      units: ['king', 'guard'],
      to: [60, 0],
      formation: { shape: 'compound', parts, facing: EAST },
    },
  ]);
  field.run(5);
  field.run(
    10,
    () => void expect(Math.abs(field.centre('king').x - field.centre('guard').x - 6)).toBeLessThan(0.5),
  );
  expect(field.arrive(['king', 'guard'])).toBe(true);
  expect(apart(field.centre('king'), { x: 60, y: 0 })).toBeLessThan(0.05);
});

test('the ranked style puts heavy in front and ranged behind, wherever they start', () => {
  const roles = ['ranged', 'light', 'heavy'];
  const field = formed(
    { shape: 'line', width: 14, style: 'ranked' },
    roles.map((role, at) => ({ name: role, role, count: 10, columns: 2, at: [-4 * at, 0] })),
  );
  expect(roles.map((role) => Math.round(field.centre(role).x * 2) / 2)).toEqual([28.5, 30, 31.5]);
});

test('ranked members take their slots without touching each other', () => {
  const field = drill({ seed: 4, units: [{ name: 'a', count: 30, at: [0, 0], spacing: 3, jitter: 0.7 }] }, [
    {
      do: 'move',
      units: 'a',
      to: [25, 0],
      pace: 'rush',
      formation: { shape: 'line', width: 25, spacing: 2.5, style: 'ranked' },
    },
  ]);
  field.run(12, () => {
    const units = field.of('a');
    expect(Math.min(...units.flatMap((a, at) => units.slice(0, at).map((b) => apart(a, b))))).toBeGreaterThan(
      1,
    );
  });
  expect(field.hasArrived('a')).toBe(true);
});

test('a shape that overlaps a wall stands on the open ground, on the near side', () => {
  const map = { origin: [-20, -30], size: [80, 60], obstacles: [{ rect: [10, 4, 50, 1] }] };
  const units = formed({ shape: 'line', width: 24 }, undefined, { map }).of('a');
  expect(Math.max(...units.map((unit) => unit.y))).toBeLessThan(3.55);
  expect(mean(units.map((unit) => unit.x))).toBeCloseTo(30, -0.5);
});

test.each([
  ['a tower', { map: { origin: [-20, -30], size: [80, 60], obstacles: [{ rect: [27, -3, 6, 6] }] } }],
  ['idle strangers', { units: [{ name: 'b', count: 25, at: [30, 0], team: 1 }] }],
])('a ring round %s stays centred on the goal', (_, { map, units = [] }) => {
  const order = { do: 'move', units: 'a', to: [30, 0], formation: { shape: 'circle', radius: 10 } };
  const field = drill({ map, units: [{ name: 'a', count: 30, at: [0, 0] }, ...units] }, [order]);
  expect(field.arrive('a', 30)).toBe(true);
  for (const unit of field.of('a')) expect(apart(unit, GOAL)).toBeCloseTo(10, 1);
  field.sim.issue({ do: 'move', units: 'a', to: [0, 10] });
  expect(field.arrive('a', 30)).toBe(true);
  expect(apart(field.centre('a'), { x: 0, y: 10 })).toBeLessThan(0.1);
});

test('a lone unit stands on the goal, whatever the shape', () => {
  const units = formed({ shape: 'circle', radius: 5 }, [{ name: 'a', positions: [[0, 0]] }]).of('a');
  expect(apart(units[0], GOAL)).toBeLessThan(0.05);
});

test('the preview shows where units end up', () => {
  const move = { units: 'a', to: [30, 0], formation: { shape: 'wedge', facing: [0, 1] } };
  const field = drill({ units: [{ name: 'a', count: 20, at: [0, 0] }] });
  const before = field.sim.hash();
  const { places } = field.sim.army.preview(move);
  expect(field.sim.hash()).toBe(before);
  field.sim.issue({ do: 'move', ...move });
  field.arrive('a');
  for (const unit of field.of('a'))
    expect(Math.min(...places.map((place) => apart(place, unit)))).toBeLessThan(0.05);
});

test('every shape gives each unit a place of its own, at any count, size and mix', () => {
  const size = fc.integer({ min: 1, max: 400 }).map((tenths) => tenths / 10);
  const points = fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 })), {
    minLength: 2,
    maxLength: 6,
  });
  const shape = fc.oneof(
    fc.record(
      { shape: fc.constantFrom('line', 'column', 'wedge', 'box', 'arrow'), width: size },
      { requiredKeys: ['shape'] },
    ),
    fc.record({ shape: fc.constant('line'), ranks: fc.integer({ min: 1, max: 9 }) }),
    fc.record({ shape: fc.constant('circle'), radius: size }, { requiredKeys: ['shape'] }),
    fc.record({ shape: fc.constantFrom('bezier', 'slots', 'curve'), points }),
    fc.record({ shape: fc.constant('curve'), points, closed: fc.constant(true) }),
    fc.constant({ shape: 'cluster' }),
  );
  const set = fc.record({ count: fc.integer({ min: 1, max: 40 }), radius: fc.constantFrom(0.5, 0.6, 2) });
  fc.assert(
    fc.property(
      fc.array(shape, { minLength: 1, maxLength: 2 }),
      fc.array(set, { minLength: 1, maxLength: 3 }),
      (parts, sets) => {
        const { sim } = drill({ units: sets.map((each) => ({ ...each, name: 'a', at: [0, 0] })) });
        const formation = parts.length > 1 ? { shape: 'compound', parts } : parts[0];
        const { places } = sim.army.preview({ units: 'a', to: [99, 0], formation });
        expect(places).toHaveLength(sim.army.count);
        expect(
          places.every(
            (a, at) => Number.isFinite(a.x + a.y) && places.slice(0, at).every((b) => apart(a, b) > 0.999),
          ),
        ).toBe(true);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a queued order to a goal that is cut off previews one shape, wherever the units stand now', () => {
  const { sim, run } = drill({
    map: { size: [400, 400], obstacles: [{ rect: [370, 0, 2, 400] }] },
    units: [20, 380].map((y) => ({ name: 'a', count: 9, at: [20, y] })),
  });
  sim.issue({ do: 'move', units: 'a', to: [340, 200], formation: { shape: 'box' } });
  run(0.2);
  const { places } = sim.army.preview({ units: 'a', to: [390, 200], queue: true });
  const gaps = places.flatMap((a, at) => places.slice(0, at).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  expect(places).toHaveLength(18);
  expect(Math.min(...gaps)).toBeGreaterThan(1);
});
