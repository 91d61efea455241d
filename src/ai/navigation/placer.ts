import { distance, type Vec2 } from '../../math/vector.ts';
import { NOWHERE } from './mesh/locator.ts';
import type { Mesh } from './mesh/mesh.ts';
import { nearestPlace, type MeshPoint } from './mesh/nearest.ts';
import type { Sight } from './mesh/sight.ts';
import type { PathStatus } from './path.ts';

/** Two places that a body can go between, and how they differ from those that were asked for. */
export interface Ends {
  status: PathStatus;
  from: MeshPoint;
  to: MeshPoint;
}

/** A place in each region that a body can get to, by region. */
export type Reach = ReadonlyMap<number, MeshPoint>;

/** Decides where a body of some width can stand, and which such places are joined. */
export class Placer {
  constructor(
    private readonly mesh: Mesh,
    private readonly sight: Sight,
  ) {}

  /** The point itself if a body fits there, or else the nearest place where it does. */
  nearest(point: Vec2, width: number, reach?: Reach, within?: number): MeshPoint | undefined {
    const { mesh, sight } = this;
    const own = this.placeAt(point, width);
    if (own && (!reach || reach.has(this.regionOf(own.triangle, width)))) return own;
    if (!reach) return nearestPlace(mesh, sight, point, width / 2, undefined, within);
    let best: MeshPoint | undefined;
    for (const { triangle } of reach.values()) {
      const place = nearestPlace(mesh, sight, point, width / 2, { triangle, width: width - mesh.tolerance });
      if (place && (!best || distance(place, point) < distance(best, point))) best = place;
    }
    return best;
  }

  /** Like `nearest`, but a body that stands too close to a wall is not moved into another region. */
  footing(point: Vec2, width: number): MeshPoint | undefined {
    const own = this.placeAt(point, width);
    if (own) return own;
    const under = this.sight.triangleAt(point);
    const region = under === NOWHERE ? undefined : { triangle: under, width: 0 };
    return nearestPlace(this.mesh, this.sight, point, width / 2, region);
  }

  placeAt(point: Vec2, width: number): MeshPoint | undefined {
    const triangle = this.sight.triangleAt(point);
    return this.sight.isClear(point, point, width / 2, triangle)
      ? { x: point.x, y: point.y, triangle }
      : undefined;
  }

  /** A number shared by just those triangles that a body can walk between. */
  regionOf(triangle: number, width: number): number {
    return this.mesh.regions.of(triangle, width - this.mesh.tolerance);
  }

  /** `reachFrom` is asked only if the goal cannot be walked to. */
  settleEnds(
    start: Vec2,
    goal: Vec2,
    width: number,
    reachFrom?: (from: MeshPoint) => Reach,
  ): Ends | undefined {
    const from = this.footing(start, width);
    const nearGoal = from && this.nearest(goal, width);
    if (!from || !nearGoal) return undefined;
    const [first, last] = [this.regionOf(from.triangle, width), this.regionOf(nearGoal.triangle, width)];
    if (first !== last) {
      const reach = reachFrom?.(from) ?? new Map([[first, from]]);
      if (!reach.has(last)) return { status: 'cutOff', from, to: this.nearest(goal, width, reach) ?? from };
    }
    let status: PathStatus = 'found';
    if (nearGoal.x !== goal.x || nearGoal.y !== goal.y)
      status = this.isOnMap(goal) ? 'goalInWall' : 'goalOffMap';
    else if (from.x !== start.x || from.y !== start.y)
      status = this.isOnMap(start) ? 'startInWall' : 'startOffMap';
    return { status, from, to: nearGoal };
  }

  private isOnMap({ x, y }: Vec2): boolean {
    const { minX, minY, maxX, maxY } = this.mesh.bounds;
    return x >= minX && x <= maxX && y >= minY && y <= maxY;
  }
}
