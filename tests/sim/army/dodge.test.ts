import { expect, test } from 'vitest';
import { apart, drill } from './drill.ts';

const ballPhysics = { linearFriction: 0, dryFriction: 0 };
const ball = { positions: [[5, 20]], radius: 1, mass: 5000, velocity: [10, 0] };

/** The least gap between the edges of the ball and any unit. */
function leastGap({ sim, run, of }, seconds) {
  let least = Infinity;
  run(seconds, () => {
    const [{ x, y, radius }] = sim.balls.balls;
    least = Math.min(least, ...of('a').map((unit) => apart(unit, { x, y }) - radius - 0.5));
  });
  return least;
}

test.each([
  ['one unit', { at: [40, 20] }],
  ['a block', { at: [40, 20], count: 49 }],
  ['a tank', { at: [40, 20], turnRadius: 2 }],
])('%s at rest lets a ball by, and goes back', (_, set) => {
  const d = drill({ ballPhysics, balls: [ball], units: [{ name: 'a', ...set }] });
  const before = d.of('a');
  expect(leastGap(d, 14)).toBeGreaterThan(0);
  expect(Math.max(...d.of('a').map((unit, at) => apart(unit, before[at]) + unit.speed))).toBeLessThan(0.15);
});

test.each([8, 10, 12, 14])(
  'a squad that sets out across its path from y = %i is not hit, and arrives',
  (y) => {
    const d = drill({ ballPhysics, balls: [ball], units: [{ name: 'a', at: [35, y], count: 9 }] }, [
      { do: 'move', units: 'a', to: [35, 35] },
    ]);
    expect(leastGap(d, 6)).toBeGreaterThan(0);
    expect(d.arrive('a', 10)).toBe(true);
  },
);

test('one beside a wall gets out on the open side', () => {
  const map = { size: [200, 21.2] };
  const d = drill({ map, ballPhysics, balls: [ball], units: [{ name: 'a', at: [40, 20.4] }] });
  expect(leastGap(d, 5)).toBeGreaterThan(0);
});

test('holders hold, and nobody flinches at a ball behind a wall', () => {
  const held = drill({ ballPhysics, balls: [ball], units: [{ name: 'a', at: [40, 20] }] }, [
    { do: 'hold', units: 'a' },
  ]);
  const map = { size: [80, 40], obstacles: [{ rect: [36, 10, 1, 20] }] };
  const sheltered = drill({ map, ballPhysics, balls: [ball], units: [{ name: 'a', at: [40, 20] }] });
  for (const { run, of } of [held, sheltered]) expect(run(3.2, () => of('a')[0].speed > 0)).toBe(false);
});

test('a crowd parts for a car at full throttle', () => {
  const d = drill({ cars: [{ name: 'car', at: [0, 0] }], units: [{ name: 'a', at: [70, 0], count: 36 }] }, [
    { do: 'drive', car: 'car', throttle: 1 },
  ]);
  const before = d.of('a');
  d.run(14);
  expect(d.sim.race.cars[0].x).toBeGreaterThan(100);
  expect(d.heard()).toEqual([]);
  expect(Math.max(...d.of('a').map((unit, at) => apart(unit, before[at])))).toBeLessThan(0.1);
});
