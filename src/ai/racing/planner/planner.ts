import { clamp, lerp, square } from '../../../math/scalar.ts';
import type { Track } from '../../../world/track/track.ts';
import type { DriverView } from '../driver.ts';
import { handlingOf } from '../handling/of-car.ts';
import type { CoursePlace } from '../line/course.ts';
import type { Thing } from '../thing.ts';
import { type Blockage, blockOf, threadGaps } from './blocks.ts';
import { PathFit } from './fit.ts';
import { crossing } from './follow.ts';
import { chooseRoadLane, type RoadLane } from './manners.ts';
import { edgeOver, updateOpinions, type Opinion } from './opinion.ts';
import { createPath, createShift, type OffsetPath, shiftAt } from './path.ts';
import { GRIP_ORDER, type ReferenceLine } from './reference.ts';
import { followingAcceleration, Rival } from './rival.ts';
import { horizonOf, RoadAhead, sureBraking } from './road.ts';
import { keepToReference, rollOut, setSpeeds } from './roll-out.ts';
import {
  EARLY_STOP,
  HEADWAY,
  REPLAN_SECONDS,
  MOST_RIVALS,
  STALLED_SECONDS,
  STOP_SHORT,
  START_SECONDS,
  WORTH,
} from './tuning.ts';

/** What tells one candidate from another. */
interface Choice {
  /** The id of a car to pass, and 1 to do so on its right or -1 on its left. With 0 it follows whatever is ahead. */
  rival: number;
  side: number;
  /** Whether it drives over patches, or round them. */
  overPatches: boolean;
}

/** What a driver means to do until its next look. */
export interface DrivingPlan {
  /** Null while the car is on its reference. */
  path: OffsetPath | null;
  choice: Choice;
  lane: RoadLane | null;
  opinions: Opinion[];
  /** The most acceleration that is safe. */
  acceleration: number;
  /** Whether it is drawing level with a car ahead. */
  passing: boolean;
  /** If something that stands is in its way, the distance that it must go to be past. Otherwise 0. */
  blockedFor: number;
  /** Whether it stands in a queue for a road that is shut. */
  isWaiting: boolean;
  /** Whether there are only cars about, none is abreast, and it has braking to spare for each. It then lasts two looks. */
  isCalm: boolean;
}

const FOLLOW: Choice = { rival: -1, side: 0, overPatches: false };

export function emptyPlan(): DrivingPlan {
  return {
    path: null,
    choice: { ...FOLLOW },
    lane: null,
    opinions: [],
    acceleration: Infinity,
    passing: false,
    blockedFor: 0,
    isWaiting: false,
    isCalm: false,
  };
}

/** A car that is this many widths off its path plans from where it is, and one this near to its reference is on it. */
const ASTRAY = 0.35;
const ON_REFERENCE = 0.03;
/** Below this many lengths a second, and as many lengths from where it means to stop, it stops and does not inch on. */
const CREEP = 0.25;

// Scratch space, filled at each look.
const road = new RoadAhead();
const fit = new PathFit();
const pool = Array.from({ length: MOST_RIVALS }, () => new Rival());
const from = createShift();
const earlier = createShift();
const paths = { trial: createPath(), best: createPath() };

/**
 * Rolls out a few candidates, and takes the cheapest: go on as begun, follow, pass on the left or on the right,
 * and drive over patches or round them. In each the car threads the gaps between whatever stands, leaves room for
 * cars that are level with it, and backs off from any car ahead that its path would meet.
 */
