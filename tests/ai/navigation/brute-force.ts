// Slow, plain geometry on a map as it was written, to judge the navmesh by.
import { distanceToSegment, rayToSegment } from '../../../src/math/segment.ts';
import { between, distance } from '../../../src/math/vector.ts';
import { edgesOfRing } from '../../../src/world/terrain/edge-repair.ts';
import { areaContains, areaOfShape } from '../../../src/world/terrain/shape.ts';

export class BruteForce {
  constructor({ size, grid, cellSize = 1, origin: [x, y] = [0, 0], obstacles = [] }) {
    const cells = (grid ?? []).flatMap((row, down) =>
      [...row.matchAll(/[@OTW]+/g)].map((run) => ({
        rect: [x + run.index * cellSize, y + down * cellSize, run[0].length * cellSize, cellSize],
      })),
    );
    this.ground = areaOfShape({
      rect: [x, y, ...(size ?? [grid[0].length * cellSize, grid.length * cellSize])],
    });
    this.solids = [...cells, ...obstacles].map(areaOfShape);
    this.edges = [this.ground, ...this.solids].flatMap(({ polygon }) => edgesOfRing(polygon));
  }

  /** Negative inside an obstacle or off the map. */
  clearance({ x, y }) {
    let least = Infinity;
    for (const edge of this.edges) least = Math.min(least, distanceToSegment(edge, x, y));
    const isOpen = areaContains(this.ground, x, y) && !this.solids.some((solid) => areaContains(solid, x, y));
    return isOpen ? least : -least;
  }

  /** The least clearance along a line. A line that crosses an edge is judged by how deep it goes. */
  clearanceAlong(a, b) {
    const line = { ax: a.x, ay: a.y, bx: b.x, by: b.y };
    let least = Math.min(this.clearance(a), this.clearance(b));
    const crossings = [0, 1];
    for (const edge of this.edges) {
      least = Math.min(least, distanceToSegment(line, edge.ax, edge.ay));
      const share = rayToSegment(edge, a.x, a.y, b.x - a.x, b.y - a.y);
      if (share <= 1) crossings.push(share);
    }
    if (crossings.length === 2) return least;
    crossings.sort((first, second) => first - second);
    const middles = crossings.slice(1).map((share, index) => between(a, b, (share + crossings[index]) / 2));
    return Math.min(0, ...middles.map((middle) => this.clearance(middle)));
  }

  clearanceOfPath(points) {
    return Math.min(
      ...points.map((point, index) => this.clearanceAlong(points[Math.max(0, index - 1)], point)),
    );
  }

  /** Samples the ground on a square grid. */
  sample(count) {
    const { minX, minY, maxX } = this.ground.box;
    const step = (maxX - minX) / count;
    const samples = Array.from({ length: count * count }, (_, index) => {
      const point = {
        x: minX + ((index % count) + 0.5) * step,
        y: minY + (Math.floor(index / count) + 0.5) * step,
      };
      return { ...point, clearance: this.clearance(point) };
    });
    /** The samples that a disc can surely reach from one of them. */
    const flood = (first, radius) => {
      const reached = new Set([first]);
      for (const index of reached)
        for (const next of [index - 1, index + 1, index - count, index + count]) {
          const [here, there] = [samples[index], samples[next]];
          if (there && Math.min(here.clearance, there.clearance) > radius + distance(here, there) / 2)
            reached.add(next);
        }
      return [...reached].map((index) => samples[index]);
    };
    return { samples, flood };
  }
}
