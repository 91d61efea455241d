// Lengths are in radii and times in seconds, as in ../tuning.ts.

// Range

/** Radii: the range when none is given, and the least that contacts let a unit be sure to get within. */
export const USUAL_RANGE = 0.4;
export const LEAST_RANGE = 0.04;
/** A spot is inside the range by this share of it, and by no more than this many radii. The further out, the more fit. */
export const SLACK_SHARE = 0.25;
export const MOST_SLACK = 0.6;
/** A fighter does not stop for a target that will be out of range again within this time. */
export const ESCAPE_SECONDS = 0.4;
/** A chaser aims no further ahead of its target than this. */
export const LEAD_SECONDS = 6;
/** Once it is fighting, a group sees this many times as far, so that an enemy at the edge of sight does not make it dither. */
export const KEEPS_SIGHT = 1.1;
/** Members this many times their sight from an enemy that a mate sees come to help. */
export const EARSHOT = 2;

// Room

/** Widths between the centres of spots. The rest allows for those who stop a little off theirs. */
export const PITCH = 1.04;
export const VEHICLE_PITCH = 1.3;
/** Radii along the front from its spot within which a fighter stops. */
export const ON_ITS_SPOT = 0.12;
/** One that is in range beside its spot, and cannot get on it, stops after this long. */
export const SIDLE_SECONDS = 0.6;
/** Radii within which one that stops at the front takes its distance from a friend. It spans a charge, or two rows would grow out of step. */
export const DRESSING = 30;
/** Radii that it adds to room left for others, since those on both sides of that may stop a little off. */
export const LEEWAY = 0.2;
/** Radii beyond its range at which a fighter is given a spot. */
export const NEAR = 16;
/** Radii beyond its range at which one with no spot waits, which leaves a lane behind the front. */
export const STAND_OFF = 4.6;
/** Radii, for the root of their number: how far from the front those who wait may be before they go round each other. */
export const CROWD_DEPTH = 3;
/** Radii. A fighter slips past one whose edge is this far from its line. */
export const SLIP = 0.8;
/** Radii that it leaves to the one ahead. */
export const WAITING_GAP = 0.7;
/** Radii. An enemy that is on its way to fight lays claim to the ground this near, unless a friend is nearer. */
export const CONTESTED = 10;
/** One that has been waiting for longer than this is not coming. It is about what a front takes to form. */
export const CLAIM_SECONDS = 6;
/** In a new deal, a fighter's own spot counts as this share of its distance, so that it does not dither between two. */
export const LOYALTY = 0.5;
/** One survey hands out no more spots than this, and looks no further than this many radii. The next goes on from there. */
export const MOST_SPOTS = 96;
export const WIDEST_SURVEY = 96;

// Pace of work

/** A fighter that is not about to meet anything looks for a nearer target at one review in this many. In a queue, less often. */
export const REVIEWS_A_LOOK = 4;
export const REVIEWS_IN_QUEUE = 16;
/** Ways to targets are found again this often, and spots are dealt again this often. */
export const ROUTE_SECONDS = 1.5;
export const SPOT_SURVEY_SECONDS = 0.3;
/** The way to one that is on the move is found again this often. */
export const CHASE_REPATH_SECONDS = 0.4;
/** Among more targets than this there is always another near, so a survey need not look far. */
export const MANY_TARGETS = 200;
/** Rough microseconds that a tick gives to each of the two, and that one survey may cost for each second until the next. */
export const FIGHT_WORK = 1200;
export const SURVEY_WORK_A_SECOND = 2500;
/** Radii. Those this near to one that has searched, and in its sight, take the way that it found. */
export const SHARING = 20;
/** A review of more fighters than this is a good part of a tick. */
export const HOST = 400;
/** A search tries the ways to no more targets than this, and none that could not save this share of the best. */
export const MOST_TRIES = 12;
export const WORTH_TRYING = 0.1;