export function planAhead(
  view: DriverView,
  reference: ReferenceLine,
  place: CoursePlace,
  before: DrivingPlan,
): DrivingPlan {
  const { car } = view;
  const { course } = reference;
  const { tempo } = handlingOf(car.spec);
  const { length, width } = car.spec;
  const horizon = horizonOf(car, reference, tempo);
  const things = view.look(horizon, course);

  // Going on from the last path, not from the car, leaves small errors for the steering to work off.
  const along = before.path ? course.ahead(before.path.start, place.distance) : 0;
  shiftAt(before.path, along, from);
  const isSlow = car.speed < width / tempo;
  if (isSlow || Math.abs(place.offset - from.offset) > ASTRAY * width) {
    const sine = clamp(crossing(car, place), -0.8, 0.8);
    from.offset = place.offset;
    from.slope = sine / Math.sqrt(1 - sine * sine);
    if (!isSlow) from.bend = 0;
  }
  const isOnReference =
    Math.abs(from.offset) + Math.abs(from.slope * car.speed * tempo) < ON_REFERENCE * width;
  if (things.length === 0 && isOnReference && !before.lane && car.timing.finishTime === null)
    return emptyPlan();

  road.survey(car, reference, place.distance, horizon);
  const me = view.measure(car, course);
  const { blocks, patches, rivals } = sortOut(view.track, things, me, before.opinions);
  const watched = (before.isCalm ? 2 : 1) * REPLAN_SECONDS;
  const opinions = updateOpinions(
    view,
    road,
    rivals,
    before.opinions,
    Math.abs(from.offset) < width / 2,
    watched,
  );
  const lane = chooseRoadLane(view, road, rivals, before.lane);
  // Rivals that it will not come near, and need not slow for, have no bearing on its way.
  const headway =
    HEADWAY.lengths * length + lerp(HEADWAY.mild, HEADWAY.bold, view.aggression) * tempo * road.speed;
  const close = rivals.filter((rival) => rival.matters(road, headway));
  const isUndisturbed =
    isOnReference &&
    !lane &&
    blocks.length + patches.length === 0 &&
    !close.some(({ forced }) => forced !== 0);
  if (isUndisturbed && close.length === 0) return { ...emptyPlan(), opinions, isCalm: rivals.length > 0 };

  for (let station = 0; station < road.stations; station++) {
    const ahead = station * road.spacing;
    fit.usual[station] = shiftAt(before.path, along + ahead, earlier).offset;
    const share = lane && car.timing.progress + ahead < lane.until ? lane.share : null;
    fit.preferred[station] = share === null ? 0 : lerp(road.low[station], road.high[station], share);
  }
  fit.isGivingRoom = close.some(({ ahead, forced }) => ahead < 0 && forced !== 0);

  const candidates = new Candidates(
    isUndisturbed,
    lane?.why === 'following',
    lerp(WORTH.mildPass, WORTH.boldPass, view.aggression),
    headway,
    me,
    blocks,
    patches,
    close,
  );
  const overPatches = patches.length > 0 && before.choice.overPatches;
  const canPass = ({ ahead, first, forced }: Rival): boolean => ahead > 0 && first >= 0 && !forced;
  const begun = close.find((rival) => rival.car.id === before.choice.rival && canPass(rival));
  if (begun) candidates.enter({ ...before.choice, overPatches }, WORTH.begun);
  const holder = candidates.enter({ ...FOLLOW, overPatches }, begun ? 0 : WORTH.begun);
  if (
    holder &&
    !candidates.isShut &&
    canPass(holder) &&
    candidates.isWorthPassing(holder) &&
    view.clock > START_SECONDS * tempo &&
    (!lane || lane.why === 'defending')
  ) {
    for (const side of [-1, 1]) {
      if (side === -holder.abreast || (holder === begun && side === before.choice.side)) continue;
      candidates.enter({ rival: holder.car.id, side, overPatches }, 0);
    }
  }
  if (patches.length > 0) candidates.enter({ ...candidates.plan.choice, overPatches: !overPatches }, 0);

  const { start, spacing, offsets, speeds } = paths.best;
  const { plan } = candidates;
  if (!isUndisturbed || plan.choice.side !== 0)
    plan.path = {
      start,
      spacing,
      offsets: offsets.slice(0, road.stations + 1),
      speeds: speeds.slice(0, road.stations),
    };
  plan.isWaiting = me.queuing;
  plan.isCalm =
    blocks.length + patches.length === 0 &&
    rivals.length > 0 &&
    !lane &&
    plan.acceleration > road.braking / 2 &&
    close.every(({ abreast }) => abreast === 0);
  plan.lane = lane;
  plan.opinions = opinions;
  return plan;
}

