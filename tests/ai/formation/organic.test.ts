import { expect, test } from 'vitest';
import { apart, drill, mean, span } from '../../sim/army/drill.ts';

const BOW = [
  [-15, -2],
  [0, 2],
  [15, -2],
];
const SHAPES = [
  { shape: 'line', width: 30 },
  { shape: 'circle', radius: 8 },
  { shape: 'curve', points: BOW },
  { shape: 'bezier', points: BOW },
];
const move = (to, formation, more = {}) => ({ do: 'move', units: 'a', to, formation, ...more });
const squad = (count, more = {}) => ({ name: 'a', count, at: [0, 0], jitter: 0.2, ...more });

/** The widest gap between a unit and its nearest neighbour, over the narrowest, and the mean of those gaps. */
function gapsOf(units) {
  const gaps = units.map((unit) => Math.min(...units.map((other) => apart(unit, other) || Infinity)));
  return { ratio: Math.max(...gaps) / Math.min(...gaps), mean: mean(gaps) };
}

function form(formation, weights = {}) {
  const field = drill({ units: [squad(16)] }, [
    { do: 'setSteering', weights },
    move([20, 0], { ...formation, facing: [1, 0] }),
  ]);
  expect(field.arrive('a', 30)).toBe(true);
  return field;
}

test.each(SHAPES)('separation is what spaces an organic $shape, and a ranked one needs none', (formation) => {
  const even = gapsOf(form(formation).of('a'));
  expect(even.ratio).toBeLessThan(1.1);
  expect(gapsOf(form(formation, { separation: 0 }).of('a')).mean).toBeLessThan(0.8 * even.mean);
  expect(gapsOf(form({ ...formation, style: 'ranked' }, { separation: 0 }).of('a')).ratio).toBeLessThan(1.1);
});

test('cohesion draws a marching line in', () => {
  const frontage = (cohesion) => {
    const field = drill({ units: [squad(16)] }, [
      { do: 'setSteering', weights: { cohesion } },
      move([90, 0], { shape: 'line', width: 23 }),
    ]);
    field.run(15);
    return span(field.of('a').map(({ y }) => y));
  };
  expect(frontage(1.5)).toBeLessThan(frontage(0) - 1);
});

test.each(SHAPES.slice(0, 2))(
  'a loss in an organic $shape at rest closes up, with no new event',
  (formation) => {
    const field = form(formation);
    field.run(1);
    const before = gapsOf(field.of('a')).mean;
    field.sim.issue({ do: 'kill', units: [3, 5, 6] });
    field.run(6);
    expect(gapsOf(field.of('a')).ratio).toBeLessThan(1.1);
    expect(gapsOf(field.of('a')).mean).toBeGreaterThan(1.15 * before);
    expect(field.heard()).toEqual(['arrived']);
    expect(field.hasArrived('a')).toBe(true);
  },
);

const furthestFrom = (places, units) =>
  Math.max(...units.map((unit) => Math.min(...places.map((place) => apart(unit, place)))));
const WALLED = { size: [70, 60], obstacles: [{ rect: [30, 0, 2, 40] }] };

test.each([{ shape: 'circle', radius: 6 }, { shape: 'cluster' }, { shape: 'line' }, { shape: 'wedge' }])(
  'a $shape ends on its preview, though the route turns it, and also when queued',
  (formation) => {
    const field = drill({ map: WALLED, units: [squad(18, { at: [12, 12] })] });
    const [first, second] = [move([50, 12], formation), move([52, 45], formation, { queue: true })];
    const shown = field.sim.army.preview(first);
    field.sim.issue(first);
    expect(field.arrive('a')).toBe(true);
    expect(furthestFrom(shown.places, field.of('a'))).toBeLessThan(0.15);
    expect(shown.ranks.length > 0).toBe(formation.shape === 'circle' || formation.shape === 'line');

    field.sim.issue(move([15, 50], formation));
    field.sim.issue(move([15, 20], formation, { queue: true }));
    const queued = field.sim.army.preview(second);
    field.sim.issue(second);
    expect(field.arrive('a', 90)).toBe(true);
    expect(furthestFrom(queued.places, field.of('a'))).toBeLessThan(0.15);
  },
);

test('no ghost stands inside a closed ring of strangers', () => {
  const positions = Array.from({ length: 24 }, (_, at) => [
    30 + 5 * Math.cos(at / 3.82),
    5 * Math.sin(at / 3.82),
  ]);
  const field = drill({ units: [squad(30), { team: 1, positions }] });
  for (const to of [
    [30, 0],
    [30, 8],
  ]) {
    const { places } = field.sim.army.preview(move(to, { shape: 'line', width: 24, facing: [1, 0] }));
    expect(places).toHaveLength(30);
    expect(Math.min(...places.map((place) => apart(place, { x: 30, y: 0 })))).toBeGreaterThan(5);
  }
});

test('those in the middle of a block wait for a wide line to spread, and leave no gap in it', () => {
  const field = drill({ units: [squad(20)] }, [move([0, 0], { shape: 'line', width: 40, facing: [1, 0] })]);
  expect(field.arrive('a', 15)).toBe(true);
  expect(gapsOf(field.of('a')).ratio).toBeLessThan(1.1);
});
