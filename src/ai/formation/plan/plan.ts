import type { Vec2 } from '../../../math/vector.ts';
import type { Link, Path, PathOptions } from '../../navigation/path.ts';
import type { Layout } from './layout.ts';

/** A path round walls and firm units alike. */
export interface Way extends Path {
  /** `beside`: the goal is covered, and the way ends next to what covers it. */
  end: 'goal' | 'beside' | 'cutOff';
  /** The firm units that turned or stopped it. */
  firm: number[];
  /** It is cut off because they stand close round its start. */
  isShutIn: boolean;
}

/** The whole way to a goal: one walk, or several with a link between each and the next. */
export interface Route extends Way {
  /** The last of them is the one that ends as `end` says. Empty if it is all one walk. */
  walks: Way[];
  /** The link after each walk but the last. */
  rides: Link[];
  /** Seconds, at the speed that was asked for. */
  cost: number;
  /** It is cut off at the entrance of a link, because there is no room at this exit. */
  fullExit?: Vec2;
}

/**
 * A group's shared path and the free ground beside it, sampled at equal steps. Places and members are
 * located on it by `along` (distance from its start) and `across` (to the right). It never changes once made.
 * Its columns are typed arrays because the garbage collector does not copy those.
 */
export interface Corridor {
  readonly step: number;
  readonly length: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly wayX: Float64Array;
  readonly wayY: Float64Array;
  /** The range of `across` that a member's centre may use. It funnels in ahead of each gap. */
  readonly low: Float64Array;
  readonly high: Float64Array;
  /** From wall to wall. */
  readonly room: Float64Array;
  /** The `along` of the next sample, from this one on, where the formation cannot hold its shape. */
  readonly nextNarrow: Float64Array;
  /** The `along` of the tightest point of the nearest narrow stretch, or of the end if there is none. */
  readonly throat: Float64Array;
  /** The factor on speed. Empty where it is 1 all over the map. */
  readonly factor: readonly number[];
  /** Likewise: the time that the formation takes to each sample from the start of its walk, at a speed of 1. */
  readonly effort: readonly number[];
  readonly hops: readonly Hop[];
}

/** Where a corridor takes a link. No member is ever between its two `along`s. */
export interface Hop {
  readonly link: Link;
  readonly from: Vec2;
  readonly to: Vec2;
  readonly along: number;
  readonly alongAfter: number;
}

/** The way of one cohort, in one piece, so that members never see half of a new plan. It never changes. */
export interface Plan {
  readonly layout: Layout;
  /** What was asked of navigation. */
  readonly options: RouteOptions;
  readonly route: Route;
  readonly corridor: Corridor;
  /** Where the shape can stand as far as walls go, which is the goal unless that is in one. */
  readonly centre: Vec2;
  readonly facing: number;
  /** The row of the member for whom the route was found: the most central of the widest. If it leaves, the nearest such. */
  readonly leader: number;
}

export type RouteOptions = PathOptions & { width: number; speed: number };
