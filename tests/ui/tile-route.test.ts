import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTrack, InputError } from '../../src/index.ts';
import { describeLoop } from '../../src/ui/tools/tile-route.ts';
import { extendStroke, roadAlong } from '../../src/ui/tools/tile-stroke.ts';

function draw(...corners) {
  const [stroke, ...rest] = corners.map(([x, y]) => [{ x: Math.floor(x), y: Math.floor(y) }]);
  for (const [tile] of rest) extendStroke(stroke, tile);
  return stroke;
}

/** Builds the track of a stroke, and checks that it lies on exactly the road's tiles. */
function lay(stroke) {
  const road = roadAlong(stroke);
  const { sections, gates } = buildTrack({ tiles: describeLoop(road, 0) });
  const tiles = road.map(({ x, y }) => `${x},${y}`);
  expect(sections.map(({ tile }) => tile.join()).sort()).toEqual(tiles.toSorted());
  return {
    road,
    crossings: tiles.length - new Set(tiles).size,
    bridged: gates.some((gate) => gate.overhead),
  };
}

const farthest = (from, to) =>
  Math.max(...from.map((a) => Math.min(...to.map((b) => Math.hypot(a.x - b.x, a.y - b.y)))));

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
/** How a hand goes round a figure: where it begins, how far it goes, how large, how tilted and how it drifts. */
const hands = fc.record({
  phase: between(0, 7),
  laps: between(0.97, 1.2),
  width: between(6, 11),
  height: between(3.5, 6),
  tilt: between(0, 7),
  drift: between(-1, 1),
});
function byHand(figure, { phase, laps, width, height, tilt, drift }) {
  const points = Array.from({ length: 121 }, (_, step) => {
    const [x, y] = figure(phase + (2 * Math.PI * laps * step) / 120);
    const [u, v] = [x * width + (drift * step) / 120, y * height];
    return [u * Math.cos(tilt) - v * Math.sin(tilt), u * Math.sin(tilt) + v * Math.cos(tilt)];
  });
  return draw(...points);
}

test('going back over the end of a stroke takes tiles off', () => {
  expect(draw([0, 0], [5, 0], [2, 0])).toEqual(draw([0, 0], [2, 0]));
});

test('a square stroke is laid as drawn, and cut where it overshoots its start', () => {
  expect(lay(draw([0, 0], [3, 0], [3, 3], [0, 3], [0, -1])).road).toHaveLength(12);
  expect(lay(draw([-3, 0], [5, 0], [5, 5], [0, 5], [0, -3])).road).toHaveLength(20);
  expect(lay(draw([0, 0], [5, 0], [5, 5], [0, 5], [0, 0], [4, 0])).road).toHaveLength(20);
});

test.each([
  ['an oval', (angle) => [Math.cos(angle), Math.sin(angle)], 0],
  ['a figure of eight', (angle) => [Math.sin(angle), Math.sin(2 * angle)], 1],
])('%s drawn by hand becomes that track, wherever it starts and ends', (_, figure, crossings) => {
  const check = (hand) => {
    const stroke = byHand(figure, hand);
    const laid = lay(stroke);
    expect([laid.crossings, laid.bridged]).toEqual([crossings, crossings > 0]);
    expect(Math.max(farthest(laid.road, stroke), farthest(stroke, laid.road))).toBeLessThan(2.5);
  };
  fc.assert(fc.property(hands, check), { seed: 1, numRuns: 30 });
});

test('a crossing with no room for ramps is refused with the reason', () => {
  const tight = draw([0, 0], [0, 1], [1, 1], [1, -1], [2, -1], [2, 0], [0, 0]).slice(0, -1);
  expect(() => describeLoop(tight, 0)).toThrow(/for its ramps/);
});

test('any stroke is refused, or becomes a valid track', () => {
  const legs = fc.array(fc.integer({ min: -8, max: 8 }), { minLength: 2, maxLength: 9 });
  const laid = fc.sample(legs, { seed: 1, numRuns: 100 }).flatMap((stops) => {
    const corners = [[0, 0]];
    stops.forEach((stop, index) => corners.push(corners.at(-1).with(index % 2, stop)));
    const stroke = draw(...corners);
    if (stroke.length < 3) return [];
    try {
      describeLoop(roadAlong(stroke), 0);
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
    return [lay(stroke)];
  });
  expect(laid.length).toBeGreaterThan(85);
  expect(laid.filter(({ bridged }) => bridged).length).toBeGreaterThan(10);
});