/** The candidates of one look. It keeps the cheapest in `plan`, and that one's path in `paths.best`. */
class Candidates {
  readonly plan = emptyPlan();
  /** Whether what stands ahead leaves no gap at all, so that passing would gain nothing. */
  isShut = false;
  private leastCost = Infinity;
  /** What a rival may swerve round. */
  private readonly shunned: Blockage[];

  constructor(
    /** On its reference, with nothing to make it leave. */
    private readonly isUndisturbed: boolean,
    private readonly isQueuing: boolean,
    private readonly passWorth: number,
    private readonly headway: number,
    private readonly me: Thing,
    private readonly blocks: Blockage[],
    private readonly patches: Blockage[],
    private readonly rivals: Rival[],
  ) {
    this.shunned = patches.length === 0 ? blocks : [...blocks, ...patches];
  }

  /** Whether a pass could be the cheapest, even if it cost no time at all. */
  isWorthPassing({ edge, isNear }: Rival): boolean {
    const best =
      road.time[road.stations - 1] / road.tempo +
      WORTH.pullingOut -
      (isNear ? this.passWorth * Math.max(0, edge) : 0);
    return best < this.leastCost;
  }

  /** Returns the first rival that would hold the car up, if any. */
  enter(choice: Choice, bonus: number): Rival | null {
    const { blocks, patches, rivals } = this;
    const { trial } = paths;
    const avoided = choice.overPatches ? blocks : this.shunned;
    const shut = threadGaps(road, avoided, from, fit.usual, fit.open);
    if (avoided === blocks) this.isShut = shut < Infinity;
    fit.clear.low.fill(-Infinity);
    fit.clear.high.fill(Infinity);
    for (const rival of rivals) {
      const side = rival.forced || (rival.car.id === choice.rival ? choice.side : 0);
      if (side !== 0 || rival.ahead > 0) rival.leaveRoom(road, side, from.offset, this.shunned, fit.clear);
    }
    const staysPut = this.isUndisturbed && choice.side === 0;
    if (staysPut) keepToReference(road, trial);
    else fit.solve(road, from, trial);
    const stopper = staysPut ? null : setSpeeds(road, trial, blocks, patches);
    const { seconds, holder } = rollOut(road, trial, rivals, this.headway);

    const target = rivals.find(({ car }) => car.id === choice.rival);
    const hasRun = target !== undefined && target.isNear && !target.isBarring(road, trial);
    let cost = seconds / road.tempo - bonus;
    cost += WORTH.overdriving * Math.max(0, square(road.speed / trial.speeds[0]) - 1.05);
    if (stopper) cost += WORTH.stopping * (2 - stopper.gap / (road.stations * road.spacing));
    if (patches.length > 0) for (const rival of rivals) cost += WORTH.squeezing * rival.squeeze(road, trial);
    if (target) cost += WORTH.pullingOut - (hasRun ? this.passWorth * Math.max(0, target.edge) : 0);
    if (cost < this.leastCost || this.leastCost === Infinity) {
      this.leastCost = cost;
      [paths.trial, paths.best] = [paths.best, trial];
      this.adopt(choice, hasRun, stopper, shut);
    }
    return holder;
  }

