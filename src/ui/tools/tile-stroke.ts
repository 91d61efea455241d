import { between, distance, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';

/** North, east, south and west, with y up. */
const STEPS = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: -1, y: 0 },
];

/** Costs of a road, against 1 for a tile that lies a tile from the stroke. Turns cost enough to iron out a wobble. */
const TURN_COST = 0.7;
const TILE_COST = 0.05;
/** The road keeps within this many tiles of the stroke. */
const REACH = 2.3;
/** Costs of closing a stroke: for each tile of the gap between its ends, and for each that is cut off them. */
const GAP_COST = 2;
const TRIM_COST = 0.5;
/** Any less, and one half of a figure of eight could pass for the loop. */
const LEAST_KEPT = 0.6;

const keyOf = ({ x, y }: Vec2): string => `${x},${y}`;
export const same = (a: Vec2 | undefined, b: Vec2): boolean => a?.x === b.x && a.y === b.y;
export const direction = (from: Vec2, to: Vec2): number =>
  STEPS.findIndex((step) => same(step, { x: to.x - from.x, y: to.y - from.y }));

/** The tiles after `from` on a straight way to `to`, each a neighbour of the last. */
function* tilesBetween(from: Vec2, to: Vec2): Generator<Vec2> {
  const [across, up] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  for (let [x, y] = [0, 0]; x < across || y < up;) {
    if ((x + 0.5) * up < (y + 0.5) * across) x++;
    else y++;
    yield { x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y) };
  }
}

/** Extends a stroke of tiles, one neighbour at a time, to `tile`. Going back over its end takes tiles off. */
export function extendStroke(stroke: Vec2[], tile: Vec2): void {
  for (const next of tilesBetween(stroke.at(-1)!, tile)) {
    if (same(stroke.at(-2), next)) stroke.pop();
    else stroke.push(next);
  }
}

/** The stroke as a loop: without the ends that overshoot each other, and joined across any gap. */
function closed(stroke: readonly Vec2[]): Vec2[] {
  let best = { first: 0, last: 0, cost: Infinity };
  const spare = Math.floor(stroke.length * (1 - LEAST_KEPT));
  for (let first = 0; first <= spare; first++) {
    for (let trimmed = first; trimmed <= spare; trimmed++) {
      const last = stroke.length - 1 - (trimmed - first);
      const gap = distance(stroke[first], stroke[last]);
      const cost = GAP_COST * gap + TRIM_COST * trimmed;
      if ((trimmed === 0 || gap <= REACH) && cost < best.cost) best = { first, last, cost };
    }
  }
  const kept = stroke.slice(best.first, best.last + 1);
  return [...kept, ...tilesBetween(kept.at(-1)!, kept[0])].slice(0, -1);
}

/** The road's first tile is fixed before the rest, so it should be on a straight, away from any crossing. */
function fromClearestTile(loop: readonly Vec2[]): Vec2[] {
  const merits = loop.map((tile, index) => {
    const crowd = loop.filter((other) => distance(tile, other) <= REACH).length;
    return distance(loop.at(index - 2)!, loop[(index + 2) % loop.length]) - crowd;
  });
  const first = merits.indexOf(Math.max(...merits));
  return [...loop.slice(first), ...loop.slice(0, first + 1)];
}

/** Makes a staircase of tiles a slope, which the road takes in longer steps, with straights that can be crossed. */
function smoothed(stroke: readonly Vec2[]): Vec2[] {
  return stroke.map((tile, index) => {
    const [before, after] = [stroke[index - 1], stroke[index + 1]];
    return before && after ? between(tile, between(before, after, 0.5), 0.5) : tile;
  });
}

/** The end of a road, which has followed the stroke as far as its tile number `along`. */
interface RoadEnd {
  tile: Vec2;
  heading: number;
  along: number;
  cost: number;
  before?: RoadEnd;
}

/** The cheapest way along the rest of the stroke that meets the road so far only squarely, on its straights. */
function follow(stroke: readonly Vec2[], road: readonly RoadEnd[]): RoadEnd[] {
  const home = road[0].tile;
  /** For each tile with road on it, the axis along which it can still be crossed, or NaN. */
  const crossings = new Map<string, number>();
  road.forEach(({ tile, heading }, index) => {
    const straight = heading === road[index + 1]?.heading && !crossings.has(keyOf(tile));
    crossings.set(keyOf(tile), straight ? (heading + 1) % 2 : NaN);
  });
  const end = road.at(-1)!;
  const endsOnBridge = road.slice(0, -1).some(({ tile }) => same(tile, end.tile));
  const mayTurn = ({ tile, before }: RoadEnd): boolean =>
    before ? !crossings.has(keyOf(tile)) : !endsOnBridge;
  const isHome = ({ tile, before }: RoadEnd): boolean => before !== undefined && same(tile, home);

  function* onward(way: RoadEnd, along: number): Generator<RoadEnd> {
    if (isHome(way)) return;
    for (const [heading, step] of STEPS.entries()) {
      const turns = way.heading >= 0 && heading !== way.heading;
      if (turns && (heading === (way.heading + 2) % 4 || !mayTurn(way))) continue;
      const tile = { x: way.tile.x + step.x, y: way.tile.y + step.y };
      const free = (crossings.get(keyOf(tile)) ?? heading % 2) === heading % 2;
      const off = distance(tile, stroke[along]);
      if (off > REACH || !(free || same(tile, home))) continue;
      yield {
        tile,
        heading,
        along,
        before: way,
        cost: way.cost + off * off + TILE_COST + (turns ? TURN_COST : 0),
      };
    }
  }

  // For each tile of the stroke, the road stays where it is or goes on by some tiles.
  let ways: RoadEnd[] = [{ ...end, before: undefined }];
  for (let along = Math.min(end.along + 1, stroke.length - 1); along < stroke.length; along++) {
    const best = new Map<string, RoadEnd>();
    const open = ways.flatMap((way) => {
      const off = distance(way.tile, stroke[along]);
      return [...(off > REACH ? [] : [{ ...way, cost: way.cost + off * off }]), ...onward(way, along)];
    });
    for (const way of open) {
      const key = `${keyOf(way.tile)} ${way.heading}`;
      if (way.cost >= (best.get(key)?.cost ?? Infinity)) continue;
      best.set(key, way);
      open.push(...onward(way, along));
    }
    ways = [...best.values()];
  }
  const [last] = ways.filter(isHome).sort((a, b) => a.cost - b.cost);
  if (!last) throw new InputError('There is no room for the road to get round. Draw a wider loop.');
  const found: RoadEnd[] = [];
  for (let way = last; way.before; way = way.before) found.push(way);
  return found.reverse();
}

/** The loop of tiles that is most like a stroke, and that crosses itself only straight on, at right angles. */
export function roadAlong(drawn: readonly Vec2[]): Vec2[] {
  const stroke = smoothed(fromClearestTile(closed(drawn)));
  const road: RoadEnd[] = [{ tile: stroke[0], heading: -1, along: 0, cost: 0 }];
  for (;;) {
    const rest = follow(stroke, road);
    const tiles = rest.map(({ tile }) => keyOf(tile));
    const again = tiles.findIndex((key, index) => tiles.indexOf(key) < index);
    if (again < 0) return [...road, ...rest.slice(0, -1)].map(({ tile }) => tile);
    // A search does not see its own tiles. The first pass is laid for good, and the second is sought again.
    road.push(...rest.slice(0, ((tiles.indexOf(tiles[again]) + again) >> 1) + 1));
  }
}
