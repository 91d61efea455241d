import { clamp, hypot, lerp, square } from '../../../math/scalar.ts';
import { cos, sin } from '../../../math/trig.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Readings } from '../../../vehicles/sensors/sensors.ts';
import type { CarSpec } from '../../../vehicles/specs.ts';
import { defineDriver } from '../driver.ts';
import { approachSpeed, bendSpeed } from '../limits.ts';
import { noBlindTurn, turnRound } from './blind-turn.ts';

/** The side LIDARs are turned forward, to cover the blind strips beside the nose. */
const SIDES_FORWARD = { left: 25, right: -25 };
/** The share of the brakes that it counts on. */
const BRAKING = 0.5;
const PEDAL_SECONDS = 0.25;
/** A run that is shorter than this many lengths may be only a gap in the traffic, and no sign of where the road goes. */
const TELLING_RUN = 5;
/** It looks for a way up to this many radians to either side, and for the road up to this many lengths off. */
const WIDEST_BEARING = 1.6;
const ROAD_SIGHT = 7;
/** The gap that it keeps to whatever is in its lane: lengths at rest, which leave room to steer, and seconds. */
const HEADWAY = { lengths: 0.35, seconds: 0.45 };

/**
 * Drives from its sensors alone: it heads where the car has the longest clear run, at a speed that it could
 * lose in that distance. In a jam, where no run is long, it keeps its gap and goes the way of the road.
 * It knows its own car, but nothing of the track or of where anyone is.
 */
export const lidarDriver = defineDriver({
  sensors: { lidars: { front: { fov: 60, rays: 41 }, left: { fov: 120 }, right: { fov: 120 } } },

  /** `bearing` is the last direction chosen, to the right of the nose, and `aim` the point steered for. */
  start: () => ({ bearing: 0, aim: { x: 0, y: 0 }, turn: noBlindTurn() }),

  drive(view, memory) {
    const { sensors, handling } = view;
    const { length, width } = view.car.spec;
    const points = hitPoints(sensors, length, width);
    const speed = Math.max(0, sensors.speed);

    const best = bestWay(points, sensors, memory.bearing, view.car.spec);
    memory.bearing = best.bearing;

    // Take the arc to a point a little way along that bearing, moved over from anything alongside.
    const reach = length + 0.25 * speed * handling.tempo;
    const slip = sensors.slipAngle;
    const sideways = reach * sin(best.bearing - slip) + shyness(points, reach, 1.8 * width, length);
    const curvature = (2 * sideways) / square(reach);
    memory.aim = { x: reach * cos(slip) - sideways * sin(slip), y: reach * sin(slip) + sideways * cos(slip) };

    const straightOn = clearRuns(points, 0, view.car.spec).tight - length / 2;
    const turning = turnRound(view, memory.turn, best.bearing, straightOn);
    if (turning) {
      const error = (memory.turn.turningTo ?? sensors.heading) - sensors.heading;
      memory.aim = { x: length * cos(error), y: length * sin(error) };
      return turning;
    }

    // Whatever is out of sight may be a hairpin, and whatever is dead ahead may not move.
    const limits = handling.limits.asphalt;
    const hairpin = bendSpeed(limits, 1 / (1.5 * length));
    const creep = straightOn > 0.25 * length ? (0.5 * length) / handling.tempo : 0;
    const gap = gapOnArc(points, clamp(curvature, -handling.tightest, handling.tightest), view.car.spec);
    const safe = Math.min(
      approachSpeed(limits, hairpin, BRAKING * Math.max(0, best.run - 2 * length)),
      approachSpeed(limits, creep, BRAKING * Math.max(0, straightOn - 0.1 * length)),
      bendSpeed(limits, curvature),
      Math.max(0, gap - HEADWAY.lengths * length) / (HEADWAY.seconds * handling.tempo),
    );
    const acceleration = (safe * lerp(0.92, 1, view.skill) - speed) / (PEDAL_SECONDS * handling.tempo);
    return { ...handling.controls(sensors, curvature, acceleration), aim: SIDES_FORWARD };
  },

  // Only the page needs to know where in the world the aim is.
  intent({ car }, { aim: { x, y }, turn }) {
    const aim = {
      x: car.x + x * car.forwardX - y * car.forwardY,
      y: car.y + x * car.forwardY + y * car.forwardX,
    };
    return { doing: turn.turningTo === null ? 'racing' : 'recovering', aim, path: [] };
  },
});

