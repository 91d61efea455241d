// Lengths are in radii or spacings and times in seconds, so that a game in pixels behaves like one in metres.
import { WALL_CLEARANCE } from '../../world/unit-columns.ts';

// Pace of work

/** Members decide, and groups take stock, this often. Each tick serves its share of them. */
export const THINK_SECONDS = 0.1;
/** Groups look for oncoming traffic this often. */
export const SURVEY_SECONDS = 0.5;
/** Groups look this often for units that have stopped on their way, or left it. */
export const WATCH_SECONDS = 1;
/** Losses are made good no more often than this, so that a group under fire is not forever planning. */
export const CLOSE_RANKS_SECONDS = 0.5;
/** A shape that has arrived closes up this long after its last loss, so that one under fire stands still. */
export const CLOSE_UP_SECONDS = 1.5;
/** Rough microseconds that a tick gives to members' own ways. Counted, not timed, so that runs repeat. */
export const WAY_WORK = 500;
/** Members keep their stride this long while a plan is made. After that they set off toward the goal. */
export const PLAN_GRACE_SECONDS = 0.12;

// Shapes

/** Radii between centres, by default. */
export const SPACING = 3;
export const CLUSTER_SPACING = 2.4;
/** Units within this ratio of size share ranks. */
export const SIZE_TOLERANCE = 1.3;
/** Radii from its rank within which a member's mates feel it. */
export const IN_RANK = 2;
/** Above this weight, `separation` would make a rank overshoot between two decisions, so it presses no harder. */
export const STIFFEST_RANK = 0.6;
/** Radii of pressure below which a rank on the march is even. */
export const EVEN = 0.1;
/** A shape stays centred on a covered goal if this share of its places is free, as a ring round a tower is. */
export const MOSTLY_FREE = 0.75;
/** Free ground beyond a covered goal counts as this much further off than the same on the near side. */
export const FAR_SIDE = 0.6;
/** A place behind a wall is given up when the walk to it is this many times the straight line. */
export const LONGEST_WALK_TO_PLACE = 1.15;
/** Spacings. A member whose spot is further than this from its place is beside the shape, and the game is told. */
export const OUT_OF_SHAPE = 4;

// Routes

/** Radii. A little under a unit's width, so that one that is pressed against a wall still fits where it is. */
export const PRESSED_WIDTH = 2 * WALL_CLEARANCE * 0.995;
/** Radii. Ending this near to a covered goal, beyond twice its distance from open ground, is getting there. */
export const BESIDE = 4;
/** Square radii. A unit that firm ones leave less ground than this is shut in among them. */
export const SHUT_IN_AREA = 4000;
/** Spacings. Members this near to each other are judged together when an order is sorted into cohorts. */
export const CLUMP = 6;
/** A member shares a route if its walk to it is at most this many times the straight line. */
export const LONGEST_WALK_TO_ROUTE = 1.4;
/** It joins no further along the route than this many times its distance from the start, as later parts may pass close by. */
export const FURTHEST_JOIN = 2;
/** A member that is apart from the rest shares their route if it is within this share of the route's length. */
export const WORTH_JOINING = 0.25;
/** A route this many times as long as another way is worth planning again. */
export const ROUNDABOUT = 1.15;
/** How fast the usable ground may close in ahead of a gap, and open out after it, sideways for each step on. */
export const NARROWING = 0.7;
export const WIDENING = 1;
/** A formation holds its shape until it is squeezed below this share of its frontage. */
export const SQUEEZE = 0.8;
/** It files round bends only if wheeling would cost more than this long, and more than this share of its walk. */
export const SHAPE_SECONDS = 5;
export const SHAPE_SHARE = 0.05;

// Surfaces and links

/** Ground counts as slower below this share of the speed. */
export const SLOWER = 0.95;
/** Radii of walking that slow ground may cost a member before it looks for a way round. */
export const WADING = 2;
/** Kinds of unit share a route that takes each no more than this many times as long as its own would. */
export const WORTH_SHARING = 1.05;
/** Radii from the end of a link within which a unit gets on. Three can touch round the end and all be within it. */
export const BOARDING = 1.5;

// Marching

