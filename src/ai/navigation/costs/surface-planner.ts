import { between, distance, type Vec2 } from '../../../math/vector.ts';
import type { Speeds } from '../../../world/terrain/surfaces.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import { Sight } from '../mesh/sight.ts';
import type { CostedLine, PathOptions } from '../path.ts';
import type { Planner } from '../planner.ts';
import type { Channel } from '../route/cells.ts';
import { filterOf } from '../route/legs.ts';
import { buildNetwork, type Network } from '../route/network.ts';
import { Router } from '../route/router.ts';
import type { Sliced } from '../slices.ts';
import { bendsOf } from './bends.ts';
import { dearestCorner } from './turns.ts';
import { Fitter, type Sketch } from './fitter.ts';
import { PointLine } from './point-line.ts';
import { type Knot, Refraction } from './refraction.ts';
import { StandOff } from './stand-off.ts';
import { buildSurfaceMesh, type SurfaceMesh } from './surface-mesh.ts';
import { measureVerges } from './verges.ts';

/** A body's line that costs more than this times the line for its centre is worth drawing again. */
const TOLERABLE = 1.04;
/** One that still costs more than this is worth searching for again, up to so many times. */
const MISLED = 1.06;
const SEARCHES_AGAIN = 2;
/** How far a lone body's centre stays from slower ground, in widths: as a rule, and when drawn again. */
const KEEP = 0.25;
const CLOSE_KEEP = 0.08;

/**
 * Finds the quickest line over ground of uneven speed. The usual search and funnel run on the surface mesh, for the
 * body's centre. The planner of the walls then draws the line between its bends, so widths hold just as they do there.
 */
export class SurfacePlanner {
  readonly router: Router;
  readonly sight: Sight;
  private readonly refraction: Refraction;
  private readonly standOff: StandOff;
  private readonly pointLine: PointLine;
  private readonly fitter: Fitter;

  private constructor(
    private readonly walls: Planner,
    readonly mesh: SurfaceMesh,
    network: Network,
  ) {
    this.router = new Router(mesh, network);
    this.sight = new Sight(mesh);
    this.refraction = new Refraction(mesh);
    this.standOff = new StandOff(mesh, this.sight);
    const costOf = (points: Vec2[]): number => this.costed(points).cost;
    this.pointLine = new PointLine(mesh, this.sight, this.standOff, costOf);
    this.fitter = new Fitter(walls, mesh, this.sight, costOf);
  }

  static *of(walls: Planner, speeds: Speeds, isKept: boolean): Sliced<SurfacePlanner> {
    const mesh = yield* buildSurfaceMesh(walls.mesh, walls.network.cells.doorEdges, speeds);
    return new SurfacePlanner(walls, mesh, yield* buildNetwork(mesh, isKept));
  }

  /** The same point on the surface mesh. */
  placeOf({ x, y, triangle: parent }: MeshPoint): MeshPoint {
    const triangle = this.mesh.locator.triangleAt(x, y);
    return { x, y, triangle: triangle === NOWHERE ? parent : triangle };
  }

  vergesOf(points: readonly Vec2[], frontage: number): number[] {
    return measureVerges(this.mesh, this.sight, points, frontage);
  }

  /** The two places must be joined for the body. Undefined only if the way costs more than `maxCost`. */
  walk(
    from: MeshPoint,
    to: MeshPoint,
    options: PathOptions,
    maxCost: number = Infinity,
  ): CostedLine | undefined {
    const { walls, mesh, router, refraction } = this;
    const { width = 0, preferredWidth = 0 } = options;
    const isClear = walls.sight.isClear(from, to, Math.max(width, preferredWidth) / 2, from.triangle);
    const straight = isClear ? this.costed([from, to].map(({ x, y }) => ({ x, y }))) : undefined;
    if (straight && straight.cost <= distance(from, to) + mesh.tolerance) return straight;

    const goal = this.placeOf(to);
    const channel = this.route(from, goal, options, maxCost);
    if (!channel && maxCost < Infinity) return undefined;
    // Only a gap as thin as rounding can be missing from the surface mesh.
    if (!channel) return this.costed(walls.draw(from, to, options)!);
    const knots = refraction.pull(from, to, mesh.paces[goal.triangle], channel, router.shares(), width / 2);
    // A deep body's route may be the dearer for a point, because it keeps off slower ground altogether.
    const staysDry = !!options.depth && router.wading() === 0;
    if (straight && !staysDry && straight.cost <= refraction.cost + mesh.tolerance) return straight;

    if (width / 2 <= mesh.tolerance && preferredWidth <= width)
      return this.pointLine.draw(bendsOf(knots, mesh.tolerance), channel);
    const walk = this.fitted(from, to, knots, channel, options);
    if (preferredWidth > width || staysDry) return walk;
    const best = this.bestOfSides(from, to, walk, options);
    return straight && straight.cost <= best.cost ? straight : best;
  }

