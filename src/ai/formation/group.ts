import { cos, sin } from '../../math/trig.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { Path } from '../navigation/path.ts';
import type { Corridor } from './corridor.ts';
import type { Layout, Offsets } from './layout.ts';
import type { Site } from './site.ts';
import type { Formation } from './shapes/shape.ts';

export type Task =
  | { readonly kind: 'move'; readonly goal: Vec2 }
  | { readonly kind: 'patrol'; readonly points: readonly Vec2[] }
  | { readonly kind: 'follow'; readonly targets: readonly number[]; readonly distance?: number };

/** A stretch of the corridor where the group keeps to one side of `edge`, to pass others coming the other way. */
export interface Lane {
  readonly from: number;
  readonly to: number;
  readonly edge: number;
  readonly side: 1 | -1;
}

/** A stretch where only one fits abreast, and which others have first. */
export interface Wait {
  readonly line: number;
  readonly exit: number;
}

/** What planning makes for a group, in one piece, so that members never see half of a new plan. */
export interface Plan {
  readonly layout: Layout;
  readonly route: Path;
  readonly corridor: Corridor;
  readonly site: Site;
  /** The heading that members take at the goal. */
  readonly facing: number;
  /** Units standing firm that the route goes round, or that leave it no way through. */
  readonly standers: readonly number[];
  /** The route stops short of the goal, and should be planned again when ground opens. */
  readonly isCutOff: boolean;
}

export type PlanningStep = 'layout' | 'route' | 'start' | 'settle' | 'deal';

/**
 * Units under one order. Every field is a number or an object that is replaced and never edited, so a
 * shallow copy is a snapshot.
 */
export class Group {
  members: readonly number[] = [];
  task: Task | undefined = undefined;
  /** Unset until the group is given a shape. It then gathers in a cluster. */
  formation: Formation | undefined = undefined;
  /** Unset means facing the way it came. */
  facing: number | undefined = undefined;
  pace: 'march' | 'rush' = 'march';
  goal: Vec2 = { x: 0, y: 0 };
  /** Which of a patrol's points is the goal. */
  leg = 0;
  status: 'moving' | 'blocked' | 'arrived' | 'stopped' = 'moving';

  /**
   * `starting`: ordered, and waiting for a plan. `marching`: places hang from the anchor as it walks the
   * corridor. `settling`: places are fixed at the goal. `standing`: done for now.
   */
  stage: 'starting' | 'marching' | 'settling' | 'standing' = 'standing';
  nextStep: PlanningStep | undefined = undefined;
  draft: Partial<Plan> = {};
  plan: Plan | undefined = undefined;
  /** The places that members head for now: the layout on the march, or as fitted to the ground at the goal. */
  places: Offsets | undefined = undefined;
  /** While settling: where those places are, and whether walls stand among them. */
  spots: readonly Vec2[] = [];
  isAmongWalls = false;
  /** The places were fixed from afar, so whoever stood on them may have gone by the time that the group comes. */
  needsRefit = false;
  /** Whether members stand in `formation` already, so that it must wheel and not just be laid out afresh. */
  isInShape = false;
  /** Whether this goal has had a route, so that losing it means being blocked. */
  hadRoute = false;
  goalWasAdjusted = false;
  /** How many members have been reported as arrived at this goal. */
  arrivals = 0;

  /** The anchor's distance along the corridor, its speed, and how freely the members' lag lets it go. */
  along = NaN;
  speed = 0;
  drive = NaN;
  heading = 0;
  /** The shape's heading less the corridor's, and its cosine and sine. */
  twist = NaN;
  twistCos = NaN;
  twistSin = NaN;
  wheelTo = NaN;
  /** The `along` of the first and last member. */
  front = NaN;
  rear = NaN;
  lane: Lane | undefined = undefined;
  wait: Wait | undefined = undefined;

  /** When a member was last seen to get somewhere, when that was last checked, and when time is up regardless. */
  progressTick = 0;
  checkTick = 0;
  deadline = Infinity;
  /** The last review at which a member was still on its way. */
  goingTick = 0;
  orderTick = 0;
  planTick = 0;
  dealTick = 0;
  /** When to try again, after being stuck in a crowd. */
  retryTick = Infinity;
  retries = 0;

  constructor(readonly id: number) {}

  get isTravelling(): boolean {
    return this.stage === 'marching' || this.stage === 'settling';
  }

  setTwist(twist: number): void {
    this.twist = twist;
    this.twistCos = cos(twist);
    this.twistSin = sin(twist);
  }

  /** How far ahead of the anchor a place is, along the corridor. */
  forwardOf(place: number): number {
    return this.places!.forward[place] * this.twistCos - this.places!.right[place] * this.twistSin;
  }

  rightOf(place: number): number {
    return this.places!.forward[place] * this.twistSin + this.places!.right[place] * this.twistCos;
  }

  copy(): Group {
    return Object.assign(new Group(this.id), this);
  }
}
