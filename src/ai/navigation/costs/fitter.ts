import { lengthOf } from '../../../math/polyline.ts';
import { clamp } from '../../../math/scalar.ts';
import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { edgeSegment, triangleOf } from '../../../world/terrain/triangulate.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import type { Sight } from '../mesh/sight.ts';
import { type PathOptions } from '../path.ts';
import type { Planner } from '../planner.ts';
import { Channel } from '../route/cells.ts';
import type { Bend } from './bends.ts';
import { sharpnessAt } from './turns.ts';
import type { SurfaceMesh } from './surface-mesh.ts';
import { type Waypoint, waypointNear } from './waypoints.ts';

/** The quickest line for a body's centre, which may pass too close to walls. */
export interface Sketch {
  /** These three are on the surface mesh. */
  from: MeshPoint;
  to: MeshPoint;
  channel: Channel;
  bends: readonly Bend[];
}

/** A place that the body's line passes through. */
interface Stop {
  readonly at: Waypoint;
  /** The triangle of the walls' mesh in which the way to it from its knot begins. */
  readonly origin: number;
  /** How many of the channel's portals come before it. */
  readonly place: number;
  /** The number of its bend, or between two bends a fraction. */
  readonly position: number;
}

interface DrawnStretch {
  readonly from: Stop;
  readonly to: Stop;
  readonly line: Vec2[];
}

/** A turn that is sharper than the sketch's by about this many radians is a kink. */
const LEAST_KINK = 0.5;
/** A line is off its ground if it costs this many times what it would on it. */
const ASTRAY = 1.1;
const SWING_HALVINGS = 3;
/** How far before and after a wall that pushes it onto slower ground the body is back on its line, in radii. */
const PIN_DISTANCE = 1.5;
/** Where the line meets the wall at a slant, a pin goes so many times that further out, until the body fits there. */
const PIN_STEPS = [0, 1, 3, 7];

/** Has the planner of the walls draw a sketch from bend to bend, which keeps the body clear of them. */
export class Fitter {
  private readonly stretch = new Channel();
  private readonly step = new Channel();

  constructor(
    private readonly walls: Planner,
    private readonly mesh: SurfaceMesh,
    private readonly sight: Sight,
    private readonly costOf: (line: Vec2[]) => number,
  ) {}

  /** `pins` are further positions along the sketch to pass through. Any stop that cannot be used is left out. */
  draw(sketch: Sketch, pins: readonly number[], options: PathOptions): Vec2[] | undefined {
    const [first, ...stops] = this.stopsOf(sketch, pins, (options.width ?? 0) / 2);
    const legs: DrawnStretch[] = [];
    for (const to of stops) {
      let leg = this.legBetween(legs.at(-1)?.to ?? first, to, sketch, options);
      if (!leg) continue;
      for (
        let joined;
        (joined = legs.length > 0 && this.withoutKink(legs.at(-1)!, leg, sketch, options));
        legs.pop()
      )
        leg = joined;
      legs.push(leg);
    }
    if (legs.at(-1)?.to !== stops.at(-1)) return undefined;
    const points = [{ x: sketch.from.x, y: sketch.from.y }];
    for (const { line } of legs) for (let at = 1; at < line.length; at++) points.push(line[at]);
    return points;
  }

  private legBetween(
    from: Stop,
    to: Stop,
    { bends, channel }: Sketch,
    options: PathOptions,
  ): DrawnStretch | undefined {
    let isDirect = true;
    for (let bend = Math.floor(from.position) + 1; bend < to.position; bend++)
      isDirect &&= !bends[bend].isOnWall;
    const line =
      isDirect && this.walls.sight.isClear(from.at, to.at, (options.width ?? 0) / 2, from.at.triangle)
        ? [from.at, { x: to.at.x, y: to.at.y }]
        : this.drawThrough(from, to, channel, bends[Math.ceil(to.position)].pace, options);
    return line && { from, to, line };
  }

  /** Two legs as one, if the stop between them has been moved out of the way and is not worth turning aside for. */
  private withoutKink(
    before: DrawnStretch,
    after: DrawnStretch,
    sketch: Sketch,
    options: PathOptions,
  ): DrawnStretch | undefined {
    const { bends } = sketch;
    const { position, at } = after.from;
    const meant = position % 1 ? 0 : sharpnessAt(bends[position - 1], bends[position], bends[position + 1]);
    const kink = sharpnessAt(before.line.at(-2)!, at, after.line[1]) - meant;
    const joined = kink > LEAST_KINK ? this.legBetween(before.from, after.to, sketch, options) : undefined;
    if (!joined) return undefined;
    const wheeling = (kink * (options.preferredWidth ?? 0)) / 2;
    return this.costOf(joined.line) <= this.costOf(before.line) + this.costOf(after.line) + wheeling
      ? joined
      : undefined;
  }

