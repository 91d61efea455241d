import FlatQueue from 'flatqueue';
import type { Pose } from '../../../math/arcs.ts';
import { hypot } from '../../../math/scalar.ts';
import type { Segment } from '../../../math/segment.ts';
import { cos, sin, wrapAngle } from '../../../math/trig.ts';
import type { Car } from '../../../vehicles/car.ts';
import { pivotOf } from '../../../vehicles/limits.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import type { TrackPlace } from '../../../world/track/parts.ts';
import type { Track } from '../../../world/track/track.ts';
import { handlingOf } from '../handling/of-car.ts';
import { findDetour } from './detour.ts';
import { nearby } from './nearby.ts';

/** A short arc, and the pose of the car's centre at its end. */
export interface ArcMove extends Pose {
  /** Negative backwards, and 0 for a turn on the spot. */
  travel: number;
  /** How far the nose swings to the right. */
  swing: number;
}

interface SearchNode extends ArcMove {
  place: TrackPlace;
  clearance: number;
  /** In lengths driven. */
  cost: number;
  before: SearchNode | null;
}

/** Two poses count as one within this share of a move, and this many radians for each length of it. */
const CELL = { side: 0.46, angle: 0.62 };
/** The share of the lock that a move uses. The rest is for corrections. */
const LOCK = 0.92;
/** The gaps, in widths, that it never goes below, and that it likes to have. */
const LEAST_GAP = 0.04;
const EASY_GAP = 0.25;
/** In lengths driven: a change between forwards and backwards, and a move with no gap at all. */
const COST = { shunt: 0.7, tight: 1.5, backwards: 1.2, steering: 0.03 };
/** It is racing again when it points this near to the road's direction, in radians. */
const ALIGNED = 0.4;

/** The lengths of a move and of the furthest backing up, the poses to try, and the widths by which it may brush things. */
export interface Effort {
  stride: number;
  back: number;
  poses: number;
  brush: number;
  /** Trusting the estimate this much more than it deserves finds a fair way far sooner than the best. */
  greed: number;
}

/** The gap between a car's body at a pose and the nearest segment, or a little less. Negative if they overlap. */
export function bodyClearance(
  { length, width }: CarSpec,
  { x, y, heading }: Pose,
  segments: readonly Segment[],
): number {
  const [forwardX, forwardY] = [cos(heading), sin(heading)];
  let least = width;
  for (const { ax, ay, bx, by } of segments) {
    const along = ((ax + bx) / 2 - x) * forwardX + ((ay + by) / 2 - y) * forwardY;
    const halfAlong = ((bx - ax) * forwardX + (by - ay) * forwardY) / 2;
    const endways = Math.abs(along) - Math.abs(halfAlong) - length / 2;
    if (endways >= least) continue;
    const across = ((ay + by) / 2 - y) * forwardX - ((ax + bx) / 2 - x) * forwardY;
    const halfAcross = ((by - ay) * forwardX - (bx - ax) * forwardY) / 2;
    const sideways = Math.abs(across) - Math.abs(halfAcross) - width / 2;
    if (sideways >= least) continue;
    const body = (length * Math.abs(halfAcross) + width * Math.abs(halfAlong)) / 2;
    const square =
      (Math.abs(along * halfAcross - across * halfAlong) - body) / (hypot(halfAlong, halfAcross) || 1);
    least = Math.min(least, Math.max(endways, sideways, square));
  }
  return least;
}

/**
 * Hybrid A*: the moves, forwards and backwards, that take a car `distance` along the track and leave it facing the
 * right way with a clear length ahead. A negative `distance` is a retreat, and with null it may end anywhere.
 * Null if it finds none.
 */
