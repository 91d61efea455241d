// Surfaces for the benchmarks' grids.
import { createRandom, nextBetween } from '../src/math/random.ts';

export const SURFACES = { road: 1.6, mud: 0.3, sand: 0.7 };

/** Convex patches, which is all that Recast can mark: pools of mud and sand, then winding roads on top. */
export function patchesOn(width: number, height: number, pools: number, roads: number, seed: number = 1) {
  const random = createRandom(seed);
  const real = (low: number, high: number): number => nextBetween(random, low, high);
  const side = Math.min(width, height);
  const patches: { surface: string; polygon: [number, number][] }[] = [];
  for (let pool = 0; pool < pools; pool++) {
    const size = (side * real(0.12, 0.4)) / Math.sqrt(pools);
    const [x, y, squash, turn, count] = [
      real(0, width),
      real(0, height),
      real(0.5, 1),
      real(0, 6),
      4 + (pool % 5),
    ];
    const polygon = Array.from({ length: count }, (_, corner): [number, number] => {
      const angle = turn + (2 * Math.PI * corner) / count;
      return [x + size * Math.cos(angle), y + size * squash * Math.sin(angle)];
    });
    patches.push({ surface: pool % 3 === 0 ? 'sand' : 'mud', polygon });
  }
  for (let road = 0; road < roads; road++) {
    let [x, y, heading] = road % 2 ? [0, real(0, height), 0] : [real(0, width), 0, Math.PI / 2];
    const half = Math.max(1.5, side / 120);
    const kerbs = (): [number, number][] =>
      [-half, half].map((aside) => [x - aside * Math.sin(heading), y + aside * Math.cos(heading)]);
    for (let piece = 0; piece < 8; piece++) {
      const before = kerbs();
      x += (width / 7) * Math.cos(heading);
      y += (height / 7) * Math.sin(heading);
      heading += real(-0.4, 0.4);
      patches.push({ surface: 'road', polygon: [...before, ...kerbs().toReversed()] });
    }
  }
  return patches;
}
