import { touchesIsland, type Mesh } from '../mesh/mesh.ts';
import type { MeshPoint } from '../mesh/nearest.ts';
import type { PathOptions } from '../path.ts';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import { Channel, NONE } from './cells.ts';
import { POSTS } from './crossings.ts';
import { Funnel } from './funnel.ts';
import type { Network } from './network.ts';

/** What a route must and should let through. */
export interface RouteFilter {
  width: number;
  /** 0 if there is none. */
  preferredWidth: number;
  straddle: number;
  depth?: number;
  /** Triangles that it may not pass through. */
  shunned?: ReadonlySet<number>;
  /** Ways that are sure to cost more are not followed. */
  maxCost: number;
}

export function filterOf(
  mesh: Mesh,
  options: PathOptions,
  maxCost: number = Infinity,
  shunned?: ReadonlySet<number>,
): RouteFilter {
  const { width = 0, preferredWidth = 0, straddle = 0, depth } = options;
  return { width: width - mesh.tolerance, preferredWidth, straddle, depth, shunned, maxCost };
}

/** A formation goes no more than this many frontages out of its way to avoid one narrow gap. */
const LONGEST_DETOUR = 2;
/** However few they are, folding in the wings and spreading them again loses this share of the frontage given up. */
const FOLDING = 1 / 3;

function paceOf({ paces }: Mesh, triangle: number): number {
  return paces ? paces[triangle] : 1;
}

/** The detour that is as bad as squeezing through a portal. It grows as the queue for the gap would. */
export function tollOf(
  mesh: Mesh,
  edge: number,
  { width, preferredWidth, straddle, depth = Infinity }: RouteFilter,
): number {
  if (preferredWidth === 0 || mesh.gaps[edge] >= preferredWidth || touchesIsland(mesh, edge, straddle))
    return 0;
  // Ranks close up to about half their depth in a queue. With no depth given, the body is as deep as it is wide.
  const stretch = (preferredWidth / mesh.gaps[edge] - 1) / 2;
  const shallow = stretch * (depth + width) + FOLDING * (preferredWidth - mesh.gaps[edge]);
  const detour = Math.min(preferredWidth * Math.min(LONGEST_DETOUR, stretch), shallow);
  return detour * paceOf(mesh, triangleOf(edge));
}

/** The ways from one end of a query to the three doors of its cell. */
export class Legs {
  firstDoor = 0;
  /** To each post of each door. */
  readonly lengths = new Float64Array(3 * POSTS);
  /** The highest toll on the way to each door, or Infinity if the body cannot get there. */
  readonly tolls = new Float64Array(3);
  private readonly channel = new Channel();
  /** For the other ways across a cell. */
  private readonly aside = new Channel();
  private readonly funnel: Funnel;
  private filter!: RouteFilter;
  /** A bit for each door. */
  private measured = 0;
  /** The three ways share the channel as far as the mouth of the dead end, if they start in one. */
  private mouth = 0;
  private sharedLength = 0;
  private sharedToll = 0;
  private readonly trunk: Funnel;

  constructor(
    private readonly mesh: Mesh,
    private readonly network: Network,
  ) {
    this.funnel = new Funnel(mesh);
    this.trunk = new Funnel(mesh);
  }

  begin(from: MeshPoint, filter: RouteFilter): void {
    const { cells } = this.network;
    const { channel } = this;
    this.filter = filter;
    this.firstDoor = 3 * cells.cellOf[from.triangle];
    this.measured = 0;
    channel.length = 0;
    this.mouth = cells.leaveDeadEnd(channel, from.triangle);
    this.sharedLength = channel.length;
    this.sharedToll = this.tollAlong(channel, filter);
    this.trunk.pull(from.x, from.y, channel);
  }

  /** Fills in `lengths` and `tolls` for one of the doors, unless that has been done. */
  measure(leg: number): void {
    if (this.measured & (1 << leg)) return;
    this.measured |= 1 << leg;
    const { channel, funnel, lengths, mouth } = this;
    const { cells, crossings } = this.network;
    const choke = cells.doorChokes[this.firstDoor + leg];
    this.tolls[leg] = Infinity;
    if (choke === NONE) return;
    channel.length = this.sharedLength;
    cells.extendThrough(channel, mouth, this.firstDoor + leg);
    this.tolls[leg] = Math.max(this.sharedToll, this.tollAlong(channel, this.filter, this.sharedLength));
    funnel.branchFrom(this.trunk, channel);
    const pace = paceOf(this.mesh, mouth);
    for (let post = 0, at = 2 * POSTS * choke; post < POSTS; post++, at += 2)
      lengths[POSTS * leg + post] = pace * funnel.lengthTo(crossings.posts[at], crossings.posts[at + 1]);
  }

  /** The cost of the way between two places in one cell that passes no choke. */
  directCost(from: MeshPoint, to: MeshPoint, filter: RouteFilter): number {
    this.aside.length = 0;
    this.network.cells.extend(this.aside, from.triangle, to.triangle);
    this.funnel.pull(from.x, from.y, this.aside);
    return (
      paceOf(this.mesh, from.triangle) * this.funnel.lengthTo(to.x, to.y) + this.tollAlong(this.aside, filter)
    );
  }

  /** Whether the body can go from one door of a cell to another. */
  canCross(entry: number, exit: number, filter: RouteFilter): boolean {
    const { cells } = this.network;
    this.aside.length = 0;
    cells.extendThrough(this.aside, triangleOf(cells.doorEdges[entry]), exit);
    return this.tollAlong(this.aside, filter) < Infinity;
  }

  private tollAlong({ edges, length }: Channel, filter: RouteFilter, first: number = 0): number {
    const { mesh } = this;
    if (filter.width <= 0 && filter.preferredWidth === 0 && !mesh.paces) return 0;
    const { isThrough } = this.network.cells;
    let toll = 0;
    for (let place = first; place < length; place++) {
      const edge = edges[place];
      if (mesh.widths[edge] < filter.width || filter.shunned?.has(triangleOf(edge))) return Infinity;
      // Every route takes the same way out of a dead end, so its narrowness decides nothing.
      if (filter.preferredWidth > 0 && isThrough[triangleOf(edge)] && isThrough[triangleOf(mesh.twins[edge])])
        toll = Math.max(toll, tollOf(mesh, edge, filter));
    }
    return toll;
  }
}
