import type { Vec2 } from '../../../math/vector.ts';
import type { Formation } from '../shapes/shape.ts';

export interface Patrol {
  readonly kind: 'patrol';
  readonly asked: readonly Vec2[];
  /** Those that were asked for and, if that was only one, the point that the group set out from. */
  points: readonly Vec2[];
  /** The index of the one that it is making for. */
  next: number;
  /** How many in a row it has had no way to. */
  misses: number;
}

export interface Follow {
  readonly kind: 'follow';
  /** Unit ids. */
  readonly targets: readonly number[];
  readonly distance: number | undefined;
  /** Where the target was when the shape was last set down or moved, and when. */
  seen: Vec2;
  seenTick: number;
  /** How far behind the target the goal is to be, while it still lies on the straight line and not on the way round walls. */
  unaimedGap: number | undefined;
  /** The target's velocity while it is drawing away, and otherwise zero. The shape moves at this too. */
  drift: Vec2;
}

export interface Approach {
  readonly kind: 'approach';
  /** Unit ids and the names of sets, or else the names of obstacles. A set counts as it is at the time. */
  readonly targets: readonly (string | number)[];
  readonly obstacles: readonly string[];
  readonly range: number | undefined;
  /** The same for all orders with these targets, as is the tick of their reviews. */
  readonly key: string;
  readonly turn: number;
  /** It has not been reviewed yet. */
  isNew: boolean;
  /** Some have had a way to a target. If that shuts, it is waited for. */
  hadWay: boolean;
}

/** What a group is to do. Each kind says where it goes next, and when it is done. */
export type Task =
  { readonly kind: 'move'; readonly goal: Vec2 } | Patrol | Follow | Approach | { readonly kind: 'stop' };

/** Both are gaps between edges. */
export interface Engage {
  readonly sight: number;
  readonly range?: number;
}

export interface Order {
  readonly task: Task;
  readonly formation: Formation | undefined;
  /** Unset means facing the way it came. */
  readonly facing: number | undefined;
  readonly pace: 'march' | 'rush';
  readonly engage: Engage | undefined;
}
