import { atan2, cos, sin, tan, wrapAngle } from '../../math/trig.ts';
import { between, distance, toPair, type Vec2 } from '../../math/vector.ts';
import { around } from './gates.ts';

export type Corner = readonly [x: number, y: number, radius: number];

const SPACING = 4;

/**
 * A centre line of straights and arcs: the polygon with its corners rounded. It starts halfway along the
 * straight that leads to the first corner. A radius shrinks if its arc would take over half of a side.
 */
export function roundCorners(corners: readonly Corner[]): [number, number][] {
  const points = corners.map(([x, y]) => ({ x, y }));
  const arcs = points.map((point, index) =>
    arcAt(around(points, index - 1), point, around(points, index + 1), corners[index][2]),
  );
  const start = between(arcs.at(-1)!.at(-1)!, arcs[0][0], 0.5);
  const path = [start, ...arcs.flat()];
  return path.flatMap((from, index) => {
    const to = around(path, index + 1);
    const pieces = Math.ceil(distance(from, to) / SPACING - 1e-6);
    return Array.from({ length: pieces }, (_, piece) => toPair(between(from, to, piece / pieces)));
  });
}

function arcAt(before: Vec2, corner: Vec2, after: Vec2, wanted: number): Vec2[] {
  const heading = atan2(corner.y - before.y, corner.x - before.x);
  const turn = wrapAngle(atan2(after.y - corner.y, after.x - corner.x) - heading);
  if (turn === 0) return [corner];
  const cut = tan(Math.abs(turn) / 2);
  const radius = Math.min(wanted, Math.min(distance(before, corner), distance(corner, after)) / 2 / cut);
  const entry = between(corner, before, (radius * cut) / distance(before, corner));
  const signed = Math.sign(turn) * radius;
  const pieces = Math.ceil((radius * Math.abs(turn)) / SPACING);
  return Array.from({ length: pieces + 1 }, (_, piece) => {
    const angle = heading + (turn * piece) / pieces;
    return {
      x: entry.x + signed * (sin(angle) - sin(heading)),
      y: entry.y - signed * (cos(angle) - cos(heading)),
    };
  });
}
