import { expect, test } from 'vitest';
import { DiscMesh } from '../../../src/ai/navigation/crowds/disc-mesh.ts';
import { pathAmongDiscs } from '../../../src/ai/navigation/crowds/disc-path.ts';
import { createRandom, nextBetween } from '../../../src/math/random.ts';

const RADIUS = 0.5;
const WINDOW = { minX: -16, minY: -16, maxX: 16, maxY: 16 };
const STEP = 0.1;
const OUTSIDE = { x: -13, y: 0 };

/** A ragged ring of discs of mixed sizes round the origin, which may or may not be closed. */
function ring(seed) {
  const random = createRandom(seed);
  const discs = [];
  for (let angle = 0; angle < 2 * Math.PI - 0.15;) {
    const size = [0.3, 0.5, 0.5, 1.4][Math.floor(nextBetween(random, 0, 4))];
    const reach = nextBetween(random, 6.8, 7.2);
    angle += size / 7;
    discs.push({ x: reach * Math.cos(angle), y: reach * Math.sin(angle), size });
    angle += (size + nextBetween(random, 0, 0.85 + (seed % 3) / 5)) / 7;
  }
  return discs;
}

/** Whether a walker of this radius gets from the origin to the outside, by flooding a fine grid. */
function floodsOut(discs, radius) {
  const half = 10 / STEP;
  const side = 2 * half + 1;
  const shut = new Uint8Array(side * side);
  for (const { x, y, size } of discs) {
    const reach = Math.ceil((size + radius) / STEP) + 1;
    const [column, row] = [x, y].map((value) => Math.round(value / STEP));
    for (let j = row - reach; j <= row + reach; j++)
      for (let i = column - reach; i <= column + reach; i++)
        if (Math.hypot(i * STEP - x, j * STEP - y) < size + radius) shut[(j + half) * side + i + half] = 1;
  }
  for (const stack = [half * side + half]; stack.length > 0;) {
    const node = stack.pop();
    if (node < side) return true;
    if (shut[node] !== 0) continue;
    shut[node] = 1;
    stack.push(node - 1, node + 1, node + side, node - side);
  }
  return false;
}

test('a ring of discs is open exactly when a flood gets through it, and the path then passes between them', () => {
  const seen = { open: 0, shut: 0 };
  for (let seed = 1; seed <= 60; seed++) {
    const discs = ring(seed);
    const mesh = new DiscMesh(
      WINDOW,
      discs.flatMap(({ x, y, size }) => [x, y, size]),
      [],
      RADIUS,
      () => true,
    );
    const isOpen = mesh.regionAt({ x: 0, y: 0 }) === mesh.regionAt(OUTSIDE);
    seen[isOpen ? 'open' : 'shut']++;
    expect(floodsOut(discs, RADIUS * (isOpen ? 0.9 : 1.1)), `seed ${seed}`).toBe(isOpen);
    expect(mesh.regionAt({ x: 0, y: 0 }).isEnclosed).toBe(!isOpen);
    if (!isOpen) continue;
    const path = pathAmongDiscs(mesh, { x: 0, y: 0 }, OUTSIDE, seed % 4);
    expect(path.at(-1)).toEqual(OUTSIDE);
    const samples = path.slice(1).flatMap((b, at) =>
      Array.from({ length: 50 }, (_, step) => ({
        x: b.x + ((path[at].x - b.x) * step) / 50,
        y: b.y + ((path[at].y - b.y) * step) / 50,
      })),
    );
    const clearance = Math.min(
      ...discs.flatMap((disc) => samples.map(({ x, y }) => Math.hypot(x - disc.x, y - disc.y) - disc.size)),
    );
    expect(clearance, `seed ${seed}`).toBeGreaterThan(0);
  }
  expect(Math.min(seen.open, seen.shut)).toBeGreaterThan(10);
});
