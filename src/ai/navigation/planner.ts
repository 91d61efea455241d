import type { Segment } from '../../math/segment.ts';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import { nextEdge } from '../../world/terrain/triangulate.ts';
import type { Mesh } from './mesh/mesh.ts';
import { Sight } from './mesh/sight.ts';
import type { Path, PathOptions } from './path.ts';
import { type Ends, Placer } from './placer.ts';
import type { Channel } from './route/cells.ts';
import { Funnel } from './route/funnel.ts';
import type { Body } from './route/legs.ts';
import type { Network } from './route/network.ts';
import { Router } from './route/router.ts';
import { pointsOf } from './shaping/arcs.ts';
import { Band } from './shaping/band.ts';
import { type Disc, discsOf, swellDiscs } from './shaping/discs.ts';
import { measureMargins } from './shaping/margins.ts';

/** Shares of half the preferred width to swing out by, tried in turn until the path is clear. */
const SWINGS = [1, 0.5, 0.25];

/** Finds paths on one mesh: settle the two ends, choose the portals, then draw the line through them. */
export class Planner {
  readonly sight: Sight;
  readonly placer: Placer;
  private readonly router: Router;
  private readonly funnel: Funnel;

  constructor(
    readonly mesh: Mesh,
    network: Network,
  ) {
    this.sight = new Sight(mesh);
    this.placer = new Placer(mesh, this.sight);
    this.router = new Router(mesh, network);
    this.funnel = new Funnel(mesh);
  }

  findPath(start: Vec2, goal: Vec2, options: PathOptions): Path {
    const { mesh, sight } = this;
    const { width = 0, preferredWidth = 0, straddle = 0 } = options;
    mesh.meter.work = 1;
    const ends = this.placer.settleEnds(start, goal, width);
    const points = ends ? this.draw(ends, options) : [{ x: start.x, y: start.y }];
    let length = 0;
    for (let index = 1; index < points.length; index++) length += distance(points[index - 1], points[index]);
    const path: Path = { status: ends?.status ?? 'noRoom', points, length, work: 0 };
    if (preferredWidth > 0)
      Object.assign(path, measureMargins(mesh, sight, points, preferredWidth, straddle));
    path.work = Math.ceil(mesh.meter.work);
    return path;
  }

  /** The portals that a path crosses, whole and less the distance that it keeps from each end. */
  portals(start: Vec2, goal: Vec2, options: PathOptions): { raw: Segment[]; cropped: Segment[] } {
    const { width = 0, preferredWidth = 0, straddle = 0 } = options;
    const ends = this.placer.settleEnds(start, goal, width);
    const discs = ends ? discsOf(this.mesh, this.route(ends, options), width / 2) : [];
    if (ends) swellDiscs(discs, [ends.from, ends.to], width / 2, preferredWidth / 2, straddle);
    const segment = (a: Vec2, b: Vec2): Segment => ({ ax: a.x, ay: a.y, bx: b.x, by: b.y });
    const crop = (a: Disc, b: Disc): Vec2 => between(a, b, a.radius / distance(a, b));
    const pairs = Array.from({ length: discs.length / 2 }, (_, place) =>
      discs.slice(2 * place, 2 * place + 2),
    );
    return {
      raw: pairs.map(([left, right]) => segment(left, right)),
      cropped: pairs.map(([left, right]) => segment(crop(left, right), crop(right, left))),
    };
  }

  private route({ from, to }: Ends, { width = 0, preferredWidth = 0, straddle = 0 }: PathOptions): Channel {
    const body: Body = { width: width - this.mesh.tolerance, preferredWidth, straddle };
    return this.router.route(from, to, body);
  }

  private draw(ends: Ends, options: PathOptions): Vec2[] {
    const { mesh, sight, funnel } = this;
    const { from, to } = ends;
    const { width = 0, preferredWidth = 0, straddle = 0 } = options;
    const radius = width / 2;
    const points = [{ x: from.x, y: from.y }];
    if (!sight.isClear(from, to, Math.max(width, preferredWidth) / 2, from.triangle)) {
      const channel = this.route(ends, options);
      funnel.pull(from.x, from.y, channel);
      funnel.tieOff(to);
      if (preferredWidth > width) {
        for (const share of SWINGS) {
          const discs = discsOf(mesh, channel, radius);
          swellDiscs(discs, [from, to], radius, (share * preferredWidth) / 2, straddle);
          const wide = this.roundCorners(ends, discs, radius);
          if (wide?.every((point, index) => index === 0 || sight.isClear(wide[index - 1], point, radius)))
            return wide;
        }
      }
      if (radius > mesh.tolerance) {
        const rounded = this.roundCorners(ends, discsOf(mesh, channel, radius), radius);
        if (!rounded) throw new Error(`No path of width ${width} could be drawn through portals that fit it`);
        return rounded;
      }
      for (let index = 0; index < funnel.bendCount; index++) {
        const edge = channel.edges[funnel.bends[index] >> 1];
        const vertex = mesh.corners[funnel.bends[index] & 1 ? nextEdge(edge) : edge];
        points.push({ x: mesh.points[2 * vertex], y: mesh.points[2 * vertex + 1] });
      }
    }
    points.push({ x: to.x, y: to.y });
    return points;
  }

  private roundCorners({ from, to }: Ends, discs: Disc[], radius: number): Vec2[] | undefined {
    const bends = this.funnel.bends.slice(0, this.funnel.bendCount).map((mark) => discs[mark]);
    const tangents = new Band(this.mesh, this.sight, discs, radius).stretch(from, bends, to);
    return tangents && pointsOf(tangents, radius, this.sight);
  }
}
