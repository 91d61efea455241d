import type { Vec2 } from '../../math/vector.ts';
import type { Track } from '../track/track.ts';
import type { Fan } from './fan.ts';

/** How many cells, each way from the origin's, some ray got into. Only what is in those can be seen. */
export interface VisibleCells {
  ahead: number;
  behind: number;
}

/**
 * Shortens the rays of a fan whose origin is in `cell`. Cells are convex, so the rays that leave by a gate
 * stay in order, and each further cell peels some off the left and some off the right. That costs one
 * division a ray, and keeps the rays on their own level at a bridge.
 */
export function castAtBarriers(fan: Fan, track: Track, cell: number): VisibleCells {
  const near = track.gates[cell];
  const far = track.gates[(cell + 1) % track.gates.length];
  // Clockwise, so that side `i` runs from corner `i` to the next: left, ahead, right, behind.
  const corners = [near.left, far.left, far.right, near.right, near.left];
  keepInside(fan, corners);
  const sight = { ahead: 0, behind: 0 };
  const { dx, dy, count } = fan;
  for (let ray = 0, side = 0, idle = 0; ray < count; side = (side + 1) % 4) {
    const fromX = corners[side].x - fan.x;
    const fromY = corners[side].y - fan.y;
    const toX = corners[side + 1].x - fan.x;
    const toY = corners[side + 1].y - fan.y;
    const first = ray;
    while (ray < count && fromX * dy[ray] >= fromY * dx[ray] && toX * dy[ray] < toY * dx[ray]) {
      // Sparse rays can go right round the cell and come back to the same side, which starts a new run.
      if (++ray < count && dx[ray - 1] * dy[ray] < dy[ray - 1] * dx[ray]) break;
    }
    if (ray === first) {
      if (++idle === 4) [fan.ranges[ray++], idle] = [0, 0];
      continue;
    }
    idle = 0;
    if (side === 1) sight.ahead = Math.max(sight.ahead, walk(fan, track, cell, 1, first, ray));
    else if (side === 3) sight.behind = Math.max(sight.behind, walk(fan, track, cell, -1, first, ray));
    else stopAt(fan, corners[side], corners[side + 1], first, ray);
  }
  return sight;
}

/** Takes the rays from `first` up to `end` out through a gate of `cell`. Returns how many cells they enter. */
function walk(fan: Fan, { gates }: Track, cell: number, way: 1 | -1, first: number, end: number): number {
  const { dx, dy, x, y, range } = fan;
  let index = way > 0 ? (cell + 1) % gates.length : cell;
  let left = way > 0 ? gates[index].left : gates[index].right;
  let right = way > 0 ? gates[index].right : gates[index].left;
  let entered = 0;
  while (first < end && entered < gates.length) {
    entered++;
    index += way;
    index = index < 0 ? gates.length - 1 : index === gates.length ? 0 : index;
    const nextLeft = way > 0 ? gates[index].left : gates[index].right;
    const nextRight = way > 0 ? gates[index].right : gates[index].left;
    const leftX = nextLeft.x - x;
    const leftY = nextLeft.y - y;
    const rightX = nextRight.x - x;
    const rightY = nextRight.y - y;
    let kept = first;
    while (kept < end && leftX * dy[kept] < leftY * dx[kept]) kept++;
    if (kept > first) stopAt(fan, left, nextLeft, first, kept);
    first = kept;
    kept = end;
    while (kept > first && rightX * dy[kept - 1] > rightY * dx[kept - 1]) kept--;
    if (kept < end) stopAt(fan, right, nextRight, kept, end);
    end = kept;
    left = nextLeft;
    right = nextRight;
    // Twice the area of the triangle on the gate, over the gate's length, is the distance to its line.
    const area = leftX * rightY - leftY * rightX;
    const gateX = rightX - leftX;
    const gateY = rightY - leftY;
    if (area * area > range * range * (gateX * gateX + gateY * gateY)) break;
  }
  return entered;
}

function stopAt({ x, y, dx, dy, ranges }: Fan, from: Vec2, to: Vec2, first: number, end: number): void {
  const edgeX = to.x - from.x;
  const edgeY = to.y - from.y;
  const area = (from.x - x) * edgeY - (from.y - y) * edgeX;
  for (let ray = first; ray < end; ray++) {
    const reach = area / (dx[ray] * edgeY - dy[ray] * edgeX);
    if (reach < ranges[ray]) ranges[ray] = reach > 0 ? reach : 0;
  }
}

/** A sensor on a bumper can be pressed a hair into a barrier, or lie exactly on a gate. */
function keepInside(fan: Fan, corners: readonly Vec2[]): void {
  const middleX = (corners[0].x + corners[1].x + corners[2].x + corners[3].x) / 4;
  const middleY = (corners[0].y + corners[1].y + corners[2].y + corners[3].y) / 4;
  let share = 1;
  for (let side = 0; side < 4; side++) {
    const from = corners[side];
    const sideX = corners[side + 1].x - from.x;
    const sideY = corners[side + 1].y - from.y;
    const room = (1 - 1e-9) * (sideX * (middleY - from.y) - sideY * (middleX - from.x));
    const used = sideY * (fan.x - middleX) - sideX * (fan.y - middleY);
    if (used > room) share = Math.min(share, room / used);
  }
  if (share === 1) return;
  fan.x = middleX + share * (fan.x - middleX);
  fan.y = middleY + share * (fan.y - middleY);
}
