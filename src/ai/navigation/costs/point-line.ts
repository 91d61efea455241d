import { distance, type Vec2 } from '../../../math/vector.ts';
import { nextEdge } from '../../../world/terrain/triangulate.ts';
import type { Sight } from '../mesh/sight.ts';
import type { CostedLine } from '../path.ts';
import type { Channel } from '../route/cells.ts';
import type { Bend } from './bends.ts';
import { move, PROBE_DISTANCE, type StandOff } from './stand-off.ts';
import type { SurfaceMesh } from './surface-mesh.ts';

/** Moving its ends by a hair may make a stretch dearer by this share of the whole line. */
const ROUNDING = 2e-5;

/** Draws the line for a point a hair away from slower ground, so that no rounding can put it on the slow side. */
export class PointLine {
  constructor(
    private readonly mesh: SurfaceMesh,
    private readonly sight: Sight,
    private readonly standOff: StandOff,
    private readonly costOf: (line: Vec2[]) => number,
  ) {}

  draw(bends: readonly Bend[], channel: Channel): CostedLine {
    const last = bends.length - 1;
    // Away from borders the line stays on the corners of walls, as on plain ground.
    const isPlain = bends.map(
      (bend, at) => at > 1 && at < last && !this.passesBorder(bends[at - 1], bend, channel),
    );
    const isMoved = bends.map((_, at) => at > 0 && at < last && !(isPlain[at] && isPlain[at + 1]));
    for (let at = 1; at < last; at++)
      if (isMoved[at]) move(bends[at], this.standOff.shiftOf(bends[at - 1], bends[at], bends[at + 1], 0));
    const pointAt = (at: number): Vec2 =>
      isMoved[at] ? bends[at].moved : { x: bends[at].x, y: bends[at].y };

    // Moving the ends will not do for some stretches, as when a wall and then mud lie along opposite sides of one.
    const slack = ROUNDING * bends[last].spent + 16 * this.mesh.tolerance * bends[last].pace;
    const costs = bends.map(() => 0);
    for (let at = 1; at <= last; at++) {
      if (!isMoved[at - 1] && !isMoved[at]) continue;
      costs[at] = this.sight.costAlong(pointAt(at - 1), pointAt(at));
      if (costs[at] <= bends[at].spent - bends[at - 1].spent + slack) continue;
      isMoved[at - 1] = isMoved[at] = false;
      at = Math.max(0, at - 2);
    }

    const points = [pointAt(0)];
    let cost = 0;
    for (let at = 1; at <= last; at++) {
      const first = points.length - 1;
      const hasMoved = isMoved[at - 1] || isMoved[at];
      if (!hasMoved && !isPlain[at]) this.sidestep(bends[at - 1], bends[at], channel, points);
      points.push(pointAt(at));
      if (hasMoved) cost += costs[at];
      else cost += isPlain[at] ? bends[at].spent - bends[at - 1].spent : this.costOf(points.slice(first));
    }
    this.mesh.meter.work += bends.length / 2;
    return { points, cost };
  }

  private passesBorder(from: Bend, to: Bend, { edges }: Channel): boolean {
    const { corners, isOnBorder } = this.mesh;
    for (let place = from.place; place <= to.place; place++)
      if (isOnBorder[corners[edges[place]]] || isOnBorder[corners[nextEdge(edges[place])]]) return true;
    return false;
  }

  /** Adds points to the line so that each part of a stretch that runs along something steps a hair away from it. */
  private sidestep(from: Bend, to: Bend, channel: Channel, line: Vec2[]): void {
    const { sight } = this;
    const { hair } = this.standOff;
    const margin = PROBE_DISTANCE * hair;
    const length = distance(from, to);
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const at = (along: number, aside: number): Vec2 => ({
      x: from.x + along * dx - aside * dy,
      y: from.y + along * dy + aside * dx,
    });
    const touches = [0, ...this.touchesOf(from, to, channel), length];
    for (let part = 1, before = 0; part < touches.length; part++) {
      const [start, end] = [touches[part - 1], touches[part]];
      if (!(end - start > 2 * margin)) continue;
      const [left, right] = [-hair, hair].map((aside) => at((start + end) / 2, aside));
      const side = Math.sign(sight.paceAt(left.x, left.y) - sight.paceAt(right.x, right.y)) || 0;
      if (side !== 0 && side === before) line.pop();
      else if (side !== 0) line.push(at(start + margin, side * hair));
      if (side !== 0) line.push(at(end - margin, side * hair));
      before = side;
    }
  }

  /** How far along a stretch the corners of the channel that lie on it are, in order. */
  private touchesOf(from: Bend, to: Bend, { edges }: Channel): number[] {
    const { points, corners } = this.mesh;
    const length = distance(from, to);
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const touches: number[] = [];
    for (let place = from.place + 1; place < to.place; place++)
      for (let end = 0, edge = edges[place]; end < 2; end++, edge = nextEdge(edge)) {
        const x = points[2 * corners[edge]] - from.x;
        const y = points[2 * corners[edge] + 1] - from.y;
        const along = x * dx + y * dy;
        if (Math.abs(y * dx - x * dy) < this.standOff.hair / 2 && along > 0 && along < length)
          touches.push(along);
      }
    return touches.sort((a, b) => a - b);
  }
}
