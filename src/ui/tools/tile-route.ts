import type { Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { direction, same } from './tile-stroke.ts';

const BRIDGE_HEIGHT = 3;

interface RouteTile {
  tile: Vec2;
  heading: number;
  turn: number;
  /** The other road over the same tile. */
  crossed?: RouteTile;
}

/** A road from `roadAlong`, with y up, as a tile track's description. Where it crosses itself, one road is raised. */
export function describeLoop(loop: readonly Vec2[], terrainSeed: number): number[] {
  const laid = loop.map((tile, index): RouteTile => {
    const heading = direction(loop.at(index - 1)!, tile);
    const turn = [0, 2, NaN, -2][(direction(tile, loop[(index + 1) % loop.length]) - heading + 4) % 4];
    return { tile, heading, turn };
  });
  for (const piece of laid)
    piece.crossed = laid.find((other) => other !== piece && same(other.tile, piece.tile));
  // A description starts heading up. The grid lies behind that place, so it should end the longest such straight.
  const runUp = (index: number): number =>
    laid.at(index - 1)!.turn === 0 ? 1 + runUp((index || laid.length) - 1) : 0;
  const merits = laid.map((piece, index) =>
    piece.heading === 0 ? runUp(index) + (piece.turn === 0 ? 1.5 : 0) : -1,
  );
  const start = merits.indexOf(Math.max(...merits));
  const pieces = [...laid.slice(start), ...laid.slice(0, start)];
  const heights = entryHeights(pieces);

  const blocks: number[][] = [];
  pieces.forEach(({ turn }, index) => {
    const slope = heights[(index + 1) % pieces.length] - heights[index];
    const last = blocks.at(-1);
    if (last?.[0] === turn && last[2] === slope) last[1]++;
    else blocks.push([turn, 1, slope]);
  });
  return [terrainSeed, pieces[0].tile.x, pieces[0].tile.y, heights[0], ...blocks.flat()];
}

/** Only a plain straight can be a ramp, so each stretch between two of them lies at one height. */
function entryHeights(pieces: readonly RouteTile[]): number[] {
  const isRamp = (piece: RouteTile): boolean => piece.turn === 0 && !piece.crossed;
  const ramps = Math.max(1, pieces.filter(isRamp).length);
  let passed = 0;
  const stretchOf = new Map(pieces.map((piece) => [piece, (isRamp(piece) ? passed++ : passed) % ramps]));
  const levels = new Map<number, number>();
  for (const [piece, stretch] of stretchOf) {
    if (!piece.crossed || levels.has(stretch)) continue;
    const met = pieces
      .filter((other) => other.crossed && stretchOf.get(other) === stretch)
      .map((other) => stretchOf.get(other.crossed!)!);
    if (met.includes(stretch))
      throw new InputError(
        'A bridge needs a straight tile on each side of it, for its ramps. Draw wider loops.',
      );
    const used = new Set(met.map((other) => levels.get(other)));
    let level = 0;
    while (used.has(level)) level++;
    levels.set(stretch, level);
  }
  return pieces.map((piece) => BRIDGE_HEIGHT * (levels.get(stretchOf.get(piece)!) ?? 0));
}
