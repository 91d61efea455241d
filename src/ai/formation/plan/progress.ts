// Steps of planning that can be too much for one tick. Each keeps how far it has got as plain data, which is state.
import type { Vec2 } from '../../../math/vector.ts';
import type { SpotSearch } from './free-spots.ts';
import type { Layout } from './layout.ts';
import type { Plan } from './plan.ts';
import type { Site } from './site.ts';

/** What the steps so far have made of a cohort's plan. */
export interface Draft {
  /** The members are known to be able to share a route. */
  readonly isShared?: boolean;
  readonly layout?: Layout;
  readonly routing?: Routing;
  readonly plan?: Plan;
  readonly sorting?: Sorting;
  /** The members have been located on the plan's corridor. */
  readonly isLocated?: boolean;
}

/** A search finds what is quickest for one. For many, it may be quicker to pass a link by, or to file round bends. */
export interface Routing {
  readonly start: Vec2;
  /** The quickest so far. Its route bears the work of all the searches. */
  readonly best: Plan;
  readonly isOnFoot: boolean;
  /** What is worth a search next, if anything. */
  readonly trial: 'onFoot' | 'filing' | undefined;
}

/** Members close together who can all walk straight to the first of them, and so have the same ways open. */
export interface Clump extends Vec2 {
  readonly rows: number[];
}

/** Finds who can share a route, spreading from clump to clump. */
export interface Sorting {
  /** The side of a cell, and the members in those that are not cut into clumps yet, last first. */
  readonly size: number;
  readonly cells: number[][];
  readonly untried: Clump[];
  readonly accepted: Clump[];
  /** How many of the accepted have had all their neighbours tried. */
  spread: number;
}

/** Moves the places of a site to where they can be stood on. */
export interface Fit {
  readonly plan: Plan;
  readonly site: Site;
  /** Those whose present spots are free to take. */
  readonly own: readonly number[];
  /** The middle of the ground on which firm units are looked for, and where the members will come in. */
  readonly middle: Vec2;
  readonly entry: Vec2;
  /** The least factor on speed, which tells how long a way of some length can take. */
  readonly slowest: number;
  readonly hasWalls: boolean;
  /** The places that have a spot of their own so far. */
  standing: number[];
  /** The places still to be tested where they are, band by band and last first. */
  readonly untested: number[];
  /** The last one that was clear of walls: the room round it, whether it could be reached, and how many came before. */
  last: { band: number; spot: Vec2; room: number; isReached: boolean; count: number } | undefined;
  /** For each band, the places still to be moved, last first, and the standing one that is nearest to the centre. */
  misfits: number[][];
  origins: (Vec2 | undefined)[];
  /** Places that passed their test, less those that did not. Below zero, little of the shape is left. */
  surplus: number;
  packing: Packing | undefined;
  spare: { search: SpotSearch; isTight: boolean; misses: number } | undefined;
}

/** Gathers free ground for units of several sizes, and then hands it out. */
export interface Packing {
  readonly search: SpotSearch;
  /** The ground that is still wanted, and how many more points may be tried for it. */
  area: number;
  tries: number;
  /** Once gathered, the farthest is last. */
  readonly points: Vec2[];
  /** The band of each who has still to be given a spot, with the first to come last. */
  comers: number[] | undefined;
}
