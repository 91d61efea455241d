// Slow, plain geometry on a map as it was written, to judge the navmesh by.
import { distanceToSegment, rayToSegment } from '../../../src/math/segment.ts';
import { between, distance } from '../../../src/math/vector.ts';
import { edgesOfRing } from '../../../src/world/terrain/edge-repair.ts';
import { areaContains, areaOfShape } from '../../../src/world/terrain/shape.ts';

export class BruteForce {
  constructor(
    { size, grid, cellSize = 1, origin: [x, y] = [0, 0], obstacles = [], patches = [], surfaces },
    kind = {},
  ) {
    const cells = (grid ?? []).flatMap((row, down) =>
      [...row.matchAll(/[@OTW]+/g)].map((run) => ({
        rect: [x + run.index * cellSize, y + down * cellSize, run[0].length * cellSize, cellSize],
      })),
    );
    this.ground = areaOfShape({
      rect: [x, y, ...(size ?? [grid[0].length * cellSize, grid.length * cellSize])],
    });
    this.solids = [...cells, ...obstacles.filter(({ openTo }) => !openTo?.includes(kind.team))].map(
      areaOfShape,
    );
    this.edges = [this.ground, ...this.solids].flatMap(({ polygon }) => edgesOfRing(polygon));

    const factors = { ...surfaces, ...kind.surfaces };
    this.bare = factors.ground ?? 1;
    this.patches = patches.map((patch) => ({ ...areaOfShape(patch), factor: factors[patch.surface] ?? 1 }));
    this.sides = this.patches.flatMap(({ polygon }) => edgesOfRing(polygon));
    // A piece of a patch's side is a wall if the ground is barred on just one hand.
    const hair = 1e-9 * (this.ground.box.maxX - x);
    for (const { ax, ay, bx, by } of this.sides)
      for (const [a, b] of this.pieces({ x: ax, y: ay }, { x: bx, y: by })) {
        const { x: midX, y: midY } = between(a, b, 0.5);
        const [nx, ny] = [ay - by, bx - ax].map((part) => (hair * part) / Math.hypot(bx - ax, by - ay));
        if (!this.factorAt(midX + nx, midY + ny) !== !this.factorAt(midX - nx, midY - ny))
          this.edges.push({ ax: a.x, ay: a.y, bx: b.x, by: b.y });
      }
  }

  factorAt(x, y) {
    return this.patches.findLast((patch) => areaContains(patch, x, y))?.factor ?? this.bare;
  }

  /** A line cut wherever it crosses the side of a patch. */
  pieces(a, b) {
    const crossings = this.sides.map((side) => rayToSegment(side, a.x, a.y, b.x - a.x, b.y - a.y));
    const shares = [0, ...crossings.filter((share) => share < 1).sort((first, second) => first - second), 1];
    return shares
      .slice(1)
      .map((share, index) => [between(a, b, shares[index]), between(a, b, share)])
      .filter(([from, to]) => distance(from, to) > 0);
  }

  /** Seconds at a speed of 1. A line that grazes barred ground is on the ground beside it: `clearanceAlong` judges how deep it goes. */
  timeAlong(a, b) {
    const graze = 1e-6 * (this.ground.box.maxX - this.ground.box.minX);
    return this.pieces(a, b).reduce((time, [from, to]) => {
      const { x, y } = between(from, to, 0.5);
      const [nx, ny] = [a.y - b.y, b.x - a.x].map((part) => (graze * part) / distance(a, b));
      const factor = this.factorAt(x, y) || this.factorAt(x + nx, y + ny) || this.factorAt(x - nx, y - ny);
      return time + distance(from, to) / (factor || 1);
    }, 0);
  }

  timeOfPath({ points, links = [] }, speed = 1) {
    return points.slice(1).reduce((time, point, index) => {
      const ride = links.find((taken) => taken.index === index);
      return time + (ride ? ride.link.seconds : this.timeAlong(points[index], point) / speed);
    }, 0);
  }

  /** Negative inside an obstacle or off the map. */
  clearance({ x, y }) {
    let least = Infinity;
    for (const edge of this.edges) least = Math.min(least, distanceToSegment(edge, x, y));
    const isOpen =
      this.factorAt(x, y) > 0 &&
      areaContains(this.ground, x, y) &&
      !this.solids.some((solid) => areaContains(solid, x, y));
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

  clearanceOfPath(points, links = []) {
    const isLanding = (index) => index === 0 || links.some((taken) => taken.index === index - 1);
    return Math.min(
      ...points.map((point, index) =>
        this.clearanceAlong(points[isLanding(index) ? index : index - 1], point),
      ),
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
