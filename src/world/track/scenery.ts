import { createRandom, nextBetween, nextFloat } from '../../math/random.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { sin, TAU } from '../../math/trig.ts';
import type { Vec2 } from '../../math/vector.ts';
import { segmentOf } from './gates.ts';
import type { Track } from './track.ts';

export interface SceneryItem extends Vec2 {
  kind: 'tree' | 'bush' | 'rock' | 'pond';
  radius: number;
  /** From 0 to 1, for varying the colour or the turn of a drawing. */
  variant: number;
}

const RADII = { tree: 0.24, bush: 0.1, rock: 0.09, pond: 0.42 };
/** Scenery stands on squares one road width across, up to this many from the road. */
const DEPTH = 4;

/** Woods, scrub and ponds beside the road, from the track's terrain seed. They are only for drawing. */
export function sceneryOf(track: Track): SceneryItem[] {
  const { width } = track;
  const random = createRandom(Math.floor(track.scenerySeed * 1e6));
  const phases = [0, 1, 2].map(() => TAU * nextFloat(random));
  const items: SceneryItem[] = [];
  for (const { x: column, y: row } of squaresBeside(track)) {
    const lushness =
      (sin(0.41 * column + phases[0]) +
        sin(0.53 * row + phases[1]) +
        sin(0.23 * (column + row) + phases[2])) /
      3;
    const luck = nextFloat(random);
    const kind =
      luck < 0.3 + lushness
        ? 'tree'
        : luck < 0.45
          ? 'bush'
          : luck > 0.985
            ? 'pond'
            : luck > 0.92
              ? 'rock'
              : null;
    if (!kind) continue;
    const size = RADII[kind] * nextBetween(random, 0.7, 1.15);
    const [x, y] = [column, row].map((square) => (square + nextBetween(random, size, 1 - size)) * width);
    const item = { kind, x, y, radius: size * width, variant: nextFloat(random) } as const;
    if (isClearOfRoad(track, item)) items.push(item);
  }
  return items;
}

function squaresBeside({ gates, sections, width }: Track): Iterable<Vec2> {
  const squares = new Map<string, Vec2>();
  for (const { firstGate } of sections) {
    const [column, row] = [Math.floor(gates[firstGate].x / width), Math.floor(gates[firstGate].y / width)];
    for (let x = column - DEPTH; x <= column + DEPTH; x++) {
      for (let y = row - DEPTH; y <= row + DEPTH; y++) squares.set(`${x} ${y}`, { x, y });
    }
  }
  return squares.values();
}

function isClearOfRoad(track: Track, { x, y, radius }: SceneryItem): boolean {
  const reach = radius + 0.05 * track.width;
  return track.cellsNear(x, y, reach).every((cell) => {
    const { left, right, leftEdge, rightEdge } = track.gates[cell];
    const sides = [leftEdge, rightEdge, segmentOf(left, right)];
    return !track.cellContains(cell, x, y) && sides.every((side) => distanceToSegment(side, x, y) > reach);
  });
}
