import { clamp, hypot, square } from '../../../math/scalar.ts';
import type { Segment } from '../../../math/segment.ts';
import { atan, cos, sin, wrapAngle } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { pivotOf } from '../../../vehicles/limits.ts';
import type { Controls } from '../../../vehicles/vehicle.ts';
import { edgesAround, isShutAhead } from '../closure.ts';
import type { DriverView } from '../driver.ts';
import { handlingOf } from '../handling/of-car.ts';
import type { DrivingPlan } from '../planner/planner.ts';
import { findDetour } from './detour.ts';
import { bodyClearance, type Effort, type ArcMove, searchMoves } from './search.ts';

/** Shunting at walking pace, for a car that has spun, is stuck, or is too close to something to steer round it. */
export interface Recovery {
  /** Those still to make. None while the car races or waits. */
  moves: ArcMove[];
  /** Seconds for which the car has wanted to move and has not. */
  stuck: number;
  /** Seconds until it may search again, and how many searches in a row have not got it racing. */
  pause: number;
  tries: number;
  /** In a dead end: the distances along the lap to back up to, and then to get to. */
  escape: { back: number; past: number } | null;
}

export const noRecovery = (): Recovery => ({ moves: [], stuck: 0, pause: 0, tries: 0, escape: null });

/** A slow car has spun if the cosine of its angle to the road is less than this. */
const LOST_COSINE = 0.3;
/** In seconds: how long it pushes before it counts as stuck, and the longest wait between searches. */
const PATIENCE = 0.4;
const LONGEST_PAUSE = 4;
/** In lengths a second. */
const PACE = { shunting: 1.1, tight: 0.45, still: 0.06 };
/** A car that is this many widths off its moves searches again. */
const ASTRAY = 0.3;
/** Searches take these in turn: two quick ones, one for a car that is wedged, and one for a car in a dead end. */
const QUICK: Effort = { stride: 0.28, back: 2.5, poses: 2500, brush: 0, greed: 1.7 };
const WEDGED: Effort = { ...QUICK, stride: 0.1, poses: 8000, brush: 0.15 };
const DEAD_END: Effort = { ...QUICK, back: 20, poses: 5000 };
/** Once out, it makes for the way round, however tight. */
const WAY_ROUND: Effort = { ...DEAD_END, stride: 0.18, back: 1, greed: 4 };
const EFFORTS = [QUICK, QUICK, WEDGED, DEAD_END];
/** The lengths by which it backs clear of a dead end, to line up for the way round. */
const RUN_UP = 3;
const STOP: Controls = { throttle: 0, brake: 1, steer: 0, reverse: false };

/** The controls that get a car racing again, or null if it needs none. */
export function recover(view: DriverView, recovery: Recovery, plan: DrivingPlan): Controls | null {
  const { car, track, dt } = view;
  const { tempo } = handlingOf(car.spec);
  const { length } = car.spec;
  const pace = hypot(car.vx, car.vy) / (length / tempo);
  const road = track.gates[car.place.cell];
  const facing = car.forwardX * road.forwardX + car.forwardY * road.forwardY;
  // In a tight bend, a car at speed may well point across the road.
  const isLost = facing < -LOST_COSINE || (facing < LOST_COSINE && pace < 2 * PACE.shunting);
  // A car that waits in a queue is not stuck.
  const isEager =
    recovery.moves.length > 0 ||
    (!plan.isWaiting && (plan.blockedFor > 0 || plan.acceleration > length / square(tempo) / 2));
  recovery.stuck = view.clock > 0 && isEager && pace < PACE.still ? recovery.stuck + dt / tempo : 0;
  recovery.pause = Math.max(0, recovery.pause - dt / tempo);
  const isStuck = recovery.stuck > PATIENCE * (recovery.moves.length > 0 ? 2.5 : 1);

  if (recovery.moves.length > 0) {
    const controls = isStuck ? null : shunt(view, recovery.moves);
    if (controls) return controls;
    recovery.stuck = 0;
    if (isStuck) recovery.escape = null;
    if (recovery.moves.splice(0).length > 0) return STOP;
  }
  // If it raced on from half way out, it would only drive back in.
  if (recovery.escape) {
    const { back, past } = recovery.escape;
    const [retreat, advance] = [back, past].map((end) => track.ahead(car.place.distance, end));
    if (advance <= 0 || retreat > RUN_UP * length) return (recovery.escape = null);
    if (pace >= 3 * PACE.still || recovery.pause > 0) return STOP;
    recovery.moves =
      findMoves(view, advance, WAY_ROUND) ??
      (retreat < -length / 2 ? findMoves(view, retreat, DEAD_END) : null) ??
      [];
    recovery.pause = PATIENCE;
    recovery.stuck = 0;
    if (recovery.moves.length === 0) recovery.escape = null;
    return STOP;
  }
  if (!isLost && !isStuck) {
    if (pace > 2 * PACE.shunting) recovery.tries = 0;
    return null;
  }
  if (pace < 3 * PACE.still && recovery.pause === 0 && view.clock >= 0) {
    // A car that is stuck for no reason that it can see goes further each time.
    const distance = isLost && recovery.tries < 2 ? null : Math.max(plan.blockedFor, isLost ? 0 : length);
    const effort = EFFORTS[recovery.tries % EFFORTS.length];
    if (effort === DEAD_END && distance && !isLost) recovery.escape = findEscape(view, distance);
    else {
      recovery.moves =
        findMoves(view, distance, effort) ??
        (isLost && distance !== null ? findMoves(view, null, effort) : null) ??
        [];
    }
    recovery.tries++;
    if (recovery.moves.length > 0) recovery.stuck = 0;
    // Chance parts two cars that would otherwise keep getting in each other's way.
    recovery.pause = Math.min(LONGEST_PAUSE, 0.5 * recovery.tries) * (0.5 + view.random());
  }
  return isLost || recovery.moves.length > 0 ? STOP : null;
}

