import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Simulation } from '../../../src/index.ts';
import { CarNeighbours } from '../../../src/sim/race/neighbours.ts';

const step = fc.double({ min: -70, max: 70, noNaN: true });

test('the tree finds what a look at every car finds, however they have moved since it was built', () => {
  const moves = fc.array(fc.tuple(fc.nat(11), step, step), { minLength: 10, maxLength: 30 });
  fc.assert(
    fc.property(moves, fc.nat(60), (moves, reach) => {
      const { cars } = new Simulation({ cars: [{ count: 12, at: [0, 0], spacing: 25, driver: 'parked' }] })
        .race;
      const neighbours = new CarNeighbours(() => cars);
      const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
      for (const [index, dx, dy] of moves) {
        const car = cars[index];
        Object.assign(car, { previousX: car.x, previousY: car.y, x: car.x + dx, y: car.y + dy });
        neighbours.noteMoves();
        const within = (gap) =>
          cars.filter((other) => other !== car && apart(car, other) < gap + other.spec.length);
        const ids = (list) => list.map(({ id }) => id);
        expect(ids(neighbours.near(car, reach))).toEqual(ids(within(reach)));
        const pairs = neighbours.pairs();
        const partners = pairs.filter((_, at) => pairs[at ^ 1] === index);
        expect(partners).toEqual(expect.arrayContaining(ids(within(car.spec.length))));
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
