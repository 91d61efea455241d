import FlatQueue from 'flatqueue';
import { distanceToSegment, type Segment } from '../../../math/segment.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Car } from '../../../vehicles/car.ts';
import type { Track } from '../../../world/track/track.ts';
import { nearby } from './nearby.ts';

/** The side of a square, in widths of the car. */
const SIDE = 0.3;
/** Squares are numbered row by row, with this many in a row. */
const ROW = 4096;
const NEIGHBOURS = [-1, 0, 1]
  .flatMap((y) => [-1, 0, 1].map((x) => ({ x, y, step: y * ROW + x, length: Math.sqrt(x * x + y * y) })))
  .filter(({ step }) => step !== 0);

export interface Detour {
  /** How far it is from a point to the end. Unlike the distance along the track, this leads out of a dead end. */
  toGo(point: Vec2): number;
  /** How far back along the track the way from the car goes. */
  back: number;
}

/** The way that a disc as wide as the car would take to be `distance` along the track, going `back` at most. */
export function findDetour(
  car: Readonly<Car>,
  track: Track,
  segments: readonly Segment[],
  distance: number,
  back: number,
): Detour | null {
  const side = SIDE * car.spec.width;
  // A square is open if the disc fits anywhere in it.
  const radius = car.spec.width / 2 - side * Math.SQRT1_2;
  const squareOf = ({ x, y }: Vec2): number =>
    Math.round((y - car.y) / side) * ROW + Math.round((x - car.x) / side);
  const near = nearby(segments, radius, car.spec.width);
  const isClear = (x: number, y: number): boolean =>
    near(x, y).every((segment) => distanceToSegment(segment, x, y) > radius);

  // Flood the road from the car, and then measure back from wherever the flood got far enough.
  const squares = new Map<number, { toGo: number; progress: number; rearmost: number }>();
  const queue = new FlatQueue<number>();
  const tried = new Set([0]);
  const flood = [{ square: 0, x: car.x, y: car.y, place: car.place }];
  for (const from of flood) {
    const progress = track.ahead(car.place.distance, from.place.distance);
    if (progress < -back - side) continue;
    squares.set(from.square, { toGo: progress < distance ? Infinity : 0, progress, rearmost: progress });
    if (progress >= distance) {
      queue.push(from.square, 0);
      continue;
    }
    for (const neighbour of NEIGHBOURS) {
      const square = from.square + neighbour.step;
      if (tried.has(square)) continue;
      tried.add(square);
      const x = from.x + side * neighbour.x;
      const y = from.y + side * neighbour.y;
      if (isClear(x, y)) flood.push({ square, x, y, place: track.follow({ ...from.place }, x, y) });
    }
  }
  if (queue.length === 0) return null;
  for (let square = queue.pop(); square !== undefined; square = queue.pop()) {
    const here = squares.get(square)!;
    for (const { step, length } of NEIGHBOURS) {
      const there = squares.get(square + step);
      const toGo = here.toGo + side * length;
      if (!there || toGo >= there.toGo) continue;
      there.toGo = toGo;
      there.rearmost = Math.min(there.progress, here.rearmost);
      queue.push(square + step, toGo);
    }
  }
  return { toGo: (point) => squares.get(squareOf(point))?.toGo ?? 0, back: -squares.get(0)!.rearmost };
}
