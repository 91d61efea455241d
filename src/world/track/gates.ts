import type { Segment } from '../../math/segment.ts';
import { atan2, wrapAngle } from '../../math/trig.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import type { CrossLine, Gate } from './parts.ts';

/** An item of a closed loop, by an index that may run past either end. */
export function around<Item>(ring: readonly Item[], index: number): Item {
  return ring[((index % ring.length) + ring.length) % ring.length];
}

export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

export function medianWidth(lines: readonly CrossLine[]): number {
  return median(lines.map(({ left, right }) => distance(left, right)));
}

export function segmentOf(a: Vec2, b: Vec2): Segment {
  return { ax: a.x, ay: a.y, bx: b.x, by: b.y };
}

/** Positive if the point is past the gate. */
export function pastGate(gate: Gate, x: number, y: number): number {
  return (x - gate.x) * gate.forwardX + (y - gate.y) * gate.forwardY;
}

const direction = (from: Vec2, to: Vec2): number => atan2(to.y - from.y, to.x - from.x);

/** Works out the distances, directions and barriers that follow from a ring of cross lines. */
export function measureGates(lines: readonly CrossLine[]): Gate[] {
  let travelled = 0;
  return lines.map((line, index) => {
    const { x, y, left, right, height, overhead } = line;
    const before = around(lines, index - 1);
    const next = around(lines, index + 1);
    const lengthBefore = distance(before, line);
    const length = distance(line, next);
    const turn = wrapAngle(direction(line, next) - direction(before, line));
    const width = distance(left, right);
    const gate = {
      x,
      y,
      left,
      right,
      height,
      overhead,
      distance: travelled,
      length,
      heading: direction(before, next),
      curvature: (2 * turn) / (lengthBefore + length),
      forwardX: (right.y - left.y) / width,
      forwardY: (left.x - right.x) / width,
      leftEdge: segmentOf(left, next.left),
      rightEdge: segmentOf(right, next.right),
      section: 0,
    };
    travelled += length;
    return gate;
  });
}
