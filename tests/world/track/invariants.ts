import { expect } from 'vitest';

/** What every track must be, however it was described. */
export function checkTrack(track) {
  const faults = [];
  track.gates.forEach((gate, cell) => {
    const next = track.gateAfter(cell);
    const corners = [gate.left, next.left, next.right, gate.right];
    const turns = corners.map((a, index) => {
      const [b, c] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
      return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    });
    if (!(Math.min(...turns) > -1e-9 && Math.max(...turns) > 0)) faults.push(`cell ${cell} is not convex`);

    const distance = gate.distance + gate.length / 2;
    const { x, y } = track.pointAt(distance);
    const followed = track.follow({ cell: Math.max(0, cell - 1) }, x, y);
    if (followed.cell !== cell) faults.push(`the middle of cell ${cell} is followed to ${followed.cell}`);
    const others = track
      .cellsNear(x, y, 0)
      .filter((other) => other !== cell && track.cellContains(other, x, y));
    if (others.some((other) => track.gates[other].overhead === gate.overhead))
      faults.push(`cell ${cell} lies on another`);
  });
  expect(faults).toEqual([]);
  expect(track.sections.reduce((sum, { length }) => sum + length, 0)).toBeCloseTo(track.length, 6);
  expect(track.flags.length).toBeGreaterThan(3);
}

/** Points of a closed curve given by angle. */
export const loopOf = (count, pointAt) =>
  Array.from({ length: count }, (_, index) => pointAt((2 * Math.PI * index) / count));
export const ring = (radius, count) =>
  loopOf(count, (angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