  /** Positions on either side of each place where a drawn line has been pushed onto slower ground than the sketch's. */
  pinsRound({ bends }: Sketch, drawn: readonly Vec2[], radius: number): number[] {
    const alongs = [0];
    for (let bend = 1; bend < bends.length; bend++)
      alongs.push(alongs[bend - 1] + distance(bends[bend - 1], bends[bend]));
    const reach = PIN_DISTANCE * radius;
    const spans: [from: number, to: number][] = [];
    let leg = 1;
    for (let index = 1; index < drawn.length - 1; index++) {
      const point = drawn[index];
      const footOn = (bend: number): number => shareAlong(bends[bend - 1], bends[bend], point);
      const awayFrom = (bend: number): number =>
        distance(point, between(bends[bend - 1], bends[bend], footOn(bend)));
      for (let bend = leg + 1; bend < bends.length && awayFrom(leg) > 2 * radius; bend++)
        if (awayFrom(bend) < awayFrom(leg)) leg = bend;
      while (leg + 1 < bends.length && awayFrom(leg + 1) < awayFrom(leg)) leg++;
      const quickest = Math.min(
        bends[leg].pace,
        bends[leg - 1].onward,
        footOn(leg) === 1 ? bends[leg].onward : Infinity,
      );
      if (
        !this.meetsSlower(point, drawn[index - 1], quickest) &&
        !this.meetsSlower(point, drawn[index + 1], quickest)
      )
        continue;
      const along = alongs[leg - 1] + footOn(leg) * (alongs[leg] - alongs[leg - 1]);
      const last = spans.at(-1);
      if (last && along - reach <= last[1]) last[1] = Math.max(last[1], along + reach);
      else spans.push([along - reach, along + reach]);
    }
    this.mesh.meter.work += drawn.length / 2;
    const positionAt = (along: number): number | undefined => {
      const bend = alongs.findIndex((other) => other > along);
      return bend > 0 ? bend - (alongs[bend] - along) / (alongs[bend] - alongs[bend - 1]) : undefined;
    };
    const fits = (position: number | undefined): boolean => {
      if (position === undefined) return false;
      const bend = Math.min(Math.floor(position), bends.length - 2);
      const point = between(bends[bend].moved, bends[bend + 1].moved, position - bend);
      return this.walls.sight.isClear(point, point, radius);
    };
    return spans.flat().flatMap((along, index) => {
      const positions = PIN_STEPS.map((step) => positionAt(along + (index % 2 ? step : -step) * reach));
      return positions.find(fits) ?? positions[0] ?? [];
    });
  }

  /** The portals of the walls' mesh that a whole route crosses. */
  portalsOf(route: Omit<Sketch, 'bends'>): Channel | undefined {
    return this.portalsBetween(
      this.endOf(route.from, 0, 0),
      this.endOf(route.to, route.channel.length, 1),
      route.channel,
    );
  }

  /** A formation swings less wide round corners if that would take it onto ground that is slower than `pace`. */
  private drawThrough(
    from: Stop,
    to: Stop,
    channel: Channel,
    pace: number,
    options: PathOptions,
  ): Vec2[] | undefined {
    const { widths, tolerance } = this.walls.mesh;
    const portals = this.portalsBetween(from, to, channel);
    if (!portals) return undefined;
    for (let place = 0; place < portals.length; place++)
      if (widths[portals.edges[place]] < (options.width ?? 0) - tolerance) return undefined;
    const { width = 0, straddle } = options;
    for (let { preferredWidth = 0 } = options, halvings = 0; ; preferredWidth /= 2, halvings++) {
      const line = this.walls.drawThrough(from.at, to.at, portals, { width, preferredWidth, straddle });
      if (!line || preferredWidth <= width || halvings === SWING_HALVINGS) return line;
      if (this.costOf(line) <= ASTRAY * pace * lengthOf(line)) return line;
    }
  }

