import type { Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';

const BRIDGE_HEIGHT = 3;
const STEPS = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: -1, y: 0 },
];

const keyOf = ({ x, y }: Vec2): string => `${x},${y}`;
const same = (a: Vec2 | undefined, b: Vec2): boolean => a?.x === b.x && a.y === b.y;
const direction = (from: Vec2, to: Vec2): number =>
  STEPS.findIndex((step) => same(step, { x: to.x - from.x, y: to.y - from.y }));

/** Extends a route of tiles, one neighbour at a time, to `tile`. Going back over its end takes tiles off. */
export function extendRoute(route: Vec2[], tile: Vec2): void {
  for (let last = route.at(-1)!; !same(last, tile); last = route.at(-1)!) {
    const [dx, dy] = [tile.x - last.x, tile.y - last.y];
    const next =
      Math.abs(dx) > Math.abs(dy)
        ? { x: last.x + Math.sign(dx), y: last.y }
        : { x: last.x, y: last.y + Math.sign(dy) };
    if (same(route.at(-2), next)) route.pop();
    else route.push(next);
  }
}

/** The route as a loop: cut where it came back to its start, or led back there by the shortest free way. */
export function closeRoute(route: readonly Vec2[]): Vec2[] {
  const back = route.findLastIndex((tile) => same(tile, route[0]));
  if (back > 0 && back >= route.length - 3) return route.slice(0, back);
  const taken = new Set(route.slice(1).map(keyOf));
  const ways = [[route.at(-1)!]];
  for (const way of ways) {
    if (way.length > route.length + 8) break;
    for (const step of STEPS) {
      const next = { x: way.at(-1)!.x + step.x, y: way.at(-1)!.y + step.y };
      if (same(next, route[0]) && route.length + way.length > 4) return [...route, ...way.slice(1)];
      if (taken.has(keyOf(next)) || same(next, route[0])) continue;
      taken.add(keyOf(next));
      ways.push([...way, next]);
    }
  }
  throw new InputError('The road cannot get back to where it began. Draw it as a loop.');
}

interface Piece {
  tile: Vec2;
  heading: number;
  turn: number;
  /** The other road over the same tile. */
  crossed?: Piece;
}

/** A loop of tiles, with y up, as a tile track's description. Where it crosses itself, one road is raised. */
export function describeLoop(loop: readonly Vec2[], terrainSeed: number): number[] {
  const laid = loop.map((tile, index): Piece => {
    const heading = direction(loop.at(index - 1)!, tile);
    const turn = [0, 2, NaN, -2][(direction(tile, loop[(index + 1) % loop.length]) - heading + 4) % 4];
    return { tile, heading, turn };
  });
  for (const piece of laid) {
    const others = laid.filter((other) => other !== piece && same(other.tile, piece.tile));
    piece.crossed = others[0];
    const square = others.every((other) => piece.turn === 0 && (other.heading + piece.heading) % 2 === 1);
    if (!square || Number.isNaN(piece.turn))
      throw new InputError('The road can cross itself only straight on, at a right angle.');
  }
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
function entryHeights(pieces: readonly Piece[]): number[] {
  const isRamp = (piece: Piece): boolean => piece.turn === 0 && !piece.crossed;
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
      throw new InputError('A bridge needs a straight tile on each side of it, for its ramps.');
    const used = new Set(met.map((other) => levels.get(other)));
    let level = 0;
    while (used.has(level)) level++;
    levels.set(stretch, level);
  }
  return pieces.map((piece) => BRIDGE_HEIGHT * (levels.get(stretchOf.get(piece)!) ?? 0));
}
