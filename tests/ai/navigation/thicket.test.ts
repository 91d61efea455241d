import { expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../../src/math/random.ts';
import { buildNavMesh } from '../../../src/sim/ground/build-nav-mesh.ts';
import { crossesWall } from './grid-walls.ts';

test('among thousands of single blocked cells, paths are sound and nearly straight', () => {
  const random = createRandom(1);
  const side = 320;
  const grid = Array.from({ length: side }, () =>
    Array.from({ length: side }, (_, x) =>
      x > 0 && x < side - 1 && nextFloat(random) < 0.1 ? '@' : '.',
    ).join(''),
  );
  const navMesh = buildNavMesh({ grid });
  for (let y = 0.5; y < side; y += 16) {
    const { status, points, length } = navMesh.findPath({ x: 0.5, y }, { x: side - 0.5, y: side - y });
    expect(status).toBe('found');
    expect(crossesWall(grid, points)).toBe(false);
    expect(length / Math.hypot(side - 1, side - 2 * y)).toBeLessThan(1.03);
  }
});
