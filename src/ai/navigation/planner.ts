import type { Segment } from '../../math/segment.ts';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import { nextEdge } from '../../world/terrain/triangulate.ts';
import type { Mesh } from './mesh/mesh.ts';
import type { MeshPoint } from './mesh/nearest.ts';
import { Sight } from './mesh/sight.ts';
import type { PathOptions } from './path.ts';
import { Placer } from './placer.ts';
import type { Channel } from './route/cells.ts';
import { Funnel } from './route/funnel.ts';
import { filterOf } from './route/legs.ts';
import type { Network } from './route/network.ts';
import { Router } from './route/router.ts';
import { pointsOf } from './shaping/arcs.ts';
import { ChannelCorners, type RoundCorner } from './shaping/corners.ts';
import { ElasticBand } from './shaping/elastic-band.ts';

/** Shares of half the preferred width to swing out by, tried in turn until the path is clear. */
const SWINGS = [1, 0.5, 0.25];

export interface Portals {
  raw: Segment[];
  cropped: Segment[];
}

/** Finds the shortest lines on one mesh: choose the portals, then draw the line through them. */
export class Planner {
  readonly sight: Sight;
  readonly placer: Placer;
  readonly router: Router;
  private readonly funnel: Funnel;
  private readonly corners: ChannelCorners;
  private readonly band: ElasticBand;

  constructor(
    readonly mesh: Mesh,
    readonly network: Network,
  ) {
    this.sight = new Sight(mesh);
    this.placer = new Placer(mesh, this.sight);
    this.router = new Router(mesh, network);
    this.funnel = new Funnel(mesh);
    this.corners = new ChannelCorners(mesh);
    this.band = new ElasticBand(mesh, this.sight, this.corners);
  }

  /** The portals of a channel, whole and less the distance that a path keeps from each end. */
  portals(from: MeshPoint, to: MeshPoint, channel: Channel, options: PathOptions): Portals {
    const { width = 0, preferredWidth = 0, straddle = 0 } = options;
    this.corners.read(channel, width / 2);
    this.corners.swell(from, to, width / 2, preferredWidth / 2, straddle);
    const segment = (a: Vec2, b: Vec2): Segment => ({ ax: a.x, ay: a.y, bx: b.x, by: b.y });
    const crop = (a: RoundCorner, b: RoundCorner): Vec2 => between(a, b, a.radius / distance(a, b));
    const pairs = Array.from({ length: channel.length }, (_, portal) => this.corners.endsOf(portal));
    return {
      raw: pairs.map(([left, right]) => segment(left, right)),
      cropped: pairs.map(([left, right]) => segment(crop(left, right), crop(right, left))),
    };
  }

  /** The line between two places that are joined for the body. Undefined only if it is longer than `maxCost`. */
  draw(from: MeshPoint, to: MeshPoint, options: PathOptions, maxCost?: number): Vec2[] | undefined {
    const { width = 0, preferredWidth = 0 } = options;
    if (this.sight.isClear(from, to, Math.max(width, preferredWidth) / 2, from.triangle))
      return [
        { x: from.x, y: from.y },
        { x: to.x, y: to.y },
      ];
    const channel = this.route(from, to, options, maxCost);
    if (!channel) return undefined;
    const points = this.drawThrough(from, to, channel, options);
    if (!points) throw new Error(`No path of width ${width} could be drawn through portals that fit it`);
    return points;
  }

  drawThrough(from: MeshPoint, to: MeshPoint, channel: Channel, options: PathOptions): Vec2[] | undefined {
    const { mesh, sight, funnel, corners } = this;
    const { width = 0, preferredWidth = 0, straddle = 0 } = options;
    const radius = width / 2;
    funnel.pull(from.x, from.y, channel);
    funnel.tieOff(to);
    if (preferredWidth > width) {
      for (const share of SWINGS) {
        corners.read(channel, radius);
        corners.swell(from, to, radius, (share * preferredWidth) / 2, straddle);
        const wide = this.roundCorners(from, to, channel, radius);
        if (wide?.every((point, index) => index === 0 || sight.isClear(wide[index - 1], point, radius)))
          return wide;
      }
    }
    if (radius > mesh.tolerance) {
      corners.read(channel, radius);
      return this.roundCorners(from, to, channel, radius);
    }
    const points = [{ x: from.x, y: from.y }];
    for (let index = 0; index < funnel.bendCount; index++) {
      const edge = channel.edges[funnel.bends[index] >> 1];
      const vertex = mesh.corners[funnel.bends[index] & 1 ? nextEdge(edge) : edge];
      points.push({ x: mesh.points[2 * vertex], y: mesh.points[2 * vertex + 1] });
    }
    points.push({ x: to.x, y: to.y });
    return points;
  }

  route(from: MeshPoint, to: MeshPoint, options: PathOptions, maxCost?: number): Channel | undefined {
    return this.router.route(from, to, filterOf(this.mesh, options, maxCost));
  }

  private roundCorners(from: MeshPoint, to: MeshPoint, channel: Channel, radius: number): Vec2[] | undefined {
    const tangents = this.band.stretch(from, to, channel, this.funnel, radius);
    return tangents && pointsOf(tangents, this.corners, radius, this.sight);
  }
}
