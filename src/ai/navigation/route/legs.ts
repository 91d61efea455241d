import { touchesIsland, type Mesh } from '../mesh/mesh.ts';
import type { Place } from '../mesh/nearest.ts';
import { triangleOf } from '../../../world/terrain/triangulate.ts';
import { Channel, NONE } from './cells.ts';
import { POSTS } from './crossings.ts';
import { Funnel } from './funnel.ts';
import type { Network } from './network.ts';

/** What a route must and should let through. */
export interface Body {
  width: number;
  /** 0 if there is none. */
  preferredWidth: number;
  straddle: number;
}

/** A formation goes no more than this many frontages out of its way to avoid one narrow gap. */
const LONGEST_DETOUR = 2;

/** The detour that is as bad as squeezing through a portal. It grows as the queue for the gap would. */
export function tollOf(mesh: Mesh, edge: number, { preferredWidth, straddle }: Body): number {
  if (mesh.widths[edge] >= preferredWidth || touchesIsland(mesh, edge, straddle)) return 0;
  return preferredWidth * Math.min(LONGEST_DETOUR, (preferredWidth / mesh.widths[edge] - 1) / 2);
}

/** The ways from one end of a query to the three doors of its cell. */
export class Legs {
  firstDoor = 0;
  /** To each post of each door. */
  readonly lengths = new Float64Array(3 * POSTS);
  /** The highest toll on the way to each door, or Infinity if the body cannot get there. */
  readonly tolls = new Float64Array(3);
  private readonly channel = new Channel();
  private readonly funnel: Funnel;

  constructor(
    private readonly mesh: Mesh,
    private readonly network: Network,
  ) {
    this.funnel = new Funnel(mesh);
  }

  measure(from: Place, body: Body): void {
    const { channel, funnel, lengths } = this;
    const { cells, crossings } = this.network;
    this.firstDoor = 3 * cells.cellOf[from.triangle];
    for (let leg = 0; leg < 3; leg++) {
      const gate = cells.doorGates[this.firstDoor + leg];
      this.tolls[leg] = Infinity;
      if (gate === NONE) continue;
      channel.length = 0;
      cells.extendThrough(channel, from.triangle, this.firstDoor + leg);
      this.tolls[leg] = this.channelToll(body);
      funnel.pull(from.x, from.y, channel);
      for (let post = 0, at = 2 * POSTS * gate; post < POSTS; post++, at += 2)
        lengths[POSTS * leg + post] = funnel.lengthTo(crossings.posts[at], crossings.posts[at + 1]);
    }
  }

  /** The cost of the way between two places in one cell that passes no gate. */
  directCost(from: Place, to: Place, body: Body): number {
    this.channel.length = 0;
    this.network.cells.extend(this.channel, from.triangle, to.triangle);
    this.funnel.pull(from.x, from.y, this.channel);
    return this.funnel.lengthTo(to.x, to.y) + this.channelToll(body);
  }

  private channelToll(body: Body): number {
    if (body.width <= 0 && body.preferredWidth === 0) return 0;
    const { mesh } = this;
    const { isThrough } = this.network.cells;
    const { edges, length } = this.channel;
    let toll = 0;
    for (let place = 0; place < length; place++) {
      const edge = edges[place];
      if (mesh.widths[edge] < body.width) return Infinity;
      // Every route takes the same way out of a dead end, so its narrowness decides nothing.
      if (isThrough[triangleOf(edge)] && isThrough[triangleOf(mesh.twins[edge])])
        toll = Math.max(toll, tollOf(mesh, edge, body));
    }
    return toll;
  }
}
