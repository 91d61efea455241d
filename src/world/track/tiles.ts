import { cos, sin } from '../../math/trig.ts';
import type { Pair } from '../../math/vector.ts';
import { InputError } from '../input-error.ts';
import type { CrossLine, SectionPlan } from './parts.ts';
import { HEADROOM, TILE_SIZE, Track, type TrackOptions } from './track.ts';

export const MAX_TILE_SECTIONS = 10_000;
const ROAD_WIDTH = 12.8;
const CELLS_IN_A_BEND = 16;
const CELLS_IN_A_STRAIGHT = 4;
const HEIGHT_TOLERANCE = 1e-6;
const FURTHEST_TILE = 100_000;
/** Clockwise from +y, with y up. */
const STEPS: readonly Pair[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** The road over one tile. `direction` indexes `STEPS`; it and `height` are those at the entry. */
interface RoadTile {
  block: number;
  tile: Pair;
  direction: number;
  height: number;
  turn: number;
  slope: number;
  flagged: boolean;
  overhead: boolean;
}

/** Builds `[terrainSeed, x, y, z, turn, length, slope, turn, length, slope, …]`, which has y up. */
export function tileTrack(description: readonly number[], options: TrackOptions): Track {
  const pieces = layPieces(description);
  findBridges(pieces);
  const lines: CrossLine[] = [];
  const plans = pieces.map((piece): SectionPlan => {
    const firstGate = lines.length;
    lines.push(...crossLinesOf(piece));
    return { firstGate, turn: piece.turn, flagged: piece.flagged, tile: piece.tile };
  });
  return new Track(lines, { ...options, scenerySeed: options.scenerySeed ?? description[0] }, plans);
}

function checkBlock(block: number, turn: number, length: number, slope: number, laid: number): void {
  const refuse = (cause: string): never => {
    throw new InputError(`block ${block} (${turn}, ${length}, ${slope}): ${cause}`);
  };
  if (turn !== 0 && Math.abs(turn) !== 2) refuse('the turn must be -2 (left), 0 or 2 (right)');
  if (!Number.isInteger(length) || length < 1) refuse('the length must be a whole number, 1 or more');
  if (turn !== 0 && slope !== 0) refuse('a bend cannot slope');
  if (laid + length > MAX_TILE_SECTIONS) refuse(`a track may have at most ${MAX_TILE_SECTIONS} sections`);
}

function layPieces(description: readonly number[]): RoadTile[] {
  if (description.length < 7) {
    throw new InputError(
      'a tile track needs a terrain seed, x, y and z, and then turn, length and slope for each block',
    );
  }
  if (description.length % 3 !== 1) {
    const block = Math.ceil((description.length - 4) / 3);
    throw new InputError(`block ${block} is cut short: each block is a turn, a length and a slope`);
  }
  let [, x, y, height] = description;
  if (![x, y].every((place) => Number.isInteger(place) && Math.abs(place) <= FURTHEST_TILE)) {
    throw new InputError(`the first tile must be whole numbers within ±${FURTHEST_TILE}, not (${x}, ${y})`);
  }
  let direction = 0;
  const pieces: RoadTile[] = [];
  for (let block = 1; 3 * block + 1 < description.length; block++) {
    const [turn, length, slope] = description.slice(3 * block + 1, 3 * block + 4);
    checkBlock(block, turn, length, slope, pieces.length);
    for (let index = 0; index < length; index++) {
      const flagged = turn !== 0 || index === 0 || index === length - 1;
      pieces.push({
        block,
        tile: [x, y],
        direction,
        height,
        turn: turn / 2,
        slope,
        flagged,
        overhead: false,
      });
      direction = (direction + turn / 2) & 3;
      x += STEPS[direction][0];
      y += STEPS[direction][1];
      height += slope;
    }
  }
  checkCloses(pieces, [x, y], direction, height);
  return pieces;
}

function checkCloses(pieces: readonly RoadTile[], [x, y]: Pair, direction: number, height: number): void {
  const [{ tile, height: startHeight }] = pieces;
  const rise = Number((height - startHeight).toFixed(6));
  const faults = [
    (x !== tile[0] || y !== tile[1]) &&
      `leads to tile (${x}, ${y}), a gap of (${tile[0] - x}, ${tile[1] - y}) tiles from the start`,
    direction !== 0 && `ends heading ${['+y', '+x', '-y', '-x'][direction]} instead of +y`,
    rise !== 0 && `ends ${Math.abs(rise)} m ${rise > 0 ? 'above' : 'below'} the start`,
  ].filter(Boolean);
  if (faults.length > 0) {
    throw new InputError(
      `the track does not close: block ${pieces.at(-1)!.block}, the last, ${faults.join(' and ')}`,
    );
  }
}

function findBridges(pieces: readonly RoadTile[]): void {
  const tiles = new Map<string, RoadTile[]>();
  for (const piece of pieces) {
    const key = piece.tile.join(', ');
    const earlier = tiles.get(key) ?? [];
    tiles.set(key, [...earlier, piece]);
    if (earlier.length === 0) continue;
    const [other] = earlier;
    const fault = earlier.length > 1 ? 'a tile holds at most two sections' : crossingFault(piece, other);
    if (fault)
      throw new InputError(`block ${piece.block} meets block ${other.block} on tile (${key}): ${fault}`);
    (piece.height > other.height ? piece : other).overhead = true;
  }
}

function crossingFault(a: RoadTile, b: RoadTile): string | undefined {
  const apart = Math.abs(a.height - b.height);
  if (apart < HEADROOM - HEIGHT_TOLERANCE) {
    const where =
      apart < HEIGHT_TOLERANCE ? 'at one height' : `only ${Number(apart.toFixed(3))} m apart in height`;
    return `they are ${where}, and a bridge needs ${HEADROOM} m`;
  }
  if (a.turn !== 0 || b.turn !== 0 || (a.direction + b.direction) % 2 === 0) {
    return 'only straights at right angles can cross';
  }
  return a.slope !== 0 || b.slope !== 0 ? 'both roads must be level at a bridge' : undefined;
}

function crossLinesOf({ tile, direction, height, turn, slope, overhead }: RoadTile): CrossLine[] {
  const half = TILE_SIZE / 2;
  const [aheadX, aheadY] = [STEPS[direction][0], -STEPS[direction][1]];
  const entryX = (tile[0] + 0.5) * TILE_SIZE - half * aheadX;
  const entryY = -(tile[1] + 0.5) * TILE_SIZE - half * aheadY;
  const cells = turn === 0 ? CELLS_IN_A_STRAIGHT : CELLS_IN_A_BEND;
  return Array.from({ length: cells }, (_, cell) => {
    const share = cell / cells;
    const angle = (Math.abs(turn) * share * Math.PI) / 2;
    const pointAt = (offset: number): { x: number; y: number } => {
      const radius = half - turn * offset;
      const ahead = turn === 0 ? share * TILE_SIZE : radius * sin(angle);
      const right = turn === 0 ? offset : turn * (half - radius * cos(angle));
      return { x: entryX + ahead * aheadX - right * aheadY, y: entryY + ahead * aheadY + right * aheadX };
    };
    const [left, right] = [pointAt(-ROAD_WIDTH / 2), pointAt(ROAD_WIDTH / 2)];
    return { ...pointAt(0), left, right, height: height + slope * share, overhead };
  });
}
