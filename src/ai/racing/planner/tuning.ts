// Lengths and widths are those of the car, and seconds are a full-size car's: a scale model takes `tempo` of them.

/** Between one look at the road and the next, in seconds. Cars take turns, so that no one tick bears it all. */
export const REPLAN_SECONDS = 0.1;

/**
 * The plan reaches this many seconds or stopping distances ahead, whichever is more, and some lengths beyond. An
 * arcade car stops and turns in a moment, and need not look so far.
 */
export const HORIZON = {
  arcade: { stations: 15, seconds: 1.7, stops: 1.35, lengths: 4.5 },
  bicycle: { stations: 22, seconds: 2.8, stops: 1.35, lengths: 6 },
};
/** How many of the nearest cars under way are reckoned with. */
export const MOST_RIVALS = 6;
/** A car that has stood for this many seconds is driven round, like a crate. Before that it may be queuing. */
export const STALLED_SECONDS = 2;

/** Gaps from the side of the car, in widths. An arcade car drifts, and so sweeps more road. */
export const SIDE_GAP = {
  /** What it likes to have from a thing that stands, and from a rival. */
  block: { arcade: 0.9, bicycle: 0.7 },
  rival: { arcade: 0.7, bicycle: 0.62 },
  /** With less than these it does not go by at all. */
  leastFromBlock: 0.08,
  leastFromRival: 0.2,
};
/** The speed past a thing, in lengths a second: `creep`, and `rise` times the square of the gap in widths. */
export const PASSING_SPEED = { creep: 0.7, rise: 26 };
/** It stops this many lengths short of what shuts its way, which leaves room to steer round it later. */
export const STOP_SHORT = 1.3;
/** For a shut road it counts on only this share of its brakes, since a queue will form and bends take grip. */
export const EARLY_STOP = 0.5;
/** Each look eases the brakes by at most this share of them, so that a follower does not dance on the pedals. */
export const RELEASE = 0.25;

/** The gap to a car ahead: lengths at rest, and seconds for the mildest and the boldest driver. */
export const HEADWAY = { lengths: 0.25, mild: 0.06, bold: 0.03 };
/** Gaps are judged on this share of the brakes, since some grip may be needed to turn. An arcade car has more in hand. */
export const SURE_BRAKING = { arcade: 1.1, bicycle: 0.8 };
/** The share of that on which it counts to drop behind a car that is not yet in its way. */
export const SPARE_BRAKING = 0.3;

/**
 * A car that has pulled out is owed room from `notice` before it is within `lengths` and `seconds` of the other's tail.
 * A driver gives more than it counts on, so that two who judge a little differently still agree.
 */
export const ROOM = {
  given: { lengths: 0.7, seconds: 0.22, notice: 1.5 },
  taken: { lengths: 0.5, seconds: 0.19, notice: 1.2 },
  /** The share of that distance which counts for a car that has not shown itself to be faster. */
  unearned: 0.25,
};
/** A rival's drift across the road is expected to last this many seconds. */
export const DRIFT_SECONDS = 0.4;
/**
 * A driver beside a car that is no slower backs off, unless it would be ahead within `seconds`. It drops to `pace`
 * of the other's speed. Two abreast through a bend both lose more than that costs. A `crawling`
 * field is better off in several files.
 */
export const BACKING_OFF = { seconds: 1.2, pace: 0.88, crawling: 0.5 };
/** From this `edge` on, one of two cars is taken to be the faster. */
export const CLEAR_EDGE = 0.35;
/** Nobody attacks or defends until the field is under way. */
export const START_SECONDS = 2.5;

/** What a plan is worth beyond the time that it takes, in seconds. */
export const WORTH = {
  /** A clear run at a slower rival, to the mildest and the boldest driver. */
  mildPass: 0.45,
  boldPass: 0.75,
  /** Against: leaving the file, which costs more than the next few seconds show. */
  pullingOut: 0.2,
  /** Carrying on with what was begun, which stops dithering. */
  begun: 0.1,
  /** Against: asking the tyres for all their grip again. */
  overdriving: 8,
  /** Against: each width of a rival's room that it takes to miss a patch. */
  squeezing: 10,
  /** Against: coming to a stop. */
  stopping: 30,
};

/** The weights of a path's fit, in squared sideways acceleration. They say what gives way first. */
export const WEIGHT = { comfort: 6, rival: 200, grip: 600, road: 5000 };
/** Roughly the seconds that a car takes to drift back to its reference. */
export const RETURN_SECONDS = 0.9;
/** Off its reference the plan may change at any moment, so a car keeps these shares of its grip and brakes in hand. */
export const BRAKES_IN_HAND = 0.25;
export const GRIP_IN_HAND = 0.04;