  /** The search costs the body's centre. Where a corner adds much to that, the other side of it may be quicker. */
  private bestOfSides(from: MeshPoint, to: MeshPoint, walk: CostedLine, options: PathOptions): CostedLine {
    const { mesh, router, refraction, sight } = this;
    const radius = (options.width ?? 0) / 2;
    const enough = MISLED * refraction.cost;
    if (walk.cost <= enough) return walk;
    const [start, goal] = [this.placeOf(from), this.placeOf(to)];
    const shunned = new Set<number>();
    let best = walk;
    for (let last = walk, round = 0; best.cost > enough && round < SEARCHES_AGAIN; round++) {
      const corner = dearestCorner(mesh, sight, last.points, radius);
      const origin = corner ? sight.triangleAt(corner.foot) : NOWHERE;
      if (!corner || origin === NOWHERE) break;
      // A fence from the corner, across the line and too long to be worth going round, shuts this side.
      const end = between(corner.foot, corner.point, 1 + (best.cost - distance(from, to)) / radius);
      for (const triangle of sight.trianglesAlong(origin, corner.foot, end))
        if (triangle !== start.triangle && triangle !== goal.triangle) shunned.add(triangle);
      const channel = this.route(from, goal, options, Infinity, shunned);
      if (!channel) break;
      const knots = refraction.pull(from, to, mesh.paces[goal.triangle], channel, router.shares(), radius);
      if (refraction.cost >= best.cost) break;
      last = this.fitted(from, to, knots, channel, options);
      if (last.cost < best.cost) best = last;
    }
    return best;
  }

  /** Walls may push a body's line onto slower ground for much longer than they need. Then it is held closer. */
  private fitted(
    from: MeshPoint,
    to: MeshPoint,
    knots: readonly Knot[],
    channel: Channel,
    options: PathOptions,
  ): CostedLine {
    const { fitter, walls, refraction } = this;
    const { width = 0, preferredWidth = 0 } = options;
    const sketchOf = (keep: number): Sketch => ({
      from: this.placeOf(from),
      to: this.placeOf(to),
      channel,
      bends: this.standOff.apply(bendsOf(knots, this.mesh.tolerance), channel, keep),
    });
    let sketch = sketchOf(Math.max(KEEP * width, preferredWidth / 2));
    const loose = this.costed(fitter.draw(sketch, [], options) ?? walls.draw(from, to, options)!);
    if (loose.cost <= TOLERABLE * refraction.cost) return loose;
    if (preferredWidth <= width) sketch = sketchOf(CLOSE_KEEP * width);
    const points = fitter.draw(sketch, fitter.pinsRound(sketch, loose.points, width / 2), options);
    const close = points && this.costed(points);
    return close && close.cost < loose.cost ? close : loose;
  }

  /** The line must be clear, though it may graze a wall. */
  private costed(points: Vec2[]): CostedLine {
    let cost = 0;
    for (let index = 1; index < points.length; index++)
      cost += this.costOfClear(points[index - 1], points[index]);
    return { points, cost };
  }

  /** The portals of the walls' mesh that the quickest way crosses. */
  portalsCrossed(from: MeshPoint, to: MeshPoint, options: PathOptions): Channel | undefined {
    const channel = this.route(from, this.placeOf(to), options);
    return channel && this.fitter.portalsOf({ from: this.placeOf(from), to: this.placeOf(to), channel });
  }

  private route(
    from: MeshPoint,
    goal: MeshPoint,
    options: PathOptions,
    maxCost?: number,
    shunned?: ReadonlySet<number>,
  ): Channel | undefined {
    return this.router.route(this.placeOf(from), goal, filterOf(this.mesh, options, maxCost, shunned));
  }

  private costOfClear(from: Vec2, to: Vec2, depth: number = 0): number {
    const cost = this.sight.costAlong(from, to);
    if (cost < Infinity) return cost;
    // An end lies on a wall, and rounding has put it outside. The middle does not.
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    if (depth < 8) return this.costOfClear(middle, from, depth + 1) + this.costOfClear(middle, to, depth + 1);
    return distance(from, to) * (this.mesh.paces[this.sight.triangleAt(middle)] ?? 1);
  }
}
