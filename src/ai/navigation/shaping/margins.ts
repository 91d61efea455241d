import { clamp } from '../../../math/scalar.ts';
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { nextEdge } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Sight } from '../mesh/sight.ts';

export interface Margins {
  points: Vec2[];
  left: number[];
  right: number[];
}

const PIECES_IN_A_WIDTH = 6;
const MAX_PIECES = 1024;

export function piecesIn(length: number, reach: number): number {
  return clamp(Math.ceil((PIECES_IN_A_WIDTH * length) / reach), 1, MAX_PIECES);
}

/**
 * Measures the room on both sides of a path, up to `reach`. The path is cut into short pieces, and a point
 * gets the least room beside either piece that meets there, so no narrowing hides between two points. `verges` may set
 * a further limit on the left and the right of each piece in turn.
 */
export function measureMargins(
  mesh: Mesh,
  sight: Sight,
  path: readonly Vec2[],
  reach: number,
  straddle: number,
  verges?: readonly number[],
): Margins {
  const points = [path[0]];
  const left = [reach];
  const right = [reach];
  let walls: number[] = [];
  let middle: Vec2 | undefined;
  for (let index = 1, verge = 0; index < path.length; index++) {
    const from = path[index - 1];
    const to = path[index];
    const count = piecesIn(distance(from, to), reach);
    // A bend is many short legs, and one look for walls serves all that are near its first.
    if (!middle || distance(middle, to) > reach / 2) {
      const triangle = sight.triangleAt(from);
      middle = triangle !== NOWHERE && distance(from, to) < reach / 4 ? from : undefined;
      const found =
        triangle === NOWHERE ? 0 : sight.gatherWalls(triangle, from, to, (middle ? 1.5 : 1) * reach);
      walls = [];
      for (let at = 0; at < found; at++)
        if (mesh.islandSizes[mesh.corners[sight.walls[at]]] > straddle) walls.push(sight.walls[at]);
    }
    const rooms = roomsBeside(mesh, walls, from, to, count, reach);
    if (verges) for (let at = 0; at < rooms.length; at++) rooms[at] = Math.min(rooms[at], verges[verge++]);
    for (let piece = 0; piece < count; piece++) {
      const last = points.length - 1;
      left[last] = Math.min(left[last], rooms[2 * piece]);
      right[last] = Math.min(right[last], rooms[2 * piece + 1]);
      const next = Math.min(piece + 1, count - 1);
      const leftRoom = Math.min(rooms[2 * piece], rooms[2 * next]);
      const rightRoom = Math.min(rooms[2 * piece + 1], rooms[2 * next + 1]);
      // A point amid a straight stretch of unchanging room says nothing.
      const isAmid =
        piece > 0 &&
        piece < count - 1 &&
        left[last - 1] === leftRoom &&
        left[last] === leftRoom &&
        right[last - 1] === rightRoom &&
        right[last] === rightRoom;
      const at = isAmid ? last : last + 1;
      points[at] = piece === count - 1 ? to : between(from, to, (piece + 1) / count);
      left[at] = leftRoom;
      right[at] = rightRoom;
    }
    mesh.meter.work += 0.5 + count / 8;
  }
  return { points, left, right };
}

/** The room to the left and to the right of each piece in turn. */
function roomsBeside(
  mesh: Mesh,
  walls: number[],
  from: Vec2,
  to: Vec2,
  count: number,
  reach: number,
): number[] {
  const { points, corners, tolerance } = mesh;
  const rooms = new Array<number>(2 * count).fill(reach);
  const length = distance(from, to);
  const dx = length > 0 ? (to.x - from.x) / length : 1;
  const dy = length > 0 ? (to.y - from.y) / length : 0;
  const step = Math.max(length, tolerance) / count;
  for (const wall of walls) {
    const a = 2 * corners[wall];
    const b = 2 * corners[nextEdge(wall)];
    const aAlong = ((points[a] - from.x) * dx + (points[a + 1] - from.y) * dy) / step;
    const bAlong = ((points[b] - from.x) * dx + (points[b + 1] - from.y) * dy) / step;
    const aAside = (points[a + 1] - from.y) * dx - (points[a] - from.x) * dy;
    const bAside = (points[b + 1] - from.y) * dx - (points[b] - from.x) * dy;
    // Open ground is on a wall's right, so a wall that faces the path runs forward on its left.
    const isRight = bAlong < aAlong;
    const low = Math.min(aAlong, bAlong);
    const high = Math.max(aAlong, bAlong);
    if (low === high) continue;
    const slope = (bAside - aAside) / (bAlong - aAlong);
    for (let piece = Math.max(0, Math.floor(low)); piece < count && piece < high; piece++) {
      const first = (isRight ? 1 : -1) * (aAside + slope * (Math.max(low, piece) - aAlong));
      const second = (isRight ? 1 : -1) * (aAside + slope * (Math.min(high, piece + 1) - aAlong));
      const at = isRight ? 2 * piece + 1 : 2 * piece;
      if (Math.max(first, second) >= -tolerance) rooms[at] = clamp(Math.min(first, second), 0, rooms[at]);
    }
  }
  mesh.meter.work += walls.length / 16;
  return rooms;
}
