import { createRandom, nextBetween, nextFloat, type Random } from '../../math/random.ts';
import type { Pair } from '../../math/vector.ts';
import { type Corner, roundCorners } from './fillet.ts';
import { around } from './gates.ts';
import type { TrackShape } from './shape.ts';

const GRID = 7;
const FEWEST_BENDS = 10;
const DECK_HEIGHT = 3;

const below = (random: Random, count: number): number => Math.floor(nextFloat(random) * count);

/** The same seed always gives the same track, and every seed gives a valid one. */
export function generateTrack(kind: 'circuit' | 'tiles', seed: number): TrackShape {
  const random = createRandom(seed);
  let outline: Pair[];
  do outline = randomOutline(random);
  while (outline.filter((_, index) => turnAt(outline, index) !== 0).length < FEWEST_BENDS);
  return kind === 'tiles' ? { tiles: tilesAlong(outline, random) } : circuitAlong(outline, random);
}

/** Grows a patch of grid squares, and walks round it. It goes straight on where squares touch at a corner. */
function randomOutline(random: Random): Pair[] {
  const squares: Pair[] = [[3, 3]];
  const filled = (x: number, y: number): boolean =>
    squares.some((square) => square[0] === x && square[1] === y);
  const sides = (x: number, y: number): boolean[] => [
    filled(x - 1, y),
    filled(x + 1, y),
    filled(x, y - 1),
    filled(x, y + 1),
  ];
  for (let tries = 0, wanted = 6 + below(random, 7); squares.length < wanted && tries < 500; tries++) {
    const [fromX, fromY] = squares[below(random, squares.length)];
    const [x, y] = [fromX + below(random, 3) - 1, fromY + below(random, 3) - 1];
    const touching = sides(x, y).filter(Boolean).length;
    const inside = Math.min(x, y) >= 0 && Math.max(x, y) < GRID;
    if (inside && !filled(x, y) && (touching === 1 || (touching === 0 && nextFloat(random) < 0.15)))
      squares.push([x, y]);
  }
  const isBorder = (x: number, y: number, [dx, dy]: Pair): boolean => {
    const [lowX, lowY] = [Math.min(x, x + dx), Math.min(y, y + dy)];
    return filled(lowX, lowY) !== filled(lowX - Math.abs(dy), lowY - Math.abs(dx));
  };
  // The walk starts up the outer side of a leftmost square, which is the way that tile tracks start.
  const [start] = squares.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const outline: Pair[] = [];
  let [x, y] = start;
  let step: Pair = [0, 1];
  do {
    outline.push([x, y]);
    [x, y] = [x + step[0], y + step[1]];
    const ways: Pair[] = [step, [step[1], -step[0]], [-step[1], step[0]]];
    step = ways.find((way) => isBorder(x, y, way))!;
  } while (x !== start[0] || y !== start[1]);
  return outline;
}

/** 1 for a right turn with y up, -1 for a left. */
function turnAt(outline: readonly Pair[], index: number): number {
  const [[ax, ay], [bx, by], [cx, cy]] = [-1, 0, 1].map((step) => around(outline, index + step));
  return Math.sign((by - ay) * (cx - bx) - (bx - ax) * (cy - by));
}

/** The places of the grid's lines, at uneven gaps. */
function gridLines(gap: () => number): number[] {
  let place = 0;
  return Array.from({ length: GRID + 1 }, () => (place += gap()));
}

function tilesAlong(outline: readonly Pair[], random: Random): number[] {
  const [columns, rows] = [0, 1].map(() => gridLines(() => 2 + below(random, 4)));
  const tiles = outline.map(([x, y]): Pair => [columns[x], rows[y] - rows[GRID] - 2]);
  const heights = outline.map(([x, y], index) =>
    outline.slice(0, index).some((other) => other[0] === x && other[1] === y) ? DECK_HEIGHT : 0,
  );
  const blocks: [turn: number, length: number, slope: number][] = [];
  const lay = (turn: number, length: number, slope: number): void => {
    const last = blocks.at(-1);
    if (last && turn === 0 && last[0] === 0 && last[2] === slope) last[1] += length;
    else blocks.push([turn, length, slope]);
  };
  tiles.forEach(([x, y], index) => {
    const [nextX, nextY] = around(tiles, index + 1);
    const length = Math.abs(nextX - x) + Math.abs(nextY - y) - 1;
    lay(0, length, (around(heights, index + 1) - heights[index]) / length);
    lay(2 * turnAt(outline, index + 1) || 0, 1, 0);
  });
  // The line goes at the far end of the first straight, which leaves the straight for the grid.
  const [first, ...rest] = blocks;
  const seed = below(random, 1000) / 1000;
  return [seed, tiles[0][0], tiles[0][1] + 1 + first[1], first[1] * first[2], ...rest.flat(), ...first];
}

function circuitAlong(outline: readonly Pair[], random: Random): TrackShape {
  const [columns, rows] = [0, 1].map(() => gridLines(() => nextBetween(random, 100, 170)));
  const shifted = (place: number): number => place + nextBetween(random, -24, 24);
  const corners = outline
    .filter((_, index) => turnAt(outline, index) !== 0)
    .map(([x, y]): Corner => [shifted(columns[x]), shifted(rows[y]), nextBetween(random, 18, 90)]);
  const sides = corners.map(([x, y], index) => {
    const [fromX, fromY] = around(corners, index - 1);
    return Math.abs(x - fromX) + Math.abs(y - fromY);
  });
  const longest = sides.indexOf(Math.max(...sides));
  return {
    centre: roundCorners(corners.map((_, index) => around(corners, longest + index))),
    width: 11 + below(random, 4),
    scenerySeed: below(random, 1000) / 1000,
  };
}
