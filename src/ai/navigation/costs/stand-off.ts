import { hypot } from '../../../math/scalar.ts';
import { distance, type Vec2 } from '../../../math/vector.ts';
import { nextEdge, triangleOf } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { Sight } from '../mesh/sight.ts';
import type { Channel } from '../route/cells.ts';
import { type Bend, bendAt } from './bends.ts';
import type { SurfaceMesh } from './surface-mesh.ts';

/** How fast the distance kept may change along the way. */
const TAPER = 0.5;
/** The most that a bend moves, in distances kept. */
const MITRE = 1.5;
/** The share of a shift that must lead away from slower ground beside a stretch. */
const LEAST_SIDEWAYS = 0.3;
/** How far from a bend the sides of a stretch are looked at, in hairs. */
export const PROBE_DISTANCE = 256;

/** A unit direction, and how far to move in it. */
interface Shift extends Vec2 {
  size: number;
}

/**
 * The quickest line lies on the very edge of a road, and touches the corners of mud. This moves it onto the quicker
 * ground, or to the middle of that if it is narrow.
 */
export class StandOff {
  readonly hair: number;

  constructor(
    private readonly mesh: SurfaceMesh,
    private readonly sight: Sight,
  ) {
    this.hair = mesh.tolerance / 2;
  }

  /** Moves the bends by up to `keep`, and adds any that the moved line needs to stay off slower ground. */
  apply(bends: readonly Bend[], channel: Channel, keep: number): Bend[] {
    const last = bends.length - 1;
    const shifts = bends.map((bend, index): Shift =>
      index === 0 || index === last
        ? { x: 0, y: 0, size: 0 }
        : this.shiftOf(bends[index - 1], bend, bends[index + 1], bend.isOnWall ? 0 : keep),
    );
    const taper = (index: number, other: number): void => {
      if (bends[other].isOnWall) return;
      const most = shifts[other].size + TAPER * distance(bends[index], bends[other]);
      shifts[index].size = Math.min(shifts[index].size, Math.max(most, this.hair));
    };
    for (let index = 1; index < last; index++) taper(index, index - 1);
    for (let index = last - 1; index > 0; index--) taper(index, index + 1);
    bends.forEach((bend, index) => move(bend, shifts[index]));

    this.mesh.meter.work += bends.length / 2;
    if (keep <= this.hair) return [...bends];

    const kept = [bends[0]];
    const ahead = bends.slice(1).reverse();
    for (let budget = channel.length; ahead.length > 0; budget--) {
      const cut = budget > 0 && this.cornerCut(kept[kept.length - 1], ahead[ahead.length - 1], channel, keep);
      if (cut) ahead.push(cut);
      else kept.push(ahead.pop()!);
    }
    this.mesh.meter.work += channel.length / 32;
    return kept;
  }

  /** The way off slower ground, and off the corner that the line turns round. */
  shiftOf(before: Bend, bend: Bend, after: Bend, keep: number): Shift {
    const into = distance(before, bend) || 1;
    const outOf = distance(bend, after) || 1;
    const inX = (bend.x - before.x) / into;
    const inY = (bend.y - before.y) / into;
    const outX = (after.x - bend.x) / outOf;
    const outY = (after.y - bend.y) / outOf;
    const turn = hypot(inX - outX, inY - outY);
    const mitre = 1 / Math.sqrt(Math.max(1 / (MITRE * MITRE), 1 - (turn * turn) / 4));
    let shift = { x: (inX - outX) / (turn || 1), y: (inY - outY) / (turn || 1), size: keep * mitre };
    if (bend.pace !== bend.onward && !bend.isOnWall) {
      // Going straight on out of the slower ground leaves the way across it as it was.
      const isLeaving = bend.pace > bend.onward;
      const size = Math.min(MITRE * keep * Math.min(1, turn), (isLeaving ? outOf : into) / 2);
      shift = isLeaving ? { x: inX, y: inY, size } : { x: -outX, y: -outY, size };
    }

    // A stretch that runs along a border must move off it, whichever way the line turns.
    const backward = this.wayOffVerge(bend, -inX, -inY, bend.pace, shift);
    const forward = this.wayOffVerge(bend, outX, outY, bend.onward, shift);
    if (backward || forward) {
      const x = (backward?.x ?? 0) + (forward?.x ?? 0);
      const y = (backward?.y ?? 0) + (forward?.y ?? 0);
      shift = { x: x / (hypot(x, y) || 1), y: y / (hypot(x, y) || 1), size: keep };
    }
    return this.withinRoom(bend, shift, Math.min(bend.pace, bend.onward));
  }

