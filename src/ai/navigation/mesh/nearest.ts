import { hypot } from '../../../math/scalar.ts';
import { distanceToSegment, type Segment } from '../../../math/segment.ts';
import { boxAround, type Vec2 } from '../../../math/vector.ts';
import { nextEdge, edgeSegment, triangleOf, WALL } from '../../../world/terrain/triangulate.ts';
import { circleMeetsCircle, type Line, lineBeside, lineMeetsCircle, lineMeetsLine } from './loci.ts';
import type { Mesh } from './mesh.ts';
import type { Sight } from './sight.ts';

export interface MeshPoint extends Vec2 {
  triangle: number;
}

/** No point of a triangle is further from all its corners than its longest edge over this. */
const ROOT_THREE = 1.732;

/** The triangles that are joined to one of them by portals of at least some width. */
export interface RegionSeed {
  triangle: number;
  width: number;
}

/**
 * The nearest place to a point where a disc fits, in the region if one is given. The point must not be such
 * a place itself, so the answer touches one wall or is wedged between two.
 */
export function nearestPlace(
  mesh: Mesh,
  sight: Sight,
  point: Vec2,
  radius: number,
  region?: RegionSeed,
  within: number = Infinity,
): MeshPoint | undefined {
  const { locator, widths, bounds, tolerance, regions, meter } = mesh;
  // A disc of no size is still set a hair inside open ground, so that it is on the right side of the wall.
  const search = new NearestSearch(mesh, sight, point, Math.max(radius, tolerance));
  search.bestDistance = within;
  const label = region && regions.of(region.triangle, region.width);
  const tried = new Set<number>();
  const batch: { triangle: number; away: number }[] = [];
  let looks = 0;
  const consider = (triangle: number): void => {
    looks++;
    const longest = Math.max(widths[3 * triangle], widths[3 * triangle + 1], widths[3 * triangle + 2]);
    if (longest < ROOT_THREE * radius - tolerance) return;
    if ((region && regions.of(triangle, region.width) !== label) || tried.has(triangle)) return;
    tried.add(triangle);
    batch.push({ triangle, away: locator.distanceTo(triangle, point.x, point.y) });
  };

  const { minX, minY, maxX, maxY } = bounds;
  const offMap = Math.max(0, minX - point.x, point.x - maxX, minY - point.y, point.y - maxY);
  for (let step = Math.max(radius, locator.bucketSize / 4), isDone = false; !isDone; step *= 2) {
    const reach = Math.min(offMap + step, search.bestDistance);
    // A small region far away is quicker to list than to find by looking ever further round the point.
    const whole = region && looks > 64 ? listRegion(mesh, region, looks / 4) : undefined;
    if (whole) whole.forEach(consider);
    else locator.forEachIn(boxAround([point], reach), consider);
    for (const { triangle, away } of batch.splice(0).sort((a, b) => a.away - b.away))
      if (away < search.bestDistance) search.tryTriangle(triangle);
    isDone = whole !== undefined || search.bestDistance <= reach || step > maxX - minX + maxY - minY;
  }
  meter.work += looks / 16 + tried.size / 4;
  return search.best;
}

/** Undefined if it has more than `most` triangles. */
function listRegion(
  { twins, widths }: Mesh,
  { triangle, width }: RegionSeed,
  most: number,
): Set<number> | undefined {
  const listed = new Set([triangle]);
  for (const next of listed) {
    if (listed.size > most) return undefined;
    for (let edge = 3 * next; edge < 3 * next + 3; edge++)
      if (twins[edge] !== WALL && widths[edge] >= width) listed.add(triangleOf(twins[edge]));
  }
  return listed;
}

/** Works with the point as the origin, which keeps the sums small far from the map's own. */
class NearestSearch {
  best: MeshPoint | undefined;
  bestDistance = Infinity;
  private triangle = 0;
  private walls: Segment[] = [];

  constructor(
    private readonly mesh: Mesh,
    private readonly sight: Sight,
    private readonly point: Vec2,
    private readonly radius: number,
  ) {}

  /**
   * The nearest place that clears some of the walls is no further than the nearest that clears them all. So
   * walls are brought in one at a time, each because it spoils the best answer so far.
   */
  tryTriangle(triangle: number): void {
    this.triangle = triangle;
    this.walls = this.wallsRound(triangle);
    const { radius, walls } = this;
    const slack = Math.min(this.mesh.tolerance / 2, radius / 2);
    const lines: Line[] = [];
    const centres: Vec2[] = [];
    let candidates: Vec2[] = [{ x: 0, y: 0 }];
    const addLine = (line: Line): void => {
      candidates.push({ x: line.nx * line.offset, y: line.ny * line.offset });
      for (const other of lines) candidates.push(...lineMeetsLine(line, other));
      for (const centre of centres) candidates.push(...lineMeetsCircle(line, centre, radius));
      lines.push(line);
    };
    const addCircle = (centre: Vec2): void => {
      if (centres.some(({ x, y }) => x === centre.x && y === centre.y)) return;
      const away = hypot(centre.x, centre.y);
      const share = 1 - radius / away;
      if (away > 0) candidates.push({ x: centre.x * share, y: centre.y * share });
      for (const line of lines) candidates.push(...lineMeetsCircle(line, centre, radius));
      for (const other of centres) candidates.push(...circleMeetsCircle(centre, other, radius));
      centres.push(centre);
    };

    // The triangle's own edges bound the search, and its corners start it.
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      addLine(lineBeside(this.relative(edge), 0));
    const broughtIn: Segment[] = [];
    for (;;) {
      this.mesh.meter.work += 1 + candidates.length / 8;
      candidates = candidates.filter(
        ({ x, y }) =>
          hypot(x, y) < this.bestDistance &&
          this.isInTriangle(x, y) &&
          broughtIn.every((wall) => distanceToSegment(wall, x, y) >= radius - slack),
      );
      if (candidates.length === 0) return;
      const { x, y } = candidates.reduce((a, b) => (hypot(b.x, b.y) < hypot(a.x, a.y) ? b : a));
      let worst: Segment | undefined;
      let least = radius - slack;
      for (const wall of walls) {
        const away = distanceToSegment(wall, x, y);
        if (away < least) [worst, least] = [wall, away];
      }
      if (!worst) {
        this.best = { x: this.point.x + x, y: this.point.y + y, triangle };
        this.bestDistance = hypot(x, y);
        return;
      }
      broughtIn.push(worst);
      addLine(lineBeside(worst, radius));
      addCircle({ x: worst.ax, y: worst.ay });
      addCircle({ x: worst.bx, y: worst.by });
    }
  }

  private isInTriangle(x: number, y: number): boolean {
    const { locator, tolerance } = this.mesh;
    return locator.distanceTo(this.triangle, this.point.x + x, this.point.y + y) <= tolerance / 64;
  }

  private wallsRound(triangle: number): Segment[] {
    const { points, corners } = this.mesh;
    const cornerOf = (edge: number): Vec2 => ({
      x: points[2 * corners[edge]],
      y: points[2 * corners[edge] + 1],
    });
    const found = new Set<number>();
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const count = this.sight.gatherWalls(triangle, cornerOf(edge), cornerOf(nextEdge(edge)), this.radius);
      for (let index = 0; index < count; index++) found.add(this.sight.walls[index]);
    }
    return [...found].map((edge) => this.relative(edge));
  }

  private relative(edge: number): Segment {
    const { ax, ay, bx, by } = edgeSegment(this.mesh, edge);
    const { x, y } = this.point;
    return { ax: ax - x, ay: ay - y, bx: bx - x, by: by - y };
  }
}
