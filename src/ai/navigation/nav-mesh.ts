import type { Segment } from '../../math/segment.ts';
import { type Box, distance, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import type { Outline } from '../../world/terrain/outline.ts';
import { areaOfPolygon } from '../../world/terrain/shape.ts';
import type { Speeds } from '../../world/terrain/surfaces.ts';
import { cornerCoordinates, type Triangles } from '../../world/terrain/triangulate.ts';
import { buildAtOnce, type Built, outlineAround, rebuild } from './build.ts';
import { type Chart, chartSurfaces, guessChartingWork } from './costs/chart.ts';
import { NOWHERE } from './mesh/locator.ts';
import type { Kind, Link, Path, PathOptions, TravelOptions } from './path.ts';
import { type Margins, measureMargins } from './shaping/margins.ts';
import { finish, type Sliced } from './slices.ts';
import { Travel } from './travel.ts';

/** Squares of anything up to this, and their sums, stay far from overflow. */
const MAX_NUMBER = 1e12;

function checkPoint(name: string, point: Vec2): void {
  if (!(Math.abs(point?.x) <= MAX_NUMBER && Math.abs(point.y) <= MAX_NUMBER))
    throw new InputError(`${name} must be a point with finite x and y, not (${point?.x}, ${point?.y})`);
}

function checkSize(name: string, size: number = 0): void {
  if (!(size >= 0 && size <= MAX_NUMBER))
    throw new InputError(`${name} must be finite and at least 0, not ${size}`);
}

function checkLine(from: Vec2, to: Vec2, width?: number): void {
  checkPoint('start', from);
  checkPoint('goal', to);
  checkSize('width', width);
}

/** What one kind of body meets on a map, apart from walls. */
export interface Going {
  readonly speeds: Speeds;
  readonly links: readonly Link[];
  /** The navmesh of the same map for another kind. */
  readonly meshFor: (kind: Kind) => NavMesh;
}

/** Open ground, ready for queries of any width. It never changes; a change of terrain makes a new one. */
export class NavMesh {
  /** The last query with `avoid`, since several groups often go round the same thing. */
  private avoiding?: { key: string; travel: Travel; work: number };
  private withoutLinks?: NavMesh;
  private readonly travel: Travel | undefined;

  private constructor(
    private readonly built: Built | undefined,
    private readonly going?: Going,
    private readonly chart?: Chart,
  ) {
    this.travel = built && new Travel(built.planner, chart?.planner, going?.speeds, going?.links);
  }

  /** @internal With no outline, the ground is open and has no bounds. `triangles` are those of an earlier `source`. */
  static of(outline: Outline | undefined, triangles?: Triangles): NavMesh {
    return new NavMesh(outline && buildAtOnce(outline, true, triangles));
  }

  /** @internal All else in the mesh follows from its `outline` and `triangles`. */
  get source(): Built | undefined {
    return this.built;
  }

  /** @internal About what `rebuilding` will cost, in rough microseconds. */
  get rebuildWork(): number {
    return 1 + (this.built?.work ?? 0);
  }

  /** @internal Makes the navmesh for an outline that differs from this one's only inside some boxes. */
  *rebuilding(outline: Outline, changed: readonly Box[]): Sliced<NavMesh> {
    return new NavMesh(yield* rebuild(this.built!, outline, changed, true));
  }

  /** @internal The same walls, with surfaces and links. */
  *charting(going: Going): Sliced<NavMesh> {
    const { built } = this;
    return new NavMesh(built, going, built && (yield* chartSurfaces(built.planner, going.speeds, true)));
  }

  /** @internal About what `charting` will cost once this navmesh has followed an edit, in rough microseconds. */
  chartingWork({ speeds }: Going): number {
    return this.built ? guessChartingWork(this.built.work, this.chart, speeds) : 0;
  }

  /** Whether the quickest way can differ from the shortest, because of surfaces or links. */
  get hasCosts(): boolean {
    const { going } = this;
    return going !== undefined && (going.speeds.slowest < going.speeds.fastest || going.links.length > 0);
  }

  /** The navmesh of the same map for another kind of body. The first call for each kind builds it. */
  forKind(kind: Kind): NavMesh {
    return this.going?.meshFor(kind) ?? this;
  }

  /** The same navmesh without its links. */
  get onFoot(): NavMesh {
    const { built, going, chart } = this;
    if (!going?.links.length) return this;
    const meshFor = (kind: Kind): NavMesh => going.meshFor(kind).onFoot;
    return (this.withoutLinks ??= new NavMesh(built, { speeds: going.speeds, links: [], meshFor }, chart));
  }

  /** The seconds that a point takes along a straight line at a speed of 1. Infinity if a wall is in the way. */
  costAlong(start: Vec2, goal: Vec2): number {
    checkLine(start, goal);
    const fastest = this.going?.speeds.fastest ?? 1;
    if (this.chart) return this.chart.planner.sight.costAlong(start, goal) / fastest;
    return this.lineOfSight(start, goal) ? distance(start, goal) / fastest : Infinity;
  }

  findPath(start: Vec2, goal: Vec2, options: TravelOptions = {}): Path {
    const { surfaces, team, pass, flies, speed = 1 } = options;
    if (surfaces || pass || flies || team !== undefined) {
      const own = { ...options, surfaces: undefined, team: undefined, pass: undefined, flies: false };
      return this.forKind({ surfaces, team, pass, flies }).findPath(start, goal, own);
    }
    if (!(speed > 0 && speed <= MAX_NUMBER))
      throw new InputError(`speed must be finite and over 0, not ${speed}`);
    const avoiding = this.prepare(start, goal, options);
    const path =
      (avoiding?.travel ?? this.travel)?.findPath(start, goal, options) ?? straightPath(start, goal, options);
    if (avoiding) path.work += Math.ceil(avoiding.work);
    return path;
  }

  /** The nearest place where a body of this width fits. Undefined if there is none. */
  nearestPoint(
    point: Vec2,
    { width = 0, reachableFrom }: { width?: number; reachableFrom?: Vec2 } = {},
  ): Vec2 | undefined {
    checkPoint('point', point);
    checkSize('width', width);
    if (reachableFrom) checkPoint('reachableFrom', reachableFrom);
    const placer = this.built?.planner.placer;
    const origin = reachableFrom && placer?.footing(reachableFrom, width);
    if (placer && reachableFrom && !origin) return undefined;
    const place = placer
      ? placer.nearest(point, width, origin && this.travel!.reachFrom(origin, width))
      : point;
    return place && { x: place.x, y: place.y };
  }

  /** @internal The same for a place nearer than `most`, which spares most of the search. */
  nearestWithin(point: Vec2, width: number, most: number): Vec2 | undefined {
    const place = this.built ? this.built.planner.placer.nearest(point, width, undefined, most) : point;
    return place && { x: place.x, y: place.y };
  }

  /** Whether `findPath` would say `found`. It needs no search. */
  isReachable(start: Vec2, goal: Vec2, width: number = 0): boolean {
    checkLine(start, goal, width);
    if (!this.built) return true;
    const { placer } = this.built.planner;
    const from = placer.placeAt(start, width);
    const to = from && placer.placeAt(goal, width);
    if (!from || !to) return false;
    const region = placer.regionOf(to.triangle, width);
    return (
      region === placer.regionOf(from.triangle, width) || this.travel!.reachFrom(from, width).has(region)
    );
  }

  /** Whether a body of this width can go straight from one point to the other. It may touch walls. */
  lineOfSight(start: Vec2, goal: Vec2, width: number = 0): boolean {
    checkLine(start, goal, width);
    return this.built?.planner.sight.isClear(start, goal, width / 2) ?? true;
  }

  /** The share of the way, from 0 to 1, that comes before the first wall. */
  castRay(start: Vec2, goal: Vec2): number {
    checkLine(start, goal);
    if (!this.built) return 1;
    const { sight } = this.built.planner;
    const triangle = sight.triangleAt(start);
    return triangle === NOWHERE ? 0 : sight.castRay(triangle, start, goal);
  }

  /** The distance to the nearest wall, up to `max`. It is 0 inside a wall. */
  clearance(point: Vec2, max: number): number {
    checkPoint('point', point);
    checkSize('max', max);
    if (!this.built) return max;
    const { sight } = this.built.planner;
    const triangle = sight.triangleAt(point);
    return triangle === NOWHERE ? 0 : sight.clearance(triangle, point, max);
  }

  /** For drawing: the x and y of three corners for each triangle. */
  triangles(): Float64Array {
    return this.built ? cornerCoordinates(this.built.planner.mesh) : new Float64Array();
  }

  /** For drawing: the portals that a path crosses, left end first, whole and cropped by the width. */
  portals(start: Vec2, goal: Vec2, options: PathOptions = {}): { raw: Segment[]; cropped: Segment[] } {
    const travel = this.prepare(start, goal, options)?.travel ?? this.travel;
    return travel?.portals(start, goal, options) ?? { raw: [], cropped: [] };
  }

  /** Checks a query. If it has polygons to avoid, gives the ground without them, and the work of making that. */
  private prepare(
    start: Vec2,
    goal: Vec2,
    options: PathOptions,
  ): { travel: Travel; work: number } | undefined {
    checkLine(start, goal, options.width);
    checkSize('preferredWidth', options.preferredWidth);
    checkSize('straddle', options.straddle);
    checkSize('depth', options.depth);
    const { built } = this;
    if (!options.avoid?.some((polygon) => polygon.length > 2)) return undefined;

    for (const polygon of options.avoid)
      for (const corner of polygon) checkPoint('each corner in avoid', corner);
    const key = options.avoid.map((polygon) => polygon.map(({ x, y }) => [x, y])).join(';');
    const areas = options.avoid.filter((polygon) => polygon.length > 2).map(areaOfPolygon);
    if (!built) {
      const room = Math.max(options.width ?? 0, options.preferredWidth ?? 0);
      const { planner, work } = buildAtOnce(outlineAround([start, goal], areas, room), false);
      return { travel: new Travel(planner), work };
    }
    if (this.avoiding?.key !== key) {
      const boxes = areas.map(({ box }) => box);
      const outline = built.outline.withObstacles([...built.outline.obstacles, ...areas], boxes);
      const { planner, work } = finish(rebuild(built, outline, boxes, false));
      const { speeds, links } = this.going ?? {};
      const chart = speeds && finish(chartSurfaces(planner, speeds, false));
      this.avoiding = {
        key,
        travel: new Travel(planner, chart?.planner, speeds, links),
        work: work + (chart?.work ?? 0),
      };
    }
    return this.avoiding;
  }
}

/** @internal The room beside a path that the navmesh did not find, as `findPath` reports it for a `preferredWidth`. */
export function marginsOf(
  { source }: NavMesh,
  points: readonly Vec2[],
  preferredWidth: number,
  straddle: number,
): Margins {
  if (source)
    return measureMargins(source.planner.mesh, source.planner.sight, points, preferredWidth, straddle);
  const room = points.map(() => preferredWidth);
  return { points: [...points], left: room, right: room };
}

function straightPath(start: Vec2, goal: Vec2, { preferredWidth, speed = 1 }: TravelOptions): Path {
  const points = [start, goal].map(({ x, y }) => ({ x, y }));
  const path: Path = {
    status: 'found',
    points,
    length: distance(start, goal),
    cost: distance(start, goal) / speed,
    work: 1,
  };
  if (!preferredWidth) return path;
  return { ...path, left: [preferredWidth, preferredWidth], right: [preferredWidth, preferredWidth] };
}
