import type { Segment } from '../../math/segment.ts';
import { type Box, distance, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import type { Outline } from '../../world/terrain/outline.ts';
import { areaOfPolygon } from '../../world/terrain/shape.ts';
import { cornerCoordinates } from '../../world/terrain/triangulate.ts';
import { buildAtOnce, type Built, outlineAround, rebuild } from './build.ts';
import { NOWHERE } from './mesh/locator.ts';
import type { Path, PathOptions } from './path.ts';
import { finish, type Sliced } from './slices.ts';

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

/** Open ground, ready for queries of any width. It never changes; a change of terrain makes a new one. */
export class NavMesh {
  /** The last query with `avoid`, since several groups often go round the same thing. */
  private avoiding?: { key: string; built: Built };

  private constructor(private readonly built: Built | undefined) {}

  /** With no outline, the ground is open and has no bounds. */
  static of(outline: Outline | undefined): NavMesh {
    return new NavMesh(outline && buildAtOnce(outline, true));
  }

  /** About what `rebuilding` will cost, in rough microseconds. */
  get rebuildWork(): number {
    return 1 + (this.built?.work ?? 0);
  }

  /** Makes the navmesh for an outline that differs from this one's only inside some boxes. */
  *rebuilding(outline: Outline, changed: readonly Box[]): Sliced<NavMesh> {
    return new NavMesh(yield* rebuild(this.built!, outline, changed, true));
  }

  findPath(start: Vec2, goal: Vec2, options: PathOptions = {}): Path {
    const built = this.prepare(start, goal, options);
    if (!built) return straightPath(start, goal, options);
    const path = built.planner.findPath(start, goal, options);
    if (built !== this.built) path.work += Math.ceil(built.work);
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
    const place = placer ? placer.nearest(point, width, origin) : point;
    return place && { x: place.x, y: place.y };
  }

  /** Whether `findPath` would say `found`. It needs no search. */
  isReachable(start: Vec2, goal: Vec2, width: number = 0): boolean {
    checkLine(start, goal, width);
    if (!this.built) return true;
    const { placer } = this.built.planner;
    const from = placer.placeAt(start, width);
    const to = from && placer.placeAt(goal, width);
    return to !== undefined && placer.areJoined(from!.triangle, to.triangle, width);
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
    return (
      this.prepare(start, goal, options)?.planner.portals(start, goal, options) ?? { raw: [], cropped: [] }
    );
  }

  private prepare(start: Vec2, goal: Vec2, options: PathOptions): Built | undefined {
    checkLine(start, goal, options.width);
    checkSize('preferredWidth', options.preferredWidth);
    checkSize('straddle', options.straddle);
    const { built } = this;
    if (!options.avoid?.some((polygon) => polygon.length > 2)) return built;

    for (const polygon of options.avoid)
      for (const corner of polygon) checkPoint('each corner in avoid', corner);
    const key = options.avoid.map((polygon) => polygon.map(({ x, y }) => [x, y])).join(';');
    const areas = options.avoid.filter((polygon) => polygon.length > 2).map(areaOfPolygon);
    if (!built) {
      const room = Math.max(options.width ?? 0, options.preferredWidth ?? 0);
      return buildAtOnce(outlineAround([start, goal], areas, room), false);
    }
    if (this.avoiding?.key !== key) {
      const boxes = areas.map(({ box }) => box);
      const outline = built.outline.withObstacles([...built.outline.obstacles, ...areas], boxes);
      this.avoiding = { key, built: finish(rebuild(built, outline, boxes, false)) };
    }
    return this.avoiding.built;
  }
}

function straightPath(start: Vec2, goal: Vec2, { preferredWidth }: PathOptions): Path {
  const points = [start, goal].map(({ x, y }) => ({ x, y }));
  const path: Path = { status: 'found', points, length: distance(start, goal), work: 1 };
  if (!preferredWidth) return path;
  return { ...path, left: [preferredWidth, preferredWidth], right: [preferredWidth, preferredWidth] };
}