  /** The way off slower ground that lies beside a stretch from a bend, unless the shift is already that way. */
  private wayOffVerge(bend: Vec2, dx: number, dy: number, pace: number, shift: Vec2): Vec2 | undefined {
    const { hair, sight } = this;
    const x = bend.x + PROBE_DISTANCE * hair * dx;
    const y = bend.y + PROBE_DISTANCE * hair * dy;
    for (let side = -1; side <= 1; side += 2) {
      const nx = -side * dy;
      const ny = side * dx;
      if (shift.x * nx + shift.y * ny < LEAST_SIDEWAYS && sight.paceAt(x - hair * nx, y - hair * ny) > pace)
        return { x: nx, y: ny };
    }
    return undefined;
  }

  /** Shortens a shift to half of the way to a wall, or to ground that is slower than `pace`. */
  private withinRoom(bend: Vec2, { x, y, size }: Shift, pace: number): Shift {
    const { hair, sight } = this;
    if (size <= hair) return { x, y, size: hair };
    const from = { x: bend.x + hair * x, y: bend.y + hair * y };
    const to = { x: bend.x + 2 * size * x, y: bend.y + 2 * size * y };
    const triangle = sight.triangleAt(from);
    const room = triangle === NOWHERE ? 0 : sight.castRay(triangle, from, to, pace);
    return { x, y, size: Math.max(hair, size * room) };
  }

  /** A bend round the corner of slower ground that a moved stretch cuts deepest, if it cuts any. */
  private cornerCut(from: Bend, to: Bend, { edges }: Channel, keep: number): Bend | undefined {
    const { hair, sight } = this;
    const { points, corners, paces, isOnWall } = this.mesh;
    const length = distance(from.moved, to.moved);
    const dx = (to.moved.x - from.moved.x) / length;
    const dy = (to.moved.y - from.moved.y) / length;
    const margin = PROBE_DISTANCE * hair;
    let deepest: Bend | undefined;
    let normal = 0;
    let greatest = -hair / 8;
    for (let place = from.place + 1; place < to.place; place++) {
      for (let side = -1; side <= 1; side += 2) {
        const vertex = corners[side < 0 ? edges[place] : nextEdge(edges[place])];
        const x = points[2 * vertex];
        const y = points[2 * vertex + 1];
        const depth = side * ((x - from.moved.x) * dy - (y - from.moved.y) * dx);
        if (!(depth > greatest)) continue;
        const along = (x - from.moved.x) * dx + (y - from.moved.y) * dy;
        // A body is kept off walls later, by its radius.
        if (along < margin || along > length - margin || isOnWall[vertex]) continue;
        const pace = paces[triangleOf(edges[place])];
        const [nx, ny] = [side * dy * hair, -side * dx * hair];
        if (sight.paceAt(x - nx, y - ny) <= pace || sight.paceAt(x + nx, y + ny) > pace) continue;
        deepest = bendAt({ x, y, place, isOnWall: false }, pace, pace);
        normal = side;
        greatest = depth;
      }
    }
    if (deepest)
      move(
        deepest,
        this.withinRoom(deepest, { x: normal * dy, y: -normal * dx, size: keep / 2 }, deepest.pace),
      );
    return deepest;
  }
}

export function move({ x, y, moved }: Bend, shift: Shift): void {
  moved.x = x + shift.size * shift.x;
  moved.y = y + shift.size * shift.y;
}
