import type { Segment } from '../../math/segment.ts';
import { type Box, distance, type Vec2 } from '../../math/vector.ts';
import type { Outline } from '../../world/terrain/outline.ts';
import type { Path, PathOptions } from './path.ts';

/** Answers for open ground only, so far: it does not see walls yet. */
export class NavMesh {
  readonly rebuildWork: number = 1;

  static of(_outline: Outline | undefined): NavMesh {
    return new NavMesh();
  }

  *rebuilding(_outline: Outline, _changed: readonly Box[]): Generator<number, NavMesh> {
    yield 1;
    return this;
  }

  findPath(start: Vec2, goal: Vec2, { preferredWidth }: PathOptions = {}): Path {
    const points = [start, goal].map(({ x, y }) => ({ x, y }));
    const path: Path = { status: 'found', points, length: distance(start, goal), work: 1 };
    if (preferredWidth === undefined) return path;
    return { ...path, left: [preferredWidth, preferredWidth], right: [preferredWidth, preferredWidth] };
  }

  nearestPoint(point: Vec2, _options: { width?: number; reachableFrom?: Vec2 } = {}): Vec2 | undefined {
    return { x: point.x, y: point.y };
  }

  isReachable(_from: Vec2, _to: Vec2, _width: number = 0): boolean {
    return true;
  }

  lineOfSight(_from: Vec2, _to: Vec2, _width: number = 0): boolean {
    return true;
  }

  castRay(_from: Vec2, _to: Vec2): number {
    return 1;
  }

  clearance(_point: Vec2, max: number): number {
    return max;
  }

  triangles(): Float64Array {
    return new Float64Array();
  }

  portals(_start: Vec2, _goal: Vec2, _options: PathOptions = {}): { raw: Segment[]; cropped: Segment[] } {
    return { raw: [], cropped: [] };
  }
}
