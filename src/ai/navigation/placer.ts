import type { Vec2 } from '../../math/vector.ts';
import { NOWHERE } from './mesh/locator.ts';
import type { Mesh } from './mesh/mesh.ts';
import { nearestPlace, type Place } from './mesh/nearest.ts';
import type { Sight } from './mesh/sight.ts';
import type { PathStatus } from './path.ts';

/** Two places that a body can go between, and how they differ from those that were asked for. */
export interface Ends {
  status: PathStatus;
  from: Place;
  to: Place;
}

/** Decides where a body of some width can stand, and which such places are joined. */
export class Placer {
  constructor(
    private readonly mesh: Mesh,
    private readonly sight: Sight,
  ) {}

  /** The point itself if a body fits there, or else the nearest place where it does. */
  nearest(point: Vec2, width: number, reachableFrom?: Place): Place | undefined {
    const own = this.placeAt(point, width);
    if (own && (!reachableFrom || this.areJoined(own.triangle, reachableFrom.triangle, width))) return own;
    const region = reachableFrom && { triangle: reachableFrom.triangle, width: width - this.mesh.tolerance };
    return nearestPlace(this.mesh, this.sight, point, width / 2, region);
  }

  /** Like `nearest`, but a body that stands too close to a wall is not moved into another region. */
  footing(point: Vec2, width: number): Place | undefined {
    const own = this.placeAt(point, width);
    if (own) return own;
    const under = this.sight.triangleAt(point);
    const region = under === NOWHERE ? undefined : { triangle: under, width: 0 };
    return nearestPlace(this.mesh, this.sight, point, width / 2, region);
  }

  placeAt(point: Vec2, width: number): Place | undefined {
    const triangle = this.sight.triangleAt(point);
    return this.sight.isClear(point, point, width / 2, triangle)
      ? { x: point.x, y: point.y, triangle }
      : undefined;
  }

  areJoined(a: number, b: number, width: number): boolean {
    const { regions, tolerance } = this.mesh;
    return regions.of(a, width - tolerance) === regions.of(b, width - tolerance);
  }

  settleEnds(start: Vec2, goal: Vec2, width: number): Ends | undefined {
    const from = this.footing(start, width);
    const nearGoal = from && this.nearest(goal, width);
    if (!from || !nearGoal) return undefined;
    if (!this.areJoined(from.triangle, nearGoal.triangle, width))
      return { status: 'cutOff', from, to: this.nearest(goal, width, from) ?? from };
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