/** Members look this far ahead, in seconds of walking and at least in radii. */
export const LOOK_SECONDS = 1;
export const LOOK_RADII = 6;
/** A look along the way serves for this many further decisions, or for one beside a wall. */
export const LOOK_LASTS = 3;
/** Faster members may beat the slowest one's pace by this much to regain their places. */
export const CATCH_UP = 1.3;
/** While it wheels, a formation gives this share of its speed to the turn. */
export const WHEEL_SHARE = 0.55;
/** Radians. A little over a right angle, so that an exact quarter turn wheels. */
export const ABOUT_FACE = 1.65;
/** A new deal of places must cost under this share of the standing one, or members would dither between the two. */
export const WORTH_DEALING = 0.98;
/** Members trade places for this long after the last has left the corridor, and for as long as crossing the shape takes. */
export const TRADING_SECONDS = 6;
/** Radii. An order to go this near to the present goal is the same order. */
export const SAME_GOAL = 0.1;
/** A waypoint is passed this long before it would be reached, when the way goes straight on. */
export const PASSING_SECONDS = 0.4;

// Queues and right of way

/** Radii from a throat within which members press forward. Further back they queue, and do not jostle. */
export const PRESSING_RADII = 20;
/** The share of its speed at which a queueing member still edges forward. */
export const CREEP = 0.1;
/** A queueing member closes up on the one ahead in this time. */
export const HEADWAY_SECONDS = 0.15;
/** The cosine of the angle within which a neighbour counts as ahead. */
export const AHEAD = 0.6;
/** Radii of personal space in narrows. */
export const CLOSE_ORDER = 0.4;
/** In the order of who goes first into a gap, a step off its middle counts as this much of a step back. */
export const OFF_CENTRE = 0.4;
/** Groups look this many seconds of walking ahead for oncoming traffic. */
export const WARNING_SECONDS = 10;
/** Fewer members than this need no lane in the open: steering gets them past. */
export const SMALL_GROUP = 6;
/** The cosine of the angle between two ways, below which they meet head-on. */
export const OPPOSED = -0.7;
/** Radii. Narrower than this, two cannot pass each other. */
export const TWO_ABREAST = 4.1;
/** Radii: how far short of such a stretch the waiting stand, and how far ahead groups look for one. */
export const HOLD_BACK = 7;
export const APPROACH = 30;

// Rest

/** Radii from its spot at which a unit has got there, and at which it may stop for good. */
export const AT_SPOT = 0.5;
export const ON_SPOT = 0.04;
/** Radii a second. A member of a rank whose steering asks for less than this is in balance. */
export const CALM_SPEED = 0.12;
/** Below this share of its speed, a unit is shuffling and not going anywhere. */
export const WALKING = 0.25;
/** Room that an idle unit leaves to one that passes, as a share of their two radii. */
export const BERTH = 1.1;
/** Strangers who have formed up round a unit let it out if open ground is within this many radii, and this often on a leg. */
export const LETTING_OUT_RADII = 28;
export const MOST_LETTINGS_OUT = 5;
/** A group waits this long for members who are making way, so as to report them all at once. */
export const REPORT_SECONDS = 3;

// Recovery

/** Neighbours within this share of their two radii are touching. */
export const TOUCHING = 1.2;
/** Radii by which the way left must fall to count as progress. Jostling gains less. */
export const PROGRESS = 0.5;
/** Radii. One that is carried back further than this starts its count from there. */
export const SETBACK = 6;
/** A member with no progress takes the next step of recovery this often. */
export const STALL_SECONDS = 1.2;
/** A member is planned for again this many times when its spot is cut off. After that it stands as near as it can. */
export const MOST_SPOTS_LOST = 2;
/** An idle unit stays where it is when this many ways back to its spot have failed. */
export const MOST_WAYS_BACK = 8;
/** A cohort in which nobody has made progress for this long is jammed. */
export const JAM_SECONDS = 3;
/** A jammed cohort has the right of way for this long. */
export const INSIST_SECONDS = 10;
/** An idle unit that cannot get out of a friend's way for this long is wedged. */
export const WEDGED_SECONDS = 6;
/** A way that was jammed is not tried again for this long, nor until something has changed. */
export const RETRY_SECONDS = 20;
/** A cohort that is still jammed after this long plans again or, the second time, gives up. */
export const GIVE_UP_SECONDS = 30;

/** Units that bar a way may only have paused, so the game is not told of them for this long. */
export const DOUBT_SECONDS = 1.3;
/** Or for this long, until all of them have been at rest for as long. */
export const STIRRING_SECONDS = 3.3;

// Following

/** A group that is close behind a moving target keeps its shape moving with it, and plans again this often. */
export const CHASE_SECONDS = 1;
/** One that is further off plans again no more often than this. */
export const FOLLOW_SECONDS = 0.3;