/** Where the rays end, with x forward of the car's centre and y to its right. */
function hitPoints({ lidars }: Readings, length: number, width: number): Vec2[] {
  return lidars.flatMap(({ name, angles, ranges }) => {
    const x = name === 'front' ? length / 2 : 0;
    const y = name === 'left' ? -width / 2 : name === 'right' ? width / 2 : 0;
    return Array.from(ranges, (range, ray) => ({
      x: x + range * cos(angles[ray]),
      y: y + range * sin(angles[ray]),
    }));
  });
}

/** Which way the road runs. Rays slip between cars where a car could not, and the longest are those along the road. */
function roadBearing({ lidars }: Readings, length: number): number {
  let sum = 0;
  let total = 0;
  for (const { angles, ranges } of lidars) {
    const spread = Math.abs(angles[angles.length - 1] - angles[0]) / angles.length;
    for (let ray = 0; ray < angles.length; ray++) {
      if (Math.abs(angles[ray]) > WIDEST_BEARING) continue;
      const area = spread * square(Math.min(ranges[ray], ROAD_SIGHT * length));
      sum += area * angles[ray];
      total += area;
    }
  }
  return total > 0 ? sum / total : 0;
}

/**
 * The bearing with the longest clear run. One near the last choice wins a tie, which stops dithering. The shorter
 * a run, the nearer it must be to the way of the road.
 */
function bestWay(
  points: readonly Vec2[],
  sensors: Readings,
  last: number,
  spec: CarSpec,
): { bearing: number; run: number } {
  const road = roadBearing(sensors, spec.length);
  let best = { bearing: 0, run: 0, score: -Infinity };
  for (const { angles } of sensors.lidars) {
    for (const bearing of angles) {
      if (Math.abs(bearing) > WIDEST_BEARING) continue;
      const { tight, easy } = clearRuns(points, bearing, spec);
      // A tight way counts for little, but may be the only one past a stopped car.
      const run = lerp(easy, tight, 0.2);
      const doubt = Math.max(0, 1 - run / (TELLING_RUN * spec.length));
      const score =
        run * (1 - 0.08 * Math.abs(bearing - last)) - 3 * doubt * spec.length * Math.abs(bearing - road);
      if (score > best.score) best = { bearing, run, score };
    }
  }
  return best;
}

/** How far the car could go on a bearing: with only just enough room, and with room to spare. */
function clearRuns(
  points: readonly Vec2[],
  bearing: number,
  { length, width }: CarSpec,
): { tight: number; easy: number } {
  const dx = cos(bearing);
  const dy = sin(bearing);
  let tight = 45 * length;
  let easy = tight;
  for (const { x, y } of points) {
    const along = x * dx + y * dy;
    if (along < length / 3 || along > tight) continue;
    // Rays spread out, so what is far off is given a wider berth.
    const aside = Math.abs(y * dx - x * dy) - 0.02 * along;
    if (aside < 0.6 * width) tight = along;
    if (aside < width * Math.min(1.5, 0.75 + along / (5 * length))) easy = Math.min(easy, along);
  }
  return { tight, easy };
}

/** How far the nose is from the first thing on the arc that the car is steering, if that is within three lengths. */
function gapOnArc(points: readonly Vec2[], curvature: number, { length, width }: CarSpec): number {
  let gap = Infinity;
  for (const { x, y } of points) {
    if (x < length / 4 || x > 3 * length) continue;
    const aside = y - (curvature * (square(x) + square(y))) / 2;
    if (Math.abs(aside) < 0.62 * width) gap = Math.min(gap, hypot(x, y) - length / 2);
  }
  return gap;
}

/** How far to the right to move, to be `berth` from whatever is alongside. */
function shyness(points: readonly Vec2[], reach: number, berth: number, length: number): number {
  let left = berth;
  let right = berth;
  for (const { x, y } of points) {
    if (x < -length / 2 || x > length / 2 + reach / 4) continue;
    if (y < 0) left = Math.min(left, -y);
    else right = Math.min(right, y);
  }
  return right - left;
}
