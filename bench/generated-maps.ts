// Grid maps of kinds that the navmesh was not tuned on.
import { createRandom, nextFloat } from '../src/math/random.ts';

const gridOf = (side: number, isBlocked: (x: number, y: number) => boolean): string[] =>
  Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => (isBlocked(x, y) ? '@' : '.')).join(''),
  );

/** One cell in ten is blocked. Nothing has more islands for its size. */
export function scatter(side: number): string[] {
  const random = createRandom(1);
  return gridOf(side, () => nextFloat(random) < 0.1);
}

/** Rooms 16 cells square, with a door in four walls out of five. */
export function rooms(side: number): string[] {
  const random = createRandom(2);
  const doors = Array.from({ length: side * side }, () => 1 + Math.floor(nextFloat(random) * 19));
  return gridOf(side, (x, y) => {
    const room = 2 * ((y >> 4) * side + (x >> 4));
    if (x % 16 === 0) return y % 16 !== doors[room];
    return y % 16 === 0 && x % 16 !== doors[room + 1];
  });
}

/** A maze with corridors 3 cells wide and a few loops. */
export function maze(side: number): string[] {
  const random = createRandom(3);
  const opensUp = Array.from({ length: side * side }, () => nextFloat(random));
  return gridOf(side, (x, y) => {
    const chance = opensUp[(y >> 2) * side + (x >> 2)];
    if (x % 4 === 0) return y % 4 === 0 || (chance < 0.48 && y > 3);
    return y % 4 === 0 && chance > 0.52 && x > 3;
  });
}

/** Ragged lakes and woods, from smoothed noise. */
export function wilds(side: number): string[] {
  const random = createRandom(4);
  const noise = Array.from({ length: side * side }, () => nextFloat(random));
  const smooth = (x: number, y: number, period: number): number => {
    const [column, row, u, v] = [
      Math.floor(x / period),
      Math.floor(y / period),
      (x / period) % 1,
      (y / period) % 1,
    ];
    const at = (dx: number, dy: number): number => noise[(row + dy) * side + column + dx + period];
    return (at(0, 0) * (1 - u) + at(1, 0) * u) * (1 - v) + (at(0, 1) * (1 - u) + at(1, 1) * u) * v;
  };
  return gridOf(side, (x, y) => 0.7 * smooth(x, y, 32) + 0.3 * smooth(x, y, 6) > 0.6);
}

/** Pairs of open cell centres, anywhere on the map. */
export function queriesOn(grid: string[], count: number) {
  const random = createRandom(5);
  const point = () => {
    for (;;) {
      const [x, y] = [0, 0].map(() => Math.floor(nextFloat(random) * grid.length));
      if (grid[y][x] === '.') return { x: x + 0.5, y: y + 0.5 };
    }
  };
  return Array.from({ length: count }, () => ({ start: point(), goal: point() }));
}
