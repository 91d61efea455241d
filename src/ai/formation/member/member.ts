import type { Pose } from '../../../math/arcs.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Manoeuvre } from '../../../vehicles/wheeled-motor.ts';
import type { Columns } from '../../../world/columns.ts';
import { FIGHT_COLUMNS } from '../fight/columns.ts';

export const MEMBER_COLUMNS = {
  mode: Uint8Array,
  outcome: Uint8Array,
  /** The id of its cohort within its group. */
  cohort: Int32Array,
  /** Its number in the shape. In a rank, that gives only its order among its mates. */
  place: Int32Array,
  /** How many gaps along its rank it is from where even spacing would put it. */
  slide: Float32Array,
  /** Where it is on its cohort's corridor. */
  along: Float64Array,
  across: Float64Array,
  /** The `along` that it last found its own way to. */
  rejoinedAt: Float64Array,
  /** How many ways to its spot an idle unit has tried since it was last pushed. */
  waysTried: Uint8Array,
  /** How many times on this leg strangers have let it out, and it has found its spot cut off. */
  freed: Uint8Array,
  spotsLost: Uint8Array,
  /** 1 once it has planned again on this leg because of a jam. */
  hasJammed: Uint8Array,
  /** How far it is from what it is making for. */
  gap: Float64Array,
  /** Where it rests or is going to, and which way it faces there. */
  spotX: Float64Array,
  spotY: Float64Array,
  spotHeading: Float64Array,
  /** 1 while it is turning on its spot because it has been told to. */
  isTurning: Uint8Array,
  /** The tick at which it last became idle. */
  idleTick: Int32Array,
  /** The tick at which it last came to rest. One that was pushed aside may then shut a gap again. */
  restTick: Int32Array,
  /** For an idle unit: for how many decisions it has failed to get out of a friend's way, and the tick of the last. */
  pinned: Int32Array,
  pinnedTick: Int32Array,
  /** The least way that it has had left, and for how many decisions that has not fallen. */
  leastLeft: Float64Array,
  stalled: Int32Array,
  /** For how many more decisions the way ahead is known to be clear. */
  clearFor: Uint8Array,
  /** 1 if nothing disturbed it at its last decision: it is in step on the march, or in balance in its rank. */
  isCalm: Uint8Array,
  /** What it was last told to aim at, kept so that its steering can be explained. */
  aimX: Float64Array,
  aimY: Float64Array,
  aimVx: Float32Array,
  aimVy: Float32Array,
  aimPressX: Float32Array,
  aimPressY: Float32Array,
  aimStops: Uint8Array,
  aimSpeed: Float32Array,
  aimLooseness: Float32Array,
  aimSpace: Float32Array,
  ...FIGHT_COLUMNS,
};

export type MemberColumns = Columns<typeof MEMBER_COLUMNS>;

/** How many units are idle, so that searches for firm ones can be skipped when there are none. */
export interface IdleCount {
  idlers: number;
  holders: number;
  idlersByTeam: Int32Array;
  /** The tick at which a unit last became idle, or came to rest. */
  idleTick: number;
  /** The last tick at which one was wedged, and the last at which an order, an arrival or new ground may have freed it. */
  wedgeTick: number;
  changeTick: number;
}

/** One unit's own way round something that the shared path does not deal with. */
export interface OwnWay {
  /** The x and y of each point, and the length from there on. Objects would cost a cache miss for each number. */
  readonly points: readonly number[];
  /** The index of the point that it is making for. */
  next: number;
  /** It looks for a short cut at every other one. */
  decisions: number;
  /** The mode to go back to. */
  readonly resumes: number;
}

/** A unit's time on a link. It meets nothing meanwhile, and whatever it is told to do waits until it is off. */
export interface LinkCrossing {
  /** The link's name. */
  readonly link: string;
  readonly from: Vec2;
  readonly to: Vec2;
  readonly startTick: number;
  readonly endTick: number;
  /** Where it comes back onto its cohort's corridor, if that is still the one that it left. */
  readonly along: number;
}

/** What the driver of a moving vehicle, which is a unit with a turning radius, keeps between decisions. */
export interface DriveState extends Manoeuvre {
  /**
   * `travel` is steered afresh at each decision. The others are driven to their end: `shunt` is one arc against the way
   * that it wants to go, `enter` leads into a tight gap, `manoeuvre` ends on its goal, `shuffle` is one arc of a turn on
   * the spot, and `aside` makes way.
   */
  move: 'travel' | 'shunt' | 'enter' | 'manoeuvre' | 'shuffle' | 'aside' | 'parked';
  /** 1 forwards and -1 backwards. */
  gear: number;
  /** The end that it is turning to its way: 1 for the nose and -1 for the tail. */
  lead: number;
  /** While it is turning round to its way: 1 to the right and -1 to the left. Otherwise 0. */
  swing: number;
  /** Seconds for which it has wanted to move, and has not. */
  heldFor: number;
  /** Seconds for which it has stood and given way. */
  waitedFor: number;
  /** It has no way round the idle vehicles ahead. */
  isPushing: boolean;
  /** While it makes way: 1 if for a unit under orders, 2 if for one that is making way for such a unit, and so on. */
  chain: number;
  /** Where it is parking or entering, for how many seconds it has been near there, and how many manoeuvres have been cut short. */
  goal: Pose | undefined;
  nearFor: number;
  failures: number;
  /** How far it has driven since it last made progress. */
  roamed: number;
}
