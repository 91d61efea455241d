// Only `state.ts` changes a group, its leg or its cohorts. Each field that is not readonly here has one writer too.
import type { Box, Vec2 } from '../../../math/vector.ts';
import type { Order } from '../orders/order.ts';
import type { Layout, Offsets } from '../plan/layout.ts';
import type { Plan } from '../plan/plan.ts';
import type { Draft, Fit } from '../plan/progress.ts';
import type { Site } from '../plan/site.ts';

/** Those of a group who stand in one shape. That is all of it, unless its kinds cannot stand together at the goal. */
export interface Party {
  /** Where the shape is to stand. */
  readonly site: Site | undefined;
  /** Where the game has been told that it will stand instead. */
  readonly adjustedTo: Vec2 | undefined;
}

/** The walk to one goal: all of a move, or one leg of a patrol. It holds the site of the largest party. */
export interface Leg extends Party {
  readonly goal: Vec2;
  /** The waypoint that the group was passing when the leg began. */
  readonly from: Vec2 | undefined;
  /** When the shape was last laid out. */
  readonly tick: number;
  /** Fixed by the first plan that has a way, so that later ones do not turn the shape. */
  readonly facing: number | undefined;
  readonly limit: TimeLimit;
  readonly otherParties: readonly Party[];
  /** When some were last reported as arrived. */
  readonly arrivalTick: number;
  /** When it is to form up again where it stands, after it has arrived. */
  readonly closesUpAt: number;
  /** A member's body has changed since the shape was laid out. */
  readonly isStale: boolean;
  /** How the leg ended, if it has, so that the next may begin. */
  readonly end: 'rested' | 'passed' | undefined;
}

/** Units under one order. They are nearly always one cohort. Those who fight are in none, as are those of a group that was stopped. */
export interface Group {
  readonly id: number;
  readonly members: readonly number[];
  readonly order: Order;
  readonly leg: Leg;
  readonly cohorts: readonly Cohort[];
  /** The heading of the shape in which the members stand, if they do, so that it must wheel and not form afresh. */
  readonly heading: number | undefined;
  readonly nextCohortId: number;
}

/** Members who share a route. */
export interface Cohort {
  readonly id: number;
  readonly rows: readonly number[];
  /** Its place in `partiesOf` its leg. */
  readonly party: number;
  readonly state: Planning | Marching | Settling | Done;
  /** Its members have had a way on this leg, so if that shuts it is worth waiting for. */
  readonly hadWay: boolean;
  /** It has no way to the goal, and since when. */
  readonly isBlocked: boolean;
  readonly blockedTick: number;
  /** Where it then waits, if it can get any nearer. */
  readonly refuge: Site | undefined;
  readonly watch: BlockerWatch;
  /** Work that it has asked the planner for, apart from a new plan. */
  readonly job: 'probe' | 'fit' | 'deal' | undefined;
  /** The places that it is to be dealt, once they have been fitted to the ground. */
  readonly fitted: Fitted | undefined;
  /** For a host, who is to have which, as worked out in its last step. */
  readonly deal: Deal | undefined;
}

/** When time is up, even for members who keep moving, and when that was set. */
export interface TimeLimit {
  until: number;
  since: number;
}

export interface Fitted {
  readonly places: readonly number[];
  /** Set until the fit is done. */
  readonly fit: Fit | undefined;
  readonly claim: Box | undefined;
}

export interface Deal {
  /** What it was made from, and holds for. */
  readonly layout: Layout;
  readonly members: readonly number[];
  readonly vacancies: readonly number[];
  /** The same members and places, in pairs. */
  readonly rows: readonly number[];
  readonly places: readonly number[];
}

export interface Planning {
  readonly kind: 'planning';
  readonly tick: number;
  readonly draft: Draft;
}

/** What a cohort knows of its way, until its last member has left the corridor. */
export interface Journey {
  readonly plan: Plan;
  readonly anchor: Anchor;
  /** The top speed of its slowest member, as it is now. */
  speed: number;
  /** The `along` of the first and last member, and of the end of the ground that no idle unit covers. */
  front: number;
  rear: number;
  openEnd: number;
  lane: Lane | undefined;
  wait: Wait | undefined;
  /** When places were last dealt, and until when members may trade them. */
  dealTick: number;
  tradesUntil: number;
  /** When a member last made progress, and until when the cohort has the right of way. */
  progressTick: number;
  insistsUntil: number;
}

/** The cohort's own shape hangs from the anchor as that walks the corridor. */
export interface Marching extends Journey {
  readonly kind: 'marching';
  readonly places: Offsets;
  readonly holders: Int32Array;
}

/** The members have places in the site, which are measured here from the corridor's end. */
export interface Settling extends Journey {
  readonly kind: 'settling';
  readonly places: Offsets;
  /** The ground that they will stand on. It is fitted and claimed only when they are near. */
  readonly claim: Box | undefined;
  readonly isAmongWalls: boolean;
}

/** Every member is idle. */
export interface Done {
  readonly kind: 'done';
  readonly plan: Plan;
  readonly tick: number;
}

export type Underway = Marching | Settling;

/** The point on the corridor from which a shape hangs. Only `anchor.ts` moves it. */
export interface Anchor {
  along: number;
  speed: number;
  /** The share of the cohort's pace that its members' lag allows. */
  drive: number;
  /** The factor on that pace of the ground under the shape. */
  factor: number;
  /** The shape's heading less the corridor's, its cosine and sine, and the angle that it is wheeling to. */
  angle: number;
  cos: number;
  sin: number;
  wheelTo: number;
}

/** A stretch of the corridor where a cohort keeps to one side of `edge`, to pass others coming the other way. */
export interface Lane {
  readonly from: number;
  readonly to: number;
  readonly edge: number;
  readonly side: 1 | -1;
}

/** A piece of the ground that a group is on or about to cross. */
export interface SweptGround extends Box, Vec2 {
  readonly group: number;
  readonly along: number;
  readonly wayX: number;
  readonly wayY: number;
  readonly halfWidth: number;
}

/** A stretch where only one fits abreast, and which others have first. */
export interface Wait {
  readonly line: number;
  readonly exit: number;
}

/** The firm units that shaped a cohort's way, as `row` saw them at the last look. */
export interface BlockerWatch {
  tick: number;
  row: number;
  firm: readonly number[];
  stance: number;
}

/** Idle units that make way for other teams, until that tick. */
export interface Yielders {
  readonly rows: readonly number[];
  readonly until: number;
}

/** A cohort's places, and who has them: those of its own shape on the march, and then those of the site. */
export interface Assignment {
  readonly state: Underway;
  readonly layout: Layout;
  readonly holders: Int32Array;
  /** Unset on the march. */
  readonly site: Site | undefined;
}