/** The way that the moves take the car, from the end of the one that it is making. */
export function recoveryPath({ moves }: Recovery): Vec2[] {
  return moves.map(({ x, y }) => ({ x, y }));
}

function findMoves(view: DriverView, distance: number | null, effort: Effort): ArcMove[] | null {
  const segments = wallsAround(view, distance ?? 0, effort);
  return segments && searchMoves(view.car, view.track, segments, distance, effort);
}

function findEscape(view: DriverView, distance: number): Recovery['escape'] {
  const { car, track } = view;
  const { length } = car.spec;
  const segments = wallsAround(view, distance, DEAD_END);
  const detour =
    segments && findDetour(car, track, segments, distance, (DEAD_END.back - RUN_UP - 1) * length);
  const here = car.place.distance;
  return detour && { back: here - detour.back - RUN_UP * length, past: here + distance };
}

/** The barriers and outlines that a search could meet, or null if they shut the road within `distance`. */
function wallsAround(view: DriverView, distance: number, effort: Effort): Segment[] | null {
  const { car, track } = view;
  const { length } = car.spec;
  const behind = (effort.back + 2) * length;
  const reach = Math.max(distance + 2 * length, behind);
  const outlines = view.outlines(reach);
  if (isShutAhead(car, track, outlines, distance)) return null;
  const { left, right } = edgesAround(car, track, behind, reach);
  return [...left, ...right, ...outlines];
}

/** Makes the moves, dropping each as it is done. Null when none is left, or the rest will no longer do. */
function shunt(view: DriverView, moves: ArcMove[]): Controls | null {
  const { car } = view;
  const { spec } = car;
  const { length, width } = spec;
  const handling = handlingOf(spec);
  const { tempo } = handling;
  const [move] = moves;
  const way = Math.sign(move.travel);
  const [forwardX, forwardY] = [cos(move.heading), sin(move.heading)];
  const pivot = pivotOf(spec);
  const offX = car.x - pivot * car.forwardX - (move.x - pivot * forwardX);
  const offY = car.y - pivot * car.forwardY - (move.y - pivot * forwardY);
  const toGo = -way * (offX * forwardX + offY * forwardY);
  const toTurn = wrapAngle(move.heading - car.heading);
  if (way === 0 ? toTurn * Math.sign(move.swing) < 0.02 : toGo < 0.01 * length) {
    moves.shift();
    return moves.length > 0 ? shunt(view, moves) : null;
  }
  const outlines = view.outlines(2 * length);
  const gap = Math.min(...moves.slice(0, 3).map((pose) => bodyClearance(spec, pose, outlines)));
  if (gap < Math.min(0, bodyClearance(spec, car, outlines)) - 0.01 * width) return null;
  if (way === 0) {
    const isStill = hypot(car.vx, car.vy) < (3 * PACE.still * length) / tempo;
    return { ...STOP, steer: isStill ? 0.6 * Math.sign(move.swing) : 0 };
  }

  // Hold the move's own arc, and steer back on to it from wherever the car has got to.
  const arc = move.swing / move.travel;
  const aside = offY * forwardX - offX * forwardY - (arc * square(toGo)) / 2;
  if (Math.abs(aside) > ASTRAY * width) return null;
  const askew = arc * way * toGo - toTurn;
  const curvature = arc - (6 * way * askew) / length - (10 * aside) / square(length);

  let run = toGo;
  let next = 1;
  for (; next < moves.length && Math.sign(moves[next].travel) === way; next++)
    run += Math.abs(moves[next].travel);
  const limits = handling.limits[car.surface];
  const cruise = ((gap < 0.2 * width ? PACE.tight : PACE.shunting) * length) / tempo;
  const stopping = next < moves.length ? Math.sqrt(0.8 * limits.braking(cruise) * run) : Infinity;
  const grip =
    spec.model === 'arcade'
      ? (0.75 * limits.cornering(cruise)) / cruise / Math.abs(arc)
      : Math.sqrt((0.6 * limits.cornering(cruise)) / Math.abs(arc));
  const target = Math.min(cruise, stopping, grip);
  const speed = way * car.speed;
  const lock =
    spec.model === 'arcade'
      ? (curvature * Math.abs(car.speed)) / spec.turnRate
      : atan(curvature * spec.wheelbase) / atan(handling.tightest * spec.wheelbase);
  const push = (12 * (target - speed)) / tempo + limits.drag(Math.abs(speed));
  const isRolling = speed < (-PACE.still * length) / tempo;
  return {
    throttle: isRolling
      ? 0
      : clamp(push / limits.motor(0) / (way < 0 && spec.model === 'arcade' ? spec.reverseShare : 1), 0, 1),
    brake: isRolling ? 1 : clamp(-push / limits.braking(cruise), 0, 1),
    steer: clamp(lock, -1, 1),
    reverse: way < 0,
  };
}