export function searchMoves(
  car: Readonly<Car>,
  track: Track,
  segments: readonly Segment[],
  distance: number | null,
  effort: Effort,
): ArcMove[] | null {
  const { spec, x, y, heading } = car;
  const { length, width } = spec;
  const isRetreat = distance !== null && distance < 0;
  const detour =
    distance !== null && distance > 0
      ? findDetour(car, track, segments, distance, effort.back * length)
      : undefined;
  if (detour === null) return null;
  const stride = effort.stride * length;
  const radius = 1 / (LOCK * handlingOf(spec).tightest);
  // Nothing further than this from a pose has a bearing on the moves from it.
  const reach = hypot(length, width) / 2 + 1.2 * stride + EASY_GAP * width;
  const around = nearby(segments, reach, width / 2);
  const steps = [stride, -stride].flatMap((travel) =>
    [0, 1, -1].map((turn) => [travel, (turn * stride) / radius]),
  );
  if (spec.model === 'arcade') steps.push([0, stride / length], [0, -stride / length]);
  const errorOf = (node: SearchNode): number =>
    Math.abs(wrapAngle(track.gates[node.place.cell].heading - node.heading));
  const progressOf = (node: SearchNode): number => track.ahead(car.place.distance, node.place.distance);
  const shortfallOf = (node: SearchNode): number =>
    distance === null ? 0 : (distance - progressOf(node)) * (isRetreat ? -1 : 1);

  const clearance = bodyClearance(spec, car, segments);
  const start: SearchNode = {
    x,
    y,
    heading,
    travel: 0,
    swing: 0,
    place: car.place,
    clearance,
    cost: 0,
    before: null,
  };
  const open = new FlatQueue<SearchNode>();
  open.push(start, 0);
  const closed = new Set<number>();
  const keyOf = (pose: Pose): number =>
    (Math.round((pose.x - x) / (CELL.side * stride)) * 1024 +
      Math.round((pose.y - y) / (CELL.side * stride))) *
      128 +
    Math.floor((pose.heading + Math.PI) / (CELL.angle * effort.stride));

  for (let node = open.pop(); node && closed.size < effort.poses; node = open.pop()) {
    if (closed.has(keyOf(node))) continue;
    closed.add(keyOf(node));
    const isThere = (isRetreat || node.travel > 0) && shortfallOf(node) <= 0 && errorOf(node) < ALIGNED;
    if (isThere && bodyClearance(spec, moved(spec, node, length / 2, 0), segments) > LEAST_GAP * width)
      return movesTo(node);
    const near = around(node.x, node.y);
    for (const [travel, swing] of steps) {
      const next = moved(spec, node, travel, swing) as SearchNode;
      if (closed.has(keyOf(next))) continue;
      next.clearance = bodyClearance(spec, next, near);
      // From a touch, any move will do that does not make it worse.
      const least = Math.min((LEAST_GAP - effort.brush) * width, node.clearance - 0.002 * width);
      if (next.clearance < least) continue;
      // A corner of the car may clip something on the way.
      let tightest = next.clearance;
      if (Math.min(tightest, node.clearance) < stride) {
        for (const share of [1 / 3, 2 / 3])
          tightest = Math.min(
            tightest,
            bodyClearance(spec, moved(spec, node, share * travel, share * swing), near),
          );
      }
      if (tightest < least) continue;
      next.place = track.follow({ ...node.place }, next.x, next.y);
      if (progressOf(next) < -effort.back * length) continue;
      next.before = node;
      next.cost =
        node.cost +
        effort.stride * (travel < 0 ? COST.backwards : 1) +
        (node.before && Math.sign(travel) !== Math.sign(node.travel) ? COST.shunt : 0) +
        (swing === node.swing ? 0 : COST.steering) +
        COST.tight * Math.max(0, 1 - tightest / (EASY_GAP * width));
      // A long retreat would weave, if pointing along the road counted for nothing until its end.
      const toGo =
        Math.max(shortfallOf(next), detour?.toGo(next) ?? 0, (errorOf(next) - ALIGNED) * radius, 0) +
        (isRetreat ? errorOf(next) * length : 0);
      open.push(next, next.cost + (effort.greed * toGo) / length);
    }
  }
  return null;
}

function moved(spec: CarSpec, from: Pose, travel: number, swing: number): ArcMove {
  const pivot = pivotOf(spec);
  const heading = wrapAngle(from.heading + swing);
  const middle = from.heading + swing / 2;
  // The pivot goes along the chord, and the centre swings round it.
  const aside = 2 * pivot * sin(swing / 2);
  const [alongX, alongY] = [cos(middle), sin(middle)];
  return {
    x: from.x + travel * alongX - aside * alongY,
    y: from.y + travel * alongY + aside * alongX,
    heading,
    travel,
    swing,
  };
}

function movesTo(last: SearchNode): ArcMove[] {
  const moves: ArcMove[] = [];
  for (let node = last; node.before; node = node.before) {
    const { x, y, heading, travel, swing } = node;
    moves.unshift({ x, y, heading, travel, swing });
  }
  return moves;
}