  private adopt(choice: Choice, hasRun: boolean, stopper: Blockage | null, shut: number): void {
    const { plan, me, headway } = this;
    const { length, width } = road.car.spec;
    const stands =
      stopper && Math.abs(stopper.thing.speed) + Math.abs(stopper.thing.drift) < (0.1 * width) / road.tempo;
    plan.choice = choice;
    plan.passing = hasRun;
    plan.blockedFor = stands ? Math.max(stopper.thing.to, shut < Infinity ? shut : 0) + length : 0;
    const slowing = road.braking * (shut < Infinity ? EARLY_STOP : 1);
    const isCreeping = stands && road.speed < (CREEP * length) / road.tempo;
    const standOff = (STOP_SHORT + (isCreeping ? CREEP : 0)) * length;
    plan.acceleration = stopper
      ? followingAcceleration(road, stopper.gap - standOff, null, slowing)
      : Infinity;
    for (const rival of this.rivals) {
      if (rival.ahead <= 0) {
        if (rival.isCutUp(road, paths.best, me))
          plan.acceleration = Math.min(plan.acceleration, -road.braking);
        continue;
      }
      const backingOff = this.isQueuing ? Infinity : rival.backingOff(road, me, headway);
      plan.acceleration = Math.min(
        plan.acceleration,
        backingOff,
        rival.allowance(road, paths.best, me, headway),
      );
      plan.passing ||= !this.isQueuing && rival.forced !== 0 && backingOff === Infinity;
    }
  }
}

/** Cars under way are rivals, who will leave room and are owed it. All else is steered round, or driven over. */
function sortOut(
  track: Track,
  things: readonly Thing[],
  me: Thing,
  opinions: readonly Opinion[],
): { blocks: Blockage[]; patches: Blockage[]; rivals: Rival[] } {
  const blocks: Blockage[] = [];
  const patches: Blockage[] = [];
  const cars: Thing[] = [];
  for (const thing of things) {
    if (thing.car && isUnderWay(thing)) {
      if (isInReach(thing, me)) cars.push(thing);
      continue;
    }
    const block = blockOf(road, thing);
    if (block.last < block.first || thing.to < 0) continue;
    if (!thing.surface) blocks.push(block);
    else if (GRIP_ORDER[thing.surface] < GRIP_ORDER[road.surfaceAt((thing.from + thing.to) / 2)])
      patches.push(block);
  }
  // A slow car far ahead matters as much as a near one that keeps its distance.
  const urgency = ({ from, to, speed }: Thing): number =>
    to < 0 ? -2 * to : from * Math.min(1, (speed + 1e-9) / (me.speed + 1e-9) + 0.1);
  if (cars.length > MOST_RIVALS) cars.sort((a, b) => urgency(a) - urgency(b)).length = MOST_RIVALS;
  const rivals = cars.map((thing, index) => {
    const { id, place } = thing.car!;
    pool[index].watch(
      road,
      thing,
      me,
      edgeOver(opinions, id),
      track.ahead(road.car.place.distance, place.distance) || road.car.id - id,
    );
    return pool[index];
  });
  return { blocks, patches, rivals: rivals.sort((a, b) => Math.abs(b.forced) - Math.abs(a.forced)) };
}

/** Whether the two could be within a second of each other in the next few seconds. */
function isInReach({ car, from, to, speed }: Thing, me: Thing): boolean {
  const covered = (follower: number, leader: number): number =>
    road.tempo * (follower + 2 * Math.max(0, follower - leader));
  if (to < 0) return me.from - to < covered(speed, me.speed);
  const stopping = square(me.speed) / (2 * road.braking) - square(speed) / (2 * sureBraking(car!, speed));
  return from - me.to < covered(me.speed, speed) + Math.max(0, stopping) + 3 * road.car.spec.length;
}

/** A car that has stalled, spun or is backing up will not keep to a lane. One in a queue is only waiting its turn. */
function isUnderWay({ car, standing, queuing, speed, left, right }: Thing): boolean {
  if (queuing) return true;
  const { length, width } = car!.spec;
  const pace = length / road.tempo;
  const isAskew = right - left > width + 0.55 * length && speed < 1.5 * pace;
  return standing < STALLED_SECONDS * road.tempo && speed > -0.05 * pace && !isAskew;
}
