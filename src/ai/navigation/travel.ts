import { lengthOf } from '../../math/polyline.ts';
import { distance, type Vec2 } from '../../math/vector.ts';
import type { Speeds } from '../../world/terrain/surfaces.ts';
import { chooseRides, regionsFrom, type Ride, type JourneyPart, type Terminal } from './costs/rides.ts';
import type { SurfacePlanner } from './costs/surface-planner.ts';
import type { MeshPoint } from './mesh/nearest.ts';
import { type CostedLine, type Link, type Path, type TravelOptions } from './path.ts';
import type { Ends, Reach } from './placer.ts';
import type { Planner, Portals } from './planner.ts';
import { measureMargins } from './shaping/margins.ts';

const NO_RIDES: readonly Ride[] = [];
const WIDTHS_REMEMBERED = 16;

/** Whole journeys for one kind of body: settle the two ends, choose the links, and draw each walk between them. */
export class Travel {
  private readonly rides = new Map<number, readonly Ride[]>();

  /** There are no `surfaces` where all open ground is equally quick. */
  constructor(
    readonly walls: Planner,
    readonly surfaces?: SurfacePlanner,
    private readonly speeds?: Speeds,
    private readonly links: readonly Link[] = [],
  ) {}

  findPath(start: Vec2, goal: Vec2, options: TravelOptions): Path {
    const { mesh, placer } = this.walls;
    const { width = 0, speed = 1, links = true } = options;
    const costPerSecond = speed * (this.speeds?.fastest ?? 1);
    let rides = links ? this.ridesFor(width) : NO_RIDES;
    if (typeof links === 'function') rides = rides.filter(({ link }) => links(link));

    mesh.meter.work = 1;
    const reachFrom =
      rides.length > 0 ? (from: MeshPoint): Reach => this.reachFrom(from, width, rides) : undefined;
    const ends = placer.settleEnds(start, goal, width, reachFrom);
    const parts = ends && this.partsOf(ends, rides, costPerSecond, options);
    const status = parts ? ends.status : ends ? 'cutOff' : 'noRoom';
    const path: Path = { status, points: [], length: 0, cost: 0, work: 0 };
    for (const { walk, ride } of parts ?? [{ walk: { points: [{ x: start.x, y: start.y }], cost: 0 } }]) {
      this.addWalk(path, walk, options);
      path.cost += walk.cost / costPerSecond;
      if (!ride) break;
      (path.links ??= []).push({ index: path.points.length - 1, link: ride.link });
      path.cost += ride.link.seconds;
    }
    path.work = Math.ceil(mesh.meter.work);
    return path;
  }

  portals(start: Vec2, goal: Vec2, options: TravelOptions): Portals {
    const { walls, surfaces } = this;
    const { points, links = [], status } = this.findPath(start, goal, options);
    const breaks = [0, ...links.flatMap(({ index }) => [index, index + 1]), points.length - 1];
    const portals: Portals = { raw: [], cropped: [] };
    for (let at = 0; at < breaks.length && status !== 'noRoom'; at += 2) {
      const { from, to } = walls.placer.settleEnds(
        points[breaks[at]],
        points[breaks[at + 1]],
        options.width ?? 0,
      )!;
      const channel = surfaces?.portalsCrossed(from, to, options) ?? walls.route(from, to, options)!;
      const { raw, cropped } = walls.portals(from, to, channel, options);
      portals.raw = portals.raw.concat(raw);
      portals.cropped = portals.cropped.concat(cropped);
    }
    return portals;
  }

  /** A place in each region that a body can get to from a place, by region. */
  reachFrom(from: MeshPoint, width: number, rides: readonly Ride[] = this.ridesFor(width)): Reach {
    return regionsFrom(from, this.walls.placer.regionOf(from.triangle, width), rides);
  }

  private partsOf(
    { from, to }: Ends,
    rides: readonly Ride[],
    costPerSecond: number,
    options: TravelOptions,
  ): JourneyPart[] | undefined {
    if (rides.length === 0) {
      const walk = this.walk(from, to, options, costPerSecond * (options.maxCost ?? Infinity));
      return walk && [{ walk }];
    }
    const [start, goal] = [from, to].map((place) => this.terminalAt(place, options.width ?? 0));
    return chooseRides(
      start,
      goal,
      rides,
      costPerSecond,
      (a, b) => this.walk(a, b, options)!,
      this.walls.mesh.meter,
    );
  }

  private walk(
    from: MeshPoint,
    to: MeshPoint,
    options: TravelOptions,
    maxCost?: number,
  ): CostedLine | undefined {
    if (this.surfaces) return this.surfaces.walk(from, to, options, maxCost);
    const points = this.walls.draw(from, to, options, maxCost);
    return points && { points, cost: lengthOf(points) };
  }

  private addWalk(path: Path, { points: line, cost }: CostedLine, options: TravelOptions): void {
    const { mesh, sight } = this.walls;
    const { preferredWidth = 0, straddle = 0, narrowToSurfaces = true } = options;
    let points = line;
    path.length += this.surfaces ? lengthOf(line) : cost;
    if (preferredWidth > 0) {
      const verges = narrowToSurfaces ? this.surfaces?.vergesOf(line, preferredWidth) : undefined;
      const margins = measureMargins(mesh, sight, line, preferredWidth, straddle, verges);
      points = margins.points;
      path.left = (path.left ?? []).concat(margins.left);
      path.right = (path.right ?? []).concat(margins.right);
    }
    path.points = path.points.concat(points);
  }

  /** A body can take a link if it fits within its own width of each end. */
  private ridesFor(width: number): readonly Ride[] {
    if (this.links.length === 0) return NO_RIDES;
    if (this.rides.has(width)) return this.rides.get(width)!;
    const { placer, mesh } = this.walls;
    const terminalNear = (end: Vec2): Terminal | undefined => {
      const place = placer.footing(end, width);
      return place && distance(place, end) <= width + 2 * mesh.tolerance
        ? this.terminalAt(place, width)
        : undefined;
    };
    const rides = this.links.flatMap((link): Ride[] => {
      const entry = terminalNear(link.from);
      const exit = entry && terminalNear(link.to);
      if (!entry || !exit) return [];
      return [{ link, entry, exit }, ...(link.oneWay ? [] : [{ link, entry: exit, exit: entry }])];
    });
    rides.sort((a, b) => a.exit.x - b.exit.x);
    if (this.rides.size === WIDTHS_REMEMBERED) this.rides.clear();
    this.rides.set(width, rides);
    return rides;
  }

  private terminalAt(place: MeshPoint, width: number): Terminal {
    const { walls, surfaces } = this;
    const { x, y, triangle } = place;
    const bearings = surfaces
      ? surfaces.router.bearingsOf(surfaces.placeOf(place))
      : walls.router.bearingsOf(place);
    return { x, y, triangle, region: walls.placer.regionOf(triangle, width), bearings };
  }
}
