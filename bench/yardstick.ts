// Judges a racing line from its points alone. It shares no code with the optimiser, so that it can check it.
import { readFileSync } from 'node:fs';

export type Point = [x: number, y: number];

const GRIP = 12;
const DRIVE = 6;
const TOP_SPEED = 70;

export function readRows(file: string): number[][] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.split(',').map(Number.parseFloat))
    .filter(([x]) => Number.isFinite(x));
}

/** The left and right edges of `x, y, right width, left width` rows, with y up. */
export function edgesOf(rows: number[][]): Point[][] {
  return [1, -1].map((side) =>
    rows.map(([x, y, right, left], index): Point => {
      const [before, after] = [rows.at(index - 1)!, rows[(index + 1) % rows.length]];
      const [dx, dy] = [after[0] - before[0], after[1] - before[1]];
      const reach = (side > 0 ? left : -right) / Math.hypot(dx, dy);
      return [x - dy * reach, y + dx * reach];
    }),
  );
}

/** A closed cubic spline through the points, by chord length, sampled every metre. */
function sample(points: number[][]): { point: Point; curvature: number }[] {
  const count = points.length;
  const next = (index: number): number => (index + 1) % count;
  const chords = points.map(([x, y], index) =>
    Math.hypot(points[next(index)][0] - x, points[next(index)][1] - y),
  );
  const axes = [0, 1].map((axis) => {
    const slopes = points.map((point, index) => (points[next(index)][axis] - point[axis]) / chords[index]);
    const seconds = new Float64Array(count);
    // The system is diagonally dominant, so each sweep at least halves the error.
    for (let sweep = 0; sweep < 50; sweep++) {
      for (let index = 0; index < count; index++) {
        const [before, after] = [chords.at(index - 1)!, chords[index]];
        const known = before * seconds.at(index - 1)! + after * seconds[next(index)];
        seconds[index] = (6 * (slopes[index] - slopes.at(index - 1)!) - known) / (2 * (before + after));
      }
    }
    return (index: number, along: number): number[] => {
      const third = (seconds[next(index)] - seconds[index]) / chords[index];
      const first = slopes[index] - (chords[index] * (2 * seconds[index] + seconds[next(index)])) / 6;
      return [
        points[index][axis] + along * (first + along * (seconds[index] / 2 + (along * third) / 6)),
        first + along * (seconds[index] + (along * third) / 2),
        seconds[index] + along * third,
      ];
    };
  });
  const length = chords.reduce((sum, chord) => sum + chord);
  const samples = Math.round(length);
  let [index, passed] = [0, 0];
  return Array.from({ length: samples }, (_, step) => {
    while (passed + chords[index] < (step * length) / samples) passed += chords[index++];
    const [[x, dx, ddx], [y, dy, ddy]] = axes.map((axis) => axis(index, (step * length) / samples - passed));
    return { point: [x, y], curvature: Math.abs(dx * ddy - dy * ddx) / Math.hypot(dx, dy) ** 3 };
  });
}

/** The flying lap of a point mass with a friction circle, a drive limit and a top speed. */
export function yardstickLap(points: number[][]): number {
  const samples = sample(points);
  const count = samples.length;
  const speeds = samples.map(({ curvature }) => Math.min(TOP_SPEED, Math.sqrt(GRIP / curvature)));
  const gap = (a: number, b: number): number =>
    Math.hypot(samples[a].point[0] - samples[b].point[0], samples[a].point[1] - samples[b].point[1]);
  const carry = (from: number, to: number, most: number): void => {
    const spare = Math.sqrt(Math.max(0, GRIP ** 2 - (speeds[from] ** 2 * samples[from].curvature) ** 2));
    speeds[to] = Math.min(
      speeds[to],
      Math.sqrt(speeds[from] ** 2 + 2 * Math.min(most, spare) * gap(from, to)),
    );
  };
  for (let step = 0; step < 2 * count; step++) carry(step % count, (step + 1) % count, DRIVE);
  for (let step = 2 * count; step > 0; step--) carry(step % count, (step - 1) % count, GRIP);
  return speeds.reduce((time, speed, index) => {
    const next = (index + 1) % count;
    return time + (2 * gap(index, next)) / (speed + speeds[next]);
  }, 0);
}

/** The least distance from the line to the edges. It follows the road round, so a bridge is no edge. */
export function leastClearance(points: number[][], edges: Point[][]): number {
  const count = edges[0].length;
  const toEdge = ([x, y]: Point, edge: Point[], index: number): number => {
    const [[ax, ay], [bx, by]] = [edge[index], edge[(index + 1) % count]];
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const along = Math.min(1, Math.max(0, share));
    return Math.hypot(ax + (bx - ax) * along - x, ay + (by - ay) * along - y);
  };
  let [least, near, window] = [Infinity, 0, count];
  for (const { point } of sample(points)) {
    let [nearest, centre] = [Infinity, near];
    for (let step = -window; step <= window; step++) {
      const index = (near + step + count) % count;
      const gap = Math.min(toEdge(point, edges[0], index), toEdge(point, edges[1], index));
      if (gap < nearest) [nearest, centre] = [gap, index];
    }
    [least, near, window] = [Math.min(least, nearest), centre, 8];
  }
  return least;
}