  /** The portals of the walls' mesh through the channel's chokes, without turning back. The next call reuses them. */
  private portalsBetween(from: Stop, to: Stop, { edges }: Channel): Channel | undefined {
    const { stretch, step } = this;
    const { cells } = this.walls.network;
    const { twins } = this.walls.mesh;
    stretch.length = 0;
    for (const edge of from.at.crossed.toReversed()) this.cross(twins[edge]);
    for (let place = from.place, triangle = from.origin; place <= to.place; place++) {
      const choke = place < to.place ? this.mesh.sources[edges[place]] : undefined;
      if (choke !== undefined && choke < 0) continue;
      const next = choke === undefined ? to.origin : triangleOf(choke);
      if (cells.cellOf[next] !== cells.cellOf[triangle]) return undefined;
      step.length = 0;
      cells.extend(step, triangle, next);
      for (let index = 0; index < step.length; index++) this.cross(step.edges[index]);
      if (choke === undefined) break;
      this.cross(choke);
      triangle = triangleOf(twins[choke]);
    }
    for (const edge of to.at.crossed) this.cross(edge);
    return stretch;
  }

  private endOf({ x, y, triangle }: MeshPoint, place: number, position: number): Stop {
    const origin = this.wallTriangleAt({ x, y }, triangle);
    return { at: { x, y, triangle: origin, crossed: [] }, origin, place, position };
  }

  /** For a point of a triangle of the surface mesh. If it lies on a choke, this is on the same side. */
  private wallTriangleAt(point: Vec2, triangle: number): number {
    const { mesh, sight } = this.walls;
    const [first, second] = [edgeSegment(this.mesh, 3 * triangle), edgeSegment(this.mesh, 3 * triangle + 1)];
    const middle = { x: (first.ax + first.bx + second.bx) / 3, y: (first.ay + first.by + second.by) / 3 };
    const found = sight.triangleAt(
      between(point, middle, Math.min(1, mesh.tolerance / 64 / distance(point, middle))),
    );
    return found === NOWHERE ? this.mesh.parents[triangle] : found;
  }

  private cross(edge: number): void {
    const { stretch } = this;
    if (stretch.length > 0 && stretch.edges[stretch.length - 1] === this.walls.mesh.twins[edge])
      stretch.length--;
    else stretch.push(edge);
  }

  /** The ends, the pins and each bend that is not round a wall, if the body fits near it. */
  private stopsOf(sketch: Sketch, pins: readonly number[], radius: number): Stop[] {
    const { from, to, channel, bends } = sketch;
    const stops = [this.endOf(from, 0, 0)];
    const add = ({ x, y }: Vec2, wanted: Vec2, place: number, position: number): void => {
      const origin = this.wallTriangleAt(
        { x, y },
        place < channel.length ? triangleOf(channel.edges[place]) : to.triangle,
      );
      const at = waypointNear(this.walls.mesh, this.walls.sight, { x, y, triangle: origin }, wanted, radius);
      if (at) stops.push({ at, origin, place, position });
    };
    for (let bend = 1; bend < bends.length - 1; bend++)
      if (!bends[bend].isOnWall) add(bends[bend], bends[bend].moved, bends[bend].place, bend);
    for (const position of pins) {
      const bend = Math.floor(position);
      const point = between(bends[bend], bends[bend + 1], position - bend);
      let place = Math.max(0, bends[bend].place);
      while (place < bends[bend + 1].place && this.isPast(point, channel.edges[place])) place++;
      add(point, between(bends[bend].moved, bends[bend + 1].moved, position - bend), place, position);
    }
    if (pins.length > 0) stops.sort((a, b) => a.position - b.position);
    stops.push(this.endOf(to, channel.length, bends.length - 1));
    return stops;
  }

  private meetsSlower(from: Vec2, to: Vec2, pace: number): boolean {
    const triangle = this.sight.triangleAt(from);
    return triangle !== NOWHERE && this.sight.castRay(triangle, from, to, pace) < 1;
  }

  private isPast({ x, y }: Vec2, edge: number): boolean {
    const { ax, ay, bx, by } = edgeSegment(this.mesh, edge);
    return (
      (bx - ax) * (y - ay) - (by - ay) * (x - ax) <=
      this.mesh.tolerance * (Math.abs(bx - ax) + Math.abs(by - ay))
    );
  }
}

/** Where the nearest point of a line is, from 0 to 1. */
function shareAlong(a: Vec2, b: Vec2, { x, y }: Vec2): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
}
