import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTrack, InputError } from '../../src/index.ts';
import { closeRoute, describeLoop, extendRoute } from '../../src/ui/tools/tile-route.ts';

function draw(...corners) {
  const [route, ...rest] = corners.map(([x, y]) => [{ x, y }]);
  for (const [tile] of rest) extendRoute(route, tile);
  return route;
}

test('going back over the end of a stroke takes tiles off', () => {
  expect(draw([0, 0], [5, 0], [2, 0])).toEqual(draw([0, 0], [2, 0]));
});

test('a stroke that overshoots its start is cut there', () => {
  expect(closeRoute(draw([0, 0], [3, 0], [3, 3], [0, 3], [0, -1]))).toHaveLength(12);
});

test('a crossing with no room for ramps is refused with the reason', () => {
  const tight = closeRoute(draw([0, 0], [0, 1], [1, 1], [1, -1], [2, -1], [2, 0], [0, 0]));
  expect(() => describeLoop(tight, 0)).toThrow(/for its ramps/);
});

test('any stroke is refused, or becomes a valid track over exactly its tiles', () => {
  const legs = fc.array(fc.integer({ min: -8, max: 8 }), { minLength: 2, maxLength: 9 });
  let [built, bridged] = [0, 0];
  fc.assert(
    fc.property(legs, (stops) => {
      const corners = [[0, 0]];
      stops.forEach((stop, index) => corners.push(corners.at(-1).with(index % 2, stop)));
      let [loop, tiles] = [];
      try {
        loop = closeRoute(draw(...corners));
        tiles = describeLoop(loop, 0);
      } catch (error) {
        if (error instanceof InputError) return;
        throw error;
      }
      const { sections, gates } = buildTrack({ tiles });
      expect(sections.map(({ tile }) => tile.join()).sort()).toEqual(
        loop.map(({ x, y }) => `${x},${y}`).sort(),
      );
      built++;
      bridged += Number(gates.some((gate) => gate.overhead));
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(built).toBeGreaterThan(200);
  expect(bridged).toBeGreaterThan(20);
});
