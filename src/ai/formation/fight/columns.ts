/** What a fighter knows of the room round its targets. */
export const Room = {
  /** It is far off, or its target is on the move, so it makes straight for that. */
  Unknown: 0,
  /** It has a spot in range, which nobody else is making for. */
  Claimed: 1,
  /** Friends have every spot that it could get to. */
  Full: 2,
} as const;

/** What the last search told a fighter to do. */
export const Lead = {
  /** Walk straight at the nearest target. */
  Straight: 0,
  /** Follow a way to one target, and heed no other until that is in range. */
  Way: 1,
  /** Follow a way to a link, and search again from there. */
  Link: 2,
} as const;

/** When a way is due to one that has given up. */
export const NEVER = 0x7fffffff;

/** The part of the members' table that fights use. A fighter's target is in the units' table, because contacts read it. */
export const FIGHT_COLUMNS = {
  /** 1 while it is in no cohort and goes for targets. The other columns mean nothing without this. */
  fights: Uint8Array,
  /** 1 if its order has it attack the enemies on its way, which are then no reason to go round. */
  engages: Uint8Array,
  /** For one that does not fight: the tick until which it counts as having run into a front. */
  pressesUntil: Int32Array,
  /** For such a one that is a target: the tick until which an attacker counts as standing in its way. */
  barredUntil: Int32Array,
  /** The id of its target, since the row of a dead one may be taken again. */
  targetId: Int32Array,
  range: Float64Array,
  /** 1 if the game has last been told that it is in range. */
  isToldInRange: Uint8Array,
  room: Uint8Array,
  lead: Uint8Array,
  /** The row of the unit that it waits behind, or -1. */
  waitsBehind: Int32Array,
  /** How many of those who go for the same targets were waiting at its last review. */
  waiting: Int32Array,
  /** For how many decisions it has been in range beside its spot. */
  sidled: Uint8Array,
  /** How many times it has stalled in one place, and where. */
  failures: Uint8Array,
  failedX: Float64Array,
  failedY: Float64Array,
  /** How many times it has given up since it was last in range. */
  givenUp: Int32Array,
  /** The tick from which it is known to have no way to any target, or -1. */
  cutOffTick: Int32Array,
  /** Where its way ends: at a link or, if it is cut off, as near as it can get. */
  endX: Float64Array,
  endY: Float64Array,
  /** The ticks at which it next needs a way, and a survey. */
  routeDue: Int32Array,
  surveyDue: Int32Array,
};
